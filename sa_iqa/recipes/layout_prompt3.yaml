dimensions: {layout: {}}
data: {prompt: 3}
