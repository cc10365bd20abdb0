dimensions: {lighting: {}}
data: {prompt: 1}
