"""The one way that a path, PIL image or tensor becomes 8-bit sRGB, as a viewer would show it."""

import io
import os
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from typing import TypeAlias, TypeVar

import numpy as np
import torch
from PIL import Image, ImageCms, ImageOps, UnidentifiedImageError

from sa_iqa.errors import InputError, reason

ImageSource: TypeAlias = str | os.PathLike[str] | bytes | Image.Image | torch.Tensor
T = TypeVar("T")
U = TypeVar("U")

MAX_PIXELS = 85_000_000
SUFFIXES = (".jpg", ".jpeg", ".jfif", ".png", ".webp", ".avif", ".bmp", ".gif", ".tif", ".tiff")
_FORMATS = ("JPEG", "PNG", "WEBP", "AVIF", "BMP", "GIF", "TIFF", "PPM")
_COLOUR_SPACES = {"1": "GRAY", "L": "GRAY", "LA": "GRAY", "CMYK": "CMYK"}
# A PIL image decodes on first use, which two threads cannot share, and a caller may pass one image many times.
_CALLERS_IMAGES = threading.Lock()


def as_sequence(images: ImageSource | Iterable[ImageSource]) -> Sequence[ImageSource]:
    """Accept one image, an NCHW tensor, or any iterable of images."""
    if isinstance(images, torch.Tensor):
        return list(images) if images.ndim == 4 else [images]
    if isinstance(images, str | os.PathLike | bytes | Image.Image):
        return [images]
    return list(images)


def read_image(source: ImageSource) -> Image.Image:
    """Return an RGB image: upright, in sRGB, and with transparency laid over white."""
    if isinstance(source, torch.Tensor):
        return _from_tensor(source)
    if not isinstance(source, str | os.PathLike | bytes | Image.Image):
        raise InputError(
            f"An image is a path, a file's bytes, a PIL image or a CHW tensor, not {type(source).__name__}."
        )
    name = "The image" if isinstance(source, bytes | Image.Image) else os.fspath(source)
    try:
        if isinstance(source, Image.Image):
            with _CALLERS_IMAGES:
                return _as_displayed(source)
        with Image.open(io.BytesIO(source) if isinstance(source, bytes) else source, formats=_FORMATS) as image:
            return _as_displayed(image)
    except FileNotFoundError:
        raise InputError(f"{name} does not exist.") from None
    except UnidentifiedImageError:
        raise InputError(f"{name} is not an image in a known format ({', '.join(_FORMATS)}).") from None
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError, ImageCms.PyCMSError) as error:
        raise InputError(f"{name} cannot be read: {reason(error)}.") from None


def _check_size(width: int, height: int) -> None:
    if not 0 < width * height <= MAX_PIXELS:
        raise InputError(f"{width} x {height} is outside the limit of 1 to {MAX_PIXELS:,} pixels. Resize the image.")


def _as_displayed(image: Image.Image) -> Image.Image:
    _check_size(*image.size)
    profile = image.info.get("icc_profile")
    image = ImageOps.exif_transpose(image)
    if image.mode == "F":
        raise ValueError("floating-point pixels have no stated range. Save it with 8 or 16 bits a channel")
    if image.mode.startswith("I"):
        # Pillow's own conversion clips 16-bit grey to white.
        image = Image.fromarray((np.asarray(image, np.float32) / 257).round().clip(0, 255).astype(np.uint8))
    alpha = image.convert("RGBA").getchannel("A") if image.has_transparency_data else None
    if profile:
        image = _to_srgb(image, ImageCms.ImageCmsProfile(io.BytesIO(profile)))
    image.info = {}
    if image.mode != "RGB":
        image = image.convert("RGB")
    return image if alpha is None else Image.composite(image, Image.new("RGB", image.size, "white"), alpha)


def _to_srgb(image: Image.Image, profile: ImageCms.ImageCmsProfile) -> Image.Image:
    space = _COLOUR_SPACES.get(image.mode, "RGB")
    if profile.profile.xcolor_space.strip() != space:
        return image  # The profile is left over from a conversion, and viewers ignore it too.
    mode = "L" if space == "GRAY" else space
    return ImageCms.buildTransform(profile, ImageCms.createProfile("sRGB"), mode, "RGB").apply(image.convert(mode))


def check_tensor(pixels: torch.Tensor) -> None:
    if pixels.ndim != 3 or pixels.shape[0] not in (1, 3):
        raise InputError(
            f"An image tensor has shape {tuple(pixels.shape)}, but must be (3, height, width). "
            "For a batch with channels last, use images.permute(0, 3, 1, 2)."
        )
    _check_size(pixels.shape[2], pixels.shape[1])
    if pixels.is_floating_point():
        low, high = (float(value) for value in pixels.detach().aminmax())
        if not 0 <= low <= high <= 1:
            raise InputError(
                f"A float image must lie in [0, 1] with no NaN, but this one spans {low:g} to {high:g}. "
                "Rescale or clamp it, or pass uint8."
            )
    elif pixels.dtype != torch.uint8:
        raise InputError(f"An image tensor must be uint8, or float in [0, 1], not {pixels.dtype}.")


def _from_tensor(pixels: torch.Tensor) -> Image.Image:
    check_tensor(pixels)
    pixels = pixels.detach().cpu()
    if pixels.is_floating_point():
        pixels = (pixels.float() * 255).round().to(torch.uint8)
    return Image.fromarray(pixels.expand(3, -1, -1).permute(1, 2, 0).contiguous().numpy())


def files_under(folder: Path, endings: tuple[str, ...]) -> Iterator[Path]:
    """Yield the files at any depth that have one of these endings in any case, leaving out hidden ones."""
    for parent, folders, names in os.walk(folder):
        folders[:] = (name for name in folders if not name.startswith("."))
        yield from (Path(parent, name) for name in names if name.lower().endswith(endings) and not name.startswith("."))


def find_images(paths: Iterable[Path]) -> list[Path]:
    """Keep files as given, and replace each folder by the images under it, sorted and without hidden files."""
    found = []
    for path in paths:
        if not path.is_dir():
            found.append(path)
            continue
        if not (inside := sorted(files_under(path, SUFFIXES), key=str)):
            raise InputError(f"{path} holds no images. Looked for: {' '.join(SUFFIXES)}.")
        found += inside
    return found


def read_ahead(read: Callable[[T], U], items: Iterable[T], ahead: int = 16) -> Iterator[U]:
    """Map in order on a few threads, at most ``ahead`` items in front, so that memory stays flat."""
    with ThreadPoolExecutor(min(8, os.cpu_count() or 1)) as pool:
        pending: deque[Future[U]] = deque()
        for item in items:
            pending.append(pool.submit(read, item))
            if len(pending) > ahead:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
