import io
import json
import shutil
import subprocess
import sys
import tarfile

import datasets
import pandas as pd
import pytest
from helpers import assert_same, edit_json, picture, run, write_table
from PIL import Image

from sa_iqa.bulk.scoring import ItemScorer

COUNT = 12


@pytest.fixture(scope="module")
def photos(tmp_path_factory):
    folder = tmp_path_factory.mktemp("photos")
    for index in range(COUNT):
        (folder / f"p{index // 4}").mkdir(exist_ok=True)
        picture(index, level=40 + 15 * index).save(folder / f"p{index // 4}/{index:03d}.png")
    return folder


@pytest.fixture(scope="module")
def paths(photos):
    return sorted(photos.rglob("*.png"))


@pytest.fixture
def score(all_run):
    return lambda *arguments, status=0: run("score", all_run / "model", *arguments, status=status)


def write_tar(path, files):
    with tarfile.open(path, "w") as archive:
        for name, data in files.items():
            member = tarfile.TarInfo(name)
            member.size = len(data)
            archive.addfile(member, io.BytesIO(data))
    return path


def samples(paths):
    return {
        f"{path.stem}.{ending}": data
        for path in paths
        for ending, data in (
            ("PNG", path.read_bytes()),
            ("txt", path.parent.name.encode()),
            ("json", b'{"Key": "007"}'),
        )
    }


@pytest.mark.parametrize("kind", ["csv", "parquet", "saved", "tars"])
def test_each_kind_of_input_scores_as_the_files_do(kind, paths, model, score, tmp_path):
    rows = [{"image": str(path), "txt": path.parent.name, "key": "007"} for path in paths]
    source = tmp_path / f"input.{kind}"
    stored = datasets.Dataset.from_list(
        [row | {"image": {"bytes": paths[i].read_bytes()}} for i, row in enumerate(rows)]
    )
    if kind == "csv":
        write_table(source, rows)
    elif kind == "parquet":
        stored.to_parquet(source)
    elif kind == "saved":
        stored.cast_column("image", datasets.Image()).save_to_disk(source)
    else:
        source.mkdir()
        write_tar(source / "a[0].tar", samples(paths[:5]))
        write_tar(source / "b.tar", samples(paths[5:]))

    score(source, "--prompt-column", "txt", "--id-column", "KEY", "--output", tmp_path / "out", "--rows-per-shard", 5)

    scores = pd.read_parquet(tmp_path / "out/shards")
    assert_same(scores["reward"].tolist(), model.reward(paths).tolist())
    assert (set(scores["id"]), list(scores["prompt"])) == ({"007"}, [row["txt"] for row in rows])


def test_corrupt_input_becomes_error_rows_and_the_summary_and_status_say_so(paths, score, tmp_path):
    files = samples(paths) | {"001.PNG": paths[1].read_bytes()[:200], "002.txt": b"\xff", "alone.txt": b"x"}
    whole = write_tar(tmp_path / "a.tar", files)
    (tmp_path / "b.tar").write_bytes(whole.read_bytes()[:1000])

    output = score(whole, tmp_path / "b.tar", "--prompt-column", "txt", "--output", tmp_path / "out", status=1)

    scores = pd.read_parquet(tmp_path / "out/shards")
    assert list(scores.dropna(subset="error").index) == list(scores[scores["reward"].isna()].index) == [1, 2, 12, 13]
    assert "The rest of" in scores["error"][13] and "Scored 10 of 14" in output
    assert json.loads((tmp_path / "out/summary.json").read_text())["errors"] == 4


def test_best_of_n_keeps_the_top_of_each_group_and_writes_pairs_and_a_sheet(photos, paths, model, score, tmp_path):
    outputs = ["--output", tmp_path / "s.csv", "--pairs", tmp_path / "p.jsonl", "--sheet", tmp_path / "s.png"]

    score(photos, "--group-by", "folder", "--top-k", 2, "--prompt", "=a room", *outputs)

    orders = [
        [str(own[i]) for i in model.reward(own).argsort(descending=True)] for own in (paths[:4], paths[4:8], paths[8:])
    ]
    kept, pairs = pd.read_csv(tmp_path / "s.csv"), pd.read_json(tmp_path / "p.jsonl", lines=True)
    assert list(kept.sort_values(["group", "rank"])["path"]) == [path for order in orders for path in order[:2]]
    assert pairs[["prompt", "chosen", "rejected"]].to_numpy().tolist() == [["=a room", o[0], o[-1]] for o in orders]
    assert set(kept["prompt"]) == {"'=a room"}
    assert Image.open(tmp_path / "s.png").width == 4 * 232 + 8


def test_a_finished_run_is_filtered_again_without_scoring(photos, paths, model, score, tmp_path, monkeypatch):
    best = model.reward(paths).sort(descending=True)
    score(photos, "--output", tmp_path, "--rows-per-shard", 5, "--top-share", 0.25)
    assert set(pd.read_parquet(tmp_path / "kept.parquet")["path"]) == {str(paths[i]) for i in best.indices[:3]}
    monkeypatch.delattr(ItemScorer, "rows")

    assert "kept 5" in score(photos, "--output", tmp_path, "--min-reward", float(best.values[4:6].mean()))


def test_two_processes_resume_what_one_began(photos, paths, all_run, model, score, tmp_path, monkeypatch):
    rows, calls = ItemScorer.rows, iter(range(2))
    monkeypatch.setattr(
        ItemScorer, "rows", lambda self, items: rows(self, items) if next(calls, None) is not None else sys.exit(9)
    )
    score(photos, "--output", tmp_path, "--rows-per-shard", 2, status=9)
    first = {path: path.stat().st_mtime_ns for path in (tmp_path / "shards").iterdir()}
    (tmp_path / "shards/.killed.partial").write_text("half")

    launch = "-m accelerate.commands.launch --multi_gpu --num_processes 2 --main_process_ip 127.0.0.1 -m sa_iqa score"
    arguments = [all_run / "model", photos, "--output", tmp_path, "--device", "cpu"]
    result = subprocess.run([sys.executable, *launch.split(), *arguments], capture_output=True, text=True, timeout=300)

    assert result.returncode == 0 and "Scored 12 of 12" in result.stderr, result.stderr
    scores = pd.read_parquet(tmp_path / "shards")
    assert list(scores["path"]) == list(map(str, paths))
    assert_same(scores["reward"].tolist(), model.reward(paths).tolist())
    assert len(first) == 2 and all(path.stat().st_mtime_ns == time for path, time in first.items())
    assert len(list((tmp_path / "shards").iterdir())) == 6


def test_resuming_with_another_model_or_input_is_refused(photos, all_run, score, tmp_path):
    other = shutil.copytree(all_run / "model", tmp_path / "other")
    edit_json(other / "sa_iqa.json", lambda values: values["dimensions"]["layout"].update(weight=2))
    score(photos, "--output", tmp_path / "out")

    assert "another model" in run("score", other, photos, "--output", tmp_path / "out", status=2)
    assert "another input" in score(photos / "p0", "--output", tmp_path / "out", status=2)
    assert "holds no scoring run" in score(photos, "--output", other, status=2)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("{table} --image-column file", "has no column 'file'"),
        ("{table} --output {table}", "one of the inputs"),
        ("{table} --pairs p.jsonl", "Add --group-by"),
        ("{table} --output s.parquet", "must end in .csv"),
        ("{photos} --group-by prompt", "Image files have no column"),
    ],
)
def test_wrong_options_are_named(photos, paths, score, arguments, message, tmp_path):
    write_table(tmp_path / "t.csv", [{"image": paths[0]}])

    assert message in score(*arguments.format(table=tmp_path / "t.csv", photos=photos).split(), status=2)
