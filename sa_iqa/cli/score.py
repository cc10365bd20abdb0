from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from sa_iqa.cli.options import Base, BatchSize, Device, Dimensions, Revision, Segmenter, Sizes
from sa_iqa.errors import InputError


def score(
    model: Annotated[str, typer.Argument(help="A built-in name such as starter, a folder, a Hub id or a YAML file.")],
    images: Annotated[list[str], typer.Argument(help="Image files, folders, tables, tars, or a Hub data set.")],
    output: Annotated[
        Path | None, typer.Option(help="A CSV file, or a folder for shards that can resume. By default CSV is printed.")
    ] = None,
    prompt: Annotated[str | None, typer.Option(help="The prompt of every image.")] = None,
    image_column: Annotated[str, typer.Option(help="A table's column of paths or bytes.")] = "image",
    prompt_column: Annotated[str | None, typer.Option(help="The prompts' column, or their files' ending.")] = None,
    id_column: Annotated[str | None, typer.Option(help="A column to copy into the output, as id.")] = None,
    split: Annotated[str, typer.Option(help="The split of a Hub data set.")] = "train",
    config: Annotated[str | None, typer.Option(help="The configuration of a Hub data set.")] = None,
    group_by: Annotated[str | None, typer.Option(help="Rank within each value of this column, or `folder`.")] = None,
    top_k: Annotated[int | None, typer.Option(min=1, help="Keep this many of each group.")] = None,
    min_reward: Annotated[float | None, typer.Option(min=0, max=1, help="Keep rewards from this one up.")] = None,
    top_share: Annotated[float | None, typer.Option(min=0, max=1, help="Keep this share of all images.")] = None,
    sheet: Annotated[Path | None, typer.Option(help="Draw the ranking in this PNG or JPEG file.")] = None,
    pairs: Annotated[Path | None, typer.Option(help="Write each group's best and worst to this JSONL file.")] = None,
    heatmaps: Annotated[
        Path | None, typer.Option(help="Draw where each image loses its score, into this folder.")
    ] = None,
    rows_per_shard: Annotated[int, typer.Option(min=1, help="A kill loses at most this many a process.")] = 1000,
    revision: Revision = None,
    dimension: Dimensions = None,
    device: Device = None,
    batch_size: BatchSize = None,
    base: Base = None,
    segmenter: Segmenter = None,
    sizes: Sizes = None,
) -> None:
    """Score images, and pick the best. One that cannot be scored gets an error row, and the exit status is 1.

    Any other input of the model, such as source or boxes, is read from the column of its name.
    """
    paths = [Path(name).expanduser().resolve() for name in images]
    sharded = output is not None and (output.is_dir() or not (output.suffix or output.exists()))
    for option, path, endings in (
        ("--output", None if sharded else output, (".csv",)),
        ("--sheet", sheet, (".png", ".jpg", ".jpeg")),
        ("--pairs", pairs, (".jsonl",)),
    ):
        if path and path.suffix.lower() not in endings:
            folder = ", or be a folder" if option == "--output" else ""
            raise InputError(f"{option} {path} must end in {' or '.join(endings)}{folder}.")
    for option, path in (("--output", output), ("--pairs", pairs), ("--heatmaps", heatmaps)):
        if path and any(given.is_relative_to(path.resolve()) for given in paths):
            raise InputError(f"{option} {path} is one of the inputs, or holds one. Choose another name.")
    if prompt is not None and prompt_column:
        raise InputError("Give --prompt or --prompt-column, not both.")
    if heatmaps and sharded:
        raise InputError("--heatmaps cannot resume as a folder of shards does. Write the scores to a CSV file.")
    if pairs and not group_by:
        raise InputError("--pairs compares images within a group. Add --group-by.")

    import torch
    from accelerate import PartialState

    from sa_iqa.bulk.heatmaps import HeatmapFolder
    from sa_iqa.bulk.inputs import open_inputs
    from sa_iqa.bulk.items import Columns, ItemReader
    from sa_iqa.bulk.results import ScoringRun, check_replaceable, is_scores
    from sa_iqa.bulk.selection import Selection, is_pairs, is_sheet
    from sa_iqa.files import digest
    from sa_iqa.rewards.loading import load_reward

    check_replaceable("--sheet", sheet, is_sheet)
    check_replaceable("--pairs", pairs, is_pairs)
    drawn = HeatmapFolder(heatmaps) if heatmaps else None
    # Where there is no GPU, processes know of each other only if they are told to use the CPU.
    if (state := PartialState(cpu=not torch.cuda.is_available())).num_processes > 1:
        if not sharded:
            raise InputError("Several processes write shards. Name a folder, as in --output scores.")
        device = device or str(state.device)
    reward = load_reward(
        model,
        revision=revision,
        dimensions=dimension,
        with_prompts=prompt is not None or bool(prompt_column),
        base=base,
        device=device,
        batch_size=batch_size,
        segmenter=segmenter,
        sizes=sizes,
    )
    check_replaceable("--output", None if sharded else output, partial(is_scores, reward.columns))
    if heatmaps:
        if not hasattr(reward, "with_heatmaps"):
            raise InputError(f"{model} has no heatmaps, which are for models of ratings. Leave out --heatmaps.")
        reward = reward.with_heatmaps()
    if prompt is not None:
        reward.check_prompt(prompt)
    selection = Selection(top_k, min_reward, top_share)
    if left_out := ", ".join(reward.left_out):
        fix = "Give --prompt or --prompt-column"
        if not reward.is_whole and (selection or group_by or sheet):
            raise InputError(f"Ranking uses {left_out}, which needs a prompt. {fix}, or pick others with --dimension.")
        typer.echo(f"Left out {left_out}, which needs a prompt. {fix} to score it.", err=True)
    reader = ItemReader(reward, Columns(image_column, id_column, prompt_column, group_by), prompt)
    written = [path for path in (output, sheet, pairs, heatmaps) if path] + (drawn.earlier if drawn else [])
    parts, inputs = open_inputs(images, reader, written, split, config)
    run = ScoringRun(reward, reader, parts, selection, sheet, pairs, drawn)
    if output and sharded:
        options = {"segmenter": segmenter, "sizes": sizes and digest(sizes.expanduser())}
        summary = run.into_shards(output, rows_per_shard, inputs, options)
    else:
        summary = run.into_csv(output)
    if not summary:
        return
    into, kept = f" into {output}" if output else "", "" if summary.kept is None else f", and kept {summary.kept:,}"
    typer.echo(f"Scored {summary.rows - summary.errors:,} of {summary.rows:,} images{into}{kept}.", err=True)
    if summary.errors:
        first = f"see the error column. The first: {summary.first_error}"
        typer.echo(f"Error: {summary.errors:,} could not be scored; {first}", err=True)
        raise typer.Exit(1)
