# Is the target the right size beside the anchor? Evaluate with outputs.NAME=DIR, or train with data=coco or data=demo.
task: scale
data: {kind: genscale, hub_id: lingxiao2049/GenScale}
dimensions:
  scale:
    question: "{prompt} Scene: {seen}. Its true size?"
    stem: It is
    words: [tiny, small, right, large, huge]
backbone: {image_size: 128}
readout: {enabled: false}
training: {fidelity: 0, learning_rate: 3e-4}
trainer: {max_epochs: 2, precision: auto}
