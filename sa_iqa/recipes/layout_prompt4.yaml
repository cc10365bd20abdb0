dimensions: {layout: {}}
data: {prompt: 4}
