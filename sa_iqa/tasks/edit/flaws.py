"""Wrong versions of a real edit, and edits of the whole picture. Images are ``(height, width, 3)`` uint8."""

from collections.abc import Callable

import cv2
import numpy as np
from numpy.random import Generator
from PIL import Image, ImageDraw, ImageEnhance, ImageOps

from sa_iqa.images.boxes import Box
from sa_iqa.images.lettering import random_colour, random_font
from sa_iqa.tasks.edit.painting import band, lay

WORDS = "open closed sale coffee welcome exit hello summer fresh pizza hotel music garden books travel party".split()  # noqa: SIM905


def solid(changed: np.ndarray) -> np.ndarray:
    """Close the gaps in a mask of changed pixels, as an editor's own mask has none."""
    return (
        cv2.dilate(cv2.morphologyEx(changed.astype(np.uint8), cv2.MORPH_CLOSE, np.ones((21, 21))), np.ones((5, 5))) > 0
    )


def partial(source: np.ndarray, edit: np.ndarray, mask: np.ndarray, rng: Generator) -> np.ndarray:
    start = rng.choice([0, 0.6])
    return lay(source, edit, band(mask, start, start + 0.4, int(rng.integers(2))))


def moved(source: np.ndarray, edit: np.ndarray, mask: np.ndarray, rng: Generator) -> np.ndarray:
    """Lay what changed over another part of ``source``."""
    shift = (rng.uniform(0.3, 0.7, 2) * mask.shape).astype(int)
    return lay(source, np.roll(edit, shift, (0, 1)), np.roll(mask, shift, (0, 1)))


def boxed(source: np.ndarray, edit: np.ndarray, mask: np.ndarray, rng: Generator) -> np.ndarray:
    """Paste the box around what changed, with its background, anywhere on ``source``."""
    image, piece = Image.fromarray(source), Image.fromarray(edit).crop(Box.around(mask))
    image.paste(piece, rng.integers(0, np.subtract(image.size, piece.size) + 1).tolist())
    return np.asarray(image)


def spilled(edit: np.ndarray, stranger: np.ndarray, mask: np.ndarray, rng: Generator) -> np.ndarray:
    """Change a tenth to a half of the rest too: to other colours, or softly into another picture."""
    field = cv2.resize(rng.random((3, 3), np.float32), mask.shape[::-1], interpolation=cv2.INTER_CUBIC)
    where = (field > np.quantile(field, rng.uniform(0.5, 0.9))) & ~mask
    share = cv2.blur(where.astype(np.float32), (25, 25))
    other = (
        stranger
        if rng.random() < 0.6
        else np.ascontiguousarray(255 - edit[..., ::-1] if rng.random() < 0.3 else np.roll(edit, 1, 2))
    )
    return cv2.blendLinear(other, edit, share, 1 - share)


def defaced(source: np.ndarray, mask: np.ndarray, rng: Generator) -> np.ndarray:
    """Cover a mask, or its box, with a flat colour, noise, a blur or large pixels."""
    size, box = mask.shape[::-1], Box.around(mask)
    step = max(6, round(min(box.width, box.height) / rng.uniform(3, 7)))
    covers: list[Callable[[], np.ndarray]] = [
        lambda: np.full_like(source, rng.choice([0, 0, 128, 255])),
        lambda: np.zeros_like(source) + random_colour(rng),
        lambda: source + rng.normal(0, rng.uniform(50, 150), source.shape),
        lambda: cv2.blur(source, (2 * step, 2 * step)),
        lambda: cv2.resize(source[::step, ::step], size, interpolation=cv2.INTER_NEAREST),
    ]
    return lay(source, covers[rng.integers(len(covers))](), mask if rng.random() < 0.6 else box.filled(size))


def sign(source: np.ndarray, word: str, seed: int) -> np.ndarray:
    """Hang a sign in a picture, or half the time make a flat poster of it. One seed gives one design, for any word."""
    rng, image = np.random.default_rng(seed), Image.fromarray(source)
    draw, size = ImageDraw.Draw(image), round(image.width * rng.uniform(0.05, 0.12))
    if rng.random() < 0.5:
        draw.rectangle((0, 0, *image.size), random_colour(rng))
        for x, y, radius in rng.uniform((0, 0, 0.05), (1, 1, 0.2), (5, 3)) * (*image.size, image.width):
            shape = draw.ellipse if rng.random() < 0.5 else draw.rectangle
            shape(Box(x, y, x, y).grown(0, radius), random_colour(rng))
    (x, y), board = rng.uniform(0.35, 0.65, 2) * image.size, random_colour(rng)
    draw.rounded_rectangle((x - 2.8 * size, y - size, x + 2.8 * size, y + size), rng.uniform(0, size / 2), board)
    ink, font = "black" if sum(board) > 380 else "white", random_font(size, rng)
    draw.text((x, y), word.upper() if rng.random() < 0.6 else word.title(), ink, font, anchor="mm")
    return np.asarray(image)


def _grey(image: Image.Image) -> Image.Image:
    return ImageOps.grayscale(image).convert("RGB")


def _sketch(image: Image.Image) -> Image.Image:
    grey = np.asarray(_grey(image), np.float32) + 1
    return Image.fromarray(
        (255 * (grey / cv2.GaussianBlur(grey, (0, 0), image.width / 90)).clip(0, 1) ** 2).astype(np.uint8)
    )


def _cartoon(image: Image.Image) -> Image.Image:
    flat = cv2.medianBlur(np.asarray(image), 9)
    pixels = np.array(ImageEnhance.Color(Image.fromarray(flat).quantize(12).convert("RGB")).enhance(1.5))
    pixels[cv2.dilate(cv2.Canny(flat, 70, 160), np.ones((2, 2))) > 0] = 20
    return Image.fromarray(pixels)


def _tinted(*gains: float) -> Callable[[Image.Image], Image.Image]:
    return lambda image: Image.fromarray((np.asarray(image) * gains).clip(0, 255).astype(np.uint8))


STYLES: dict[str, Callable[[Image.Image], Image.Image]] = {
    "black and white": _grey,
    "sepia": lambda image: ImageOps.colorize(ImageOps.grayscale(image), (35, 18, 5), (255, 240, 205), (160, 115, 70)),
    "a pencil sketch": _sketch,
    "a cartoon": _cartoon,
    "a watercolor painting": lambda image: Image.fromarray(cv2.stylization(np.asarray(image), sigma_s=30, sigma_r=0.5)),
    "pixel art": lambda image: image.reduce(max(2, image.width // 56)).resize(image.size, Image.Resampling.NEAREST),
    "night": _tinted(0.25, 0.3, 0.5),
    "foggy": lambda image: Image.blend(image, Image.new("RGB", image.size, (205, 208, 212)), 0.62),
    "brighter": lambda image: ImageEnhance.Brightness(image).enhance(1.6),
    "warmer": _tinted(1.2, 1, 0.7),
}
STYLE_WORDINGS = ("Make it {}", "Turn the picture into {}", "Make the whole image {}.", "Convert the photo to {}.")
