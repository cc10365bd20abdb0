"""Images and paths as people really save them, through training, scoring and SAM2's rewards."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from helpers import HAS_AVIF, QUALITY, assert_same, examples_of, picture, rated_rows, read_data, run, write_table
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image
from scenes import Row

from sa_iqa import EditReward, InputError
from sa_iqa.bulk.items import under
from sa_iqa.data_modules.sa_bench import _image
from sa_iqa.tables import rows


def save_on_its_side(image, path):
    exif = Image.Exif()
    exif[0x0112] = 6
    image.transpose(Image.Transpose.ROTATE_90).save(path, "PNG", exif=exif)
    return path


def test_every_form_of_one_picture_scores_as_it_is_displayed(all_run, model, tmp_path):
    grey = picture(0, (96, 64)).convert("L")
    colour = grey.convert("RGB")
    forms = {
        "a b.WEBP": colour,
        "café.avif" if HAS_AVIF else "café.bmp": colour,
        "grey.TIFF": grey,
        "palette.gif": grey.convert("P"),
    }
    forms |= {"cmyk.tif": colour.convert("CMYK"), "deep.png": Image.fromarray(np.asarray(grey, np.uint16) * 257)}
    for name, image in (forms | {"alpha.png": colour.convert("RGBA")}).items():
        image.save(tmp_path / name, lossless=True, quality=100) if name.endswith(("WEBP", "avif")) else image.save(
            tmp_path / name
        )
    save_on_its_side(colour, tmp_path / "really a png.JPG")
    for other in ("._a b.WEBP", "notes.txt", "Thumbs.db"):
        (tmp_path / other).write_text("not an image")

    run("score", all_run / "model", tmp_path, "--output", tmp_path / "scores.csv")

    assert_same(
        pd.read_csv(tmp_path / "scores.csv")["layout"].tolist(), model.score([colour] * 8)["layout"].tolist(), 0.01
    )


def test_boxes_refer_to_the_displayed_picture(tmp_path):
    row = Row()
    known = row.known | {"source": save_on_its_side(row.source, tmp_path / "source.png")}

    (result,) = EditReward("measured-edit").score([row.painted(2)], **known, target=2)

    assert result.verdict == "correct"


def test_masks_on_transparency_give_the_plain_masks_result(tmp_path):
    row, files = Row(), [tmp_path / f"{index}.png" for index in range(4)]
    for mask, file in zip(row.masks, files, strict=True):
        Image.fromarray(np.dstack([np.full((*mask.shape, 3), 255), mask * 255]).astype(np.uint8)).save(file)

    plain, clear = (
        EditReward("measured-edit").score([row.painted(1)], **row.known | {"masks": masks}, target=2)
        for masks in (row.masks, files)
    )

    assert clear == plain and clear[0].verdict == "wrong_instance"


def test_a_truncated_image_is_an_error_in_training_and_in_scoring(model, tmp_path):
    table = write_table(tmp_path / "r.csv", rated_rows(tmp_path, 12))
    (file := tmp_path / "003.png").write_bytes(file.read_bytes()[:-200])

    with pytest.raises(InputError, match="row 5: .*003.png cannot be read"):
        read_data(*QUALITY, table)
    with pytest.raises(InputError, match="003.png cannot be read"):
        model.score([file])


def test_a_table_with_windows_paths_and_digit_ids_reads_as_typed(tmp_path):
    (tmp_path / "my été").mkdir()
    table = [
        row | {"image": f".\\my été\\{row['image']}", "id": row["image"][:3]}
        for row in rated_rows(tmp_path / "my été", 12)
    ]

    examples = examples_of(read_data(*QUALITY, write_table(tmp_path / "r.csv", table), "data.id_column=id"))

    assert examples["007"].image == tmp_path / "my été/007.png"


@given(
    st.lists(st.text("aé 7[%$", min_size=1).map(lambda name: f"x{name}x"), min_size=1, max_size=4),
    st.sampled_from("/\\"),
)
def test_a_path_names_one_file_with_either_separator_and_any_start(parts, separator):
    root = Path("/data/any name")

    for start in ([], ["SA-BENCH"], ["."], ["", "data", "any name"]):
        assert _image(rows.Row("", {"images": [separator.join(start + parts)]}), root) == root.joinpath(*parts)
    assert under(root)(separator.join(parts)) == root.joinpath(*parts)
