"""Agreement with people by folds over a table of rated edits, from judges that saw nothing of the tested fold.

For each fold, the head's parts are fitted without ratings on the other photographs, as in recipe=edits_unrated, and
then its regression on their ratings, as in recipe=edits. The adapter takes no gradient steps, so one encoding serves
all folds.
"""

from copy import deepcopy
from pathlib import Path
from tempfile import gettempdir

import pandas as pd
import torch
import typer

from benchmarks.real_edits import ENCODER, srcc_of
from sa_iqa.data_modules import UnratedEditsDataModule
from sa_iqa.data_modules.examples import Example, Split
from sa_iqa.evaluation.predictor import Predictor, untrained_scorer
from sa_iqa.ranks import Ranks
from sa_iqa.settings.load import module_settings
from sa_iqa.tasks.edit import fitting
from sa_iqa.tasks.edit.head import Evidence


@torch.no_grad()
def main(
    table: Path,
    painted: Path | None = None,
    folds: int = 5,
    encoder: str = ENCODER,
    dtype: str = "float32",
    cache: Path | None = None,
) -> None:
    groups = {
        "backbone": {"name": encoder, "dtype": dtype},
        "lora": {"layers": 1},
        "cache": {"dir": cache and str(cache)},
    }
    settings, rated = module_settings(groups), pd.read_csv(table).set_index("edited")
    data = UnratedEditsDataModule(
        table=str(table), image_column="edited", painted=painted and str(painted), cache_dir=cache
    )
    data.setup()
    scorer = untrained_scorer(data, ["edit"], settings.backbone, torch.device("cpu"))
    scorer.backbone.check_training(settings.lora, settings.training, False)
    scorer.adapters.add("edit", settings.lora, kind="edit")
    scorer.dimensions["edit"].adapter = "edit"
    reader = fitting.Reader(Predictor(scorer, settings, Ranks()), "edit")
    examples = data.split("edit", "all").examples
    reader.predictor.fill_cache(Split(examples))
    reader.centre(examples)
    evidence, position = reader.evidence(examples), {example: index for index, example in enumerate(examples)}

    def of(rows: list[Example]) -> Evidence:
        return Evidence(*(part[[position[own] for own in rows]] for part in evidence))

    real, results = [own for own in examples if own.notes["outcome"] == "real"], []
    for own in real:
        own.mos = 1 + 0.4 * rated["overall"][own.notes["real"]]
    photos = list(dict.fromkeys(own.group for own in real))
    for held in (set(photos[fold::folds]) for fold in range(folds)):
        head, tested = deepcopy(reader.head), [own for own in real if own.group in held]
        rows = [own for own in examples if not held & {own.group, own.notes.get("borrowed")}]
        fitting.fit_parts(head, of(rows), rows)
        scores = {"unrated": head.reward(of(tested)).tolist()}
        fitting.fit_ratings(head, of, Split([own for own in real if own.group not in held]), Path(gettempdir()))
        scores["rated"] = head.reward(of(tested)).tolist()
        results.append(rated.loc[[own.notes["real"] for own in tested]].assign(**scores))
    frame = pd.concat(results)
    print(f"SRCC with overall on {len(frame)} edits, with no ratings: {srcc_of(frame, 'unrated')}")
    print(f"Trained on the other folds' ratings: {srcc_of(frame, 'rated')}")


if __name__ == "__main__":
    typer.run(main)
