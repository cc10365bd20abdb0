"""The composites, and the judge that trains on them."""

import numpy as np
import pytest
import torch
from helpers import metrics_of, predictions_of, run
from PIL import Image
from scenes import bars, see_by_colour, write_coco

from sa_iqa import InputError, RewardModel, ScaleReward
from sa_iqa.data_modules import CompositesDataModule
from sa_iqa.images.boxes import Box
from sa_iqa.settings.load import load_settings
from sa_iqa.synthetic.drawn import draw_object
from sa_iqa.tasks.scale import composites as pairs
from sa_iqa.tasks.scale.measure import MeasuredPair
from sa_iqa.tasks.scale.views import cut_views

CUTOUTS = [draw_object("chair", (0,)), draw_object("laptop", (0,))]
WHITE = Image.new("RGB", (64, 48), "white")


@pytest.mark.parametrize("ratio", [0.2, 0.7, 1, 3])
def test_on_one_plane_the_masks_have_the_asked_ratio_and_do_not_touch(ratio):
    for seed in range(5):
        masks = pairs.on_one_plane(CUTOUTS, ratio, WHITE, np.random.default_rng(seed)).masks

        anchor, target = (chord.length for chord in MeasuredPair(masks).chords)
        assert target == pytest.approx(ratio * anchor, abs=1.5 * max(1, ratio)) and not (masks[0] & masks[1]).any()


def test_in_perspective_the_object_that_stands_lower_looks_larger():
    for seed in range(8):
        masks = pairs.in_perspective(CUTOUTS, 1, WHITE, np.random.default_rng(seed)).masks

        lower = Box.around(masks[1]).bottom > Box.around(masks[0]).bottom
        assert MeasuredPair(masks).ratio ** (1 if lower else -1) > 1.2


@pytest.mark.parametrize("ratio", [0.3, 3])
def test_an_enlarged_object_is_no_blurrier_than_the_other(ratio):
    noise = Image.fromarray(np.random.default_rng(0).integers(256, size=(80, 80), dtype=np.uint8)).convert("RGBA")

    pieces = [np.asarray(each, float)[..., 0] for each in pairs._sized([noise, noise], ratio, np.random.default_rng(0))]

    first, second = (np.diff(piece).std() / piece.std() for piece in pieces)
    assert first == pytest.approx(second, rel=0.2)


def test_the_two_crops_share_one_scale():
    image, boxes = bars(("cup", 100), ("laptop", 250))
    masks = [Box(*box).filled(image.size) & (np.asarray(image).min(2) < 150) for box in boxes]

    crops = cut_views(image, MeasuredPair(masks), 200)[:2]

    cup, laptop = (Box.around(np.asarray(crop).min(2) < 60).width for crop in crops)
    assert laptop / cup == pytest.approx(2.5, rel=0.03)


def test_no_photograph_gives_objects_to_two_splits(tmp_path):
    data = CompositesDataModule(root=write_coco(tmp_path, 30))
    origins = [{each.origin for pair in data.stock(name)._pairs for each in pair} for name in ("train", "val", "test")]
    assert all(origins) and len(set.union(*origins)) == sum(map(len, origins))


def test_a_run_mixes_levels_evenly_and_reports_every_judge(scale_run, tmp_path):
    figures, rows = metrics_of(scale_run)["scale"], predictions_of(scale_run)

    run("eval", f"predictions={scale_run / 'predictions.csv'}", f"output_dir={tmp_path}")

    clear = rows.query("note_altered == 'no'")
    assert sorted(clear["note_true_level"]) == [1, 1, 2, 2, 3, 3, 4, 4, 5, 5] and figures["synthetic"]
    assert set(rows.query("note_altered != 'no'")["mos"]) <= {1, 5} and set(figures["obscuring"]) == {
        "blurred",
        "hidden",
    }
    assert list(figures["judges"]["perspective"]) == [
        "this model",
        "measured judge",
        "grey images",
        "untrained backbone",
    ]
    assert (
        figures["judges"]["all scenes"]["this model"]["exact"]
        == (clear["note_level"] == clear["note_true_level"]).mean()
    )
    assert metrics_of(tmp_path)["scale"]["judges"] == figures["judges"]


def test_the_loaded_judge_gives_the_runs_level_and_reward(scale_run, monkeypatch):
    see_by_colour(monkeypatch)
    data = CompositesDataModule.from_settings(load_settings([f"recipe={scale_run / 'config.yaml'}"]), torch.device("cpu"))
    asked = []
    monkeypatch.setattr(data, "record", lambda image, pair, *_: asked.append((image, pair)) or {})
    list(data._scene("test", 1, np.random.default_rng((0, 2, 1))))
    (image, pair), row = asked[0], predictions_of(scale_run).set_index("id").loc["test_00001"]

    (result,) = ScaleReward.from_pretrained(scale_run / "model", device="cpu").score(
        image, anchor=pair.names[0], target=pair.names[1], lengths_cm=pair.lengths_cm, boxes=pair.boxes
    )

    assert (result.judge, result.level) == ("learned", row["note_level"])
    assert result.reward == pytest.approx(row["note_reward"], abs=1e-4)
    with pytest.raises(InputError, match="Load it with ScaleReward"):
        RewardModel.from_pretrained(scale_run / "model")


def test_training_with_no_judged_images_says_what_to_give(tmp_path):
    assert "data=coco or data=demo" in run("train", "recipe=genscale", f"output_dir={tmp_path}", status=2)
