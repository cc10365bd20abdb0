import numpy as np
import pytest
import torch

from sa_iqa import InputError
from sa_iqa.images.intake import as_sequence, read_image

PIXELS = np.random.default_rng(0).integers(0, 256, (5, 7, 3), np.uint8)
FLOATS = PIXELS / 255


@pytest.mark.parametrize("axes", [(0, 1, 2), (2, 0, 1)])
@pytest.mark.parametrize("library", [np.asarray, torch.tensor])
@pytest.mark.parametrize(
    "values", [PIXELS, FLOATS, FLOATS.astype("f4"), FLOATS.astype("f2")], ids=lambda a: str(a.dtype)
)
def test_any_library_layout_and_precision_gives_the_same_pixels(values, library, axes):
    image = library(values.transpose(axes))

    for given in (image, image[None], [image], [image[None]]):
        (only,) = as_sequence(given)
        assert np.array_equal(read_image(only), PIXELS)


def test_arrays_that_torch_would_refuse_are_read_and_left_as_they_were():
    overshot = np.broadcast_to(np.float32([1.1, -0.1, 0.2]), (4, 4, 3))

    assert np.array_equal(read_image(PIXELS[..., ::-1]), PIXELS[..., ::-1])
    assert np.array_equal(read_image(FLOATS.astype(">f8")), PIXELS)
    assert read_image(overshot).getpixel((0, 0)) == (255, 0, 51) and overshot.max() > 1


def test_where_both_ends_could_be_channels_each_library_has_its_own_order():
    assert read_image(np.zeros((3, 8, 1))).size == (8, 3)
    assert read_image(torch.zeros(3, 8, 1)).size == (1, 8)


@pytest.mark.parametrize(("value", "byte"), [(1.0000002, 255), (1.25, 255), (-0.25, 0), (0.5, 128)])
def test_a_small_overshoot_is_clamped(value, byte):
    assert read_image(torch.full((1, 2, 2), value)).getpixel((0, 0)) == (byte,) * 3


@pytest.mark.parametrize(
    ("image", "message"),
    [
        (FLOATS * 2 - 1, r"\[-1, 1\], pass images / 2 \+ 0.5"),
        (FLOATS * 2.4 - 1.2, r"\[-1, 1\]"),
        (FLOATS * 255, "0 to 255, pass images / 255"),
        (FLOATS * 280 - 12, "0 to 255"),
        (np.full((4, 4, 3), 1.26), "spans 1.26 to 1.26. Clamp"),
        (np.where(FLOATS > 0.9, np.inf, FLOATS), "infinity"),
        (PIXELS.astype(np.uint16), "not uint16"),
        (np.zeros((8, 8)), r"shape \(8, 8\)"),
        (np.zeros((2, 2, 8, 8, 3)), "shape"),
        (np.zeros((0, 8, 3)), "outside the limit"),
    ],
)
def test_what_is_no_image_is_an_error_that_says_why(image, message):
    with pytest.raises(InputError, match=message):
        list(map(read_image, as_sequence(image)))
