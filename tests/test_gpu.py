import pytest
import torch
from helpers import DEMO, assert_same, mixed_pictures, predictions_of, run

from sa_iqa import RewardModel

pytestmark = pytest.mark.gpu


def test_a_model_trained_on_a_cpu_scores_the_same_on_a_gpu(adapter_run, adapter_model):
    state = torch.cuda.get_rng_state()

    model = RewardModel.from_pretrained(adapter_run / "model", device="cuda")

    assert_same(model.score(mixed_pictures()), adapter_model.score(mixed_pictures()), 2e-3)
    assert model.score(torch.rand(2, 3, 40, 40).cuda())["lighting"].device.type == "cpu"
    assert torch.equal(torch.cuda.get_rng_state(), state)


@pytest.mark.parametrize(
    ("setting", "tolerance"),
    [
        ("backbone.dtype=float32", 1e-4),
        ("backbone.dtype=bfloat16", 0.05),
        ("lora.shared_prefix=true", 0.05),
        ("trainer.precision=bf16-mixed", 0.05),
        ("training.activation_checkpointing=true", 0.05),
    ],
)
def test_a_run_on_a_gpu_reloads_there_and_on_a_cpu(family, settings_for, setting, tolerance, tmp_path):
    more = ["dimensions.layout={}", "trainer.accelerator=gpu", setting, f"output_dir={tmp_path}"]

    assert "on cuda:0" in run("train", "recipe=lighting_prompt4", *DEMO, *settings_for(family), *more)

    rows = predictions_of(tmp_path).query("dimension == 'layout'")
    for device, allowed in (("cuda", tolerance), ("cpu", 0.3)):
        scores = RewardModel.from_pretrained(tmp_path / "model", device=device).score(list(rows["image"]))
        assert_same(scores["layout"], torch.tensor(rows["score_pred"].tolist()), allowed)
