"""A short run on the real SmolVLM-256M, which is downloaded once."""

import json
import os
import re
import subprocess
import sys

import pytest
import torch
from helpers import assert_same, mixed_pictures, predictions_of, run
from oracle import plain_score
from peft import PeftModel
from transformers import AutoModelForImageTextToText, AutoProcessor

from sa_iqa import RewardModel

pytestmark = pytest.mark.real_model
NAME = "HuggingFaceTB/SmolVLM-256M-Instruct"


@pytest.fixture(scope="module")
def real_run(tmp_path_factory):
    folder = tmp_path_factory.mktemp("real")
    small = "data.demo_rooms=8 backbone.image_size=128 trainer.max_epochs=1 evaluation.probe_images=0"
    adapter = ["readout.enabled=false", "trainer.accelerator=cpu"]
    run("train", "recipe=lighting_prompt1", "data=demo", *small.split(), *adapter, f"output_dir={folder}")
    return folder


def test_the_real_model_scores_as_its_own_processor_and_plain_peft_do(real_run):
    question = json.loads((real_run / "model/sa_iqa.json").read_text())["dimensions"]["lighting"]["question"]
    base = AutoModelForImageTextToText.from_pretrained(NAME, dtype=torch.float32)
    plain, processor = PeftModel.from_pretrained(base, real_run / "model/lighting"), AutoProcessor.from_pretrained(NAME)
    images = mixed_pictures()[:2]

    scores = RewardModel.from_pretrained(real_run / "model", device="cpu").score(images)["lighting"]

    assert_same(
        scores,
        torch.stack([plain_score(plain, processor, [i], question["text"], question["stem"], 128) for i in images]),
    )


def test_the_base_is_pinned_and_loads_offline_to_the_same_scores(real_run):
    base, row = json.loads((real_run / "model/sa_iqa.json").read_text())["base"], predictions_of(real_run).iloc[0]
    command = [sys.executable, "-m", "sa_iqa", "score", real_run / "model", row["image"], "--device", "cpu"]

    output = subprocess.run(
        command, env=os.environ | {"HF_HUB_OFFLINE": "1"}, capture_output=True, text=True, check=True
    )

    assert re.fullmatch("[0-9a-f]{40}", base["revision"])
    assert float(output.stdout.splitlines()[1].split(",")[1]) == pytest.approx(row["score_pred"], abs=1e-4)
