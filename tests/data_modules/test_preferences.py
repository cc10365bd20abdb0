import json
from itertools import combinations
from pathlib import Path

import datasets
import pandas as pd
import pytest
import torch
from helpers import metrics_of, picture, rated_rows, read_data, run, write_table

from sa_iqa import InputError, RewardModel
from sa_iqa.data_modules.batches import Loaders
from sa_iqa.rewards.fusion import fit_weights


@pytest.fixture
def rows(tmp_path):
    return rated_rows(tmp_path, 40)


@pytest.fixture
def pairs(rows):
    return [
        {"image_a": a["image"], "image_b": b["image"], "prompt": a["prompt"], "winner": "AB"[a["mos"] < b["mos"]]}
        for a, b in combinations(rows, 2)
        if a["prompt"] == b["prompt"]
    ]


def outcomes(data, split="all"):
    return [(p.first.image.name, p.second.image.name, p.preference) for p in data.split("preference", split).pairs]


def test_pairs_keep_their_winners_and_ties_and_no_image_crosses_splits(pairs, tmp_path):
    pairs[1]["winner"] = "tie"

    data = read_data("recipe=preferences", write_table(tmp_path / "p.csv", pairs))

    assert len(outcomes(data)) == len(pairs)
    assert {("000.png", "001.png", 0), ("000.png", "002.png", 0.5)} <= set(outcomes(data))


def test_hpd_v2_names_its_lists_differently_in_each_split(rows, tmp_path):
    train = [
        {"prompt": f"p{i}", "file_path": [f"00{i}.png", f"01{i}.png"], "human_preference": [0, 1]} for i in range(6)
    ]
    test = [{"prompt": "q", "image_path": ["020.png", "021.png", "022.png"], "rank": [1, 0, 1]}]
    for name, records in (("train", train), ("test", test)):
        (tmp_path / f"{name}.json").write_text(json.dumps(records))

    data = read_data(
        "recipe=preferences",
        "data=hpdv2",
        f"data.root={tmp_path}",
        "data.table=train.json",
        "data.test_table=test.json",
    )

    assert data.questions["preference"].reads_prompt
    assert {preference for *_, preference in outcomes(data, "train")} == {0}
    assert outcomes(data, "test") == [("020.png", "021.png", 0), ("020.png", "022.png", 0.5), ("021.png", "022.png", 1)]


def test_pick_a_pic_holds_bytes_in_parquet_shards_and_rows_that_nobody_judged(rows, tmp_path, caplog):
    (tmp_path / "shards").mkdir()
    for name, start in (("train-00000-of-00001", 0), ("validation-00000", 10), ("test-00000", 20)):
        images = [(tmp_path / row["image"]).read_bytes() for row in rows[start : start + 8]]
        columns = {"caption": name, "jpg_0": images[:4], "jpg_1": images[4:], "label_0": [1, 0, 0.5, 0.5]}
        pd.DataFrame(columns | {"has_label": [True] * 3 + [False]}).to_parquet(tmp_path / f"shards/{name}.parquet")

    data = read_data("recipe=preferences", "data=pickapic", f"data.table={tmp_path / 'shards'}")

    assert [preference for *_, preference in outcomes(data, "val")] == [1, 0, 0.5]
    assert data.split("preference", "test").pairs[0].first.image.read_bytes() == (tmp_path / "020.png").read_bytes()
    assert data.questions["preference"].reads_prompt
    assert "Leaving out 3 rows whose has_label is false" in caplog.text


def test_a_datasets_folder_with_image_columns(tmp_path):
    def part(seeds):
        columns = {"image_a": [picture(seed) for seed in seeds], "image_b": [picture(seed + 50) for seed in seeds]}
        return datasets.Dataset.from_dict(columns | {"winner": ["b"] * len(seeds)})

    datasets.DatasetDict(train=part(range(6)), test=part([7, 8])).save_to_disk(str(tmp_path / "set"))

    data = read_data("recipe=preferences", f"data.table={tmp_path / 'set'}")

    assert (len(outcomes(data)), len(outcomes(data, "test"))) == (8, 2)


@pytest.mark.parametrize(("change", "message"), [({"winner": "1"}, "a, b or tie"), ({"image_b": "000.png"}, "itself")])
def test_a_bad_comparison_is_named(pairs, tmp_path, change, message):
    with pytest.raises(InputError, match=message):
        read_data("recipe=preferences", write_table(tmp_path / "p.csv", [pairs[0] | change, *pairs[1:]]))


def test_batches_hold_every_pair_once(pairs, tmp_path):
    split = read_data("recipe=preferences", write_table(tmp_path / "p.csv", pairs * 2)).split("preference", "all")

    batches = list(Loaders({"train": split}).make("train", 3, 0).sampler)

    assert sorted(id(pair) for batch in batches for pair in batch.pairs) == sorted(map(id, split.pairs))
    assert all(len(batch) <= 3 and batch.only(batch.examples).pairs == batch.pairs for batch in batches)


def test_both_parts_learn_from_pairs_and_the_files_give_the_same_accuracy(pairs, tiny, tmp_path):
    table = [write_table(tmp_path / "p.csv", pairs), "data.prompt_column=prompt"]
    more = ["trainer.max_epochs=8", "training.patience=8", "training.negatives=[noise]", "training.negatives_each=2"]

    output = run("train", "recipe=preferences", *table, *tiny, *more, f"output_dir={tmp_path / 'run'}")
    run("eval", f"predictions={tmp_path / 'run/predictions.csv'}", f"output_dir={tmp_path / 'again'}")

    figures = metrics_of(tmp_path / "run")["preference"]
    assert min(figures[part]["pair_accuracy"] for part in ("adapter", "readout")) > 0.7
    assert f"{figures['pair_accuracy']:.3f}" in output
    assert "prompt" in RewardModel.from_pretrained(tmp_path / "run/model").required
    assert metrics_of(tmp_path / "again")["preference"]["pair_accuracy"] == figures["pair_accuracy"]
    assert "+0.000" in run("compare", tmp_path / "run", tmp_path / "again")


def test_bradley_terry_recovers_the_weights_behind_the_pairs():
    generator = torch.Generator().manual_seed(0)
    a, b, c = torch.randn(3, 4000, generator=generator)

    weights = fit_weights({"a": a, "b": b, "c": c}, torch.bernoulli((3 * a + b).sigmoid(), generator=generator))

    assert weights == pytest.approx({"a": 0.75, "b": 0.25, "c": 0}, abs=0.03)


def test_weights_fitted_to_pairs_are_stored_with_the_model(rows, model, all_run, tmp_path):
    for index, row in enumerate(rows):
        picture(index).save(tmp_path / row["image"])  # Brightness would move all four dimensions together.
    scores = model.score([tmp_path / row["image"] for row in rows])["harmony"]
    harmony = dict(zip((row["image"] for row in rows), scores, strict=True))
    table = [
        {"image_a": a, "image_b": b, "winner": "ab"[int(harmony[a] < harmony[b])]} for a, b in combinations(harmony, 2)
    ]
    run("merge", all_run / "model", "--output", tmp_path / "model")

    run(
        "fuse",
        tmp_path / "model",
        "recipe=preferences",
        write_table(tmp_path / "p.csv", table),
        "trainer.accelerator=cpu",
    )

    stored = json.loads((tmp_path / "model/sa_iqa.json").read_text())["dimensions"]
    assert stored["harmony"]["weight"] / 4 > 0.6
    expected = sum(stored[name]["weight"] / 4 * score for name, score in model.score([picture(0)]).items())
    assert RewardModel.from_pretrained(tmp_path / "model").reward([picture(0)]) == pytest.approx(
        (expected - 1) / 4, abs=1e-3
    )


@pytest.fixture
def read(tmp_path):
    return lambda table, *more: read_data("recipe=preferences", write_table(tmp_path / "p.csv", table), *more)


def couples(rows, first="image_a", second="image_b", **cells):
    return [{first: a["image"], second: b["image"], **cells} for a, b in zip(rows[::2], rows[1::2], strict=True)]


def shares(data):
    return {round(preference, 3) for *_, preference in outcomes(data)}


@pytest.mark.parametrize(
    ("cells", "settings", "share"),
    [
        ({"votes": "[6, 5]"}, [], 0.545),
        ({"votes": "[6, 5]"}, ["higher_wins=votes"], 0.545),
        ({"n": "[1, 3]"}, ["higher_wins=n"], 0.25),
        ({"n": "[0.7, 0.3]"}, ["higher_wins=n"], 0.7),
        ({"votes_a": "1,200", "votes_b": 400}, [], 0.75),
        ({"l": 1, "r": 4}, ["votes=l,r"], 0.2),
        ({"points": "[6, 5]"}, ["higher_wins=points"], 1),
        ({"n": "[0.4, 2.5]"}, ["higher_wins=n"], 0),
        ({"n": "[2, 1]"}, ["lower_wins=n"], 0),
        ({"winner": "image_b"}, [], 0),
        ({"pw": '[{"selected": "left"}]'}, ["winner=pw"], 1),
        ({}, ["first_wins=true"], 1),
    ],
)
def test_votes_are_shares_while_points_and_ranks_win_outright(rows, read, cells, settings, share):
    assert shares(read(couples(rows, **cells), *(f"data.preferences.{setting}" for setting in settings))) == {share}


def test_pairs_with_no_label_are_not_taken_for_wins(rows, read):
    with pytest.raises(InputError, match="no column 'winner'"):
        read(couples(rows))
    with pytest.raises(InputError, match="it has no votes"):
        read(couples(rows, votes="[0, 0]"))


def test_chosen_and_rejected_are_read_with_paths_from_the_current_folder(rows, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("out").mkdir()
    records = couples(rows, "chosen", "rejected", prompt=None, chosen_reward=0.9, rejected_reward=0.1)
    Path("out/pairs.jsonl").write_text("\n".join(map(json.dumps, records)))

    data = read_data("recipe=preferences", "data.table=out/pairs.jsonl")

    assert sorted(outcomes(data)) == [(record["chosen"], record["rejected"], 1) for record in records]
    assert not data.questions["preference"].reads_prompt


@pytest.mark.parametrize("names", [("path1", "path2"), ("chosen", "rejected")])
def test_hpd_v3_puts_the_preferred_image_first_and_has_votes_for_some(rows, tmp_path, names):
    records = couples(rows, *names, prompt="a cat", choice_dist=None)
    records[0]["choice_dist"], records[1]["choice_dist"] = [12, 4], [2, 8]
    (tmp_path / "train.json").write_text(json.dumps(records))

    data = read_data("recipe=preferences", f"data.table={tmp_path / 'train.json'}")

    assert [share for *_, share in sorted(outcomes(data))[:3]] == [0.75, 0.8, 1]
    assert all(data.splits["preference"].values())


@pytest.mark.parametrize(
    ("listed", "settings"), [("000.png\n001.png\n002.png\n003.png", []), ("p0\np1", ["data.id_column=key"])]
)
def test_lists_name_the_test_images_or_the_test_rows(rows, read, tmp_path, listed, settings):
    (tmp_path / "test.txt").write_text(listed)
    table = [row | {"key": f"p{i}", "prompt": f"scene {i}"} for i, row in enumerate(couples(rows, winner="a"))]

    data = read(table, f"data.split_lists.test={tmp_path / 'test.txt'}", *settings)

    assert outcomes(data, "test") == [("000.png", "001.png", 1), ("002.png", "003.png", 1)]


def test_a_table_that_repeats_part_of_a_split_is_left_out_by_name(rows, tmp_path, caplog):
    (tmp_path / "data").mkdir()
    frame = pd.DataFrame(couples(rows, winner="a"))
    for name, part in (("train", frame[:14]), ("test", frame[14:]), ("test_unique", frame[17:])):
        part.to_parquet(tmp_path / f"data/{name}-00000-of-00001-0a1b.parquet")

    data = read_data("recipe=preferences", f"data.table={tmp_path / 'data'}")

    assert len(outcomes(data, "test")) == 6
    assert "Leaving out test_unique" in caplog.text


@pytest.mark.parametrize(
    ("column", "settings"), [("Prompt", []), ("caption", []), ("text", ["data.prompt_column=text"])]
)
def test_prompts_are_read_by_default(rows, read, column, settings):
    data = read([row | {column: f"scene {i}"} for i, row in enumerate(couples(rows, winner="a"))], *settings)

    assert "{prompt}" in data.questions["preference"].text
    assert {e.prompt for e in data.split("preference", "all").examples} == {f"scene {i}" for i in range(20)}
    assert not data.warnings


@pytest.mark.parametrize(
    ("setting", "why"),
    [("lora.enabled=false", "lora.enabled is false"), ("dimensions.preference.question=Is it good?", "no {prompt}")],
)
def test_a_model_that_cannot_read_the_prompts_says_so(pairs, read, setting, why):
    data = read(pairs, setting)

    assert not data.questions["preference"].reads_prompt
    assert [why in warning for warning in data.warnings] == [True]


def test_the_pairs_that_score_writes_are_read_as_they_are(rows, tiny, pairs, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_table(Path("images.csv"), rows)
    train = ["recipe=preferences", write_table(Path("p.csv"), pairs), *tiny, "lora.enabled=false", "output_dir=run"]
    output = run("train", *train)

    run("score", "run/model", "images.csv", "--prompt-column=prompt", "--group-by=prompt", "--pairs=out/pairs.jsonl")
    data = read_data("recipe=preferences", "data.table=out/pairs.jsonl")

    written = map(json.loads, Path("out/pairs.jsonl").read_text().splitlines())
    assert sorted(outcomes(data)) == sorted((Path(p["chosen"]).name, Path(p["rejected"]).name, 1) for p in written)
    assert all("does not read them" in text for text in (output, Path("run/model/README.md").read_text()))
