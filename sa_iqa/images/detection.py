"""Finding instances by name: DETR for the classes that it knows, and OWLv2 for any other."""

from functools import cached_property
from typing import Any, NamedTuple

import torch
from PIL import Image

from sa_iqa.errors import InputError, reason
from sa_iqa.images.boxes import Box, shrink
from sa_iqa.images.kernels import use_onednn
from sa_iqa.pretrained import loading_whole
from sa_iqa.sources import locate

_OTHER_NAMES = {
    "aeroplane": "airplane",
    "plane": "airplane",
    "bike": "bicycle",
    "motorbike": "motorcycle",
    "doughnut": "donut",
    "fridge": "refrigerator",
    "phone": "cell phone",
    "smartphone": "cell phone",
    "computer mouse": "mouse",
    "mug": "cup",
    "sofa": "couch",
    "table": "dining table",
    "television": "tv",
}
# DETR's label list holds these, but COCO has no examples of them.
_NEVER_TRAINED = (
    "n/a",
    "street sign",
    "hat",
    "shoe",
    "eye glasses",
    "plate",
    "mirror",
    "window",
    "desk",
    "door",
    "blender",
)
# The scores above which a find is possible, and certain.
_DETR_SCORES, _OWLV2_SCORES = (0.6, 0.9), (0.15, 0.3)
_SAME_OBJECT = 0.85


class Found(NamedTuple):
    box: Box
    certain: bool


class Detector:
    """Each model loads on first use."""

    def __init__(self, closed: str, open_vocabulary: str, device: torch.device) -> None:
        self._closed_name, self._open_name, self._device = closed, open_vocabulary, device
        self._latest: tuple[Image.Image, Any] | None = None

    @cached_property
    def _closed(self) -> tuple[Any, Any]:
        from transformers import AutoImageProcessor, AutoModelForObjectDetection

        return self._load(self._closed_name, AutoImageProcessor, AutoModelForObjectDetection)

    @cached_property
    def _open(self) -> tuple[Any, Any]:
        from transformers import Owlv2ForObjectDetection, Owlv2Processor

        return self._load(self._open_name, Owlv2Processor, Owlv2ForObjectDetection)

    def _load(self, name: str, processor_class: Any, model_class: Any) -> tuple[Any, Any]:
        folder = locate(name)
        try:
            with loading_whole():
                model = model_class.from_pretrained(folder, dtype=torch.float32, use_safetensors=True)
            processor = processor_class.from_pretrained(folder, trust_remote_code=False)
        except (OSError, ValueError) as error:
            raise InputError(f"{name} cannot be used as a detector: {reason(error)}.") from None
        use_onednn(model)
        return processor, model.requires_grad_(False).eval().to(self._device)

    def _label(self, name: str) -> int | None:
        labels = {label.lower(): int(index) for index, label in self._closed[1].config.id2label.items()}
        return None if name in _NEVER_TRAINED else labels.get(_OTHER_NAMES.get(name, name))

    def knows(self, name: str) -> bool:
        """Whether a name in lower case can be found without the open-vocabulary detector."""
        return self._label(name) is not None

    @torch.no_grad()
    def find(self, image: Image.Image, name: str) -> list[Found]:
        """Return the instances of ``name``, most certain first, in the image's pixels."""
        small, name = shrink(image, 1333), name.strip().lower()
        label = self._label(name)
        with torch.autocast(self._device.type, enabled=False):
            scores, boxes = self._find_open(small, name) if label is None else self._find_closed(small, label)
        possible, certain = _OWLV2_SCORES if label is None else _DETR_SCORES
        found: list[Found] = []
        for score, (x, y, width, height) in sorted(zip(scores.tolist(), boxes.tolist(), strict=True), reverse=True):
            box = Box(x - width / 2, y - height / 2, x + width / 2, y + height / 2)
            box = box.resized(small.size, image.size).within(image.size)
            visible = score >= possible and min(box.width, box.height) >= 2
            if visible and all(box.overlap(other.box) < _SAME_OBJECT for other in found):
                found.append(Found(box, score >= certain))
        return found

    def _find_closed(self, image: Image.Image, label: int) -> tuple[torch.Tensor, torch.Tensor]:
        processor, model = self._closed
        if self._latest is None or self._latest[0] != image:  # One pass finds every class.
            self._latest = image, model(**processor(image, return_tensors="pt").to(self._device))
        output = self._latest[1]
        return output.logits[0].softmax(-1)[:, label], output.pred_boxes[0].cpu() * torch.tensor(image.size * 2)

    def _find_open(self, image: Image.Image, name: str) -> tuple[torch.Tensor, torch.Tensor]:
        try:
            processor, model = self._open
        except InputError as error:
            raise InputError(f"Finding {name!r} needs the open-vocabulary detector, or else boxes. {error}") from None
        text = processor.tokenizer(
            [f"a photo of a {name}"],
            padding="max_length",
            truncation=True,
            max_length=model.config.text_config.max_position_embeddings,
            split_special_tokens=True,
            return_tensors="pt",
        )
        pixels = processor.image_processor(image, return_tensors="pt")["pixel_values"]
        output = model(pixel_values=pixels.to(self._device), **text.to(self._device))
        # Its processor pads the image to a square, at the right and the bottom.
        return output.logits[0, :, 0].sigmoid(), output.pred_boxes[0].cpu() * max(image.size)
