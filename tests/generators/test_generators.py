import numpy as np
import pandas as pd
import pytest
from brightness import Brightness, shares
from helpers import metrics_of, picture, run, write_table
from PIL import Image

from sa_iqa.generators import comparison
from sa_iqa.generators.figures import summarise, winners


def write_outputs(folder, level, prompts=10, each=2, start=0, beside=True):
    folder.mkdir()
    rows = []
    for index in range(prompts * each):
        picture(start + index, level=level).save(folder / f"{index}.png")
        rows.append({"image": f"{index}.png", "prompt": f"<b>scene {index // each}"})
        if beside:
            (folder / f"{index}.txt").write_text(rows[-1]["prompt"] + "\n")
    return rows


@pytest.fixture
def compare(tmp_path, monkeypatch):
    def start(*more, status=0, reward=None, outputs=("a", "b")):
        (reward or Brightness()).stand_in(monkeypatch, comparison)
        named = [f"outputs.{name.partition('.')[0]}={tmp_path / name}" for name in outputs]
        usual = ["recipe=generators", "model=brightness", "data.diversity_model=null", f"output_dir={tmp_path / 'run'}"]
        printed = run("eval", *usual, *named, *more, status=status)
        return printed if status else metrics_of(tmp_path / "run")["generators"]

    return start


def scores_of(**generators):
    """Each generator is ``(prompts, images)`` rewards, with its diversity and its drift."""
    return pd.DataFrame(
        {"generator": name, "prompt": str(prompt), "reward": reward, "diversity": diversity, "drift": drift}
        for name, (rewards, diversity, drift) in generators.items()
        for prompt, row in enumerate(rewards)
        for reward in row
    )


def test_the_win_rate_counts_every_pair_of_a_prompt_and_the_page_opens_with_the_winner(compare, tmp_path):
    write_outputs(tmp_path / "a", 128, prompts=24)
    write_outputs(tmp_path / "b", 132, prompts=25, start=100)

    figures = compare()

    a, b = (np.reshape([shares(tmp_path / name / f"{i}.png")["bright"] for i in range(48)], (24, 2)) for name in "ab")
    (pair,) = figures["comparisons"]
    assert pair["win_rate"] == pytest.approx((b[:, :, None] > a[:, None]).mean()) and 0.6 < pair["win_rate"] < 1
    assert (pair["winner"], pair["prompts"]) == ("b", 24)
    assert "the prompts differ (a has 24, b has 25)" in figures["warnings"][0]
    assert [check.partition(",")[0] for check in figures["not_checked"]] == ["Diversity", "Drift"]
    page = (tmp_path / "run/report.html").read_text()
    assert page.index("b beats a.") < page.index("<table>") < page.index("Largest wins of b against a")
    assert f"&lt;b&gt;scene {(b - a).mean(1).argmax()}<" in page.partition("Largest wins")[2].partition("<img")[0]
    assert "<b>scene" not in page


def test_halves_of_one_generator_have_no_winner_even_where_one_is_ahead_by_chance():
    rng, pairs = np.random.default_rng(0), []
    for _ in range(80):
        a, b = rng.normal(0, 1, (20, 1)) + rng.normal(0, 0.3, (2, 20, 1)) + rng.normal(0, 0.1, (2, 20, 4))
        pairs += summarise(scores_of(a=(a, 0.1, 0), b=(b, 0.1, 0)))["comparisons"]

    assert any(pair["ahead"] for pair in pairs) and not any(pair["winner"] for pair in pairs)


def test_a_gain_that_wins_by_itself_does_not_among_many_equal_checkpoints():
    rewards, steps = np.random.default_rng(0).uniform(0.2, 0.8, (40, 1)), np.resize([0.1, 0.1, 0.1, -0.09], (40, 1))
    pair = {"a": (rewards, 0.1, 0), "b": (rewards + steps, 0.1, 0)}
    others = {f"c{n}": (rewards + steps / 2 + np.resize([0.2] * 4 + [-0.2] * 4, (40, 1)), 0.1, 0) for n in range(8)}

    assert winners(dict(list(scores_of(**pair).groupby("generator"))), "reward") == {("a", "b"): "b"}
    assert not any(winners(dict(list(scores_of(**pair, **others).groupby("generator"))), "reward").values())


@pytest.mark.parametrize(("gain", "verdict"), [(0.001, "b is ahead, but by too little"), (0.05, "b beats a.")])
def test_a_steady_gain_wins_only_if_it_is_large_enough_to_matter(gain, verdict):
    rewards = np.random.default_rng(0).uniform(0.2, 0.8, (30, 1))

    assert summarise(scores_of(a=(rewards, 0.1, 0), b=(rewards + gain, 0.1, 0)))["verdict"].startswith(verdict)


def test_one_prompt_has_no_winner_however_many_images_it_has():
    figures = summarise(scores_of(a=(np.zeros((1, 50)), 0.1, 0), b=(np.ones((1, 50)), 0.1, 0)))

    assert figures["comparisons"][0]["winner"] is None and "too few prompts" in figures["verdict"]


@pytest.mark.parametrize("order", [1, -1])
def test_it_warns_of_drift_and_of_a_higher_reward_with_collapsed_diversity(order):
    low = np.random.default_rng(0).uniform(0, 0.5, (12, 2))
    generators = {"start": (low, 0.2, 0.3), "tuned": (low + 0.5, 0.08, 1.4), "worse": (low - 0.5, 0.08, 0.3)}

    figures = summarise(scores_of(**dict(list(generators.items())[::order])))

    collapse, drift = figures["warnings"]
    assert "from start to tuned" in collapse and "40%" in collapse and drift.startswith("tuned has drifted")
    assert figures["verdict"] == "tuned beats each of the other 2."


def test_another_model_measures_the_diversity_of_a_reward_with_no_features(compare, all_run, tmp_path):
    write_outputs(tmp_path / "a", 100, prompts=3, each=3)
    for index, row in enumerate(write_outputs(tmp_path / "b", 0, prompts=3, each=3)):
        Image.blend(picture(0, level=170), picture(index, level=170), 0.1).save(tmp_path / "b" / row["image"])

    figures = compare(f"data.diversity_model={all_run / 'model'}")

    assert "the reward rose from a to b, and diversity collapsed" in figures["warnings"][0]


def test_prompts_come_from_one_table_of_names_or_from_a_table_for_each(compare, tmp_path):
    rows = write_outputs(tmp_path / "a", 100, beside=False)
    write_outputs(tmp_path / "b", 160, beside=False)
    write_table(
        tmp_path / "b.csv", [{"image": f"b/{r['image']}", "prompt": r["prompt"].replace(" ", "  ")} for r in rows]
    )
    names = write_table(tmp_path / "names.csv", [row | {"image": row["image"].removesuffix(".png")} for row in rows])

    (pair,) = compare(names, "data.limit=9", outputs=("a", "b.csv"))["comparisons"]

    assert (pair["prompts"], pair["win_rate"], pair["winner"]) == (9, 1, "b")


def test_bad_outputs_are_named_before_any_is_scored_and_left_out_only_on_request(compare, tmp_path):
    write_outputs(tmp_path / "a", 100)
    write_outputs(tmp_path / "b", 160)
    (tmp_path / "a/3.txt").unlink()
    (tmp_path / "b/4.png").write_text("no image")
    reward = Brightness(refuses=["7.png"])

    refusal = compare(status=2, reward=reward)
    assert "3.png" in refusal and ".txt file" in refusal and "4.png" in refusal and not reward.seen
    figures = compare("data.skip_bad_rows=true", reward=reward)

    assert [each["images"] for each in figures["outputs"].values()] == [18, 18]
    assert len(pd.read_csv(tmp_path / "run/skipped.csv")) == 4 and "4 bad rows" in figures["warnings"][-1]


def test_outputs_that_cannot_be_paired_are_refused(compare, tmp_path):
    write_outputs(tmp_path / "a", 100, prompts=1, each=1)
    write_outputs(tmp_path / "b", 160, prompts=1, each=1)
    (tmp_path / "b/0.txt").write_text("something else")

    assert "no prompt in common" in compare(status=2)
    assert "two or more" in compare(status=2, outputs="a")
    assert "outputs.c is" in compare(status=2, outputs="ac")
    (tmp_path / "b/0.txt").write_text("café", encoding="utf-16")
    assert "0.txt cannot be read as text" in compare(status=2)
