# No language model, and only part of the vision tower. It cannot read a prompt.
extends: smolvlm_256m
backbone: {image_size: 384}
lora: {enabled: false}
readout: {layers: 11}
