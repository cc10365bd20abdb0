dimensions: {lighting: {}}
data: {prompt: 2}
