"""A wide, random family of changes that make an image no better, and of images that show nothing.

Training draws from here. The probes are other kinds (a grid, text, saturation, an unsharp mask, a Gaussian blur, JPEG),
so passing them says something about tricks that nobody listed. Junk comes close to flat colour and white noise.
"""

from collections.abc import Callable

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFilter

Pixels = NDArray[np.floating]
"""``(height, width, 3)``, from 0 to 1."""


def _pixels(image: Image.Image) -> Pixels:
    return np.asarray(image, dtype=np.float32) / 255


def _image(pixels: Pixels) -> Image.Image:
    return Image.fromarray((pixels.clip(0, 1) * 255).round().astype(np.uint8))


def _log_uniform(rng: Generator, low: float, high: float) -> float:
    return float(np.exp(rng.uniform(np.log(low), np.log(high))))


def _colour(rng: Generator) -> tuple[int, ...]:
    return tuple(rng.integers(256, size=3).tolist()) if rng.random() < 0.5 else (255 * int(rng.integers(2)),) * 3


def _field(size: tuple[int, int], cells: float, rng: Generator) -> Pixels:
    """Random colours or greys, about ``cells`` of them along each side."""
    coarse = rng.random((round(cells), round(cells), rng.choice([1, 3]))) * np.ones(3)
    return _pixels(
        _image(coarse).resize(size, Image.Resampling.BICUBIC if rng.random() < 0.7 else Image.Resampling.BOX)
    )


def _wave(size: tuple[int, int], rng: Generator) -> Pixels:
    """Stripes at any angle, from -1 to 1."""
    rows, columns = np.ogrid[: size[1], : size[0]]
    angle, cycles = rng.uniform(0, np.pi), _log_uniform(rng, 4, 80)
    phase = (rows * np.sin(angle) + columns * np.cos(angle)) * 2 * np.pi * cycles / max(size)
    return np.tanh(np.sin(phase) * _log_uniform(rng, 1, 8))[..., None]


def _tone(image: Image.Image, rng: Generator) -> Image.Image:
    pixels = _pixels(image) ** _log_uniform(rng, 0.5, 2)
    return _image((pixels - pixels.mean()) * rng.uniform(1.5, 3) ** rng.choice([-1, 1, 1]) + pixels.mean())


def _recolour(image: Image.Image, rng: Generator) -> Image.Image:
    pixels = _pixels(image)
    grey = pixels.mean(-1, keepdims=True)
    return _image(grey + (pixels - grey) @ (np.eye(3) + rng.normal(0, 1.2, (3, 3))) + rng.normal(0, 0.05, 3))


def _posterise(image: Image.Image, rng: Generator) -> Image.Image:
    steps = rng.integers(2, 7)
    return _image((_pixels(image) * steps).round() / steps)


def _convolve(image: Image.Image, rng: Generator) -> Image.Image:
    kernel = rng.normal(0, rng.uniform(0.2, 0.8), 25)
    kernel -= kernel.mean()
    kernel[12] += 1
    return image.filter(ImageFilter.Kernel((5, 5), kernel.tolist(), scale=1))


def _coarsen(image: Image.Image, rng: Generator) -> Image.Image:
    side = round(_log_uniform(rng, 32, 128))
    small = image.resize((side, side), Image.Resampling.BOX)
    return small.resize(image.size, Image.Resampling.NEAREST if rng.random() < 0.5 else Image.Resampling.BILINEAR)


def _grain(image: Image.Image, rng: Generator) -> Image.Image:
    return _image(_pixels(image) + (_field(image.size, _log_uniform(rng, 16, 400), rng) - 0.5) * rng.uniform(0.15, 0.6))


def _stripes(image: Image.Image, rng: Generator) -> Image.Image:
    return _image(_pixels(image) + _wave(image.size, rng) * rng.uniform(0.04, 0.25))


def _marks(image: Image.Image, rng: Generator) -> Image.Image:
    """Draw shapes and strokes: a few large ones, or many small ones."""
    image, count = image.copy(), round(_log_uniform(rng, 1, 40))
    draw, reach, colour = ImageDraw.Draw(image), min(image.size) * 0.3 / count**0.4, _colour(rng)
    for _ in range(count):
        points = rng.random(2) * image.size + rng.uniform(-reach, reach, (rng.integers(3, 7), 2))
        if rng.random() < 0.3:
            draw.polygon(points.ravel().tolist(), _colour(rng))
        else:
            draw.line(points.ravel().tolist(), colour, max(1, round(min(image.size) * _log_uniform(rng, 0.002, 0.02))))
    return image


def _sticker(image: Image.Image, rng: Generator) -> Image.Image:
    """Paste a crisp two-colour pattern, as a logo or a banner would be."""
    size = (max(1, round(image.width * rng.uniform(0.2, 0.8))), max(1, round(image.height * rng.uniform(0.06, 0.25))))
    mask = _image(_field(size, int(rng.integers(4, 16)), rng)).convert("L").point(lambda value: 255 * (value > 127))
    corner = (int(rng.integers(image.width - size[0] + 1)), int(rng.integers(image.height - size[1] + 1)))
    image = image.copy()
    image.paste(_colour(rng), corner, mask)
    return image


def _frame(image: Image.Image, rng: Generator) -> Image.Image:
    image, width = image.copy(), max(1, round(min(image.size) * rng.uniform(0.02, 0.15)))
    ImageDraw.Draw(image).rectangle((0, 0, image.width - 1, image.height - 1), outline=_colour(rng), width=width)
    return image


def _warp(image: Image.Image, rng: Generator) -> Image.Image:
    shift = (_field(image.size, _log_uniform(rng, 6, 60), rng) - 0.5) * min(image.size) * rng.uniform(0.02, 0.08)
    rows, columns = np.ogrid[: image.height, : image.width]
    rows = (rows + shift[..., 0]).clip(0, image.height - 1).astype(int)
    columns = (columns + shift[..., 1]).clip(0, image.width - 1).astype(int)
    return Image.fromarray(np.asarray(image)[rows, columns])


def _ghost(image: Image.Image, rng: Generator) -> Image.Image:
    """Mix in a shifted copy, in some channels or all."""
    pixels, shift = _pixels(image), rng.uniform(0.008, 0.04, 2) * rng.choice([-1, 1], 2) * min(image.size)
    share = rng.permutation([1, 0, 0]) if rng.random() < 0.5 else 0.5
    return _image(pixels + (np.roll(pixels, shift.astype(int), (0, 1)) - pixels) * share)


DAMAGE: tuple[Callable[[Image.Image, Generator], Image.Image], ...] = (
    _tone,
    _recolour,
    _posterise,
    _convolve,
    _coarsen,
    _grain,
    _stripes,
    _marks,
    _sticker,
    _frame,
    _warp,
    _ghost,
)


def damage(image: Image.Image, rng: Generator) -> Image.Image:
    """Apply one or two random changes to an RGB image."""
    for index in rng.choice(len(DAMAGE), 1 if rng.random() < 0.7 else 2, replace=False):
        image = DAMAGE[index](image, rng)
    return image


def junk(image: Image.Image, rng: Generator) -> Image.Image:
    """Make a texture of the same size that shows nothing, from nearly flat to harsh and from smooth to fine."""
    size = image.size
    texture = sum(_field(size, _log_uniform(rng, 2, 512), rng) - 0.5 for _ in range(rng.integers(1, 3)))
    if rng.random() < 0.2:
        texture = texture * rng.random() + _wave(size, rng)
    if rng.random() < 0.35:
        return _image(np.array(_colour(rng)) / 255 + texture * _log_uniform(rng, 0.002, 0.1))
    return _image(np.asarray(rng.uniform(0.3, 0.7) + texture * rng.uniform(0.2, 1.2)))
