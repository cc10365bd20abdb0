"""Whether recipe=generators puts AGIQA-3K's generators in people's order, and names no winner where there is none."""

from pathlib import Path
from tempfile import TemporaryDirectory

import pandas as pd
import typer

import sa_iqa
from sa_iqa.generators.figures import ahead, win_rate, winners

LABELS = {"score_quality": "mos_quality", "score_alignment": "mos_align", "reward": "mos_both"}
HALVINGS = 40


def main(root: Path, output: Path, model: str = "starter", table: str = "test.csv") -> None:
    """ROOT holds AGIQA-3K's images/ and the table. A finished run in OUTPUT is measured again without scoring."""
    rated = pd.read_csv(root / table)
    rated["image"] = [str((root / "images" / name).absolute()) for name in rated["name"]]
    rated["generator"] = rated["name"].str.partition("_")[0].str.replace(".", "-")
    rated["mos_both"] = (rated["mos_quality"] + rated["mos_align"]) / 2
    if not (output / "metrics.json").exists():
        with TemporaryDirectory() as folder:
            outputs = {str(name): Path(folder, f"{name}.csv") for name in rated["generator"].unique()}
            for name, file in outputs.items():
                rated.loc[rated["generator"] == name, ["image", "prompt"]].to_csv(file, index=False)
            sa_iqa.evaluate(recipe="generators", model=model, outputs=outputs, output_dir=output)
    scores = pd.read_csv(output / "scores.csv").merge(rated[["image", *LABELS.values()]], on="image")
    generators = {str(name): rows for name, rows in scores.groupby("generator")}
    for column in (column for column in LABELS if column in scores):
        _against_people(generators, column)
    _halves(generators)


def _against_people(generators: dict[str, pd.DataFrame], column: str) -> None:
    """People separate a pair if the 95% interval of their win rate does, which is less than a winner takes."""
    outcomes: dict[str, list[str]] = {"the same winner": [], "the same side, but no winner": [], "the other side": []}
    unshared = 0
    for (first, second), named in winners(generators, column).items():
        ours, people = (win_rate(generators[first], generators[second], each) for each in (column, LABELS[column]))
        if (chosen := ahead(people)) is None:
            unshared += named is not None
            continue
        same_side = (ours["win_rate"] > 0.5) == (people["win_rate"] > 0.5)
        outcome = list(outcomes)[0 if named == (first, second)[chosen] else 1 if same_side else 2]
        outcomes[outcome].append(f"{second} against {first}: {ours['win_rate']:.0%}, people {people['win_rate']:.0%}")
    print(
        f"{column}: people separate {sum(map(len, outcomes.values()))} pairs. It names a winner of {unshared} others."
    )
    for number, (outcome, pairs) in enumerate(outcomes.items()):
        print(f"  {outcome}: {len(pairs)}", *(pairs if number else ()), sep="\n    ")


def _halves(generators: dict[str, pd.DataFrame]) -> None:
    """Deal each prompt's images of one generator into two halves at random."""
    for name, rows in generators.items():
        if not rows.duplicated("prompt").any():
            continue
        named = 0
        for seed in range(HALVINGS):
            shuffled = rows.sample(frac=1, random_state=seed)
            odd = shuffled.groupby("prompt").cumcount() % 2 == 1
            named += any(winners({"odd": shuffled[odd], "even": shuffled[~odd]}, "reward").values())
        print(f"two halves of {name}: a winner in {named} of {HALVINGS} random halvings")


if __name__ == "__main__":
    typer.run(main)
