"""The two files that describe a model folder: its manifest, and a model card for people."""

from pathlib import Path

from huggingface_hub import ModelCardData

from sa_iqa.files import write_text
from sa_iqa.modeling.manifest import CLASSES, DimensionSpec, Manifest

_CARD = """\
---
{metadata}
---

# Image reward model: {names}

Trained with sa-iqa on `{base}` at {size} pixels. Higher scores are better.

```python
{usage}
```

| dimension | data | SRCC | PLCC | untrained SRCC | adapter's share |
| --- | --- | --- | --- | --- | --- |
{rows}

## Limits

- The figures hold for images like the ones that it was trained on.
- Plain PEFT can load each adapter folder, but that leaves out any readout or namer and gives other scores.
{limits}"""
_USAGE = """\
from sa_iqa import {name}

model = {name}.from_pretrained("path/to/this/folder")
scores = model.score(["image.jpg"]{arguments})"""


def describe(manifest: Manifest, folder: Path) -> None:
    """Write the manifest and the card."""
    manifest.write(folder)
    specs = manifest.dimensions
    on_hub = not manifest.base.revision.startswith("sha256:")
    base = manifest.base.name if on_hub else Path(manifest.base.name).name
    metadata = ModelCardData(base_model=base if on_hub else None, library_name="sa-iqa", tags=["reward-model"])
    card = _CARD.format(
        metadata=metadata.to_yaml(),
        names=", ".join(specs),
        base=base,
        size=manifest.preprocessing.image_size,
        usage="\n\n".join(_usage(kind, manifest) for kind in dict.fromkeys(spec.kind for spec in specs.values())),
        rows="\n".join(_row(name, spec) for name, spec in specs.items()),
        limits="".join(f"- {name}: {text}\n" for name, spec in specs.items() for text in _limits(spec)),
    )
    write_text(folder / "README.md", card)


def _usage(kind: str, manifest: Manifest) -> str:
    prompted = any(spec.kind == kind and spec.question.reads_prompt for spec in manifest.dimensions.values())
    arguments = {
        "rating": ', prompts=["its prompt"]' if prompted else "",
        "edit": ', source="source.jpg", instruction="Make the leftmost cup red."',
        "scale": ', anchor="cup", target="laptop", lengths_cm=(10, 34)',
    }
    return _USAGE.format(name=CLASSES[kind], arguments=arguments[kind])


def _row(name: str, spec: DimensionSpec) -> str:
    metrics = spec.metrics
    data = (
        f"{metrics.get('n', 0)} {'synthetic ' if metrics.get('synthetic') else ''}{metrics.get('split', 'test')} images"
    )
    figures = (metrics.get("srcc"), metrics.get("plcc"), metrics.get("untrained", {}).get("srcc"))
    cells = ["undefined" if value is None else f"{value:.3f}" for value in figures]
    return f"| {name} | {data} | {' | '.join(cells)} | {spec.blend:.2f} |"


def _limits(spec: DimensionSpec) -> list[str]:
    limits = list(spec.metrics.get("warnings", []))
    if (accuracy := spec.metrics.get("pair_accuracy")) is not None:
        limits.append(f"it orders {accuracy:.1%} of pairs as people did.")
    if probes := spec.metrics.get("probes"):
        changes = ", ".join(f"{name} {probe['mean_change']:+.2f}" for name, probe in probes.items())
        limits.append(f"the hacking probes change the mean score by: {changes}.")
    return limits
