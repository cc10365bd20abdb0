"""What the package asks of other libraries, and of the Hub."""

import ast
from pathlib import Path

import pytest
import torch
from huggingface_hub.utils import filter_repo_objects

import sa_iqa
from sa_iqa import InputError, sources
from sa_iqa.models.backbones import locate_base
from sa_iqa.models.levels import soft_labels


def test_no_private_name_of_another_library_is_used_but_the_two_that_have_no_public_form():
    """A private name is another library's if it is imported from one, or if this package never defines it."""
    nodes = [
        node for file in Path(sa_iqa.__file__).parent.rglob("*.py") for node in ast.walk(ast.parse(file.read_text()))
    ]
    used, imported, own = set(), set(), {"_asdict", "_fields", "_replace"}  # A named tuple's are public.
    for node in nodes:
        match node:
            case ast.FunctionDef(name) | ast.AsyncFunctionDef(name) | ast.ClassDef(name) | ast.Name(name, ast.Store()):
                own.add(name)
            case ast.Attribute(ast.Name("self" | "cls"), name, ast.Store()):
                own.add(name)
            case ast.Attribute(_, name) | ast.Call(ast.Name("getattr" | "setattr"), [_, ast.Constant(name), *_]):
                used.add(name)
            case ast.ImportFrom(module, names) if not module.startswith("sa_iqa"):
                imported.update(module.split("."), (each.name for each in names))
            case ast.Import(names):
                imported.update(*(each.name.split(".") for each in names))

    private = {name for name in used - own | imported if name.startswith("_") and not name.endswith("__")}
    # transformers has no getter for the first. torch has no way to list the hooks that transformers leaves on a model.
    assert private == {"_hf_deepspeed_config_weak_ref", "_forward_hooks"}


def test_soft_labels_ask_only_the_cpu_for_float64():
    class NoFloat64(torch.Tensor):
        """A tensor on a device such as Apple's."""

        def cpu(self):
            return self.as_subclass(torch.Tensor)

        @classmethod
        def __torch_function__(cls, function, types, args=(), kwargs=None):
            result = super().__torch_function__(function, types, args, kwargs)
            assert not isinstance(result, cls) or result.cpu().dtype != torch.float64
            return result

    labels = soft_labels(*(torch.tensor([own]).as_subclass(NoFloat64) for own in (3.7, 0.6)))

    assert float(labels @ torch.arange(1.0, 6)) == pytest.approx(3.7)


@pytest.fixture
def snapshot(tmp_path, monkeypatch):
    """Where a repository with two models lands, by the Hub client's own matching of patterns."""
    model = ["config.json", "model-1.safetensors", "code.py", "checkpoint-9/model.safetensors"]
    files = ["README.md", *(f"{name}/{file}" for name in ("base", "tuned") for file in model)]

    def download(repository, revision, **patterns):
        assert repository == "user/bundle"
        for file in filter_repo_objects(files, **patterns):
            (tmp_path / "abc123" / file).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / "abc123" / file).touch()
        return tmp_path / "abc123"

    monkeypatch.setattr(sources, "snapshot_download", download)
    monkeypatch.chdir(tmp_path)
    return tmp_path / "abc123"


def test_only_the_named_model_of_a_bundle_is_downloaded(snapshot):
    folder, base = locate_base("user/bundle/tuned", None)

    assert (folder, base.revision) == (snapshot / "tuned", "abc123")
    assert [*snapshot.rglob("*.safetensors"), *snapshot.rglob("*.py")] == [folder / "model-1.safetensors"]


@pytest.mark.parametrize("name", ["user/bundle", "user/bundle/other"])
def test_a_bundle_names_its_models_before_any_weight_is_downloaded(snapshot, name):
    with pytest.raises(InputError, match="Name one of: user/bundle/base, user/bundle/tuned"):
        sources.locate(name)
    assert not list(snapshot.rglob("*.safetensors"))


@pytest.mark.parametrize("name", ["runs/mine/model", "user/bundle/../other", "model"])
def test_a_mistyped_path_is_not_sent_to_the_hub(snapshot, name):
    Path("runs").mkdir()

    with pytest.raises(InputError, match="not a folder, a built-in model"):
        sources.locate(name)
