"""Plain colours: their names, and the pixels that show them."""

import numpy as np
import pytest
from PIL import Image, ImageDraw
from scenes import bars

from sa_iqa import EditReward
from sa_iqa.tasks.edit.colours import colour_named, showing
from sa_iqa.tasks.edit.instructions import read_instruction

PLAIN = {
    "red": ("red", "firebrick", "crimson"),
    "orange": ("darkorange", "chocolate"),
    "yellow": ("yellow", "gold"),
    "green": ("green", "limegreen", "seagreen"),
    "blue": ("blue", "navy", "skyblue"),
    "purple": ("purple", "blueviolet"),
    "pink": ("hotpink", "lightpink"),
}
SOURCE, BOXES = bars(("cup", 130), ("laptop", 130))


def painted(colour):
    ImageDraw.Draw(image := SOURCE.copy()).rectangle(BOXES[0], colour)
    return image


@pytest.mark.parametrize("colour", PLAIN)
def test_a_colour_is_shown_by_its_own_shades_alone(colour):
    shades = [shade for own in PLAIN.values() for shade in own] + ["white", "black", "grey"]

    shown = [shade for shade in shades if showing(colour, np.asarray(Image.new("RGB", (4, 4), shade))).min() > 0.5]

    assert shown == list(PLAIN[colour])


@pytest.mark.real_model
def test_a_name_is_known_in_other_forms_and_languages_but_no_shade_or_material_is():
    plain = {"Red": "red", "rouges": "red", "zelenou": "green", "blått": "blue", "紫": "purple"}
    others = "light blue", "navy", "blue velvet", "red and white stripes", "wood", ""

    assert {name: colour_named(name) for name in plain} == plain and not any(map(colour_named, others))


@pytest.mark.real_model
def test_only_a_recolouring_has_a_colour():
    orders = read_instruction("Mach den Bus gelb und füge eine Orange hinzu").orders

    assert [order.colour for order in orders] == ["yellow", ""]


def test_one_orders_muted_colour_is_left_to_the_learned_judge():
    reward = EditReward.from_pretrained("measured-edit", device="cpu")

    (result,) = reward.score(painted("rosybrown"), source=SOURCE, instruction="Make the cup red")

    assert result.reward > 0.9


def test_two_colours_that_touch_are_looked_at_apart_and_each_is_needed():
    reward, (_, top, right, bottom) = EditReward.from_pretrained("measured-edit", device="cpu"), BOXES[0]
    ImageDraw.Draw(both := painted("yellow")).rectangle((right, top, right + 20, bottom), "purple")

    whole, half = reward.score(
        [both, painted("yellow")], source=SOURCE, instruction="Make the cup yellow and make the spoon purple"
    )

    assert whole.reward > 0.9 and half.reward < 0.2
    assert whole.region == pytest.approx(BOXES[0], abs=5)
