"""A backbone with no language model is one class and its registration."""

import json

import torch
from helpers import QUALITY, assert_same, metrics_of, predictions_of, rated_rows, run, write_table
from safetensors.torch import load_file, load_model, save_model
from torch import nn
from torch.nn import functional

from sa_iqa import RewardModel
from sa_iqa.models.backbones import BACKBONES, Backbone
from sa_iqa.models.backbones.base import floats_of
from sa_iqa.models.features import Features, layer_statistics
from sa_iqa.models.manifest import Preprocessing


def network():
    return nn.ModuleDict({"patches": nn.Conv2d(3, 8, 8, 8), "top": nn.ModuleList([nn.Linear(8, 8), nn.Linear(8, 5)])})


class Toy(Backbone):
    @classmethod
    def from_folder(cls, folder, base, settings, device):
        load_model(model := network(), folder / "model.safetensors")
        return cls(model.to(device), base, Preprocessing(image_size=32))

    @property
    def trained_layers(self):
        return self.model.top

    def preprocess(self, image):
        return {"pixels": functional.adaptive_avg_pool2d(floats_of(image), 32)}

    def extract(self, prepared):
        patches = self.model.patches(torch.stack([own["pixels"] for own in prepared]).to(self.device)).flatten(2).mT
        return [Features(layer_statistics([own]), {"mean": own.mean(0)}) for own in patches]

    def logits(self, images, queries, shared=None):
        first, last = self.trained_layers
        return last(first(torch.stack([image.inputs["mean"] for image in images]).to(self.device)).tanh()).float()


def test_a_toy_backbone_trains_saves_loads_and_scores(tmp_path, monkeypatch):
    monkeypatch.setitem(BACKBONES, "toy", Toy)
    (base := tmp_path / "base").mkdir()
    (base / "config.json").write_text(json.dumps({"model_type": "toy"}))
    torch.manual_seed(0)
    save_model(network(), base / "model.safetensors")
    table, folder = write_table(tmp_path / "ratings.csv", rated_rows(tmp_path, 60)), tmp_path / "run"
    quick = ["trainer.accelerator=cpu", "training.learning_rate=0.02", "evaluation.probe_images=0"]

    run("train", *QUALITY, table, f"backbone.name={base}", *quick, f"output_dir={folder}")

    model, rows = RewardModel.from_pretrained(folder / "model", device="cpu"), predictions_of(folder)
    assert_same(model.score(list(rows["image"]))["quality"], torch.tensor(rows["score_pred"].tolist()))
    assert metrics_of(folder)["quality"]["srcc"] > 0.8
    assert all(weight.any() for weight in load_file(folder / "model/quality/adapter_model.safetensors").values())
