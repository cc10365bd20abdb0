backbone: {name: ovis-community/Ovis2.5-2B, image_size: 512}
training: {learning_rate: 1e-4}
