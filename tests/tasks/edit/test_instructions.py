import pytest
from helpers import run
from hypothesis import given
from hypothesis import strategies as st

from sa_iqa import InputError
from sa_iqa.tasks.edit.instructions import KINDS, read_instruction, read_request
from sa_iqa.tasks.edit.measure import reshapes
from sa_iqa.tasks.edit.orders import LABELS, SCOPES
from sa_iqa.tasks.edit.reader_training import actions_read_rightly
from sa_iqa.tasks.edit.references import has_ordinal
from sa_iqa.tasks.edit.templates import draw

WORDS = ["make", "the", "it", "into", "to", "with", "no", "and", "remove", "add", '"', "'", ".", "be", "red", "a", "é"]


@pytest.mark.real_model
@pytest.mark.parametrize(
    ("instruction", "kind", "goes", "result"),
    [
        ("Remove the bicycle from the pavement.", "remove", "the bicycle", ""),
        ("Could you take the lamp away, please?", "remove", "the lamp", ""),
        ("There should be no boats", "remove", "boats", ""),
        ("Show the room without the lamp", "remove", "the lamp", ""),
        ("Let's add a kite in the garden", "add", "", "a kite in the garden"),
        ("Give the horse a saddle", "add", "", "the horse with a saddle"),
        ("Swap only the second cup from the left for a giraffe", "replace", "the cup", "a giraffe"),
        ("Put a lemon instead of the apple", "replace", "the apple", "a lemon"),
        ("Erase the sofa and add a piano", "replace", "the sofa", "a piano"),
        ("Repaint the leftmost red chair in the top row black, keeping the rest.", "alter", "red chair", "black chair"),
        ("Change the colour of the 3rd pot from the right to terracotta", "alter", "pot", "terracotta pot"),
        ("The kettle should be made of copper", "alter", "kettle", "copper kettle"),
        (
            "Change 'KEEP OUT' to 'Do not add salt'",
            "write",
            'the text "KEEP OUT"',
            'a sign with the text "Do not add salt"',
        ),
        ("Haz el coche rojo", "alter", "el coche", "red coche"),
    ],
)
def test_an_instruction_says_what_goes_and_what_comes(instruction, kind, goes, result):
    request = read_request(instruction)

    assert (request.kind, request.goes, request.result) == (kind, goes, result)


@pytest.mark.real_model
@pytest.mark.parametrize(
    ("instruction", "scope"),
    [
        ("Make it look like an oil painting", "whole"),
        ("Convert the image to black and white", "whole"),
        ("Change the background to a beach", "background"),
        ("Add a painting on the wall", "part"),
        ("Make the cow black and white", "part"),
    ],
)
def test_only_some_instructions_may_change_everything(instruction, scope):
    assert read_request(instruction).scope == scope


@pytest.mark.parametrize(
    ("instruction", "counts"),
    [
        ("Remove the second chair from the left", True),
        ("Make the second cup red", True),
        ("Paint the left-most door", True),
        ("Erase the middle bottle", True),
        ("Add a second dog", False),
        ("Raise his left arm", False),
        ("Put a balcony on the second floor", False),
        ("Put a vase in the middle of the table", False),
        ('Make the sign say "the last stop"', False),
    ],
)
def test_an_ordinal_is_told_from_words_that_only_look_like_one(instruction, counts):
    assert has_ordinal(instruction) == counts


@pytest.mark.real_model
@given(st.lists(st.sampled_from(WORDS), max_size=12).map(" ".join) | st.text(max_size=30))
def test_any_text_is_read_as_some_request(text):
    request = read_request(text)

    assert request.kind in KINDS and request.scope in SCOPES


def test_an_endless_instruction_is_refused():
    with pytest.raises(InputError, match="The limit is 4,000"):
        read_request("add a cat " * 500)


@pytest.mark.real_model
@pytest.mark.parametrize(
    ("instruction", "orders"),
    [
        ("Keep everything else the same but remove the balloons", "remove balloons"),
        ("Keep the rest and delete the balloons", "remove balloons"),
        ("Without changing anything else remove the balloons", "remove balloons"),
        ("The balloons should not be there", "remove balloons"),
        ("I don't want the balloons", "remove balloons"),
        ("Get the balloons out of the picture", "remove balloons"),
        ("去掉气球", "remove 气球"),
        ("Entferne die Ballons", "remove Ballons"),
        ("Quita los globos", "remove globos"),
        ("Verwijder de ballonnen", "remove ballonnen"),
        ("Add hot air balloons and remove the white ship", "add, remove ship"),
        ("Add a number of balloons", "add"),
        ('Add some "balloons"', "add"),
        ('Change the text on the sign to "Taxi"', "write sign"),
        ("Colorize this old black and white photo", "colourise"),
        ("Make the lighting warmer", "warm"),
        ("Extend the picture beyond its borders", "zoom_out"),
        ("Zoom in on the sink", "zoom_in sink"),
        ("A photo of a sitting dog", "describe"),
    ],
)
def test_the_reader_finds_each_order_and_its_thing(instruction, orders):
    assert ", ".join(f"{own.action} {own.name}".strip() for own in read_instruction(instruction).orders) == orders


@pytest.mark.real_model
@pytest.mark.parametrize(
    "ending",
    [". The background stays as it is", ". The background must not change", ", same background", " in the background"],
)
def test_naming_the_background_does_not_free_it(ending):
    assert read_request(f"Add a rat{ending}").scope == "part"


@pytest.mark.real_model
@pytest.mark.parametrize(
    "instruction",
    [
        "It is for a poster, so remove the bicycle",
        "Remove the bicycle, can you manage that?",
        "Das Bild kommt in den Katalog, also entferne das Fahrrad",
    ],
)
def test_a_remark_is_no_order(instruction):
    assert [own.action for own in read_instruction(instruction).orders] == ["remove"]


@pytest.mark.real_model
def test_a_direction_that_is_said_twice_is_one_order():
    assert [own.action for own in read_instruction("Mirror the photo. Flip it horizontally.").orders] == ["mirror"]


@pytest.mark.real_model
def test_the_reader_counts_and_knows_what_must_stay():
    instruction = read_instruction("Add three hot air balloons and keep the table")

    assert [own.number for own in instruction.orders] == [3] and [own.name for own in instruction.stays] == ["table"]


@pytest.mark.real_model
def test_only_an_asked_removal_or_replacement_reshapes():
    texts = "Replace the last cup with a vase", "Erase the last cup", "Make the last cup red, without removing anything"

    assert [reshapes(read_instruction(text)) for text in texts] == [True, True, False]


@pytest.mark.real_model
def test_the_reader_reads_the_longest_instruction_and_templates_that_it_never_saw():
    assert {own.action for own in read_instruction("去掉气球。" * 800).orders} == {"remove"}
    assert actions_read_rightly(count=200) > 0.7


@pytest.mark.real_model
def test_a_plural_is_told_by_the_noun_alone():
    several = "motorcycles dogs benches plants umbrellas laptops giraffes stools buses kites vases lamps knives shelves"
    plural, single = (
        [read_instruction(f"Remove the {name}").orders[0].number for name in names.split()]
        for names in (several, "motorcycle bus glass cactus")
    )

    assert set(plural) == {None} and set(single) == {1}


@pytest.mark.real_model
def test_one_command_trains_a_reader_that_learns(tmp_path):
    printed = run("cases", "train-reader", "--output", tmp_path / "reader.safetensors", "--sentences", 2400)

    assert int(printed.split("every action of ")[1].split("%")[0]) > 20 and (tmp_path / "reader.safetensors").is_file()


def test_the_templates_give_every_label_and_leave_no_mark_in_the_text():
    pieces = [piece for instruction in draw(4000, 0) for piece in instruction]

    assert not any(mark in piece.text for piece in pieces for mark in "[]{}")
    assert " -> " in "".join(piece.text for piece in pieces)
    for name, values in LABELS.items():
        assert {piece.labels[name] for piece in pieces if name in piece.labels} == set(values)


@pytest.mark.real_model
@pytest.mark.parametrize(
    ("text", "actions"),
    [
        ("Brighten the room without moving anything", ["brighten"]),
        ("Turn the lights up without moving anything", ["brighten"]),
        ("Darken the photo without making it colder", ["darken"]),
        ("Make the living room brighter and warmer", ["brighten", "warm"]),
        ("Less contrast and saturation", ["lower_contrast", "desaturate"]),
    ],
)
def test_a_direction_is_read_beside_a_proviso_or_another_direction(text, actions):
    assert [order.action for order in read_instruction(text).orders] == actions
