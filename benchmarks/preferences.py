"""The same run on AGIQA-3K's quality ratings, and on nothing but the within-prompt pairs that they imply."""

from itertools import combinations
from pathlib import Path
from typing import Annotated

import typer

from sa_iqa.data_modules import load_data
from sa_iqa.data_modules.examples import Example
from sa_iqa.evaluation.compare import compare
from sa_iqa.evaluation.predictions import read_predictions
from sa_iqa.files import write_csv
from sa_iqa.runs.evaluate import evaluate
from sa_iqa.runs.folder import METRICS
from sa_iqa.runs.train import train
from sa_iqa.settings.load import load_settings

TIE = 0.1
"""Ratings closer than this many levels make a tie."""


def main(
    root: Path, overrides: Annotated[list[str] | None, typer.Argument()] = None, output: Path = Path("runs/preferences")
) -> None:
    """ROOT is AGIQA-3K's folder. OVERRIDES, such as backbone.image_size=256, apply to both runs."""
    shared = ["trainer.max_epochs=1", "evaluation.probe_images=0", "training.negatives=[]", *(overrides or [])]
    ratings = ["recipe=agiqa3k", f"data.root={root}", "dimensions.alignment=null", *shared]
    rows = [
        (a.image, b.image, a.prompt, name, _winner(a, b))
        for name, split in load_data(load_settings(ratings)).splits["quality"].items()
        for a, b in combinations(split.examples, 2)
        if a.group == b.group
    ]
    write_csv(output / "pairs.csv", ["image_a", "image_b", "prompt", "split", "winner"], rows)
    pairs = "recipe=preferences dimensions.preference=null dimensions.quality={} data.group_column=prompt"
    pair_data = [f"data.table={output / 'pairs.csv'}", "data.split_column=split"]
    on_ratings = [argument for argument in ratings if not argument.startswith("backbone")]
    for name, run, arguments in (
        ("ratings", train, ratings),
        ("pairs", train, [*pairs.split(), *pair_data, *shared]),
        ("pairs-on-ratings", evaluate, [*on_ratings, f"model={output / 'pairs' / 'model'}"]),
    ):
        if not (output / name / METRICS).exists():
            run(load_settings([*arguments, f"output_dir={output / name}"]))
    print(compare({name: read_predictions(output / name) for name in ("ratings", "pairs-on-ratings")}, parts=True))


def _winner(a: Example, b: Example) -> str:
    assert a.mos is not None and b.mos is not None
    return "tie" if abs(a.mos - b.mos) < TIE else "a" if a.mos > b.mos else "b"


if __name__ == "__main__":
    typer.run(main)
