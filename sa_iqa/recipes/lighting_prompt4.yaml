dimensions: {lighting: {}}
data: {prompt: 4}
