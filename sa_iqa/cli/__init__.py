"""The ``sa-iqa`` command. Each command imports what it needs when it runs, so that help comes at once."""

from pkgutil import resolve_name

import typer

from sa_iqa.cli import models, rate, runs, score, serve
from sa_iqa.cli.output import reporting
from sa_iqa.tasks import TASKS, get_task

app = typer.Typer(
    help="Train image reward models from human ratings, and score images with them.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
app.command("train")(runs.train)
app.command("eval")(runs.evaluate)
for command in (score.score, rate.rate, models.merge, runs.compare, models.fuse, models.publish, serve.serve):
    app.command()(command)
groups = [resolve_name(task.commands) for task in map(get_task, TASKS) if task.commands]
for group in groups:
    app.add_typer(group)
for registered in (each for group in (app, *groups) for each in group.registered_commands):
    registered.callback = reporting(registered.callback)  # type: ignore[arg-type]
