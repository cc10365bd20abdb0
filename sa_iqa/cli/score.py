from pathlib import Path
from typing import Annotated

import typer

from sa_iqa.cli.options import BatchSize, Device, Dimensions, Revision
from sa_iqa.errors import InputError


def score(
    model: Annotated[str, typer.Argument(help="A model folder or a Hub id.")],
    images: Annotated[list[str], typer.Argument(help="Image files, folders, tables, tars, or a Hub data set.")],
    output: Annotated[
        Path | None, typer.Option(help="A CSV file, or a folder for shards that can resume. By default CSV is printed.")
    ] = None,
    prompt: Annotated[str | None, typer.Option(help="The prompt of every image.")] = None,
    image_column: Annotated[str, typer.Option(help="A table's column of paths or bytes.")] = "image",
    prompt_column: Annotated[str | None, typer.Option(help="The column with each image's prompt.")] = None,
    id_column: Annotated[str | None, typer.Option(help="A column to copy into the output, as id.")] = None,
    split: Annotated[str, typer.Option(help="The split of a Hub data set.")] = "train",
    config: Annotated[str | None, typer.Option(help="The configuration of a Hub data set.")] = None,
    group_by: Annotated[str | None, typer.Option(help="Rank within each value of this column, or `folder`.")] = None,
    top_k: Annotated[int | None, typer.Option(min=1, help="Keep this many of each group.")] = None,
    min_reward: Annotated[float | None, typer.Option(min=0, max=1, help="Keep rewards from this one up.")] = None,
    top_share: Annotated[float | None, typer.Option(min=0, max=1, help="Keep this share of all images.")] = None,
    sheet: Annotated[Path | None, typer.Option(help="Draw the ranking in this PNG or JPEG file.")] = None,
    pairs: Annotated[Path | None, typer.Option(help="Write each group's best and worst to this JSONL file.")] = None,
    rows_per_shard: Annotated[int, typer.Option(min=1, help="A kill loses at most this many a process.")] = 1000,
    revision: Revision = None,
    dimension: Dimensions = None,
    device: Device = None,
    batch_size: BatchSize = 8,
) -> None:
    """Score images from 1 to 5, and pick the best. An unreadable image gets an error row, and the exit status is 1."""
    sharded = output is not None and (output.is_dir() or not (output.suffix or output.exists()))
    for option, path, endings in (
        ("--output", None if sharded else output, (".csv",)),
        ("--sheet", sheet, (".png", ".jpg", ".jpeg")),
        ("--pairs", pairs, (".jsonl",)),
    ):
        if path and path.suffix.lower() not in endings:
            folder = ", or be a folder" if option == "--output" else ""
            raise InputError(f"{option} {path} must end in {' or '.join(endings)}{folder}.")
        if path and path.resolve() in (Path(name).resolve() for name in images):
            raise InputError(f"{option} {path} is one of the inputs. Choose another file.")
    if prompt is not None and prompt_column:
        raise InputError("Give --prompt or --prompt-column, not both.")
    if pairs and not group_by:
        raise InputError("--pairs compares images within a group. Add --group-by.")

    from sa_iqa.bulk.inputs import open_inputs
    from sa_iqa.bulk.items import Columns
    from sa_iqa.bulk.results import Job
    from sa_iqa.bulk.selection import Selection
    from sa_iqa.sources import locate

    columns, selection = (
        Columns(image_column, id_column, prompt_column, group_by),
        Selection(top_k, min_reward, top_share),
    )
    parts = open_inputs(images, columns, split, config, output)
    job = Job(locate(model, revision), dimension, parts, columns, prompt, selection, sheet, pairs, device, batch_size)
    if not (summary := job.into_shards(output, rows_per_shard) if output and sharded else job.into_csv(output)):
        return
    into, kept = f" into {output}" if output else "", "" if summary.kept is None else f", and kept {summary.kept:,}"
    typer.echo(f"Scored {summary.rows - summary.errors:,} of {summary.rows:,} images{into}{kept}.", err=True)
    if summary.errors:
        first = f"see the error column. The first: {summary.first_error}"
        typer.echo(f"Error: {summary.errors:,} could not be scored; {first}", err=True)
        raise typer.Exit(1)
