"""Whether a small table's figure can be trusted: draws from LIVE Challenge's training rows, against its test rows.

Each draw is read, cross-validated and fitted as ``recipe=ratings`` does it. They share one backbone and its cache, and
the probes and the report are left out.
"""

from pathlib import Path
from typing import Annotated, Any

import pandas as pd
import torch
import typer

from sa_iqa.evaluation.metrics import srcc
from sa_iqa.evaluation.predictions import Predictions
from sa_iqa.evaluation.predictor import Predictor, add_untrained
from sa_iqa.evaluation.summary import summarise
from sa_iqa.models.backbones import load_backbone
from sa_iqa.models.model import Model
from sa_iqa.ranks import Ranks
from sa_iqa.runs.results import load_data
from sa_iqa.settings.load import parse_arguments, settings_of
from sa_iqa.training.checks import check_training
from sa_iqa.training.whole_table import fit_whole_table

NAME = "quality"


def main(
    folder: Annotated[Path, typer.Argument(help="It holds train.csv and test.csv, with the columns image and mos.")],
    overrides: Annotated[list[str] | None, typer.Argument(help="As for train.py.")] = None,
    draws: int = 20,
    rows: int = 70,
) -> None:
    given = {"recipe": "ratings", "data.root": folder, "dimensions": {NAME: {"column": "mos", "range": [0, 100]}}}
    given |= parse_arguments(overrides or [])
    settings = settings_of(given | {"data.table": "test.csv"}, training=True)
    test = load_data(settings).split(NAME, "all").examples
    backbone = load_backbone(settings.backbone, torch.device("cpu"))

    def fit(table: pd.DataFrame) -> tuple[dict[str, Any], Predictor]:
        data = load_data(settings_of(given | {"data.table": table}, training=True), cross_validating=True)
        assert data.is_whole, "These settings draw a test split."
        check_training(backbone, data, [NAME], settings, sharded=False)
        predictor = Predictor(add_untrained(Model(backbone), data, [NAME]), settings, Ranks())
        found = fit_whole_table(predictor, data, NAME, None)
        columns = found.columns | {"score_pred": found.prediction.score.numpy()}
        return summarise(Predictions.of_split(found.rows, columns))[NAME], predictor

    results = []
    print("| draw | reported SRCC | on test.csv | with shuffled labels |\n| --- | --- | --- | --- |")
    for draw in range(draws):
        table = pd.read_csv(folder / "train.csv").sample(rows, random_state=draw, ignore_index=True)
        figures, predictor = fit(table)
        real = srcc(predictor.score(predictor.model.dimensions[NAME], test), [each.mos or 0 for each in test])
        shuffled = fit(table.assign(mos=table["mos"].sample(frac=1, random_state=draw, ignore_index=True)))[0]
        (low, high), (least, most) = figures["srcc_interval"], shuffled["srcc_interval"]
        results.append((figures["srcc"], real, low <= real <= high, shuffled["srcc"], least > 0))
        cells = (
            f"{figures['srcc']:.3f} ({low:.2f} to {high:.2f})",
            f"{shuffled['srcc']:.3f} ({least:.2f} to {most:.2f})",
        )
        print(f"| {draw} | {cells[0]} | {real:.3f} | {cells[1]} |", flush=True)
    found = pd.DataFrame(results, columns=["reported", "real", "covered", "shuffled", "claimed"])
    print(f"| mean | {found['reported'].mean():.3f} | {found['real'].mean():.3f} | {found['shuffled'].mean():.3f} |")
    print(f"\nOne draw's figure is off by {(found['reported'] - found['real']).abs().mean():.3f} on average.")
    print(f"The interval covers the figure on test.csv in {found['covered'].sum()} of {draws}.")
    print(f"Shuffled labels are said to beat chance in {found['claimed'].sum()} of {draws}.")


if __name__ == "__main__":
    typer.run(main)
