"""The ``sa-iqa`` command. Each command imports what it needs when it runs, so that help comes at once."""

import typer

from sa_iqa.cli import cases, compare, evaluate, fuse, merge, score, train
from sa_iqa.cli.output import reporting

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

cases_app = typer.Typer(
    help="Build, check and export ordinal-reference cases.", no_args_is_help=True, rich_markup_mode=None
)
for name in ("build", "validate", "export", "overlays", "masks", "audit", "check"):
    cases_app.command()(reporting(getattr(cases, name)))
app.add_typer(cases_app, name="cases")
