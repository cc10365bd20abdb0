import numpy as np
import pytest
import torch
from helpers import assert_same
from PIL import Image
from torch.utils._python_dispatch import TorchDispatchMode

from sa_iqa.images.resampling import stretch

FILTERS = [Image.Resampling.BILINEAR, Image.Resampling.BICUBIC, Image.Resampling.LANCZOS]


@pytest.mark.parametrize("resample", FILTERS)
@pytest.mark.parametrize("size", [(1, 1), (20, 20), (7, 50), (133, 9), (900, 4), (4, 900)])
def test_a_tensor_is_resized_as_pillow_resizes_floats(size, resample):
    pixels = np.random.default_rng(0).uniform(0.35, 0.65, size).astype(np.float32)

    resized = stretch(torch.tensor(pixels).expand(3, -1, -1), 20, resample)

    assert_same(resized[1], torch.tensor(np.array(Image.fromarray(pixels).resize((20, 20), resample))), 1e-5)


@pytest.mark.parametrize("resample", FILTERS)
@pytest.mark.parametrize("size", [(1, 1), (20, 20), (40, 40), (7, 50), (133, 9), (4, 900), (700, 500)])
def test_bytes_are_resized_to_exactly_pillows(size, resample):
    pixels = np.random.default_rng(0).integers(0, 256, (*size, 3), np.uint8)

    resized = stretch(torch.tensor(pixels).permute(2, 0, 1), 20, resample)

    assert np.array_equal(resized.permute(1, 2, 0), stretch(Image.fromarray(pixels), 20, resample))


@pytest.mark.parametrize("dtype", [torch.uint8, torch.float32])
def test_a_tensor_stays_on_its_device(dtype):
    resized = stretch(torch.empty(3, 50, 30, dtype=dtype, device="meta"), 20, Image.Resampling.BICUBIC)

    assert (resized.device.type, resized.dtype, resized.shape) == ("meta", dtype, (3, 20, 20))


class Largest(TorchDispatchMode):
    elements = 0

    def __torch_dispatch__(self, function, types, args=(), kwargs=None):
        result = function(*args, **(kwargs or {}))
        parts = result if isinstance(result, tuple) else [result]
        self.elements = max(self.elements, *(own.numel() if torch.is_tensor(own) else 0 for own in parts))
        return result


@pytest.mark.parametrize("size", [(40_000, 4), (4, 40_000)])
def test_a_long_strip_and_its_gradient_need_no_tensor_larger_than_the_result(size):
    pixels = torch.rand(3, *size, requires_grad=True)

    with Largest() as largest:
        stretch(pixels, 512, Image.Resampling.LANCZOS).sum().backward()

    assert largest.elements == 3 * 512**2 and pixels.grad.all()
