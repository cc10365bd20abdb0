"""A run stores the reward that it trained, and its report measures the reward that it stored."""

import pandas as pd
import pytest
from helpers import assert_same, picture, predictions_of, run
from pytorch_lightning import Trainer
from scipy.stats import spearmanr

import sa_iqa
from sa_iqa import InputError, RewardModel, RewardModule
from sa_iqa.data_modules import RatingsDataModule

QUICK = {
    "recipe": "ratings",
    "cross_validate": False,  # Only a test split's predictions are the stored model's own.
    "training": {"robust": False},
    "trainer": {"accelerator": "cpu", "max_epochs": 0},
    "evaluation": {"probe_images": 0},
}
BRIGHT, DARK = ({"column": column, "range": [1, 5]} for column in ("bright", "dark"))


@pytest.fixture(scope="module")
def rows(tmp_path_factory):
    """The two ratings are opposites. The first 40 rows are the first round's."""
    folder = tmp_path_factory.mktemp("rated")
    bright = [1 + 4 * (index * 7 % 25) / 25 for index in range(100)]
    for index, rating in enumerate(bright):
        picture(index, level=45 * rating).save(folder / f"{index}.png")
    table = pd.DataFrame({"image": [str(folder / f"{index}.png") for index in range(100)], "bright": bright})
    return table.assign(dark=6 - table.bright, prompt=[f"scene {index}" for index in range(100)])


@pytest.fixture(scope="module")
def first(rows, backbones, tmp_path_factory):
    dimensions = {"quality": BRIGHT, "alignment": BRIGHT | {"question": "Is it {prompt}?"}}
    given = {"data.table": rows[:40], "data.prompt_column": "prompt", "backbone.name": backbones["siglip"]}
    return sa_iqa.train(**QUICK, **given, dimensions=dimensions, output_dir=tmp_path_factory.mktemp("first"))


def further(first, table, folder, dimensions, **more):
    settings = {"data.table": table, "dimensions": dimensions, "model": first.model_folder, "output_dir": folder}
    return sa_iqa.train(**QUICK | settings | more)


@pytest.fixture(scope="module")
def renamed(first, rows, tmp_path_factory):
    return further(first, rows[40:].drop(columns="prompt"), tmp_path_factory.mktemp("renamed"), {"appeal": DARK})


def test_after_a_round_under_a_new_name_every_call_gives_the_reward_that_it_trained(renamed, tmp_path):
    tested = predictions_of(renamed.folder)
    images, expected = list(tested.image), ((tested.score_pred - 1) / 4).tolist()
    tested[["image"]].to_csv(tmp_path / "images.csv", index=False)

    run("score", renamed.model_folder, tmp_path / "images.csv", "--top-k", 3, "--output", tmp_path / "scores.csv")

    assert renamed.metrics["appeal"]["srcc"] > 0.8
    assert renamed.model.dimensions == ("quality", "alignment", "appeal")
    assert_same(renamed.model.reward(images).tolist(), expected)
    assert_same(renamed.model(images)[0].tolist(), expected)
    assert_same(renamed.model(images, prompts="a room")[0].tolist(), expected)
    assert_same(pd.read_csv(tmp_path / "scores.csv").reward.tolist(), sorted(expected, reverse=True)[:3])


def test_a_round_on_a_dimension_that_had_no_weight_makes_it_the_reward(renamed, rows, tmp_path):
    again = further(renamed, rows[40:], tmp_path, {"quality": BRIGHT})

    tested = predictions_of(again.folder)
    assert_same(again.model.reward(list(tested.image)).tolist(), ((tested.score_pred - 1) / 4).tolist())


def test_the_users_weights_are_stored_and_the_report_measures_their_reward(first, rows, tmp_path):
    mixed = further(first, rows[40:], tmp_path, {"appeal": DARK}, weights={"quality": 3, "appeal": 1})

    tested, figures = predictions_of(tmp_path), mixed.metrics["appeal"]
    scores, rewards = mixed.model.score(list(tested.image)), mixed.model.reward(list(tested.image))
    assert_same(rewards, (0.75 * scores["quality"] + 0.25 * scores["appeal"] - 1) / 4)
    assert figures["reward"]["srcc"] == pytest.approx(spearmanr(rewards, tested.mos).statistic)
    assert figures["reward"]["srcc"] < 0 < figures["srcc"]
    assert "stored reward" in (tmp_path / "report.html").read_text()
    assert list(mixed.metrics) == ["appeal"]


def test_evaluating_one_dimension_measures_the_whole_stored_reward_too(first, rows, tmp_path):
    settings = QUICK | {"dimensions": {"quality": BRIGHT}, "model": first.model_folder}
    with_prompts = {"data.table": rows[40:], "data.prompt_column": "prompt", "output_dir": tmp_path / "a"}
    without = {"data.table": rows[40:].drop(columns="prompt"), "output_dir": tmp_path / "b"}

    sa_iqa.evaluate(**settings, **with_prompts)
    figures = sa_iqa.evaluate(**settings, **without).metrics["quality"]

    tested = predictions_of(tmp_path / "a")
    rewards = first.model.reward(list(tested.image), prompts=list(tested.prompt))
    assert_same(tested.score_reward.tolist(), (1 + 4 * rewards).tolist())
    assert "reward" not in figures and any("stored reward" in check for check in figures["not_checked"])


@pytest.mark.parametrize(
    ("weights", "message"), [({"qualty": 1}, "Did you mean: quality"), ({"appeal": 0}, "Every weight is 0")]
)
def test_wrong_weights_are_refused_before_training(first, rows, tmp_path, weights, message):
    with pytest.raises(InputError, match=message):
        further(first, rows[40:], tmp_path / "run", {"appeal": DARK}, weights=weights)

    assert not (tmp_path / "run/checkpoints").exists()


def test_a_users_trainer_saves_the_reward_that_it_trained(first, renamed, rows, tmp_path):
    module = RewardModule("appeal", model=first.model_folder, training={"robust": False})
    trainer = Trainer(accelerator="cpu", max_epochs=0, logger=False, default_root_dir=tmp_path)
    trainer.fit(module, RatingsDataModule(table=rows[40:], dimensions={"appeal": DARK}))
    module.save_pretrained(tmp_path / "model")

    model, images = RewardModel.from_pretrained(tmp_path / "model"), list(rows.image[:4])
    assert_same(model.reward(images), (model.score(images)["appeal"] - 1) / 4)
