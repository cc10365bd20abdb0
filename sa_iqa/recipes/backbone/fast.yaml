# No adapter, and only the first layers of the vision tower. It cannot read a prompt.
extends: siglip2_base
lora: {enabled: false}
readout: {layers: 10}
