# SA-IQA's own training (arXiv 2512.05098), for four GPUs: a batch of 8 x 32 images, in bf16 on float32 weights.
extends: all_prompt4
backbone: {name: ovis-community/ovis-2.5-9B, image_size: 1552, dtype: float32, system: You are a helpful assistant.}
lora: {enabled: false}
readout: {enabled: false}
training:
  whole_model: true
  loss: tokens
  labels: hard
  fidelity: 0
  robust: false
  learning_rate: 2e-5
  schedule: cosine
  weight_decay: 0.1
  beta2: 0.95
  warm_up: 0.03
  patience: 3
  activation_checkpointing: true
trainer: {max_epochs: 3, accumulate_grad_batches: 32, precision: auto, strategy: fsdp}
