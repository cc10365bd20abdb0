import json

import numpy as np
import pandas as pd
import pytest
from brightness import Brightness, shares
from format_2.stored import blocks, thaw
from helpers import assert_same, metrics_of, picture, predictions_of, rated_rows, run, write_table
from PIL import Image, ImageDraw
from scenes import bars, see_by_colour
from scipy import stats

import sa_iqa
from benchmarks import students
from sa_iqa.distill import teacher
from sa_iqa.runs import compare


@pytest.fixture
def rows(tmp_path):
    (tmp_path / "in").mkdir()
    return [{"image": f"in/{row['image']}", "prompt": row["prompt"]} for row in rated_rows(tmp_path / "in", 48)]


@pytest.fixture
def distill(tmp_path, settings_for, monkeypatch):
    def start(reward, table, *more, status=0, folder="run"):
        name = "brightness" if isinstance(reward, Brightness) and reward.stand_in(monkeypatch, teacher) else reward
        table = write_table(tmp_path / "unrated.csv", table) if isinstance(table, list) else f"data.table={table}"
        quick = [*settings_for("siglip"), "trainer.max_epochs=0", f"output_dir={tmp_path / folder}"]
        return run("train", "recipe=distill", f"teacher={name}", table, *quick, *more, status=status)

    return start


def labels_of(folder):
    return pd.read_csv(folder / "labels.csv")


def test_a_student_agrees_with_its_teacher_on_unseen_prompts_and_says_whose_labels_it_had(distill, rows, tmp_path):
    printed = distill(reward := Brightness(), rows)

    folder = tmp_path / "run"
    labels, figures = labels_of(folder), metrics_of(folder)["bright"]
    assert_same(labels["teacher_score"].tolist(), [1 + 4 * shares(file)["bright"] for file in labels["image"]])
    assert labels.groupby("prompt")["split"].nunique().max() == 1
    assert sorted(sample.prompt for sample in reward.seen) == sorted(row["prompt"] for row in rows)
    assert figures["srcc"] > 0.85 and figures["teacher"]["name"] == "brightness"
    assert min(figures["seconds_per_image"], figures["teacher"]["seconds_per_image"]) > 0
    assert "the teacher, brightness" in printed and "seconds an image" in run("compare", folder)
    for file in ("model/README.md", "report.html"):
        assert "model-labelled, by the teacher brightness" in (folder / file).read_text()
    assert sa_iqa.load_reward(folder / "model").required == ("image",)  # As its teacher needs no prompt.


def test_a_teacher_is_not_timed_on_answers_from_its_cache(distill, rows, tmp_path, monkeypatch):
    monkeypatch.setattr(Brightness, "usage", {"requests": 0, "cached": 1, "prompt_tokens": 0, "completion_tokens": 0})

    printed = distill(Brightness(), rows)

    assert metrics_of(tmp_path / "run")["bright"]["teacher"]["seconds_per_image"] is None and "not timed" in printed


def test_a_teacher_of_several_dimensions_passes_on_each_and_its_own_fusion(distill, rows, tmp_path):
    distill(Brightness(("bright", "red")), rows)

    scores = labels_of(tmp_path / "run").pivot(index="image", columns="dimension", values="teacher_score")
    assert_same(scores["fused"].tolist(), scores[["bright", "red"]].min(axis=1).tolist())
    rewards, info = sa_iqa.load_reward(tmp_path / "run/model")(list(scores.index[:4]))
    assert list(info["dimensions"]) == ["bright", "red", "fused"]
    assert_same(rewards.tolist(), info["dimensions"]["fused"])


def test_a_stopped_run_asks_for_no_answer_twice_and_ends_as_an_unbroken_one(distill, rows, tmp_path):
    distill(Brightness(), rows, folder="whole")
    distill(stopped := Brightness(stops_after=36), rows, status=130)
    record = tmp_path / "run/.sa-iqa/answers.jsonl"
    record.write_bytes(record.read_bytes() + b'\n["0a1b", 0.')

    distill(resumed := Brightness(), rows)

    assert (len(stopped.seen), len(resumed.seen)) == (41, 7)
    assert not record.exists()
    pd.testing.assert_frame_equal(predictions_of(tmp_path / "run"), predictions_of(tmp_path / "whole"))


def test_a_row_that_the_teacher_refuses_is_named_and_never_gets_a_label(distill, rows, tmp_path):
    stopped = distill(Brightness(refuses=["005.png"]), rows, status=2)
    distill(Brightness(refuses=["005.png"]), rows, "data.skip_bad_rows=true")

    assert "unrated.csv, row 7: It names no level." in stopped and "data.skip_bad_rows=true" in stopped
    assert set(labels_of(tmp_path / "run")["id"]) == {row["image"] for row in rows} - {"in/005.png"}
    assert "row 7" in (tmp_path / "run/skipped.csv").read_text()


def test_the_teacher_is_not_asked_about_bad_data_or_rows_past_the_limit(distill, rows, tmp_path):
    reward = Brightness()

    assert "gone.png" in distill(reward, [*rows, {"image": "gone.png", "prompt": "x"}], status=2)
    assert "split of bright has no rows" in distill(reward, rows[:1], status=2) and not reward.seen
    distill(reward, rows, "data.limit=6")

    assert len(reward.seen) == len(labels_of(tmp_path / "run")) <= 18


def test_a_folder_gives_its_images_and_the_prompts_beside_them(distill, rows, tmp_path):
    for row in rows:
        (tmp_path / row["image"]).with_suffix(".txt").write_text(f"={row['prompt']}\r\n", encoding="utf-8-sig")

    distill(reward := Brightness(), tmp_path / "in")

    assert {sample.prompt for sample in reward.seen} == {f"={row['prompt']}" for row in rows}
    assert labels_of(tmp_path / "run")["prompt"].str.startswith("'=scene").all()


def test_a_teacher_that_tells_no_images_apart_is_refused(distill, tmp_path):
    (tmp_path / "in").mkdir()
    for index in range(20):
        pixels = np.asarray(picture(index), float)
        Image.fromarray((pixels - pixels.mean() + 128).round().astype(np.uint8)).save(tmp_path / f"in/{index}.png")

    assert "almost the same bright" in distill(Brightness(), tmp_path / "in", status=2)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["train", "recipe=distill", "data.table=a.csv"], "as in teacher=judge.yaml"),
        (["train", "recipe=distill", "teacher=measured-edit"], "Name the unrated images"),
        (["train", "recipe=distill", "teacher=measured-edit", "data.table=a.csv", "task=scale"], "Remove task=scale"),
        (["train", "recipe=lighting_prompt4", "teacher=starter"], "belongs to recipe=distill"),
        (["eval", "recipe=distill", "teacher=starter", "data.table=a.csv"], "is for train.py"),
    ],
)
def test_a_wrong_command_names_its_fix(arguments, message, tmp_path):
    assert message in run(*arguments, f"output_dir={tmp_path}", status=2)


@pytest.mark.parametrize("part", ["measured", "learned"])
def test_a_student_of_edits_learns_all_but_the_measured_factor_of_a_trained_teacher(part, tmp_path):
    rows = []
    for index in range(16):
        image = blocks(index, 128, (12, 12), 8)
        image.save(tmp_path / f"source{index}.png")
        if index % 4:
            ImageDraw.Draw(image).ellipse((10, 30, 22 + 4 * index, 42 + 3 * index), (250, 10 * index, 0))
        image.save(tmp_path / f"{index}.png")
        rows.append({"image": tmp_path / f"{index}.png", "source": tmp_path / f"source{index}.png"})
    table = pd.DataFrame(rows).astype(str).assign(instruction="Add a ball")
    start = {"model": thaw("edit_ordinal", tmp_path, 2), "trainer": {"accelerator": "cpu"}}
    name = "measured-edit" if part == "measured" else str(start["model"])

    done = sa_iqa.train(recipe="distill", teacher=name, data={"table": table}, output_dir=tmp_path / "run", **start)

    labels = labels_of(done.folder).merge(table, on="image")
    sources = [{"source": file} for file in labels["source"]]
    _, info = sa_iqa.load_reward(name)(list(labels["image"]), prompts="Add a ball", metadata=sources)
    assert len(labels) == 16 and isinstance(done.model, sa_iqa.EditReward)
    assert_same(labels["teacher_score"].tolist(), [1 + 4 * share for share in info["dimensions"][part]])


def test_a_teacher_of_scale_gives_each_pair_its_level_and_a_missing_object_gets_none(distill, tmp_path, monkeypatch):
    see_by_colour(monkeypatch)
    rows, levels = [], {}
    for index in range(15):
        length = (36, 70, 100, 140, 200)[index % 5] - index // 5
        bars(("cup", 50), ("laptop", length, 10 * index), size=(480, 320))[0].save(tmp_path / f"{index}.png")
        rows.append({"image": f"{index}.png", "anchor": "cup", "target": "laptop", "lengths_cm": json.dumps([10, 20])})
        levels[f"{index}.png, cup, laptop"] = 1 + index % 5
    bars(("cup", 50))[0].save(tmp_path / "alone.png")

    distill("measured-scale", [*rows, rows[0] | {"image": "alone.png"}], "data.near_copies=false")

    assert labels_of(tmp_path / "run").set_index("id")["teacher_score"].to_dict() == levels
    assert "row 17" in (tmp_path / "run/skipped.csv").read_text()
    assert isinstance(sa_iqa.load_reward(tmp_path / "run/model"), sa_iqa.ScaleReward)


def test_the_benchmark_sets_a_student_and_its_teacher_against_people(backbones, tmp_path, monkeypatch, capsys):
    Brightness().stand_in(monkeypatch, teacher).stand_in(monkeypatch, compare)
    rows = rated_rows(tmp_path, 40)
    write_table(tmp_path / "unrated.csv", rows[:28])
    write_table(tmp_path / "rated.csv", rows[28:])
    quick = [f"backbone.name={backbones['siglip']}", "trainer.max_epochs=0", "training.robust=false"]
    quick += ["trainer.accelerator=cpu", "evaluation.probe_images=0"]

    students.main("brightness", tmp_path / "unrated.csv", tmp_path / "run", quick, 24, tmp_path / "rated.csv", "1,5")

    printed = capsys.readouterr().out
    assert len(labels_of(tmp_path / "run")) == 24 and "times as fast" in printed
    bright = [shares(tmp_path / row["image"])["bright"] for row in rows[28:]]
    expected = stats.spearmanr(bright, [row["mos"] for row in rows[28:]]).statistic
    assert f"| brightness | {expected:.3f} " in printed and f"| {tmp_path / 'run/model'} | " in printed
