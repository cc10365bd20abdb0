"""The model card, and the user's edits to it, through ``fuse`` and ``merge``."""

import shutil
from pathlib import Path

import pytest
from helpers import edit_json, run
from huggingface_hub import ModelCard
from hypothesis import given
from hypothesis import strategies as st

from sa_iqa.models.card import new_card, write_manifest_and_card
from sa_iqa.models.manifest import Manifest

FORMAT_1 = Path(__file__).parent / "format_1_card"
NOTE = "## Citation\n\n```bibtex\n@misc{rooms}\n```\n\n- quality: ask Zoë first.\n"


@pytest.fixture
def old(tmp_path):
    return shutil.copytree(FORMAT_1, tmp_path / "old")


def model_of(folder, *names):
    """A folder with a new card, and empty files for weights."""
    manifest = Manifest.read(FORMAT_1)
    manifest.dimensions = {name: manifest.dimensions[name] for name in names or manifest.dimensions}
    write_manifest_and_card(manifest, folder)
    for name in manifest.files:
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).touch()
    return folder


def card(folder):
    return (folder / "README.md").read_text(encoding="utf-8")


def change(folder, old, new, **options):
    text = card(folder)
    assert old in text
    (folder / "README.md").write_text(text.replace(old, new, 1), **{"encoding": "utf-8"} | options)


def fuse(folder, status=0):
    return run("fuse", folder, "--weight", "quality=3", "--weight", "alignment=1", status=status)


@pytest.mark.parametrize("saved", [{}, {"encoding": "utf-8-sig", "newline": "\r\n"}])
def test_every_kind_of_edit_stays_in_its_place_while_the_figures_change(saved, tmp_path):
    folder = model_of(tmp_path)
    change(folder, "# Image reward model", "# Rooms")
    change(folder, "## Limits", f"{NOTE}\n## Limits")
    change(folder, "- Load it with sa-iqa. PEFT alone loads an adapter, but leaves out the readout, and so", "- PEFT")
    change(folder, "tags:\n", "license: mit\ntags:\n- rooms\n")
    change(folder, " -->\n", " -->\n\nThe end.\n", **saved)
    edit_json(folder / "sa_iqa.json", lambda values: values["dimensions"]["quality"]["metrics"].update(srcc=0.4321))

    fuse(folder)

    text, data = card(folder), ModelCard(card(folder)).data
    assert all(words in text for words in ("\n# Rooms\n", f"\n\n{NOTE}\n## Limits", "\n- PEFT gives", "\nThe end.\n"))
    assert "# Image reward" not in text and "Load it with" not in text
    assert "quality 75%" in text and text.count("| quality |") == text.count("| 0.432") == 1
    assert (data.license, data.tags[0], data.eval_results[0].metric_value) == ("mit", "rooms", 0.4321)
    fuse(folder)
    assert card(folder) == text


def test_merging_keeps_the_edits_of_each_card_once(tmp_path):
    for name in ("quality", "alignment"):
        change(model_of(tmp_path / name, name), "## Results", f"{NOTE}\n## Results")
        change(tmp_path / name, "## Recipes", f"About {name}.\n\n## Recipes")

    run("merge", tmp_path / "quality", tmp_path / "alignment", "-o", tmp_path / "both")

    parts = (NOTE, "About quality.", "About alignment.", "| quality |", "| alignment |", "## Results")
    assert [card(tmp_path / "both").count(part) for part in parts] == [1] * 6


def test_an_untouched_card_of_format_1_becomes_a_new_one(old, tmp_path):
    assert "Globex" in card(old)

    fuse(old), fuse(new := model_of(tmp_path / "new"))

    assert card(old) == card(new) and "Globex" not in card(old)


@pytest.mark.parametrize("version", [1, 2])
def test_a_card_with_no_hashes_keeps_all_that_the_user_wrote(version, old, tmp_path):
    folder = old if version == 1 else model_of(tmp_path / "new")
    (folder / "README.md").write_text(card(folder).partition("<!--")[0], encoding="utf-8")
    change(folder, "## Recipes", f"{NOTE}\n## Recipes")
    change(folder, "library_name", "license: mit\nlibrary_name")

    fuse(folder), fuse(plain := model_of(tmp_path / "plain"))

    assert (
        card(folder).replace(f"{NOTE}\n", "").replace("license: mit", "license: other") == card(plain) != card(folder)
    )
    assert ModelCard(card(folder)).data.license == "mit" and f"{NOTE}\n## Recipes" in card(folder)


@given(st.lists(st.integers(0, 200), max_size=6))
def test_a_line_that_is_added_anywhere_is_kept_once(tmp_path_factory, places):
    folder = model_of(tmp_path_factory.mktemp("card"), "quality")
    head, title, body = card(folder).partition("# Image")
    lines = (title + body).split("\n")
    for number, place in enumerate(places):
        lines.insert(place % len(lines), f"Mine {number}.")
    (folder / "README.md").write_text(head + "\n".join(lines), encoding="utf-8")

    write_manifest_and_card(manifest := Manifest.read(FORMAT_1), folder, [folder])

    after = card(folder).partition("<!--")[0].split("\n---\n")[1].split("\n")
    assert sorted(filter(None, after)) == sorted(
        filter(None, [*new_card(manifest).lines, *(f"Mine {number}." for number in range(len(places)))])
    )


def test_a_card_that_cannot_be_read_stops_the_command_and_changes_nothing(tmp_path):
    change(model_of(tmp_path), "library_name: sa-iqa", "library_name: [sa-iqa")
    before = card(tmp_path), Manifest.read(tmp_path)

    assert "README.md cannot be read" in fuse(tmp_path, status=2)
    assert (card(tmp_path), Manifest.read(tmp_path)) == before


def test_the_card_gives_the_credit_and_the_checks_that_were_not_run_as_text():
    manifest = Manifest.read(FORMAT_1)
    spec = manifest.dimensions["quality"]
    spec.metrics["not_checked"], spec.origin.recipe["data"]["credit"] = ["No probe was run."], "Li <b>et al.\n# 2023"

    lines = new_card(manifest).lines

    assert "- Not checked: No probe was run." in lines
    assert r"Credit for its data: Li \<b>et al. # 2023" in lines


def test_a_whole_language_model_can_be_merged_alone_as_its_checkpoint_must(tmp_path):
    folder = model_of(tmp_path / "whole")
    edit_json(folder / "sa_iqa.json", lambda values: values.update(language_model=True))
    (folder / "language.model.safetensors").write_text("weights")

    run("merge", folder, "-o", tmp_path / "copy")

    assert (tmp_path / "copy/language.model.safetensors").read_text() == "weights"
