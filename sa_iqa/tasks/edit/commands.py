from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from sa_iqa.cli import options
from sa_iqa.cli.options import Device
from sa_iqa.errors import InputError, unknown
from sa_iqa.files import require_new_file
from sa_iqa.settings.schema import DETR, OWL_VIT, SAM2

if TYPE_CHECKING:
    from sa_iqa.tasks.edit.cases.layout import Case

app = typer.Typer(name="cases", help="Build, check and export ordinal-reference cases.", no_args_is_help=True)
Root = Annotated[Path, typer.Argument(help="The case folder.")]
Output = Annotated[Path, typer.Option("--output", "-o", help="A new folder.")]
Fields = Annotated[list[str] | None, typer.Option("--field", help="OURS=THEIRS, for a field under another name.")]


def _load(root: Path, fields: list[str] | None, need_derived: bool = False) -> list["Case"]:
    from sa_iqa.tasks.edit.cases.validation import load_cases

    if wrong := [field for field in fields or [] if "=" not in field]:
        raise InputError(f"--field {wrong[0]} is not of the form OURS=THEIRS, such as box_xywh=bbox.")
    return load_cases(root, dict(field.split("=", 1) for field in fields or []), need_derived)


@app.command()
def build(
    kind: Annotated[str, typer.Argument(help="drawn, cutouts, photographs, or coco for both of the last two.")],
    output: Output,
    coco: Annotated[Path | None, typer.Option(help="A folder with images/ and instances.json.")] = None,
    count: Annotated[int, typer.Option(min=3, help="The most cases.")] = 100,
    seed: Annotated[int, typer.Option(min=0)] = 0,
) -> None:
    """Build cases for training, with exact masks, and with splits that share no photograph."""
    from sa_iqa.synthetic.coco import read_coco
    from sa_iqa.tasks.edit.cases.building import KINDS, build_cases

    if kind not in KINDS:
        raise unknown("kind of case", kind, KINDS)
    if (kind == "drawn") == bool(coco):
        raise InputError("Drawn cases need no photographs. Remove --coco." if coco else f"{kind} needs --coco DIR.")
    built = build_cases(output, kind, read_coco(coco) if coco else [], count, seed, {"test": 0.2, "val": 0.15})
    typer.echo(f"{output} holds {built} cases. To look at them: sa-iqa cases overlays {output}")


@app.command()
def validate(
    root: Root,
    allow_missing_derived: Annotated[bool, typer.Option("--allow-missing-derived", help="Masks and overlays.")] = False,
    field: Fields = None,
) -> None:
    """Check prompt pairs, targets, counts, order, hashes, public jobs and derived files."""
    cases = _load(root, field, not allow_missing_derived)
    typer.echo(f"{len(cases)} cases with {sum(len(case.instances) for case in cases)} instances are valid.")
    if unhashed := sum(not case.sha256 for case in cases):
        typer.echo(f"Warning: {unhashed} cases record no SHA-256, so their sources could not be verified.", err=True)


@app.command()
def export(
    root: Root,
    output: Output,
    edit_r1: Annotated[bool, typer.Option("--edit-r1", help="Write a training set for Edit-R1, with targets.")] = False,
    field: Fields = None,
) -> None:
    """Write what an editor may see: the sources, and jobs of exactly four fields."""
    from sa_iqa.tasks.edit.cases.export import export_edit_r1, export_jobs

    if edit_r1:
        counts = export_edit_r1(_load(root, field), output)
        typer.echo(f"{output} holds {counts['train']} training and {counts['test']} test jobs, with their targets.")
        if not counts["train"]:
            typer.echo("Warning: cases with no split are for evaluation only. Build others to train on.", err=True)
        return
    typer.echo(f"{output} holds {export_jobs(_load(root, field), output)} jobs.")


@app.command()
def overlays(root: Root, field: Fields = None) -> None:
    """Draw numbered instances, target boxes, masks and contact sheets."""
    from sa_iqa.tasks.edit.cases.derived import draw_overlays

    typer.echo(f"{root / 'contact_sheets'} holds {draw_overlays(root, _load(root, field))} sheets.")


@app.command()
def masks(
    root: Root,
    segmenter: options.Segmenter = SAM2,
    segmenter_config: Annotated[str | None, typer.Option(help="For a .pt file whose name does not tell it.")] = None,
    overwrite: Annotated[bool, typer.Option("--overwrite", help="Also replace the masks that exist.")] = False,
    device: Device = None,
    field: Fields = None,
) -> None:
    """Make the missing masks with SAM2, and record the run."""
    from sa_iqa.images.segmentation import Segmenter
    from sa_iqa.models.devices import choose_device
    from sa_iqa.tasks.edit.cases.derived import make_masks

    made = make_masks(
        root, _load(root, field), Segmenter(segmenter or SAM2, segmenter_config, choose_device(device)), overwrite
    )
    typer.echo(f"Made {made} masks. Next: sa-iqa cases audit {root}" if made else "Every instance already has a mask.")


@app.command()
def audit(root: Root, field: Fields = None) -> None:
    """Look for empty, fragmented, overlapping and out-of-box masks. The exit status is 1 if there are any."""
    from sa_iqa.tasks.edit.cases.derived import audit_masks
    from sa_iqa.tasks.edit.cases.layout import MASK_AUDIT

    findings = audit_masks(root, _load(root, field))
    for each in findings:
        typer.echo(f"{each['case_id']}, {each['instance_id']}: {each['finding']}: {each['detail']}")
    typer.echo(f"{len(findings)} findings, written to {root / MASK_AUDIT}.")
    raise typer.Exit(int(bool(findings)))


@app.command()
def check(
    file: Annotated[Path, typer.Argument(help="A .txt file of instructions, or a table of them with their sources.")],
    images: Annotated[Path | None, typer.Option(help="Where source paths start. By default the file's folder.")] = None,
    text_only: Annotated[bool, typer.Option("--text-only", help="Do not look for the targets.")] = False,
    detector: str = DETR,
    open_detector: str = OWL_VIT,
    device: Device = None,
) -> None:
    """Check that every ordinal in a list of instructions points to exactly one instance, without boxes."""
    from sa_iqa.images.detection import Detector
    from sa_iqa.models.devices import choose_device
    from sa_iqa.tasks.edit.cases.validation import check_prompts
    from sa_iqa.tasks.edit.scene import Locator

    locator = None if text_only else Locator(Detector(detector, open_detector, choose_device(device)))
    read, found = check_prompts(file, images or file.parent, locator)
    typer.echo(
        f"All {read} instructions can be read. "
        + (f"All {found} targets were found." if found else "No target was searched for.")
    )


@app.command("train-reader")
def train_reader(
    output: Annotated[Path, typer.Option("--output", "-o", help="A new .safetensors file.")],
    sentences: Annotated[int, typer.Option(min=1, help="How many to draw from the templates.")] = 200_000,
    seed: Annotated[int, typer.Option(min=0)] = 0,
) -> None:
    """Train the reader of instructions, as starter-edit's was."""
    from sa_iqa.tasks.edit import reader_training

    require_new_file(output)
    (tagger := reader_training.train_reader(sentences, seed)).save(output)
    share = reader_training.actions_read_rightly(tagger)
    typer.echo(f"{output} reads every action of {share:.0%} of the instructions from held-out templates.")
