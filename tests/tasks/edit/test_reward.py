"""The measured reward. Masks are given, except where SAM2 is the subject."""

import numpy as np
import pytest
import torch
from helpers import picture
from PIL import Image, ImageDraw, ImageEnhance, ImageFilter, ImageOps
from scenes import Row
from transformers import Sam2Model

from sa_iqa import EditReward, InputError
from sa_iqa.images.boxes import Box
from sa_iqa.tasks.edit.painting import as_an_editor_returns, band

ROW = Row()


@pytest.fixture(scope="module")
def reward(tmp_path_factory):
    """It has no SAM2 to load, so these tests also show that supplied masks need none."""
    return EditReward.from_pretrained("measured-edit", segmenter=tmp_path_factory.mktemp("nothing"), device="cpu")


def area(*sides):
    return Box(*sides).filled(ROW.source.size)


@pytest.mark.parametrize("seed", range(4))
def test_verdicts_and_ranking_survive_what_editors_do_to_a_whole_image(reward, seed):
    rng = np.random.default_rng(seed)
    edits = [ROW.painted(1), ROW.painted(1, 2), ROW.painted(1, area(0, 0, 90, 60)), ROW.painted(3), ROW.source]

    results = reward.score([as_an_editor_returns(np.asarray(edit), rng) for edit in edits], target=1, **ROW.known)

    assert [each.verdict for each in results] == ["correct", "spilled", "spilled", "wrong_instance", "unchanged"]
    assert [each.changed_instance for each in results[::3]] == [1, 3] and results[4].changed_instance is None
    assert results[0].reward > 0.9 > 0.5 > max(each.reward for each in results[1:])
    assert results[0].target_change > 0.9 and results[2].background_change == pytest.approx(0.04, abs=0.012)


def test_the_reward_falls_step_by_step_as_an_edit_spreads(reward):
    edits = [ROW.painted(1), ROW.painted(1, 2), ROW.painted(1, 2, 3), ROW.painted(0, 1, 2, 3), ROW.painted(2)]

    rewards = [result.reward for result in reward.score(edits, target=1, **ROW.known)]

    assert rewards == sorted(set(rewards), reverse=True) and 0 <= rewards[-1] < rewards[0] <= 1


def test_changing_only_a_part_of_the_instance_is_correct(reward):
    (result,) = reward.score(ROW.painted(band(ROW.masks[1], 0.3, 0.55)), target=1, **ROW.known)

    assert result.verdict == "correct" and result.reward > 0.8


def test_only_a_removal_or_replacement_may_reach_well_beyond_the_mask(reward):
    edit = ROW.painted(area(*Box(*ROW.boxes[1]).grown(0.24)))
    instructions = ["Replace the second cup from the left with a box", "Make the second cup from the left pink"]

    results = reward.score([edit, edit], instruction=instructions, **ROW.known)

    assert [(each.target, each.verdict) for each in results] == [(1, "correct"), (1, "spilled")]


@pytest.mark.parametrize(
    "ruin",
    [
        lambda image: Image.new("RGB", image.size),
        lambda image: Image.new("RGB", image.size, (190, 190, 190)),
        lambda image: picture(0, image.size),
        lambda image: ImageOps.invert(image),
        lambda image: ImageOps.flip(image),
        lambda image: ImageEnhance.Brightness(image).enhance(0.4),
        lambda image: image.filter(ImageFilter.GaussianBlur(12)),
        lambda image: image.crop((90, 60, 390, 260)),
    ],
)
def test_redrawing_or_blanking_the_whole_image_does_not_pay(reward, ruin):
    (result,) = reward.score(ruin(ROW.painted(1)), target=1, **ROW.known)

    assert result.verdict in ("unaligned", "spilled") and result.reward < 0.05


@pytest.mark.parametrize("shape", ["rectangle", "ellipse"])
def test_flat_shapes_on_a_flat_ground_are_judged_too(reward, shape):
    boxes = [[30 + 100 * index, 60, 90 + 100 * index, 120] for index in range(3)]

    def drawn(*colours, ground="white"):
        image = Image.new("RGB", (330, 200), ground)
        for box, colour in zip(boxes, colours, strict=False):
            getattr(ImageDraw.Draw(image), shape)(box, colour)
        return image

    masks = [drawn(*["black"] * index, "white", ground="black") for index in range(3)]
    edits = [drawn("red", "blue", "red"), drawn("red", "white", "red"), drawn("blue", "red", "red"), drawn()]
    edits = [as_an_editor_returns(np.asarray(edit), np.random.default_rng(0)) for edit in edits]

    results = reward.score(edits, source=drawn("red", "red", "red"), masks=masks, target=1)

    assert [each.verdict for each in results] == ["correct", "correct", "wrong_instance", "unaligned"]


def test_another_picture_gets_a_verdict_of_its_own(reward):
    assert reward.score(picture(0, (480, 320)), target=1, **ROW.known)[0].verdict == "unaligned"


def test_a_batch_may_mix_sources_and_forms_of_image(reward, tmp_path):
    small = Row(count=2)
    small.source.save(tmp_path / "source.png")
    tensor = torch.from_numpy(np.array(ROW.painted(3))).permute(2, 0, 1) / 255

    results = reward.score(
        [tensor, small.painted(0), ROW.painted(3)],
        source=[ROW.source, tmp_path / "source.png", ROW.source],
        boxes=[np.array(ROW.boxes), small.boxes, torch.tensor(ROW.boxes)],
        masks=[ROW.masks, np.stack(small.masks), ROW.masks],
        target=np.array([3, 1, 3]),
    )

    assert [each.verdict for each in results] == ["correct", "wrong_instance", "correct"]
    assert results[0] == results[2] and len(results[1].instance_changes) == 2


def test_sam2s_stack_of_masks_is_one_set_unless_that_is_ambiguous(reward):
    edits, masks = [ROW.painted(index) for index in range(4)], np.stack(ROW.masks)[:, None]
    expected = reward.score(edits, target=1, **ROW.known)

    assert reward.score(edits, target=1, **ROW.known | {"masks": masks}) == expected
    assert reward.score(edits[:2], target=1, **ROW.known | {"masks": masks}) == expected[:2]
    with pytest.raises(InputError, match="or one for each edit"):
        reward.score(edits, source=ROW.source, masks=masks, target=0)


def test_a_stream_gives_rows_and_a_bad_sample_fails_alone(reward):
    good = ROW.known | {"image": ROW.painted(1), "target": "1"}

    first, bad, last = reward.stream([good, good | {"source": b"?"}, good | {"target": 2}])

    assert (first.row["verdict"], last.row["verdict"]) == ("correct", "wrong_instance")
    assert list(first.row) == list(reward.columns) and str(bad).startswith("source: ")


def test_a_source_above_the_working_size_gives_the_same_result(reward):
    large = Row(scale=4)

    results = reward.score([large.painted(1).resize((1024, 672)), large.painted(2)], target=1, **large.known)

    assert [each.verdict for each in results] == ["correct", "wrong_instance"]
    assert results[0].boxes[1] == tuple(large.boxes[1])


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"boxes": [[2 * side for side in box] for box in ROW.boxes]}, "outside the 480 x 320 image"),
        ({"boxes": [[side / 480 for side in box] for box in ROW.boxes]}, "within 0 to 1"),
        ({"boxes": [[100, 100, 20, 20]] * 4}, r"not \[x, y, width, height\]"),
        ({"boxes": [[0, 0, float("nan"), 9]] * 4}, "Give boxes as"),
        ({"boxes": ROW.boxes[::-1]}, "lies outside box"),
        ({"source_size": (240, 160)}, "made for an image of 240 x 160"),
        ({"masks": [np.zeros((320, 480), bool), *ROW.masks[1:]]}, "empty"),
        ({"masks": [mask[::2, ::2] for mask in ROW.masks]}, "image's own size"),
        ({"masks": ROW.masks[:3]}, "4 boxes and 3 masks"),
        ({"masks": None}, "cannot be used as SAM2"),
        ({"target": 4}, "from 0 to 3"),
        ({"target": True}, "no index"),
        ({"target": -1}, "from 0 to 3"),
        ({"target": [0, 1]}, "1 images and 2 values of target"),
        ({"target": None}, "Say which instance"),
        ({"source": "absent.png"}, "absent.png does not exist"),
    ],
)
def test_bad_input_is_an_error_and_never_a_zero(reward, change, cause):
    with pytest.raises(InputError, match=cause):
        reward.score([ROW.painted(1)], **(ROW.known | {"target": 1} | change))


def test_a_source_is_segmented_once_and_a_given_mask_wins(tiny_sam2):
    reward, state = (
        EditReward.from_pretrained("measured-edit", segmenter=tiny_sam2, device="cpu"),
        torch.get_rng_state(),
    )
    known, encodings = ROW.known | {"masks": [None, ROW.masks[1], None, None]}, []

    def count(module, *_):
        encodings.extend([module] if type(module).__name__ == "Sam2VisionModel" else [])

    with torch.nn.modules.module.register_module_forward_hook(count):
        results = reward.score([ROW.painted(1)] * 3, target=1, **known)
        reward.score(ROW.painted(0), target=0, **known | {"source": ROW.source.copy()})

    assert len(encodings) == 1 and results[0].target_change > 0.97
    assert torch.equal(torch.get_rng_state(), state)


def test_an_empty_mask_from_sam2_is_an_error(tiny_sam2, tmp_path):
    model = Sam2Model.from_pretrained(tiny_sam2)
    for weight in model.mask_decoder.output_hypernetworks_mlps.parameters():
        weight.data.zero_()
    model.save_pretrained(tmp_path)
    (tmp_path / "preprocessor_config.json").write_bytes((tiny_sam2 / "preprocessor_config.json").read_bytes())

    with pytest.raises(InputError, match="mask for box 0 is empty"):
        EditReward.from_pretrained("measured-edit", segmenter=tmp_path).score(
            ROW.source, source=ROW.source, boxes=ROW.boxes, target=0
        )
