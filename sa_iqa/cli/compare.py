from pathlib import Path
from typing import Annotated

import typer


def compare(
    runs: Annotated[list[Path], typer.Argument(help="Run folders or predictions files, on the same examples.")],
    parts: Annotated[bool, typer.Option("--parts", help="Also show each readout and adapter alone.")] = False,
) -> None:
    """Print a Markdown table of runs, with paired 95% bootstrap intervals for their differences."""
    from sa_iqa.evaluation.compare import compare as tables
    from sa_iqa.evaluation.predictions import read_predictions
    from sa_iqa.runs.evaluate import run_is_synthetic

    typer.echo(tables({str(run): read_predictions(run) for run in runs}, parts))
    if any(map(run_is_synthetic, runs)):
        typer.echo("\nThe data is synthetic.")
