"""Finding an order's thing or place by its words alone, where the detector has no instance of it."""

import pickle

import numpy as np
import pytest
import torch
from format_2.stored import thaw
from helpers import picture
from matplotlib.cbook import get_sample_data
from PIL import Image, ImageDraw

from sa_iqa import EditReward
from sa_iqa.images.detection import Detector
from sa_iqa.models.backbones import load_backbone
from sa_iqa.portable import Lock
from sa_iqa.settings.schema import DETR, OWL_VIT, BackboneSettings
from sa_iqa.tasks.edit.grounding import Grounding, SiglipGrounding, grounding_of

SOURCE, RUG, ELSEWHERE = picture(0, (280, 280)), (20, 160, 140, 260), (180, 20, 260, 80)
PORTRAIT = Image.open(get_sample_data("grace_hopper.jpg", asfileobj=False)).convert("RGB")


@pytest.fixture
def measured(tmp_path, monkeypatch):
    """Every phrase lies on the rug."""
    heatmap = np.full((14, 14), -0.15, np.float32)
    heatmap[8:13, 1:7] = 0
    monkeypatch.setattr(Grounding, "heatmap", lambda self, image, phrase: heatmap)
    reward = EditReward.from_pretrained(thaw("edit_ordinal", tmp_path, 2), device="cpu")

    def of(text, *boxes):
        edits = [painted(SOURCE, box) for box in boxes]
        return [own.measured_reward for own in reward.score(edits, source=SOURCE, instruction=text)]

    return of


def painted(image, box):
    ImageDraw.Draw(image := image.copy()).rectangle(box, "magenta")
    return image


def test_a_change_far_from_an_undetected_thing_earns_little(measured):
    right, another = measured("Make the rug pink", RUG, ELSEWHERE)

    assert right > 0.9 and another < 0.4


def test_a_new_thing_must_come_near_its_place_but_need_not_cover_it(measured):
    on, beside, away = measured("Put a ball on the rug", (60, 200, 90, 230), (142, 200, 172, 230), ELSEWHERE)

    assert min(on, beside) > 0.9 and away < 0.4


@pytest.mark.parametrize("text", ["Add a ball", "Add a ball on the right"])
def test_an_order_with_no_place_or_with_a_side_reads_no_heatmap(measured, text):
    assert measured(text, ELSEWHERE)[0] > 0.9


def test_a_heatmap_follows_its_image_and_its_phrase_and_no_pickle_holds_the_image(backbones):
    encoder = load_backbone(BackboneSettings(name=str(backbones["siglip"])), torch.device("cpu"))
    encoder.share_up_to([".layers.0."])
    grounding = SiglipGrounding(encoder, Lock())

    cases = (0, "a cat"), (1, "a cat"), (0, "the sky"), (0, "a cat")
    first, *others, again = (grounding.heatmap(picture(seed), text) for seed, text in cases)

    assert first.max() == 0 > first.min() and first.shape[0] == first.shape[1] and (first == again).all()
    assert all((first != other).any() for other in others)
    assert not pickle.loads(pickle.dumps(grounding))._patches


@pytest.mark.real_model
def test_the_sentence_encoder_matches_a_name_to_a_class():
    names, classes = ("Hund", "椅子", "ship", "balloons"), ("dog", "chair", "boat", "kite")

    assert [Grounding().class_of(name, classes) for name in names] == ["dog", "chair", "boat", None]


@pytest.mark.real_model
def test_siglip2_knows_more_names_and_where_a_phrase_lies():
    grounding, classes = grounding_of(EditReward().model), Detector(DETR, OWL_VIT, torch.device("cpu")).classes
    names = "Kühe", "sillas", "消防栓", "stove", "Vorhänge", "lamp"

    flag, tie = (grounding.heatmap(PORTRAIT, text) for text in ("die Flagge", "la corbata"))

    assert [grounding.class_of(name, classes) for name in names] == ["cow", "chair", "fire hydrant", "oven", None, None]
    assert flag[:, :4].max() == 0 and tie[8:, 5:10].max() == 0
