"""All that differs between backbones. A new family is one subclass and one entry in ``FAMILIES``."""

from sa_iqa.models.backbones.family import Family
from sa_iqa.models.backbones.grids import Ovis25, Qwen3VL, Qwen25VL
from sa_iqa.models.backbones.idefics3 import Idefics3

FAMILIES: dict[str, type[Family]] = {
    "idefics3": Idefics3,
    "qwen3_vl": Qwen3VL,
    "qwen2_5_vl": Qwen25VL,
    "ovis2_5": Ovis25,
}
