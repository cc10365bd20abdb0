"""Agreement with people by folds over a table of rated edits, from judges that saw nothing of the tested fold.

For each fold, the head's parts are fitted without ratings on the other photographs, as in recipe=edits_unrated, and
then its regression on their ratings, as in recipe=edits. The adapter takes no gradient steps, so one encoding serves
all folds.
"""

from copy import deepcopy
from pathlib import Path
from tempfile import gettempdir
from typing import Any

import pandas as pd
import torch
import typer

from benchmarks.real_edits import ENCODER, srcc_of
from sa_iqa.data_modules import UnratedEditsDataModule
from sa_iqa.data_modules.examples import Example, Split
from sa_iqa.evaluation.predictor import Predictor, untrained_model
from sa_iqa.models.dimension import new_head
from sa_iqa.ranks import Ranks
from sa_iqa.settings.load import module_settings
from sa_iqa.tasks.edit import fitting
from sa_iqa.tasks.edit.head import EditEvidence, EditHead


@torch.no_grad()
def main(
    table: Path,
    painted: Path | None = None,
    folds: int = 5,
    encoder: str = ENCODER,
    dtype: str = "float32",
    cache: Path | None = None,
    ablate: bool = False,
) -> None:
    """ABLATE also leaves each kind of counterfactual out of training in turn, and tests on that kind."""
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
    model = untrained_model(data, ["edit"], settings.backbone, torch.device("cpu"))
    model.encoder.check_training(settings.lora, settings.training, False)
    dimension, predictor = model.dimensions["edit"], Predictor(model, settings, Ranks())
    dimension.head = new_head(model.encoder, dimension.spec)
    reader, examples = fitting.Reader(predictor, dimension), data.split("edit", "all").examples
    predictor.fill_cache(Split(examples))
    reader.centre(examples)
    evidence, position = reader.evidence(examples), {example: index for index, example in enumerate(examples)}

    def of(rows: list[Example]) -> EditEvidence:
        return EditEvidence(*(part[[position[example] for example in rows]] for part in evidence))

    real, results = [example for example in examples if example.notes["outcome"] == "real"], []
    for edit in real:
        edit.mos = 1 + 0.4 * rated["overall"][edit.notes["real"]]
    photos = list(dict.fromkeys(example.group for example in real))
    held_out = [set(photos[fold::folds]) for fold in range(folds)]

    def fitted(held: set[Any], without: str | None = None) -> EditHead:
        rows = [example for example in examples if not held & {example.group, example.notes.get("borrowed")}]
        rows, head = [example for example in rows if example.notes["outcome"] != without], deepcopy(reader.head)
        fitting.fit_parts(head, of(rows), rows, fitting.FITTED)
        return head

    def rewards(without: str | None) -> pd.DataFrame:
        frames = []
        for held in held_out:
            rows = [example for example in examples if example.group in held and "real" in example.notes]
            reward = fitted(held, without).reward(of(rows)).tolist()
            frames.append(pd.DataFrame([each.notes | {"mos": each.mos} for each in rows]).assign(reward=reward))
        return pd.concat(frames)

    for held in held_out:
        head, tested = fitted(held), [example for example in real if example.group in held]
        scores = {"unrated": head.reward(of(tested)).tolist()}
        fitting.fit_ratings(
            head, of, Split([example for example in real if example.group not in held]), Path(gettempdir())
        )
        scores["rated"] = head.reward(of(tested)).tolist()
        results.append(rated.loc[[example.notes["real"] for example in tested]].assign(**scores))
    frame = pd.concat(results)
    print(f"SRCC with overall on {len(frame)} edits, with no ratings: {srcc_of(frame, 'unrated')}")
    print(f"Trained on the other folds' ratings: {srcc_of(frame, 'rated')}")
    if ablate:
        whole = rewards(None)
        print(
            "| left out | rows | their mean reward | without them | real edits' reward | SRCC |\n" + "| --- " * 6 + "|"
        )
        for kind, rows in whole.groupby("outcome"):
            without = whole if kind == "real" else rewards(str(kind))
            same, edits = (without[without["outcome"] == outcome] for outcome in (kind, "real"))
            means = " | ".join(f"{part['reward'].mean():.2f}" for part in (rows, same, edits))
            agreement = edits["reward"].corr(edits["mos"], method="spearman")
            print(f"| {'nothing' if kind == 'real' else kind} | {len(rows)} | {means} | {agreement:.2f} |", flush=True)


if __name__ == "__main__":
    typer.run(main)
