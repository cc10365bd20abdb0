"""A fourth task, which is this one module and its registration: is the image brighter than its reference?"""

import base64
import hashlib
from pathlib import Path

import pandas as pd
import pytest
from fastapi.testclient import TestClient
from helpers import assert_same, picture, run, write_table

import sa_iqa
from sa_iqa.data_modules import RewardDataModule
from sa_iqa.data_modules.examples import Example, Split
from sa_iqa.evaluation.report import Table
from sa_iqa.integrations.server.app import create_app
from sa_iqa.models.cache import ImageFile
from sa_iqa.rewards.base import Reward
from sa_iqa.rewards.sample import ImageInput, Sample
from sa_iqa.settings.schema import DataSettings
from sa_iqa.tables.reading import read_table
from sa_iqa.tasks import TASKS, Task


class BrighterOptions(DataSettings):
    table: str = "pairs.csv"


class BrighterDataModule(RewardDataModule):
    task, Options, default_dimensions = "brighter", BrighterOptions, ("brighter",)

    def read(self):
        self.slots, root, examples = ("reference", "image"), Path(self.options.root), []
        for row in read_table(root / self.options.table, ["image"]):
            reference = root / row.text("reference")
            earlier = (ImageFile(reference, hashlib.sha256(reference.read_bytes()).hexdigest()),)
            image, label = row.text("image"), row.number("label", 1, 5)
            examples.append(Example(image, "brighter", root / image, row.place, mos=label, earlier=earlier))
        return Split(examples)


class BrighterSample(Sample):
    reference: ImageInput


class BrighterReward(Reward):
    task, schema = "brighter", BrighterSample


class BrighterTask(Task):
    reward, data_modules = BrighterReward, {"pairs": BrighterDataModule}

    def tables(self, figures):
        return [Table("Brighter", [["examples"], [str(figures["n"])]])]


@pytest.fixture
def trained(backbones, tmp_path, monkeypatch):
    monkeypatch.setitem(TASKS, "brighter", BrighterTask)
    rows = [{"image": f"{i}.png", "reference": f"r{i}.png", "label": 1 + 4 * (i % 2)} for i in range(20)]
    for index, row in enumerate(rows):
        picture(index, level=40 * row["label"]).save(tmp_path / row["image"])
        picture(100 + index).save(tmp_path / row["reference"])
    write_table(tmp_path / "pairs.csv", rows)
    (tmp_path / "brighter.yaml").write_text("task: brighter\ntrainer: {max_epochs: 1}")
    backbone = {"name": backbones["smolvlm"], "image_size": 64}
    given = {"data": {"root": tmp_path}, "backbone": backbone, "training": {"learning_rate": 0.01}}
    return sa_iqa.train(recipe=tmp_path / "brighter.yaml", **given, output_dir=tmp_path / "run")


def test_it_trains_scores_in_bulk_and_serves(trained, tmp_path):
    tested = pd.read_csv(trained.folder / "predictions.csv").set_index("id")["score_pred"]
    run(
        "score",
        trained.folder / "model",
        tmp_path / "pairs.csv",
        "--id-column",
        "image",
        "--output",
        tmp_path / "s.csv",
    )
    name = tested.index[0]
    image, reference = (base64.b64encode((tmp_path / file).read_bytes()).decode() for file in (name, f"r{name}"))
    with TestClient(create_app(trained.model)) as client:
        answer = client.post("/score", json={"samples": [{"image": image, "metadata": {"reference": reference}}]})

    assert "<h3>Brighter</h3>" in (trained.folder / "report.html").read_text() and tested.nunique() > 1
    assert_same(pd.read_csv(tmp_path / "s.csv").set_index("id")["brighter"][tested.index].tolist(), tested.tolist())
    assert answer.json()["rewards"] == pytest.approx([(tested[name] - 1) / 4], abs=1e-4)
