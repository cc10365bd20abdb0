"""How the search for near copies grows with the number of images, which are synthetic. One in ten is a JPEG copy."""

import io
import time
from typing import Annotated

import numpy as np
import typer
from PIL import Image

from sa_iqa.images.fingerprints import find_copies, fingerprint, stack

_COPY_EVERY = 10


def draw(index: int) -> Image.Image:
    if index % _COPY_EVERY == 1:
        file = io.BytesIO()
        draw(index - 1).save(file, "JPEG", quality=20 + index % 70)
        return Image.open(file)
    pixels = np.random.default_rng(index).integers(256, size=(8, 8, 3), dtype=np.uint8)
    return Image.fromarray(pixels).resize((64, 64), Image.Resampling.BICUBIC)


def main(
    images: Annotated[int, typer.Option(min=20, help="Measure this many, and a tenth as many.")] = 180_000,
) -> None:
    start = time.process_time()
    fingerprints = stack(fingerprint(draw(index)) for index in range(images))
    print(f"Drawing and fingerprinting: {1000 * (time.process_time() - start) / images:.2f} ms of CPU an image")
    for count in (images // 10, images):
        start = time.process_time()
        labels = find_copies(fingerprints[:count])
        seconds, copies = time.process_time() - start, np.arange(1, count, _COPY_EVERY)
        sources = np.delete(labels, copies)
        print(
            f"{count:,} images: searched in {seconds:.1f} s of CPU, "
            f"{(labels[copies] == labels[copies - 1]).sum():,} of {len(copies):,} copies found, "
            f"{len(sources) - len(set(sources))} different pictures joined"
        )


if __name__ == "__main__":
    typer.run(main)
