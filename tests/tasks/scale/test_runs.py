"""The composites, and the judge that trains on them."""

import numpy as np
import pytest
import torch
from helpers import edit_json, metrics_of, predictions_of, read_data, run
from PIL import Image
from scenes import bars, see_by_colour, write_coco

from sa_iqa import InputError, RewardModel, ScaleReward
from sa_iqa.data_modules import CompositesDataModule
from sa_iqa.data_modules import composites as composites_module
from sa_iqa.images.boxes import Box
from sa_iqa.images.fingerprints import fingerprint, without_likeness
from sa_iqa.images.segmentation import Segmenter
from sa_iqa.settings.load import load_settings
from sa_iqa.synthetic.drawn import draw_object
from sa_iqa.tasks.scale import composites as pairs
from sa_iqa.tasks.scale.measure import MeasuredPair
from sa_iqa.tasks.scale.obscuring import WAYS, obscured
from sa_iqa.tasks.scale.photographs import resized
from sa_iqa.tasks.scale.views import views_at_one_scale

CUTOUTS = [draw_object("chair", (0,)), draw_object("laptop", (0,))]
WHITE = Image.new("RGB", (64, 48), "white")


@pytest.mark.parametrize("ratio", [0.2, 0.7, 1, 3])
def test_on_one_plane_the_masks_have_the_asked_ratio_and_do_not_touch(ratio):
    for seed in range(5):
        masks = pairs.on_one_plane(CUTOUTS, ratio, WHITE, np.random.default_rng(seed)).masks

        anchor, target = (chord.length for chord in MeasuredPair(masks, ()).chords)
        assert target == pytest.approx(ratio * anchor, abs=1.5 * max(1, ratio)) and not (masks[0] & masks[1]).any()


def test_in_perspective_the_object_that_stands_lower_looks_larger():
    for seed in range(8):
        masks = pairs.in_perspective(CUTOUTS, 1, WHITE, np.random.default_rng(seed)).masks

        lower = Box.around(masks[1]).bottom > Box.around(masks[0]).bottom
        assert MeasuredPair(masks, ()).ratio ** (1 if lower else -1) > 1.2


@pytest.mark.parametrize("ratio", [0.3, 3])
def test_an_enlarged_object_is_no_blurrier_than_the_other(ratio):
    noise = Image.fromarray(np.random.default_rng(0).integers(256, size=(80, 80), dtype=np.uint8)).convert("RGBA")

    pieces = [np.asarray(each, float)[..., 0] for each in pairs._sized([noise, noise], ratio, np.random.default_rng(0))]

    first, second = (np.diff(piece).std() / piece.std() for piece in pieces)
    assert first == pytest.approx(second, rel=0.2)


def test_the_two_crops_share_one_scale():
    image, boxes = bars(("cup", 100), ("laptop", 250))
    masks = [Box(*box).filled(image.size) & (np.asarray(image).min(2) < 150) for box in boxes]

    crops = views_at_one_scale(image, MeasuredPair(masks, ()), 200)[:2]

    cup, laptop = (Box.around(np.asarray(crop).min(2) < 60).width for crop in crops)
    assert laptop / cup == pytest.approx(2.5, rel=0.03)


def noisy_scene():
    image = Image.fromarray(np.random.default_rng(0).integers(256, size=(300, 400, 3), dtype=np.uint8))
    return pairs.Composite(image, (Box(10, 10, 60, 60).filled(image.size), Box(200, 190, 260, 250).filled(image.size)))


def test_resized_versions_differ_in_size_alone():
    scene = noisy_scene()

    versions = resized(scene, (0.4, 1, 2.5), np.random.default_rng(0))

    boxes = [Box.around(each.masks[1]) for each in versions]
    grain = [
        np.diff(np.asarray(each.image.crop(box), float), axis=1).std()
        for each, box in zip(versions, boxes, strict=True)
    ]
    contrast = [np.asarray(each.image.crop(box), float).std() for each, box in zip(versions, boxes, strict=True)]
    assert [(box.width, box.bottom) for box in boxes] == [(24, 250), (60, 250), (150, 250)]
    assert np.ptp([box.centre[0] for box in boxes]) <= 1 and abs(boxes[1].centre[0] - 230) > 15
    assert np.divide(grain, contrast) == pytest.approx([grain[1] / contrast[1]] * 3, rel=0.2)


def test_an_object_with_no_room_to_grow_is_not_resized():
    assert not resized(noisy_scene(), (1, 8), np.random.default_rng(0))


@pytest.mark.parametrize("way", WAYS)
def test_obscuring_changes_the_object_and_leaves_a_mask(way):
    scene = noisy_scene()

    shown = obscured(scene, 1, way, CUTOUTS, np.random.default_rng(0))

    changed = (np.asarray(shown.image) != np.asarray(scene.image)).any(2)
    assert changed[scene.masks[1]].mean() > 0.1 and shown.masks[1].any() and (shown.masks[0] == scene.masks[0]).all()


@pytest.mark.slow
def test_a_run_on_photographs_reports_corrections_ranking_and_a_blind_judge(backbones, tmp_path, monkeypatch):
    see_by_colour(monkeypatch)
    root = write_coco(tmp_path / "coco", 9)

    def two_kinds(values):
        for index, each in enumerate(values["annotations"]):
            each["category_id"] = ("cup", "bottle")[index % 2]
        values["annotations"] = [each for each in values["annotations"] if each["bbox"][0] != 230]

    edit_json(root / "instances.json", lambda values: [two_kinds(values), two_kinds(values)])
    monkeypatch.setattr(composites_module, "TEST_RESIZINGS", (0.5, 1, 1.5))
    data = "data=coco", f"data.root={root}", "data.scenes=10", "data.near_copies=false"

    run("train", "recipe=genscale", *data, f"backbone.name={backbones['siglip']}", f"output_dir={tmp_path / 'run'}")

    figures, rows = metrics_of(tmp_path / "run")["scale"], predictions_of(tmp_path / "run")
    versions = rows["note_version"].value_counts()
    assert figures["unedited"]["measured judge"]["n"] == versions["unedited"]
    assert figures["unedited"]["measured judge"]["corrected"] == 1
    assert (figures["ranking"]["this model"]["n"], figures["blind"]["n"]) == (
        2 * versions["true"],
        3 * versions["true"],
    )


def test_no_photograph_gives_objects_to_two_splits(tmp_path):
    data = CompositesDataModule(root=write_coco(tmp_path, 30))
    origins = [
        {each.origin for pair in data.sampler(name)._pairs for each in pair} for name in ("train", "val", "test")
    ]
    assert all(origins) and len(set.union(*origins)) == sum(map(len, origins))


def composites(folder, **options):
    data = CompositesDataModule(scenes=10, limit=2, image_size=32, cache_dir=folder, **options)
    data.setup()
    return data


def test_other_fractions_do_not_test_a_model_on_the_drawings_that_it_trained_on(scale_run, tmp_path, monkeypatch):
    see_by_colour(monkeypatch)
    recipe = f"recipe={scale_run / 'config.yaml'}"
    trained = {source for example in read_data(recipe).split("scale", "train").examples for source in example.sources}
    other = [recipe, "data.test_fraction=0.4"]
    tested = read_data(*other).split("scale", "test").examples

    run("eval", *other, f"model={scale_run / 'model'}", f"output_dir={tmp_path}")

    leaked = {example.id for example in tested if trained & set(example.sources)}
    assert leaked and not leaked & set(predictions_of(tmp_path)["id"])


def test_a_scene_names_the_photographs_of_its_objects_whatever_the_seed(tmp_path, monkeypatch):
    see_by_colour(monkeypatch)
    root = write_coco(tmp_path / "coco", 30)
    photographs = {file.name: fingerprint(Image.open(file)) for file in (root / "images").iterdir()}

    data = composites(tmp_path, root=root, split_seed=1, near_copies=False)

    for example in data.split("scale", "test").examples:
        assert example.sources[0] == without_likeness(photographs[example.group]) and len(example.sources) == 2
    assert data.drawn["scale"] == {"val", "test"}


DAMAGE = {
    "nothing": ("sam2/*", lambda content: content),
    "a cut record": ("scale/measured/*", lambda content: content[:60]),
    "a changed record": ("scale/measured/*", lambda content: content.replace(b"0.25", b"0.26")),
    "a cut crop": ("scale/views/*", lambda content: content[:60]),
    "SAM2's weights": ("sam2/*", lambda content: b"other"),
    "the detector's weights": ("detr/*", lambda content: b"other"),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_record_is_used_only_while_it_is_whole_and_its_models_are_the_same(damage, tmp_path):
    tools, made = {"segmenter": {"name": str(tmp_path / "sam2")}, "detector": {"name": str(tmp_path / "detr")}}, []
    for name in ("sam2", "detr"):
        (tmp_path / name).mkdir()
        (tmp_path / name / "model.safetensors").write_text("first")

    def records():
        data = CompositesDataModule(cache_dir=tmp_path, **tools)
        return data.records(
            "key", [], lambda: made.append(1) or [{"mos": 0.25, "views": {"a": data.store(WHITE).digest}}]
        )

    first, (pattern, change) = records(), DAMAGE[damage]
    (file,) = tmp_path.glob(pattern)
    file.write_bytes(change(file.read_bytes()))

    assert records() == first and len(made) == (1 if damage == "nothing" else 2)
    assert Image.open(next(tmp_path.glob("scale/views/*"))).tobytes() == WHITE.tobytes()


def test_nothing_is_cached_of_an_image_that_changes_while_it_is_measured(tmp_path):
    WHITE.save(file := tmp_path / "a.png")

    with pytest.raises(InputError, match="a.png changed while it was in use"):
        CompositesDataModule(cache_dir=tmp_path).records("key", [file], lambda: [file.write_text("other")])

    assert not list(tmp_path.glob("scale/measured/*"))


def test_a_photograph_that_is_replaced_gives_new_scenes(tmp_path, monkeypatch):
    see_by_colour(monkeypatch)
    root = write_coco(tmp_path / "coco", 30)
    first = composites(tmp_path, root=root, near_copies=False)
    for file in (root / "images").iterdir():
        Image.open(file).point(lambda value: value // 2).save(file)

    assert composites(tmp_path, root=root, near_copies=False).fingerprint() != first.fingerprint()


def test_a_run_mixes_levels_evenly_and_reports_every_judge(scale_run, tmp_path):
    figures, rows = metrics_of(scale_run)["scale"], predictions_of(scale_run)

    run("eval", f"predictions={scale_run / 'predictions.csv'}", f"output_dir={tmp_path}")

    clear = rows.query("note_altered == 'no'")
    assert sorted(clear["note_true_level"]) == [1, 1, 2, 2, 3, 3, 4, 4, 5, 5] and figures["synthetic"]
    assert set(rows.query("note_altered != 'no'")["mos"]) <= {1, 5} and set(figures["obscuring"]) == set(WAYS)
    assert list(figures["judges"]["perspective"]) == ["this model", "measured judge", "grey images"]
    assert (
        figures["judges"]["all scenes"]["this model"]["exact"]
        == (clear["note_level"] == clear["note_true_level"]).mean()
    )
    assert metrics_of(tmp_path)["scale"]["judges"] == figures["judges"]


def test_the_loaded_judge_gives_the_runs_level_and_reward(scale_run, monkeypatch):
    data = CompositesDataModule.from_settings(
        load_settings([f"recipe={scale_run / 'config.yaml'}"]), torch.device("cpu")
    )
    asked = []
    monkeypatch.setattr(data, "_labelled", lambda scene, pair, *_: asked.append((scene, pair)) or {})
    list(data._composite("test", 1, np.random.default_rng((0, 2, 1))))
    (scene, pair), row = asked[0], predictions_of(scale_run).set_index("id").loc["test_00001"]
    monkeypatch.setattr(Segmenter, "segment", lambda *_: [(mask, 1) for mask in scene.masks])

    (result,) = ScaleReward.from_pretrained(scale_run / "model", device="cpu").score(
        scene.image, anchor=pair.names[0], target=pair.names[1], lengths_cm=pair.lengths_cm, boxes=pair.boxes
    )

    assert (result.judge, result.level) == ("learned", row["note_level"])
    assert result.reward == pytest.approx(row["note_reward"], abs=1e-4)
    with pytest.raises(InputError, match="Load it with ScaleReward"):
        RewardModel.from_pretrained(scale_run / "model")


def test_training_with_no_judged_images_says_what_to_give(tmp_path):
    assert "data=coco or data=demo" in run("train", "recipe=genscale", f"output_dir={tmp_path}", status=2)


@pytest.mark.slow
def test_a_vision_language_model_with_no_measurement_in_its_question_says_what_to_set(tiny, tmp_path):
    arguments = "recipe=genscale", "data=demo", "data.scenes=10", "data.limit=3", *tiny, f"output_dir={tmp_path}"

    assert "dimensions.scale.question=" in run("train", *arguments, status=2)
