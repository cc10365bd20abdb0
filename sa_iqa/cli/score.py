import sys
from pathlib import Path
from typing import Annotated

import typer

from sa_iqa.errors import InputError


def score(
    model: Annotated[str, typer.Argument(help="A model folder or a Hub id.")],
    images: Annotated[list[Path], typer.Argument(help="Image files, and folders to search.")],
    output: Annotated[Path | None, typer.Option(help="The CSV file to write. By default it is printed.")] = None,
    prompt: Annotated[str | None, typer.Option(help="The prompt, for a dimension that reads one.")] = None,
    dimension: Annotated[list[str] | None, typer.Option(help="Score only this dimension. May be repeated.")] = None,
    device: Annotated[str | None, typer.Option(help="Such as cpu or cuda:1.")] = None,
    batch_size: Annotated[int, typer.Option(min=1)] = 8,
) -> None:
    """Score images from 1 to 5. An unreadable image gets an error row, and the exit status is then 1."""
    from sa_iqa.files import print_csv, write_csv
    from sa_iqa.modeling.folder import select
    from sa_iqa.modeling.manifest import Manifest
    from sa_iqa.rewards.files import score_files
    from sa_iqa.rewards.reward_model import RewardModel
    from sa_iqa.sources import locate
    from sa_iqa.vision.intake import SUFFIXES, find_images

    if output and (output.is_dir() or output.suffix.lower() in SUFFIXES):
        raise InputError(f"--output {output} is a folder or an image. Name a CSV file, such as scores.csv.")
    paths, folder = find_images(images), locate(model)
    for name, spec in select(Manifest.read(folder), dimension).items():
        if spec.question.reads_prompt and prompt is None:
            raise InputError(f"The question of {name} holds a prompt. Give --prompt, or pick others with --dimension.")
    scorer = RewardModel.from_pretrained(folder, dimensions=dimension, device=device, batch_size=batch_size)
    header, rows = ["path", *scorer.dimensions, "error"], list(score_files(scorer, paths, prompt, batch_size))
    if output:
        write_csv(output, header, rows)
    else:
        print_csv(sys.stdout, header, rows)
    errors = [row[-1] for row in rows if row[-1]]
    typer.echo(
        f"Scored {len(rows) - len(errors)} of {len(rows)} images{f' into {output}' if output else ''}.", err=True
    )
    if errors:
        typer.echo(f"Error: {len(errors)} could not be read; see the error column. The first: {errors[0]}", err=True)
        raise typer.Exit(1)
