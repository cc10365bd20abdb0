"""Model folders of each format version, which every later release must open to the same scores. Never edit them.

Each safetensors file is kept as a recipe: its tensors' names and shapes, and how to fill them.
"""

import json
import shutil
import zlib
from pathlib import Path

import numpy as np
import pytest
from helpers import assert_same, edit_json, mixed_pictures, predictions_of, rated_rows, run, write_table
from safetensors.numpy import save_file
from scenes import Row, bars, see_by_colour
from tiny_models import require_ovis

from sa_iqa import EditReward, RewardModel, ScaleReward
from sa_iqa.models.backbones import locate_base

TESTS = Path(__file__).parents[1]


def thaw(name, into, version=1):
    folder = shutil.copytree(TESTS / f"format_{version}" / name, into / name)
    for recipe in folder.rglob("*.tensors.json"):
        tensors = {}
        for key, own in json.loads(recipe.read_text()).items():
            # NumPy promises that RandomState's streams never change.
            noise = np.random.RandomState(zlib.crc32(key.encode())).standard_normal(own["shape"])
            values = own["values"] if "values" in own else own["mean"] + own["sd"] * noise
            tensors[key] = np.array(values).astype(own.get("dtype", "float32"))
        save_file(tensors, str(recipe).replace(".tensors.json", ".safetensors"))
        recipe.unlink()
    if not name.endswith("base"):
        base = locate_base(str(thaw("base" if version == 1 else f"{name}_base", into, version)), None)[1]
        edit_json(folder / "sa_iqa.json", lambda values: values.update(base=base.model_dump()))
    return folder


def scores(kind, folder, prompt="a room"):
    if kind == "edit":
        row, reward = Row(), EditReward.from_pretrained(folder, device="cpu")
        results = reward.score([row.painted(1), row.source], **row.known, target=1, instruction="Make it pink.")
        return {"edit": [result.learned_reward for result in results]}
    if kind == "scale":
        images = [bars(("cup", 100), ("laptop", length))[0] for length in (90, 200)]
        reward = ScaleReward.from_pretrained(folder, device="cpu")
        return {
            "scale": [own.reward for own in reward.score(images, anchor="cup", target="laptop", lengths_cm=(10, 20))]
        }
    rewards, info = RewardModel.from_pretrained(folder, device="cpu")(mixed_pictures(), prompts=prompt)
    return info["dimensions"] | {"reward": rewards.tolist(), "drift": info["drift"]}


@pytest.mark.parametrize("kind", ["rating", "whole", "edit", "scale"])
def test_a_stored_model_gives_the_scores_that_it_gave(kind, tmp_path, monkeypatch):
    see_by_colour(monkeypatch)

    assert_same(
        scores(kind, thaw(kind, tmp_path)), json.loads((TESTS / "format_1/scores.json").read_text())[kind], 1e-3
    )


@pytest.mark.parametrize("name", ["siglip", "ovis"])
def test_a_model_stored_in_format_2_gives_the_scores_that_it_gave(name, tmp_path):
    if name == "ovis":
        require_ovis()
    stored = json.loads((TESTS / "format_2/scores.json").read_text())

    assert_same(scores("rating", thaw(name, tmp_path, 2), stored["prompt"]), stored[name], 1e-3)


@pytest.mark.parametrize(("kind", "name"), [("rating", "quality"), ("whole", "lighting")])
def test_training_goes_on_from_a_model_of_format_1(kind, name, tmp_path):
    model, rows = thaw(kind, tmp_path), rated_rows(tmp_path, 24)
    table = write_table(
        tmp_path / "r.csv", [row | {"split": "test" if i < 6 else "train"} for i, row in enumerate(rows)]
    )
    more = ["data.split_column=split", f"dimensions.{name}.column=mos", f"dimensions.{name}.range=1,5"]
    more += ["training.robust=false", "evaluation.probe_images=0", "trainer.max_epochs=1", "trainer.accelerator=cpu"]

    run("train", "recipe=ratings", table, *more, f"model={model}", f"output_dir={tmp_path / 'run'}")

    before, after = (RewardModel.from_pretrained(own, dimensions=[name]) for own in (model, tmp_path / "run/model"))
    tested = predictions_of(tmp_path / "run")
    assert_same(tested["score_earlier"].tolist(), before.score(list(tested["image"]))[name].tolist())
    assert_same(tested["score_pred"].tolist(), after.score(list(tested["image"]))[name].tolist())
