"""What a run on counterfactual edits reports: right verdicts, and how often the correct edit outranks each other."""

from collections.abc import Iterator
from typing import Any

import pandas as pd

from sa_iqa.evaluation import metrics
from sa_iqa.evaluation.predictions import Predictions
from sa_iqa.evaluation.report import Table, number, percent, with_interval
from sa_iqa.tasks.edit.measurement import CORRECT, SPILLED, UNALIGNED, UNCHANGED, WRONG_INSTANCE
from sa_iqa.tasks.edit.painting import UNSEEN_COLOURS

RATES = {
    "target_accuracy": CORRECT,
    "wrong_instance_rate": WRONG_INSTANCE,
    "spill_rate": SPILLED,
    "unchanged_rate": UNCHANGED,
    "unaligned_rate": UNALIGNED,
}
_COUNTERFACTUALS = {
    "another_instruction": "itself under another instruction",
    "reversed": "its reverse",
    "partial": "a part of itself",
    "moved": "itself in another place",
    "spilled": "itself with more changed",
    "lettered": "the instruction's words on the source",
    "boxed": "itself pasted as a rectangle",
    "defaced": "a blot in its place",
    "unrelated": "another photograph",
}
_MISPLACED = ("wrong_instance", "unchanged", "spilled")


def edit_figures(predictions: Predictions) -> dict[str, Any]:
    """Each check is a share, with its interval by photograph. A tie does not count as outranking."""
    rows, notes, checks = predictions.rows, predictions.notes, dict[str, Any]()
    edits = notes.join(rows[["prompt", "group", "image"]]).assign(learned=(rows["score_pred"] - 1) / 4)
    if {"real", "outcome"} <= set(notes):
        checks |= _real_checks(edits.dropna(subset="real"))
    if {"job", "outcome", "measured"} <= set(notes):
        checks |= _painted_checks(edits.dropna(subset="job"))
    return {"checks": {name: check for name, check in checks.items() if check["n"]}} if checks else {}


def _real_checks(edits: pd.DataFrame) -> dict[str, Any]:
    """A real edit comes first among its rows, and its own reverse and other instructions come before any other's."""
    first = edits.drop_duplicates(["real", "outcome"])
    pairs = first.merge(first[first["outcome"] == "real"], on="real", suffixes=("", "_real"))
    return {
        f"judge: a real edit outranks {words}": metrics.share(
            chosen["learned_real"] > chosen["learned"], chosen["group"]
        )
        for outcome, words in _COUNTERFACTUALS.items()
        if len(chosen := pairs[pairs["outcome"] == outcome])
    }


def _painted_checks(edits: pd.DataFrame) -> dict[str, Any]:
    edits = edits.assign(value=edits.get("value"))  # The column may be absent.
    edits = edits.dropna(subset="outcome").astype({"measured": float})
    edits["reward"] = edits["learned"] * edits["measured"]
    # An edit that answers several instructions is counted once, under its own.
    distinct = edits[~edits["outcome"].str.startswith("another")].drop_duplicates(["job", "outcome", "image"])
    checks = {
        "measured verdict is right": metrics.share(distinct["verdict"] == distinct["expected"], distinct["group"])
    }

    correct = edits[edits["outcome"] == "correct"]
    pairs = edits[edits["outcome"] != "correct"].merge(correct, on=["job", "prompt"], suffixes=("", "_correct"))

    def outranks(chosen: pd.DataFrame, score: str) -> dict[str, Any]:
        return metrics.share(chosen[f"{score}_correct"] > chosen[score], chosen["group"])

    misplaced = pairs[pairs["outcome"].isin(_MISPLACED)]
    checks["measured reward: correct outranks wrong instance, unchanged and spilled"] = outranks(misplaced, "measured")
    for outcome, chosen in pairs.groupby("outcome"):
        checks[f"reward: correct outranks {str(outcome).replace('_', ' ')}"] = outranks(chosen, "reward")
    unseen = pairs[(pairs["outcome"] == "another_colour") & pairs["value"].isin(list(UNSEEN_COLOURS))]
    checks["reward, asked for a colour that training never names: correct outranks another"] = outranks(
        unseen, "reward"
    )
    for kind, chosen in pairs[~pairs["outcome"].isin(_MISPLACED)].groupby("asked"):
        checks[f"reward, asked for {kind}: correct outranks other changes of the target"] = outranks(chosen, "reward")
    return checks


def edit_tables(figures: dict[str, Any]) -> Iterator[Table]:
    if checks := figures.get("checks"):
        rows = [
            [name, with_interval(check | {"share_interval": check["interval"]}, "share", percent), str(check["n"])]
            for name, check in checks.items()
        ]
        yield Table("Checks", [["check", "share", "of"], *rows], printed=True)
    if "target_accuracy" in figures:
        keys = (*RATES, "paired_accuracy", "target_accuracy_of_all_jobs")
        rows = [[key.replace("_", " "), with_interval(figures, key, percent)] for key in keys]
        rows.append(["mean reward", number(figures["mean_reward"], 2)])
        yield Table("Verdicts", [["", "share"], *rows], printed=True)
        for key, title in (("by_position", "position from the left"), ("by_row", "row")):
            rows = [[value, percent(part["target_accuracy"]), str(part["n"])] for value, part in figures[key].items()]
            yield Table(f"By {title}", [["", "target accuracy", "of"], *rows])
