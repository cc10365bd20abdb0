"""The fastest ways that the hardware has to run a frozen model."""

import math
import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import pairwise, repeat
from pathlib import Path
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional
from torch.nn.utils.fusion import fuse_conv_bn_weights

_FEWEST_ROWS = 32
"""Below this, rearranging the weights costs more than the product."""
_MANY_ROWS = 512
_IN_CACHE = 2**17
"""So many numbers, and as many more, stay in a core's cache from one operation to the next."""
_SWITCHING = threading.RLock()


def _on_cpu_in_float32(input: Tensor) -> bool:
    return input.device.type == "cpu" and input.dtype == torch.float32 and not torch.is_autocast_enabled("cpu")


class _OneDnnLinear(nn.Linear):
    def forward(self, input: Tensor) -> Tensor:
        few = input.numel() < _FEWEST_ROWS * self.in_features
        if few or self.weight.requires_grad or not _on_cpu_in_float32(input):
            return super().forward(input)
        rows = input.reshape(-1, self.in_features)
        if input.requires_grad or len(rows) < _MANY_ROWS:
            return functional.linear(rows.to_mkldnn(), self.weight, self.bias).to_dense().view(*input.shape[:-1], -1)
        # As a 1 x 1 convolution with its channels last, it copies neither its input nor its output.
        column, kernel = rows.contiguous()[None, :, None].movedim(3, 1), self.weight[:, None, None].movedim(3, 1)
        output = torch.mkldnn_convolution(column, kernel, self.bias, (0, 0), (1, 1), (1, 1), 1)
        return output.movedim(1, 3).reshape(*input.shape[:-1], -1)


class _OneDnnConvolution(nn.Conv2d):
    def forward(self, input: Tensor) -> Tensor:
        """On one thread, PyTorch would leave a 1 x 1 convolution to MKL."""
        if input.requires_grad or self.weight.requires_grad or not _on_cpu_in_float32(input):
            return super().forward(input)
        return torch.mkldnn_convolution(input, self.weight, self.bias, (0, 0), self.stride, (1, 1), self.groups)


class _TanhGelu(nn.Module):
    """The same function, by a sigmoid and in place. PyTorch's own takes three times as long on a CPU."""

    def forward(self, input: Tensor) -> Tensor:
        if torch.is_grad_enabled() or not (_on_cpu_in_float32(input) and input.is_contiguous()):
            return functional.gelu(input, approximate="tanh")
        slope = math.sqrt(8 / math.pi)
        for part in input.view(-1).split(_IN_CACHE * torch.get_num_threads()):
            part.mul_((part * part).mul_(0.044715 * slope).add_(slope).mul_(part).sigmoid_())
        return input


def use_fast_kernels(model: nn.Module) -> None:
    """Have a frozen model compute the same numbers in less time. No other model is touched.

    With AVX-512 its products go through oneDNN, since PyTorch's default, MKL, does not use that on AMD's processors.
    With AVX2 alone MKL is as fast, and oneDNN takes four times as long over wide inputs.
    """
    # glibc keeps freed memory for reuse only up to the largest block that it has seen freed, within 32 MB. Below that,
    # each layer's output is handed back to the system and faulted in again, which takes a tenth of the time.
    torch.empty(31 * 2**20, dtype=torch.uint8, device="cpu")
    has_onednn = torch.backends.mkldnn.is_available() and torch.backends.cpu.get_cpu_capability() == "AVX512"
    for module in list(model.modules()):
        if has_onednn and type(module) is nn.Linear:
            module.__class__ = _OneDnnLinear
        elif has_onednn and type(module) is nn.Conv2d and (module.kernel_size, module.padding) == ((1, 1), (0, 0)):
            module.__class__ = _OneDnnConvolution
        for name, child in module.named_children():
            if type(child).__name__ == "GELUTanh":
                setattr(module, name, _TanhGelu().train(child.training))


def fold_batch_norms(model: nn.Module) -> None:
    """Make each of DETR's frozen batch norms part of the convolution before it."""
    for parent in list(model.modules()):
        children: list[tuple[str, Any]] = list(parent.named_children())
        for (_, layer), (name, norm) in pairwise(children):
            if isinstance(layer, nn.Conv2d) and type(norm).__name__ == "DetrFrozenBatchNorm2d":
                moments = norm.running_mean, norm.running_var, 1e-5, norm.weight, norm.bias
                layer.weight, layer.bias = fuse_conv_bn_weights(layer.weight, layer.bias, *moments)
                setattr(parent, name, nn.Identity())


def has_bfloat16(device: torch.device) -> bool:
    """Whether the device multiplies bfloat16 itself. Emulating it is many times slower than float32."""
    if device.type == "cuda":
        return torch.cuda.is_bf16_supported(including_emulation=False)
    flags = Path("/proc/cpuinfo")  # torch 2.9 has no public way to ask.
    return device.type == "cpu" and flags.is_file() and bool({"avx512_bf16", "amx_bf16"} & {*flags.read_text().split()})


@contextmanager
def full_precision() -> Iterator[None]:
    """Compute float32 as float32 for a block, whatever a trainer has set for the process, and then put that back."""
    backends = torch.backends
    switches: list[Any] = [backends.cuda.matmul, backends.cudnn.conv, backends.cudnn.rnn]  # type: ignore[attr-defined]
    switches += [backends.mkldnn.matmul, backends.mkldnn.conv]  # type: ignore[attr-defined]
    with _SWITCHING:
        precisions, dtype = [switch.fp32_precision for switch in switches], torch.get_default_dtype()
        # torch keeps an older pair of switches too. It refuses to read one that is still at its default and disagrees.
        matmul, convolution = "highest", True
        with suppress(RuntimeError):
            matmul = torch.get_float32_matmul_precision()
        with suppress(RuntimeError):
            convolution = backends.cudnn.allow_tf32
        _set_precision("highest", False, torch.float32, zip(switches, repeat("ieee")))
        try:
            yield
        finally:
            _set_precision(matmul, convolution, dtype, zip(switches, precisions, strict=True))


def _set_precision(matmul: str, convolution: bool, dtype: torch.dtype, switches: Iterable[tuple[Any, str]]) -> None:
    torch.set_float32_matmul_precision(matmul)
    torch.backends.cudnn.allow_tf32 = convolution
    torch.set_default_dtype(dtype)
    for switch, precision in switches:
        switch.fp32_precision = precision
