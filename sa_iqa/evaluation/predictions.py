"""A run's scores as tables: ``predictions.csv``, and for preferences ``pairs.csv`` beside it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pandas as pd

from sa_iqa.data_modules.checks import REPEATED_ID
from sa_iqa.data_modules.examples import Example, Split
from sa_iqa.files import unguard, write_csv
from sa_iqa.tables.problems import BadRow, Fault, Problems
from sa_iqa.tables.reading import read_table
from sa_iqa.tables.rows import Row, column_key

PREDICTIONS, PAIRS = "predictions.csv", "pairs.csv"
PARTS = {
    "adapter": "score_adapter",
    "readout": "score_readout",
    "untrained": "score_untrained",
    "earlier": "score_earlier",
    "reward": "score_reward",
}
TAG, NOTE = "by_", "note_"
FOLD = "fold"
"""The column of a cross-validated run, which names the fit that scored each row."""
_NUMBERS = ["mos", "score_pred", *PARTS.values(), "sd", "raters"]
_TEXTS = ["group", "unit", "prompt", "image"]
_PAIR_COLUMNS = ["dimension", "first", "second", "preference"]
_SUMMARY_ROW = Fault("A row that sums up the others", "Remove it, or give an image of that name another id.")
_NO_PREDICTION = Fault("A pair with no prediction", f"Use the {PAIRS} of the same run.")


@dataclass(frozen=True)
class Predictions:
    rows: pd.DataFrame
    """One row per example. Every known column is present, with NaN where it does not apply."""
    pairs: pd.DataFrame

    @staticmethod
    def of(rows: Sequence[dict[str, Any]], pairs: Sequence[Sequence[Any]]) -> "Predictions":
        frame = pd.DataFrame(rows)
        tags = [column for column in frame if column.startswith((TAG, NOTE))]
        frame = frame.reindex(columns=["id", "dimension", *_NUMBERS, FOLD, *_TEXTS, *tags])
        return Predictions(frame.astype(dict.fromkeys(_NUMBERS, float)), pd.DataFrame(pairs, columns=_PAIR_COLUMNS))

    @staticmethod
    def of_split(split: Split, columns: Mapping[str, Any]) -> "Predictions":
        """``columns`` have a value for each example."""
        rows = [
            _row(each) | {name: column[i] for name, column in columns.items()} for i, each in enumerate(split.examples)
        ]
        pairs = [(pair.first.dimension, pair.first.id, pair.second.id, pair.preference) for pair in split.pairs]
        return Predictions.of(rows, pairs)

    @staticmethod
    def join(parts: Sequence["Predictions"]) -> "Predictions":
        rows, pairs = [part.rows for part in parts], [part.pairs for part in parts]
        return Predictions(pd.concat(rows, ignore_index=True), pd.concat(pairs, ignore_index=True))

    @property
    def dimensions(self) -> list[str]:
        return list(self.rows["dimension"].unique())

    @property
    def folds(self) -> int:
        """0 unless the rows are cross-validated."""
        return count_folds(self.rows)

    @property
    def notes(self) -> pd.DataFrame:
        """What the benchmark knows of each row beyond its label."""
        return self.rows.filter(regex=f"^{NOTE}").rename(columns=lambda name: name.removeprefix(NOTE))

    def only(self, dimension: str) -> "Predictions":
        rows, pairs = (
            frame[frame["dimension"] == dimension].reset_index(drop=True) for frame in (self.rows, self.pairs)
        )
        return Predictions(rows, pairs)

    def differences(self, column: str) -> pd.Series:
        """For one dimension: each pair's first score less its second."""
        scores = self.rows.set_index("id")[column]
        return self.pairs["first"].map(scores) - self.pairs["second"].map(scores)

    def write(self, folder: Path) -> None:
        for name, frame in ((PREDICTIONS, self.rows), (PAIRS, self.pairs)):
            if len(frame):
                filled = frame.dropna(axis="columns", how="all").astype(object)
                write_csv(folder / name, list(filled), filled.where(filled.notna(), None).itertuples(index=False))


def count_folds(rows: pd.DataFrame) -> int:
    return count if (count := rows[FOLD].nunique()) > 1 else 0


def _row(example: Example) -> dict[str, Any]:
    values = {name: getattr(example, name) for name in ("id", "dimension", "mos", "sd", "raters", *_TEXTS)}
    values |= {"image": str(example.image)} | {TAG + name: value for name, value in example.tags.items()}
    return values | {NOTE + name: value for name, value in example.notes.items()}


def read_predictions(path: Path) -> Predictions:
    """Read a run's file, or any table with ``score_pred`` and either ``mos`` or SA-BENCH's ``NAME_score_mos``."""
    path = path / PREDICTIONS if path.is_dir() else path
    table = read_table(path, ["id", "mos", "score_pred"])
    named = [column for column in map(column_key, table.columns) if column.endswith("_score_mos")]
    label = named[0] if len(named) == 1 and not table.has("mos") else "mos"
    default_dimension = label.removesuffix("_score_mos") if label != "mos" else "score"
    compared = not table.has(label) and (path.parent / PAIRS).is_file()
    table.require(["id", "score_pred"] if compared else ["id", label, "score_pred"], "Rename its columns to match.")

    problems, rows, pairs = Problems(), dict[tuple[str, str], dict[str, Any]](), []
    for row in table:
        with problems.at(row.place):
            record = _record(row)
            if record["id"].lower().rstrip(":") in ("total", "sum", "mean", "average") and not record["image"]:
                raise BadRow(_SUMMARY_ROW, f"its id is {record['id']!r}")
            record["mos"] = None if compared else row.number(label)
            record["dimension"] = row.text("dimension") if table.has("dimension") else default_dimension
            if rows.setdefault((record["dimension"], record["id"]), record) is not record:
                raise BadRow(REPEATED_ID, f"{record['id']} is on an earlier row too")
    fix = f"Use the {PAIRS} that a run wrote, or give {path.name} a column of labels called mos."
    for row in read_table(path.parent / PAIRS, _PAIR_COLUMNS).require(_PAIR_COLUMNS, fix) if compared else ():
        with problems.at(row.place):
            dimension, first, second = (unguard(row.text(column)) for column in _PAIR_COLUMNS[:3])
            if not {(dimension, first), (dimension, second)} <= rows.keys():
                raise BadRow(_NO_PREDICTION, f"{first} or {second} is not in {path.name}")
            pairs.append((dimension, first, second, row.number("preference", 0, 1)))
    if problems:
        raise problems.error("")
    return Predictions.of(list(rows.values()), pairs)


def _record(row: Row) -> dict[str, Any]:
    texts = [FOLD, *_TEXTS, *(column for column in row.cells if column.startswith((TAG, NOTE)))]
    return {
        **{column: row.optional_number(column) for column in _NUMBERS[2:]},
        **{column: unguard(row.optional_text(column)) or None for column in texts},
        "id": unguard(row.text("id")),
        "score_pred": row.number("score_pred"),
    }
