"""Images per second on four dimensions, in float32: the reference's way against ours."""

from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import typer

from benchmarks.baseline import Baseline
from benchmarks.workload import BACKBONE, QUESTIONS, seconds, write_images, write_model
from sa_iqa import RewardModel

VARIANTS = {
    "ours, 512 pixels": (["backbone.image_size=512"], 2.7),
    "ours, 512 pixels, shared prefix": (["backbone.image_size=512", "lora.shared_prefix=true"], 3.3),
    "ours, backbone=fast": (["backbone=fast"], 10),
}


def main(images: int = 16, backbone: str = BACKBONE, device: str = "cpu", warm_up: int = 1) -> None:
    with TemporaryDirectory() as temporary:
        folder = Path(temporary)
        paths = write_images(folder, warm_up + images)
        first, timed = paths[:warm_up], paths[warm_up:]
        baseline = partial(Baseline.smolvlm(backbone, device).score, questions=list(QUESTIONS.values()))
        baseline(first)
        reference = seconds(partial(baseline, timed))
        print("| method | seconds an image | times the baseline | target | of that, decoding and the vision tower |")
        print("| --- | --- | --- | --- | --- |")
        print(f"| baseline, 512 pixels | {reference / images:.3f} | 1.00 | | |")
        for index, (label, (overrides, target)) in enumerate(VARIANTS.items()):
            saved = write_model(folder / f"model{index}", [*overrides, f"backbone.name={backbone}"])
            model = RewardModel.from_pretrained(saved, device=device)
            model.score(first)
            ours, tower = seconds(partial(model.score, timed)), seconds(partial(encode_only, model, timed))
            print(f"| {label} | {ours / images:.3f} | {reference / ours:.2f} | {target} | {tower / ours:.0%} |")


def encode_only(model: RewardModel, paths: list[Path]) -> None:
    for batch in model._scorer.backbone.encode_batches(paths, 8):
        batch[-1].statistics.cpu()


if __name__ == "__main__":
    typer.run(main)
