"""An entry of GenScale, whatever file it came from."""

from dataclasses import dataclass
from pathlib import Path

from sa_iqa.tasks.scale.names import name_key
from sa_iqa.tasks.scale.ratio import Ratio

SCENARIOS = {
    "S1": "natural depth",
    "S2": "one plane",
    "S3": "a product with a person",
    "S4": "correction, unprompted",
    "S5": "correction by a stated factor",
}


@dataclass(frozen=True)
class Plan:
    """S5's instruction."""

    resized: str
    reference: str
    factor: float
    direction: str


@dataclass(frozen=True)
class Entry:
    id: str
    scenario: str
    """``S1`` to ``S5``."""
    prompt: str
    ratios: list[Ratio]
    """Each with the anchor that GenScale's judge holds fixed."""
    place: str
    product_cm: float | None = None
    reference_image: Path | None = None
    source_image: Path | None = None
    """Task 3: the image to correct."""
    source_id: str | None = None
    source_level: float | None = None
    plan: Plan | None = None

    @property
    def group(self) -> str:
        """Entries that start from one image share it, and stay in one split."""
        image = self.source_image or self.reference_image
        return self.source_id or (image.name if image else self.id)

    def is_planned(self, anchor: str, target: str) -> bool:
        """Whether this is the pair that the entry's plan and source level are about."""
        if self.plan is None or len(self.ratios) == 1:
            return len(self.ratios) == 1
        return {name_key(anchor), name_key(target)} == {name_key(self.plan.resized), name_key(self.plan.reference)}
