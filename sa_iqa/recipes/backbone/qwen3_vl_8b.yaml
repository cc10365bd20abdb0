backbone: {name: Qwen/Qwen3-VL-8B-Instruct, image_size: 512}
training: {learning_rate: 1e-4, activation_checkpointing: true}
