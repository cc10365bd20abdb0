# The vision tower and a readout, with no adapter. It cannot read a prompt.
extends: siglip2_base
lora: {enabled: false}
