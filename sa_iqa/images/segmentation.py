"""Instance masks from SAM2, through transformers or from Meta's own checkpoint files."""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

import cv2
import numpy as np
import torch
from PIL import Image

from sa_iqa.errors import InputError, reason
from sa_iqa.files import digest
from sa_iqa.images.boxes import Box, Point, Size
from sa_iqa.images.kernels import use_onednn
from sa_iqa.pretrained import loading_whole
from sa_iqa.sources import locate

Prompted = Callable[[np.ndarray, np.ndarray], tuple[torch.Tensor, torch.Tensor]]
"""From one instance's box and points, as shares of the image's sides, to its mask's logits and SAM2's confidence."""


class Segment(NamedTuple):
    mask: np.ndarray
    confidence: float


class Segmenter:
    """``name`` is a Hub id, a folder, or a ``.pt`` file with the name of its ``config``. It loads on first use."""

    def __init__(self, name: str, config: str | None, device: torch.device) -> None:
        self.name, self.config, self.device = name, config, device

    @cached_property
    def _model(self) -> Any:
        if self.name.lower().endswith(".pt"):
            from sa_iqa.images.meta_sam2 import MetaSam2

            return MetaSam2(Path(self.name).expanduser(), self.config, self.device)
        return _TransformersSam2(self.name, self.device)

    def revision(self) -> str:
        """The SHA-256 of the weights' file."""
        path = Path(self.name).expanduser()
        return " ".join(map(digest, [path] if path.is_file() else sorted(locate(self.name).glob("*.safetensors"))))

    @torch.no_grad()
    def segment(
        self, image: Image.Image, boxes: Sequence[Box], points: Sequence[Sequence[Point]], size: Size
    ) -> Iterator[Segment]:
        """Encode the image once, and yield a mask of ``size`` for each box with its points."""
        with torch.autocast(self.device.type, enabled=False):
            prompted = self._model.encode(image)
        for box, own in zip(boxes, points, strict=True):
            with torch.autocast(self.device.type, enabled=False):
                logits, confidence = prompted(
                    np.reshape(box, (2, 2)) / image.size, np.reshape(own, (-1, 2)) / image.size
                )
            yield Segment(cv2.resize(logits.float().cpu().numpy(), size) > 0, float(confidence))


class _TransformersSam2:
    def __init__(self, name: str, device: torch.device) -> None:
        from transformers import Sam2Config, Sam2ImageProcessor, Sam2Model

        folder = locate(name)
        try:
            # Meta's repositories describe the video model, of which this is the part for images.
            values, _ = Sam2Config.get_config_dict(folder)
            if not str(values.get("model_type")).startswith("sam2"):
                raise ValueError(f"its type is {values.get('model_type')}")
            config = Sam2Config.from_dict(values | {"model_type": "sam2"})
            with loading_whole():
                model = Sam2Model.from_pretrained(folder, config=config, dtype=torch.float32, use_safetensors=True)
            self._processor = Sam2ImageProcessor.from_pretrained(folder)
        except (OSError, ValueError) as error:
            raise InputError(f"{name} cannot be used as SAM2: {reason(error)}.") from None
        self._model = model.requires_grad_(False).eval().to(device)
        use_onednn(self._model)

    def encode(self, image: Image.Image) -> Prompted:
        side, device = self._model.config.prompt_encoder_config.image_size, self._model.device
        square = image.resize((side, side), Image.Resampling.BILINEAR)
        pixels = self._processor(square, do_resize=False, return_tensors="pt")["pixel_values"]
        embeddings = self._model.get_image_embeddings(pixels.to(device))

        def prompted(box: np.ndarray, points: np.ndarray) -> tuple[torch.Tensor, torch.Tensor]:
            prompts = {"input_boxes": torch.tensor(box * side, dtype=torch.float32, device=device).view(1, 1, 4)}
            if len(points):
                prompts["input_points"] = torch.tensor(points * side, dtype=torch.float32, device=device)[None, None]
            output = self._model(image_embeddings=embeddings, multimask_output=False, **prompts)
            return output.pred_masks[0, 0, 0], output.iou_scores[0, 0, 0]

        return prompted
