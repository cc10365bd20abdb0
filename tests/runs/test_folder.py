"""A run holds its folder, and removes only what an earlier run wrote."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest
from helpers import DEMO, metrics_of, rated_rows
from helpers import run as command
from pytorch_lightning import Callback

import sa_iqa
from sa_iqa import InputError
from sa_iqa.files import write_text
from sa_iqa.runs.folder import RunFolder
from sa_iqa.settings.load import load_settings

RECIPE = ["recipe=lighting_prompt4", *DEMO]
RESULTS = ["metrics.json", "report.html", "model/sa_iqa.json", "model/README.md", "figures/a.jpg"]
USERS = [
    "notes.txt",
    "figures/paper.pdf",
    "logs/slurm.out",
    "model/LICENSE",
    "checkpoints/best.ckpt",
    "logs/lighting/a",
]
OVERWRITE = "overwrite=true"


@pytest.fixture(autouse=True)
def in_a_new_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def hold(*more, output_dir="run", training=True):
    return RunFolder(load_settings([*RECIPE, *([f"output_dir={output_dir}"] if output_dir else []), *more]), training)


def attempt(text, *more, results=RESULTS, inputs=(), fingerprint=""):
    """Write ``text`` as a run would, or stop early if there are no results. Return the checkpoint that it found."""
    with hold(*more) as run:
        run.start(map(Path, inputs), fingerprint)
        checkpoint = run.checkpoints / "lighting.ckpt"
        found = checkpoint.read_text() if checkpoint.exists() else None
        for path in [
            checkpoint,
            run.logs / "lighting/version_0/metrics.csv",
            *(run.results / name for name in results),
        ]:
            write_text(path, text)
        if results:
            run.finish()
    return found


def contents(folder="run"):
    files = {path.relative_to(folder).as_posix(): path for path in Path(folder).rglob("*") if path.is_file()}
    return {name: path.read_text() for name, path in files.items() if not name.startswith(".sa-iqa")}


def add(names, text="mine"):
    for name in names:
        write_text(Path("run", name), text)


@pytest.mark.parametrize(("results", "more"), [(RESULTS, [OVERWRITE]), ([], []), ([], [OVERWRITE])])
def test_the_users_files_survive_overwriting_and_resuming(results, more):
    attempt("old", results=results)
    add(USERS)

    found = attempt("new", *more)

    assert found == (None if more else "old")
    files = contents()
    assert {name for name in files if files[name] == "mine"} == set(USERS)
    assert "old" not in files.values()
    assert all(files[name] == "new" for name in RESULTS)


def test_an_earlier_runs_file_goes_unless_it_was_changed():
    attempt("old", results=[*RESULTS, "judged/a.json", "figures/b.jpg"])
    add(["figures/b.jpg", "model/README.md", "figures/c.jpg"])

    attempt("new", OVERWRITE, results=[*RESULTS, "figures/c.jpg"])

    files = contents()
    assert not Path("run/judged").exists()
    assert files["model/README.md"] == files["figures/c.jpg"] == "new"
    assert files["figures/b.jpg"] == files["model/README.yours.md"] == files["figures/c.yours.jpg"] == "mine"


@pytest.mark.parametrize("given", ["run/pairs.csv", "run/model", "run/figures/a.jpg", "run", "link"])
def test_an_input_is_never_replaced(given):
    attempt("old")
    Path("link").symlink_to("run/model")
    before = contents()

    with pytest.raises(InputError, match=f"reads {given}"):
        attempt("new", OVERWRITE, inputs=[given])

    assert contents() == before


def test_inputs_may_lie_around_and_beside_the_runs_files():
    attempt("old")
    add(["labels.csv", "figures/paper.pdf"])

    attempt("new", OVERWRITE, inputs=[".", "run/labels.csv", "run/figures/paper.pdf", "run/config.yaml"])

    assert contents()["metrics.json"] == "new"


def test_a_users_file_with_a_results_name_stops_the_run_before_it_trains():
    attempt("old")
    add(["pairs.csv"])

    with pytest.raises(InputError, match=r"pairs\.csv was not written by a run"):
        attempt("new", OVERWRITE)


def test_a_stopped_overwrite_leaves_the_old_run_whole_and_resumes():
    attempt("old")
    before = contents()

    attempt("half", OVERWRITE, "seed=5", results=[])

    assert contents() == before
    assert attempt("new", OVERWRITE, "seed=5") == "half"
    assert "seed: 5" in contents()["config.yaml"]
    assert attempt("again", OVERWRITE, "seed=5") is None


@pytest.mark.parametrize("earlier", [True, False])
@pytest.mark.parametrize(("more", "data", "found"), [([], "a", "half"), (["seed=5"], "a", None), ([], "b", None)])
def test_a_stopped_overwrite_resumes_only_with_its_settings_and_data(earlier, more, data, found):
    if earlier:
        attempt("old")
    attempt("half", OVERWRITE, results=[], fingerprint="a")

    assert attempt("new", OVERWRITE, *more, fingerprint=data) == found
    assert not {"old", "half"} & set(contents().values())


@pytest.mark.parametrize("moves", range(8))
def test_a_stop_while_the_files_are_moved_is_mended_by_the_next_command(moves, monkeypatch):
    attempt("old", results=[*RESULTS, "judged/a.json"])
    move, spared = shutil.move, iter(range(moves))

    def stopping(*paths):
        if next(spared, None) is None:
            raise KeyboardInterrupt
        move(*paths)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(shutil, "move", stopping)
        attempt("new", OVERWRITE)
    assert "metrics.json" not in contents()

    with pytest.raises(InputError, match="finished run"):
        attempt("third")
    assert {text for name, text in contents().items() if name != "config.yaml"} == {"new"}
    assert len(contents()) == 8


def test_an_unfinished_run_is_not_resumed_with_other_settings():
    attempt("half", results=[])

    with pytest.raises(InputError, match="other settings: seed"):
        attempt("new", "seed=5")
    assert attempt("new", "trainer.devices=2") == "half"


@pytest.mark.parametrize("more", [[], [OVERWRITE]])
def test_two_runs_at_once_never_share_a_folder(more):
    with hold(*more, output_dir=None) as first, hold(*more, output_dir=None) as second:
        assert second.path.name == f"{first.path.name}-2"
        with pytest.raises(InputError, match="Another run is using"), hold(*more, output_dir=first.path):
            pass


def test_a_run_that_never_starts_leaves_nothing(tmp_path):
    with pytest.raises(KeyError), hold(output_dir="a/b"):
        raise KeyError

    assert not list(tmp_path.iterdir())


@pytest.mark.slow
def test_a_killed_runs_lock_frees_itself():
    attempt("half", results=[])
    code = "import filelock; lock = filelock.FileLock('run/.sa-iqa/lock'); lock.acquire(); print(flush=True); input()"
    with subprocess.Popen([sys.executable, "-c", code], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as other:
        other.stdout.readline()
        with pytest.raises(InputError, match="Another run is using"):
            attempt("new")
        other.kill()

    assert attempt("new") == "half"


def test_a_folder_with_no_record_loses_only_what_a_run_surely_wrote():
    attempt("old", results=["metrics.json", "report.html", "figures/c1_a.jpg", "figures/c2_a.jpg"])
    shutil.rmtree("run/.sa-iqa")
    shutil.copytree(Path(__file__).parents[1] / "format_1/rating", "run/model", ignore=lambda _, names: ["quality"])
    add(["model/quality/adapter_model.safetensors"], "old")
    add(["predictions.csv"], "case_id,pair\nc1,a\nc2,a\n")
    add([*USERS, "figures/mine_a.jpg", "figures/c2_a.jpg", "model/README.md"])
    for name in contents():
        os.utime(f"run/{name}", (9, 9) if name in ("figures/c2_a.jpg", "model/README.md") else (5, 5))

    attempt("new", OVERWRITE)

    files = contents()
    kept = {*USERS, "figures/mine_a.jpg", "figures/c2_a.jpg", "model/README.yours.md"}
    assert {name for name in files if files[name] == "mine"} == kept
    assert "old" not in files.values()
    assert "predictions.csv" not in files


@pytest.mark.parametrize("more", [[], ["output_dir=a/b"]])
@pytest.mark.parametrize("given", ["predictions=p.csv", "predictions=absent.csv", "outputs.flux=."])
def test_a_refused_evaluation_leaves_no_folder(given, more, tmp_path):
    Path("p.csv").write_text("id,mos,score_pred\n1,1,2\n2,2,\n")

    command("eval", *RECIPE, given, *more, status=2)

    assert [path.name for path in tmp_path.iterdir()] == ["p.csv"]


def test_an_evaluation_replaces_an_earlier_one_only_when_it_succeeds():
    for name, last in (("old", "3"), ("bad", ""), ("new", "1")):
        Path(f"{name}.csv").write_text(f"id,mos,score_pred\n1,1,2\n2,2,{last}\n")
    command("eval", "predictions=old.csv", "output_dir=run")
    before = contents()

    command("eval", "predictions=bad.csv", "output_dir=run", OVERWRITE, status=2)
    assert contents() == before

    command("eval", "predictions=new.csv", "output_dir=run", OVERWRITE)
    assert contents().keys() == before.keys()
    assert metrics_of(Path("run"))["score"]["srcc"] == pytest.approx(-1)


def test_an_input_is_known_by_a_path_from_the_home_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    Path("p.csv").write_text("id,mos,score_pred\n1,1,2\n2,2,3\n")
    command("eval", "predictions=p.csv", "output_dir=run")

    assert "This run reads" in command("eval", "predictions=~/run", "output_dir=run", OVERWRITE, status=2)


def test_a_folder_never_mixes_the_runs_of_two_dataframes(tiny, tmp_path, caplog):
    class Stop(Callback):
        def on_train_epoch_start(self, trainer, module):
            if trainer.current_epoch:
                raise ZeroDivisionError

    def train(table, **more):
        given = dict(setting.split("=") for setting in [*tiny, "trainer.max_epochs=2", "output_dir=run"])
        given |= {"data.table": table, "dimensions.mos.range": [1, 5]}
        return sa_iqa.train(recipe="ratings", **given, **more)

    first = pd.DataFrame(rated_rows(tmp_path, 12))
    second = first.assign(mos=6 - first["mos"])
    with pytest.raises(ZeroDivisionError):
        train(first, callbacks=[Stop()])
    with pytest.raises(InputError, match="has changed since"):
        train(second)
    old = train(first).metrics
    with pytest.raises(ZeroDivisionError):
        train(second, overwrite=True, callbacks=[Stop()])
    assert metrics_of(Path("run")) == old

    caplog.set_level("INFO", "sa_iqa"), caplog.clear()
    new = train(second, overwrite=True).metrics

    assert "resuming" in caplog.text
    assert metrics_of(Path("run")) == new != old
