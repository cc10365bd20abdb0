"""Rough lengths of COCO's kinds of object, in centimetres. Composites are built to them, so rough is enough."""

_BY_LENGTH = {
    8: "apple, orange, donut",
    12: "cup, mouse, sandwich",
    16: "cell phone, bowl, carrot, broccoli, scissors, spoon, hot dog",
    19: "banana, remote, fork, toothbrush",
    23: "wine glass, knife, sports ball, cake, bird, book",
    29: "bottle, vase, clock, frisbee, toaster, hair drier, baseball glove",
    35: "laptop, pizza, handbag, teddy bear",
    48: "cat, keyboard, microwave, backpack, potted plant, tie",
    68: "suitcase, tennis racket, sink",
    80: "dog, skateboard, stop sign, toilet, fire hydrant, baseball bat",
    95: "chair, umbrella, oven, traffic light",
    125: "tv, sheep, parking meter, kite",
    170: "bicycle, bench, dining table, refrigerator, skis, snowboard",
    205: "couch, bed, bear, motorcycle, surfboard",
    240: "horse, cow, zebra",
    480: "car, giraffe",
    650: "elephant, truck, boat",
    1200: "bus",
    3000: "train, airplane",
}
LENGTHS_CM = {name: length for length, names in _BY_LENGTH.items() for name in names.split(", ")}
