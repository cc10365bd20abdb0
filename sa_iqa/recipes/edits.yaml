# People's ratings of edits, or their preferences between results. Set data.table.
task: edit
model: starter-edit
data: {kind: table, val_fraction: 0.05}
backbone: {name: google/siglip2-base-patch16-224, image_size: 224}
readout: {enabled: false}
lora: {rank: 8, alpha: 16, layers: 1}
training: {learning_rate: 1e-4, batch_size: 16}
trainer: {max_epochs: 0, precision: auto}
