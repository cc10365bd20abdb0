"""The commands that work on stored models: ``fuse``, ``merge`` and ``publish``."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import typer

from sa_iqa.errors import InputError


def fuse(
    model: Annotated[Path, typer.Argument(help="The model folder, which is updated.")],
    arguments: Annotated[list[str] | None, typer.Argument(metavar="KEY=VALUE...", help="Pairs to fit to.")] = None,
    weight: Annotated[list[str] | None, typer.Option(help="NAME=NUMBER. May be repeated; others get 0.")] = None,
) -> None:
    """Store the weights of the fused reward: the given ones, or ones fitted to preferences.

    Example: sa-iqa fuse runs/all/model recipe=preferences data.table=pairs.csv
    """
    if bool(arguments) == bool(weight):
        raise InputError("Give either --weight NAME=NUMBER, or pairs as in recipe=preferences data.table=pairs.csv.")

    from sa_iqa.models.card import write_manifest_and_card
    from sa_iqa.models.manifest import Manifest
    from sa_iqa.rewards.fusion import normalise

    manifest = Manifest.read(model)
    if arguments:
        from sa_iqa.runs.fusion import fit_fusion
        from sa_iqa.settings.load import load_settings

        weights = fit_fusion(model, load_settings([*arguments, f"model={model}"]))
    else:
        weights = normalise(dict(map(_parse, weight or [])), manifest.dimensions)
    for name, spec in manifest.dimensions.items():
        # They average 1, like the default, so they keep their meaning beside dimensions that are merged in later.
        spec.weight = weights[name] * len(weights)
    write_manifest_and_card(manifest, model, [model])
    typer.echo(f"Stored in {model}: {', '.join(f'{name} {value:.3f}' for name, value in weights.items())}.")


def _parse(text: str) -> tuple[str, float]:
    name, _, value = text.partition("=")
    try:
        return name, float(value)
    except ValueError:
        raise InputError(f"--weight {text} is not of the form NAME=NUMBER, such as lighting=2.") from None


def merge(
    models: Annotated[list[str], typer.Argument(help="Model folders, checkpoints or Hub ids.")],
    output: Annotated[Path, typer.Option("--output", "-o", help="The new model folder.")],
) -> None:
    """Join dimensions that were trained apart, on the same backbone, into one model folder."""
    from sa_iqa.models.merge import merge_models
    from sa_iqa.sources import locate

    with ExitStack() as stack:
        paths = [Path(model) if Path(model).is_file() else locate(model) for model in models]
        manifest = merge_models([stack.enter_context(_as_folder(path)) for path in paths], output)
    typer.echo(f"{output} holds {', '.join(manifest.dimensions)}.")


def publish(
    model: Annotated[Path, typer.Argument(help="A model folder, or a checkpoint.")],
    repo: Annotated[str, typer.Argument(help="user/name on the Hub.")],
    public: Annotated[bool, typer.Option("--public", help="Allow a public repository.")] = False,
    replace: Annotated[bool, typer.Option("--replace", help="Drop the repository's other dimensions.")] = False,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="List the files, and contact nobody.")] = False,
) -> None:
    """Publish a model to the Hugging Face Hub, in one commit. A new repository is private."""
    from sa_iqa.integrations.hub import Repository, publishable
    from sa_iqa.models.manifest import CARD, MANIFEST

    if not model.exists():
        raise InputError(f"{model} does not exist. Name a run's model/ folder, or one of its checkpoints.")
    repository = Repository(repo, public, replace)
    with _as_folder(model) as folder:
        manifest = publishable(folder)
        if dry_run:
            typer.echo(f"Would commit to {repo}, {'public if it is new' if public else 'new or private'}:")
            typer.echo("\n".join(f"  {file}" for file in (MANIFEST, CARD, *manifest.files)))
            return
        repository.check()
        typer.echo(repository.publish(folder))


@contextmanager
def _as_folder(model: Path) -> Iterator[Path]:
    """A checkpoint is a model folder for as long as the block lasts."""
    with TemporaryDirectory() as temporary:
        if model.is_file():
            from sa_iqa.callbacks.export import export_checkpoint

            export_checkpoint(model, Path(temporary, model.name))
        yield Path(temporary, model.name) if model.is_file() else model
