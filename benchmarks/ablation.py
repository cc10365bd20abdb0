"""AGIQA-3K quality, trained the reference's way, with our parts added one at a time. Validation prompts only."""

from pathlib import Path

import typer

from sa_iqa.evaluation.compare import compare
from sa_iqa.evaluation.predictions import Predictions, read_predictions
from sa_iqa.runs.folder import METRICS
from sa_iqa.runs.train import train
from sa_iqa.settings.load import load_settings

CHEAP = (
    "recipe=agiqa3k dimensions.alignment=null data.limit=600 backbone.image_size=256 trainer.max_epochs=1 "
    "trainer.limit_val_batches=0 evaluation.split=val evaluation.probe_images=0 training.negatives=[]"
)
STEPS = {
    "reference": "training.loss=tokens training.labels=hard training.fidelity=0 readout.enabled=false",
    "soft_labels": "training.loss=levels training.labels=soft",
    "deviation": "training.labels=deviation",
    "fidelity": "training.fidelity=1 readout.enabled=true",
    "shared_prefix": "lora.shared_prefix=true",
}


def main(root: Path, output: Path = Path("runs/ablation")) -> None:
    """ROOT is AGIQA-3K's folder. Steps that OUTPUT already holds are not run again."""
    arguments = [*CHEAP.split(), f"data.root={root}"]
    for name, step in STEPS.items():
        arguments += step.split()
        if not (output / name / METRICS).exists():
            train(load_settings([*arguments, f"output_dir={output / name}"]))
    runs = {name: read_predictions(output / name) for name in STEPS}
    # An adapter trains the same with or without a readout, so one run gives both rows.
    adapters = {name: _adapter_alone(run) for name, run in runs.items()}
    print(compare(adapters), end="\n\n")
    print(
        compare({"fidelity": adapters["fidelity"], "readout": runs["fidelity"], "shared_prefix": runs["shared_prefix"]})
    )


def _adapter_alone(run: Predictions) -> Predictions:
    return Predictions(run.rows.assign(score_pred=run.rows["score_adapter"]), run.pairs)


if __name__ == "__main__":
    typer.run(main)
