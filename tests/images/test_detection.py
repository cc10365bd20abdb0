"""SAM2 and the detectors."""

import subprocess
import sys
from importlib.util import find_spec

import numpy as np
import pytest
import torch
from helpers import assert_same, picture, run, write_table
from PIL import Image, ImageDraw
from scenes import Row
from tiny_models import save_tiny_detr, save_tiny_owlv2
from transformers.activations import ACT2FN
from transformers.models.detr.modeling_detr import DetrFrozenBatchNorm2d

from sa_iqa import EditReward
from sa_iqa.images import batching
from sa_iqa.images.boxes import Box
from sa_iqa.images.detection import CannotDetect, Detector
from sa_iqa.images.kernels import fold_batch_norms, use_fast_kernels
from sa_iqa.images.segmentation import Segmenter
from sa_iqa.settings.schema import DETR, OWL_VIT, SAM2

CPU = torch.device("cpu")


@pytest.fixture(scope="module")
def detectors(tmp_path_factory):
    return str(save_tiny_detr(tmp_path_factory.mktemp("detr"))), str(save_tiny_owlv2(tmp_path_factory.mktemp("owl")))


def test_onednn_gives_the_plain_layers_outputs_and_gradients():
    layer, rows = torch.nn.Linear(24, 8).requires_grad_(False), torch.randn(3, 20, 24, requires_grad=True)
    expected = layer(rows)

    use_fast_kernels(layer)

    assert_same(layer(rows), expected, 1e-5)
    assert_same(*(torch.autograd.grad(out.square().sum(), rows) for out in (layer(rows), expected)), 1e-5)


def test_fast_kernels_and_folded_batch_norms_give_the_plain_models_outputs():
    norm = DetrFrozenBatchNorm2d(8)
    for buffer in norm.buffers():
        buffer.uniform_(0.5, 2)
    layers = torch.nn.Conv2d(3, 8, 1, 2, bias=False), norm, torch.nn.Linear(300, 400), ACT2FN["gelu_pytorch_tanh"]
    model, pixels = torch.nn.Sequential(*layers).requires_grad_(False), 3 * torch.randn(2, 3, 200, 600)
    expected = model(pixels)

    use_fast_kernels(model)
    fold_batch_norms(model)

    assert not {norm, layers[-1]} & set(model)
    with torch.no_grad():
        assert_same(model(pixels), expected, 1e-4)


@pytest.mark.parametrize("in_a_pass", [1, 8], ids=["as on a CPU", "as on a GPU"])
def test_images_that_are_expected_together_get_what_each_gets_alone(detectors, tiny_sam2, monkeypatch, in_a_pass):
    detector, segmenter = Detector(*detectors, CPU), Segmenter(str(tiny_sam2), None, CPU)
    images = [picture(index, size) for index, size in enumerate([(80, 64), (64, 96), (80, 64), (80, 64)])]

    def results(image):
        (segment,) = segmenter.segment(image, [Box(8, 8, 40, 40)], [[]], (32, 32))
        return [*detector._find_closed(image, 0), *detector._find_open(image, "statue"), segment.confidence]

    alone, passes = list(map(results, images)), []
    monkeypatch.setattr(batching, "_ON_A_CPU", in_a_pass)
    segmenter._model._model.vision_encoder.register_forward_hook(lambda _, given, __: passes.append(len(given[0])))

    with detector.expecting(images), segmenter.expecting(images):
        together = list(map(results, images))

    assert_same(together, alone, 1e-4)
    assert sorted(passes) == ([1, 3] if in_a_pass > 1 else [1] * 4)


def test_a_name_that_detr_lacks_goes_to_owlv2_whose_boxes_match_its_own_processors(detectors):
    detector, image = Detector(*detectors, CPU), picture(0, (200, 160))

    found = detector.find(image, "Jizo statue <|endoftext|>")

    processor, model = detector._open
    output = model(**processor(images=image, text=[["statue"]], max_length=16, return_tensors="pt"))
    (plain,) = processor.post_process_grounded_object_detection(output, target_sizes=[(160, 200)])
    expected = [Box(*box).within(image.size) for box in plain["boxes"].tolist()]
    assert len(found) == 4 and np.allclose(sorted(each.box for each in found), sorted(expected), atol=0.01)


def test_owlv2_is_not_loaded_for_detrs_classes_and_its_absence_is_explained(detectors, tmp_path):
    detector = Detector(detectors[0], str(tmp_path), CPU)

    assert len(detector.find(picture(0), "Mug")) <= 3
    with pytest.raises(CannotDetect, match="'carrot' needs the open-vocabulary detector, or else boxes"):
        detector.find(picture(0), "carrot")


def test_the_cached_passes_give_the_open_detectors_own_scores(detectors):
    detector, image = Detector(*detectors, CPU), picture(0, (200, 160))
    processor, model = detector._open
    torch.nn.init.constant_(model.class_head.logit_shift.bias, 0)

    scores = [detector._find_open(each, name)[0] for each in (picture(1), image) for name in ("jar", "cork")]

    texts = [["a photo of a jar", "a photo of a cork"]]
    output = model(**processor(images=image, text=texts, max_length=16, truncation=True, return_tensors="pt"))
    assert_same(torch.stack(scores[2:], 1), output.logits[0].sigmoid(), 1e-5)


def guessing(monkeypatch, detectors, closed, opened):
    """A detector whose two models make the given guesses, each a score and a box."""
    for method, guesses in (("_find_closed", closed), ("_find_open", opened)):
        tensors = [torch.tensor(each, dtype=torch.float32) for each in zip(*guesses, strict=True)]
        monkeypatch.setattr(Detector, method, lambda *_, tensors=tensors: tensors)
    return Detector(*detectors, CPU)


def test_guesses_at_one_object_are_averaged_by_their_scores(monkeypatch, detectors):
    guesses = [(0.96, (0, 0, 40, 40)), (0.32, (0, 0, 40, 60)), (0.7, (100, 0, 140, 40)), (0.3, (0, 100, 40, 140))]

    first, second = guessing(monkeypatch, detectors, guesses, []).find(picture(0, (200, 200)), "cup")

    assert first.box == pytest.approx((0, 0, 40, 45)) and (first.certain, second.certain) == (True, False)


def test_the_open_detector_settles_detrs_doubt_about_an_expected_object(monkeypatch, detectors, tmp_path, caplog):
    left, right, image = (0, 0, 40, 40), (100, 0, 140, 40), picture(0, (200, 200))
    detector = guessing(monkeypatch, detectors, [(0.4, left), (0.3, right)], [(0.4, right)])
    alone = Detector(detectors[0], str(tmp_path), CPU)

    assert detector.find(image, "cup") == []
    assert [each.box for each in detector.find(image, "cup", expected=True)] == [pytest.approx(right)]
    assert [each.box for each in alone.find(image, "cup", expected=True)] == [pytest.approx(left)]
    assert not alone.can_find("cork") and caplog.text.count("by it alone") == 1


@pytest.mark.real_model
def test_the_real_owl_vit_finds_a_drawn_object_in_a_wide_image():
    image = Image.new("RGB", (800, 400), "white")
    ImageDraw.Draw(image).ellipse((500, 150, 700, 350), "red")

    found = Detector(DETR, OWL_VIT, CPU).find(image, "red circle")

    assert found[0].box == pytest.approx((500, 150, 700, 350), abs=15)


def test_with_no_boxes_the_detected_instances_are_ordered_by_the_instruction(detectors, tiny_sam2):
    reward = EditReward(
        "measured-edit",
        segmenter=tiny_sam2,
        detector=detectors[0],
        open_detector=detectors[1],
        device="cpu",
    )
    source = picture(0, (200, 200))

    (result,) = reward.score(source, source=source, instruction="Remove the rightmost jar in the top row")

    assert result.verdict == "unchanged" and result.boxes[result.target] == pytest.approx((150, 50, 200, 150), abs=0.1)


def test_one_command_names_every_instruction_that_would_fail(detectors, tmp_path):
    picture(0, (200, 200)).save(tmp_path / "a.png")
    texts = ["Remove the leftmost jar in the top row", "Remove the third jar from the left in the top row"]
    texts += ["Fix the second jar", "Add a lid"]
    write_table(tmp_path / "jobs.csv", [{"prompt": text, "image": "a.png"} for text in texts])
    (tmp_path / "jobs.txt").write_text("\n\n".join(texts[:2]))
    models = ["--detector", detectors[0], "--open-detector", detectors[1]]

    output = run("cases", "check", tmp_path / "jobs.csv", *models, status=2)

    assert "row 2:" not in output and "row 3: The top row holds 2" in output and "row 4: 'Fix the second" in output
    assert "row 5:" not in output
    assert "All 2 instructions can be read" in run("cases", "check", tmp_path / "jobs.txt")


@pytest.mark.real_model
def test_the_real_sam2_masks_an_instance_on_a_cpu_from_a_box_with_or_without_points():
    row = Row(count=2)
    boxes = [Box(*box).grown(0.05) for box in row.boxes]

    segments = Segmenter(SAM2, None, CPU).segment(row.source, boxes, [[], [(170, 175)]], row.source.size)

    for (mask, confidence), exact in zip(segments, row.masks, strict=True):
        assert (mask & exact).sum() / (mask | exact).sum() > 0.85 and confidence > 0.8


@pytest.mark.skipif(not find_spec("sam2"), reason="the sam2 extra is not installed")
def test_metas_checkpoint_loads_with_its_config_under_a_users_own_hydra(tmp_path):
    code = f"""
import hydra, pytest, torch
from hydra.core.global_hydra import GlobalHydra
from PIL import Image
from sam2.build_sam import build_sam2
from sa_iqa import InputError
from sa_iqa.images.boxes import Box
from sa_iqa.images.segmentation import Segmenter

file, config, cpu = {str(tmp_path / "mine.pt")!r}, "configs/sam2.1/sam2.1_hiera_t.yaml", torch.device("cpu")
model = build_sam2(config, device="cpu")
torch.save({{"model": model.state_dict()}}, file)
GlobalHydra.instance().clear()
hydra.initialize(version_base=None)
theirs, segmenter = GlobalHydra.instance().hydra, Segmenter(file, config, cpu)

((mask, _),) = segmenter.segment(Image.new("RGB", (90, 60), "red"), [Box(5, 5, 50, 50)], [[(20, 20)]], (45, 30))

assert mask.shape == (30, 45) and GlobalHydra.instance().hydra is theirs
torch.testing.assert_close(segmenter._model._predictor.model.state_dict(), model.state_dict())
with pytest.raises(InputError, match="Name the SAM2 config"):
    Segmenter(file, None, cpu)._model
"""
    result = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)

    assert result.returncode == 0, result.stderr


def test_faint_guesses_come_from_both_models_once_each(monkeypatch, detectors):
    left, right, low = (0, 0, 40, 40), (100, 0, 140, 40), (0, 100, 40, 140)
    detector = guessing(monkeypatch, detectors, [(1e-4, right), (1e-3, low)], [(0.01, left), (0.02, right)])

    assert detector.guesses(picture(0, (200, 200)), "cup", 2) == [right, left, low]
    assert detector.guesses(picture(0, (200, 200)), "cork", 1) == [right]


def test_a_name_does_not_compete_with_its_own_class(detectors):
    rivals = [Detector(*detectors, CPU).rivals(name, [name, "cork"]) for name in ("mug", "travel mug", "jar")]

    assert rivals[0] == rivals[1] and set(rivals[2]) - set(rivals[0]) == {"cup"} and rivals[0][-1] == "cork"


def test_what_is_found_within_a_window_is_in_the_whole_images_pixels(detectors):
    detector, part = Detector(*detectors, CPU), picture(0, (40, 30))
    (image := Image.new("RGB", (200, 100))).paste(part, (120, 50))

    alone, within = (
        detector.find_within(*each)
        for each in ((part, "cup", Box(0, 0, 40, 30)), (image, "cup", Box(120, 50, 160, 80)))
    )

    assert alone
    assert_same(
        torch.tensor([each.box for each in within]),
        torch.tensor([each.box for each in alone]) + torch.tensor([120, 50] * 2),
        1e-3,
    )
