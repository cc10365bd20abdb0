import json
import subprocess
import sys
from itertools import permutations

import numpy as np
import openpyxl
import pandas as pd
import pytest

from sa_iqa import InputError
from sa_iqa.tables.problems import BadRow
from sa_iqa.tables.reading import read_table, read_tables
from sa_iqa.tasks.scale.sizes import Sizes

ROWS = [("007", 3.5, "a cat, asleep"), ("010", 1.25, "café")]
CLEAN = 'id,mos,prompt\n007,3.5,"a cat, asleep"\n010,1.25,café\n'


def read(path):
    table = read_table(path, ["id", "mos"]).require(["id", "mos"], "")
    return [(row.text("id"), row.number("mos", 1, 5), row.text("prompt")) for row in table]


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        "id;mos;prompt\n007;3,5;a cat, asleep\n010;1,25;café\n",
        "id\tmos\tprompt\n007\t3.5\ta cat, asleep\n010\t1.25\tcafé\n",
        ' ID , Mos ,PROMPT\n 007 , 3.5 , "a cat, asleep"\n010,1.25,café \n',
        "Ratings by id, May\n\n" + CLEAN.replace("\n", "\n,,\n\n"),
        CLEAN.replace("\n", ",\n"),
    ],
    ids=["clean", "windows", "semicolons", "tabs", "padded", "title", "trailing"],
)
def test_a_table_as_people_save_it_reads_as_the_clean_one(text, tmp_path):
    (tmp_path / "r[1].csv").write_bytes(text.encode())

    assert read(tmp_path / "r[1].csv") == ROWS


def test_json_jsonl_and_parquet_read_the_same(tmp_path):
    records = [dict(zip(["id", "mos", "prompt"], row, strict=True)) for row in ROWS]
    (tmp_path / "r.json").write_text(json.dumps(records, indent=1))
    (tmp_path / "r.JSONL").write_text("\n\n".join(map(json.dumps, records)))
    pd.DataFrame(records).to_parquet(tmp_path / "r.parquet")

    assert [read(path) for path in tmp_path.iterdir()] == [ROWS] * 3


def test_rows_are_numbered_as_a_spreadsheet_shows_them(tmp_path):
    (tmp_path / "r.csv").write_text('Title\nid,mos,prompt\n1,2,"two\nlines"\n\n2,3,x\n')

    assert [row.place.split(", ")[-1] for row in read_table(tmp_path / "r.csv", ["id"])] == ["row 3", "row 5"]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("r.csv", CLEAN.encode("cp1252"), "not UTF-8 text, at line 3"),
        ("r.csv", CLEAN.encode("utf-16"), "not UTF-8"),
        ("r.csv", b"", "no rows"),
        ("r.csv", b"id,mos\n", "no rows"),
        ("r.csv", b"id;score\n1;2\n", "no column 'mos'. Its columns are: id, score"),
        ("r.csv", b"id,mos,MOS\n1,2,3\n", "more than one column"),
        ("r.csv", b"id,mos\n1,3,5\n", "more cells than its 2 columns"),
        ("r.csv", b'id,mos\n1,"3\n2,4\n', "row 2.*quotation marks"),
        ("r.jsonl", b'{"id": 1}\n{"id": \n', "line 3: not valid JSON"),
        ("r.json", b"[1, 2]", "row 1 is not an object"),
        ("r.parquet", b"nonsense", "not a readable Parquet"),
        ("r.xlsx", b"PK", "not a readable workbook"),
        ("r.ods", b"PK", "Save it as .xlsx"),
        ("r.csv", b'id,mos,prompt\n1,2,"A cat\n2,3,a dog\n3,4,a ruler of 12"\n', "row 2: .* joins 3 lines"),
        ("r.csv", b'prompt;id;mos\nx;0;1\n"A cat;1;2\n12";3;4\n', "row 3: .* joins 2 lines"),
        ("r.csv", b'id,prompt,mos\na.png,"A cat, asleep,2\nb.png,a ruler of 12",3\n', "row 2: .* joins 2 lines"),
    ],
)
def test_an_unusable_table_names_the_cause(name, content, message, tmp_path):
    (tmp_path / name).write_bytes(content)

    with pytest.raises(InputError, match=message):
        read(tmp_path / name)


def only_row(tmp_path, text):
    (tmp_path / "r.csv").write_text(text, encoding="utf-8")
    return next(iter(read_table(tmp_path / "r.csv", ["n"])))


@pytest.mark.parametrize(
    ("cell", "other", "number"),
    [
        ("1,200", "3.5", 1200),
        ("1,200", "3,5", 1.2),
        ("1.200", "3,5", 1200),
        ("1.200", "x", 1.2),
        ("0,200", "x", 0.2),
        ("1,200.5", "x", 1200.5),
        ("1.200,5", "x", 1200.5),
        ("1,200,000", "x", 1.2e6),
        ("1\u202f200", "x", 1200),
        ("1'200", "x", 1200),
        ("\u22122,5", "x", -2.5),
    ],
)
def test_a_files_other_numbers_say_what_a_comma_means(cell, other, number, tmp_path):
    assert only_row(tmp_path, f"n;other\n{cell};{other}\n").number("n") == number


def test_a_comma_that_nothing_explains_is_an_error_unless_it_counts_votes_or_the_range_decides(tmp_path):
    row = only_row(tmp_path, 'n,m,k\n"1,200",300,1.500\n')

    assert (row.votes(["n", "m", "k"]), row.number("n", 1, 5)) == ([1200, 300, 1500], 1.2)
    with pytest.raises(BadRow, match="decimals or thousands"):
        row.number("n", 0.001)


def test_a_percentage_needs_a_range_that_ends_at_one_or_a_hundred(tmp_path):
    row = only_row(tmp_path, "n,m\n4%,1\n")

    assert (row.number("n", 0, 1), row.number("n", 0, 100)) == (0.04, 4)
    with pytest.raises(BadRow):
        row.number("n", 1, 5)


@pytest.mark.parametrize(
    "prompts",
    [
        ['"A cat', "a dog", 'a ruler of 12"', "a hen"],
        ['"Open" on a sign', "a dog"],
        ['"never closed', "a dog"],
        ['"Hello"', 'a sign that says "hi"'],
    ],
)
@pytest.mark.parametrize("order", [("id", "mos", "prompt"), ("prompt", "id", "mos")])
def test_an_unquoted_tsv_keeps_its_rows_and_its_quotation_marks(prompts, order, tmp_path):
    rows = [{"id": str(index), "mos": "2", "prompt": prompt} for index, prompt in enumerate(prompts)]
    lines = [order, *([row[name] for name in order] for row in rows)]
    (tmp_path / "r.tsv").write_text("".join("\t".join(line) + "\n" for line in lines))

    assert [prompt for *_, prompt in read(tmp_path / "r.tsv")] == prompts


@pytest.mark.parametrize("separator", ",;\t")
@pytest.mark.parametrize("order", list(map(list, permutations(["id", "mos", "prompt"]))))
def test_quoted_cells_may_hold_lines_separators_and_marks(separator, order, tmp_path):
    prompts = ["a cat,\nblue, sharp, 4k", '"A cat', "a\ttab", 'of 12"', "x"]
    pd.DataFrame({"id": "a.png", "mos": 2, "prompt": prompts})[order].to_csv(
        tmp_path / "r.csv", sep=separator, index=False
    )

    assert [prompt for *_, prompt in read(tmp_path / "r.csv")] == prompts


def test_a_dataframe_reads_as_a_file_does():
    frame = pd.DataFrame(ROWS, columns=["id", "MOS", "prompt"])
    extra = frame.assign(sd=[np.nan, 1.125], votes=[np.array([6, 5]), (1, 2)])

    assert read(frame) == read(frame.set_index("id")) == ROWS
    assert [(row.optional_number("sd"), row.votes(["votes"])) for row in read_table(extra, [])] == [
        (None, [6, 5]),
        (1.125, [1, 2]),
    ]


def workbook(path, **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(path)
    return book


def test_a_workbook_is_read_as_it_is_shown_past_its_notes_and_title(tmp_path):
    rows = [["Ratings, May"], [], ["ID", "mos", "prompt"], [7, 3.5, "a cat"], [10, 1.25, None, "a note", "=1+1"]]
    book = workbook(tmp_path / "r.xlsx", notes=[["id", "what it means"], ["mos", "the mean"]], scores=rows)
    sheet = book["scores"]
    sheet["A4"].number_format, sheet["A5"].number_format, sheet["B5"].number_format = "000", '"img_"000', "0.0"
    sheet.merge_cells("C4:C5")
    book.save(tmp_path / "r.xlsx")

    assert read(tmp_path / "r.xlsx") == [("007", 3.5, "a cat"), ("img_010", 1.25, "a cat")]
    assert next(iter(read_table(tmp_path / "r.xlsx", ["id", "mos"]))).place.endswith("sheet scores, row 4")


def test_several_sheets_of_ratings_are_all_returned_or_chosen_by_name(tmp_path):
    workbook(tmp_path / "r.xlsx", Train=[["id", "mos"], [1, 2]], Test=[["id", "mos"], [2, 3]])

    assert [table.split for table in read_tables(tmp_path / "r.xlsx", ["id"])] == ["train", "test"]
    assert [row["id"] for row in read_tables(tmp_path / "r.xlsx", ["id"], sheet="Test")[0]] == [2]
    with pytest.raises(InputError, match="several tables: Train, Test"):
        read(tmp_path / "r.xlsx")


def test_a_sheet_of_test_rows_with_a_misspelt_column_is_not_passed_over(tmp_path):
    workbook(tmp_path / "r.xlsx", train=[["id", "mos"], [1, 2]], test=[["id", "msos"], [2, 3]])

    assert [table.has("mos") for table in read_tables(tmp_path / "r.xlsx", ["id", "mos"])] == [True, False]


def test_a_parquet_file_that_is_damaged_inside_is_named(tmp_path):
    pd.DataFrame(ROWS, columns=["id", "mos", "prompt"]).to_parquet(file := tmp_path / "r.parquet")
    file.write_bytes(b"PAR1" + bytes(40) + file.read_bytes()[44:])

    with pytest.raises(InputError, match="r.parquet cannot be read"):
        read(file)


def test_a_formula_that_was_never_computed_is_named(tmp_path):
    workbook(tmp_path / "r.xlsx", scores=[["id", "mos"], [1, "=AVERAGE(2,3)"]])

    with pytest.raises(InputError, match="cell B2 is a formula that was never computed"):
        read(tmp_path / "r.xlsx")


@pytest.mark.parametrize(
    "names",
    [
        ("data/test-00000-of-00001-a1b2.parquet", "data/train-00000-of-00002.parquet"),
        ("test/0000.parquet", "train/0000.parquet"),
        ("test/train-00000.parquet", "train/train-00000.parquet"),
        ("test_run/test.parquet", "test_run/train.parquet"),
        ("TestSet.parquet", "trainset.parquet"),
        ("split=test/part-0.parquet", "split=train/part-0.parquet"),
        ("ratings_2024_test.parquet", "ratings_2024_train.parquet"),
    ],
)
def test_a_folders_names_give_the_splits(names, tmp_path):
    for name in names:
        (tmp_path / name).parent.mkdir(exist_ok=True)
        pd.DataFrame({"id": [1]}).to_parquet(tmp_path / name)

    assert [table.split for table in read_tables(tmp_path, ["id"])] == ["test", "train"]


@pytest.mark.slow
def test_a_text_table_is_read_without_importing_datasets(tmp_path):
    (tmp_path / "r.csv").write_text(CLEAN, encoding="utf-8")
    code = "import sys, pathlib, sa_iqa.tables.reading as r; list(r.read_table(pathlib.Path(sys.argv[1]), []))"

    subprocess.run(
        [sys.executable, "-c", f"{code}; assert 'datasets' not in sys.modules", tmp_path / "r.csv"], check=True
    )


def test_jsons_numbers_have_a_decimal_point(tmp_path):
    (tmp_path / "r.json").write_text('[{"list": [1.125, 2], "a": 12.125, "b": 50}]')
    (row,) = read_table(tmp_path / "r.json", [])

    assert (row.numbers("list"), row.votes(["a", "b"])) == ([1.125, 2], [12.125, 50])


def test_a_length_with_a_thousands_separator_is_never_read_as_a_thousandth_of_it(tmp_path):
    (tmp_path / "clear.csv").write_text('category_name,typical_len_cm\nbus,"1,200"\ncup,9.5\n')
    (tmp_path / "unclear.csv").write_text('category_name,typical_len_cm\nbus,"1,200"\ncup,9\n')

    assert Sizes(tmp_path / "clear.csv").of("bus") == 1200
    with pytest.raises(InputError, match="row 2: typical_len_cm is '1,200'"):
        Sizes(tmp_path / "unclear.csv").of("bus")
