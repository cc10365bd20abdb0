import pytest
from hypothesis import given
from hypothesis import strategies as st

from sa_iqa import InputError
from sa_iqa.tasks.edit.instructions import KINDS, SCOPES, read_request
from sa_iqa.tasks.edit.references import has_ordinal

WORDS = ["make", "the", "it", "into", "to", "with", "no", "and", "remove", "add", '"', "'", ".", "be", "red", "a", "é"]


@pytest.mark.parametrize(
    ("instruction", "kind", "goes", "result"),
    [
        ("Remove the bicycle from the pavement.", "remove", "the bicycle", ""),
        ("Could you take the lamp away, please?", "remove", "the lamp", ""),
        ("There should be no boats", "remove", "boats", ""),
        ("Show the room without the lamp", "remove", "lamp", ""),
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
        ("Haz el coche rojo", "alter", "", "haz el coche rojo"),
    ],
)
def test_an_instruction_says_what_goes_and_what_comes(instruction, kind, goes, result):
    request = read_request(instruction)

    assert (request.kind, request.goes, request.result) == (kind, goes, result)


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


@given(st.lists(st.sampled_from(WORDS), max_size=12).map(" ".join) | st.text(max_size=30))
def test_any_text_is_read_as_some_request(text):
    request = read_request(text)

    assert request.kind in KINDS and request.scope in SCOPES


def test_an_endless_instruction_is_refused():
    with pytest.raises(InputError, match="The limit is 4,000"):
        read_request("add a cat " * 500)
