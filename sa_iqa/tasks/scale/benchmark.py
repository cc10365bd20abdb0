"""The GenScale benchmark: each generator's folder of outputs, or the official judge's file about one."""

import logging
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import pandas as pd
import torch

from sa_iqa.data_modules.genscale import GenScaleDataModule, GenScaleOptions
from sa_iqa.errors import InputError, first_few
from sa_iqa.evaluation.predictions import PREDICTIONS
from sa_iqa.evaluation.report import render
from sa_iqa.files import write_csv
from sa_iqa.images.outputs import find_outputs
from sa_iqa.rewards.loading import one_judge, open_scorer
from sa_iqa.runs.folder import JUDGED, REPORT
from sa_iqa.settings.schema import Settings
from sa_iqa.sources import locate
from sa_iqa.tasks.scale.figures import Figures, scenario_figures
from sa_iqa.tasks.scale.findings import Finding, judge_folder
from sa_iqa.tasks.scale.genscale.entries import Entry, disagreements
from sa_iqa.tasks.scale.genscale.levels import INVALID, UNJUDGED, read_levels, write_official
from sa_iqa.tasks.scale.genscale.questions import Questions, anchor_length
from sa_iqa.tasks.scale.genscale.reading import load_benchmark
from sa_iqa.tasks.scale.judge import ScaleJudge

log = logging.getLogger(__name__)

_NUMBERS = ("level", "true_ratio", "source_level", "reference_level", "asked_factor", "achieved_factor")


def evaluate_generators(settings: Settings, folder: Path, device: torch.device) -> dict[str, Figures] | None:
    official = (settings.predictions or "").lower().endswith(".json")
    if not (outputs := settings.outputs | ({"official": str(settings.predictions)} if official else {})):
        return None
    if not isinstance(data := settings.data, GenScaleOptions):
        raise InputError("Outputs belong to GenScale. Remove data=.")
    entries, sizes, root = load_benchmark(data.root, data.hub_id, data.sizes)
    labels = read_levels(Path(data.table), entries) if data.table else []
    reference = {each.key: int(each.level + 0.5) for each in labels if each.level is not None}
    paths, ids = {name: Path(path) for name, path in outputs.items()}, [entry.id for entry in entries]
    findings = {name: _recorded(path, entries) for name, path in paths.items() if path.is_file()}
    files = {name: find_outputs(path, ids, f"{ids[0]}.png") for name, path in paths.items() if name not in findings}
    questions = {name: Questions(paths[name], sizes) for name in files}
    for entry in entries:  # An unknown name must not wait until its turn comes.
        for ratio in entry.ratios if any(entry.id in own for own in files.values()) else ():
            anchor_length(entry, ratio, sizes)
    scorer = one_judge(open_scorer(locate(settings.model), "scale", None, device)) if settings.model and files else None
    judge = ScaleJudge(GenScaleDataModule.from_settings(settings, device).measurer, scorer)
    for name, own in files.items():
        log.info("Judging %d outputs of %s.", len(own), name)
        findings[name] = judge_folder(judge, entries, own, questions[name], Questions(root, sizes))
        write_official(folder / JUDGED / f"{name}.json", [each.judgement for each in findings[name]])

    rows = pd.DataFrame([_row(name, each, reference) for name in paths for each in findings[name]])
    rows = rows.astype(dict.fromkeys(_NUMBERS, float))
    summary = {name: _figures(rows[rows["generator"] == name], entries, findings[name], reference) for name in paths}
    write_csv(folder / PREDICTIONS, list(rows), rows.astype(object).where(rows.notna(), None).itertuples(index=False))
    prose = [f"{entry.id}: {text}" for entry in entries for text in disagreements(entry)]
    if prose:
        log.warning("Prompts disagree with their metadata in %d places, which the report lists.", len(prose))
    pages = {"title": str(settings.name), "summary": summary, "findings": findings}
    render("tasks/scale/generators.html", folder / REPORT, **pages, prose=prose)
    return summary


def _recorded(file: Path, entries: Sequence[Entry]) -> list[Finding]:
    return [
        Finding(each, "file", each.entry.source_level if each.entry.is_planned(*each.key[1:]) else None)
        for each in read_levels(file, entries)
    ]


def _row(generator: str, finding: Finding, reference: dict[tuple[str, str, str], int]) -> dict[str, Any]:
    each, entry = finding.judgement, finding.judgement.entry
    row = {"generator": generator, "task_id": entry.id, "scenario": entry.scenario, "group": entry.group}
    return row | {
        "anchor": each.ratio.anchor,
        "target": each.ratio.target,
        "true_ratio": each.ratio.value,
        "judge": finding.judge,
        "status": each.status,
        "level": each.level and int(each.level + 0.5),
        "reason": each.reason,
        "size_error": finding.size_error,
        "reward": finding.reward,
        "source_level": finding.source_level,
        "reference_level": reference.get(each.key),
        "asked_factor": entry.plan and entry.plan.factor,
        "achieved_factor": finding.achieved_factor,
        "path": each.image,
    }


def _figures(
    rows: pd.DataFrame, entries: Sequence[Entry], findings: Sequence[Finding], reference: dict[Any, int]
) -> Figures:
    judged, present = rows[rows["status"] != UNJUDGED], set(rows["task_id"])
    figures: Figures = {"judge": findings[0].judge}
    figures["scenarios"] = {str(name): scenario_figures(own) for name, own in judged.groupby("scenario")}
    figures["scenarios"]["all"] = scenario_figures(judged)
    figures["missing"] = [entry.id for entry in entries if entry.id not in present]
    for status in (INVALID, UNJUDGED):
        own = rows[rows["status"] == status]
        figures[status] = [f"{row.task_id}, {row.target} beside {row.anchor}: {row.reason}" for row in own.itertuples()]
    unused = set(reference) - {each.judgement.key for each in findings}
    remarks = {
        "entries have no output": figures["missing"],
        "pairs are invalid, and left out": figures[INVALID],
        "pairs were not judged": figures[UNJUDGED],
        "corrections have no source image to judge, so they are compared with its recorded level, if any": list(
            dict.fromkeys(each.judgement.entry.id for each in findings if each.source_is_missing)
        ),
        "reference levels match no pair in that direction": sorted(map(", ".join, unused)),
    }
    warnings = [f"{len(names)} {text}: {first_few(names, '; ', 3)}." for text, names in remarks.items() if names]
    return figures | {"warnings": warnings}
