import json

import pandas as pd
import pytest

from sa_iqa import InputError
from sa_iqa.tables.reading import read_table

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
        ("r.xlsx", b"PK", "CSV UTF-8"),
    ],
)
def test_an_unusable_table_names_the_cause(name, content, message, tmp_path):
    (tmp_path / name).write_bytes(content)

    with pytest.raises(InputError, match=message):
        read(tmp_path / name)
