dimensions: {distortion: {}}
data: {prompt: 2}
