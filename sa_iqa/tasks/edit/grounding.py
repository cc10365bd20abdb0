"""Grounding an order's words, in any language: which of the detector's classes a name is, and where a phrase lies."""

import hashlib
import math
from functools import lru_cache

import cv2
import numpy as np
import torch
from PIL import Image
from torch import Tensor
from torch.nn.functional import normalize

from sa_iqa.models.backbones.dual_encoder import Clip, Siglip
from sa_iqa.models.model import Model
from sa_iqa.models.tagger import meanings
from sa_iqa.portable import InputCache, Lock

_SAME_MEANING, _SAME_LOOK = 0.84, 0.45
"""The cosines from which two names are taken for one: the sentence encoder's, and SigLIP's."""
_BLUR, _REMEMBERED = 0.5, 16


class Grounding:
    """It goes by the reader's sentence encoder, which misses many names and sees no image."""

    def class_of(self, name: str, classes: tuple[str, ...]) -> str | None:
        if name.lower() in classes:
            return name.lower()
        margin, index = self._margins(name, classes).max(0)
        return classes[int(index)] if margin >= 0 else None

    def _margins(self, name: str, classes: tuple[str, ...]) -> Tensor:
        """The encoder knows a German noun only with its capital, and other words best without one."""
        return (_meanings(classes) @ meanings([name, name.lower()]).T).amax(1) - _SAME_MEANING

    def heatmap(self, image: Image.Image, phrase: str) -> np.ndarray | None:
        """Return each patch's cosine with a phrase, less the best patch's."""
        return None


class SiglipGrounding(Grounding):
    """It borrows a judge's backbone, without its adapter. The constants were chosen for SigLIP2 base.

    All texts' embeddings are much alike, so a usual one is taken from each.
    """

    def __init__(self, encoder: Siglip, lock: Lock) -> None:
        self._encoder, self._lock, self._patches = encoder, lock, InputCache[bytes, Tensor]()

    def _texts(self, *texts: str) -> Tensor:
        known = self._encoder.text(texts, self._encoder.device)
        return torch.stack([known[text] for text in texts])

    def _margins(self, name: str, classes: tuple[str, ...]) -> Tensor:
        """Each encoder knows names that the other does not."""
        texts = self._texts(name, *classes)
        texts = normalize(texts - texts[1:].mean(0))
        return super()._margins(name, classes).maximum((texts[1:] * texts[0]).sum(1) - _SAME_LOOK)

    def heatmap(self, image: Image.Image, phrase: str) -> np.ndarray | None:
        key = hashlib.sha256(repr(image.size).encode() + image.tobytes()).digest()
        patches = self._patches.recall(key, lambda: self._embed_patches(image), _REMEMBERED)
        cosines = (patches * normalize(self._texts("", phrase).diff(dim=0))).sum(1).numpy()
        smooth = cv2.GaussianBlur(cosines.reshape(math.isqrt(len(cosines)), -1), (0, 0), _BLUR)
        return np.asarray(smooth - smooth.max())

    @torch.no_grad()
    def _embed_patches(self, image: Image.Image) -> Tensor:
        """The pooling head makes an embedding of one token as it does of them all."""
        encoder = self._encoder
        with self._lock, torch.autocast(encoder.device.type, enabled=False):
            (embedded,) = encoder.embed_images(encoder.encode([encoder.prepare(image)]), [None], with_tokens=True)
            assert embedded.tokens is not None
            alone = embedded.tokens[0, 0, :, None].to(encoder.model.dtype)
            return normalize(encoder.pool(alone)[:, 0].float()).cpu()


def grounding_of(model: Model | None) -> Grounding:
    """CLIP knows English alone, and has no pooling head."""
    if model and isinstance(model.encoder, Siglip) and not isinstance(model.encoder, Clip):
        return SiglipGrounding(model.encoder, model.lock)
    return Grounding()


@lru_cache(maxsize=4)
def _meanings(classes: tuple[str, ...]) -> Tensor:
    return meanings(classes)
