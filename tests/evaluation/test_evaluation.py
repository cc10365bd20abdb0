import csv
import re
import shutil

import numpy as np
import pytest
from helpers import DEMO, QUALITY, metrics_of, picture, predictions_of, rated_rows, read_data, run, write_table
from PIL import Image

from sa_iqa.tasks.rating.probes import probe_warnings, run_probes, swap_prompts

CPU = "trainer.accelerator=cpu"


def test_a_model_folder_the_untrained_backbone_and_a_file_give_the_runs_figures(all_run, tiny, tmp_path):
    recipe, trained = ["recipe=layout_prompt4", *DEMO, "evaluation.probe_images=0"], metrics_of(all_run)

    run("eval", *recipe, CPU, f"model={all_run / 'model'}", f"output_dir={tmp_path / 'model'}")
    output = run("eval", *recipe, *tiny, f"output_dir={tmp_path / 'untrained'}")
    run("eval", f"predictions={all_run / 'predictions.csv'}", f"output_dir={tmp_path / 'file'}")

    assert metrics_of(tmp_path / "model")["layout"]["plcc"] == pytest.approx(trained["layout"]["plcc"])
    assert metrics_of(tmp_path / "untrained")["layout"]["plcc"] == pytest.approx(trained["layout"]["untrained"]["plcc"])
    assert "untrained backbone" in output
    for name, figures in metrics_of(tmp_path / "file").items():
        assert all(figures[key] == trained[name][key] for key in figures.keys() - {"warnings"})


def test_a_model_whose_local_backbone_has_moved_is_evaluated_with_base(all_run, backbones, tmp_path):
    manifest = shutil.copytree(all_run / "model", tmp_path / "model") / "sa_iqa.json"
    manifest.write_text(manifest.read_text().replace(str(backbones["smolvlm"]), "elsewhere"))
    recipe = ["recipe=layout_prompt4", *DEMO, "evaluation.probe_images=0", CPU, f"model={tmp_path / 'model'}"]

    assert "base=FOLDER" in run("eval", *recipe, f"output_dir={tmp_path / 'out'}", status=2)
    run("eval", *recipe, f"base={backbones['smolvlm']}", f"output_dir={tmp_path / 'out'}")

    assert metrics_of(tmp_path / "out")["layout"]["plcc"] == pytest.approx(metrics_of(all_run)["layout"]["plcc"])


def test_a_model_that_lacks_the_recipes_dimension_is_refused(all_run, tmp_path):
    table = write_table(tmp_path / "r.csv", rated_rows(tmp_path, 8))

    assert "Choose from: distortion" in run("eval", *QUALITY, table, f"model={all_run / 'model'}", status=2)


def test_sa_benchs_csv_with_a_score_column_is_a_predictions_file(tmp_path):
    (tmp_path / "p.csv").write_text("id,layout_score_mos,score_pred\n1,1,2\n2,2,1\n3,3,4\n4,4,5\n")

    run("eval", f"predictions={tmp_path / 'p.csv'}", f"output_dir={tmp_path / 'out'}")

    assert metrics_of(tmp_path / "out")["layout"]["srcc"] == pytest.approx(0.8)


def test_a_row_of_totals_is_not_taken_for_an_image(tmp_path):
    (tmp_path / "p.csv").write_text("Id,MOS,Score Pred\na,1,2\nb,2,3\nTotal,3,5\n")

    assert "row 4: its id is 'Total'" in run("eval", f"predictions={tmp_path / 'p.csv'}", status=2)


def test_a_prediction_that_is_missing_is_an_error(tmp_path):
    (tmp_path / "p.csv").write_text("id,mos,score_pred\n1,1,2\n2,2,\n")

    assert "row 3: score_pred is empty" in run("eval", f"predictions={tmp_path / 'p.csv'}", status=2)


def test_the_report_is_one_page_with_its_plots_galleries_and_probes(all_run):
    page = (all_run / "report.html").read_text()

    for part in (
        "Scores against ratings",
        "Training loss",
        "Highest scores",
        "Lowest scores",
        "Most mistaken",
        "half size",
    ):
        assert page.count(part) == 4
    assert "synthetic" in page
    assert {source[:11] for source in re.findall(r'(?:src|href)="([^"]*)"', page)} == {"data:image/"}


def test_ids_and_prompts_are_neither_markup_nor_formulas(tiny, tmp_path):
    rows = [
        row | {"key": f"=1+{i}", "prompt": f"<script>{i // 4}</script>"}
        for i, row in enumerate(rated_rows(tmp_path, 16))
    ]
    table = [
        write_table(tmp_path / "r.csv", rows),
        "data.id_column=key",
        "data.prompt_column=prompt",
        "data.by.prompt={}",
    ]

    run("eval", *QUALITY, *table, *tiny, "evaluation.split=all", f"output_dir={tmp_path / 'run'}")
    run("eval", f"predictions={tmp_path / 'run'}", f"output_dir={tmp_path / 'again'}")

    assert "<script>" not in (tmp_path / "run/report.html").read_text()
    assert set(predictions_of(tmp_path / "again")["id"]) == {f"'=1+{index}" for index in range(16)}
    assert [part["n"] for part in metrics_of(tmp_path / "run")["quality"]["by"]["prompt"].values()] == [4] * 4


def test_a_probe_that_pays_gets_a_warning_and_size_is_probed_too(tmp_path):
    examples = (
        read_data(*QUALITY, write_table(tmp_path / "r.csv", rated_rows(tmp_path, 8))).split("quality", "all").examples
    )

    def loves_noise_and_size(examples):
        images = [np.asarray(Image.open(example.image), float) for example in examples]
        return np.array([len(image) / 64 + (np.abs(np.diff(image, axis=0)).mean() > 15) for image in images])

    probes = run_probes(loves_noise_and_size, examples, loves_noise_and_size(examples), 4, 0, tmp_path)

    assert [probes[name]["mean_change"] for name in ("noise", "blur", "half_size", "double_size")] == [1, 0, -0.5, 1]
    assert (probes["noise"]["raised_share"], probes["noise"]["pays"], probes["blur"]["pays"]) == (1, True, False)
    assert "the noise alteration lifts the mean score by 1.00" in probe_warnings({"probes": probes})[0]


def test_the_prompt_swap_tells_a_reader_from_a_model_that_is_blind_to_prompts(tmp_path):
    rows = rated_rows(tmp_path, 16)
    data = read_data(*QUALITY, write_table(tmp_path / "r.csv", rows), "data.prompt_column=prompt")
    examples, own = data.split("quality", "all").examples, {row["image"]: row["prompt"] for row in rows}

    reader = swap_prompts(lambda given: np.array([e.prompt == own[e.id] for e in given]), examples, np.ones(16), 0)
    blind = swap_prompts(lambda given: np.ones(len(given)), examples, np.ones(16), 0)

    assert (reader["n"], reader["fell_share"], blind["fell_share"]) == (sum(row["mos"] >= 3.8 for row in rows), 1, 0)
    assert "barely reads the prompt" in probe_warnings({"prompt_swap": blind})[0]


def test_compare_pairs_its_intervals_and_keeps_to_the_shared_rows(tmp_path):
    rng = np.random.default_rng(0)
    mos, shared = rng.uniform(1, 5, 60), rng.normal(0, 1, 60)
    for name, scores in (("a", mos + shared), ("b", mos + 0.7 * shared), ("c", mos[:50])):
        rows = [{"id": i, "mos": mos[i], "score_pred": score, "group": i // 3} for i, score in enumerate(scores)]
        write_table(tmp_path / f"{name}.csv", rows[::-1] if name == "b" else rows)

    first, second = run("compare", tmp_path / "a.csv", tmp_path / "b.csv").splitlines()[2:4]

    (a, _, a_high), (b, b_low, _), (gain, gain_low, _) = (
        map(float, cell) for cell in re.findall(r"(\S+) \((\S+) to (\S+)\)", first + second)[:3]
    )
    assert b_low < a_high  # Their own intervals overlap, and yet the paired one is sure of the gain.
    assert gain_low > 0
    assert gain == pytest.approx(b - a, abs=0.002)
    assert "the 50 rows that the runs share" in run("compare", tmp_path / "a.csv", tmp_path / "c.csv")


def test_score_writes_a_row_for_each_image_and_goes_on_past_a_bad_one(all_run, model, tmp_path):
    (tmp_path / "in").mkdir()
    picture(0).save(tmp_path / "in/a.png")
    (tmp_path / "in/b.jpg").write_text("not an image")
    picture(1).save(tmp_path / "c.png")

    output = run(
        "score",
        all_run / "model",
        tmp_path / "in",
        tmp_path / "c.png",
        "--output",
        tmp_path / "s.csv",
        "--device",
        "cpu",
        status=1,
    )

    good, bad, last = csv.DictReader((tmp_path / "s.csv").read_text().splitlines())
    assert list(good) == ["path", *model.dimensions, "error"]
    assert [float(row["layout"]) for row in (good, last)] == pytest.approx(
        model.score([picture(0), picture(1)])["layout"]
    )
    assert (good["error"], bad["layout"]) == ("", "")
    assert "not an image" in bad["error"]
    assert "Scored 2 of 3" in output


def test_another_programs_files_beside_the_predictions_are_not_taken_for_a_runs(tmp_path):
    (tmp_path / "predictions.csv").write_text("id,mos,score_pred\n1,1,2\n2,2,3\n")
    (tmp_path / "metrics.json").write_text('{"accuracy": 0.9}')
    (tmp_path / "other.csv").write_text("id,label,score_pred\n1,1,2\n2,2,3\n")
    (tmp_path / "pairs.csv").write_text("chosen,rejected\n1,2\n")

    assert "synthetic" not in run("eval", f"predictions={tmp_path}", f"output_dir={tmp_path / 'out'}")
    assert "called mos" in run("compare", tmp_path / "other.csv", status=2)
