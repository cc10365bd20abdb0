"""Images that a DataModule makes, kept under the digest of their bytes so that the feature cache knows them again."""

import hashlib
import io
from pathlib import Path

from PIL import Image

from sa_iqa.files import atomic
from sa_iqa.modeling.cache import ImageFile


def store_image(image: Image.Image, folder: Path) -> ImageFile:
    file = io.BytesIO()
    image.save(file, "PNG", compress_level=1)
    digest = hashlib.sha256(file.getvalue()).hexdigest()
    if not (path := folder / f"{digest}.png").exists():
        with atomic(path) as temporary:
            temporary.write_bytes(file.getvalue())
    return ImageFile(path, digest)
