dimensions: {distortion: {}}
data: {prompt: 3}
