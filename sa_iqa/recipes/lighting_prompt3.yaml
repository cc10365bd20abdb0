dimensions: {lighting: {}}
data: {prompt: 3}
