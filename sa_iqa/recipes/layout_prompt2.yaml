dimensions: {layout: {}}
data: {prompt: 2}
