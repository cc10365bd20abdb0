import pytest
from huggingface_hub import ModelCard

from sa_iqa.models.verdict import verdict

GOOD = {"n": 398, "trained_on": 1682, "rmse": 0.3, "srcc": 0.87, "srcc_interval": [0.8, 0.9], "warnings": []}
PAIRS = {"n": 50, "srcc": None, "pair_accuracy": 0.7}


@pytest.mark.parametrize(
    ("figures", "headline"),
    [
        (GOOD, "It beats chance."),
        (GOOD | {"srcc": 0.3, "srcc_interval": [0.1, 0.5]}, "It beats chance, but weakly."),
        (GOOD | {"srcc": 0.3, "srcc_interval": [-0.1, 0.6]}, "Do not use it yet."),
        (GOOD | {"collapsed": True}, "Do not use it yet."),
        (GOOD | {"srcc_interval": None}, "It is too early to say."),
        (GOOD | {"warnings": ["noise pays"]}, "It beats chance, with warnings."),
        (GOOD | {"synthetic": True}, "It beats chance on synthetic data."),
        (PAIRS | {"pair_accuracy_interval": [0.55, 0.8]}, "It beats chance."),
        (PAIRS | {"pair_accuracy_interval": [0.45, 0.9]}, "Do not use it yet."),
        ({}, "It is too early to say."),
    ],
)
def test_the_headline_rests_on_the_interval_and_the_checks(figures, headline):
    assert verdict(figures).headline == headline


@pytest.mark.parametrize(("ends", "answer"), [([0.1, 0.3], "Yes"), ([0.1, 0.9], "Not shown"), (None, "Too few")])
def test_a_random_pick_is_beaten_only_by_the_whole_interval(ends, answer):
    best = {"regret": 0.2, "regret_interval": ends, "random_regret": 0.8, "mean_n": 10}

    assert dict(verdict(GOOD | {"best_of_n": best}).findings)["Better than a random pick?"].startswith(answer)


def test_checks_are_called_passed_only_if_they_ran_and_none_failed():
    probed = GOOD | {"probes": {"noise": {}}}

    assert "Checks:" in dict(verdict(probed).findings)
    assert "Checks:" not in dict(verdict(GOOD).findings) | dict(verdict(probed | {"warnings": ["pays"]}).findings)


def test_the_report_and_the_card_open_with_it_and_the_card_has_a_licence(all_run):
    page, card = (all_run / "report.html").read_text(), ModelCard.load(all_run / "model/README.md")

    assert page.index("It was trained on") < page.index("Next:") < page.index("<img")
    assert card.text.index("1 (worst) to 5") < card.text.index("synthetic examples, and") < card.text.index("```")
    assert card.data.license == "apache-2.0"
