"""The commands that make and compare runs."""

import logging
import shlex
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

if TYPE_CHECKING:
    from sa_iqa.runs.results import Run

log = logging.getLogger(__name__)

Arguments = Annotated[
    list[str] | None,
    typer.Argument(metavar="KEY=VALUE...", help="recipe=, data= and backbone= take a name or a YAML file."),
]


def train(arguments: Arguments = None) -> None:
    """Train a reward model. Running the same command again resumes an unfinished run.

    Example: sa-iqa train recipe=lighting_prompt4 data=demo

    With model=DIR it goes on from that model, on further ratings.
    """
    from sa_iqa.settings.load import load_settings

    settings = load_settings(arguments or [], training=True)
    from sa_iqa.runs.train import run_training

    try:
        run = run_training(settings)
    except (KeyboardInterrupt, SystemExit):  # Lightning turns Ctrl-C and SIGTERM into an exit.
        typer.echo("\nStopped. Run the same command to resume from the last whole epoch.", err=True)
        raise typer.Exit(130) from None
    if run.main:
        _show(run)
        typer.echo(f"Next:   sa-iqa score {shlex.quote(str(run.model_folder))} INPUTS...")


def evaluate(arguments: Arguments = None) -> None:
    """Measure a model (model=DIR), the untrained backbone (no model=), or a file (predictions=FILE).

    Example: sa-iqa eval recipe=lighting_prompt4 data=demo model=runs/demo/model
    """
    from sa_iqa.settings.load import load_settings

    settings = load_settings(arguments or [])
    from sa_iqa.runs.evaluate import run_evaluation

    if (run := run_evaluation(settings)).main:
        _show(run)


def compare(
    runs: Annotated[list[Path], typer.Argument(help="Run folders or predictions files, on the same examples.")],
    parts: Annotated[bool, typer.Option("--parts", help="Also show each readout and adapter alone.")] = False,
) -> None:
    """Print a Markdown table of runs, with paired 95% intervals for their differences."""
    from sa_iqa.evaluation.compare import compare as tables
    from sa_iqa.evaluation.predictions import read_predictions
    from sa_iqa.runs.evaluate import run_is_synthetic

    typer.echo(tables({str(run): read_predictions(run) for run in runs}, parts))
    if any(map(run_is_synthetic, runs)):
        typer.echo("\nThe data is synthetic.")


def _show(run: "Run") -> None:
    from sa_iqa.evaluation.report import tables_of

    for name, figures in run.metrics.items():
        typer.echo(f"\n{name}{_subject(figures)}:")
        for table in (table for table in tables_of(figures) if table.printed):
            widths = [max(map(len, column)) for column in zip(*table.rows, strict=True)]
            for row in table.rows:
                typer.echo("  " + "  ".join(map(str.ljust, row, widths)).rstrip())
        for warning in figures["warnings"]:
            log.warning("%s: %s", name, warning)
    if any(figures.get("synthetic") for figures in run.metrics.values()):
        typer.echo("\nThe data is synthetic, so these figures say nothing about agreement with people.")
    typer.echo(f"\nReport: {run.folder / 'report.html'}")


def _subject(figures: dict[str, Any]) -> str:
    words = [figures.get("n"), "synthetic" * figures.get("synthetic", False), figures.get("split")]
    return f", on {' '.join(str(word) for word in words if word)} examples" if "n" in figures else ""
