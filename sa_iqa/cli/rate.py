import getpass
import os
import re
import secrets
import sys
import threading
import webbrowser
from contextlib import closing, suppress
from pathlib import Path
from typing import Annotated

import typer

from sa_iqa.cli.listening import bind, run_server
from sa_iqa.errors import InputError, require_extra


def rate(
    inputs: Annotated[
        list[str],
        typer.Argument(help="Folders, images, or tables that list them. Any KEY=VALUE is a setting of training."),
    ],
    dimension: Annotated[
        list[str] | None, typer.Option(help="What to judge. May be repeated. By default the output's own, or quality.")
    ] = None,
    output: Annotated[Path, typer.Option("--output", "-o", help="The CSV file. One that exists is resumed.")] = Path(
        "ratings.csv"
    ),
    rater: Annotated[str | None, typer.Option(help="Who rates. By default your login name.")] = None,
    pairs: Annotated[bool, typer.Option("--pairs", help="Choose the better of two images of one prompt.")] = False,
    edits: Annotated[bool, typer.Option("--edits", help="The table holds sources, instructions and results.")] = False,
    image_column: Annotated[str | None, typer.Option(help="A table's column of paths. By default image.")] = None,
    prompt_column: Annotated[str | None, typer.Option(help="Its column of prompts or instructions.")] = None,
    source_column: Annotated[str | None, typer.Option(help="Its column of the images that were edited.")] = None,
    learn: Annotated[bool, typer.Option(help="Run a model in the background while you rate.")] = True,
    browser: Annotated[bool, typer.Option(help="Open the page, where there is a screen.")] = True,
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes a free one.")] = 0,
    token: Annotated[str | None, typer.Option(help="The secret in the page's address. By default a new one.")] = None,
) -> None:
    """Rate images on a local page, into a table that trains a reward. It learns while you rate.

    Example: sa-iqa rate photos/ --dimension lighting --output ratings.csv
    """
    require_extra("serve", "sa-iqa rate", "fastapi", "uvicorn")
    settings = tuple(each for each in inputs if re.match(r"[A-Za-z][\w.-]*=", each) and not os.path.lexists(each))
    paths, table = [Path(each).expanduser() for each in inputs if each not in settings], output.expanduser().resolve()
    if not paths:
        raise InputError("Name a folder of images, or a table that lists them.")
    if table.suffix.lower() != ".csv" or table.is_dir():
        raise InputError(f"--output {output} must be a file that ends in .csv.")
    if any(path.resolve() == table for path in paths):
        raise InputError(f"--output {output} is one of the inputs. Choose another name.")
    if token is not None and not re.fullmatch(r"[\w-]+", token, re.ASCII):
        raise InputError("--token holds only letters, digits, _ and -.")
    with bind("127.0.0.1", port, "Choose another --port.") as listener:
        from sa_iqa.rate.app import create_app
        from sa_iqa.rate.items import Columns, list_items
        from sa_iqa.rate.session import Session
        from sa_iqa.rate.study import Study, default_dimension, printable, rater_name, short_path
        from sa_iqa.rate.table import dimensions_in

        listing = list_items(paths, Columns(image_column, prompt_column, source_column), pairs, edits)
        pairs, edits = len(listing.items[0].images) == 2, bool(listing.items[0].source)
        names = dimension or dimensions_in(table, pairs, edits) or [default_dimension(pairs, edits)]
        study, token = Study(table, tuple(names), pairs, edits, settings), token or secrets.token_urlsafe(18)
        with closing(Session(study, listing, rater_name(_login() if rater is None else rater), learn)) as session:
            app, address = create_app(session, token), f"http://127.0.0.1:{listener.getsockname()[1]}/{token}/"
            listener.listen()
            start, kind = session.queue(session.rater), "pairs" if pairs else "edits" if edits else "images"
            total = f"{start['total']:,} {kind}"
            typer.echo(f"Rating {', '.join(names)} as {session.rater}: {start['done']:,} of {total} done.")
            typer.echo(f"Open:   {address}")
            typer.echo(os.fsencode(f"Train:  {session.command}"))
            typer.echo(f"Each answer is saved in {printable(short_path(table))} at once. Ctrl-C stops.")
            if browser and _has_screen():
                threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()
            with suppress(KeyboardInterrupt):
                run_server(app, listener)
            typer.echo(os.fsencode(f"\nStopped. The same command resumes.\nTrain:  {session.command}"))


def _login() -> str:
    try:
        return getpass.getuser()
    except (KeyError, OSError):  # A container's user may have no name.
        return "me"


def _has_screen() -> bool:
    """With none, a text browser would take over the terminal."""
    return sys.platform in ("darwin", "win32") or any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER")))
