"""The ``sa-iqa`` command. Each command imports what it needs when it runs, so that help comes at once."""

from collections.abc import Callable

import typer

from sa_iqa.cli import compare, evaluate, fuse, merge, publish, score, serve, train
from sa_iqa.cli.output import reporting
from sa_iqa.tasks.edit import commands as cases
from sa_iqa.tasks.scale import commands as genscale

app = typer.Typer(
    help="Train image reward models from human ratings, and score images with them.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
app.command("train")(reporting(train.train))
app.command("eval")(reporting(evaluate.evaluate))
app.command("score")(reporting(score.score))
app.command("merge")(reporting(merge.merge))
app.command("compare")(reporting(compare.compare))
app.command("fuse")(reporting(fuse.fuse))
app.command("publish")(reporting(publish.publish))
app.command("serve")(reporting(serve.serve))


def _add_group(name: str, about: str, *commands: Callable[..., None]) -> None:
    group = typer.Typer(help=about, no_args_is_help=True, rich_markup_mode=None)
    for command in commands:
        group.command()(reporting(command))
    app.add_typer(group, name=name)


_CASES = cases.build, cases.validate, cases.export, cases.overlays, cases.masks, cases.audit, cases.check
_add_group("cases", "Build, check and export ordinal-reference cases.", *_CASES)
_add_group("genscale", "Check and export GenScale's entries.", genscale.check, genscale.export)
