import shlex
from typing import Annotated

import typer

from sa_iqa.cli.output import show_result

Arguments = Annotated[
    list[str] | None,
    typer.Argument(metavar="KEY=VALUE...", help="recipe=, data= and backbone= take a name or a YAML file."),
]


def train(arguments: Arguments = None) -> None:
    """Train a reward model. Running the same command again resumes an unfinished run.

    Example: sa-iqa train recipe=lighting_prompt4 data=demo
    """
    from sa_iqa.settings.load import load_settings

    settings = load_settings(arguments or [])

    from sa_iqa.runs import train as run

    try:
        result = run.train(settings)
    except (KeyboardInterrupt, SystemExit):  # Lightning turns Ctrl-C and SIGTERM into an exit.
        without = " without overwrite=true" if settings.overwrite else ""
        typer.echo(f"\nStopped. Run the same command{without} to resume from the last whole epoch.", err=True)
        raise typer.Exit(130) from None
    if not result.main:
        return
    show_result(result)
    model = str(result.folder / "model")
    if settings.task == "rating":
        typer.echo(f"Next:   sa-iqa score {shlex.quote(model)} IMAGES...")
    else:
        typer.echo(f"Next:   sa_iqa.{settings.task.title()}Reward.from_pretrained({model!r})")
