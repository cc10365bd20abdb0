"""What a run on counterfactual edits reports: right verdicts, and how often the correct edit outranks each other."""

from typing import Any

import pandas as pd

from sa_iqa.evaluation import metrics

_MISPLACED = ("wrong_instance", "unchanged", "spilled")


def edit_checks(rows: pd.DataFrame, notes: pd.DataFrame) -> dict[str, Any]:
    """Each check is a share, with its interval by photograph. A tie does not count as outranking."""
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
    return {name: check for name, check in checks.items() if check["n"]}
