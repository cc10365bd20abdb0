"""``report.html``: one self-contained page."""

from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple

import pandas as pd
from jinja2 import Environment, PackageLoader, StrictUndefined

from sa_iqa.data_modules.examples import SOURCE
from sa_iqa.errors import InputError
from sa_iqa.evaluation import plots
from sa_iqa.evaluation.predictions import NOTE, Predictions
from sa_iqa.evaluation.summary import Figures
from sa_iqa.files import write_text
from sa_iqa.images.intake import read_image
from sa_iqa.models.verdict import verdict
from sa_iqa.tasks import TASKS, get_task

SHOWN = 6
_PICTURE = f"{NOTE}picture"
"""The path of a picture that shows a row better than its last image does, such as an edit beside its source."""
HEATMAP = "heatmap"
"""The note with the path of a row's image under its heatmap."""
_NARROW, _WIDE = 256, 480
_MORE = {
    "pair_accuracy": "share of pairs in the right order",
    "krcc": "KRCC",
    "rmse": "RMSE",
    "plcc_logistic": "PLCC after a logistic fit",
    "noise_ceiling": "PLCC ceiling from rater noise",
    "blend": "adapter's share of the score",
}


def number(value: float | None, digits: int = 3) -> str:
    return "undefined" if value is None else f"{value:.{digits}f}"


def percent(value: float | None) -> str:
    return "undefined" if value is None else f"{value:.1%}"


class Table(NamedTuple):
    """A part of a report. Its first row is the header."""

    title: str
    rows: list[list[str]]
    printed: bool = False
    """Whether a command shows it too."""


def with_interval(figures: Figures, key: str, show: Callable[[Any], str] = number) -> str:
    """Write a figure, and in brackets any interval that it has."""
    if key not in figures:
        return ""
    ends = figures.get(f"{key}_interval")
    return show(figures[key]) + (f" ({show(ends[0])} to {show(ends[1])})" if ends else "")


def tables_of(figures: Figures) -> list[Table]:
    """Return the tables of one entry of ``metrics.json``: those that every model has, and then each task's."""
    tables = list(_model_tables(figures)) if "srcc" in figures else []
    return tables + [table for task in map(get_task, TASKS) for table in task.tables(figures)]


def _model_tables(figures: Figures) -> Iterator[Table]:
    keys = {"srcc": "SRCC", "plcc": "PLCC"} if "rmse" in figures else {"pair_accuracy": "pair accuracy"}
    parts = {
        "this model": figures,
        "earlier model": figures.get("earlier"),
        "stored reward": figures.get("reward"),
        "untrained backbone": figures.get("untrained"),
    }
    if "adapter" in figures and "readout" in figures:
        parts |= {"adapter alone": figures["adapter"], "readout alone": figures["readout"]}
    rows = [[label, *(with_interval(part, key) for key in keys)] for label, part in parts.items() if part]
    if figures.get("earlier", {}).get("gain") is not None:
        change = with_interval(figures["earlier"], "gain", "{:+.3f}".format)
        rows.insert(2, ["this less the earlier", change, *[""] * (len(keys) - 1)])
    teacher = figures.get("teacher")
    yield Table(f"Agreement with the {'teacher' if teacher else 'labels'}", [["", *keys.values()], *rows], printed=True)
    if teacher:
        timed = {"this model": figures, f"the teacher, {teacher['name']}": teacher}
        seconds = {label: each["seconds_per_image"] for label, each in timed.items()}
        rows = [[label, "not timed" if took is None else number(took)] for label, took in seconds.items()]
        yield Table("Speed", [["", "seconds an image"], *rows], printed=True)
    if sources := figures.get("sources"):
        rows = [[name, str(part["n"]), *(with_interval(part, key) for key in keys)] for name, part in sources.items()]
        yield Table("Each source", [["source", "images", *keys.values()], *rows], printed=True)
    rows = [[label, with_interval(figures, key)] for key, label in _MORE.items() if figures.get(key) is not None]
    if best := figures.get("best_of_n"):
        rows.append([f"levels lost by picking the best-scored of {best['mean_n']:.0f}", with_interval(best, "regret")])
        rows.append(["the same for a random pick", number(best["random_regret"])])
    yield Table("More figures", [["", ""], *rows])
    for tag, values in figures.get("by", {}).items():
        if tag == SOURCE and sources:
            continue
        rows = [[value, str(part["n"]), number(part["srcc"]), number(part["plcc"])] for value, part in values.items()]
        yield Table(f"By {tag}", [["", "images", "SRCC", "PLCC"], *rows])
    if left_out := figures.get("left_out"):
        yield Table("Left out", [["left out", "rows"], *([why, str(n)] for why, n in left_out.items())], printed=True)


def render(page: str, path: Path, **values: Any) -> None:
    """``page`` is a template's path in the package."""
    environment = Environment(loader=PackageLoader("sa_iqa", ""), autoescape=True, undefined=StrictUndefined)
    environment.filters |= {"number": number, "percent": percent, "tables": tables_of, "verdict": verdict}
    write_text(path, environment.get_template(page).render(values))


def write_report(
    path: Path, title: str, predictions: Predictions, summary: Mapping[str, Figures], histories: Mapping[str, Any]
) -> None:
    sections = {name: _section(predictions.only(name), histories.get(name)) for name in predictions.dimensions}
    for name, section in sections.items():
        if len(summary[name].get("learning_curve", ())) > 1:
            section["charts"]["Learning curve"] = plots.learning_curve(summary[name])
    render("evaluation/run.html", path, title=title, summary=summary, sections=sections)


def _section(predictions: Predictions, history: Mapping[str, Any] | None) -> dict[str, Any]:
    rows, pairs = predictions.rows, predictions.pairs
    highest, lowest = rows.nlargest(SHOWN, "score_pred"), rows.nsmallest(SHOWN, "score_pred")
    galleries = {"Highest scores": highest, "Lowest scores": lowest}
    if NOTE + HEATMAP in rows:
        mapped = lowest.dropna(subset=NOTE + HEATMAP)
        galleries["Where those lose their score (red), and where they gain (blue)"] = mapped.assign(
            image=mapped[NOTE + HEATMAP]
        )
    if len(pairs):
        differences = predictions.differences("score_pred")
        charts = {"Margins": plots.margins(differences, pairs["preference"])}
        margins = differences * (pairs["preference"] - 0.5)
        wrong = pairs.loc[margins[margins < 0].nsmallest(SHOWN // 2).index]
        ids = [
            id_
            for pair in wrong.itertuples()
            for id_ in (pair.first, pair.second)[:: 1 if pair.preference > 0.5 else -1]
        ]
        galleries["Most mistaken pairs, with the preferred one first"] = rows.set_index("id").loc[ids].reset_index()
    else:
        charts = {"Scores against ratings": plots.scatter(rows)}
        galleries["Most mistaken"] = rows.loc[(rows["score_pred"] - rows["mos"]).abs().nlargest(SHOWN).index]
    if history and history["losses"]:
        charts["Training loss"] = plots.loss_curve(history["losses"])
    if history and any(point["value"] is not None for point in history["validations"]):
        charts["Validation"] = plots.validation_curve(history)
    return {"charts": charts, "galleries": {title: _cards(shown) for title, shown in galleries.items() if len(shown)}}


def _cards(rows: pd.DataFrame) -> list[dict[str, Any]]:
    cards = rows.astype(object).where(rows.notna(), None).to_dict("records")
    for card in cards:
        card["wide"] = bool(card.get(_PICTURE))
        try:
            path, side = (card[_PICTURE], _WIDE) if card["wide"] else (card["image"], _NARROW)
            card["picture"] = path and plots.thumbnail(read_image(path), side)
        except InputError:  # A predictions file may outlive its images. The card says so.
            card["picture"] = None
    return list(cards)
