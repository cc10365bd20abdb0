"""The fastest matrix products that the hardware has."""

from pathlib import Path

import torch
from torch import Tensor, nn
from torch.nn import functional

_FEWEST_ROWS = 32
"""Below this, rearranging the weights costs more than the product."""


class _OneDnnLinear(nn.Linear):
    def forward(self, input: Tensor) -> Tensor:
        plain = input.device.type != "cpu" or input.dtype != torch.float32 or torch.is_autocast_enabled("cpu")
        if plain or self.weight.requires_grad or input.numel() < _FEWEST_ROWS * self.in_features:
            return super().forward(input)
        rows = input.reshape(-1, self.in_features).to_mkldnn()
        return functional.linear(rows, self.weight, self.bias).to_dense().view(*input.shape[:-1], -1)


def use_onednn(model: nn.Module) -> None:
    """Send this model's frozen linear layers through oneDNN. No other model is touched.

    PyTorch's default is MKL, which leaves AVX-512 unused on AMD processors and is half as fast there.
    """
    if torch.backends.mkldnn.is_available() and torch.backends.cpu.get_cpu_capability() == "AVX512":
        for module in model.modules():
            if type(module) is nn.Linear:
                module.__class__ = _OneDnnLinear


def has_bfloat16(device: torch.device) -> bool:
    """Whether the device multiplies bfloat16 itself. Emulating it is many times slower than float32."""
    if device.type == "cuda":
        return torch.cuda.is_bf16_supported(including_emulation=False)
    flags = Path("/proc/cpuinfo")  # torch 2.9 has no public way to ask.
    return device.type == "cpu" and flags.is_file() and bool({"avx512_bf16", "amx_bf16"} & {*flags.read_text().split()})
