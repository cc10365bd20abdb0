# The photographs in the images/ and instances.json in data.root, and scenes composed of their objects.
data: {kind: coco, test_fraction: 0.25}
