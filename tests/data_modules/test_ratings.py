import pytest
from helpers import QUALITY, examples_of, rated_rows, read_data, write_table

from sa_iqa import InputError
from sa_iqa.data_modules import negatives as made
from sa_iqa.data_modules.batches import Batches


@pytest.fixture
def rows(tmp_path):
    return rated_rows(tmp_path, 24)


@pytest.fixture
def read(tmp_path):
    return lambda rows, *more: read_data(*QUALITY, write_table(tmp_path / "r.csv", rows), *more)


def test_a_lower_is_better_score_is_turned_onto_one_to_five(rows, read):
    rows[0]["mos"], rows[1]["mos"] = 0, 75

    examples = examples_of(read(rows, "dimensions.quality.range=[0,100]", "dimensions.quality.higher_is_better=false"))

    assert (examples["000.png"].mos, examples["001.png"].mos) == (5, 2)


def test_koniq_has_its_deviation_on_another_scale_and_says_training(rows, read):
    names = ["training", "training", "validation", "test"]
    table = [{"image": row["image"], "MOS": 50, "SD": 0.6, "set": names[i % 4]} for i, row in enumerate(rows)]
    scales = ["range=[0,100]", "deviation_column=SD", "deviation_range=[1,5]"]

    data = read(table, "data.split_column=set", *(f"dimensions.quality.{setting}" for setting in scales))

    assert [len(split) for split in data.splits["quality"].values()] == [12, 6, 6]
    assert (examples_of(data)["000.png"].mos, examples_of(data)["000.png"].sd) == (3, pytest.approx(0.6))


def test_ava_has_votes_no_header_bare_ids_and_lists(rows, tmp_path):
    (tmp_path / "AVA.txt").write_text("".join(f"{i + 1} {i:03d} 5 0 0 0 0 0 0 0 0 5 1 22 1396\n" for i in range(24)))
    (tmp_path / "test.jpgl").write_text("007\r\n010\r\n\r\n")
    votes = ",".join(f"v{value}" for value in range(1, 11))

    data = read_data(
        "recipe=ratings",
        f"data.root={tmp_path}",
        "data.table=AVA.txt",
        f"data.columns=[index,image,{votes},tag1,tag2,challenge]",
        "data.image_suffix=.png",
        "data.split_lists.test=test.jpgl",
        f"dimensions.quality.vote_columns=[{votes}]",
        "dimensions.quality.range=[1,10]",
    )

    test = data.split("quality", "test").examples
    assert [(e.id, e.mos, e.sd, e.raters) for e in test] == [("007", 3, 2, 10), ("010", 3, 2, 10)]
    assert len(examples_of(data)) == 24


def test_one_row_per_rater_is_pooled(rows, read):
    table = [
        {"image": row["image"], "who": who, "mos": mos} for who, mos in (("a", 1), ("b", 2), ("c", 3)) for row in rows
    ]

    example = examples_of(read(table, "data.rater_column=who"))["005.png"]

    assert (example.mos, example.sd, example.raters) == (2, 1, 3)
    with pytest.raises(InputError, match="rated one image twice"):
        read([*table, table[0]], "data.rater_column=who")


@pytest.mark.parametrize("seed", range(4))
def test_neither_a_group_nor_an_image_crosses_splits(rows, read, seed):
    rows[23]["image"] = rows[0]["image"]
    table = [row | {"key": index} for index, row in enumerate(rows)]

    splits = read(table, "data.group_column=prompt", "data.id_column=key", f"seed={seed}").splits["quality"]

    for key in ("group", "image"):
        seen = [{getattr(example, key) for example in split.examples} for split in splits.values()]
        assert all(seen)
        assert sum(map(len, seen)) == len(set().union(*seen))


def test_the_order_of_the_rows_does_not_change_the_split(rows, read):
    first, second = ({e.id for e in read(table).split("quality", "test").examples} for table in (rows, rows[::-1]))

    assert first == second


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"split": "test"}, "A group in two splits .3 rows"),
        ({"split": "later"}, "row 2: split is 'later'"),
        ({"mos": "good"}, "row 2: mos is 'good'"),
        ({"mos": "nan"}, "row 2: mos is 'nan'"),
        ({"image": "001.png"}, "row 3: 001.png is also at .* row 2"),
        ({"image": ""}, "row 2: image is empty"),
    ],
)
def test_a_bad_row_is_named(rows, read, change, message):
    table = [row | {"split": "train"} for row in rows]
    table[0] |= change

    with pytest.raises(InputError, match=message):
        read(table, "data.group_column=prompt", "data.split_column=split")


def test_one_group_cannot_be_split(rows, read):
    with pytest.raises(InputError, match="test split of quality has no rows"):
        read(rows[:4], "data.group_column=prompt").split("quality", "test")


def test_limit_caps_each_split(rows, read):
    assert [len(split) for split in read(rows, "data.limit=2").splits["quality"].values()] == [2, 2, 2]


def test_a_held_out_value_is_only_tested(rows, read):
    table = [row | {"source": f"{'ab'[index % 2]}_{index}"} for index, row in enumerate(rows)]
    by = ["data.group_column=prompt", "data.by.maker.column=source", "data.by.maker.pattern=^(.)_"]

    splits = read(table, *by, "data.hold_out.maker=b").splits["quality"]

    assert [{e.tags["maker"] for e in split.examples} for split in splits.values()] == [{"a"}, {"a"}, {"a", "b"}]
    with pytest.raises(InputError, match="Choose from: a, b"):
        read(table, *by, "data.hold_out.maker=c")


def test_batches_hold_each_example_once_beside_others_of_its_prompt(rows, read):
    split = read(rows, "data.prompt_column=prompt").split("quality", "all")
    batches = Batches(split, 8, seed=0)
    first = [batch.examples for batch in batches]
    batches.set_epoch(1)

    assert sorted(example.id for batch in first for example in batch) == sorted(row["image"] for row in rows)
    assert [len({example.prompt for example in batch}) for batch in first] == [2] * len(batches)
    assert first != [batch.examples for batch in batches]


def test_made_examples_come_from_training_rows_and_are_rated_low(rows, read, tmp_path):
    train = read(rows, "data.prompt_column=prompt").split("quality", "train")
    real = {(example.image, example.prompt) for example in train.examples}

    mismatched = made.mismatches(train, 0.5, seed=0).examples
    blanks = made.negatives(train, ["blank"], 3, 0, tmp_path).examples

    assert (len(mismatched), len(blanks)) == (len(train) // 2, 3)
    assert {example.mos for example in mismatched + blanks} == {1}
    assert real.isdisjoint((example.image, example.prompt) for example in mismatched + blanks)
    assert {example.image for example in mismatched} <= {image for image, _ in real}
