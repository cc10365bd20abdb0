"""A student's agreement with its teacher, and both against people, on rated images whose ratings it never sees."""

from pathlib import Path
from typing import Annotated, Any

import pandas as pd
import typer

import sa_iqa
from sa_iqa.console import printing_progress
from sa_iqa.runs.compare import compare_arguments


def main(
    teacher: str,
    table: Path,
    output: Path,
    settings: Annotated[list[str] | None, typer.Argument(help="More KEY=VALUE for the training run.")] = None,
    count: int = typer.Option(200, help="How many of the table's rows the teacher labels."),
    rated: Annotated[Path | None, typer.Option(help="Other images, with people's ratings in a column mos.")] = None,
    scale: str = typer.Option("0,100", help="The range of those ratings."),
) -> None:
    """TABLE has a column of images, or MagicBrush's source, edited and instruction."""
    rows = pd.read_csv(table).rename(columns={"edited": "image"}).sample(frac=1, random_state=0).head(count)
    data = {"table": rows.filter(["image", "prompt", "source", "instruction"]), "root": table.parent}
    more: dict[str, Any] = dict(setting.split("=", 1) for setting in settings or ())
    run = sa_iqa.train(recipe="distill", teacher=teacher, data=data, output_dir=output, **more)
    figures = next(iter(run.metrics.values()))
    if seconds := figures["teacher"]["seconds_per_image"]:
        print(f"The student is {seconds / figures['seconds_per_image']:.1f} times as fast.")
    if rated:
        ratings = [f"data.table={rated}", f"dimensions.mos.range={scale}"]
        with printing_progress():
            print(compare_arguments([teacher, str(run.model_folder), *ratings]))


if __name__ == "__main__":
    typer.run(main)
