"""The benchmarks run, on a tiny model. Their figures are not judged here."""

import re
import shutil

import pytest
from helpers import rated_rows, write_table
from scenes import write_coco
from tiny_models import save_tiny_detr, save_tiny_owlv2
from transformers import AutoProcessor

from benchmarks import (
    ablation,
    alarm,
    bulk,
    edits,
    gpu,
    limits,
    pairs,
    precision,
    preferences,
    scoring,
    server,
    targets,
    training,
    tuning,
)


@pytest.fixture
def agiqa(tmp_path):
    (tmp_path / "images").mkdir()
    rows = []
    for row in rated_rows(tmp_path / "images", 32):
        (tmp_path / "images" / row["image"]).rename(tmp_path / "images" / f"gan_{row['image']}")
        rows.append(
            {"name": f"gan_{row['image']}", "prompt": row["prompt"], "mos_quality": row["mos"], "std_quality": 1}
        )
    write_table(tmp_path / "train.csv", rows[:24])
    write_table(tmp_path / "test.csv", rows[24:])
    return tmp_path


def test_scoring_times_the_baseline_and_each_variant(backbones, tmp_path, capsys):
    folder = shutil.copytree(backbones["smolvlm"], tmp_path / "backbone")
    processor = AutoProcessor.from_pretrained(folder)
    processor.image_processor.max_image_size, processor.image_seq_len = {"longest_edge": 512}, 256
    processor.save_pretrained(folder)

    scoring.main(images=1, backbone=str(folder))

    output = capsys.readouterr().out
    assert all(f"| {label} |" in output for label in ["baseline, 512 pixels", *scoring.VARIANTS])


def test_training_compares_the_cache_with_none(backbones, capsys):
    training.main(images=4, backbone=str(backbones["smolvlm"]))

    assert "Three epochs on 4 images" in capsys.readouterr().out


def test_precision_compares_both_precisions(all_run, agiqa, capsys):
    precision.main(all_run / "model", agiqa / "images", images=2)

    assert capsys.readouterr().out.count("at most") == 3


def test_the_ablation_has_a_row_for_each_step(agiqa, tiny, monkeypatch, capsys):
    monkeypatch.setattr(ablation, "CHEAP", " ".join([ablation.CHEAP, *tiny]))

    ablation.main(agiqa, agiqa / "out")

    output = capsys.readouterr().out
    assert all(f"| {name} |" in output for name in [*ablation.STEPS, "readout"])


def test_each_tuning_trial_trains_another_adapter(agiqa, tiny, monkeypatch):
    tables = []
    monkeypatch.setattr(tuning, "compare", tables.append)

    tuning.main(agiqa, tiny)

    assert len({tuple(run.rows["score_pred"]) for run in tables[0].values()}) == len(tuning.TRIALS)


def test_a_model_trained_on_pairs_is_measured_against_the_ratings(agiqa, tiny, capsys):
    preferences.main(agiqa, tiny, agiqa / "out")

    assert "| pairs-on-ratings |" in capsys.readouterr().out


def test_edits_are_timed_and_their_memory_measured(tiny_sam2, capsys):
    edits.main(str(tiny_sam2), repeats=1, largest=256)

    output = capsys.readouterr().out
    assert "GB (target 4)" in output and "times (target 2)" in output


def test_every_target_is_counted_as_found_or_not(built_cases, tmp_path, capsys):
    targets.main(built_cases, str(save_tiny_detr(tmp_path / "detr")), str(save_tiny_owlv2(tmp_path / "owl")))

    assert sum(map(int, re.findall(r"(\d+) of 10", capsys.readouterr().out))) == 10


def test_every_scene_is_counted_as_valid_or_not(tmp_path, capsys):
    detectors = [
        f"detector.name={save_tiny_detr(tmp_path / 'a')}",
        f"detector.open_name={save_tiny_owlv2(tmp_path / 'b')}",
    ]

    pairs.main(write_coco(tmp_path / "coco", 30), detectors, scenes=2)

    assert "an object is duplicated: 2 of 2" in capsys.readouterr().out


def test_the_gpu_benchmark_runs_at_tiny_size_and_gives_the_towers_share(capsys):
    gpu.main("tiny", "cpu", images=1)

    output = capsys.readouterr().out
    assert output.count("| scoring") == output.count("| training") == 3
    assert len(re.findall(r"\d+% \|", output)) == 2


def test_every_request_is_answered_through_bad_ones_and_a_kill(backbones, capsys):
    server.main(images=2, requests=200, backbone=str(backbones["smolvlm"]), image_size=64)

    output = capsys.readouterr().out
    assert "200 of 200 requests" in output and "restarted: 50 of 50" in output


def test_bulk_scoring_gives_every_row_once_after_two_kills(capsys):
    bulk.main(images=600, rows_per_shard=20)

    assert "600 rows for 600 of 600 images, 600 scored" in capsys.readouterr().out


def test_the_alarm_is_tried_on_real_images_and_under_ascent(all_run, capsys):
    alarm.main(all_run, "lighting", steps=2, side=64)

    first, *_, last = map(float, re.findall(r"mean reward ([\d.]+)", capsys.readouterr().out))
    assert last > first


def test_each_input_is_done_below_its_limit_and_refused_past_it(capsys):
    limits.main(rows=24)

    assert re.findall("done|refused", capsys.readouterr().out) == ["done", "done", "refused"] * 3 + ["done"] * 2
