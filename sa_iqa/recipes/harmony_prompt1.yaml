dimensions: {harmony: {}}
data: {prompt: 1}
