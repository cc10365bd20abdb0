# Drawn cases, few enough to train in minutes on a laptop.
data: {kind: demo, cases: 20}
trainer: {max_epochs: 2}
