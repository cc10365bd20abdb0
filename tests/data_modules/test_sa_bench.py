import json
import shutil
from fnmatch import fnmatch

import numpy as np
import pytest
from helpers import examples_of, read_data, run
from PIL import Image
from scipy.stats import spearmanr

from sa_iqa import InputError
from sa_iqa.data_modules.demo import write_rooms
from sa_iqa.tasks.rating.rooms import Faults, draw_room

TRAIN = "annotations/lighting_3k_train_prompt4.jsonl"
RATINGS = "annotations/lighting_3k_train.csv"


@pytest.fixture(scope="module")
def drawn(tmp_path_factory):
    folder = tmp_path_factory.mktemp("drawn")
    write_rooms(folder, "lighting", 16, 0)
    return folder


@pytest.fixture
def root(drawn, tmp_path):
    return shutil.copytree(drawn, tmp_path / "my copy [1]")


def read(root, *more):
    return read_data("recipe=lighting_prompt4", f"data.root={root}", *more)


def replace(path, old, new, count=-1):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new, count))


def set_cells(root, row, cells):
    lines = [line.split(",") for line in (root / RATINGS).read_text().splitlines()]
    for column, value in cells.items():
        lines[row - 1][column] = value
    (root / RATINGS).write_text("\n".join(map(",".join, lines)))


def test_wording_and_stem_come_from_the_jsonl(root):
    for file in root.glob("annotations/*prompt4.jsonl"):
        replace(file, "Please rate", "Judge {prompt}")
        replace(file, "of this image is", "here seems")

    question = read(root).questions["lighting"]

    assert question.ask(None).startswith("<lighting>Judge {prompt} the lighting")
    assert question.stem == "The lighting here seems "


def test_all_three_forms_of_path_find_their_images(root):
    replace(root / TRAIN, "SA-BENCH/", "", 3)
    replace(root / TRAIN, "SA-BENCH/", f"{root}/", 3)

    images = {example.image for example in examples_of(read(root), "lighting").values()}

    assert images == set(root.glob("images/lighting/images/*.jpg"))


def test_rows_join_by_id_and_empty_raters_mean_an_unknown_deviation(root):
    set_cells(root, 2, {1: "2", 2: "4", 3: "", 4: "3"})
    set_cells(root, 3, {1: "", 2: "", 3: ""})
    header, *rows = (root / RATINGS).read_text().splitlines()
    (root / RATINGS).write_text("\n".join([header, *reversed(rows)]))

    examples = examples_of(read(root), "lighting")

    assert (examples["lighting_0004"].mos, examples["lighting_0004"].sd) == (3, pytest.approx(2**0.5))
    assert examples["lighting_0005"].sd is None


def test_validation_is_a_seeded_part_of_the_training_split(root):
    def ids(seed):
        return {name: {e.id for e in split.examples} for name, split in read(root, seed).splits["lighting"].items()}

    first, again, other = ids("seed=0"), ids("seed=1"), ids("data.split_seed=1")

    assert first == again
    assert first["val"] != other["val"]
    assert first["test"] == other["test"] == {f"lighting_000{index}" for index in range(4)}
    assert 2 <= len(first["val"]) == 12 - len(first["train"]) <= 4


def damage(root):
    (root / "images/lighting/images/lighting_0004.jpg").unlink()
    cut = root / "images/lighting/images/lighting_0005.jpg"
    cut.write_bytes(cut.read_bytes()[:2000])
    set_cells(root, 4, {4: ""})
    set_cells(root, 5, {4: "7"})
    set_cells(root, 6, {0: "lighting_0009"})
    with (root / TRAIN).open("a") as file:
        file.write((root / TRAIN.replace("train", "test")).read_text().splitlines()[0] + "\n")
    with (root / RATINGS).open("a") as file:
        file.write("\nlighting_0000,3,3,3,3,3")


def test_every_bad_row_is_in_one_message_before_a_model_loads(root, tmp_path):
    damage(root)
    arguments = [f"data.root={root}", "backbone.name=/no/such/model", f"output_dir={tmp_path / 'run'}"]

    output = run("train", "recipe=lighting_prompt4", *arguments, status=2)

    for part in (
        "7 rows that cannot be used",
        "A missing or unreadable image (2 rows)",
        "lighting_3k_train.csv, row 4: lighting_score_mos is empty",
        "row 5: lighting_score_mos is 7, outside 1 to 5",
        "A repeated id",
        "prompt4.jsonl, row 5: lighting_0008 is not in lighting_3k_train.csv",
        "An image in both splits",
        "data.skip_bad_rows=true",
    ):
        assert part in output
    assert not (tmp_path / "run").exists()


def test_skipped_rows_are_recorded_and_the_test_split_stays_whole(root, tiny, tmp_path):
    damage(root)

    output = run(
        "train",
        "recipe=lighting_prompt4",
        f"data.root={root}",
        *tiny,
        "data.skip_bad_rows=true",
        f"output_dir={tmp_path / 'run'}",
    )

    assert "Leaving out 7 bad rows" in output
    assert "4 test images" in output
    assert len((tmp_path / "run/skipped.csv").read_text().splitlines()) == 1 + 7


def test_a_second_wording_is_refused(root):
    replace(root / TRAIN, "Please rate", "Rate", 1)

    with pytest.raises(InputError, match="wording unlike"):
        read(root)


def test_training_copies_of_a_test_image_are_left_out_and_recorded(root, tiny, tmp_path):
    images = root / "images/lighting/images"
    for name in ("lighting_0005.jpg", "lighting_0006.jpg"):
        shutil.copy(images / "lighting_0000.jpg", images / name)

    run("train", "recipe=lighting_prompt4", f"data.root={root}", *tiny, f"output_dir={tmp_path / 'run'}")

    assert examples_of(read(root), "lighting").keys() == {f"lighting_{i:04d}" for i in range(16) if i not in (5, 6)}
    assert (tmp_path / "run/skipped.csv").read_text().count("shows the same as lighting_0000, in the test split") == 2


def test_only_this_recipes_files_are_downloaded_and_links_to_blobs_keep_their_ids(drawn, tmp_path, monkeypatch):
    repository = shutil.copytree(drawn, tmp_path / "hub")
    write_rooms(repository, "layout", 8, 0)
    snapshot = tmp_path / "snapshot"

    def download(name, repo_type, allow_patterns):
        assert (name, repo_type) == ("gaoyuan-ai/SA-BENCH", "dataset")
        for number, file in enumerate(list(repository.rglob("*.*"))):
            if any(fnmatch(str(file.relative_to(repository)), pattern) for pattern in allow_patterns):
                link = snapshot / file.relative_to(repository)
                link.parent.mkdir(parents=True, exist_ok=True)
                link.symlink_to(shutil.copy(file, tmp_path / f"blob{number}"))
        return str(snapshot)

    monkeypatch.setattr("sa_iqa.sources.snapshot_download", download)

    assert len(examples_of(read_data("recipe=lighting_prompt2"), "lighting")) == 16
    assert len(list(snapshot.rglob("*.*"))) == 16 + 4


def test_a_failed_download_suggests_the_alternatives(monkeypatch):
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_OFFLINE", True)

    with pytest.raises(InputError, match="Could not download.*data.root=.*data=demo"):
        read_data("recipe=lighting_prompt4", "data.hub_id=nobody/nothing")


@pytest.mark.parametrize("name", ["distortion", "harmony", "layout", "lighting"])
def test_each_fault_changes_a_seeded_room_more_as_it_grows(name):
    clean, again, mild, strong = (np.asarray(draw_room((1,), Faults(**{name: s})), float) for s in (0, 0, 0.15, 1))

    assert (clean == again).all()
    assert 0 < np.abs(mild - clean).mean() < np.abs(strong - clean).mean()


def test_brightness_does_not_solve_the_demo_and_its_words_match_its_ratings(tmp_path):
    write_rooms(tmp_path, "lighting", 48, 0)
    examples = examples_of(read(tmp_path), "lighting")
    brightness = [np.asarray(Image.open(example.image)).mean() for example in examples.values()]
    first = json.loads((tmp_path / TRAIN).read_text().splitlines()[0])

    assert abs(spearmanr(brightness, [example.mos for example in examples.values()]).statistic) < 0.5
    word = ["bad", "poor", "fair", "good", "excellent"][round(examples["lighting_0012"].mos) - 1]
    assert first["response"].endswith(f" {word}.")
