"""The real SmolVLM-256M and SigLIP2, which are downloaded once."""

import json
import os
import re
import subprocess
import sys

import pytest
import torch
from helpers import assert_same, load_backbone, mixed_pictures, picture, predictions_of, run
from oracle import plain_score
from peft import PeftModel
from torch.nn.functional import normalize
from transformers import AutoModel, AutoModelForImageTextToText, AutoProcessor

from sa_iqa import RewardModel

pytestmark = [pytest.mark.real_model, pytest.mark.slow]
NAME, SIGLIP2 = "HuggingFaceTB/SmolVLM-256M-Instruct", "google/siglip2-base-patch16-224"


@pytest.fixture(scope="module")
def real_run(tmp_path_factory):
    folder = tmp_path_factory.mktemp("real")
    small = "data.demo_rooms=8 backbone.image_size=128 trainer.max_epochs=1 evaluation.probe_images=0"
    adapter = ["readout.enabled=false", "trainer.accelerator=cpu", "backbone=smolvlm_256m"]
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


def test_the_real_siglip2_embeds_as_its_own_processor_and_forward_pass_do():
    backbone, image = load_backbone(SIGLIP2), picture(0, (224, 224))
    inputs = AutoProcessor.from_pretrained(SIGLIP2)(
        text=["a red car"], images=[image], padding="max_length", max_length=64, return_tensors="pt"
    )
    with torch.no_grad():
        plain = AutoModel.from_pretrained(SIGLIP2)(**inputs)

    (features,) = backbone.encode([backbone.prepare(image)])

    assert_same(normalize(features.inputs["embeddings"])[0], plain.image_embeds[0])
    assert_same(backbone.text(["A Red Car"], backbone.device)["A Red Car"], plain.text_embeds[0])


def test_the_base_is_pinned_and_loads_offline_to_the_same_scores(real_run):
    base, row = json.loads((real_run / "model/sa_iqa.json").read_text())["base"], predictions_of(real_run).iloc[0]
    command = [sys.executable, "-m", "sa_iqa", "score", real_run / "model", row["image"], "--device", "cpu"]

    output = subprocess.run(
        command, env=os.environ | {"HF_HUB_OFFLINE": "1"}, capture_output=True, text=True, check=True
    )

    assert re.fullmatch("[0-9a-f]{40}", base["revision"])
    assert float(output.stdout.splitlines()[1].split(",")[1]) == pytest.approx(row["score_pred"], abs=1e-4)
