import csv
import json

import numpy as np
import pandas as pd
import pytest
import torch
from PIL import Image
from safetensors.torch import load_file
from typer.testing import CliRunner

from sa_iqa.cli import app
from sa_iqa.models.backbones import load_backbone as load_base
from sa_iqa.runs.results import load_data
from sa_iqa.settings import schema
from sa_iqa.settings.load import load_settings

DEMO = ["data=demo", "data.demo_rooms=32"]
QUALITY = ["recipe=ratings", "dimensions.quality.column=mos", "dimensions.quality.range=[1,5]"]
HAS_AVIF = ".avif" in Image.registered_extensions()
needs_avif = pytest.mark.skipif(not HAS_AVIF, reason="AVIF needs Pillow 11.3")


def run(*arguments, status=0):
    """Run a command as a user would, and return all that it printed."""
    result = CliRunner().invoke(app, [str(argument) for argument in arguments], catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result.output


def load_backbone(folder, size=96, dtype="auto"):
    return load_base(schema.BackboneSettings(name=str(folder), image_size=size, dtype=dtype), torch.device("cpu"))


def adapter_of(folder, name="lighting"):
    return load_file(folder / "model" / name / "adapter_model.safetensors")


def read_data(*arguments):
    return load_data(load_settings(arguments))


def examples_of(data, dimension="quality"):
    return {example.id: example for example in data.split(dimension, "all").examples}


def picture(seed, size=(64, 64), level=128):
    """A smooth random image around one brightness."""
    pixels = np.random.default_rng(seed).normal(level, 25, (6, 6, 3)).clip(0, 255).astype(np.uint8)
    return Image.fromarray(pixels).resize(size, Image.Resampling.BICUBIC)


def mixed_pictures():
    return [picture(seed, size) for seed, size in enumerate([(64, 64), (200, 70), (50, 130), (300, 300), (33, 90)])]


def rated_rows(folder, count):
    """Write images whose brightness is their rating, and return their rows."""
    rows = []
    for index in range(count):
        mos = round(1 + 4 * (index * 7 % count) / count, 2)
        picture(index, level=45 * mos).save(folder / f"{index:03d}.png")
        rows.append({"image": f"{index:03d}.png", "mos": mos, "prompt": f"scene {index // 4}"})
    return rows


def write_table(path, rows):
    with path.open("w", newline="", encoding="utf-8") as file:
        writer = csv.DictWriter(file, list(rows[0]))
        writer.writeheader()
        writer.writerows(rows)
    return f"data.table={path}"


def metrics_of(folder):
    return json.loads((folder / "metrics.json").read_text())


def predictions_of(folder):
    return pd.read_csv(folder / "predictions.csv", dtype={"id": str})


def edit_json(path, change):
    values = json.loads(path.read_text())
    change(values)
    path.write_text(json.dumps(values))


def assert_same(first, second, tolerance=1e-4):
    torch.testing.assert_close(first, second, atol=tolerance, rtol=0)
