from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from sa_iqa.errors import unknown

if TYPE_CHECKING:
    from sa_iqa.tasks.scale.genscale.entries import Entry

app = typer.Typer(name="genscale", help="Check and export GenScale's entries.", no_args_is_help=True)
Root = Annotated[Path | None, typer.Argument(help="GenScale's folder or JSON file. By default it is downloaded.")]


def _entries(root: Path | None) -> list["Entry"]:
    from sa_iqa.tasks.scale.genscale.reading import load_benchmark

    return load_benchmark(root)[0]


@app.command()
def check(root: Root = None) -> None:
    """Count the entries and pairs, and list where a prompt disagrees with its metadata."""
    from sa_iqa.tasks.scale.genscale.entries import SCENARIOS, disagreements

    entries = _entries(root)
    for scenario, title in SCENARIOS.items():
        own = [entry for entry in entries if entry.scenario == scenario]
        typer.echo(f"{scenario}, {title}: {len(own)} entries, {sum(len(entry.ratios) for entry in own)} pairs")
    found = [f"{entry.id}: {text}" for entry in entries for text in disagreements(entry)]
    typer.echo("\n".join([*found, f"{len(found)} disagreements. Evaluation follows the metadata."]))


@app.command()
def export(
    output: Annotated[Path, typer.Option("--output", "-o", help="A new folder.")],
    root: Root = None,
    scenario: Annotated[list[str] | None, typer.Option(help="Only this one, such as S2. May be repeated.")] = None,
) -> None:
    """Write the prompts and input images that a generator needs."""
    from sa_iqa.tasks.scale.genscale.entries import SCENARIOS, export_prompts

    wanted = {name.upper() for name in scenario or SCENARIOS}
    for name in wanted - SCENARIOS.keys():
        raise unknown("scenario", name, SCENARIOS)
    entries = [entry for entry in _entries(root) if entry.scenario in wanted]
    export_prompts(entries, output)
    typer.echo(f"{output / 'prompts.jsonl'} holds {len(entries)} jobs.")
