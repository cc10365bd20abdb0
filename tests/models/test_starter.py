"""The built-in model."""

import pandas as pd
import pytest
from helpers import run
from huggingface_hub import ModelCard
from matplotlib.cbook import get_sample_data
from PIL import Image, ImageFilter

from sa_iqa import InputError, RewardModel
from sa_iqa.models.manifest import Manifest
from sa_iqa.sources import locate


@pytest.fixture(scope="module")
def portrait():
    return Image.open(get_sample_data("grace_hopper.jpg", asfileobj=False))


def test_it_is_whole_small_and_credited(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    folder = locate("starter")
    manifest, card = Manifest.read(folder), ModelCard.load(folder / "README.md")

    assert list(manifest.dimensions) == ["quality", "alignment"] and manifest.base.on_hub
    assert all((folder / file).is_file() for file in manifest.files)
    assert sum(file.stat().st_size for file in folder.rglob("*.*")) < 5e6
    assert "AGIQA-3K" in card.text and "not for" in card.text and card.data.license


@pytest.mark.real_model
def test_it_puts_a_photograph_above_its_blur_and_junk_and_reads_the_prompt(portrait):
    model, junk = RewardModel.from_pretrained("starter"), Image.effect_noise((256, 256), 80)

    quality = model.score([portrait, portrait.filter(ImageFilter.GaussianBlur(6)), junk])["quality"]
    alignment = model.score([portrait] * 2, prompts=["a woman in a naval uniform", "a bowl of fruit"])["alignment"]

    assert quality[0] > quality[1] + 0.5 and quality[2] < 2
    assert alignment[0] > alignment[1] + 0.5
    with pytest.raises(InputError, match="alignment holds the image's prompt"):
        model.reward([portrait])


@pytest.mark.real_model
def test_the_readmes_first_command_gives_quality_alone(portrait, tmp_path):
    portrait.save(tmp_path / "a.jpg")

    output = run("score", "starter", tmp_path, "--output", tmp_path / "scores.csv")

    assert "Left out alignment" in output
    assert 1 < pd.read_csv(tmp_path / "scores.csv")["quality"].item() < 5
