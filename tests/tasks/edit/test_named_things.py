"""Orders that name things, count them, or come several at a time."""

import pytest
from format_2.stored import thaw
from PIL import ImageDraw
from scenes import PAINT, bars, see_by_colour

from sa_iqa import EditReward
from sa_iqa.images.boxes import Box
from sa_iqa.images.detection import Detector, Found

SOURCE, BOXES = bars(("cup", 130), ("cup", 70), ("laptop", 130), ("apple", 100))


@pytest.fixture
def measured(tmp_path, monkeypatch):
    see_by_colour(monkeypatch)
    monkeypatch.setattr(Detector, "classes", tuple(PAINT))
    monkeypatch.setattr(Detector, "groups", lambda self, image: {})
    reward = EditReward.from_pretrained(thaw("edit_ordinal", tmp_path, 2), device="cpu")
    return lambda text, *edits: [own.measured_reward for own in reward.score(edits, source=SOURCE, instruction=text)]


def painted(colour, *boxes):
    draw = ImageDraw.Draw(image := SOURCE.copy())
    for box in boxes:
        draw.rectangle(BOXES[box] if isinstance(box, int) else box, colour)
    return image


def test_the_reward_grows_with_how_much_of_the_named_thing_was_done(measured):
    square = Box(*Box(*BOXES[2]).centre * 2).grown(0, 10)

    whole, token, another = measured("Make the laptop pink", *(painted("pink", box) for box in (2, square, 3)))

    assert whole > 0.9 and 0.4 > token > another


def test_all_means_all_and_one_means_one(measured):
    both, larger, smaller = painted("white", 0, 1), painted("white", 0), painted("white", 1)

    every, one = measured("Remove all the cups", both, larger, smaller), measured("Remove the cup", larger, both)

    assert every[0] - 0.2 > every[1] > every[2] and one[0] - 0.2 > one[1]


def test_every_order_counts(measured):
    ball = (300, 30, 360, 90)
    added = painted("orange", ball)
    ImageDraw.Draw(both := added.copy()).rectangle(BOXES[2], "white")

    complete, half = measured("Add a ball and remove the laptop", both, added)

    assert complete > 0.9 and half < 0.2


def test_the_asked_number_wins(measured):
    balls = [(40 + 120 * index, 40, 90 + 120 * index, 90) for index in range(5)]

    three, *others = measured("Add three balls", *(painted("orange", *balls[:count]) for count in (3, 1, 2, 5)))

    assert three > 0.9 and max(others) < three - 0.2


def test_things_that_touch_are_counted_by_their_name(measured, monkeypatch):
    balls = [Box(20 + 20 * index, 20, 40 + 20 * index, 40) for index in range(3)]
    merged = measured("Add three balls", touching := painted("orange", *balls))
    monkeypatch.setattr(Detector, "can_find", lambda self, name: name == "three balls")
    monkeypatch.setattr(Detector, "find", lambda self, image, name: [Found(box, True) for box in balls])

    assert merged[0] < 0.3 and measured("Add three balls", touching)[0] > 0.9


def test_a_thing_that_was_to_stay_is_covered_by_kept(measured):
    beside, over = measured(
        "Add a ball and keep the laptop", painted("orange", (300, 30, 430, 75)), painted("orange", 2)
    )

    assert beside > 0.9 and over < 0.3
