"""Labelling each token of a short text: a LoRA and a linear head on a frozen multilingual sentence encoder."""

import threading
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any

import torch
from safetensors.torch import load_file, save_file
from tokenizers import Encoding, Tokenizer
from torch import Tensor, nn
from torch.nn.functional import layer_norm, normalize

from sa_iqa.models.lora import Lora, applying
from sa_iqa.pretrained import loading_whole
from sa_iqa.sources import locate

ENCODER = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
_ADAPTED, _RANK = r"encoder\.layer\.([4-9]|1\d)\..*", 16
_TURN = threading.RLock()


@cache
def _frozen() -> tuple[Any, Tokenizer]:
    """All taggers share them. They stay on the CPU, where a sentence takes a few hundredths of a second."""
    from transformers import AutoModel

    tokenizer = Tokenizer.from_file(str((folder := locate(ENCODER)) / "tokenizer.json"))
    tokenizer.no_padding()
    tokenizer.no_truncation()
    tokenizer.encode_special_tokens = True  # Spelled out, they stay text.
    with loading_whole():
        # On texts this short, fused attention is the slower.
        model = AutoModel.from_pretrained(
            folder, dtype=torch.float32, use_safetensors=True, attn_implementation="eager"
        )
    return model.requires_grad_(False).eval(), tokenizer


@contextmanager
def reading() -> Iterator[None]:
    """Run a tagger alike whatever a trainer has switched on. Threads take turns."""
    with _TURN, torch.inference_mode(False), torch.no_grad(), torch.autocast("cpu", enabled=False), torch.device("cpu"):
        yield


def _states(texts: Sequence[Encoding], lora: Lora | None, noise: float = 0) -> tuple[Tensor, Tensor]:
    """Return ``(texts, tokens, width)`` states, and which of them are no padding."""
    ids = nn.utils.rnn.pad_sequence([torch.tensor(text.ids) for text in texts], True, -1)
    words = (encoder := _frozen()[0]).get_input_embeddings()(ids.clamp(min=0))
    if noise:
        words = words + noise * words.std(-1, keepdim=True) * torch.randn_like(words)
    with applying(lora):
        return encoder(inputs_embeds=words, attention_mask=(ids >= 0).long()).last_hidden_state, ids >= 0


def meanings(texts: Sequence[str]) -> Tensor:
    """Return a unit vector for each short text, which lies near those of its translations."""
    with reading():
        states, real = _states([_frozen()[1].encode(text) for text in texts], None)
        return normalize((states * real[..., None]).sum(1))


class Tagger(nn.Module):
    """``outputs`` gives each kind of label its number of classes. With no ``file``, it is untrained."""

    def __init__(self, outputs: Mapping[str, int], file: Path | None = None) -> None:
        super().__init__()
        (encoder, self.tokenizer), self.outputs = _frozen(), outputs
        with loading_whole():
            self.lora = Lora(encoder, _ADAPTED, _RANK, 2 * _RANK)
            self.head = nn.Linear(encoder.config.hidden_size, sum(outputs.values()))
        self.float()
        if file:
            self.load_state_dict(load_file(file))

    def forward(self, texts: Sequence[Encoding], noise: float = 0) -> dict[str, Tensor]:
        """Return ``(texts, tokens, classes)`` logits for each output."""
        states, _ = _states(texts, self.lora, noise)
        logits = self.head(layer_norm(states, states.shape[-1:])).float()
        return dict(zip(self.outputs, logits.split(list(self.outputs.values()), -1), strict=True))

    def save(self, file: Path) -> None:
        save_file({name: weight.half() for name, weight in self.state_dict().items()}, file)
