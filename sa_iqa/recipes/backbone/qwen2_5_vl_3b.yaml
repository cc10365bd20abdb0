backbone: {name: Qwen/Qwen2.5-VL-3B-Instruct, image_size: 504}
training: {learning_rate: 1e-4}
