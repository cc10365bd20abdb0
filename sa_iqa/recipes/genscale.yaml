# Is the target the right size beside the anchor? Evaluate with outputs.NAME=DIR, or train with data=coco or data=demo.
task: scale
data: {kind: genscale}
dimensions: {scale: {}}
backbone: {image_size: 128}
readout: {enabled: false}
training: {fidelity: 0, learning_rate: 3e-4}
trainer: {max_epochs: 2, precision: auto}
