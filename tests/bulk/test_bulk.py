import gzip
import hashlib
import io
import json
import os
import shutil
import subprocess
import sys
import tarfile
from pathlib import Path

import datasets
import pandas as pd
import pytest
from helpers import assert_same, edit_json, load_backbone, model_of, picture, run, write_table
from PIL import Image
from scenes import Row, bars, see_by_colour

from sa_iqa import EditReward, RewardModel, ScaleReward
from sa_iqa.bulk.scoring import ItemScorer
from sa_iqa.files import digest
from sa_iqa.models.manifest import DimensionSpec, Manifest, Question
from sa_iqa.models.model import Model
from sa_iqa.rewards.base import Result, Reward
from sa_iqa.rewards.sample import Sample
from sa_iqa.tasks import TASKS, Task

COUNT = 12
WORDS = ("bad", "poor", "fair", "good", "excellent")
FORMAT_1 = Path(__file__).parent / "format_1"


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
def score(all_run, model, monkeypatch):
    """The command, on the model that is already loaded."""
    monkeypatch.setattr(Model, "load", lambda *_: model.model)
    return lambda *arguments, status=0: run("score", all_run / "model", *arguments, status=status)


@pytest.fixture
def own_photos(photos, tmp_path):
    return shutil.copytree(photos, tmp_path / "photos")


@pytest.fixture
def scored(monkeypatch):
    """The names of the images that the command passes to its reward."""
    names, stream = [], Reward.stream

    def note(sample):
        if isinstance(sample, dict):
            names.append(Path(sample["image"].name).name)
        return sample

    monkeypatch.setattr(Reward, "stream", lambda self, samples: stream(self, map(note, samples)))
    return names


def png(image):
    image.save(file := io.BytesIO(), "PNG")
    return file.getvalue()


def write_tar(path, files, time=0):
    """A fractional ``time`` gives each member a second header, as WebDataset's writer does."""
    with tarfile.open(path, "w") as archive:
        for name, data in files.items() if isinstance(files, dict) else files:
            member = tarfile.TarInfo(name)
            member.size, member.mtime = len(data), time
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
    assert (
        list(scores.dropna(subset="error").index) == list(scores[scores["reward"].isna()].index) == [1, 2, 12, 13, 14]
    )
    assert "b.tar is cut short" in scores["error"][14] and "Scored 10 of 15" in output
    assert json.loads((tmp_path / "out/summary.json").read_text())["errors"] == 5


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


def test_a_finished_run_is_filtered_again_without_scoring(photos, paths, model, score, tmp_path, scored):
    best = model.reward(paths).sort(descending=True)
    score(photos, "--output", tmp_path, "--rows-per-shard", 5, "--top-share", 0.25)
    assert set(pd.read_parquet(tmp_path / "kept.parquet")["path"]) == {str(paths[i]) for i in best.indices[:3]}
    scored.clear()

    assert "kept 5" in score(photos, "--output", tmp_path, "--min-reward", float(best.values[4:6].mean()))
    assert not scored


@pytest.mark.slow
def test_two_processes_resume_what_one_began(photos, paths, all_run, model, score, tmp_path, monkeypatch):
    rows, calls = ItemScorer.score, iter(range(2))
    monkeypatch.setattr(
        ItemScorer, "score", lambda *given: rows(*given) if next(calls, None) is not None else sys.exit(9)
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
    assert sorted(path.name for path in tmp_path.glob("parts/process-*")) == ["process-0", "process-1"]


def test_resuming_with_another_model_or_input_is_refused(photos, all_run, score, tmp_path):
    other = shutil.copytree(all_run / "model", tmp_path / "other")
    edit_json(other / "sa_iqa.json", lambda values: values["dimensions"]["layout"].update(weight=2))
    score(photos, "--output", tmp_path / "out")

    assert "another model" in run("score", other, photos, "--output", tmp_path / "out", status=2)
    assert "another input" in score(photos / "p0", "--output", tmp_path / "out", status=2)
    assert "holds no scoring run" in score(photos, "--output", other, status=2)


def test_moved_images_keep_their_scores_and_other_ones_do_not_take_their_place(own_photos, score, scored, tmp_path):
    score(own_photos, "--output", tmp_path / "out")
    (tmp_path / "disk").mkdir()
    moved = own_photos.rename(tmp_path / "disk/photos")

    assert "another input" in score(moved / "p0", "--output", tmp_path / "out", status=2)
    assert "Scored 12 of 12" in score(moved, "--output", tmp_path / "out") and len(scored) == 12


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


def overwritten(data, start, with_):
    return data[:start] + with_ + data[start + len(with_) :]


TAR_DAMAGE = {
    "cut in a header": (lambda data, member: data[: member.offset_data - 300], 5),
    "cut between members": (lambda data, member: data[: member.offset], 5),
    "a bad header": (lambda data, member: overwritten(data, member.offset_data - 500, b"junk"), 11),
    "a blank header": (lambda data, member: overwritten(data, member.offset_data - 512, bytes(512)), 11),
    "a bad first header": (lambda data, member: overwritten(data, 0, b"junk" * 384), 11),
    "no gzip trailer": (lambda data, member: gzip.compress(data)[:-6], 12),
}


@pytest.mark.parametrize("time", [0, 0.5])
def test_a_damaged_tar_gives_the_images_that_are_left_and_names_the_damage(paths, score, time, tmp_path):
    whole = write_tar(tmp_path / "whole", {path.name: path.read_bytes() for path in paths}, time)
    with tarfile.open(whole) as archive:
        for name, (damage, _) in TAR_DAMAGE.items():
            (tmp_path / f"{name}.tar").write_bytes(damage(whole.read_bytes(), archive.getmembers()[5]))

    score(tmp_path, "--output", tmp_path / "s.csv", status=1)

    scores = pd.read_csv(tmp_path / "s.csv")
    for name, (_, left) in TAR_DAMAGE.items():
        own = scores[scores["path"].str.contains(f"/{name}.tar")]
        assert (name, own["layout"].count(), own["error"].count()) == (name, left, 1)


def test_every_image_of_a_sound_tar_is_scored_with_its_own_caption(paths, model, score, tmp_path):
    a, b, c, d = (path.read_bytes() for path in paths[:4])
    first = [("0.png", a), ("0.txt", b"a"), ("0.png", b), ("x.1.png", c), ("0.txt", b"b"), ("x.2.png", d)]
    parts = [write_tar(tmp_path / "1", first), write_tar(tmp_path / "2", {"x.2.txt": b"d", "x.1.txt": b"c"})]
    (tmp_path / "joined.tgz").write_bytes(gzip.compress(b"".join(part.read_bytes() for part in parts)))

    score(tmp_path / "joined.tgz", "--prompt-column", "txt", "--output", tmp_path / "s.csv")

    scores = pd.read_csv(tmp_path / "s.csv")
    assert list(scores["prompt"]) == list("abcd") and scores["path"].is_unique
    assert_same(scores["layout"].tolist(), model.score(paths[:4])["layout"].tolist())


def test_a_mixed_folder_is_accounted_for(paths, score, tmp_path, monkeypatch):
    for folder in ("data/locked", "elsewhere"):
        (tmp_path / folder).mkdir(parents=True)
    data, scandir = tmp_path / "data", os.scandir
    write_tar(data / "00000.tar", samples(paths[:3]))
    pd.DataFrame({"url": ["a"], "key": ["000"]}).to_parquet(data / "00000.parquet")
    pd.DataFrame({"image": [paths[0].read_bytes()]}).to_parquet(data / "more.parquet")
    for name in ("00000_stats.json", "art.jxl", "broken.parquet"):
        (data / name).write_text("{}")
    picture(0).save(tmp_path / "elsewhere/IMG_1.HEIC")
    (data / "linked").symlink_to(tmp_path / "elsewhere")
    # Permissions do not stop root.
    monkeypatch.setattr(os, "scandir", lambda path: scandir(f"{path}/no" if "locked" in str(path) else path))

    output = score(data, "--output", tmp_path / "s.csv", status=1)

    scores = pd.read_csv(tmp_path / "s.csv")
    names, failed = scores["path"].str.removeprefix(f"{data}/"), scores["error"].notna()
    assert list(names[failed]) == ["art.jxl", "locked", "broken.parquet"]
    assert list(names[~failed]) == [
        "linked/IMG_1.HEIC",
        *(f"00000.tar/00{i}.png" for i in range(3)),
        "more.parquet, row 1",
    ]
    assert "00000.parquet" in output and "00000_stats.json" in output


def test_a_caption_beside_an_image_is_its_prompt(own_photos, score, tmp_path):
    for name, caption in (("000.txt", "\ufeffa café\r\n"), ("001.png.txt", "b"), ("002.json", '{"txt": "c"}')):
        (own_photos / "p0" / name).write_text(caption, encoding="utf-8")

    for given in ([own_photos / "p0"], sorted((own_photos / "p0").iterdir())):
        score(*given, "--prompt-column", "txt", "--output", tmp_path / "s.csv", status=1)

        scores = pd.read_csv(tmp_path / "s.csv")
        assert list(scores["prompt"][:3]) == ["a café", "b", "c"] and "003.png: txt is missing" in scores["error"][3]


def test_captions_may_have_any_ending_and_a_list_of_them_is_no_prompt(own_photos, score, tmp_path):
    for index in range(3):
        (own_photos / f"p0/00{index}.caption").write_text("a room")
    (own_photos / "p0/003.json").write_text('{"caption": ["a room", "a hall"]}')

    for given in ([own_photos / "p0"], sorted((own_photos / "p0").iterdir())):
        output = score(*given, "--prompt-column", "caption", status=1)

        assert "Scored 3 of 4" in output and "caption holds a list" in output and "Left out" not in output


def test_a_name_in_a_tar_keeps_its_spaces(paths, score, tmp_path):
    tar = write_tar(tmp_path / "a.tar", {"shot at 9.41.07 am.png": paths[0].read_bytes()})

    assert "a.tar/shot at 9.41.07 am.png," in score(tar)


@pytest.mark.parametrize("kind", ["folder", "table", "tar"])
def test_a_rerun_scores_what_changed_or_failed_and_nothing_else(kind, own_photos, model, score, scored, tmp_path):
    def run_on_the_files(status):
        files = sorted(own_photos.rglob("*.png"))
        write_table(tmp_path / "table.csv", [{"image": file} for file in files])
        write_tar(tmp_path / "tar.tar", {file.name: file.read_bytes() for file in files})
        scored.clear()
        source = {"folder": own_photos, "table": tmp_path / "table.csv", "tar": tmp_path / "tar.tar"}[kind]
        score(source, "--output", tmp_path / "out", "--rows-per-shard", 4, status=status)
        return files, list(scored)

    (own_photos / "p1/005.png").write_text("broken")
    picture(20).save(own_photos / "p2/012.png")
    run_on_the_files(1)
    assert run_on_the_files(1)[1] == ["005.png"]
    times = (own_photos / "p2/009.png").stat()
    for seed, name in enumerate(("p1/005.png", "p2/009.png", "p0/00.png"), 50):
        picture(seed).save(own_photos / name)
    os.utime(own_photos / "p2/009.png", ns=(times.st_atime_ns, times.st_mtime_ns))
    for name in ("p1/006.png", "p1/007.png"):
        (own_photos / name).unlink()

    files, again = run_on_the_files(0)

    assert again == ["00.png", "005.png", "009.png"]
    assert_same(pd.read_parquet(tmp_path / "out/shards")["reward"].tolist(), model.reward(files).tolist())


def test_a_tar_that_is_untouched_is_not_read_again(paths, score, tmp_path, monkeypatch):
    score(write_tar(tmp_path / "a.tar", samples(paths)), "--output", tmp_path / "out")
    monkeypatch.delattr(tarfile, "TarFile")

    assert "Scored 12 of 12" in score(tmp_path / "a.tar", "--output", tmp_path / "out")


@pytest.mark.parametrize("version", [1, 2])
def test_a_stored_shard_folder_and_csv_are_brought_up_to_date(version, all_run, model, score, tmp_path, monkeypatch):
    """The fixtures are another model's scores of other pictures under these names."""
    monkeypatch.chdir(shutil.copytree(FORMAT_1.with_name(f"format_{version}"), tmp_path / "stored"))
    files = [digest(all_run / "model" / file) for file in ("sa_iqa.json", *Manifest.read(all_run / "model").files)]
    own = {"model": hashlib.sha256(repr(files).encode()).hexdigest(), "dimension": list(model.dimensions)}
    edit_json(Path("scores/run.json"), lambda values: values.update(own))
    Path("photos").mkdir()
    for index in range(3):
        picture(10 + index).save(f"photos/{index}.png")
    if version == 1:
        picture(0).save("other.png")
        assert "another input" in score("other.png", "--output", "scores", status=2)

    for output in ("scores", "scores.csv"):
        score("photos", "--output", output)

    expected = model.score(sorted(Path("photos").iterdir()))["layout"].tolist()
    assert_same(pd.read_parquet("scores/shards")["layout"].tolist(), expected)
    assert_same(pd.read_csv("scores.csv")["layout"].tolist(), expected)


@pytest.mark.parametrize(
    ("option", "name", "content"),
    [
        ("--output", "ratings.csv", "image,mos\na.png,3\n"),
        ("--output", "ratings.csv", "path,layout,error\na.png,3.2,\n"),
        ("--output", "ratings.csv", "path,mos,error\na.png,3.5,\nb.png,4.0,\n"),
        ("--output", "noted.csv", "path,layout,mine,error\na.png,3.25,4.5,\n"),
        ("--output", "noted.csv", "path,layout,note,error\na.png,3.25,keep,\n"),
        ("--pairs", "pairs.jsonl", '{"prompt": "a", "chosen": "a.png", "rejected": "b.png"}\n'),
        ("--sheet", "p0/000.png", None),
    ],
)
def test_a_file_of_the_users_is_never_replaced(own_photos, score, option, name, content):
    if content:
        (own_photos / name).write_text(content)
    before = (own_photos / name).read_bytes()

    assert "Choose another name" in score(own_photos, "--group-by", "folder", option, own_photos / name, status=2)
    assert (own_photos / name).read_bytes() == before


@pytest.mark.parametrize(("output", "sheet"), [("s.csv", "s.png"), ("out", "p0/s.jpg")])
def test_a_command_runs_again_with_its_outputs_inside_the_scored_folder(own_photos, score, output, sheet):
    outputs = ["--output", own_photos / output, "--sheet", own_photos / sheet, "--pairs", own_photos / "p.jsonl"]

    printed = [score(own_photos, "--group-by", "folder", *outputs) for _ in range(2)]

    assert all("Scored 12 of 12" in each and "Left out" not in each for each in printed)


def test_with_no_prompt_the_dimensions_that_need_none_are_scored(paths, backbones, tmp_path):
    answers = {"stem": "It is ", "words": WORDS}
    model_of(
        load_backbone(backbones["smolvlm"]),
        quality=DimensionSpec(question=Question(text="Is it good?", **answers)),
        fit=DimensionSpec(question=Question(text="Is it {prompt}?", reads_prompt=True, **answers)),
    ).save(tmp_path / "model")
    command = ["score", tmp_path / "model", *paths[:3]]

    assert "Left out fit" in run(*command, "--output", tmp_path / "out")

    scores, quality = (
        pd.read_parquet(tmp_path / "out/shards"),
        RewardModel.from_pretrained(command[1], dimensions=["quality"]),
    )
    assert list(scores) == ["path", "quality", "error"]
    assert_same(scores["quality"].tolist(), quality.score(paths[:3])["quality"].tolist())
    assert "--dimension" in run(*command, "--top-k", 1, status=2)
    assert "kept 1" in run(*command, "--top-k", 1, "--dimension", "quality")
    assert "--prompt" in run(*command, "--dimension", "fit", status=2)
    assert "characters" in run(*command, "--prompt", "a" * 20_001, status=2)


@pytest.mark.parametrize("kind", ["csv", "parquet", "tar"])
def test_edits_are_scored_from_columns_that_are_their_inputs(kind, scored, tmp_path):
    row, source = Row(), tmp_path / f"edits.{kind}"
    edits, masks = [row.painted(1), row.painted(2), row.source], [png(Image.fromarray(mask)) for mask in row.masks]
    files = {f"m{index}.png": mask for index, mask in enumerate(masks)} | {"source.png": png(row.source)}
    shared = {"source": "source.png", "masks": list(files)[:4], "instruction": "Paint the second cup from the left."}
    rows = [shared | {"boxes": row.boxes}] * 3 + [shared | {"boxes": [[0, 0, 9000, 9]] * 4}]
    pictures = list(map(png, [*edits, row.source]))
    if kind == "csv":
        for name, data in (files | {f"{index}.png": data for index, data in enumerate(pictures)}).items():
            (tmp_path / name).write_bytes(data)
        rows = [own | {"edited": f"{index}.png"} for index, own in enumerate(rows)]
        write_table(source, [own | {key: json.dumps(own[key]) for key in ("masks", "boxes")} for own in rows])
    elif kind == "parquet":
        pd.DataFrame(rows).assign(edited=pictures, source=files["source.png"], masks=[masks] * 4).to_parquet(source)
    else:
        own = [
            files | {"edited.png": data, "json": json.dumps(x).encode()} for x, data in zip(rows, pictures, strict=True)
        ]
        write_tar(source, {f"{index}.{ending}": data for index in range(4) for ending, data in own[index].items()})
    command = ["score", "measured-edit", source, "--image-column", "edited", "--output", tmp_path / "out"]

    run(*command, status=1)
    scored.clear()
    run(*command, "--top-k", 1, "--sheet", tmp_path / "s.png", status=1)

    assert len(scored) == 1
    scores, expected = (
        pd.read_parquet(tmp_path / "out/shards"),
        EditReward("measured-edit").score(edits, **row.known, target=1),
    )
    assert list(scores["verdict"][:3]) == ["correct", "wrong_instance", "unchanged"]
    assert_same(scores["reward"][:3].tolist(), [result.reward for result in expected])
    assert "reaches outside" in scores["error"][3]
    assert list(pd.read_parquet(tmp_path / "out/kept.parquet")["verdict"]) == ["correct"]


@pytest.mark.parametrize("learned", [False, True])
def test_scale_is_scored_from_a_table_with_a_table_of_sizes(learned, request, tmp_path, monkeypatch):
    folder = request.getfixturevalue("scale_run") / "model" if learned else None
    see_by_colour(monkeypatch)
    images, sizes = [bars(("cup", 100), ("laptop", length))[0] for length in (90, 200)], tmp_path / "sizes.csv"
    for index, image in enumerate(images):
        image.save(tmp_path / f"{index}.png")
    sizes.write_text("category_name,typical_len_cm\ncup,10\nlaptop,20\n")
    rows = ["0.png,cup,laptop,", '1.png,cup,laptop,"[10, 20]"', "1.png,cup,,", "1.png,cup,laptop,[1"]
    (tmp_path / "t.csv").write_text("\n".join(["image,anchor,target,lengths_cm", *rows]))

    for _ in range(2):
        run(
            "score",
            folder or "measured-scale",
            tmp_path / "t.csv",
            "--sizes",
            sizes,
            "--output",
            tmp_path / "s.csv",
            status=1,
        )

    scores, reward = pd.read_csv(tmp_path / "s.csv"), ScaleReward.from_pretrained(folder or "measured-scale")
    expected = reward.score(images, anchor="cup", target="laptop", lengths_cm=(10, 20))
    assert list(scores["level"][:2]) == [result.level for result in expected]
    assert_same(scores["reward"][:2].tolist(), [result.reward for result in expected])
    assert "1.png: target is missing" in scores["error"][2] and "row 5: lengths_cm is '[1'" in scores["error"][3]


class WidthSample(Sample):
    limits: list[int]
    scale: int = 1


class WidthReward(Reward):
    task, schema, columns = "width", WidthSample, {"fits": bool}

    def _prepare(self, sample, memo):
        return sample.limits[0] <= sample.read().width * sample.scale <= sample.limits[1]

    def _judge(self, batch):
        return [Result(float(fits), {}, {"fits": fits}) for fits in batch]


def test_a_new_task_is_scored_by_its_schema_alone(paths, tmp_path, monkeypatch):
    monkeypatch.setitem(TASKS, "width", type("WidthTask", (Task,), {"reward": WidthReward, "built_in": ("width",)}))
    rows = [{"image": paths[0], "Limits": "[60, 70]", "scale": scale} for scale in ("", "2", "big")]
    write_table(tmp_path / "t.csv", rows)

    run("score", "width", tmp_path / "t.csv", "--output", tmp_path / "s.csv", status=1)

    scores = pd.read_csv(tmp_path / "s.csv")
    assert scores[["fits", "reward"]][:2].to_numpy().tolist() == [[True, 1], [False, 0]]
    assert "scale is 'big'" in scores["error"][2]
