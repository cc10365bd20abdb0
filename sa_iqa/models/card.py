"""The two files that write_manifest_and_card a model folder: its manifest, and a model card for people."""

from pathlib import Path
from typing import Any

import yaml
from huggingface_hub import EvalResult, ModelCardData
from jinja2 import Environment, PackageLoader, StrictUndefined

from sa_iqa.files import write_text
from sa_iqa.models.manifest import CARD, CLASSES, DimensionSpec, Manifest

_ARGUMENTS = {
    "rating": "",
    "edit": ', source="source.jpg", instruction="Make the leftmost cup red."',
    "scale": ', anchor="cup", target="laptop", lengths_cm=(10, 34)',
}
_FIGURES = {"srcc": "SRCC", "plcc": "PLCC", "pair_accuracy": "pair accuracy"}


def write_manifest_and_card(manifest: Manifest, folder: Path, repo: str | None = None) -> None:
    """Write the manifest and the card. ``repo`` is the Hub id that they are bound for."""
    manifest.write(folder)
    specs = manifest.dimensions
    templates = Environment(
        loader=PackageLoader(__package__, ""), undefined=StrictUndefined, trim_blocks=True, keep_trailing_newline=True
    )
    card = templates.get_template("card.md.jinja").render(
        metadata=_metadata(manifest, repo).to_yaml(),
        manifest=manifest,
        base=manifest.base.name if manifest.base.on_hub else Path(manifest.base.name).name,
        model=repo or "path/to/this/folder",
        calls=_calls(specs),
        figures=_FIGURES,
        figure=_figure,
        data=_data,
        recipe=lambda spec: yaml.safe_dump(spec.origin.recipe, sort_keys=False, width=110).rstrip(),
    )
    write_text(folder / CARD, card)


def _metadata(manifest: Manifest, repo: str | None) -> ModelCardData:
    specs = manifest.dimensions
    results = [
        EvalResult(
            task_type="image-classification",
            dataset_type=spec.origin.dataset or ("synthetic" if spec.origin.synthetic else "custom"),
            dataset_name=f"{name}: {_data(spec)}",
            dataset_config=name,
            dataset_split=spec.metrics.get("split"),
            metric_type=key,
            metric_name=title,
            metric_value=round(spec.metrics[key], 4),
        )
        for name, spec in specs.items()
        for key, title in _FIGURES.items()
        if spec.metrics.get(key) is not None
    ]
    return ModelCardData(
        base_model=manifest.base.name if manifest.base.on_hub else None,
        datasets=sorted({spec.origin.dataset for spec in specs.values() if spec.origin.dataset}) or None,
        library_name="sa-iqa",
        tags=["reward-model", "image-quality-assessment"],
        model_name=repo or "-".join(specs),
        eval_results=results or None,
    )


def _calls(specs: dict[str, DimensionSpec]) -> list[tuple[str, str, str]]:
    """Return each snippet's class, its arguments for loading, and those for scoring."""
    rated = [spec for spec in specs.values() if spec.kind == "rating"]
    prompts = ', prompts=["its prompt"]' if any(spec.question.reads_prompt for spec in rated) else ""
    return [(CLASSES["rating"], "", prompts)] * bool(rated) + [
        (CLASSES[spec.kind], f', dimension="{name}"', _ARGUMENTS[spec.kind])
        for name, spec in specs.items()
        if spec.kind in CLASSES and spec.kind != "rating"
    ]


def _data(spec: DimensionSpec) -> str:
    words = [spec.metrics.get("n"), "synthetic" * spec.origin.synthetic, spec.metrics.get("split", "test")]
    return " ".join([*(str(word) for word in words if word), "images" if spec.kind == "rating" else "questions"])


def _figure(metrics: dict[str, Any], key: str) -> str:
    if metrics.get(key) is None:
        return "n/a"
    interval = metrics.get(f"{key}_interval")
    return f"{metrics[key]:.3f}" + (f" ({interval[0]:.3f} to {interval[1]:.3f})" if interval else "")
