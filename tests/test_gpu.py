import pytest
import torch
from helpers import DEMO, assert_same, mixed_pictures, predictions_of, run
from tiny_models import BUILDERS

from sa_iqa import RewardModel

pytestmark = pytest.mark.gpu


def test_a_model_trained_on_a_cpu_scores_the_same_on_a_gpu(adapter_run, adapter_model):
    state = torch.cuda.get_rng_state()

    model = RewardModel.from_pretrained(adapter_run / "model", device="cuda")

    assert_same(model.score(mixed_pictures()), adapter_model.score(mixed_pictures()), 2e-3)
    assert model.score(torch.rand(2, 3, 40, 40).cuda())["lighting"].device.type == "cpu"
    assert torch.equal(torch.cuda.get_rng_state(), state)


def test_gradients_on_a_gpu_equal_those_on_a_cpu(adapter_run, adapter_model):
    pixels = torch.rand(2, 3, 48, 80, generator=torch.Generator().manual_seed(0)).requires_grad_()
    model = RewardModel.from_pretrained(adapter_run / "model", device="cuda")

    (found,) = torch.autograd.grad(model.differentiable(pixels.cuda())[0].sum(), pixels)

    (expected,) = torch.autograd.grad(adapter_model.differentiable(pixels)[0].sum(), pixels)
    assert (found - expected).norm() < 0.05 * expected.norm()


def test_the_whole_language_model_trains_on_a_gpu(settings_for, tmp_path):
    more = ["trainer.accelerator=gpu", "trainer.accumulate_grad_batches=2", f"output_dir={tmp_path}"]

    run("train", "recipe=paper_prompt4", *DEMO, *settings_for("ovis2_5"), *more)

    rows = predictions_of(tmp_path).query("dimension == 'layout'")
    scores = RewardModel.from_pretrained(tmp_path / "model", device="cuda").score(list(rows["image"]))
    assert_same(scores["layout"], torch.tensor(rows["score_pred"].tolist()), 2e-3)


@pytest.mark.parametrize(
    ("family", "setting", "tolerance"),
    [
        *((family, "backbone.dtype=bfloat16", 0.05) for family in BUILDERS),
        ("smolvlm", "backbone.dtype=float32", 2e-3),
        ("qwen3_vl", "lora.shared_prefix=true", 0.05),
        ("qwen3_vl", "lora.vision=true", 0.05),
        ("qwen3_vl", "backbone.four_bit=true", 0.05),
        ("ovis2_5", "trainer.precision=bf16-mixed", 0.05),
        ("qwen2_5_vl", "training.activation_checkpointing=true", 0.05),
    ],
)
def test_a_run_on_a_gpu_reloads_there_and_on_a_cpu(family, settings_for, setting, tolerance, tmp_path):
    if "four_bit" in setting:
        pytest.importorskip("bitsandbytes")
    more = ["dimensions.layout={}", "trainer.accelerator=gpu", setting, f"output_dir={tmp_path}"]

    assert "on cuda:0" in run("train", "recipe=lighting_prompt4", *DEMO, *settings_for(family), *more)

    rows = predictions_of(tmp_path).query("dimension == 'layout'")
    for device, allowed in (("cuda", tolerance), ("cpu", 0.3)):
        scores = RewardModel.from_pretrained(tmp_path / "model", device=device).score(list(rows["image"]))
        assert_same(scores["layout"], torch.tensor(rows["score_pred"].tolist()), allowed)
