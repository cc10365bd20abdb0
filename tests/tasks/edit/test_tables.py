"""Training the judge on flat tables of edits: with no ratings, with ratings, and with preferences."""

import re
import shutil

import numpy as np
import pytest
import torch
from helpers import load_model, metrics_of, picture, predictions_of, read_data, run, write_table
from PIL import Image, ImageDraw
from scenes import write_coco

from benchmarks import edit_folds, real_edits
from sa_iqa import EditReward, InputError
from sa_iqa.models.manifest import Manifest

RATED = ["recipe=edits", "dimensions.edit.column=overall", "dimensions.edit.range=0,10"]


def two_turns(folder, first=0):
    """Two turns on each of 12 pictures. The second edits the first's result, and the brighter ball is the better."""
    rows = []
    for photo in range(first, first + 12):
        image = Image.fromarray(np.asarray(picture(photo, (12, 12))).repeat(8, 0).repeat(8, 1))
        image.save(folder / f"{photo}-0.png")
        for turn, thing in ((1, "ball"), (2, "moon")):
            rating = (3 * photo + 5 * turn) % 11
            ImageDraw.Draw(image).ellipse((40 * turn - 30, 30, 40 * turn, 60), (250, 25 * rating, 0))
            image.save(folder / f"{photo}-{turn}.png")
            files = {"source": folder / f"{photo}-{turn - 1}.png", "image": folder / f"{photo}-{turn}.png"}
            rows.append(files | {"instruction": f"Add a {thing}", "overall": rating, "looks": 10 - rating})
    return rows


@pytest.fixture(scope="module")
def rows(tmp_path_factory):
    return two_turns(tmp_path_factory.mktemp("edits"))


@pytest.fixture(scope="module")
def judge(rows, settings_for, tmp_path_factory):
    folder = tmp_path_factory.mktemp("unrated")
    fractions = "data.test_fraction=0.3", "data.val_fraction=0.4"
    table = write_table(
        folder / "edits.csv", [{key: row[key] for key in ("source", "image", "instruction")} for row in rows]
    )
    run("train", "recipe=edits_unrated", table, *fractions, *settings_for("siglip"), f"output_dir={folder / 'run'}")
    return folder / "run"


@pytest.fixture(scope="module")
def rated(rows, judge, tmp_path_factory):
    folder = tmp_path_factory.mktemp("rated")
    looks = "dimensions.looks.range=0,10", "trainer.accelerator=cpu", "cross_validate=false"
    run(
        "train",
        *RATED,
        *looks,
        write_table(folder / "edits.csv", rows),
        f"model={judge / 'model'}",
        f"output_dir={folder / 'run'}",
    )
    return folder / "run"


def test_unrated_edits_are_judged_against_their_counterfactuals(judge):
    rows, checks = predictions_of(judge), metrics_of(judge)["edit"]["checks"]

    assert set(rows.query("note_outcome in ['real', 'undone']")["mos"]) == {5}
    assert set(rows.query("note_outcome in ['reversed', 'another_instruction', 'lettered']")["mos"]) == {1}
    assert checks["judge: a real edit outranks its reverse"]["n"] == (rows["note_outcome"] == "real").sum()


def test_a_further_round_adds_cutouts_as_sound_edits_and_fits_only_the_named_parts(judge, tmp_path):
    table = write_table(tmp_path / "edits.csv", two_turns(tmp_path, 20)[::2])
    more = f"data.cutouts={write_coco(tmp_path / 'coco')}", "dimensions.edit.parts=[flaws]", "trainer.max_epochs=0"
    shares = "data.test_fraction=0.3", "data.val_fraction=0.4", "evaluation.split=val"

    run(
        "train",
        "recipe=edits_unrated",
        table,
        *more,
        *shares,
        f"model={judge / 'model'}",
        f"output_dir={tmp_path / 'run'}",
    )

    old, new = (EditReward(each / "model").model.dimensions["edit"].head.state() for each in (judge, tmp_path / "run"))
    added = predictions_of(tmp_path / "run").query("note_outcome == 'cut-out'")
    assert {name for name in old if not torch.equal(old[name], new[name])} == {
        "score_head.flaws",
        "score_head.flaw_bias",
    }
    assert len(added) and set(added["note_defaced"]) == {0} and added["note_done"].isna().all()


def test_a_table_gives_the_same_counterfactuals_in_any_folder(rows, backbones, tmp_path):
    made = []
    for folder in (tmp_path / "here", tmp_path / "there"):
        shutil.copytree(rows[0]["image"].parent, folder)
        moved = [{key: folder / row[key].name for key in ("source", "image")} for row in rows[:8:2]]
        table = write_table(folder / "edits.csv", [row | {"instruction": "Add a ball"} for row in moved])
        data = read_data("recipe=edits_unrated", table, f"backbone.name={backbones['siglip']}")
        made.append([(each.content, each.prompt, each.mos) for each in data.split("edit", "all").examples])

    assert made[0] == made[1] != []


def test_the_reward_is_the_product_of_its_three_parts_and_repeats_the_runs_score(judge, rows):
    tested = predictions_of(judge).query("note_outcome == 'real'").iloc[0]
    row = next(row for row in rows if str(row["image"]) == tested["note_real"])
    reward = EditReward.from_pretrained(judge / "model", device="cpu")

    (own,) = reward.score(row["image"], source=row["source"], instruction=row["instruction"])
    weighted, info = reward([row["image"]], prompts=row["instruction"], metadata=row, weights={"kept": 1})

    assert own.learned_reward == pytest.approx((tested["score_pred"] - 1) / 4, abs=1e-4)
    assert own.reward == pytest.approx(own.done * own.kept * own.natural, abs=1e-6)
    assert weighted[0] == pytest.approx(own.kept) and info["dimensions"]["done"] == pytest.approx([own.done])


def test_with_a_target_and_no_instruction_it_judges_what_it_can(judge, rows):
    mask = np.zeros((96, 96), bool)
    mask[30:60, 10:40] = True

    (own,) = EditReward.from_pretrained(judge / "model").score(
        rows[0]["image"], source=rows[0]["source"], masks=[mask], target=0
    )

    assert own.done > 0.99 and own.reward == pytest.approx(own.done * own.kept * own.natural, abs=1e-6)


def test_ratings_train_every_dimension_from_the_earlier_judge_and_the_reward_repeats_them(rated):
    tested = predictions_of(rated)
    row = tested.iloc[0]

    (own,) = EditReward.from_pretrained(rated / "model").score(
        row["note_edit"], source=row["note_source"], instruction=row["prompt"]
    )

    expected = {each.dimension: (each.score_pred - 1) / 4 for each in tested[tested["id"] == row["id"]].itertuples()}
    assert own.scores == pytest.approx(expected, abs=1e-4) and own.learned_reward == pytest.approx(
        np.mean([*expected.values()]), abs=1e-4
    )
    assert all(metrics_of(rated)[name]["srcc"] > 0.5 for name in ("edit", "looks"))
    # The two ratings are opposites, and both start from one judge, so all that parts them has been learned.
    apart = tested.pivot(index="id", columns="dimension", values=["score_pred", "mos"])
    assert (apart["score_pred"]["edit"] - apart["score_pred"]["looks"]).corr(apart["mos"]["edit"]) > 0.5
    assert all(spec.origin.earlier for spec in Manifest.read(rated / "model").dimensions.values())


def test_few_rated_edits_are_cross_validated_beside_the_earlier_judge(rows, judge, tmp_path):
    table = write_table(tmp_path / "edits.csv", rows)

    run("train", *RATED, table, f"model={judge / 'model'}", "trainer.accelerator=cpu", f"output_dir={tmp_path / 'run'}")

    figures, tested = metrics_of(tmp_path / "run")["edit"], predictions_of(tmp_path / "run")
    assert figures["fitted_on"] == len(rows) > figures["n"] and figures["srcc"] > max(0.5, figures["earlier"]["srcc"])
    assert (tested.groupby(tested["note_edit"].str.rpartition("-")[0])["fold"].nunique() == 1).all()
    assert load_model(tmp_path / "run/model", kind="edit").dimensions["edit"].head.ratings == len(rows)


def test_the_report_shows_the_crops_that_the_judge_saw(rated):
    shown = Image.open(predictions_of(rated)["note_picture"].iloc[0])

    assert shown.width > 2 * 224 < shown.height and "Add a " in (rated / "report.html").read_text()


@pytest.mark.parametrize("seed", range(3))
def test_rows_that_share_a_source_or_a_result_share_a_split(rows, backbones, tmp_path, seed):
    # The first picture's last result is also an answer to the second picture, and a blank answers many.
    joined = rows[2] | {"image": rows[1]["image"], "instruction": "Show the other one"}
    Image.new("RGB", (96, 96)).save(tmp_path / "blank.png")
    blanks = [row | {"image": tmp_path / "blank.png"} for row in rows[4::2]]
    table = write_table(tmp_path / "edits.csv", [*rows, joined, *blanks])

    data = read_data(*RATED, table, f"backbone.name={backbones['siglip']}", f"data.split_seed={seed}")

    photos = [
        {each.notes["source"].rpartition("/")[2].partition("-")[0] for each in own.examples}
        for own in data.splits["edit"].values()
    ]
    assert all(photos) and sum(map(len, photos)) == 12 and any({"0", "1"} <= own for own in photos)


def test_a_training_row_whose_source_is_a_test_rows_result_is_left_out(rows, backbones, tmp_path):
    tables = (
        write_table(tmp_path / "train.csv", rows[1:]),
        write_table(tmp_path / "test.csv", rows[:1]).replace("table", "test_table", 1),
    )

    data = read_data(*RATED, *tables, f"backbone.name={backbones['siglip']}")

    assert data.left_out_counts("edit") == {"A copy of an image in another split": 1}


def test_preferences_between_results_train_with_no_further_settings(rows, settings_for, tmp_path):
    pairs = []
    for row in rows[::2]:
        ImageDraw.Draw(worse := Image.open(row["source"])).ellipse((10, 30, 40, 60), "navy")
        worse.save(tmp_path / row["image"].name)
        sides = {"chosen": row["image"], "rejected": tmp_path / row["image"].name}
        pairs.append({"source": row["source"], "instruction": row["instruction"]} | sides)
    table = write_table(tmp_path / "pairs.csv", pairs)

    run(
        "train",
        "recipe=edits",
        table,
        *settings_for("siglip"),
        "trainer.max_epochs=0",
        f"output_dir={tmp_path / 'run'}",
    )

    assert metrics_of(tmp_path / "run")["edit"]["pair_accuracy"] == 1


@pytest.mark.parametrize(
    ("change", "settings", "cause"),
    [
        ({"source": "absent.png"}, RATED, r"row 2: .*absent\.png"),
        ({"instruction": ""}, RATED, "row 2: instruction is empty"),
        ({"instruction": "Make the second cup red"}, RATED, "row 2: .*where counting starts"),
        ({}, [*RATED, "data.source_column=before"], "data.source_column"),
        ({}, ["recipe=edits"], "If the table holds ratings, set dimensions.edit.column"),
    ],
)
def test_a_bad_table_is_named_with_its_fix(rows, backbones, tmp_path, change, settings, cause):
    table = write_table(tmp_path / "edits.csv", [rows[0] | change, *rows[1:]])

    with pytest.raises(InputError, match=cause):
        read_data(*settings, table, f"backbone.name={backbones['siglip']}")


@pytest.mark.slow
def test_the_benchmarks_agree_that_a_brighter_ball_is_better(rows, judge, backbones, tmp_path, capsys):
    more = [row | {"edited": row["image"], "photo": index // 2, "alignment": 9} for index, row in enumerate(rows)]
    write_table(tmp_path / "all.csv", more)
    write_table(tmp_path / "few.csv", more[:4])

    real_edits.agreement(tmp_path / "few.csv", str(judge / "model"))
    edit_folds.main(tmp_path / "all.csv", folds=2, encoder=str(backbones["siglip"]))

    printed = capsys.readouterr().out
    assert "0 of 4 edits were refused" in printed and "beats the unchanged source: 100.0% of 4" in printed
    assert float(re.search(r"other folds' ratings: (\S+)", printed)[1]) > 0.3
