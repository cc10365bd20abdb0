"""Looking again for an object that the detectors missed."""

from types import SimpleNamespace

import pytest
import torch
from helpers import picture
from matplotlib.cbook import get_sample_data
from PIL import Image

from sa_iqa import ScaleReward
from sa_iqa.images.boxes import Box
from sa_iqa.images.detection import Found
from sa_iqa.tasks.scale import closer_look
from sa_iqa.tasks.scale.closer_look import CloserLook

GUESSES = [Box(0, 0, 20, 20), Box(30, 30, 50, 60)]


def detector(rivals, groups=(), enlarged=()):
    answers = {"guesses": lambda *_: GUESSES, "rivals": lambda *_: rivals, "groups": lambda _: dict(groups)}
    answers |= {"knows": lambda _: True, "find_within": lambda *_: enlarged}
    return SimpleNamespace(device=torch.device("cpu"), **answers)


def test_the_first_guess_wins_unless_other_names_fit_it_as_well(backbones, monkeypatch):
    monkeypatch.setattr(closer_look, "SIGLIP2", str(backbones["siglip"]))
    alike = [" " * count + "cat" for count in range(1, 9)]  # The text tower reads all of them as it reads "cat".

    found = [CloserLook(detector(alike[:count])).find(picture(0), "cat", []) for count in (1, 8)]

    assert found == [GUESSES[:1], []]


def with_rivals(count, enlarged=()):
    """With so many rivals that read as "cat" does, its chance is 1 / (count + 1)."""
    return CloserLook(detector([" " * spaces + "cat" for spaces in range(1, count + 1)], enlarged=enlarged))


def test_a_guess_that_stands_apart_on_a_plain_backdrop_needs_less_likeness(backbones, monkeypatch):
    monkeypatch.setattr(closer_look, "SIGLIP2", str(backbones["siglip"]))
    bare, image = (Image.new("RGB", (96, 96), "white") for _ in range(2))
    image.paste("black", GUESSES[1])

    assert with_rivals(8).find(image, "cat", []) == GUESSES[1:]
    assert with_rivals(8).find(bare, "cat", []) == with_rivals(120).find(image, "cat", []) == []


def test_a_doubtful_find_must_look_like_its_name_and_the_only_one_a_little(backbones, monkeypatch):
    monkeypatch.setattr(closer_look, "SIGLIP2", str(backbones["siglip"]))
    sure, doubtful = Found(GUESSES[0], True, 0.99), Found(GUESSES[1], True, 0.9)

    kept = [with_rivals(count).confirm(picture(0), "cat", [], [sure, doubtful]) for count in (1, 8)]
    alone = [with_rivals(count).confirm(picture(0), "cat", [], [doubtful]) for count in (8, 20)]

    assert kept == [[sure, doubtful], [sure]] and alone == [[doubtful], []]


@pytest.mark.parametrize(
    ("again", "is_found"),
    [
        (Found(Box(32, 28, 56, 58), False, 0.95), True),
        (Found(Box(32, 28, 56, 58), False, 0.5), False),
        (Found(Box(70, 70, 90, 99), False, 0.95), False),
    ],
    ids=["recognised", "doubted", "another thing"],
)
def test_a_small_thing_that_is_recognised_when_enlarged_needs_less_likeness(backbones, monkeypatch, again, is_found):
    monkeypatch.setattr(closer_look, "SIGLIP2", str(backbones["siglip"]))
    image, closer = Image.new("RGB", (400, 400)), with_rivals(20, [again])

    confirmed = closer.confirm(image, "cat", [], [Found(GUESSES[1], False, 0.4)])

    assert closer.find(image, "cat", []) == [each.box for each in confirmed] == [again.box] * is_found


def test_a_certain_find_that_fills_the_picture_is_not_named_by_its_crop(backbones, monkeypatch):
    monkeypatch.setattr(closer_look, "SIGLIP2", str(backbones["siglip"]))
    image, whole = Image.new("RGB", (96, 96)), Box(0, 20, 96, 96)

    kept = [with_rivals(20).confirm(image, "cat", [], [Found(whole, certain, 0.9)]) for certain in (True, False)]

    assert kept == [[Found(whole, True, 0.9)], []]


@pytest.mark.parametrize(
    ("other", "confirmed"),
    [(Box(35, 35, 45, 45), True), (Box(30, 30, 50, 59), False), (Box(0, 0, 90, 90), False), (Box(0, 0, 9, 9), False)],
    ids=["on it", "the same thing", "its whole", "out of sight"],
)
def test_only_another_thing_in_the_crop_is_no_rival(backbones, monkeypatch, other, confirmed):
    monkeypatch.setattr(closer_look, "SIGLIP2", str(backbones["siglip"]))
    rivals, found = [" " * spaces + "cat" for spaces in range(1, 21)], [Found(GUESSES[1], True, 0.9)]
    closer = CloserLook(detector(rivals, {name: [other] for name in rivals}))

    assert closer.confirm(picture(0), "cat", [], found) == found * confirmed


def test_one_warning_says_that_siglip2_is_missing(tmp_path, monkeypatch, caplog):
    monkeypatch.setattr(closer_look, "SIGLIP2", str(tmp_path))
    closer = CloserLook(detector([]))

    assert [closer.find(picture(0), name, []) for name in ("cat", "mug")] == [[], []]
    assert closer.confirm(picture(0), "cat", [], doubtful := [Found(GUESSES[0], False, 0.3)]) == doubtful
    assert caplog.text.count("cannot be looked for again") == 1


@pytest.mark.real_model
def test_a_small_picture_is_found_under_its_own_name_alone():
    image, portrait = Image.new("RGB", (800, 600), "beige"), Image.open(get_sample_data("grace_hopper.jpg"))
    image.paste(portrait.resize((41, 48)), (600, 400))
    closer = ScaleReward("measured-scale", device="cpu")._pair_judge.measurer.closer

    (box,) = closer.find(image, "woman in uniform", [])

    assert box.overlap(Box(600, 400, 641, 448)) > 0.8 and box.height < 60
    assert closer.find(image, "cat", []) == closer.find(image, "mug", []) == []
