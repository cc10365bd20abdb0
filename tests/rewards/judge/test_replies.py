import pytest
import yaml
from judges import LIGHT, grey, in_turn, judge

from benchmarks.mock_judge import Response, by_brightness, mock_judge, saying
from sa_iqa import InputError
from sa_iqa.rewards.judge.replies import Reply
from sa_iqa.settings.schema import RATING_WORDS


@pytest.mark.parametrize(
    ("response", "expected"),
    [
        (saying("4", {"4": 0.45, " 4": 0.15, "2": 0.2, "The": 0.2}), [0, 0.25, 0, 0.75, 0]),
        (saying(" Good.", {" Good": 0.5, " fair": 0.5}, {".": 1}), [0, 0, 0.5, 0.5, 0]),
        (saying("2", {"\u2581": 0.9, "5": 0.1}, {"2": 0.5, "1": 0.5}), [0.5, 0.5, 0, 0, 0]),
        (saying('{"level": 5}', {'{"level": ': 1}, {"5": 0.8, "4": 0.2}, {"}": 1}), [0, 0, 0, 0.2, 0.8]),
        (saying("3", {"3": 0.9, "1": 0.1}, {"?</think>": 1}, {"3": 0.6, "4": 0.4}), [0, 0, 0.6, 0.4, 0]),
        *[(saying(text), [0, 0, 0, 1, 0]) for text in ("4", "**Level: 4/5**", "4 (good)", "4\nIt has 3 lamps.")],
        *[(saying(text), [0, 1, 0, 0, 0]) for text in ("<think>5?</think> 2", '```json\n{"level": "2"}\n```')],
        *[(saying(text), None) for text in (None, "", "10", "-3", "3.5", "4/10", "3 or 4", "1 (good)", "not good")],
        *[(saying(text), None) for text in ('{"level": 7}', '{"level": true}', '{"lev', "<think>4", "1. First, I")],
        (saying("I cannot rate it from 1 to 5.", {"I": 0.9, "3": 0.1}), None),
        (saying("3", refusal="No."), None),
    ],
)
def test_a_reply_gives_probabilities_only_if_it_names_a_level(response, expected):
    assert Reply.model_validate(response.body).answer(RATING_WORDS) == pytest.approx(expected)


def test_dimensions_are_weighted_and_two_words_are_the_ends_of_the_scale():
    def answer(request):
        return saying("Yes", {"Yes": 0.9, "no": 0.1}) if "Yes or No" in request.text else by_brightness(request)

    dimensions = yaml.safe_load("cats: {question: 'Two cats?', words: [No, Yes], weight: 3}") | LIGHT
    with mock_judge(answer) as server:
        rewards, info = judge(server, dimensions=dimensions, request={"temperature": None, "seed": 1})(grey(51))

    assert rewards == pytest.approx([0.725]) and info["dimensions"]["cats"] == pytest.approx([0.9])
    assert all("temperature" not in each.body and each.body["seed"] == 1 for each in server.requests)


@pytest.mark.parametrize("refuses", [False, True])
def test_a_server_with_no_log_probabilities_is_asked_for_a_structured_answer(refuses):
    def answer(request):
        if refuses and "logprobs" in request.body:
            return Response({"error": {"message": "Unsupported parameter: 'logprobs'"}}, 400)
        return saying('{"level": 4}' if "response_format" in request.body else "It looks rather nice.")

    with mock_judge(answer) as server:
        rewards, _ = judge(server, concurrency=1)(grey(1, 100, 200))

    assert rewards.tolist() == [0.75] * 3 and len(server.requests) == 4
    assert server.requests[-1].body["response_format"]["json_schema"]["schema"]["required"] == ["level"]


def test_an_answer_with_no_level_is_asked_for_again_and_is_then_an_error_that_is_not_kept():
    with mock_judge(in_turn(*[saying("Sorry, no.")] * 4, Response(b'{"choi'), saying("5"))) as server:
        with pytest.raises(InputError, match="large named no level in 4 replies. The last was 'Sorry, no.'"):
            judge(server)(grey(0))

        assert judge(server)(grey(0))[0].tolist() == [1]
