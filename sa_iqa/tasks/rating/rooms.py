"""Synthetic living rooms, each with four faults of chosen strength."""

import colorsys
from dataclasses import dataclass

import numpy as np
from numpy.random import Generator
from PIL import Image, ImageDraw
from scipy.ndimage import map_coordinates

SIZE = 384
_CANVAS = 2 * SIZE

Colour = tuple[int, int, int]
Box = tuple[float, float, float, float]
# Each piece's parts: a box in its own unit square, a shape, and a brightness.
_FURNITURE: dict[str, list[tuple[Box, str, float]]] = {
    "rug": [((0, 0, 1, 1), "oval", 0.8), ((0.1, 0.15, 0.9, 0.85), "oval", 1.1)],
    "picture": [((0, 0, 1, 1), "box", 0.4), ((0.08, 0.1, 0.92, 0.9), "box", 1.2), ((0.3, 0.3, 0.7, 0.75), "oval", 0.7)],
    "shelf": [
        ((0, 0, 1, 1), "box", 0.7),
        *(((0.1, top, 0.9, top + 0.18), "box", 1.15) for top in (0.05, 0.29, 0.53, 0.77)),
    ],
    "lamp": [
        ((0.45, 0.2, 0.55, 1), "box", 0.35),
        ((0, 0, 1, 0.24), "soft", 1.25),
        ((0.15, 0.95, 0.85, 1), "oval", 0.35),
    ],
    "sofa": [
        ((0.05, 0, 0.95, 0.7), "soft", 0.85),
        ((0.08, 0.5, 0.92, 0.95), "soft", 1.05),
        ((0, 0.3, 0.13, 1), "soft", 0.7),
        ((0.87, 0.3, 1, 1), "soft", 0.7),
        ((0.18, 0.18, 0.36, 0.55), "soft", 1.25),
    ],
    "table": [((0.1, 0.2, 0.16, 1), "box", 0.5), ((0.84, 0.2, 0.9, 1), "box", 0.5), ((0, 0, 1, 0.28), "soft", 0.9)],
}
# Where a tidy room has each piece: its centre, its foot's height below the horizon, its width and its height.
_PLACES = {
    "rug": (0.5, 0.31, 0.62, 0.17),
    "picture": (0.42, -0.27, 0.17, 0.14),
    "shelf": (0.12, 0.06, 0.15, 0.4),
    "lamp": (0.88, 0.08, 0.11, 0.4),
    "sofa": (0.5, 0.1, 0.46, 0.23),
    "table": (0.5, 0.27, 0.24, 0.1),
}


@dataclass(frozen=True)
class Faults:
    """Strengths from 0 (none) to 1 (worst)."""

    distortion: float = 0
    """Straight lines wobble."""
    harmony: float = 0
    """Colours leave the room's palette, and grow garish."""
    layout: float = 0
    """Furniture is scattered and tipped."""
    lighting: float = 0
    """Pools of glare and deep shadow. The room's overall brightness varies apart from this."""


def draw_room(seed: tuple[int, ...], faults: Faults) -> Image.Image:
    """Draw a room. The seed alone decides all that is not a fault."""
    rng = np.random.default_rng(seed)
    image = _furnish(rng, faults).resize((SIZE, SIZE), Image.Resampling.LANCZOS)
    pixels = np.asarray(image, np.float32)[:, :: rng.choice([-1, 1])]
    pixels = _light(_warp(pixels, rng, faults.distortion), rng, faults.lighting)
    return Image.fromarray((pixels + rng.normal(0, 2, pixels.shape)).clip(0, 255).astype(np.uint8))


def _furnish(rng: Generator, faults: Faults) -> Image.Image:
    hue, horizon = rng.random(), rng.uniform(0.56, 0.66)

    def colour(low: float, high: float) -> Colour:
        own_hue = hue + rng.normal(0, 0.02) + faults.harmony * rng.uniform(-0.5, 0.5)
        saturation = rng.uniform(0.1, 0.3) + faults.harmony * rng.uniform(0.4, 0.7)
        red, green, blue = (
            round(255 * c) for c in colorsys.hsv_to_rgb(own_hue % 1, saturation, rng.uniform(low, high))
        )
        return red, green, blue

    room = Image.new("RGB", (_CANVAS, _CANVAS), colour(0.65, 0.95))
    draw, floor = ImageDraw.Draw(room), colour(0.4, 0.7)
    draw.rectangle(_scale((0, horizon, 1, 1)), floor)
    for x in np.linspace(-1, 2, rng.integers(14, 24)):
        draw.line(_scale((0.25 + x / 2, horizon, x, 1)), _shade(floor, 0.75), 3)
    draw.rectangle(_scale((0, horizon - 0.02, 1, horizon)), (235, 232, 226))
    left, top, pane = rng.uniform(0.56, 0.62), rng.uniform(0.07, 0.14), rng.uniform(0.08, 0.11)
    for x, y in np.ndindex(2, 2):
        box = (left + x * pane, top + y * 0.12, left + (x + 1) * pane, top + (y + 1) * 0.12)
        draw.rectangle(_scale(box), (190, 218, 240), (245, 245, 240), 6)
    for name, (centre, foot, width, height) in _PLACES.items():
        size = rng.uniform(0.85, 1.12)
        piece = _piece(name, colour(0.45, 0.8), int(width * size * _CANVAS), int(height * size * _CANVAS))
        tilt, across, down = faults.layout * rng.choice([-1, 1], 3) * rng.uniform(0.6, 1, 3)
        x = np.clip(centre + rng.normal(0, 0.015) + 0.25 * across, 0.08, 0.92) * _CANVAS
        y = min(0.94, horizon + foot - height * size / 2 + 0.14 * down) * _CANVAS
        piece = piece.rotate(45 * tilt, Image.Resampling.BILINEAR, expand=True)
        room.paste(piece, (int(x - piece.width / 2), int(y - piece.height / 2)), piece)
    return room


def _piece(name: str, colour: Colour, width: int, height: int) -> Image.Image:
    piece = Image.new("RGBA", (width, height))
    draw = ImageDraw.Draw(piece)
    for unit_box, shape, brightness in _FURNITURE[name]:
        box, fill, edge = _scale(unit_box, width - 1, height - 1), _shade(colour, brightness), _shade(colour, 0.45)
        if shape == "oval":
            draw.ellipse(box, fill, edge, 2)
        else:
            draw.rounded_rectangle(box, 14 if shape == "soft" else 0, fill, edge, 2)
    return piece


def _scale(box: Box, width: int = _CANVAS, height: int = _CANVAS) -> Box:
    return round(box[0] * width), round(box[1] * height), round(box[2] * width), round(box[3] * height)


def _shade(colour: Colour, brightness: float) -> Colour:
    red, green, blue = (min(255, round(channel * brightness)) for channel in colour)
    return red, green, blue


def _wave(rng: Generator, low: float, high: float, angle: float) -> np.ndarray:
    """A plane wave across the image, of between ``low`` and ``high`` periods."""
    y, x = np.mgrid[:SIZE, :SIZE] / SIZE
    return np.sin(2 * np.pi * (rng.uniform(low, high) * (x * np.cos(angle) + y * np.sin(angle)) + rng.random()))


def _warp(pixels: np.ndarray, rng: Generator, strength: float) -> np.ndarray:
    waves = np.stack([_wave(rng, 4, 6, angle + rng.normal(0, 0.3)) for angle in (0, np.pi / 2)])
    source = np.mgrid[:SIZE, :SIZE] + 11 * strength * waves
    return np.dstack([map_coordinates(pixels[..., c], source, order=1, mode="nearest") for c in range(3)])


def _light(pixels: np.ndarray, rng: Generator, strength: float) -> np.ndarray:
    angle = rng.uniform(0, np.pi)
    pools = np.tanh(sum(_wave(rng, 1.2, 2.4, angle + turn * np.pi / 3) for turn in range(3)) * 1.2)[..., None]
    lit = pixels * rng.uniform(0.7, 1.1) * rng.uniform(0.95, 1.05, 3)
    return lit + strength * np.where(pools > 0, 0.85 * (255 - lit), 0.9 * lit) * pools
