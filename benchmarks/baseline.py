"""The reference's way of scoring, in plain transformers: one generated answer per image and dimension."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import torch
from PIL import Image
from transformers import AutoModelForImageTextToText, AutoProcessor

from sa_iqa.models.manifest import Question

BATCH_SIZE, TOP, MISSING = 8, 5, -50.0


class Baseline:
    def __init__(self, model: Any, processor: Any) -> None:
        self.model, self.processor = model, processor

    @classmethod
    def smolvlm(cls, backbone: str, device: str) -> "Baseline":
        """At 512 pixels. Its processor's tiling is off, which would otherwise make this 17 times the work."""
        processor = AutoProcessor.from_pretrained(backbone, padding_side="left")
        processor.image_processor.do_image_splitting = False
        processor.image_processor.size = {"longest_edge": 512}
        return cls(AutoModelForImageTextToText.from_pretrained(backbone, dtype=torch.float32).to(device), processor)

    def score(self, paths: Sequence[Path], questions: Sequence[Question]) -> list[torch.Tensor]:
        starts = range(0, len(paths), BATCH_SIZE)
        return [torch.cat([self._batch(paths[i : i + BATCH_SIZE], question) for i in starts]) for question in questions]

    def _batch(self, paths: Sequence[Path], question: Question) -> torch.Tensor:
        tokenizer = self.processor.tokenizer
        message = {"role": "user", "content": [{"type": "image"}, {"type": "text", "text": question.text}]}
        text = self.processor.apply_chat_template([message], add_generation_prompt=True)
        images = [[Image.open(path).convert("RGB")] for path in paths]
        inputs = self.processor(text=[text] * len(paths), images=images, padding=True, return_tensors="pt")
        # A trained model writes the sentence and stops. This untrained one is held to the same length.
        length = len(tokenizer.encode(f" {question.stem}good.", add_special_tokens=False)) + 1
        output = self.model.generate(
            **inputs.to(self.model.device),
            do_sample=False,
            min_new_tokens=length,
            max_new_tokens=length,
            output_logits=True,
            return_dict_in_generate=True,
        )
        logprobs = output.logits[-3].float().log_softmax(-1)
        logprobs = logprobs.masked_fill(logprobs < logprobs.topk(TOP).values[:, -1:], MISSING)
        words = [tokenizer.encode(f" {word}", add_special_tokens=False)[0] for word in question.words]
        return logprobs[:, words].softmax(-1).cpu() @ torch.arange(1.0, 6)
