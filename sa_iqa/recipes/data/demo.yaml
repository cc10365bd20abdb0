# Synthetic rooms in SA-BENCH's layout, sized to train in minutes on a laptop.
data: {kind: demo, license: apache-2.0}
backbone: {image_size: 256}
evaluation: {probe_images: 4}
trainer: {max_epochs: 2}
