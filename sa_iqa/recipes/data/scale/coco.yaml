# Scenes composed of the objects in the images/ and instances.json in data.root.
kind: coco
