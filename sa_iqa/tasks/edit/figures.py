"""What a run on counterfactual edits reports: right verdicts, and how often the correct edit outranks each other."""

from collections.abc import Iterator
from typing import Any

import pandas as pd

from sa_iqa.evaluation import metrics
from sa_iqa.evaluation.predictions import Predictions
from sa_iqa.evaluation.report import Table, number, percent, with_interval
from sa_iqa.tasks.edit.measure import CORRECT, SPILLED, UNALIGNED, UNCHANGED, WRONG_INSTANCE

RATES = {
    "target_accuracy": CORRECT,
    "wrong_instance_rate": WRONG_INSTANCE,
    "spill_rate": SPILLED,
    "unchanged_rate": UNCHANGED,
    "unaligned_rate": UNALIGNED,
}
_MISPLACED = ("wrong_instance", "unchanged", "spilled")


def edit_figures(predictions: Predictions) -> dict[str, Any]:
    """Each check is a share, with its interval by photograph. A tie does not count as outranking."""
    rows, notes = predictions.rows, predictions.notes
    if not {"job", "outcome", "measured"} <= set(notes):
        return {}
    edits = notes.join(rows[["prompt", "group", "image"]]).assign(learned=(rows["score_pred"] - 1) / 4)
    edits = edits.dropna(subset="outcome").astype({"measured": float})
    edits["reward"] = edits["learned"] * edits["measured"]
    # An edit that answers several instructions is counted once, under its own.
    own = edits[~edits["outcome"].str.startswith("another")].drop_duplicates(["job", "outcome", "image"])
    checks = {"measured verdict is right": metrics.share(own["verdict"] == own["expected"], own["group"])}

    correct = edits[edits["outcome"] == "correct"]
    pairs = edits[edits["outcome"] != "correct"].merge(correct, on=["job", "prompt"], suffixes=("", "_correct"))

    def outranks(chosen: pd.DataFrame, score: str) -> dict[str, Any]:
        return metrics.share(chosen[f"{score}_correct"] > chosen[score], chosen["group"])

    misplaced = pairs[pairs["outcome"].isin(_MISPLACED)]
    checks["measured reward: correct outranks wrong instance, unchanged and spilled"] = outranks(misplaced, "measured")
    for outcome, chosen in pairs.groupby("outcome"):
        checks[f"reward: correct outranks {str(outcome).replace('_', ' ')}"] = outranks(chosen, "reward")
    for kind, chosen in pairs[~pairs["outcome"].isin(_MISPLACED)].groupby("asked"):
        checks[f"reward, asked for {kind}: correct outranks other changes of the target"] = outranks(chosen, "reward")
    return {"checks": {name: check for name, check in checks.items() if check["n"]}}


def edit_tables(figures: dict[str, Any]) -> Iterator[Table]:
    if checks := figures.get("checks"):
        rows = [
            [name, with_interval(own | {"share_interval": own["interval"]}, "share", percent), str(own["n"])]
            for name, own in checks.items()
        ]
        yield Table("Checks", [["check", "share", "of"], *rows], printed=True)
    if "target_accuracy" in figures:
        keys = (*RATES, "paired_accuracy", "target_accuracy_of_all_jobs")
        rows = [[key.replace("_", " "), with_interval(figures, key, percent)] for key in keys]
        rows.append(["mean reward", number(figures["mean_reward"], 2)])
        yield Table("Verdicts", [["", "share"], *rows], printed=True)
        for key, title in (("by_position", "position from the left"), ("by_row", "row")):
            rows = [[value, percent(own["target_accuracy"]), str(own["n"])] for value, own in figures[key].items()]
            yield Table(f"By {title}", [["", "target accuracy", "of"], *rows])
