"""Teachers, judges of generators and rows of compare that a YAML file or a mapping describes."""

import sys

import pandas as pd
import pytest
import yaml
from helpers import DEMO, metrics_of, picture, rated_rows, run, write_table
from scipy import stats

import sa_iqa
from benchmarks.serving import serving_here

FUNCTIONS = """
from pathlib import Path
import numpy as np

def bright(images, prompts, metadata):
    return [np.mean(image) / 255 for image in images]

def stated(images, prompts, metadata):
    with Path("asked.txt").open("a") as file:
        file.write("." * len(images))
    is_down = Path("down").exists() and Path("asked.txt").stat().st_size > 33
    return None if is_down else [float(row["mos"]) for row in metadata]
"""


@pytest.fixture
def table(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "teachers.py").write_text(FUNCTIONS)
    yield write_table(tmp_path / "rows.csv", rated_rows(tmp_path, 39))
    sys.modules.pop("teachers", None)


def described(path, **values):
    path.write_text(yaml.safe_dump(values))
    return path


def test_a_mapping_teaches_from_the_tables_columns_and_an_outage_skips_no_row(table, backbones, tmp_path):
    teacher = {"kind": "function", "function": "teachers:stated", "range": [1, 5]}
    settings = {"recipe": "distill", "teacher": teacher, "data": {"table": "rows.csv", "skip_bad_rows": True}}
    settings |= {"backbone": {"name": backbones["siglip"]}, "training": {"robust": False}, "output_dir": "run"}
    settings |= {"trainer": {"max_epochs": 0, "accelerator": "cpu"}, "evaluation": {"probe_images": 0}}
    rows = pd.read_csv("rows.csv")
    rows.drop(columns="prompt").to_csv("rows.csv", index=False)
    (tmp_path / "down").touch()
    with pytest.raises(sa_iqa.InputError, match="one number for each image"):
        sa_iqa.train(**settings)
    (tmp_path / "down").unlink()

    folder = sa_iqa.train(**settings).folder

    labels = pd.read_csv(folder / "labels.csv").set_index("id")["teacher_score"]
    assert labels.to_dict() == pytest.approx(rows.set_index("image")["mos"].to_dict(), abs=1e-5)
    assert len((tmp_path / "asked.txt").read_text()) == 39 + 6  # The batch that failed is asked for again.
    assert "model-labelled, by the teacher function: teachers:stated" in (folder / "model/README.md").read_text()


def student_of(teacher, backbone, **more):
    quick = {"trainer": {"max_epochs": 0, "accelerator": "cpu"}, "evaluation": {"probe_images": 0}}
    given = {"data": {"table": "rows.csv"}, "backbone": {"name": backbone}, "output_dir": "run"}
    return sa_iqa.train(recipe="distill", teacher=teacher, **quick, **given, **more)


def words(backbones, **dimensions):
    return {"kind": "words", "model": str(backbones["siglip"]), "dimensions": dimensions}


def test_a_student_starts_from_its_teachers_words_and_weighs_its_dimensions_alike(table, backbones, tmp_path):
    lit, tidy = {"high": ["bright", "sunny"], "low": "dark", "weight": 3}, {"high": "tidy", "low": "cluttered"}
    teacher = words(backbones, lit=lit, tidy=tidy)

    done = student_of(teacher, backbones["siglip"], training={"robust": False})

    unseen = [picture(1000 + seed) for seed in range(24)]
    (ours, info), (theirs, _) = done.model(unseen), sa_iqa.load_reward(teacher)(unseen)
    parts = pd.DataFrame(info["dimensions"])
    assert list(parts) == ["lit", "tidy"] and ours == pytest.approx(parts @ [0.75, 0.25], abs=1e-5)
    assert stats.spearmanr(ours, theirs).statistic > 0.9
    assert yaml.safe_load((tmp_path / "run/config.yaml").read_text())["dimensions"]["lit"]["high"] == lit["high"]


def test_a_mixs_words_start_their_part_and_its_veto_is_learned_as_one_more_dimension(table, backbones, tmp_path):
    parts = {"lit": {"reward": words(backbones, light={"high": "bright", "low": "dark"})}}

    with serving_here(sa_iqa.load_reward({"kind": "function", "function": "teachers:bright"})) as url:
        parts["bright"] = {"reward": url, "at_least": 0.3}
        student_of({"kind": "mix", "parts": parts}, backbones["siglip"], training={"robust": False})

    recipe = yaml.safe_load((tmp_path / "run/config.yaml").read_text())
    starts = {name: dimension["low"] for name, dimension in recipe["dimensions"].items()}
    assert starts == {"lit": ["dark"], "bright": None, "fused": None} and recipe["weights"] == {"fused": 1}


def test_a_student_with_no_head_to_start_from_words_learns_from_the_labels_alone(table, backbones):
    teacher = words(backbones, lit={"high": "bright", "low": "dark"})

    done = student_of(teacher, backbones["smolvlm"], training={"robust": False}, **{"backbone.image_size": 64})

    assert done.metrics["lit"]["teacher"]["name"] == "words: lit"


def test_a_mix_measures_diversity_by_its_model_unless_it_normalises(table, all_run, tmp_path):
    parts = {"rooms": {"reward": str(all_run / "model")}}
    parts["bright"] = {"reward": {"kind": "function", "function": "teachers:bright"}}
    command = ["eval", "recipe=generators", "outputs.a=rows.csv", "outputs.b=rows.csv", "data.limit=2"]
    command += ["data.diversity_model=null", "model=mix.yaml", "output_dir=run"]

    described(tmp_path / "mix.yaml", kind="mix", parts=parts, normalise=True)
    assert "Set normalise: false" in run(*command, status=2)
    described(tmp_path / "mix.yaml", kind="mix", parts=parts)
    run(*command)

    (pair,) = metrics_of(tmp_path / "run")["generators"]["comparisons"]
    assert (pair["win_rate"], pair["diversity_ratio"]) == pytest.approx((0.5, 1))


def test_evaluations_of_a_model_and_of_a_function_are_both_timed_in_one_table(table, all_run, tmp_path):
    function = described(tmp_path / "bright.yaml", kind="function", function="teachers:bright")
    rated = [table, "dimensions.layout.column=mos", "dimensions.layout.range=1,5", "evaluation.probe_images=0"]
    for name, model in {"ours": all_run / "model", "theirs": function}.items():
        run("eval", "recipe=ratings", *rated, f"model={model}", f"output_dir={name}")

    header, _, *rows = run("compare", "ours", "theirs").split("\n\n")[0].splitlines()

    assert header.endswith("seconds an image |") and [float(row.split("|")[-2]) > 0 for row in rows] == [True] * 2


def test_the_images_that_a_mixs_part_was_fitted_on_are_left_out_of_its_figures(all_run, tmp_path):
    mix = described(tmp_path / "mix.yaml", kind="mix", parts={"rooms": {"reward": str(all_run / "model")}})
    rows = ["recipe=lighting_prompt4", *DEMO, "evaluation.split=all", "evaluation.probe_images=0"]

    run("eval", *rows, f"model={mix}", f"output_dir={tmp_path / 'mix'}")
    run("eval", *rows, f"model={all_run / 'model'}", f"output_dir={tmp_path / 'alone'}")

    mixed, alone = (metrics_of(tmp_path / name)["lighting"] for name in ("mix", "alone"))
    assert (mixed["n"], mixed["left_out"]) == (alone["n"], alone["left_out"]) and mixed["left_out"]
    assert "was fitted on" in run("compare", mix, *rows)
