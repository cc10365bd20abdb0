"""Judging one generator's GenScale outputs, and drawing what was measured on each."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from PIL import Image, ImageDraw

from sa_iqa.console import progress
from sa_iqa.errors import InputError
from sa_iqa.evaluation.plots import thumbnail
from sa_iqa.images.boxes import Box, read_mask, shrink
from sa_iqa.images.drawing import BLUE, GREEN, ORANGE, label, tint
from sa_iqa.images.intake import read_image
from sa_iqa.tasks.scale.genscale.entries import Entry
from sa_iqa.tasks.scale.genscale.levels import INVALID, UNJUDGED, VALID, Judgement
from sa_iqa.tasks.scale.genscale.questions import Questions
from sa_iqa.tasks.scale.judge import Judged, ScaleJudge, as_correction
from sa_iqa.tasks.scale.measure import DUPLICATED, UNCLEAR, Invalid, MeasuredPair, ObjectPair
from sa_iqa.tasks.scale.names import short_names

_SIDE = 480
_COLOURS = (BLUE, ORANGE, GREEN, (200, 60, 200))
_NEEDS_DEPTH = "lengths in an image hold only on one plane, so S1 needs model="


@dataclass(frozen=True)
class Finding:
    judgement: Judgement
    judge: str
    source_level: float | None = None
    source_is_missing: bool = False
    size_error: float | None = None
    reward: float | None = None
    achieved_factor: float | None = None
    picture: str | None = None


def judge_folder(
    judge: ScaleJudge, entries: Sequence[Entry], files: Mapping[str, Path], outputs: Questions, sources: Questions
) -> list[Finding]:
    deep, findings = {entry.id for entry in entries if entry.scenario == "S1"}, list[Finding]()
    for entry in progress([entry for entry in entries if entry.id in files], "Judging"):
        blank = [
            Finding(Judgement(entry, ratio, UNJUDGED, image=str(files[entry.id])), judge.name) for ratio in entry.ratios
        ]
        if not judge.scorer and deep & {entry.id, entry.source_id}:
            findings += _unjudged(blank, _NEEDS_DEPTH)
            continue
        try:
            image = read_image(files[entry.id])
        except InputError as error:
            findings += _unjudged(blank, str(error).rstrip("."))
            continue
        pairs = [outputs.pair(entry, ratio, image.size) for ratio in entry.ratios]
        judged = _whole_image(judge.judge(image, pairs))
        before: Sequence[Judged | None] = [None] * len(pairs)
        if entry.source_image and entry.source_image.is_file():
            source = read_image(entry.source_image)
            before = _whole_image(judge.judge(source, [sources.pair(entry, r, source.size) for r in entry.ratios]))
        own = [_finding(*parts) for parts in zip(blank, pairs, judged, before, strict=True)]
        findings += [replace(own[0], picture=_draw(image, pairs, judged)), *own[1:]]
    return findings


def _unjudged(findings: Sequence[Finding], reason: str) -> Iterator[Finding]:
    return (replace(each, judgement=replace(each.judgement, reason=reason)) for each in findings)


def _whole_image(judged: list[Judged]) -> list[Judged]:
    """As GenScale has it, a duplicated or unclear object drops every pair of its image."""
    for result, seen in judged:
        if isinstance(seen, Invalid) and seen.fault in (DUPLICATED, UNCLEAR):
            return [Judged(result, seen)] * len(judged)
    return judged


def _finding(blank: Finding, pair: ObjectPair, after: Judged, before: Judged | None) -> Finding:
    entry, result = blank.judgement.entry, as_correction(pair, after, before) if before else after.result
    planned, achieved = entry.is_planned(*pair.names), None
    if (
        entry.plan
        and planned
        and before
        and isinstance(before.sighting, MeasuredPair)
        and isinstance(after.sighting, MeasuredPair)
    ):
        resized = pair.names.index(entry.plan.resized)
        achieved = after.sighting.span(resized) / before.sighting.span(resized)
    known: dict[str, Any] = {"level": result.level, "reason": result.reason, "anchor_cm": pair.anchor_cm}
    return replace(
        blank,
        judgement=replace(blank.judgement, status=INVALID if result.reason else VALID, **known),
        source_level=before.result.level if before else entry.source_level if planned else None,
        source_is_missing=entry.scenario in ("S4", "S5") and not before,
        size_error=result.size_error,
        reward=result.reward,
        achieved_factor=achieved,
    )


def _draw(image: Image.Image, pairs: Sequence[ObjectPair], judged: Sequence[Judged]) -> str:
    objects = {
        name: (seen, index, result.lengths_px[index])
        for pair, (result, seen) in zip(pairs, judged, strict=True)
        if isinstance(seen, MeasuredPair) and result.lengths_px
        for index, name in enumerate(pair.names)
    }
    small = shrink(image, _SIDE)
    for number, (name, (seen, index, length)) in enumerate(objects.items()):
        small = tint(small, read_mask(seen.masks[index], seen.size, small.size), _COLOURS[number % len(_COLOURS)])
        ends = Box(*seen.chords[index].start, *seen.chords[index].end).resized(seen.size, small.size)
        ImageDraw.Draw(small).line(ends, "white", 2)
        label(
            small, (min(ends.left, ends.right), min(ends.top, ends.bottom)), f"{short_names(name)[0]}, {length:.0f} px"
        )
    return thumbnail(small, _SIDE)
