"""What a model says of itself in public: a manifest with nothing of the user's in it, and a model card for people."""

import re
from collections.abc import Mapping, Sequence
from copy import deepcopy
from pathlib import Path
from typing import Any

import yaml
from huggingface_hub import EvalResult, ModelCardData
from jinja2 import Environment, PackageLoader, StrictUndefined

from sa_iqa.files import write_text
from sa_iqa.models.card_edits import Card, CardEdit, read_card
from sa_iqa.models.manifest import CARD, MANIFEST, DimensionSpec, Manifest
from sa_iqa.models.verdict import verdict
from sa_iqa.tasks import TASKS, get_task

LOCAL_BASE = "local-base"
"""What a published model calls a base that is a folder."""
_TEMPLATES = Environment(loader=PackageLoader(__package__, ""), undefined=StrictUndefined, trim_blocks=True)
_FIGURES = {"srcc": "SRCC", "plcc": "PLCC", "pair_accuracy": "pair accuracy"}
# Numbers are published. Text and tables can come from the user's data, so only these are.
_PUBLIC_SETTINGS = {"task", "kind", "credit", "dtype", "precision", "labels", "loss", "schedule", "negatives", "split"}
_PUBLIC_WORDING = {"question", "stem", "words", "system", "license", "notice"}
_PUBLIC_SECTIONS = ("data", "backbone", "lora", "readout", "training", "evaluation", "trainer")
_PUBLIC_METRICS = {
    "split",
    "warnings",
    "not_checked",
    "adapter",
    "readout",
    "untrained",
    "earlier",
    "best_of_n",
    "left_out",
}
_PUBLIC_CHECKS = {"probes", "ascent", "prompt_swap", "checks", "judges", "obscuring"}


def published(manifest: Manifest) -> Manifest:
    """Return a copy that scores the same, and holds no path, column name or value from the user's tables."""
    copy = manifest.model_copy(deep=True)
    if not copy.base.on_hub:
        copy.base.name = LOCAL_BASE
    for name, spec in copy.dimensions.items():
        recipe, texts = spec.origin.recipe, _PUBLIC_SETTINGS | _PUBLIC_WORDING
        sections = {key: _allowed(recipe.get(key, {}), texts) for key in _PUBLIC_SECTIONS}
        sections["dimensions"] = {name: _allowed(recipe.get("dimensions", {}).get(name, {}), texts)}
        spec.origin.recipe = _allowed(recipe, texts) | {key: values for key, values in sections.items() if values}
        # A source's name is a setting. In a single table, `source` may be a column of the user's own.
        named = {"sources"} if recipe.get("data", {}).get("kind") == "sources" else set()
        spec.metrics = _allowed(spec.metrics, _PUBLIC_METRICS | _PUBLIC_CHECKS | named)
    return copy


def _allowed(values: Mapping[str, Any], keys: set[str]) -> dict[str, Any]:
    def numeric(value: Any) -> bool:
        return all(map(numeric, value)) if isinstance(value, list | tuple) else isinstance(value, int | float | None)

    return {key: value for key, value in values.items() if key in keys or numeric(value)}


def write_manifest_and_card(manifest: Manifest, folder: Path, sources: Sequence[Path] = ()) -> None:
    """The card keeps what the user changed in the cards of the model folders ``sources``."""
    card = new_card(manifest)
    text = card.edited([edits_in(source, card) for source in sources])
    manifest.write(folder)
    write_text(folder / CARD, text)


def edits_in(folder: Path, card: Card, repo: str | None = None) -> list[CardEdit]:
    """Return what the user changed in a folder's card, as edits of ``card``."""
    manifest = Manifest.read(folder) if (folder / MANIFEST).is_file() else None
    before = new_card(manifest, repo) if manifest else Card({}, [])
    return card.edits(read_card(folder / CARD), before, manifest.dimensions if manifest else {})


def new_card(manifest: Manifest, repo: str | None = None) -> Card:
    """``repo`` is the Hub id that the model is bound for."""
    manifest = published(manifest)
    # One snippet stands for each kind. That of a dimension which reads a prompt works for the others too.
    examples: dict[str, tuple[str, DimensionSpec]] = {}
    for name, spec in sorted(manifest.dimensions.items(), key=lambda each: not each[1].question.reads_prompt):
        if spec.kind in TASKS:
            examples.setdefault(spec.kind, (name, spec))
    text = _TEMPLATES.get_template("card.md.jinja").render(
        manifest=manifest,
        snippets=[get_task(kind).snippet(*each, repo or "path/to/this/folder") for kind, each in examples.items()],
        verdict=verdict,
        licence=_licence(manifest),
        figures=_FIGURES,
        figure=_figure,
        data=_data,
        plain=lambda text: re.sub(r"[\\`<\[]", r"\\\g<0>", " ".join(str(text).split())),
        recipe=_recipe,
        notices=_notices(manifest),
    )
    return Card({"license": _licence(manifest) or "other"} | _metadata(manifest, repo).to_dict(), text.splitlines())


def _recipe(spec: DimensionSpec) -> str:
    recipe = deepcopy(spec.origin.recipe)
    recipe.get("data", {}).pop("notice", None)
    return yaml.safe_dump(recipe, sort_keys=False, width=110, allow_unicode=True).rstrip()


def _notices(manifest: Manifest) -> list[str]:
    return list(dict.fromkeys(text.rstrip() for spec in manifest.dimensions.values() for text in spec.origin.notices))


def _licence(manifest: Manifest) -> str | None:
    """The one that every dimension was trained under. Granting any other is for the model's owner."""
    first, *others = (spec.origin.recipe.get("data", {}).get("license") for spec in manifest.dimensions.values())
    return first if set(others) <= {first} else None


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


def _data(spec: DimensionSpec) -> str:
    words = [spec.metrics.get("n"), "synthetic" * spec.origin.synthetic, spec.metrics.get("split", "test")]
    return " ".join([*(str(word) for word in words if word), "images" if len(spec.image_slots) == 1 else "questions"])


def _figure(metrics: dict[str, Any], key: str) -> str:
    if metrics.get(key) is None:
        return "n/a"
    interval = metrics.get(f"{key}_interval")
    return f"{metrics[key]:.3f}" + (f" ({interval[0]:.3f} to {interval[1]:.3f})" if interval else "")
