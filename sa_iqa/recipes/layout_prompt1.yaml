dimensions: {layout: {}}
data: {prompt: 1}
