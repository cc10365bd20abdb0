"""What each format version stored, which every later release must open to the same scores. Never edit it.

``format_2/stored.py`` rebuilds the weights from their recipes.
"""

import json

import pytest
from format_2.stored import TESTS, edit_scores, rating_scores, scale_scores, thaw, thaw_checkpoint, thaw_run
from helpers import assert_same, mixed_pictures, predictions_of, rated_rows, run, write_table
from scenes import Row, bars, see_by_colour
from tiny_models import require_ovis

from sa_iqa import EditReward, RewardModel, ScaleReward

STORED = {
    "further": rating_scores,
    "preference": rating_scores,
    "edit_ordinal": edit_scores,
    "edit_rated": edit_scores,
    "edit_language": edit_scores,
    "scale_dual": scale_scores,
    "scale_language": scale_scores,
}


def recorded(name, version=2):
    return json.loads((TESTS / f"format_{version}/{name}.scores.json").read_text())


def assert_recorded(found, expected):
    assert found.keys() == expected.keys()
    for name, values in expected.items():
        if isinstance(values, list) and None in values:
            assert found[name] == values
        else:
            assert_same({name: found[name]}, {name: values})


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

    assert_same(scores(kind, thaw(kind, tmp_path)), json.loads((TESTS / "format_1/scores.json").read_text())[kind])


@pytest.mark.parametrize("name", ["siglip", "ovis"])
def test_a_model_stored_in_format_2_gives_the_scores_that_it_gave(name, tmp_path):
    if name == "ovis":
        require_ovis()
    stored = json.loads((TESTS / "format_2/scores.json").read_text())

    assert_same(scores("rating", thaw(name, tmp_path, 2), stored["prompt"]), stored[name])


@pytest.mark.parametrize("name", STORED)
def test_each_kind_of_model_in_format_2_gives_the_results_that_it_gave(name, tmp_path, monkeypatch):
    see_by_colour(monkeypatch)

    assert_recorded(STORED[name](thaw(name, tmp_path, 2)), recorded(name))


@pytest.mark.parametrize(
    "name", ["further", "pooled", "extended", "edit_rated", "edit_language", "scale_dual", "edit_named"]
)
def test_each_kind_of_model_in_format_3_gives_the_results_that_it_gave(name, tmp_path, monkeypatch):
    """The scale judge has a head and no LoRA. ``edit_named`` is a judge of format 1 that was stored again."""
    see_by_colour(monkeypatch)
    results = STORED | {"pooled": rating_scores, "extended": rating_scores, "edit_named": edit_scores}

    assert_recorded(results[name](thaw(name, tmp_path, 3)), recorded(name, 3))


def test_a_checkpoint_of_format_3_gives_the_model_of_its_best_epoch(tmp_path):
    run("merge", thaw_checkpoint(tmp_path, 3), "--output", tmp_path / "best")

    assert_recorded(rating_scores(tmp_path / "best"), recorded("quality", 3))


def test_a_model_of_format_2_keeps_its_scores_and_its_earlier_rounds_when_it_is_stored_again(tmp_path):
    stored = json.loads((TESTS / "format_2/further/sa_iqa.json").read_text())["dimensions"]["quality"]["origin"]

    run("merge", thaw("further", tmp_path, 2), "--output", tmp_path / "again")

    origin = json.loads((tmp_path / "again/sa_iqa.json").read_text())["dimensions"]["quality"]["origin"]
    assert origin["earlier"] == stored["earlier"]
    assert stored["earlier"][0]["credit"] in (tmp_path / "again/README.md").read_text()
    assert_recorded(rating_scores(tmp_path / "again"), recorded("further"))


def test_a_checkpoint_of_format_2_gives_the_model_of_its_best_epoch(tmp_path):
    run("merge", thaw_run(tmp_path) / "checkpoints/quality.ckpt", "--output", tmp_path / "best")

    assert_recorded(rating_scores(tmp_path / "best"), recorded("unfinished")["merged"])


def test_an_unfinished_run_of_format_2_resumes_to_a_finished_model(tmp_path):
    """No epoch beats the checkpoint's best, so its adapter and its readout last, however the second epoch trains."""
    folder = thaw_run(tmp_path)

    printed = run("train", f"recipe={folder / 'config.yaml'}", f"output_dir={folder}")

    tested, expected = predictions_of(folder), recorded("unfinished")["resumed"]
    assert "epoch 2: validation" in printed and "epoch 1: validation" not in printed
    assert_recorded({name: tested[name].tolist() for name in expected}, expected)
    model = RewardModel.from_pretrained(folder / "model", device="cpu")
    assert_same(model.score(list(tested["image"]))["quality"].tolist(), tested["score_pred"].tolist())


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


@pytest.mark.real_model
@pytest.mark.parametrize("name", ["edit_ordinal", "edit_rated", "edit_language"])
def test_an_edit_judge_of_format_2_gives_its_results_under_the_real_reader_and_detector(name, tmp_path):
    assert_recorded(edit_scores(thaw(name, tmp_path, 2)), recorded(name))
