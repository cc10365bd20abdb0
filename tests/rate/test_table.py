"""No answer is lost or doubled, whatever happens to the table."""

import errno
import os
import stat
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from helpers import run
from rating_page import Page, brightness, rows_of, write_photos

TABLE = Path("ratings.csv")


@pytest.fixture
def page():
    return Page(write_photos(6), "--dimension", "lighting")


def test_an_answer_is_in_the_table_when_the_server_replies(page):
    first, second, *_ = page.queue()["items"]

    after = page.post(first, 4).json()

    assert rows_of() == [{"image": f"photos/{first['names'][0]}", "rater": "ana", "lighting": "4"}]
    assert (after["items"][0], after["done"], after["total"]) == (second, 1, 6)


def test_a_new_start_resumes_past_answers_and_skips_with_the_tables_own_dimension(page):
    page.answer(3, 2)
    skipped, following, *_ = page.queue()["items"]
    page.client.post("skip", json={"rater": "ana", "item": skipped["id"], "skipped": True})

    again = Page("photos")

    assert "Rating lighting as ana: 2 of 6 images done." in again.printed
    assert (again.queue()["items"][0], again.queue()["skipped"], len(rows_of())) == (following, 1, 2)
    assert skipped in again.queue("ben")["items"]
    assert (
        again.client.post("skip", json={"rater": "ana", "item": None, "skipped": False}).json()["items"][0] == skipped
    )


def test_an_answer_that_is_sent_twice_counts_once_and_a_stale_one_replaces_nothing(page):
    item = page.queue()["items"][0]

    assert [page.post(item, answer).status_code for answer in (4, 4, 2)] == [200, 200, 409]
    assert [row["lighting"] for row in rows_of()] == ["4"]
    assert page.post(item, 2, before=4).status_code == 200 and [row["lighting"] for row in rows_of()] == ["2"]


def test_taking_back_the_only_answer_leaves_a_table_that_resumes(page):
    (item,) = page.answer(4, 1)

    assert page.post(item, None, before=4).json()["items"][0] == item and rows_of() == []
    assert Page("photos", "--dimension", "lighting").answer(5, 1) == [item]
    assert len(rows_of()) == 1 and [file.name for file in Path().glob("*.csv")] == [TABLE.name]


def test_a_full_disk_keeps_the_table_and_the_item_until_there_is_room(page, monkeypatch):
    page.answer(3, 2)
    before, item = TABLE.read_bytes(), page.queue()["items"][0]

    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        refused = page.post(item, 5)

    assert refused.status_code == 507 and "no room" in refused.json()["error"]
    assert TABLE.read_bytes() == before and page.queue()["items"][0] == item and not list(Path().glob("*.partial"))
    assert page.post(item, 5).json()["done"] == len(rows_of()) == 3


def test_two_servers_on_one_table_keep_each_others_rows():
    pages = {name: Page(write_photos(20)) for name in ("ana", "ben")}

    with ThreadPoolExecutor(2) as pool:
        list(pool.map(lambda name: pages[name].answer(brightness, rater=name), pages))

    assert len({(row["image"], row["rater"]) for row in rows_of()}) == len(rows_of()) == 40
    assert pages["ana"].status()["raters"] == {"ana": 20, "ben": 20}


def test_a_change_by_hand_while_it_runs_is_kept_with_its_columns_and_the_files_mode(page):
    page.answer(3, 2)
    header, first, _ = TABLE.read_text().splitlines()
    TABLE.write_text(f'{header},My notes,offset\n{first[:-1]}4.5,"dim, but nice",-3\n')
    TABLE.chmod(0o640)

    page.answer(2, 1)

    assert [list(row.values())[2:] for row in rows_of()] == [["4.5", "dim, but nice", "-3"], ["2", "", ""]]
    assert stat.S_IMODE(TABLE.stat().st_mode) == 0o640 and not Path("ratings.yours.csv").exists()


def test_a_table_that_excel_saved_resumes_and_that_version_is_kept(page):
    saved = "\ufeffMy ratings;;\r\nImage;Rater;Lighting\r\nphotos\\1-00.png;ana;4,0\r\n;;\r\n".encode()
    TABLE.write_bytes(saved)

    again = Page("photos")
    answered = again.answer(2)

    assert len(answered) == 5 and rows_of()[0] == {"Image": "photos\\1-00.png", "Rater": "ana", "Lighting": "4,0"}
    assert Path("ratings.yours.csv").read_bytes() == saved and TABLE.read_text().startswith("\ufeff")


def test_a_table_that_is_broken_while_it_runs_is_named_and_left_alone(page):
    page.answer(3, 1)
    item = page.queue()["items"][0]
    TABLE.write_text(broken := TABLE.read_text().replace(",3", ",33"))

    assert "row 2: lighting is 33" in page.post(item, 4).json()["error"] and TABLE.read_text() == broken


def test_a_table_that_is_removed_while_it_runs_comes_back_whole(page):
    page.answer(3, 2)
    TABLE.unlink()

    page.answer(3, 1)

    assert len(rows_of()) == 3


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"image,mos\na.png,71\n", "has no column 'rater'"),
        (b"A note to myself\n", "has no rows"),
        (b"image_a,image_b,rater,winner\na.png,b.png,ana,a\n", "has no column 'image'"),
        (b"image,rater,quality\na.png,ana,71\n", "row 2: quality is 71, outside 1 to 5"),
        (b"image,rater,quality\na.png,ana,1\n./a.png,ana,2\n", "row 3: ana also answered at"),
        (b"image,rater,lighting\na.png,ana,4\nb.png,ana,n/a\n", "row 3: lighting is 'n/a'"),
        (b"image,rater,quality\na.png,,1\n", "row 2: rater is empty"),
        (b"image,rater,quality\ncaf\xe9.png,ana,1\n", "not UTF-8"),
    ],
)
def test_an_output_that_is_another_table_is_refused_and_untouched(content, message):
    TABLE.write_bytes(content)

    assert message in run("rate", write_photos(2), "--no-learn", status=2) and TABLE.read_bytes() == content


def test_a_further_dimension_joins_the_rows_that_are_there(page):
    page.answer(3, 2)

    Page("photos", "--dimension", "lighting", "--dimension", "colour").answer(5, 3)

    assert [(row["lighting"], row["colour"]) for row in rows_of()] == [("3", "5"), ("3", "5"), ("5", "5")]


def test_a_linked_output_stays_a_link():
    Path("elsewhere").mkdir()
    TABLE.symlink_to("elsewhere/real.csv")

    Page(write_photos(2)).answer(3)

    assert TABLE.is_symlink() and rows_of()[0]["image"].startswith("../photos/")
