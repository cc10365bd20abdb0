"""Tiles, blemishes and a prompt's subject, and the heatmaps of any head."""

import numpy as np
import pandas as pd
import pytest
import torch
from helpers import (
    assert_same,
    metrics_of,
    mixed_pictures,
    picture,
    predictions_of,
    rated_rows,
    run,
    write_table,
)
from PIL import Image, ImageDraw
from torchvision.transforms.functional import pil_to_tensor

from sa_iqa import InputError, RewardModel, load_reward
from sa_iqa.images.blemishes import blemish, change
from sa_iqa.images.tiles import mosaic
from sa_iqa.models.heads.extended import affine
from sa_iqa.models.heads.phrases import clauses
from sa_iqa.runs.train import run_training
from sa_iqa.settings.load import load_settings
from sa_iqa.training.logistic import fit_network

RATED = ["recipe=ratings", "dimensions.quality.column=mos", "dimensions.quality.range=1,5"]
PARTS = ["dimensions.quality.tiles=true", "dimensions.quality.blemishes=true"]
ALIGNED = [f"dimensions.alignment.{each}" for each in ("column=mos", "range=1,5", "blemishes=true", "subject=true")]


@pytest.fixture(scope="module")
def table(tmp_path_factory):
    folder = tmp_path_factory.mktemp("rated")
    return write_table(folder / "ratings.csv", rated_rows(folder, 60))


@pytest.fixture(scope="module")
def trained(table, settings_for, tmp_path_factory):
    folder = tmp_path_factory.mktemp("parts")
    probes = "evaluation.probe_images=2"
    run("train", *RATED, *PARTS, *ALIGNED, table, *settings_for("siglip"), probes, f"output_dir={folder}")
    return folder


@pytest.fixture(scope="module")
def model(trained):
    return RewardModel(trained / "model")


def noisy(seed, size):
    return Image.fromarray(np.random.default_rng(seed).integers(256, size=(*size[::-1], 3), dtype=np.uint8))


@pytest.mark.parametrize("size", [(1, 1), (20, 300), (224, 224), (700, 500), (1500, 1100)])
def test_tiles_are_the_same_from_an_image_its_bytes_and_its_floats(size):
    pixels = pil_to_tensor(image := noisy(0, size))

    tiles = mosaic(image, 224)

    assert tiles.shape == (3, 224, 224)
    assert_same(tiles, mosaic(pixels, 224))
    assert_same(tiles, mosaic(pixels[None] / 255, 224)[0])


def test_a_tile_holds_the_images_own_pixels_from_the_middle_of_its_cell():
    pixels = pil_to_tensor(noisy(0, (700, 1400)))

    assert_same(mosaic(pixels, 224)[:, 32:64, :32], pixels[:, 284:316, 34:66] / 255)


def test_only_tiles_see_detail_that_shrinking_loses(settings_for, tmp_path):
    rows, checks = [], np.indices((384, 384)).sum(0)[..., None] % 2 * 2 - 1
    for index in range(48):
        grain = index * 7 % 48
        pixels = np.asarray(picture(index, (384, 384))).clip(60, 195) + grain * checks
        Image.fromarray(pixels.astype(np.uint8)).save(tmp_path / f"{index}.png", compress_level=0)
        rows.append({"image": f"{index}.png", "mos": 5 - grain / 12})
    common = *RATED, write_table(tmp_path / "grain.csv", rows), *settings_for("siglip"), "trainer.max_epochs=0"

    for tiles in ("true", "false"):
        more = "data.test_fraction=0.3", f"dimensions.quality.tiles={tiles}"
        run("train", *common, *more, f"output_dir={tmp_path / tiles}")

    assert (
        metrics_of(tmp_path / "true")["quality"]["srcc"] > 0.8 > 0.5 > metrics_of(tmp_path / "false")["quality"]["srcc"]
    )


@pytest.mark.parametrize("seed", range(12))
def test_a_blemish_is_made_on_an_image_of_any_shape(seed):
    for image in (noisy(seed, (90, 60)), noisy(seed, (300, 8))):
        spoiled = blemish(image, np.random.default_rng(seed))

        assert spoiled.size == image.size and change(image, spoiled, 14).max() > 0


def test_the_blemish_classifier_separates_what_no_line_can():
    generator = torch.Generator().manual_seed(0)
    signs = torch.randint(2, (600, 2), generator=generator) * 2.0 - 1
    features = 50 + 10 * signs.repeat(1, 8) + torch.randn(600, 16, generator=generator)
    labels = signs.prod(1) > 0

    hidden, last = fit_network(features[:500], labels[:500], 16, generator)

    assert torch.equal(affine(torch.nn.functional.gelu(affine(features[500:], hidden)), last) > 0, labels[500:])


@pytest.mark.parametrize(
    ("prompt", "parts"),
    [
        ("a cat, 4.5 metres tall. Soft light", ["a cat", "4.5 metres tall", "Soft light"]),
        ("一只猫\uff0c油画\u3002", ["一只猫", "油画"]),
        (" , ", [" , "]),
        ("word " * 20, [("word " * 10).strip()] * 2),
    ],
)
def test_a_prompt_is_cut_into_clauses(prompt, parts):
    assert clauses(prompt) == parts


def test_the_stored_model_repeats_the_runs_scores(trained, model):
    for name, rows in predictions_of(trained).groupby("dimension"):
        scores = model.score(list(rows["image"]), prompts=list(rows["prompt"]))[name]

        assert scores.tolist() == pytest.approx(list(rows["score_pred"]), abs=1e-4)
    assert "written_prompt" in metrics_of(trained)["alignment"]["probes"]


def test_gradients_reach_the_pixels_through_both_views(model):
    pixels = (pil_to_tensor(image := picture(3, (200, 150)))[None] / 255).requires_grad_()

    rewards, _ = model.differentiable(pixels, prompts="scene 1")
    rewards.sum().backward()

    assert rewards.item() == pytest.approx(model([image], prompts="scene 1")[0][0], abs=0.01)
    assert pixels.grad.isfinite().all() and pixels.grad.abs().sum() > 0


def test_a_heatmap_sums_to_the_score_and_needs_no_second_pass(model):
    images, calls = mixed_pictures(), []
    scores, first = model.score(images, prompts="scene 1"), model.model.encoder.trained_layers[0]
    hook = first.mlp.register_forward_hook(lambda layer, given, output: calls.append(output.shape[-3]))

    with torch.inference_mode():
        heatmaps = model.heatmap(images, prompts="scene 1")
    hook.remove()

    assert_same({name: maps.sum((1, 2)) for name, maps in heatmaps.items()}, scores)
    assert sum(calls) <= 3 * len(images)  # The two views, and each adapter that starts in this layer.
    assert list(model.heatmap(images)) == ["quality"] and len(model.heatmap([])["quality"]) == 0


@pytest.mark.parametrize(("left", "top"), [(0, 0), (64, 0), (32, 64)])
def test_a_blot_lowers_the_score_and_is_the_worst_place(model, left, top):
    blotted = (image := picture(77, (96, 96), level=150)).copy()
    ImageDraw.Draw(blotted).rectangle((left, top, left + 31, top + 31), "black")

    clean, spoiled = model.heatmap([image, blotted])["quality"]

    row, column = (
        (np.array(np.unravel_index(int(spoiled.argmin()), spoiled.shape)) + 0.5) * 96 / len(spoiled)
    ).tolist()
    assert spoiled.sum() < clean.sum() - 0.05 and left < column < left + 32 and top < row < top + 32


@pytest.mark.parametrize(
    ("family", "setting"),
    [("clip", "seed=0"), ("siglip", "lora.enabled=false"), ("siglip", "backbone.pool_after=1"), ("smolvlm", "seed=0")],
)
def test_any_model_maps_where_an_image_is_dark_if_people_like_it_bright(family, setting, table, settings_for, tmp_path):
    run("train", *RATED, table, *settings_for(family), setting, f"output_dir={tmp_path}")
    image, model = picture(77, (96, 96), level=170), RewardModel(tmp_path / "model")
    image.paste(picture(78, (48, 96), level=60))

    (heatmap,) = model.heatmap([image])["quality"]

    assert float(heatmap.sum()) == pytest.approx(float(model.score([image])["quality"]), abs=1e-4)
    if family != "smolvlm":  # Blurring a place of these smooth pictures hides nothing.
        assert heatmap[:, : len(heatmap) // 2].mean() < heatmap[:, -(len(heatmap) // 2) :].mean()


def test_score_draws_each_images_heatmap_and_gives_the_same_scores(trained, tmp_path):
    for seed, name in enumerate(["a.png", "inner/a.png", "b & c.jpg"]):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        picture(seed, (90, 60)).save(tmp_path / name)
    (tmp_path / "broken.png").write_text("no image")
    command = "score", trained / "model", tmp_path, "--output"

    run(*command, tmp_path.parent / "plain.csv", status=1)
    for _ in range(2):  # Its own pictures are not scored the second time.
        run(*command, tmp_path / "mapped.csv", "--heatmaps", tmp_path / "maps", status=1)

    plain, mapped = pd.read_csv(tmp_path.parent / "plain.csv"), pd.read_csv(tmp_path / "mapped.csv")
    assert list(mapped["quality"]) == pytest.approx(list(plain["quality"]), abs=1e-4, nan_ok=True)
    assert {path.name for path in (tmp_path / "maps").iterdir()} == {f"{n}.quality.png" for n in ("a", "a-2", "b_c")}
    assert Image.open(tmp_path / "maps" / "a.quality.png").size == (90, 60)
    assert "a.png, which is no heatmap" in run(*command[:3], "--heatmaps", tmp_path / "inner", status=2)
    assert "has no heatmaps" in run("score", "measured-edit", tmp_path, "--heatmaps", tmp_path / "new", status=2)


def test_a_mix_gives_it_the_scores_that_it_has_alone(trained, model, backbones):
    words = {"kind": "words", "model": str(backbones["siglip"]), "dimensions": {"tidy": {"high": "good", "low": "bad"}}}
    mix = load_reward(
        {"kind": "mix", "parts": {"words": {"reward": words}, "ours": {"reward": str(trained / "model")}}}
    )

    _, info = mix(mixed_pictures(), prompts="scene 1")

    assert info["dimensions"]["ours"] == pytest.approx(model(mixed_pictures(), prompts="scene 1")[0], abs=1e-4)


def test_the_report_shows_the_heatmaps_of_the_worst_images(trained):
    rows = predictions_of(trained).query("dimension == 'quality'").sort_values("score_pred")

    assert rows["note_heatmap"][:6].notna().all() and rows["note_heatmap"][6:].isna().all()
    assert "Where those lose their score" in (trained / "report.html").read_text()


def test_a_further_round_keeps_the_parts_that_it_is_not_told_of(trained, model, tmp_path):
    rows = [{"image": f"{index}.png", "mos": 1 + index / 10} for index in range(40)]
    for index, row in enumerate(rows):
        picture(500 + index, level=45 * row["mos"]).save(tmp_path / row["image"])
    table, quick = write_table(tmp_path / "new.csv", rows), ("training.robust=false", "evaluation.probe_images=0")

    run("train", *RATED, table, *quick, f"model={trained / 'model'}", f"output_dir={tmp_path / 'run'}")

    before, after = (each.model.dimensions["quality"] for each in (model, RewardModel(tmp_path / "run" / "model")))
    assert after.spec.head_parts == before.spec.head_parts and torch.equal(after.head.blemish, before.head.blemish)
    assert metrics_of(tmp_path / "run")["quality"]["srcc"] > 0.8


@pytest.mark.parametrize(
    ("family", "setting", "message"),
    [
        ("smolvlm", "dimensions.quality.tiles=true", "dimensions.quality.tiles is for .* dual encoder"),
        ("siglip", "dimensions.quality.subject=true", "subject needs a question that holds"),
    ],
)
def test_a_part_that_cannot_be_had_is_refused(family, setting, message, table, settings_for, tmp_path):
    with pytest.raises(InputError, match=message):
        run_training(load_settings([*RATED, table, *settings_for(family), setting, f"output_dir={tmp_path}"]))
