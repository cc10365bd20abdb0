dimensions: {harmony: {}}
data: {prompt: 2}
