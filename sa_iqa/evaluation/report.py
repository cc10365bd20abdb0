"""``report.html``: one self-contained page."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import pandas as pd
from jinja2 import Environment, PackageLoader, StrictUndefined

from sa_iqa.errors import InputError
from sa_iqa.evaluation import plots
from sa_iqa.evaluation.predictions import Predictions
from sa_iqa.evaluation.summary import Figures
from sa_iqa.files import write_text
from sa_iqa.images.intake import read_image

_SHOWN = 6


def number(value: float | None, digits: int = 3) -> str:
    return "undefined" if value is None else f"{value:.{digits}f}"


def percent(value: float | None) -> str:
    return "undefined" if value is None else f"{value:.1%}"


def render(page: str, path: Path, **values: Any) -> None:
    loader = PackageLoader("sa_iqa.evaluation", "pages")
    environment = Environment(loader=loader, autoescape=True, undefined=StrictUndefined)
    environment.filters |= {"number": number, "percent": percent}
    write_text(path, environment.get_template(page).render(values))


def write_report(
    path: Path, title: str, predictions: Predictions, summary: Mapping[str, Figures], histories: Mapping[str, Any]
) -> None:
    sections = {name: _section(predictions.only(name), histories.get(name)) for name in predictions.dimensions}
    render("run.html", path, title=title, summary=summary, sections=sections)


def _section(predictions: Predictions, history: Mapping[str, Any] | None) -> dict[str, Any]:
    rows, pairs = predictions.rows, predictions.pairs
    # A scale judge's best level is the middle one.
    sized = "level" in predictions.notes
    high, low = ("Judged largest", "Judged smallest") if sized else ("Best scored", "Worst scored")
    galleries = {high: rows.nlargest(_SHOWN, "score_pred"), low: rows.nsmallest(_SHOWN, "score_pred")}
    if len(pairs):
        differences = predictions.differences("score_pred")
        charts = {"Margins": plots.margins(differences, pairs["preference"])}
        margins = differences * (pairs["preference"] - 0.5)
        wrong = pairs.loc[margins[margins < 0].nsmallest(_SHOWN // 2).index]
        ids = [
            id_
            for pair in wrong.itertuples()
            for id_ in (pair.first, pair.second)[:: 1 if pair.preference > 0.5 else -1]
        ]
        galleries["Most mistaken pairs, with people's choice first"] = rows.set_index("id").loc[ids].reset_index()
    else:
        charts = {"Scores against ratings": plots.scatter(rows)}
        galleries["Most mistaken"] = rows.loc[(rows["score_pred"] - rows["mos"]).abs().nlargest(_SHOWN).index]
    if history and history["losses"]:
        charts["Training loss"] = plots.loss_curve(history["losses"])
    if history and any(point["value"] is not None for point in history["validations"]):
        charts["Validation"] = plots.validation_curve(history)
    return {"charts": charts, "galleries": {title: _cards(shown) for title, shown in galleries.items() if len(shown)}}


def _cards(rows: pd.DataFrame) -> list[dict[str, Any]]:
    cards = rows.astype(object).where(rows.notna(), None).to_dict("records")
    for card in cards:
        try:
            card["picture"] = card["image"] and plots.thumbnail(read_image(card["image"]))
        except InputError:  # A predictions file may outlive its images. The card says so.
            card["picture"] = None
    return list(cards)
