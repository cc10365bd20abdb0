from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import typer

from sa_iqa.errors import InputError


def publish(
    model: Annotated[Path, typer.Argument(help="A model folder, or a checkpoint.")],
    repo: Annotated[str, typer.Argument(help="user/name on the Hub.")],
    public: Annotated[bool, typer.Option("--public", help="Make a new repository public.")] = False,
    replace: Annotated[bool, typer.Option("--replace", help="Drop the repository's other dimensions.")] = False,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="List the files, and contact nobody.")] = False,
) -> None:
    """Publish a model to the Hugging Face Hub, in one commit. A new repository is private."""
    from sa_iqa.integrations.hub import Repository, publishable
    from sa_iqa.models.manifest import CARD, MANIFEST

    if not model.exists():
        raise InputError(f"{model} does not exist. Name a run's model/ folder, or one of its checkpoints.")
    repository = Repository(repo, public, replace)
    with TemporaryDirectory() as temporary:
        if model.is_file():
            from sa_iqa.callbacks.export import export_checkpoint

            export_checkpoint(model, model := Path(temporary, "model"))
        manifest = publishable(model)
        if dry_run:
            typer.echo(f"Would commit to {repo}, {'public' if public else 'private'} if it is new:")
            typer.echo("\n".join(f"  {file}" for file in (MANIFEST, CARD, *manifest.files)))
            return
        repository.check()
        typer.echo(repository.publish(model))
