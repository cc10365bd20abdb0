dimensions: {distortion: {}}
data: {prompt: 1}
