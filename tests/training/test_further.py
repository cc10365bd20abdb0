"""A further round of training, with model=."""

import gc
import json
import shutil
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from helpers import QUALITY, adapter_of, assert_same, edit_json, mixed_pictures, picture, predictions_of, run
from pytorch_lightning import Callback, Trainer
from tiny_models import save_tiny_model

import sa_iqa
from benchmarks import rounds
from sa_iqa import InputError, RewardModel, RewardModule
from sa_iqa.data_modules import RatingsDataModule
from sa_iqa.models.encoder import Encoder
from sa_iqa.models.heads.linear import LinearHead
from sa_iqa.settings import load
from sa_iqa.tasks.rating.task import RatingTask
from sa_iqa.training import dimension, starting_model

MOS = {"column": "mos", "range": [1, 5]}
QUICK = {
    "recipe": "ratings",
    "training": {"robust": False},
    "trainer": {"accelerator": "cpu", "max_epochs": 1},
    "evaluation": {"probe_images": 0},
}


@pytest.fixture(scope="module")
def rows(tmp_path_factory):
    """Brightness is the rating. The first 50 rows are the first round's."""
    folder = tmp_path_factory.mktemp("rated")
    table = pd.DataFrame({"image": [str(folder / f"{i}.png") for i in range(110)]})
    table["mos"] = [1 + 4 * (i * 7 % 25) / 25 for i in range(110)]
    for index, row in table.iterrows():
        picture(index, level=45 * row.mos).save(row.image)
    return table


def train(table, folder, names=("quality",), **more):
    settings = {"data.table": table, "dimensions": dict.fromkeys(names, MOS), "output_dir": folder}
    return sa_iqa.train(**QUICK | settings | more)


def scores(model, name="quality"):
    return RewardModel.from_pretrained(model, dimensions=[name], device="cpu").score(mixed_pictures())


@pytest.fixture(scope="module")
def first(rows, tmp_path_factory):
    backbone = save_tiny_model("siglip", tmp_path_factory.mktemp("siglip"))
    more = {"backbone.name": backbone, "lora.rank": 2, "lora.layers": 1, "data.credit": "The first raters"}
    return train(rows[:50], tmp_path_factory.mktemp("first"), ["quality", "light"], **more)


@pytest.fixture(scope="module")
def second(first, rows, tmp_path_factory):
    """The table has grown, and its raters have become harsher."""
    table = rows.assign(mos=1 + (rows.mos - 1) / 2)
    return train(table, tmp_path_factory.mktemp("second"), ["quality", "glow"], model=first.model_folder)


def test_the_result_has_the_new_the_further_and_the_untouched_dimensions(first, second):
    stored = json.loads((second.model_folder / "sa_iqa.json").read_text())["dimensions"]
    before, after = adapter_of(first.folder, "quality"), adapter_of(second.folder, "quality")
    changed = {key for key in before if not before[key].equal(after[key])}

    assert list(stored) == ["quality", "light", "glow"]
    assert_same(scores(second.model_folder, "light"), scores(first.model_folder, "light"), 0)
    assert changed == {"score_head.centre", "score_head.weight", "score_head.bias"}
    assert adapter_of(second.folder, "glow").keys() == before.keys()
    assert second.metrics["quality"]["rmse"] < 0.25
    assert "Credit for that data: The first raters" in (second.model_folder / "README.md").read_text()
    assert str(first.folder) not in (second.model_folder / "README.md").read_text()


def test_both_models_are_measured_on_the_same_rows_which_neither_was_fitted_on(first, second, rows):
    tested = predictions_of(second.folder).query("dimension == 'quality'")
    fitted = set(rows.image[:50]) - set(predictions_of(first.folder).image)
    before = RewardModel.from_pretrained(first.model_folder, dimensions=["quality"]).score(list(tested.image))
    figures = second.metrics["quality"]

    assert not fitted & set(predictions_of(second.folder).image)
    assert_same(tested.score_earlier.tolist(), before["quality"].tolist())
    assert figures["earlier"]["gain"] == pytest.approx(
        figures["srcc"] - tested.score_earlier.corr(tested.mos, "spearman")
    )
    assert "Better than the earlier model?" in (second.folder / "report.html").read_text()
    assert "earlier" not in second.metrics["glow"]


def test_fitted_images_are_no_test_rows_under_another_seed_or_in_a_named_split(first, rows, tmp_path):
    fitted = set(rows.image[:50]) - set(predictions_of(first.folder).image)
    drawn = train(rows, tmp_path / "a", model=first.model_folder, **{"data.split_seed": 5})
    named = train(rows[70:], tmp_path / "b", model=first.model_folder, **{"data.test_table": rows[30:70]})

    assert not fitted & {*predictions_of(drawn.folder).image, *predictions_of(named.folder).image}
    assert not drawn.metrics["quality"]["left_out"]
    assert len(pd.read_csv(named.folder / "skipped.csv")) == len(fitted & set(rows.image[30:70])) > 0
    with pytest.raises(InputError, match="leaves none to test on"):
        train(rows[rows.image.isin(fitted)], tmp_path / "c", model=first.model_folder)


def test_a_users_trainer_goes_on_to_the_same_model(first, second, rows, tmp_path):
    data = RatingsDataModule(table=rows.assign(mos=1 + (rows.mos - 1) / 2), dimensions={"quality": MOS})
    module = RewardModule("quality", model=first.model_folder, training={"robust": False})
    trainer = Trainer(
        accelerator="cpu", max_epochs=1, logger=False, enable_progress_bar=False, default_root_dir=tmp_path
    )
    trainer.fit(module, data)
    module.save_pretrained(tmp_path / "model")
    trainer.save_checkpoint(tmp_path / "last.ckpt")
    RewardModule.load_from_checkpoint(tmp_path / "last.ckpt").save_pretrained(tmp_path / "loaded")

    assert_same(scores(tmp_path / "model"), scores(second.model_folder))
    assert_same(scores(tmp_path / "loaded"), scores(second.model_folder))
    assert (tmp_path / "model/light.safetensors").is_file()
    assert trainer.test(module, data)[0]["test_srcc_earlier"] == pytest.approx(
        second.metrics["quality"]["earlier"]["srcc"]
    )


class Spoil(Callback):
    def on_train_batch_end(self, trainer, module, *_):
        module.load_state_dict({key: -own if key.endswith("head.weight") else own for key, own in self.start.items()})

    def on_train_start(self, trainer, module):
        self.start = module.state_dict()


def test_epochs_that_do_harm_are_dropped(first, rows, tmp_path, monkeypatch):
    without = train(rows[50:], tmp_path / "a", model=first.model_folder)
    monkeypatch.setattr(dimension, "FEWEST_FOR_EPOCHS", 2)
    spoiled = train(rows[50:], tmp_path / "b", model=first.model_folder, callbacks=[Spoil()])

    assert (spoiled.folder / "checkpoints/quality.ckpt").is_file()
    assert_same(scores(spoiled.model_folder), scores(without.model_folder))


def test_a_language_models_adapter_goes_on_from_its_weights(all_run, tiny, tmp_path):
    more = ["data=demo", "data.demo_rooms=32", "data.split_seed=1", "training.learning_rate=1e-6"]
    printed = run(
        "train", "recipe=lighting_prompt4", *tiny, *more, f"model={all_run / 'model'}", f"output_dir={tmp_path}"
    )
    before, after = adapter_of(all_run), adapter_of(tmp_path)

    assert "earlier model" in printed
    assert_same(after, before, 1e-4)
    assert any(not before[key].equal(after[key]) for key in before)
    assert len(RewardModel.from_pretrained(tmp_path / "model").dimensions) == 4


def test_preferences_go_on_from_ratings_with_made_up_images(first, rows, tmp_path):
    pairs = pd.DataFrame({"image_a": rows.image[50::2].to_numpy(), "image_b": rows.image[51::2].to_numpy()})
    pairs["winner"] = np.where(rows.mos[50::2].to_numpy() > rows.mos[51::2].to_numpy(), "a", "b")
    settings = QUICK | {"recipe": "preferences", "training": {}, "data.table": pairs, "output_dir": tmp_path}
    settings["dimensions"] = {"preference": None, "quality": {}}

    figures = sa_iqa.train(**settings, model=first.model_folder).metrics["quality"]

    assert figures["pair_accuracy"] >= figures["earlier"]["pair_accuracy"] > 0.7


@pytest.mark.parametrize(
    ("more", "message"),
    [
        ({"lora.rank": 16}, "lora.rank is 16, but .* has 2"),
        ({"backbone": "siglip2_large"}, "backbone.name is google"),
        ({"readout.enabled": False}, "readout.enabled is False"),
        ({"dimensions.quality.question": "Is it good?"}, "give the dimension a new name"),
        ({"names": ["Quality"]}, "differs only in case"),
    ],
)
def test_settings_that_conflict_with_the_model_are_refused(first, rows, tmp_path, more, message):
    with pytest.raises(InputError, match=message):
        train(rows, tmp_path, model=first.model_folder, **more)


def test_a_run_never_replaces_the_model_that_it_starts_from(first, rows, tmp_path):
    folder = Path(shutil.copytree(first.folder, tmp_path / "run"))
    (tmp_path / "link").symlink_to(folder / "model")
    before = {path: path.read_bytes() for path in (folder / "model").rglob("*.*")}
    for model, output in (
        (folder / "model", folder),
        (tmp_path / "link", folder),
        (folder / "model", folder / "model"),
    ):
        with pytest.raises(InputError, match="Choose another output_dir"):
            train(rows, output, model=model, overwrite=True)

    assert {path: path.read_bytes() for path in (folder / "model").rglob("*.*")} == before


def test_a_model_with_no_record_of_its_images_needs_named_test_rows_and_so_do_its_heirs(first, rows, tmp_path):
    model = shutil.copytree(first.model_folder, tmp_path / "old")
    edit_json(model / "sa_iqa.json", lambda values: values["dimensions"]["quality"].pop("fitted_on"))
    heir = train(rows[50:90], tmp_path / "a", model=model, **{"data.test_table": rows[90:]})

    for own in (model, heir.model_folder):
        with pytest.raises(InputError, match="keeps no record of its training images"):
            train(rows, tmp_path / "b", model=own)


@pytest.mark.parametrize("built_in", [False, True])
def test_with_a_tasks_own_head_a_new_name_starts_as_the_first_dimension(first, rows, tmp_path, monkeypatch, built_in):
    monkeypatch.setattr(RatingTask, "head", LinearHead)
    if built_in:
        monkeypatch.setattr(starting_model, "BUILT_IN", first.folder)

    lent = train(rows, tmp_path, ["glow", "shine"], model=first.model_folder)

    tested = predictions_of(tmp_path).query("dimension == 'shine'")
    expected = RewardModel.from_pretrained(first.model_folder).score(list(tested.image))["quality"]
    assert_same(tested.score_earlier.tolist(), expected.tolist())
    assert list(lent.model.dimensions) == ["quality", "light"] * (not built_in) + ["glow", "shine"]


def test_a_built_in_recipes_model_gives_way_to_the_users_backbone(tmp_path, monkeypatch):
    shutil.copytree(load.RECIPES, tmp_path, dirs_exist_ok=True)
    (tmp_path / "on.yaml").write_text("extends: lighting_prompt4\nmodel: starter")
    monkeypatch.setattr(load, "RECIPES", tmp_path)
    cases = [[], ["backbone.dtype=bfloat16"], ["backbone=fast"], ["model=null"], ["model=mine", "backbone=fast"]]

    found = [load.load_settings(["recipe=on", *more], training=True).model for more in cases]

    assert found == ["starter", "starter", None, None, "mine"]


def test_with_no_epochs_an_adapter_keeps_its_fitted_head(first, rows, tmp_path):
    backbone = json.loads((first.model_folder / "sa_iqa.json").read_text())["base"]["name"]
    more = {"backbone.name": backbone, "lora.layers": 1, "trainer.max_epochs": 0, "readout.enabled": False}

    assert train(rows, tmp_path, **more).metrics["quality"]["srcc"] > 0.8


@pytest.mark.slow
def test_the_benchmark_compares_a_round_with_both_baselines(first, rows, tmp_path, capsys):
    rows[50:].to_csv(tmp_path / "r.csv", index=False)
    backbone = json.loads((first.model_folder / "sa_iqa.json").read_text())["base"]["name"]
    settings = [*QUALITY, f"backbone.name={backbone}", "lora.layers=1", "training.robust=false"]

    rounds.main(tmp_path / "r.csv", settings, [str(first.model_folder)], draws=1, fewest=30)

    *_, ratings, tested, before, alone, after, _, _ = capsys.readouterr().out.split()
    assert float(ratings) == float(tested) == 30
    assert min(map(float, (before, alone, after))) > 0.8


def test_a_finished_run_lets_its_backbone_go(first, rows, tmp_path):
    def encoders():
        return {id(each) for each in gc.get_objects() if issubclass(type(each), Encoder)}

    gc.collect()
    gc.disable()
    try:
        before = encoders()
        train(rows[50:], tmp_path, model=first.model_folder)
        assert encoders() <= before
    finally:
        gc.enable()


def test_a_lora_is_added_only_in_a_round_that_has_epochs(backbones, rows, tmp_path, monkeypatch):
    monkeypatch.setattr(dimension, "FEWEST_FOR_EPOCHS", 2)
    common, loras = {"lora": {"layers": 1}, "training": {"robust": False}}, []
    for epochs, start in enumerate([{"backbone": {"name": backbones["siglip"]}}, {"model": tmp_path / "0"}]):
        module = RewardModule("quality", **start, **common)
        data = RatingsDataModule(table=rows[40 * epochs :][:40], dimensions={"quality": MOS})
        Trainer(accelerator="cpu", max_epochs=epochs, logger=False, default_root_dir=tmp_path).fit(module, data)
        module.save_pretrained(tmp_path / str(epochs))
        loras.append(module.model.dimensions["quality"].head.lora)

    assert loras[0] is None and loras[1] is not None
