backbone: {name: Qwen/Qwen3-VL-2B-Instruct, image_size: 512}
training: {learning_rate: 1e-4}
