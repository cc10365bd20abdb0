dimensions: {harmony: {}}
data: {prompt: 3}
