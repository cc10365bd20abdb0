import io

import numpy as np
import pytest
from helpers import picture
from PIL import Image, ImageEnhance, ImageFilter, ImageOps

from sa_iqa.images.fingerprints import SIZE, find_copies, fingerprint, matches, stack
from sa_iqa.tasks.rating.rooms import Faults, draw_room


def saved(image, kind, **options):
    file = io.BytesIO()
    image.save(file, kind, **options)
    return Image.open(file).convert("RGB")


def noisy(image, deviation, seed=0):
    noise = np.random.default_rng(seed).normal(0, deviation, (image.height, image.width, 3))
    return Image.fromarray((np.asarray(image) + noise).clip(0, 255).astype(np.uint8))


def blocked(image):
    image = image.copy()
    for corner in (40, 150, 300):
        image.paste("magenta", (corner, 340 - corner, corner + 24, 364 - corner))
    return image


CHANGES = {
    "jpeg 90": lambda image: saved(image, "JPEG", quality=90),
    "jpeg 5": lambda image: saved(image, "JPEG", quality=5),
    "gif": lambda image: saved(image, "GIF"),
    "shrunk": lambda image: image.resize((64, 64)),
    "stretched": lambda image: image.resize((900, 500)),
    "blurred": lambda image: image.filter(ImageFilter.GaussianBlur(8)),
    "noisy": lambda image: noisy(image, 50),
    "dark": lambda image: ImageEnhance.Brightness(image).enhance(0.3),
    "contrast": lambda image: ImageEnhance.Contrast(image).enhance(1.6),
    "grey": lambda image: image.convert("L"),
    "pixelated": lambda image: image.resize((96, 96), Image.Resampling.NEAREST).resize(image.size, 0),
    "blocks": blocked,
    "cropped": lambda image: ImageOps.crop(image, 8),
    "framed": lambda image: ImageOps.expand(image, 5),
    "mirrored": ImageOps.mirror,
}


def fingerprints(images):
    return stack(map(fingerprint, images))


@pytest.fixture(scope="module")
def rooms():
    """All have the same furniture in the same places."""
    return [draw_room((seed,), Faults(layout=0.1)) for seed in range(6)]


@pytest.mark.parametrize("change", CHANGES)
def test_a_changed_room_matches_its_source_and_no_other_room(rooms, change):
    found = matches(fingerprints(map(CHANGES[change], rooms)), fingerprints(rooms[:3]))

    assert found.tolist() == [True] * 3 + [False] * 3


def test_different_pictures_are_not_joined():
    assert len(set(find_copies(fingerprints(map(picture, range(400)))))) == 400


def test_versions_too_far_apart_are_joined_through_those_between():
    steps = fingerprints(Image.blend(picture(0), picture(1), share) for share in np.linspace(0, 1, 12))

    assert len(set(find_copies(steps[[0, -1]]))) == 2
    assert len(set(find_copies(steps))) == 1


def test_blank_images_match_only_the_same_pixels():
    black, grey = Image.new("RGB", (64, 64)), Image.new("RGB", (64, 64), "grey")

    found = matches(fingerprints([black, grey, noisy(black, 2, 1), noisy(black, 2, 2)]), fingerprints([black]))

    assert found.tolist() == [True, False, False, False]


@pytest.mark.parametrize("size", [(1, 1), (2, 3), (4000, 2)])
def test_any_size_has_a_fingerprint_of_one_length(size):
    assert len(fingerprint(picture(0, size))) == SIZE


def test_nothing_matches_an_empty_store():
    assert matches(fingerprints([picture(0)]), stack([])).tolist() == [False]
    assert matches(stack([]), stack([])).tolist() == []


def test_the_search_finds_planted_copies_among_many():
    rng = np.random.default_rng(0)
    stored = rng.integers(256, size=(5000, SIZE), dtype=np.uint8)
    copies = stored[:300] ^ np.packbits(rng.random((300, 8 * SIZE)) < 0.13, axis=1)

    assert matches(copies, stored).all()
    assert not matches(copies, stored[300:]).any()


def test_stored_fingerprints_still_match():
    """Model folders hold fingerprints, so a change to the hash must not pass unnoticed."""
    stored = bytes.fromhex(
        "9f0f3ce51a71ec956777f9e2716511c529701c416eea2949068bd5a48fe87f14e57902e9"
        "cd67d8a0ef7dde622adc09114328a72bebe05f17dc36bc8b6ef6944973a769984b7b930a"
    )

    assert matches(fingerprints([picture(0), picture(1)]), stack([stored])).tolist() == [True, False]
