backbone: {name: google/siglip2-base-patch16-224}
lora: {rank: 8, alpha: 16}
training: {learning_rate: 1e-3, batch_size: 16}
