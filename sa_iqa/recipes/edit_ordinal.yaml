# Was the change the one that was asked for? Set data.root to a case folder, or use data=coco or data=demo.
task: edit
data: {kind: cases}
dimensions: {edit: {}}
backbone: {name: google/siglip2-base-patch16-224, image_size: 224}
readout: {enabled: false}
lora: {rank: 8, alpha: 16, layers: 1}
training: {learning_rate: 3e-4, batch_size: 16}
trainer: {max_epochs: 1, precision: auto}
