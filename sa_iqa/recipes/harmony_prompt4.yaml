dimensions: {harmony: {}}
data: {prompt: 4}
