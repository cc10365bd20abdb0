from pathlib import Path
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
        from sa_iqa.settings.load import load_settings
        from sa_iqa.training.fusion import fit_fusion

        weights = fit_fusion(model, load_settings([*arguments, f"model={model}"]))
    else:
        weights = normalise(dict(map(_parse, weight or [])), manifest.dimensions)
    for name, spec in manifest.dimensions.items():
        # They average 1, like the default, so they keep their meaning beside dimensions that are merged in later.
        spec.weight = weights[name] * len(weights)
    write_manifest_and_card(manifest, model)
    typer.echo(f"Stored in {model}: {', '.join(f'{name} {value:.3f}' for name, value in weights.items())}.")


def _parse(text: str) -> tuple[str, float]:
    name, _, value = text.partition("=")
    try:
        return name, float(value)
    except ValueError:
        raise InputError(f"--weight {text} is not of the form NAME=NUMBER, such as lighting=2.") from None
