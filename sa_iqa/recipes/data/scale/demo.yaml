# Drawn scenes, few enough to train in minutes on a laptop.
data: {kind: demo, scenes: 200}
trainer: {max_epochs: 2}
