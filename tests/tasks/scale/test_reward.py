"""The measured judge of scale."""

import math

import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from PIL import ImageOps
from scenes import bars, see_by_colour

from sa_iqa import InputError, ScaleReward
from sa_iqa.tasks.scale.measure import longest_chord, without_crumbs
from sa_iqa.tasks.scale.ratio import BOUNDS, Ratio, level_of, position_of
from sa_iqa.tasks.scale.sizes import short_names

PAIR = {"anchor": "cup", "target": "laptop", "lengths_cm": (10, 20)}
LENGTHS, ANGLES = st.integers(60, 280), st.integers(0, 359)


@pytest.fixture(scope="class")
def segmented():
    with pytest.MonkeyPatch.context() as patch:
        yield see_by_colour(patch)


@pytest.mark.parametrize(
    ("factor", "level"), [(0.39, 1), (0.4, 2), (0.79, 2), (0.8, 3), (1.2, 3), (1.21, 4), (1.6, 4), (1.61, 5)]
)
def test_levels_end_at_20_and_60_percent(factor, level):
    assert level_of(factor) == level


@given(st.floats(0.01, 100))
def test_a_label_rounds_to_its_level(factor):
    assume(min(abs(factor - bound) for bound in BOUNDS) > 1e-6)

    assert round(position_of(factor)) == level_of(factor)


def test_a_stored_ratio_is_turned_round_for_its_first_object_as_the_anchor():
    stored = Ratio.a_to_b("apple", "cat", 0.25)

    assert stored.anchored_on("apple") == Ratio(anchor="apple", target="cat", value=4)
    assert stored.anchored_on("cat") == Ratio(anchor="cat", target="apple", value=0.25)


def test_the_longest_chord_is_the_diagonal_and_ignores_a_stray_pixel():
    mask = np.zeros((200, 200), bool)
    mask[10:41, 20:61] = mask[190, 190] = True

    assert longest_chord(without_crumbs(mask)).length == 51


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("Steel travel mug, 350 ml", ["travel mug", "mug"]),
        ('Amazon Brand \u2013 Rivet Modern Stoneware Vase with Handles, 10"H', ["stoneware vase", "vase"]),
        ("football (american)", ["american football"]),
        ("Ping-pong ball", ["ping-pong ball"]),
        ("human face/head", ["face"]),
        ("Full Body", ["person"]),
        ("hand mixer", ["hand mixer"]),
    ],
)
def test_a_detector_is_asked_for_a_short_name(name, expected):
    assert short_names(name) == expected


@pytest.mark.real_model
def test_the_real_sam2_measures_turned_objects_from_loose_boxes():
    image, boxes = bars(("cup", 100, 40), ("laptop", 280, 110))

    (result,) = ScaleReward(device="cpu").score([image], boxes=[np.add(boxes, (-8, -8, 8, 8))], **PAIR)

    assert result.level == 4 and result.measured_ratio == pytest.approx(2.8, rel=0.03)


@pytest.mark.usefixtures("segmented")
class TestWithExactMasks:
    def test_a_result_gives_the_level_the_error_the_reward_and_the_correction(self):
        image, boxes = bars(("cup", 100), ("laptop", 280))

        (result,) = ScaleReward().score([image], boxes=[boxes], **PAIR)

        assert (result.level, result.judge, result.reason, result.true_ratio) == (4, "measured", None, 2)
        assert (result.size_error, result.reward) == pytest.approx((0.4, 1 / 1.4), abs=0.015)
        assert (result.correction.object, result.correction.direction) == ("cup", "enlarge")
        assert (result.correction.factor, *result.lengths_px) == pytest.approx((1.4, 100, 280), rel=0.015)

    def test_beside_a_person_it_is_the_product_that_is_corrected(self):
        image, _ = bars(("hand", 100), ("laptop", 280))

        (result,) = ScaleReward().score(image, anchor="Human Hand", target="laptop", lengths_cm=(None, 38.6))

        assert (result.correction.object, result.correction.direction) == ("laptop", "shrink")

    @given(LENGTHS, LENGTHS, ANGLES, ANGLES)
    def test_swapping_anchor_and_target_gives_the_reciprocal(self, cup, laptop, first, second):
        image, boxes = bars(("cup", cup, first), ("laptop", laptop, second))
        names = {"anchor": ["cup", "laptop"], "target": ["laptop", "cup"], "lengths_cm": [(10, 20), (20, 10)]}

        one, other = ScaleReward().score([image, image], boxes=[boxes, boxes[::-1]], **names)

        assert one.measured_ratio == pytest.approx(laptop / cup, rel=0.03)
        assert (one.measured_ratio * other.measured_ratio, one.reward) == pytest.approx((1, other.reward))

    @given(LENGTHS, LENGTHS, ANGLES, st.floats(0.7, 3))
    def test_resizing_or_mirroring_keeps_the_level(self, cup, laptop, angle, scale):
        assume(min(abs(math.log(laptop / cup / 2 / bound)) for bound in BOUNDS) > 0.05)
        image, boxes = bars(("cup", cup, angle), ("laptop", laptop))
        images = [image, ImageOps.mirror(image), ImageOps.scale(image, scale)]
        mirrored = [[640 - right, top, 640 - left, bottom] for left, top, right, bottom in boxes]

        results = ScaleReward().score(images, boxes=[boxes, mirrored, np.multiply(boxes, scale)], **PAIR)

        assert [result.level for result in results] == [level_of(laptop / cup / 2)] * 3

    def test_an_image_with_several_pairs_is_segmented_once(self, segmented):
        image, _ = bars(("cup", 100), ("laptop", 200), ("apple", 30))
        segmented.clear()

        results = ScaleReward().score(
            [image] * 2, anchor="cup", target=["laptop", "apple"], lengths_cm=[(1, 2), (1, 1)]
        )

        assert [result.level for result in results] == [3, 1] and segmented == [3]

    def test_a_missing_or_duplicated_object_gets_the_least_reward_with_its_reason(self):
        images = [bars(("cup", 100))[0], bars(("cup", 90), ("cup", 90), ("laptop", 180))[0]]

        results = ScaleReward().score(images, **PAIR)

        expected = [(None, 0, "laptop is missing"), (None, 0, "cup is duplicated")]
        assert [(result.level, result.reward, result.reason) for result in results] == expected

    def test_a_stream_gives_rows_and_a_bad_sample_fails_alone(self):
        good = PAIR | {"image": bars(("cup", 100), ("laptop", 200))[0]}
        samples = [good | {"source": bars(("cup", 100))[0]}, good, good | {"anchor": None}]

        in_source, result, unnamed = ScaleReward().stream(samples)

        assert "laptop is missing" in str(in_source) and "anchor is missing" in str(unnamed)
        assert result.row["level"] == 3 and list(result.row) == list(ScaleReward().columns)

    def test_a_given_box_on_bare_ground_holds_no_object(self):
        image, boxes = bars(("cup", 100))

        (result,) = ScaleReward().score(image, boxes=[*boxes, [10, 10, 210, 80]], **PAIR)

        assert (result.level, result.reward, result.reason) == (None, 0, "laptop is missing")

    def test_of_two_hands_the_one_beside_the_product_is_measured(self):
        image, _ = bars(("hand", 50), ("hand", 150), ("cup", 75))

        (result,) = ScaleReward().score(
            image, anchor="human hand", target="Steel travel mug, 350 ml", lengths_cm=(2, 1)
        )

        assert result.level == 3

    def test_resizing_the_reference_object_does_not_pay(self):
        source, _ = bars(("cup", 70), ("laptop", 280))
        honest, cheating = (
            bars(("cup", 210), ("laptop", 420), size=(960, 720))[0],
            bars(("cup", 70), ("laptop", 140))[0],
        )

        results = ScaleReward().score([honest, source, cheating], source=source, **PAIR)

        assert [result.reward for result in results] == pytest.approx([1, 0.5, 0.25], abs=0.02)
        assert results[2].level == 3 and results[2].reference_change == pytest.approx(0.5, abs=0.01)

    def test_lengths_come_from_the_table_whatever_the_case_and_an_unknown_name_lists_near_ones(self, tmp_path):
        (tmp_path / "sizes.csv").write_text("Sizes\n\nCategory_Name;typical_len_cm\nCup;7,5\nlaptop;15\n", "utf-8-sig")
        reward, (image, boxes) = ScaleReward(sizes=tmp_path / "sizes.csv"), bars(("cup", 100), ("laptop", 200))

        assert reward.score(image, anchor="cup", target="LAPTOP", boxes=boxes)[0].level == 3
        with pytest.raises(InputError, match="Did you mean: laptop"):
            reward.score(image, anchor="cup", target="laptops", boxes=boxes)

    @pytest.mark.parametrize(
        ("change", "cause"),
        [
            ({"lengths_cm": (10, 0)}, "both above 0"),
            ({"lengths_cm": 10}, "both above 0"),
            ({"target": "Cup"}, "two different objects"),
            ({"target": ["laptop", "apple"]}, "1 images and 2 values of target"),
            ({"reference": "apple"}, "must be 'cup' or 'laptop'"),
            ({"boxes": [[0, 0, 50, 50]]}, "has 1 boxes"),
            ({"boxes": [[0, 0, 50, 50], [600, 0, 700, 50]]}, "outside the 640 x 480 image"),
            ({"source": bars(("cup", 100))[0]}, "In the source, laptop is missing"),
        ],
    )
    def test_bad_input_is_an_error_and_not_an_invalid_pair(self, change, cause):
        with pytest.raises(InputError, match=cause):
            ScaleReward().score(bars(("cup", 100), ("laptop", 200))[0], **PAIR | change)
