"""A small table is cross-validated, and its model is fitted on every row."""

import json

import numpy as np
import pandas as pd
import pytest
from helpers import QUALITY, metrics_of, predictions_of, rated_rows, run, write_table

import sa_iqa
from benchmarks import small_tables
from sa_iqa import InputError, RewardModel
from sa_iqa.runs import small_tables as deciding
from sa_iqa.runs.results import load_data
from sa_iqa.settings.load import load_settings
from sa_iqa.training import dimension

MOS = {"column": "mos", "range": [1, 5]}


@pytest.fixture(scope="module")
def rows(tmp_path_factory):
    """Brightness is the rating, and each prompt has four images."""
    table = pd.DataFrame(rated_rows(folder := tmp_path_factory.mktemp("rated"), 80))
    return table.assign(image=[str(folder / name) for name in table.image])


@pytest.fixture(scope="module")
def train(backbones, tmp_path_factory):
    def train(table, **more):
        settings = {"recipe": "ratings", "dimensions": {"quality": MOS}, "backbone.name": backbones["siglip"]}
        settings |= {"training.robust": False, "evaluation": {"probe_images": 0}, "trainer.accelerator": "cpu"}
        return sa_iqa.train(**settings | {"data.table": table, "output_dir": tmp_path_factory.mktemp("run")} | more)

    return train


@pytest.fixture(scope="module")
def first(rows, train):
    more = {"data.prompt_column": "prompt", "training.robust": True, "evaluation": {}}
    return train(rows[:40], **more)


def test_every_row_is_tested_by_group_and_all_results_say_so(first):
    figures, predictions = first.metrics["quality"], predictions_of(first.folder)

    assert first.metrics == metrics_of(first.folder)
    assert [figures[key] for key in ("n", "fitted_on", "folds", "split")] == [40, 40, 10, "cross-validated"]
    assert figures["srcc"] == pytest.approx(predictions.mos.corr(predictions.score_pred, "spearman"))
    assert figures["srcc_interval"][0] > 0 and figures["learning_curve"][-1] == [36, pytest.approx(figures["srcc"])]
    assert figures["probes"]["blank"]["n"] == 3 and "fitted on" in figures["not_checked"][0]
    assert (predictions.groupby("prompt").fold.nunique() == 1).all()
    for page in ("report.html", "model/README.md"):
        assert "fitted on all 40 rows" in (text := (first.folder / page).read_text()) and "More ratings?" in text
    assert 'alt="Learning curve"' in (first.folder / "report.html").read_text()


def test_its_model_scores_new_images_and_has_an_alarm(first, rows):
    model = RewardModel.from_pretrained(first.model_folder, device="cpu")

    assert np.corrcoef(model.score(list(rows.image[40:]))["quality"], rows.mos[40:])[0, 1] > 0.8
    stored = model.model.dimensions["quality"]
    assert stored.spec.origin.examples == len(stored.fitted_images) == 40
    assert float(stored.drift.top_score) == pytest.approx(predictions_of(first.folder).score_pred.max())


def test_its_predictions_give_the_same_interval_again(first, tmp_path):
    again = sa_iqa.evaluate(predictions=first.folder, output_dir=tmp_path).metrics["quality"]
    low, high = first.metrics["quality"]["srcc_interval"]

    assert again["srcc_interval"] == pytest.approx([low, high])
    assert f"({low:.3f} to {high:.3f})" in run("compare", first.folder)


@pytest.mark.parametrize("split", ["test", "all"])
def test_an_evaluation_refuses_the_rows_that_it_was_fitted_on(first, rows, tmp_path, split):
    settings = {"recipe": "ratings", "dimensions": {"quality": MOS}, "data.table": rows[:40], "output_dir": tmp_path}
    with pytest.raises(InputError, match="leaves nothing to measure"):
        sa_iqa.evaluate(**settings, model=first.model_folder, evaluation={"split": split})


def test_a_rating_has_no_say_in_the_scores_of_its_own_fold(rows, train):
    """All that it moves is the level that the folds share, which the readout shows exactly."""
    changed, more = rows[:24].copy(), {"training.robust": True, "training.negatives": ["blank"]}
    changed.loc[5, "mos"] = 6 - changed.mos[5]

    before, after = (predictions_of(train(table, **more).folder) for table in (rows[:24], changed))

    moved = (after.score_readout - before.score_readout)[before.score_readout.between(1.5, 4.5)]
    own = moved[before.fold == before.fold[5]]
    assert own.to_numpy() == pytest.approx((changed.mos[5] - rows.mos[5]) / 36, abs=1e-4) and len(own)
    assert moved.std() > 0.01


def test_no_fold_trains_on_a_mismatch_that_shows_one_of_its_images(rows, train, monkeypatch):
    fitted, fit_head = [], dimension.fit_head
    monkeypatch.setattr(dimension, "fit_head", lambda *given: fitted.append(given[1].examples) or fit_head(*given))

    train(rows[:24], dimensions={"alignment": MOS | {"mismatches": 1}}, readout={"enabled": False})

    for examples in fitted[-7:]:  # Six prompts make six folds, and the model comes last.
        real = [each for each in examples if "mismatch" not in each.id]
        assert len(examples) > len(real)
        assert {
            (each.digest in {e.digest for e in real}, each.prompt in {e.prompt for e in real}) for each in examples
        } == {(True, True)}


def test_a_further_round_tests_only_new_rows_beside_the_earlier_model(first, rows, train):
    second = train(rows[20:], model=first.model_folder)

    figures = second.metrics["quality"]
    assert (figures["n"], figures["fitted_on"]) == (40, 60) and figures["earlier"]["gain_interval"]
    assert set(predictions_of(second.folder).id) == set(rows.image[40:])
    with pytest.raises(InputError, match="too few to test on"):
        train(rows[:40], model=first.model_folder)


def test_pairs_of_any_two_images_are_all_tested(rows, train):
    sides = [np.random.default_rng(seed).choice(40, 2, replace=False) for seed in range(90)]
    pairs = [rows.loc[each].sort_values("mos", ascending=False).image.tolist() for each in sides]
    table = pd.DataFrame(pairs, columns=["chosen", "rejected"])

    figures = train(table, recipe="preferences", dimensions={"preference": {}}).metrics["preference"]

    assert figures["pairs"] == 90 and not figures["left_out"] and figures["pair_accuracy_interval"][0] > 0.6


def test_two_phrases_start_each_fold_and_a_stored_reward_is_held_out_too(rows, train):
    dimensions = {"quality": MOS, "light": MOS | {"high": "good", "low": "bad"}}

    found = predictions_of(train(rows[:20], dimensions=dimensions).folder)

    mean = found.groupby("id").score_pred.transform("mean")
    assert found.fold.notna().all() and found.score_reward.to_numpy() == pytest.approx(mean.to_numpy())


def test_a_readout_alone_is_cross_validated_on_any_backbone(rows, train, backbones):
    more = {"backbone.name": backbones["smolvlm"], "backbone.image_size": 96, "lora.enabled": False}

    figures = train(rows[:20], **more).metrics["quality"]

    assert (figures["n"], figures["blend"]) == (20, 0) and figures["srcc"] > 0.8


@pytest.fixture
def read(rows, backbones, tmp_path, monkeypatch):
    table = write_table(tmp_path / "t.csv", rows[:20].to_dict("records"))
    write_table(tmp_path / "more.csv", rows[20:28].to_dict("records"))
    monkeypatch.chdir(tmp_path)

    def read(*more, family="siglip"):
        settings = load_settings([*QUALITY, table, f"backbone.name={backbones[family]}", *more], training=True)
        return load_data(settings, cross_validating=True)

    return read


@pytest.mark.parametrize(
    ("settings", "whole", "noted"),
    [
        ([], True, False),
        (["trainer.max_epochs=0", "lora.rank=2"], True, False),
        (["trainer.max_epochs=3"], False, True),
        (["dimensions.quality.max_epochs=1"], False, True),
        (["trainer.max_epochs=3", "cross_validate=true"], True, False),
        (["cross_validate=false"], False, True),
        (["data.test_fraction=0.5"], False, False),
        (["data.test_table=more.csv"], False, False),
        (["data.val_table=more.csv"], False, False),
        (["evaluation.split=val"], False, False),
    ],
)
def test_a_split_or_epochs_that_the_user_asks_for_are_kept(read, settings, whole, noted):
    data = read(*settings)

    assert (data.is_whole, not data.splits["quality"]["test"], bool(data.not_checked)) == (whole, whole, noted)


def test_a_larger_table_is_cross_validated_only_on_request(read, monkeypatch):
    monkeypatch.setattr(deciding, "FEWEST_TESTED", 4)

    assert not read().is_whole and read("cross_validate=true").is_whole


def test_what_rules_it_out_is_named(read):
    assert "needs epochs" in read(family="smolvlm").not_checked[0]
    with pytest.raises(InputError, match=r"needs epochs.*siglip2_base"):
        read("cross_validate=true", family="smolvlm")
    with pytest.raises(InputError, match="names validation or test rows"):
        read("cross_validate=true", "data.test_table=more.csv")


def test_a_runs_own_settings_repeat_it_unless_the_epochs_are_changed(first):
    recipe = f"recipe={first.folder / 'config.yaml'}"

    found = [load_settings([recipe, *more]).cross_validate for more in ([], ["trainer.max_epochs=5"])]

    assert found == ["auto", False]
    assert json.loads((first.model_folder / "sa_iqa.json").read_text())["dimensions"]["quality"]["adapter"] is None


@pytest.mark.slow
def test_the_benchmark_compares_the_figure_with_new_rows(rows, backbones, tmp_path, capsys):
    for name, part in {"train": rows[:50], "test": rows[50:]}.items():
        part.assign(mos=20 * part.mos).to_csv(tmp_path / f"{name}.csv", index=False)

    small_tables.main(tmp_path, [f"backbone.name={backbones['siglip']}", "training.robust=false"], draws=1, rows=30)

    means = next(line for line in capsys.readouterr().out.splitlines() if line.startswith("| mean"))
    reported, real, shuffled = map(float, means.split("|")[2:5])
    assert min(reported, real) > 0.8 > shuffled
