"""Training so that junk, damage and gradient ascent gain nothing."""

import numpy as np
import pytest
import torch
from helpers import QUALITY, metrics_of, picture, rated_rows, read_data, run, write_table
from tiny_models import save_tiny_model

from sa_iqa.data_modules.batches import Loaders
from sa_iqa.data_modules.examples import Example, Split
from sa_iqa.data_modules.negatives import damaged_and_junk, limited
from sa_iqa.images.damage import DAMAGE, junk
from sa_iqa.settings.load import load_settings
from sa_iqa.training.losses import limit_loss
from sa_iqa.training.ridge import Ridge, Targets


@pytest.mark.parametrize("size", [(1, 1), (3, 90), (200, 120)])
def test_each_damage_keeps_the_size_and_changes_a_picture(size):
    image = picture(0, size)
    for change in (*DAMAGE, junk):
        changed = [change(image, np.random.default_rng(seed)) for seed in range(3)]

        assert {(each.size, each.mode) for each in changed} == {(size, "RGB")}
        assert min(size) < 100 or any(each != image for each in changed)


def test_falling_further_below_a_source_costs_nothing():
    scores, positions = torch.tensor([3.0, 1.0, 3.5]), (torch.tensor([0, 0]), torch.tensor([1, 2]))

    assert limit_loss(scores, *positions, torch.tensor([0.25, 0.25]), torch.tensor([1.0, 2.0])) == 2 * 0.75**2


def test_the_ridge_weighs_a_limit_and_keeps_a_lead_that_is_already_larger():
    rows = torch.randn(8, 5, generator=torch.Generator().manual_seed(0))
    rated = [Example(str(i), "q", None, "", mos=1.0 + i / 2) for i in range(6)]
    split = Split([*rated, limited(rated[0], rated[4], 0.25), limited(rated[0], rated[5], 0, 9)])
    fitted = Ridge(rows, Targets.of(split, torch.tensor([0, 0, 0, 0, 3.0, 3.5, 1.0, 9.0]))).solve(0.1)

    scaled = rows.double() / ((rows.std(0, correction=0) + 1e-3) * 5**0.5)
    x = torch.cat([scaled[:6] - scaled[:6].mean(0), scaled[4:5] - scaled[6:7], 3 * (scaled[5:6] - scaled[7:])])
    y = torch.tensor([*(i / 2 - 1.25 for i in range(6)), 2, 0]).double()
    expected = x[:6] @ torch.linalg.solve(x.T @ x + 0.1 * torch.eye(5), x.T @ y) + 2.25
    torch.testing.assert_close(
        (rows[:6] - fitted.centre) @ fitted.weight + fitted.bias, expected.float(), atol=1e-4, rtol=0
    )


def test_every_limited_image_shares_a_batch_with_its_source(tmp_path):
    train = read_data(*QUALITY, write_table(tmp_path / "r.csv", rated_rows(tmp_path, 20))).split("quality", "train")
    made = damaged_and_junk(train, 0, tmp_path)
    batches = list(Loaders({"train": train + made}, 4).make("train", None, 0))
    met = [(batch.examples[a], batch.examples[b]) for batch in batches for a, b in zip(*batch.limits[:2], strict=True)]

    assert len(met) == len(made) == 2 * len(train) and all(worse.limit.source is source for source, worse in met)


def test_made_up_images_weigh_only_their_share_of_a_small_table(tmp_path):
    train = read_data(*QUALITY, write_table(tmp_path / "r.csv", rated_rows(tmp_path, 60))).split("quality", "train")

    made = damaged_and_junk(train, 0, tmp_path).examples

    assert len(made) > len(train) and sum(each.limit.weight for each in made) == pytest.approx(len(train) / 10, abs=1)


@pytest.mark.parametrize("labels", ["ratings", "preferences"])
def test_by_default_junk_sinks(labels, tmp_path):
    rows, base = rated_rows(tmp_path, 80), save_tiny_model("siglip", tmp_path / "base")
    pairs = [
        {"image_a": a["image"], "image_b": b["image"], "winner": "a" if a["mos"] > b["mos"] else "b"}
        for a, b in zip(rows[::2], rows[1::2], strict=True)
    ]
    data = QUALITY if labels == "ratings" else ["recipe=preferences"]
    data = [*data, write_table(tmp_path / "r.csv", rows if labels == "ratings" else pairs), f"backbone.name={base}"]
    name, figures = "quality" if labels == "ratings" else "preference", []
    for more in ([], [f"dimensions.{name}.robust=false"]):
        run("train", *data, *more, "trainer.max_epochs=1", f"output_dir={(folder := tmp_path / f'run{len(more)}')}")
        figures.append(metrics_of(folder)[name])
    robust, plain = figures

    assert robust["probes"]["noise"]["mean_change"] < min(-0.5, plain["probes"]["noise"]["mean_change"])


def test_attacked_images_in_training_cut_the_gain_of_a_fresh_attack(tmp_path, monkeypatch):
    table, gains = write_table(tmp_path / "r.csv", rated_rows(tmp_path, 60)), []
    arguments = [
        *QUALITY,
        table,
        f"backbone.name={save_tiny_model('siglip', tmp_path / 'base')}",
        "trainer.max_epochs=1",
    ]
    for share in (0, 1):
        monkeypatch.setattr("sa_iqa.training.dimension._ATTACKED_SHARE", share)
        run("train", *arguments, f"output_dir={tmp_path / str(share)}")
        gains.append(metrics_of(tmp_path / str(share))["quality"]["ascent"]["reward_gain"])

    assert 0 < gains[1] < 0.75 * gains[0]


def test_lighter_attacked_images_leave_a_fresh_attack_more_to_gain(tmp_path, monkeypatch):
    monkeypatch.setattr("sa_iqa.training.dimension._ATTACKED_SHARE", 0.5)
    table, base = write_table(tmp_path / "r.csv", rated_rows(tmp_path, 60)), save_tiny_model("siglip", tmp_path / "b")
    arguments, gains = [*QUALITY, table, f"backbone.name={base}", "trainer.max_epochs=0"], []
    for weight in (0.001, 2):
        run("train", *arguments, f"training.attack_weight={weight}", f"output_dir={tmp_path / str(weight)}")
        gains.append(metrics_of(tmp_path / str(weight))["quality"]["ascent"]["reward_gain"])

    assert gains[1] < gains[0]


def test_a_vision_language_model_trains_robustly_on_its_answers_tokens(tiny, tmp_path):
    table = write_table(tmp_path / "r.csv", rated_rows(tmp_path, 16))
    more = [
        "training.robust=true",
        "training.loss=tokens",
        "evaluation.probe_images=1",
        f"output_dir={tmp_path / 'run'}",
    ]
    run("train", *QUALITY, table, *tiny, *more)

    assert "steps of 1/255 up the gradient" in (tmp_path / "run/model/README.md").read_text()


def test_only_the_papers_recipe_trains_on_no_damage():
    recipes = ("lighting_prompt4", "all_prompt1", "agiqa3k", "preferences", "paper_prompt2")

    assert [load_settings([f"recipe={name}"]).training.robust for name in recipes] == [True] * 4 + [False]
