dimensions: {distortion: {}, harmony: {}, layout: {}, lighting: {}}
data: {prompt: 4}
