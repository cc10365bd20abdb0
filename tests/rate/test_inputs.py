"""What is listed, how it is shown, and who may ask for it."""

import io
import os
import subprocess
import sys
from collections import Counter
from pathlib import Path

import numpy as np
import pytest
from helpers import picture, run
from PIL import ExifTags, Image
from rating_page import Page, rows_of, write_edits, write_photos

from sa_iqa.data_modules.base import _RESERVED
from sa_iqa.rate.agreement import alpha
from sa_iqa.rate.study import can_be_dimension


def shown(page, size="screen"):
    reply = page.client.get(f"image/{page.queue()['items'][0]['id']}/0", params={"size": size})
    return Image.open(io.BytesIO(reply.content))


@pytest.mark.parametrize("name", ["a.heic", "a.tiff", "deep.png", "a.ppm"])
def test_a_file_that_browsers_cannot_show_is_sent_as_one_that_they_can(name):
    grey = np.full((40, 60), 100, np.uint8)
    Image.fromarray(grey.astype(np.uint16) * 257 if name == "deep.png" else grey).save(name)

    image = shown(Page(name))

    assert (image.format, image.size) == ("JPEG", (60, 40)) and np.abs(np.asarray(image, int) - 100).max() <= 2


def test_a_photograph_is_upright_and_at_full_size_has_every_pixel():
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    picture(0, (3000, 100)).save("a.jpg", exif=exif)
    page = Page("a.jpg")

    assert shown(page).size == (85, 2560)
    assert np.array_equal(shown(page, "full"), np.rot90(Image.open("a.jpg"), -1))


@pytest.mark.parametrize("spoil", [lambda path: path.write_bytes(path.read_bytes()[:99]), Path.unlink])
def test_a_bad_image_is_named_and_passed_over(spoil):
    page = Page(write_photos(3))
    item = page.queue()["items"][0]
    spoil(Path("photos", name := item["names"][0]))

    assert [page.client.get(f"image/{item['id']}/0").status_code for _ in range(2)] == [410, 410]
    assert [name in sentence for sentence in page.status()["passed_over"]] == [True]
    assert page.queue()["total"] == 2 and item not in page.queue()["items"]


def test_prompts_come_from_beside_the_images_and_one_that_cannot_be_read_is_named():
    write_photos(3)
    Path("photos/1-00.txt").write_text("a dark\nroom")
    Path("photos/2-01.png.txt").write_text("a café", "latin-1")
    page = Page("photos")

    page.answer(3)

    assert {row["image"]: row["prompt"] for row in rows_of()} == {
        "photos/1-00.png": "a dark room",
        "photos/3-02.png": "",
    }
    assert "2-01.png.txt cannot be read as text" in page.printed


def test_a_table_lists_images_from_its_own_folder_and_its_bad_rows_are_named():
    write_photos(2, "data/photos")
    Path("data/list.csv").write_text(
        "file;text\nphotos/1-00.png;a cat\n;a dog\nphotos/1-00.png;a cow\nphotos/2-01.png;"
    )

    page = Page("data/list.csv", "--image-column", "file", "--prompt-column", "text")

    assert {item["names"][0]: item["prompt"] for item in page.queue()["items"]} == {"1-00.png": "a cat", "2-01.png": ""}
    assert "row 3: file is empty" in page.printed and "1-00.png is listed again" in page.printed


def test_the_order_is_shuffled_and_stays_when_images_are_added():
    first = [item["names"][0] for item in Page(write_photos(12), "-o", "a.csv").answer(3)]
    second = [item["names"][0] for item in Page(write_photos(20), "-o", "b.csv").answer(3)]

    assert first != sorted(first) and [name for name in second if name in first] == first


def test_pairs_share_a_prompt_and_every_image_has_a_turn_before_any_has_two():
    for index, file in enumerate(sorted(Path(write_photos(13)).iterdir())):
        file.with_suffix(".txt").write_text(f"scene {index // 6}")
    page = Page("photos", "--pairs")

    pairs = page.answer("a")

    assert all(
        Path("photos", name).with_suffix(".txt").read_text() == p["prompt"] for p in pairs for name in p["names"]
    )
    assert list(Counter(name for pair in pairs[:6] for name in pair["names"]).values()) == [1] * 12
    assert len({frozenset(pair["names"]) for pair in pairs}) == len(pairs) > 6
    assert "5-09.png has no other image with its prompt" in page.printed


def test_a_second_rater_starts_with_the_first_ones_pairs_though_the_folder_has_grown():
    rated = Page(write_photos(8), "--pairs").answer("a", 4)

    assert Page(write_photos(15), "--pairs").answer("b", 4, "ben") == rated


def test_a_table_may_give_the_pairs():
    write_photos(3)
    Path("pairs.csv").write_text("image_a,image_b\nphotos/3-02.png,photos/1-00.png\nphotos/2-01.png,photos/2-01.png")

    assert [pair["names"] for pair in Page("pairs.csv").answer("tie")] == [["3-02.png", "1-00.png"]]


def test_an_edit_comes_with_its_source_and_instruction():
    page = Page(write_edits(1, 1))

    (item,) = page.answer(4)

    assert (item["names"], item["prompt"]) == (["source-0.png", "1-0.png"], "Add a ball")
    assert list(rows_of()[0].items()) == [
        *{
            "source": "source-0.png",
            "instruction": "Add a ball",
            "image": "1-0.png",
            "rater": "ana",
            "edit": "4",
        }.items()
    ]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("nowhere", "nowhere does not exist"),
        ("empty", "empty holds no images"),
        ("backbone=fast", "Name a folder"),
        ("photos --output ratings.xlsx", "must be a file that ends in .csv"),
        ("list.csv --output list.csv", "is one of the inputs"),
        ("list.csv", "No file that list.csv names under image exists"),
        ("list.csv --edits", "has no column 'source' or 'instruction'"),
        ("photos --edits", "photos is no table"),
        ("photos --dimension overall", "such as overall_rating"),
        ("photos --dimension 3d", "start with a letter"),
        ("photos --dimension a --dimension A", "named twice"),
        ("photos --pairs --dimension a --dimension b", "Pairs train one dimension"),
        ("photos/1-00.png --pairs", "nothing to rate"),
        ("photos --token a/b", "--token holds only"),
    ],
)
def test_a_wrong_command_says_why_and_writes_nothing(arguments, message):
    write_photos(2)
    Path("empty").mkdir()
    Path("list.csv").write_text("image\nmissing.png\n")

    assert message in run("rate", *arguments.split(), "--no-learn", status=2)
    assert sorted(os.listdir()) == ["empty", "list.csv", "photos"]  # noqa: PTH208


def test_no_name_that_training_refuses_can_be_rated():
    names = [*_RESERVED.pattern.partition("|.*")[0].split("|"), "a-namer", "a-baseline", "a-fitted"]

    assert all(map(_RESERVED.fullmatch, names)) and not any(map(can_be_dimension, names))


def test_the_server_does_not_wait_for_torch():
    code = "import sys, sa_iqa.cli, sa_iqa.rate.app; sys.exit('torch' in sys.modules)"

    subprocess.run([sys.executable, "-c", code], check=True, cwd=Path(__file__).parents[2])


def test_every_route_needs_the_token():
    page = Page(write_photos(1))
    item, root = page.queue()["items"][0]["id"], page.url.rsplit("/", 2)[0]
    paths = ["", "rating.js", "study", "status", "queue?rater=ana", f"image/{item}/0"]

    assert {page.client.get(path).status_code for path in paths} == {200}
    for start in (f"{root}/", f"{root}/wrong/", f"{root}/é/", f"{page.url[:-1]}x/"):
        assert {page.client.get(start + path).status_code for path in paths} == {401}
        assert page.client.post(f"{start}save", json={}).status_code == 401
    assert page.url.startswith("http://127.0.0.1:") and Page("photos").url.split("/")[3] != page.url.split("/")[3]


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "https://example.org"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
        {"Host": "example.org"},
        {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "image"},
        {"Sec-Fetch-Site": "same-site"},
    ],
)
def test_another_origin_is_refused_though_it_has_the_token(headers):
    page = Page(write_photos(1))
    item = page.queue()["items"][0]
    page.client.headers.update(headers)

    assert page.post(item, 3).status_code == page.client.get(f"image/{item['id']}/0").status_code == 403
    assert not Path("ratings.csv").exists()


def test_only_listed_images_are_served():
    page = Page(write_photos(1))
    picture(9).save("photos/later.png")
    item = page.queue()["items"][0]["id"]

    for path in ("image/later.png/0", f"image/{item}/1", "photos/later.png", "%2e%2e/app.py", "image/..%2Flater.png/0"):
        assert page.client.get(path).status_code == 404


@pytest.mark.parametrize(
    "given", [{"answer": 6}, {"answer": "a"}, {"dimension": "other"}, {"rater": " "}, {"rater": "x" * 9999}]
)
def test_a_wrong_answer_is_refused(given):
    page = Page(write_photos(1))

    assert page.post(page.queue()["items"][0], **{"answer": 3} | given).is_client_error
    assert not Path("ratings.csv").exists()


def test_alpha_is_that_of_krippendorffs_own_example():
    units = [[1, 1, 1], [2, 2, 3, 2], [3] * 4, [3] * 4, [2] * 4, [1, 2, 3, 4], [4] * 4, [1, 1, 2, 1], [2] * 4]

    assert alpha([*units, [5, 5, 5], [1, 1]]) == pytest.approx(0.849, abs=5e-4)
    assert alpha([[3, 3], [3, 3]]) is None


def test_the_rater_who_disagrees_stands_out():
    page = Page(write_photos(10))
    for rater in ("ana", "ben", "cy"):
        page.answer(lambda names: int(names[0][0]), rater=rater)
    page.answer(lambda names: 6 - int(names[0][0]), 8, rater="dee")

    found = page.status()["agreement"]["quality"]

    assert found["shared"] == 10 and found["raters"]["dee"] < 0 < found["alpha"] < found["raters"]["ana"]
