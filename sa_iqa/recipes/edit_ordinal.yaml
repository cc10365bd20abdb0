# Was the change the one that was asked for? Set data.root to a case folder, or use data=coco or data=demo.
task: edit
data: {kind: cases}
dimensions: {edit: {}}
backbone: {image_size: 128}
readout: {enabled: false}
training: {learning_rate: 2e-4}
trainer: {max_epochs: 1, precision: auto}
