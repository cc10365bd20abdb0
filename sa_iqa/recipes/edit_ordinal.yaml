# Was the change the one that was asked for? Set data.root to a case folder, or use data=coco or data=demo.
task: edit
data: {kind: cases, val_fraction: 0.08}
dimensions:
  edit:
    question: 'Asked: "{prompt}" Result: {seen}. Is it as asked? Answer yes or no.'
    words: ["No", "Yes"]
    range: [1, 5]
backbone: {image_size: 128}
readout: {enabled: false}
training: {learning_rate: 2e-4}
trainer: {max_epochs: 1, precision: auto}
