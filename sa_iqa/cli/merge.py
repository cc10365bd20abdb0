from pathlib import Path
from typing import Annotated

import typer


def merge(
    models: Annotated[list[str], typer.Argument(help="Model folders or Hub ids.")],
    output: Annotated[Path, typer.Option("--output", "-o", help="The new model folder.")],
) -> None:
    """Join dimensions that were trained apart, on the same backbone, into one model folder."""
    from sa_iqa.models.merge import merge_models
    from sa_iqa.sources import locate

    manifest = merge_models([locate(model) for model in models], output)
    typer.echo(f"{output} holds {', '.join(manifest.dimensions)}.")
