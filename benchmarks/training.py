"""Three epochs at 512 pixels from a cold cache, against the same LoRA with no cache."""

from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import typer
from sa_iqa.evaluation.scoring import Evaluator
from sa_iqa.training.fit import train_adapter

from benchmarks.workload import BACKBONE, seconds
from sa_iqa.data_modules import load_data
from sa_iqa.runs.evaluate import untrained_scorer
from sa_iqa.runs.processes import Ranks
from sa_iqa.settings.load import load_settings


def main(images: int = 100, backbone: str = BACKBONE, device: str = "cpu", precision: str = "32-true") -> None:
    """PRECISION is trainer.precision, for both runs. The vision tower stays in float32."""
    took = {}
    for cache in ("true", "false"):
        with TemporaryDirectory() as folder:
            data = f"recipe=lighting_prompt4 data=demo data.demo_rooms={2 * images} data.limit={images}"
            model = "backbone.image_size=512 backbone.dtype=float32 trainer.max_epochs=3 training.patience=3"
            places = [f"backbone.name={backbone}", f"cache.dir={folder}", f"trainer.accelerator={device}"]
            switches = [f"trainer.precision={precision}", f"cache.enabled={cache}"]
            settings = load_settings([*data.split(), *model.split(), *places, *switches])
            benchmark, ranks = load_data(settings), Ranks(settings)
            evaluator = Evaluator(untrained_scorer(benchmark, ranks.device), benchmark, ranks)
            took[cache] = seconds(partial(train_adapter, evaluator, "lighting", Path(folder)))
    sizes = {name: len(split) for name, split in benchmark.splits["lighting"].items()}
    print(f"Three epochs on {sizes['train']} images, each validated on {sizes['val']}:")
    print(f"cold cache {took['true']:.0f} s, no cache {took['false']:.0f} s")
    print(f"{took['false'] / took['true']:.2f} times as fast (target 2)")


if __name__ == "__main__":
    typer.run(main)
