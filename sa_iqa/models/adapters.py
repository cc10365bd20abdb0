"""The LoRA adapters on one backbone: adding, switching, storing and loading them."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from copy import copy
from pathlib import Path
from typing import Any

import torch
from peft import LoraConfig, get_peft_model
from peft.tuners.lora import LoraLayer
from safetensors import SafetensorError
from safetensors.torch import load_file, save
from torch import Tensor, nn

from sa_iqa.errors import InputError, first_few, reason
from sa_iqa.models.backbones import Backbone
from sa_iqa.models.manifest import ADAPTER_CONFIG, ADAPTER_WEIGHTS, DEFAULT_KIND, DimensionSpec
from sa_iqa.models.sharded import gather_state, scatter_state
from sa_iqa.portable import Lock
from sa_iqa.settings.schema import LoraSettings

_HEAD = "score_head"
_CONFIG_KEYS = ("r", "lora_alpha", "lora_dropout", "target_modules")
"""All that is read of a stored config. Some of PEFT's other keys name modules to import, or files to open."""


def _key(name: str) -> str:
    # PEFT makes each name a module attribute, and finds its weights by substring.
    return f"adapter:{name}:"


class Adapters:
    """The active adapter is shared state, so callers hold ``lock``."""

    def __init__(self, backbone: Backbone) -> None:
        self._backbone = backbone
        self.lock = Lock()
        self.in_tower: set[str] = set()
        self._peft: Any = None
        self._layers: list[Any] = []
        self._parameters: dict[str, dict[str, nn.Parameter]] = {}
        self._fixed: set[nn.Parameter] = set()
        self._active: str | None = None
        self._trainable: str | None = None

    def __getstate__(self) -> dict[str, Any]:
        # Another thread may switch while the layers are copied. No adapter has this name, so the copy switches anew.
        return vars(self) | {"_active": ""}

    def __contains__(self, name: object) -> bool:
        return name in self._parameters

    def add(self, name: str, settings: LoraSettings, seed: int = 0, kind: str = DEFAULT_KIND) -> None:
        """Add an adapter that changes nothing yet. ``kind`` is its task."""
        targets = self._backbone.lora_targets(settings)
        config = LoraConfig(r=settings.rank, lora_alpha=settings.alpha, lora_dropout=settings.dropout, **targets)
        self._inject(name, config, seed, kind)

    def load(self, name: str, folder: Path, kind: str = DEFAULT_KIND) -> None:
        """Load a PEFT folder. Any weight that is missing, extra or misshapen is an error."""
        try:
            weights = load_file(folder / ADAPTER_WEIGHTS)
            stored = LoraConfig.from_json_file(folder / ADAPTER_CONFIG)
            self._inject(name, LoraConfig(**{key: stored[key] for key in _CONFIG_KEYS}), 0, kind)
        except (OSError, ValueError, TypeError, KeyError, SafetensorError) as error:
            raise InputError(f"The adapter in {folder} cannot be loaded: {reason(error)}. Restore it.") from None
        self._size_head(name, weights)
        shapes = [{(key, value.shape) for key, value in state.items()} for state in (weights, self.state(name))]
        if wrong := sorted({key for key, _ in shapes[0] ^ shapes[1]}):
            raise InputError(
                f"{folder / ADAPTER_WEIGHTS} does not fit {self._backbone.base.name}: {len(wrong)} weights are "
                f"missing, extra or misshapen ({first_few(wrong, most=2)}). Use the transformers that trained it."
            )
        self.set_state(name, weights)

    def save(self, name: str, folder: Path, spec: DimensionSpec) -> None:
        config = copy(self._peft.peft_config[_key(name)])
        config.base_model_name_or_path, config.inference_mode = self._backbone.base.name, True
        config.revision = self._backbone.base.revision
        self._backbone.describe_adapter(config, spec)
        config.save_pretrained(str(folder))
        # safetensors' own save_file makes a file that only its owner can read.
        (folder / ADAPTER_WEIGHTS).write_bytes(save(self.state(name), metadata={"format": "pt"}))

    def state(self, name: str) -> dict[str, Tensor]:
        """Return a copy of an adapter's weights, under PEFT's stored names."""
        return gather_state(self._parameters[name])

    def set_state(self, name: str, state: Mapping[str, Tensor]) -> None:
        self._size_head(name, state)
        scatter_state(self._parameters[name], state)

    def _size_head(self, name: str, state: Mapping[str, Tensor]) -> None:
        """A new head has one row, and a fitted one a row for each image of its question."""
        for key, own in self._parameters[name].items():
            if key.startswith(_HEAD) and key in state and own.ndim == state[key].ndim == 2 and len(own) == 1:
                own.data = own.new_zeros(len(state[key]), own.shape[1])

    def activate(self, name: str | None) -> None:
        """Switch to an adapter, or with None to the bare backbone."""
        if name != self._active:
            self._switch(name)

    def train_only(self, name: str | None) -> list[nn.Parameter]:
        """Make one adapter's weights the only trainable ones, whichever is active, and return them."""
        self._trainable = name
        self._switch(name)
        return self._trained()

    def _trained(self) -> list[nn.Parameter]:
        own = self._parameters[self._trainable].values() if self._trainable else ()
        return [parameter for parameter in own if parameter not in self._fixed]

    def _switch(self, name: str | None) -> None:
        for layer in self._layers:
            layer.set_adapter([_key(name)] if name else [], inference_mode=True)
        self._backbone.heads.requires_grad_(False)
        # PEFT's switch also decides what is trainable, so that is put back.
        for parameter in self._trained():
            parameter.requires_grad_(True)
        self._active, self._backbone.active = name, name and _key(name)

    def _inject(self, name: str, config: Any, seed: int, kind: str) -> None:
        model, device = self._backbone.model, self._backbone.device
        with torch.random.fork_rng(devices=[device] if device.type == "cuda" else []):
            torch.default_generator.manual_seed(seed)
            if self._peft is None:
                self._peft = get_peft_model(model, config, adapter_name=_key(name))
            else:
                self._peft.add_adapter(_key(name), config)
            if (head := self._backbone.new_head(kind)) is not None:
                self._backbone.heads[_key(name)] = head.to(device)
                self._fixed.update(own for own in head.parameters() if not own.requires_grad)
        self._parameters[name] = {}
        self.find_layers()
        if self._backbone.note_adapter(self._parameters[name].values()):
            self.in_tower.add(name)
            self._backbone.unadapted = self._unadapted
        self._backbone.train(self._backbone.training)

    def find_layers(self) -> None:
        """Look the adapters' layers and weights up again, after they have been replaced."""
        self._layers = [module for module in self._backbone.model.modules() if isinstance(module, LoraLayer)]
        for name in self._parameters:
            mark = f".{_key(name)}."
            self._parameters[name] = {
                key.replace(mark, "."): own for key, own in self._peft.named_parameters() if mark in key
            }
            if _key(name) in self._backbone.heads:
                self._parameters[name] |= self._backbone.heads[_key(name)].named_parameters(_HEAD)
        self._switch(self._active)

    @contextmanager
    def _unadapted(self) -> Iterator[None]:
        with self.lock:
            self.activate(None)
            yield
