"""The part of the intake that needs no torch, which takes seconds to import: finding and decoding files."""

import io
import os
import threading
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import numpy as np
from PIL import ExifTags, Image, ImageCms, ImageOps, UnidentifiedImageError
from pillow_heif import register_heif_opener
from typing_extensions import Self

from sa_iqa.errors import InputError, reason

SUFFIXES = (
    *(".jpg", ".jpeg", ".jpe", ".jfif", ".png", ".webp", ".avif", ".heic", ".heif", ".hif"),
    *(".bmp", ".gif", ".tif", ".tiff", ".ppm", ".pgm", ".pbm", ".pnm"),
)
_RAW = (".dng", ".cr2", ".cr3", ".nef", ".nrw", ".arw", ".orf", ".rw2", ".raf", ".pef", ".srw", ".raw")
_UNSUPPORTED = (".jxl", ".jp2", ".j2k", ".jxr", ".psd", ".xcf", ".svg", ".eps", ".exr", ".hdr", ".tga", ".dds", ".qoi")
PICTURES = (*SUFFIXES, *_RAW, *_UNSUPPORTED, ".ico", ".pcx", ".dcm")
"""The endings that a listing takes for an image, so that one in a format that cannot be read is named."""
MAX_PIXELS = 85_000_000
_COLOUR_SPACES = {"1": "GRAY", "L": "GRAY", "LA": "GRAY", "CMYK": "CMYK"}
# A PIL image decodes on first use, which two threads cannot share, and a caller may pass one image many times.
_CALLERS_IMAGES = threading.Lock()

register_heif_opener()
Image.init()
_WANTED = ["JPEG", "PNG", "WEBP", "AVIF", "HEIF", "BMP", "GIF", "TIFF", "PPM"]
_FORMATS = [name for name in _WANTED if name in Image.OPEN]
"""Pillow has AVIF from 11.3."""


class FileBytes(bytes):
    """A file's bytes, with the name by which an error calls them."""

    name = "The image"

    @classmethod
    def named(cls, name: str, data: bytes) -> Self:
        self = cls(data)
        self.name = name
        return self

    @classmethod
    def read(cls, path: str | os.PathLike[str]) -> Self:
        with _naming(name := os.fspath(path)):
            return cls.named(name, Path(path).read_bytes())


def check_size(width: int, height: int) -> None:
    if not 0 < width * height <= MAX_PIXELS:
        raise InputError(f"{width} x {height} is outside the limit of 1 to {MAX_PIXELS:,} pixels. Resize the image.")


def read_displayed(source: str | os.PathLike[str] | bytes | Image.Image) -> Image.Image:
    """Return an RGB image: upright, in sRGB, and with transparency laid over white."""
    with _naming(name_of(source)):
        return _as_displayed(decode(source))


def name_of(source: object, otherwise: str = "The image") -> str:
    if isinstance(source, str | os.PathLike):
        return os.fspath(source)
    return source.name if isinstance(source, FileBytes) else otherwise


def decode(source: str | os.PathLike[str] | bytes | Image.Image) -> Image.Image:
    """Return an upright copy of the pixels, in the mode in which they are stored."""
    if (name := name_of(source)).lower().endswith(_RAW):  # Pillow would take its thumbnail for the photograph.
        raise InputError(f"{name} is a camera's raw file. Export it as JPEG, PNG or TIFF.")
    if isinstance(source, Image.Image):
        with _CALLERS_IMAGES, _naming(name):
            return _upright(source)
    data = source if isinstance(source, bytes) else FileBytes.read(source)
    with _naming(name):
        # Pillow refuses some sound pixels for their metadata, so they are tried again with less of it.
        with suppress(Exception):
            return _open(data)
        with suppress(Exception):
            return _open(*_without_metadata(data, keep_profile=True))
        return _open(*_without_metadata(data, keep_profile=False))


@contextmanager
def _naming(name: str) -> Iterator[None]:
    try:
        yield
    except FileNotFoundError:
        raise InputError(f"{name} does not exist.") from None
    except UnidentifiedImageError:
        raise InputError(f"{name} is not an image in a known format ({', '.join(_FORMATS)}).") from None
    except MemoryError:
        raise
    except Exception as error:  # The decoders' errors share no base class.
        if isinstance(error, InputError) and str(error).startswith(name):
            raise
        raise InputError(f"{name} cannot be read: {getattr(error, 'strerror', None) or reason(error)}.") from None


def _open(data: bytes, exif: bytes = b"") -> Image.Image:
    with Image.open(io.BytesIO(data), formats=_FORMATS) as image:
        if exif:
            image.info["exif"] = exif
        return _upright(image)


def _without_metadata(data: bytes, keep_profile: bool) -> tuple[bytes, bytes]:
    """Return a file with only the blocks that its pixels need, and apart from it its EXIF block."""
    if data.startswith(b"ftyp", 4):  # AVIF and HEIC keep their orientation elsewhere, and skip an unknown block.
        return data.replace(b"Exif", b"skip", 1), b""
    png, exif = data.startswith(b"\x89PNG"), b""
    start = 8 if png else 2
    kept = [data[:start]]
    while png and (name := data[start + 4 : start + 8]).isalpha():
        block = data[start : start + 12 + int.from_bytes(data[start : start + 4], "big")]
        if name[:1].isupper() or name == b"tRNS" or (keep_profile and name == b"iCCP"):
            kept.append(block)
        exif, start = block[8:-4] if name == b"eXIf" else exif, start + len(block)
    while data.startswith(b"\xff\xd8") and b"\xff\xc0" <= (marker := data[start : start + 2]) != b"\xff\xda":
        block = data[start : start + 2 + int.from_bytes(data[start + 2 : start + 4], "big")]
        colours = block.startswith(b"Adobe", 4) and len(block) >= 16
        if marker < b"\xff\xe0" or colours or (keep_profile and block.startswith(b"ICC_PROFILE", 4)):
            kept.append(block)
        exif, start = block[4:] if block.startswith(b"Exif", 4) else exif, start + len(block)
    return b"".join([*kept, data[start:]]), exif


def _upright(image: Image.Image) -> Image.Image:
    check_size(*image.size)
    copy = image.copy()
    # Pillow would write the other tags back as it turns the image, and fail on some.
    copy.info = {key: image.info[key] for key in ("icc_profile", "transparency") if key in image.info}
    with suppress(Exception):  # EXIF may be damaged in any way, and a viewer then shows the pixels as they lie.
        copy.getexif()[ExifTags.Base.Orientation] = int(image.getexif()[ExifTags.Base.Orientation])
    ImageOps.exif_transpose(copy, in_place=True)
    return copy


def _as_displayed(image: Image.Image) -> Image.Image:
    profile = image.info.get("icc_profile")
    if image.mode == "F":
        raise ValueError("floating-point pixels have no stated range. Save it with 8 or 16 bits a channel")
    if image.mode.startswith("I"):
        # Pillow's own conversion clips 16-bit grey to white.
        image = Image.fromarray((np.asarray(image, np.float32) / 257).round().clip(0, 255).astype(np.uint8))
    alpha = image.convert("RGBA").getchannel("A") if image.has_transparency_data else None
    if profile:
        with suppress(OSError, ValueError, TypeError, ImageCms.PyCMSError):  # A viewer ignores a damaged profile.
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


def files_under(folder: Path) -> list[Path]:
    """List the files at any depth, sorted and without hidden ones. A folder that cannot be listed stands for its own.

    Links are followed, but no folder is entered twice, and none that holds ``folder``.
    """
    files, seen, queue = list[Path](), set(folder.resolve().parents), deque([folder])
    while queue:
        if (real := (current := queue.popleft()).resolve()) in seen:
            continue
        seen.add(real)
        try:
            entries = sorted(os.scandir(current), key=lambda entry: entry.name)
        except OSError:
            files.append(current)
            continue
        for entry in (entry for entry in entries if not entry.name.startswith(".")):
            if entry.is_dir(follow_symlinks=False):
                queue.appendleft(Path(entry))
            elif entry.is_symlink() and os.access(entry, os.R_OK) and entry.is_dir():
                queue.append(Path(entry))  # Last, so that a folder goes by its own name where it has one.
            else:
                files.append(Path(entry))
    return sorted(files, key=str)


def may_be_image(path: Path) -> bool:
    """Tell by its ending or else its content. What cannot be opened may be one, and reading it will say why."""
    if (name := path.name.lower()).endswith((*PICTURES, ".txt", ".json")):
        return name.endswith(PICTURES)
    try:
        if path.is_fifo() or path.is_socket():
            return False
        Image.open(path, formats=_FORMATS).close()
    except (UnidentifiedImageError, ValueError):
        return False
    except Exception:  # As in ``_naming``.
        return True
    return True


def find_images(paths: Iterable[Path]) -> list[Path]:
    """Keep files as given, and replace each folder by what may be an image under it."""
    found = []
    for path in paths:
        if not (inside := list(filter(may_be_image, files_under(path))) if path.is_dir() else [path]):
            raise InputError(f"{path} holds no images. Looked for: {' '.join(SUFFIXES)}.")
        found += inside
    return found
