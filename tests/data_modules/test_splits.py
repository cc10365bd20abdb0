import random
import shutil
from collections import Counter

import numpy as np
import pytest
from helpers import QUALITY, edit_json, metrics_of, picture, predictions_of, read_data, run, write_table
from PIL import Image, ImageEnhance, ImageFilter

from sa_iqa import InputError
from sa_iqa.data_modules import RatingsDataModule
from sa_iqa.models.cache import ImageFile

COPY = "A copy of an image in another split"
PROMPTS = "data.prompt_column=prompt"


@pytest.fixture(scope="module")
def pool(tmp_path_factory):
    folder = tmp_path_factory.mktemp("pool")
    for index in range(300):
        picture(index).save(folder / f"{index}.png")
    return folder


@pytest.fixture
def folder(pool, tmp_path):
    return shutil.copytree(pool, tmp_path / "data", ignore=shutil.ignore_patterns("*.csv"))


def rated(count, each=1):
    return [{"image": f"{i}.png", "mos": 1 + i % 5, "prompt": f"scene {i // each}"} for i in range(count)]


def ratings(folder, rows, *more):
    return read_data(*QUALITY, write_table(folder / "r.csv", rows), *more)


def preferences(folder, pairs, *more, prompts=False):
    rows = [
        {"image_a": f"{a}.png", "image_b": f"{b}.png", "winner": "a", "prompt": f"scene {index}"}
        for index, (a, b) in enumerate(pairs)
    ]
    table = write_table(folder / "p.csv", rows)
    return read_data("recipe=preferences", table, *more, *([PROMPTS] if prompts else []))


def random_pairs(count):
    rng = random.Random(0)
    return [rng.sample(range(300), 2) for _ in range(count)]


def splits_of(data):
    return data.splits[data.dimension]


def places(data):
    found = {(e.image.name, name) for name, split in splits_of(data).items() for e in split.examples}
    assert len(dict(found)) == len(found), "an image is in two splits"
    return dict(found)


def test_resaved_copies_share_a_split_and_a_unit(folder):
    for index in range(60):
        picture(index).resize((100, 100)).save(folder / f"again{index}.jpg", quality=30 + index)

    data = ratings(folder, rated(60) + [row | {"image": f"again{i}.jpg"} for i, row in enumerate(rated(60))])

    where = places(data)
    assert all(where[f"{index}.png"] == where[f"again{index}.jpg"] for index in range(60))
    assert set(Counter(e.unit for e in data.split("quality", "all").examples).values()) == {2}


def test_distorted_versions_stay_together_by_content_and_never_by_name(folder):
    rows = []
    for reference in range(20):
        for level in range(1, 4):
            source = picture(reference, (128, 128))
            versions = source.filter(ImageFilter.GaussianBlur(2 * level)), ImageEnhance.Color(source).enhance(level)
            for kind, image in enumerate(versions):
                rows.append({"image": f"I{reference:02d}_{kind:02d}_{level:02d}.png", "mos": level})
                image.save(folder / rows[-1]["image"])
    for index in range(40):
        rows.append({"image": f"I99_01_{index:02d}.png", "mos": 3})
        picture(100 + index).save(folder / rows[-1]["image"])

    found = Counter(
        prefix for prefix, _ in {(name[:3], split) for name, split in places(ratings(folder, rows)).items()}
    )

    assert found == {f"I{reference:02d}": 1 for reference in range(20)} | {"I99": 3}


def test_across_given_splits_the_earlier_copy_is_left_out_and_recorded(folder):
    picture(0).save(folder / "train.jpg", quality=60)
    shutil.copy(folder / "1.png", folder / "val.png")
    rows = [row | {"part": "test" if i < 5 else "val" if i < 10 else "train"} for i, row in enumerate(rated(20))]
    rows += [rows[-1] | {"image": "train.jpg"}, rows[5] | {"image": "val.png"}]

    data = ratings(folder, rows, "data.split_column=part")

    assert places(data) == {row["image"]: row["part"] for row in rows[:20]}
    assert [(problem.place.split("r.csv, ")[1], problem.detail) for problem in data.left_out] == [
        ("row 22", "train.jpg shows the same as 0.png, in the test split"),
        ("row 23", "val.png shows the same as 1.png, in the test split"),
    ]
    assert data.left_out_counts("quality") == {COPY: 2}
    assert data.drawn == {"quality": set()}


@pytest.mark.parametrize("filler", [Image.new("RGB", (64, 64)), picture(999)], ids=["blank", "placeholder"])
def test_a_filler_in_every_group_chains_none_and_is_in_one_split(folder, filler):
    rows = rated(160, each=4)
    before = places(ratings(folder, rows, PROMPTS))
    for index in range(40):
        filler.save(folder / f"filler{index}.png")
        rows.append({"image": f"filler{index}.png", "mos": 1, "prompt": f"scene {index}"})

    after = places(ratings(folder, rows, PROMPTS))

    assert before.items() <= after.items()
    assert {split for name, split in after.items() if "filler" in name} == {"test"}


def test_one_copy_joins_two_groups(folder):
    for index in range(0, 40, 2):
        shutil.copy(folder / f"{4 * index}.png", folder / f"{4 * index + 4}.png")

    where = places(ratings(folder, rated(160, each=4), PROMPTS))

    assert all(len({where[f"{start + i}.png"] for i in range(8)}) == 1 for start in range(0, 160, 8))


def test_pictures_that_are_alike_by_design_can_be_split(folder):
    for index in range(20):
        ImageEnhance.Brightness(picture(0)).enhance(0.5 + index / 40).save(folder / f"{index}.png")

    with pytest.raises(InputError, match="data.near_copies=false"):
        ratings(folder, rated(20)).split("quality", "test")
    assert all(splits_of(ratings(folder, rated(20), "data.near_copies=false")).values())


def test_questions_about_several_images_are_not_joined_by_one_crop(folder):
    class Crops(RatingsDataModule):
        def read(self):
            rows = super().read()
            for example in rows.examples:
                example.earlier, example.image = (ImageFile(example.image, example.id),), folder / "299.png"
            return rows

    write_table(folder / "r.csv", rated(30))
    data = Crops(table=folder / "r.csv", dimensions={"quality": {"column": "mos", "range": [1, 5]}})
    data.setup()

    assert len({example.unit for example in data.split("quality", "all").examples}) == 30


@pytest.mark.parametrize("more", [[], [PROMPTS]], ids=["alone", "in groups"])
def test_a_row_keeps_its_split_when_the_table_grows_is_shuffled_or_moves(folder, more):
    rows = [
        row | {"image": str(folder / row["image"]), "prompt": f"scene {i % 70}"} for i, row in enumerate(rated(300))
    ]
    before = places(ratings(folder, rows[:150], *more))
    moved = shutil.move(folder, folder.with_name("moved"))

    after = places(
        ratings(moved, [row | {"image": row["image"].replace(str(folder), ".")} for row in rows[::-1]], *more)
    )

    assert before.items() <= after.items()


def test_only_the_split_seed_changes_the_splits_and_their_shares_follow_the_fractions(folder):
    first, seeded, other = (places(ratings(folder, rated(300), s)) for s in ("seed=0", "seed=3", "data.split_seed=3"))

    assert first == seeded != other
    shares = np.array([Counter(first.values())[name] for name in ("train", "val", "test")]) / 300
    assert shares == pytest.approx([0.68, 0.12, 0.2], abs=0.07)


@pytest.mark.parametrize(("count", "each"), [(8, 1), (12, 4), (20, 4), (30, 30), (30, 15)])
def test_tiny_tables_and_few_groups_get_every_split(folder, count, each):
    for seed in range(8):
        sizes = Counter(places(ratings(folder, rated(count, each), PROMPTS, f"data.split_seed={seed}")).values())

        assert sizes.total() == count
        assert min(sizes["test"], 2 * sizes["val"]) >= 2
        assert sizes["train"] >= count / 3


def test_a_named_group_is_never_parted(folder):
    with pytest.raises(InputError, match="has no rows"):
        ratings(folder, rated(30, 30), "data.group_column=prompt").split("quality", "test")


@pytest.mark.parametrize("prompts", [False, True])
def test_random_pairs_over_one_pool_are_split_by_image(folder, prompts):
    pairs = random_pairs(1500)

    data = preferences(folder, pairs, prompts=prompts)

    where, kept = places(data), {name: len(split.pairs) for name, split in splits_of(data).items()}
    assert min(kept["test"], kept["val"]) >= 30
    assert kept["train"] >= 250
    assert sum(kept.values()) == sum(where.get(f"{a}.png", 0) == where.get(f"{b}.png", 1) for a, b in pairs)
    assert data.left_out_counts(data.dimension) == {
        "A pair whose images are in different splits": 1500 - sum(kept.values())
    }


def test_an_image_keeps_its_split_when_pairs_are_added(folder):
    before, after = (places(preferences(folder, random_pairs(count))) for count in (900, 1500))

    assert before.items() <= after.items()


@pytest.mark.parametrize("prompts", [50, 2, 1])
@pytest.mark.parametrize("more", [[], [PROMPTS]], ids=["found", "named"])
def test_pairs_that_share_no_image_all_stay(folder, prompts, more):
    rows = [{"chosen": f"{i}.png", "rejected": f"{i + 50}.png", "prompt": f"scene {i % prompts}"} for i in range(50)]

    data = read_data("recipe=preferences", write_table(folder / "p.csv", rows), *more)

    assert all(split.pairs for split in splits_of(data).values())
    assert sum(len(split.pairs) for split in splits_of(data).values()) == 50
    assert not data.left_out


def test_every_pair_of_an_unreadable_image_is_recorded(folder):
    (folder / "0.png").write_text("no image")
    pairs = [(0, 1), (2, 0), *((index, index + 1) for index in range(10, 50, 2))]

    data = preferences(folder, pairs, "data.skip_bad_rows=true")

    assert data.left_out_counts(data.dimension)["A pair with an image that is left out"] == 2


def test_a_limit_within_one_large_group_is_a_sample_by_the_split_seed(folder):
    rows = [row | {"part": "train" if i < 200 else "test"} for i, row in enumerate(rated(300, each=100))]

    def tested(setting):
        data = ratings(folder, rows, PROMPTS, "data.split_column=part", "data.limit=20", setting)
        return {int(example.image.stem) for example in data.split("quality", "test").examples}

    assert tested("seed=0") == tested("seed=1") != tested("data.split_seed=1")
    assert len(tested("seed=0")) == 20
    assert np.ptp(list(tested("seed=0"))) > 50


def test_a_limit_keeps_pairs_whole(folder):
    for split in splits_of(preferences(folder, random_pairs(1500), "data.limit=10")).values():
        assert 9 <= len(split) <= 10
        assert set(split.examples) == {example for pair in split.pairs for example in (pair.first, pair.second)}


@pytest.fixture(scope="module")
def trained(pool, tiny, tmp_path_factory):
    """A run's folder, its table's setting, and the images that it was fitted on."""
    folder, table = tmp_path_factory.mktemp("trained"), write_table(pool / "trained.csv", rated(40, each=2))
    run("train", *QUALITY, table, PROMPTS, *tiny, "seed=3", f"output_dir={folder}")
    return folder, table, {row["image"] for row in rated(40)} - set(predictions_of(folder)["id"])


def test_evaluating_with_another_split_leaves_out_the_rows_that_the_model_was_fitted_on(trained, tmp_path):
    folder, table, fitted = trained
    other = [table, "data.split_seed=1", "data.test_fraction=0.6"]
    drawn = {example.id for example in read_data(*QUALITY, *other).split("quality", "test").examples}

    run("eval", *QUALITY, *other, f"model={folder / 'model'}", "evaluation.probe_images=0", f"output_dir={tmp_path}")

    assert set(predictions_of(tmp_path)["id"]) == drawn - fitted
    assert predictions_of(tmp_path)["unit"].notna().all()
    assert list(metrics_of(tmp_path)["quality"]["left_out"].values()) == [len(drawn & fitted)]


def test_a_merged_model_knows_its_training_images_after_they_are_saved_again(trained, tmp_path):
    folder, _, fitted = trained
    for index in range(40):
        picture(index).resize((90, 90)).save(tmp_path / f"{index}.png", "JPEG", quality=50)
    settings = [write_table(tmp_path / "r.csv", rated(40)), "evaluation.split=all", "evaluation.probe_images=0"]
    run("merge", folder / "checkpoints/quality.ckpt", "--output", tmp_path / "model")

    run("eval", *QUALITY, *settings, f"model={tmp_path / 'model'}", f"output_dir={tmp_path / 'out'}")

    assert set(predictions_of(tmp_path / "out")["id"]) == {row["image"] for row in rated(40)} - fitted


def test_a_model_with_no_fingerprints_is_refused_a_drawn_split(trained, tmp_path):
    folder, table, _ = trained
    model = shutil.copytree(folder / "model", tmp_path / "model")
    edit_json(model / "sa_iqa.json", lambda values: values["dimensions"]["quality"].pop("fitted_on"))

    output = run("eval", *QUALITY, table, f"model={model}", f"output_dir={tmp_path / 'out'}", status=2)

    assert "data.test_table" in output
