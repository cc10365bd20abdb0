"""The table trains by the command that was printed, and the page learns from it meanwhile."""

import os
import sys
from pathlib import Path

import pytest
from helpers import metrics_of, read_data, run
from rating_page import Page, brighter, brightness, rows_of, write_edits, write_photos

from sa_iqa import load_reward
from sa_iqa.rate.learning import Learner
from sa_iqa.rate.study import Study

ODD_NAMES = [
    "=1+1",
    "+a",
    "-a",
    "@a",
    "'=a",
    " a",
    'a "b", c',
    "a,1,3\nb",
    "a\rb",
    "a\\b",
    "<b>&",
    "50%41",
    "file:a",
    "[a]",
]
ODD_NAMES += [os.fsdecode(b"caf\xe9" * length) for length in range(1, 7) if sys.platform == "linux"]


def train(page, *more):
    run(*page.train, *more, "output_dir=run")
    return load_reward("run/model")


def estimate(dimensions, settings, **kind):
    return Learner(Study(Path("ratings.csv").resolve(), dimensions, settings=tuple(settings), **kind), lambda _: None)


def test_several_raters_and_dimensions_train_from_another_folder_though_one_stopped_halfway(quick):
    arguments = "--dimension", "lighting", "--dimension", "colour", "--output", "Ana's $HOME/my ratings.csv"
    page = Page(write_photos(24), *arguments, *quick)
    page.answer(brightness)
    page.answer(3, 5, rater="ben")
    page.post(page.queue("ben")["items"][0], 3, "ben")

    reward, data = train(page), read_data(*page.train[1:])

    assert reward.dimensions == ("lighting", "colour")
    assert [sum(each.raters for each in data.split(name, "all").examples) for name in reward.dimensions] == [30, 29]


def test_odd_names_and_prompts_stay_text_and_train_as_they_are(quick):
    files = sorted(Path(write_photos(20, ".")).glob("*.png"))
    files[: len(ODD_NAMES)] = [file.rename(f"{name}.png") for file, name in zip(files, ODD_NAMES, strict=False)]
    for index, file in enumerate(files):
        file.with_suffix(".txt").write_text(f'=SUM({index}), "x"\nb.png,2,3')
    page = Page(".", "--dimension", "alignment", *quick)
    page.answer(lambda names: 1 + len(names[0]) % 5, rater="@ana")

    train(page)
    examples = read_data(*page.train[1:]).split("alignment", "all").examples

    assert not any(cell.startswith(("=", "+", "-", "@")) for row in rows_of() for cell in row.values())
    assert {each.image.read_bytes(): each.prompt for each in examples} == {
        file.read_bytes(): f'=SUM({index}), "x" b.png,2,3' for index, file in enumerate(files)
    }
    assert Page(".").queue("@ana")["done"] == 20


@pytest.mark.parametrize(("arguments", "name"), [([], "preference"), (["--dimension", "lighting"], "lighting")])
def test_pairs_train_as_preferences(quick, arguments, name):
    page = Page(write_photos(40), "--pairs", *arguments, *quick)
    page.answer(brighter)
    page.answer(brighter, 5, "ben")

    scores = train(page).score(["photos/1-00.png", "photos/5-04.png"])[name]

    assert page.train[1] == "recipe=preferences" and scores[0] < scores[1]
    assert Page("photos", "--pairs").dimensions == [name]


@pytest.mark.parametrize(
    ("arguments", "judge", "name"),
    [([], brightness, "edit"), (["--pairs"], brighter, "edit"), (["--pairs", "--dimension", "look"], brighter, "look")],
)
def test_edits_train_as_edits(quick, arguments, judge, name):
    page = Page(write_edits(10, 2), *arguments, *quick)
    page.answer(judge)

    (result,) = train(page).score("1-0.png", source="source-0.png", instruction="Add a ball")

    assert page.train[1] == "recipe=edits" and list(metrics_of(Path("run"))) == [name] and 0 <= result.reward <= 1


def test_the_table_trains_with_no_further_setting_unless_the_command_describes_it():
    page = Page(write_photos(12), "--dimension", "lighting")
    page.answer(brightness)

    assert page.train[1:] == ["recipe=ratings", "data.table=ratings.csv"]
    assert list(read_data(*page.train[1:], "dimensions.lighting.robust=false").dimensions) == ["lighting"]
    own = "dimensions.look.column=lighting", "dimensions.look.range=1,5"
    assert list(read_data(*page.train[1:], *own).dimensions) == ["look"]


def test_the_file_beside_a_table_can_only_describe_its_columns():
    Page(write_photos(3)).answer(3)
    Path("ratings.csv.settings").write_text("\ufeffrecipe=ratings\r\n\r\nbackbone.name=someone/else", "utf-8")

    assert "ratings.csv.settings, line 3" in run("train", "recipe=ratings", "data.table=ratings.csv", status=2)


def test_the_command_still_trains_after_a_rated_image_is_deleted():
    (item, *_) = Page(write_photos(12)).answer(brightness)
    Path("photos", item["names"][0]).unlink()

    assert len(read_data(*Page("photos").train[1:]).split("quality", "all")) == 11


def test_it_learns_from_twenty_ratings_on_and_is_not_fooled_by_a_wrong_one(quick):
    page, learner = Page(write_photos(30)), estimate(("quality",), quick)
    page.answer(brightness, 19)
    assert learner.estimate()["estimates"] == {}
    page.answer(brightness)
    assert learner.estimate()["estimates"]["quality"]["interval"][0] > 0.5

    wrong = next(item for item in page.answer(brightness, rater="ben") if item["names"][0][0] == "5")
    for rater in ("ana", "ben"):
        page.post(wrong, 1, rater, before=5)
    found = learner.estimate()

    assert found["estimates"]["quality"]["n"] == 30 and found["held_out"]["quality"][wrong["id"]] > 3


def test_it_claims_nothing_for_ratings_that_are_noise(quick):
    Page(write_photos(40)).answer(lambda names: 1 + int(names[0][2:4]) // 5 * 3 % 5)

    assert estimate(("quality",), quick).estimate()["estimates"]["quality"]["interval"][0] < 0


@pytest.mark.parametrize("prompts", [False, True])
def test_it_learns_from_pairs(quick, prompts):
    for file in sorted(Path(write_photos(40)).iterdir()) * prompts:
        file.with_suffix(".txt").write_text(f"scene {int(file.stem[2:]) // 4}")
    pairs = Page("photos", "--pairs").answer(brighter)

    found = estimate(("preference",), quick, pairs=True).estimate()

    assert found["estimates"]["preference"]["value"] > 0.7
    assert found["held_out"]["preference"].keys() == {pair["id"] for pair in pairs}


def test_it_learns_from_edits_by_going_on_from_a_judge(quick):
    page = Page(write_edits(11, 2))
    edits = page.answer(brightness)
    train(page, *quick)

    found = estimate(("edit",), ["model=run/model", "trainer.accelerator=cpu"], edits=True).estimate()

    assert found["estimates"]["edit"]["value"] > 0.5 and found["held_out"]["edit"].keys() == {e["id"] for e in edits}


def test_a_model_is_neither_saved_nor_reviewed_too_early():
    page = Page(write_photos(3))
    page.answer(3)

    assert "at least 20 answers, and there are 3" in page.client.post("save", json={}).json()["error"]
    assert page.client.get("review?rater=ana").json() == {"error": "Save a model first."} and not Path("runs").exists()
