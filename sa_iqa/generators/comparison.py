"""``recipe=generators``: scoring each generator's outputs, and writing the page."""

import logging
from collections.abc import Iterator, Sequence
from itertools import combinations
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import torch

from sa_iqa.errors import InputError
from sa_iqa.evaluation import plots
from sa_iqa.evaluation.asking import ONLY_WITHIN_A_CALL, REFUSED, Answer, ask
from sa_iqa.evaluation.report import render
from sa_iqa.evaluation.summary import Figures
from sa_iqa.files import write_csv
from sa_iqa.generators.figures import DIMENSION, REWARD, by_prompt, summarise
from sa_iqa.generators.outputs import Output, read_outputs
from sa_iqa.images.intake import read_image
from sa_iqa.rewards.base import Result, Reward, Weights, log_usage
from sa_iqa.rewards.diversity import distances
from sa_iqa.rewards.fusion import normalise
from sa_iqa.rewards.loading import load_reward
from sa_iqa.runs.folder import REPORT, SKIPPED
from sa_iqa.settings import require
from sa_iqa.settings.schema import Settings
from sa_iqa.tables.problems import Problems

log = logging.getLogger(__name__)

SCORES = "scores.csv"
_PROMPTS_SHOWN, _IMAGES_SHOWN, _SIDE = 3, 4, 320
_SKIP = "To leave them out instead, set data.skip_bad_rows=true."


def compare_generators(settings: Settings, folder: Path, device: torch.device) -> dict[str, Figures]:
    require(len(settings.outputs) > 1, "Name two or more folders or tables, as in outputs.old=DIR outputs.new=DIR.")
    require(settings.model, "Name the reward that judges the outputs, as in model=starter.")
    reward = load_reward(str(settings.model), dimensions=list(settings.dimensions), base=settings.base, device=device)
    require(not reward.compares_groups, ONLY_WITHIN_A_CALL)
    if settings.weights:
        normalise(settings.weights, reward.dimensions)  # Wrong ones are refused before any work.
    problems, options = Problems(), settings.data
    outputs = {
        name: read_outputs(name, Path(path), options, reward, problems) for name, path in settings.outputs.items()
    }
    if problems and not options.skip_bad_rows:
        raise problems.error(_SKIP)
    outputs = _limited(outputs, options.limit)
    _require_shared_prompts(outputs)
    judged = {name: _judge(reward, each, options.skip_bad_rows, problems) for name, each in outputs.items()}
    log_usage(reward)
    outputs = {name: [output for output, _ in each] for name, each in judged.items()}
    _require_shared_prompts(outputs)
    scores = pd.DataFrame(row for each in judged.values() for row in _rows(reward, each, settings.weights or None))
    scores = scores.astype({"diversity": float, "drift": float})
    unchecked = list(_complete(scores, outputs, settings, device))

    figures: Figures = {"model": settings.model} | summarise(scores) | {"not_checked": unchecked}
    if problems:
        write_csv(folder / SKIPPED, ["place", "fault", "detail"], [(p.place, p.fault.name, p.detail) for p in problems])
        figures["warnings"].append(f"{len(problems)} bad rows are left out, and listed in {SKIPPED}.")
    written = scores.drop(columns=["source", "drift"]).astype(object)
    write_csv(folder / SCORES, list(written), written.where(written.notna(), None).itertuples(index=False))
    first, *others = outputs
    values = {
        "figures": figures,
        "galleries": {title: shown for name in others for title, shown in _galleries(scores, first, name) if shown},
    }
    render("generators/report.html", folder / REPORT, title=f"Generators: {', '.join(outputs)}", **values)
    log.info("%s", figures["verdict"])
    return {"generators": figures}


def _limited(outputs: dict[str, list[Output]], limit: int | None) -> dict[str, list[Output]]:
    """Keep the first prompts that all have, so that those which are left can still be paired."""
    if not limit:
        return outputs
    shared = set.intersection(*({output.prompt for output in each} for each in outputs.values()))
    kept = set(sorted(shared)[:limit])
    return {name: [output for output in each if output.prompt in kept] for name, each in outputs.items()}


def _require_shared_prompts(outputs: dict[str, list[Output]]) -> None:
    prompts = {name: {output.prompt for output in each} for name, each in outputs.items()}
    for first, second in combinations(prompts, 2):
        require(
            prompts[first] & prompts[second],
            f"outputs.{first} and outputs.{second} have no prompt in common, among the images that can be judged. "
            "Generate both from one list of prompts.",
        )


def _judge(reward: Reward, outputs: Sequence[Output], skips: bool, problems: Problems) -> list[tuple[Output, Result]]:
    judged, answers = [], ask(reward, [output.inputs for output in outputs], f"Scoring {outputs[0].generator}")
    for output, answer in zip(outputs, answers, strict=True):
        if isinstance(answer, InputError):
            problems.add(output.place, REFUSED, str(answer))
            if not skips:
                raise problems.error(_SKIP)
        else:
            judged.append((output, answer.result))
    return judged


def _rows(reward: Reward, judged: Sequence[tuple[Output, Result]], weights: Weights) -> Iterator[dict[str, Any]]:
    rewards, info = reward.summarise([result for _, result in judged], weights)
    for (output, result), value, diversity in zip(judged, rewards.tolist(), info["diversity"], strict=True):
        yield (
            {"generator": output.generator, "image": output.image, "prompt": output.prompt, REWARD: value}
            | {DIMENSION + name: score for name, score in result.dimensions.items()}
            | {"diversity": diversity, "drift": result.drift, "source": output.inputs["image"]}
        )


def _complete(scores: pd.DataFrame, outputs: dict[str, list[Output]], settings: Any, device: Any) -> Iterator[str]:
    """Fill in the diversity that the reward could not measure, and say what is still missing."""
    several = scores.duplicated(["generator", "prompt"])
    if alone := [name for name in outputs if not several[scores["generator"] == name].any()]:
        yield f"The diversity of {', '.join(alone)}, which needs several images of a prompt."
    if several.any() and scores["diversity"].isna().all():
        if name := settings.data.diversity_model:
            log.info("The reward has no image features, so %s measures diversity.", name)
            model = load_reward(name, device=device, with_prompts=False)
            for generator, each in outputs.items():
                samples = [{"image": output.inputs["image"], "prompt": output.prompt} for output in each]
                answers: list[Any] = list(ask(model, samples, f"Measuring the diversity of {generator}"))
                for output, answer in zip(each, answers, strict=True):
                    require(isinstance(answer, Answer), f"data.diversity_model cannot measure {output.place}: {answer}")
                found = distances([answer.result.appearance for answer in answers])
                scores.loc[scores["generator"] == generator, "diversity"] = np.array(found, float)
        if scores["diversity"].isna().all():
            yield "Diversity, since the reward has no image features. Set data.diversity_model to a rating model."
    if scores["drift"].isna().all():
        yield "Drift, since the reward keeps no record of what its training images were like."


def _galleries(scores: pd.DataFrame, first: str, second: str) -> Iterator[tuple[str, list[dict[str, Any]]]]:
    """Yield the second's largest wins and losses, with the first's images on the left in both."""
    sides = {name: scores[scores["generator"] == name] for name in (first, second)}
    means = by_prompt(sides[first], sides[second], REWARD)
    gains = means[1] - means[0]
    extremes = {"wins": gains[gains > 0].nlargest(_PROMPTS_SHOWN), "losses": gains[gains < 0].nsmallest(_PROMPTS_SHOWN)}
    for kind, chosen in extremes.items():
        shown = [
            {"prompt": prompt, "gain": gain, "sides": {name: _cards(rows, prompt) for name, rows in sides.items()}}
            for prompt, gain in chosen.items()
        ]
        yield f"Largest {kind} of {second} against {first}", shown


def _cards(rows: pd.DataFrame, prompt: Any) -> list[dict[str, Any]]:
    return [
        {"picture": plots.thumbnail(read_image(row.source), _SIDE), "name": Path(row.image).name, "reward": row.reward}
        for row in rows[rows["prompt"] == prompt].head(_IMAGES_SHOWN).itertuples()
    ]
