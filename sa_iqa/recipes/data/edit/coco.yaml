# Cases built from the images/ and instances.json in data.root.
kind: coco
