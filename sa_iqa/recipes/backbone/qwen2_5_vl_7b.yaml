backbone: {name: Qwen/Qwen2.5-VL-7B-Instruct, image_size: 504}
training: {learning_rate: 1e-4, activation_checkpointing: true}
