import io
import os
import re
import runpy
import site
import subprocess
import sys
import sysconfig
import tarfile
import venv
import zipfile
from pathlib import Path

import pandas as pd
import pytest
import requests
import yaml
from hatchling import build
from helpers import DEMO, metrics_of, picture, run

from sa_iqa import errors

ROOT = Path(__file__).parent.parent
PAGE = ROOT / "sa_iqa/rate/page"


def python(code):
    return subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.splitlines()[
        -1
    ]


def test_importing_and_asking_for_help_do_not_load_torch():
    code = "import sys, sa_iqa.cli; sa_iqa.cli.app(['--help'], standalone_mode=False); print('torch' in sys.modules)"

    assert python(code) == "False"


@pytest.mark.slow
def test_scoring_patches_nothing_and_loads_neither_lightning_nor_datasets(all_run):
    code = f"""
import inspect, sys, peft, torch
from transformers.models.idefics3 import modeling_idefics3
from transformers.models.llama import modeling_llama

def code():
    modules = [modeling_idefics3, modeling_llama, peft.tuners.lora]
    owners = modules + [value for module in modules for value in vars(module).values() if inspect.isclass(value)]
    return [value for owner in owners for value in vars(owner).values() if inspect.isfunction(value)]

before = code()
from sa_iqa import RewardModel
RewardModel.from_pretrained({str(all_run / "model")!r}).score(torch.rand(1, 3, 32, 32))
print(code() == before, sorted({{"pytorch_lightning", "datasets"}} & sys.modules.keys()))
"""
    assert python(code) == "True []"


def test_no_remote_code_is_run():
    source = "".join(path.read_text() for path in (ROOT / "sa_iqa").rglob("*.py"))

    assert set(re.findall(r"trust_remote_code=(\w+)", source)) == {"False"}


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["wheel", "sdist"])
def test_a_distribution_ships_the_whole_package_and_none_of_the_links(kind, tmp_path, monkeypatch):
    monkeypatch.chdir(ROOT)
    built = tmp_path / getattr(build, f"build_{kind}")(str(tmp_path))
    with zipfile.ZipFile(built) if kind == "wheel" else tarfile.open(built) as archive:
        names = archive.namelist() if kind == "wheel" else [name.partition("/")[2] for name in archive.getnames()]

    expected = {str(path.relative_to(ROOT)) for path in (ROOT / "sa_iqa").rglob("*.*") if path.suffix != ".pyc"}
    assert {name for name in names if "/" in name and ".dist-info" not in name} == expected


def test_the_settings_page_matches_the_schema():
    table = "\n\n".join(runpy.run_path(str(ROOT / "docs/settings.py"))["tables"]()) + "\n"
    assert (ROOT / "docs/settings.md").read_text().endswith(table), "Replace its rows with: python docs/settings.py"


class Installed:
    """A new environment outside the checkout. It borrows this one's dependencies, so that torch is not downloaded."""

    def __init__(self, folder, requirement):
        venv.create(folder / "venv")
        self.folder, self.bin = folder, folder / "venv/bin"
        self.site = Path(sysconfig.get_path("purelib", vars={"base": str(folder / "venv")}))
        # Python reads no .pth file of a folder that is added this way, so the checkout's own install stays out.
        (self.site / "borrowed.pth").write_text("\n".join(site.getsitepackages()))
        # A user's own callbacks.py has the name of a folder in the checkout.
        (folder / "callbacks.py").write_text("MINE = True")
        self.options = {"cwd": folder, "env": os.environ | {"PYTHONPATH": str(folder)}, "text": True}
        offline = ["--no-index", "--no-deps", "--no-build-isolation", "--ignore-installed"]
        self.run("python", "-m", "pip", "install", *offline, requirement)
        (folder / "photos").mkdir()
        for seed in range(2):
            picture(seed).save(folder / f"photos/{seed}.png")

    def run(self, program, *arguments):
        done = subprocess.run([self.bin / program, *arguments], capture_output=True, **self.options)
        assert done.returncode == 0, done.stderr
        return done

    def scores(self, reward):
        return pd.read_csv(io.StringIO(self.run("sa-iqa", "score", reward, "photos").stdout), index_col="path")


@pytest.fixture(scope="module", params=["wheel", "git"])
def installed(request, tmp_path_factory):
    """From git it gets the last commit, so a file that was never added is missed."""
    folder = tmp_path_factory.mktemp(request.param)
    if request.param == "git":
        return Installed(folder, f"git+{ROOT.as_uri()}")
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(ROOT)
        return Installed(folder, folder / build.build_wheel(str(folder)))


@pytest.mark.slow
def test_an_install_imports_its_own_copy_beside_a_users_callbacks(installed):
    printed = installed.run("python", "-c", "import callbacks, sa_iqa; print(callbacks.MINE, sa_iqa.__file__)").stdout

    assert printed.split() == ["True", str(installed.site / "sa_iqa/__init__.py")]


@pytest.mark.real_model
def test_an_install_scores_with_starter(installed):
    scores = installed.scores("starter").quality

    assert list(scores.index) == ["photos/0.png", "photos/1.png"] and scores.between(1, 5).all()


@pytest.mark.slow
def test_an_install_scores_with_words(installed, backbones):
    ends = {"tidy": {"high": "a tidy room", "low": "a mess"}, "messy": {"high": "a mess", "low": "a tidy room"}}
    words = {"kind": "words", "model": str(backbones["siglip"]), "dimensions": ends}
    (installed.folder / "words.yaml").write_text(yaml.safe_dump(words))

    scores = installed.scores("words.yaml")

    assert scores.tidy.nunique() == 2 and list(scores.tidy + scores.messy) == pytest.approx([6, 6], abs=1e-4)


@pytest.mark.slow
def test_an_install_runs_the_demo_quietly(installed, tiny):
    printed = installed.run("sa-iqa", "train", "recipe=lighting_prompt4", *DEMO, *tiny, "output_dir=demo").stderr

    assert metrics_of(installed.folder / "demo")["lighting"]["n"] == 8
    assert (installed.folder / "demo/report.html").is_file()
    assert len(printed.splitlines()) < 10 and "Warning" not in printed.replace("Warning: lighting", "")


@pytest.mark.slow
def test_an_install_serves_the_rating_page_and_saves_a_rating(installed):
    command = [installed.bin / "sa-iqa", "rate", "photos", "--dimension", "lighting", "--no-browser", "--no-learn"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, **installed.options) as server:
        try:
            url = next(line for line in server.stdout if "http://127.0.0.1" in line).split()[-1]
            page = {file.name: requests.get(url + file.name).content for file in PAGE.iterdir()}
            item = requests.get(f"{url}queue", {"rater": "ann"}).json()["items"][0]["id"]
            requests.post(f"{url}answer", json={"rater": "ann", "item": item, "dimension": "lighting", "answer": 4})
        finally:
            server.kill()

    assert page == {file.name: file.read_bytes() for file in PAGE.iterdir()}
    assert pd.read_csv(installed.folder / "ratings.csv")[["rater", "lighting"]].values.tolist() == [["ann", 4]]


@pytest.mark.parametrize(
    ("module", "command"),
    [("fastapi", "serve x"), ("bitsandbytes", "backbone.four_bit=true"), ("wandb", "logger=wandb")],
)
def test_a_missing_extra_names_its_install_command(tiny, module, command, tmp_path, monkeypatch):
    monkeypatch.setattr(errors, "find_spec", lambda name: name != module)
    train = ["train", "recipe=lighting_prompt4", *DEMO, *tiny, f"output_dir={tmp_path}", command]

    assert f"pip install '{module}>=" in run(*(train if "=" in command else command.split()), status=2)


def test_lint_finds_a_circle_of_imports_inside_a_function(tmp_path):
    (package := tmp_path / "ring").mkdir()
    for name, text in {"__init__": "", "a": "import ring.b", "b": "def later():\n    import ring.a"}.items():
        (package / f"{name}.py").write_text(text)
    pytest.importorskip("grimp")

    command = [sys.executable, Path(__file__).parents[1] / ".ci/import_cycles.py", "ring"]
    done = subprocess.run(command, env=os.environ | {"PYTHONPATH": str(tmp_path)}, capture_output=True, text=True)

    assert done.returncode == 1 and "ring.a" in done.stderr and "ring.b" in done.stderr
