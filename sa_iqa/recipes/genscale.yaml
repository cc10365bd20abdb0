# Is the target the right size beside the anchor? Evaluate with outputs.NAME=DIR, or train with data=coco or data=demo.
task: scale
data: {kind: genscale}
dimensions: {scale: {}}
backbone: {name: google/siglip2-base-patch16-224}
readout: {enabled: false}
# The judge's head is fitted in one go, and the tower stays as it is. These two matter only with more epochs.
lora: {rank: 1, alpha: 2, layers: 1}
training: {fidelity: 0, learning_rate: 3e-4}
trainer: {max_epochs: 0, precision: auto}
