import json
from itertools import combinations

import datasets
import pandas as pd
import pytest
import torch
from helpers import metrics_of, picture, rated_rows, read_data, run, write_table

from sa_iqa import InputError, RewardModel
from sa_iqa.data_modules.batches import Batches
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

    batches = list(Batches(split, 3, seed=0))

    assert sorted(id(pair) for batch in batches for pair in batch.pairs) == sorted(map(id, split.pairs))
    assert all(len(batch) <= 3 and batch.only(batch.examples).pairs == batch.pairs for batch in batches)


def test_both_parts_learn_from_pairs_and_the_files_give_the_same_accuracy(pairs, tiny, tmp_path):
    table = [write_table(tmp_path / "p.csv", pairs), "data.prompt_column=prompt"]
    more = ["trainer.max_epochs=8", "training.patience=8", "training.negatives=[noise]", "training.negatives_each=2"]

    output = run("train", "recipe=preferences", *table, *tiny, *more, f"output_dir={tmp_path / 'run'}")
    run("eval", f"predictions={tmp_path / 'run/predictions.csv'}", f"output_dir={tmp_path / 'again'}")

    figures = metrics_of(tmp_path / "run")["preference"]
    assert min(figures[part]["pair_accuracy"] for part in ("adapter", "readout")) > 0.7
    assert f"pair accuracy {figures['pair_accuracy']:.3f}" in output
    assert metrics_of(tmp_path / "again")["preference"]["pair_accuracy"] == figures["pair_accuracy"]
    assert "+0.000 (+0.000 to +0.000)" in run("compare", tmp_path / "run", tmp_path / "again")


def test_bradley_terry_recovers_the_weights_behind_the_pairs():
    generator = torch.Generator().manual_seed(0)
    a, b, c = torch.randn(3, 4000, generator=generator)

    weights = fit_weights({"a": a, "b": b, "c": c}, torch.bernoulli((3 * a + b).sigmoid(), generator=generator))

    assert weights == pytest.approx({"a": 0.75, "b": 0.25, "c": 0}, abs=0.03)


def test_weights_fitted_to_pairs_are_stored_with_the_model(rows, pairs, model, all_run, tmp_path):
    scores = model.score([tmp_path / row["image"] for row in rows])["harmony"]
    harmony = dict(zip((row["image"] for row in rows), scores, strict=True))
    table = [pair | {"winner": "a" if harmony[pair["image_a"]] > harmony[pair["image_b"]] else "b"} for pair in pairs]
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
