backbone: {name: ovis-community/ovis-2.5-9B, image_size: 512}
training: {learning_rate: 1e-4, activation_checkpointing: true}
