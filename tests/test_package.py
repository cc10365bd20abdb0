import os
import re
import runpy
import subprocess
import sys
import tarfile
import zipfile
from pathlib import Path

import pytest
from hatchling import build
from helpers import DEMO, picture, run

from sa_iqa import errors

ROOT = Path(__file__).parent.parent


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


@pytest.mark.real_model
def test_the_installed_wheel_trains_and_runs_the_readmes_snippet_beside_a_users_callbacks(tiny, tmp_path, monkeypatch):
    monkeypatch.chdir(ROOT)
    wheel = tmp_path / build.build_wheel(str(tmp_path))
    subprocess.run(
        [sys.executable, "-m", "pip", "install", "-q", "--no-deps", "--no-index", "--target", tmp_path / "site", wheel],
        check=True,
    )
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PYTHONPATH", os.pathsep.join([str(tmp_path), str(tmp_path / "site")]))
    Path("callbacks.py").write_text("MINE = True")
    Path("sample/photos").mkdir(parents=True)
    picture(0).save("sample/photos/clean.png")
    snippets = re.findall(r"```python\n(.*?)```", (ROOT / "README.md").read_text(), re.DOTALL)
    train = ["site/bin/sa-iqa", "train", "recipe=lighting_prompt4", *DEMO, *tiny, "output_dir=runs/demo"]

    printed = subprocess.run(train, capture_output=True, text=True, check=True)
    found = python(
        "".join(snippets) + "import callbacks, sa_iqa; print(callbacks.MINE, list(info['dimensions']), sa_iqa.__file__)"
    )

    assert found == f"True ['quality', 'alignment'] {tmp_path}/site/sa_iqa/__init__.py"
    assert len(printed.stderr.splitlines()) < 10 and "Warning" not in printed.stderr.replace("Warning: lighting", "")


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
