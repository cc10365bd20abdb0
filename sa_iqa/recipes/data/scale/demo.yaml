# Drawn scenes, few enough to train in minutes on a laptop.
data: {kind: demo, scenes: 100}
