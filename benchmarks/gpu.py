"""Qwen3-VL-8B with random weights, in bfloat16 at 512 pixels: scoring and training, against the reference's way.

It needs no network. With ``--size tiny --device cpu`` it runs anywhere.
"""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import torch
import typer
from PIL import Image
from transformers import AutoModelForImageTextToText

from benchmarks.baseline import BATCH_SIZE, Baseline
from benchmarks.offline import qwen3_vl
from benchmarks.scoring import encode_only
from benchmarks.workload import QUESTIONS, full_scorer, seconds, write_images
from sa_iqa import RewardModel
from sa_iqa.files import digest
from sa_iqa.models.backbones.vision_language import VisionLanguage
from sa_iqa.models.cache import FeatureCache, ImageFile
from sa_iqa.models.manifest import Base
from sa_iqa.models.scorer import Scorer
from sa_iqa.settings.load import load_settings

DIMENSION = "lighting"


def main(size: str = "8b", device: str = "cuda", images: int = 32) -> None:
    config, processor = qwen3_vl(size)
    with torch.device(device):
        model = AutoModelForImageTextToText.from_config(config, dtype=torch.bfloat16)
    backbone = VisionLanguage(model, processor, Base(name=size, revision="0"), 512, None)
    hardware = device if device == "cpu" else torch.cuda.get_device_name()
    print(f"{model.num_parameters() / 1e9:.2f} billion weights, on {hardware}, with torch {torch.__version__}")
    print("| work | seconds an image | times the baseline | peak GPU memory, GB | decoding and the vision tower |")
    print("| --- | --- | --- | --- | --- |", flush=True)
    with TemporaryDirectory() as temporary:
        paths = write_images(Path(temporary), BATCH_SIZE + images)
        table = partial(_row, paths, device)
        reference = table(
            "scoring, baseline", partial(Baseline(model, processor).score, questions=[*QUESTIONS.values()])
        )
        scorer = full_scorer(backbone, load_settings(["recipe=all_prompt4"]))
        reward = RewardModel(scorer)
        tower = _timed(paths, partial(encode_only, reward))
        for shared in (False, True):
            _share_prefix(scorer, shared)
            table(f"scoring, ours{', shared prefix' * shared}", reward.score, reference, tower)

        optimizer = torch.optim.AdamW(scorer.adapters.train_only(DIMENSION), 1e-4)
        cache = FeatureCache(backbone.train(), Path(temporary))
        cache.fill(ImageFile(path, digest(path)) for path in paths)
        steps = partial(_train, optimizer)
        table("training, ours, shared prefix", partial(steps, partial(_our_loss, scorer, cache)))
        _share_prefix(scorer, False)
        backbone.checkpoint_activations()
        reference = table("training, baseline, checkpointed", partial(steps, partial(_plain_loss, model, processor)))
        table("training, ours, checkpointed", partial(steps, partial(_our_loss, scorer, cache)), reference)


def _share_prefix(scorer: Scorer, shared: bool) -> None:
    for spec in scorer.dimensions.values():
        spec.shared_prefix = shared


def _timed(paths: list[Path], work: Callable[[list[Path]], object]) -> float:
    work(paths[:BATCH_SIZE])
    return seconds(partial(work, paths[BATCH_SIZE:])) / len(paths[BATCH_SIZE:])


def _row(
    paths: list[Path],
    device: str,
    label: str,
    work: Callable[[list[Path]], object],
    reference: float = 0,
    tower: float = 0,
) -> float:
    if on_gpu := device != "cpu":
        torch.cuda.reset_peak_memory_stats()
    took = _timed(paths, work)
    memory = f"{torch.cuda.max_memory_allocated() / 1e9:.1f}" if on_gpu else ""
    ratio, share = f"{reference / took:.2f}" if reference else "", f"{tower / took:.0%}" if tower else ""
    print(f"| {label} | {took:.4f} | {ratio} | {memory} | {share} |", flush=True)
    return took


def _train(optimizer: torch.optim.Optimizer, loss_of: Callable[[list[Path]], torch.Tensor], paths: list[Path]) -> None:
    for start in range(0, len(paths), BATCH_SIZE):
        (loss := loss_of(paths[start : start + BATCH_SIZE])).backward()
        optimizer.step()
        optimizer.zero_grad()
        loss.item()


def _our_loss(scorer: Scorer, cache: FeatureCache, paths: list[Path]) -> torch.Tensor:
    spec, images = scorer.dimensions[DIMENSION], cache.get([ImageFile(path, digest(path)) for path in paths])
    logits = scorer.level_logits([spec] * len(images), images, [None] * len(images))
    return -logits.log_softmax(-1)[:, 3].mean()


def _plain_loss(model: Any, processor: Any, paths: list[Path]) -> torch.Tensor:
    """The same adapter, trained from pixels by transformers' own loss on the response."""
    question = QUESTIONS[DIMENSION]
    message = {"role": "user", "content": [{"type": "image"}, {"type": "text", "text": question.text}]}
    response = f"{question.stem}good.<|im_end|>"
    text = processor.apply_chat_template([message], add_generation_prompt=True) + response
    inputs = processor(text=[text] * len(paths), images=[Image.open(path) for path in paths], return_tensors="pt")
    labels = inputs.to(model.device)["input_ids"].clone()
    labels[:, : -len(processor.tokenizer.encode(response))] = -100
    return model(**inputs, labels=labels, use_cache=False).loss


if __name__ == "__main__":
    typer.run(main)
