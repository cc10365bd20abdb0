dimensions: {distortion: {}}
data: {prompt: 4}
