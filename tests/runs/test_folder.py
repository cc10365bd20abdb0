"""A run holds its folder, and removes only what an earlier run wrote."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from helpers import DEMO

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
