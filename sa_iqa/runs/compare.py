"""``sa-iqa compare``: finished runs, and rewards that are scored on the user's ratings there and then."""

import json
from collections.abc import Sequence
from pathlib import Path

from sa_iqa.data_modules.base import RewardDataModule
from sa_iqa.errors import InputError
from sa_iqa.evaluation.asking import ask_about, has_dimension, levels, seconds_per_image, unseen
from sa_iqa.evaluation.compare import compare
from sa_iqa.evaluation.predictions import PREDICTIONS, Predictions, read_predictions
from sa_iqa.rewards.base import Reward, log_usage
from sa_iqa.rewards.loading import load_reward
from sa_iqa.runs.evaluate import run_is_synthetic
from sa_iqa.runs.folder import SPEED
from sa_iqa.runs.processes import Processes
from sa_iqa.runs.results import load_data
from sa_iqa.settings import require
from sa_iqa.settings.load import parse_arguments, settings_of
from sa_iqa.settings.schema import Settings

_WITHOUT_RECIPE = {"recipe": "ratings", "evaluation.split": "all"}
_NAME_THE_RATINGS = (
    "To score a reward, name your ratings too, as in data.table=ratings.csv dimensions.quality.column=mos "
    "dimensions.quality.range=1,5."
)


def compare_arguments(arguments: Sequence[str], parts: bool = False) -> str:
    """Each argument is a run, a predictions file, a reward, or a ``key=value`` that names the ratings."""
    names = list(dict.fromkeys(each for each in arguments if "=" not in each or Path(each).exists()))
    given = parse_arguments([each for each in arguments if each not in names])
    require(names, "Name the runs or the rewards to compare, as in: sa-iqa compare starter peer.yaml data.table=...")
    runs = {name: read_predictions(Path(name)) for name in names if _is_run(Path(name))}
    seconds = {name: _stored_seconds(Path(name)) for name in runs}
    notes, synthetic = [], any(run_is_synthetic(Path(name)) for name in runs)
    if rewards := [name for name in names if name not in runs]:
        require(given, f"{rewards[0]} is not a run's folder or a predictions file. {_NAME_THE_RATINGS}")
        settings = settings_of(given if "recipe" in given else _WITHOUT_RECIPE | given)
        device = Processes(settings).alone("Comparing rewards")
        data = load_data(settings, device)
        prompted = any(each.prompt for name in data.dimensions for each in data.split(name, "all").examples)
        for name in rewards:
            reward = load_reward(name, device=device, with_prompts=prompted)
            runs[name], seconds[name] = _predictions(name, reward, data, settings)
            notes += _notes(name, reward, data)
            del reward  # The next may need its memory.
        synthetic |= data.synthetic
        notes += [f"{len(data.left_out)} of the table's rows are left out."] * bool(data.left_out)
    else:
        require(not given, "Settings are for rewards that are to be scored, and these are all runs. Remove them.")
    notes += ["The data is synthetic."] * synthetic
    timed = {name: found for name, found in seconds.items() if found is not None}
    return "\n\n".join([compare({name: runs[name] for name in names}, parts, timed), *notes])


def _is_run(path: Path) -> bool:
    return (path / PREDICTIONS).is_file() or (path.is_file() and path.suffix.lower() not in (".yaml", ".yml"))


def _stored_seconds(path: Path) -> float | None:
    file = (path.parent if path.name == PREDICTIONS else path) / SPEED
    try:
        return float(json.loads(file.read_bytes())["seconds_per_image"]) if file.is_file() else None
    except (ValueError, LookupError, TypeError):
        raise InputError(f"{file} holds no seconds_per_image. Remove it, or repeat the run.") from None


def _predictions(
    name: str, reward: Reward, data: RewardDataModule, settings: Settings
) -> tuple[Predictions, float | None]:
    """Score each image once, for all of the rated dimensions."""
    require(reward.task == data.task, f"{name} is for the {reward.task} task. Use a recipe of that task.")
    splits = {each: unseen(reward, data.split(each, settings.evaluation.split), name) for each in data.dimensions}
    examples = {each.id: each for split in splits.values() for each in split.examples}
    try:
        answers = dict(zip(examples, ask_about(reward, list(examples.values()), f"Scoring with {name}"), strict=True))
    except InputError as error:
        raise InputError(f"{name}: {error}") from None
    log_usage(reward)
    parts = []
    for label, split in splits.items():
        scores = levels(reward, label, (answers[each.id] for each in split.examples))
        parts.append(Predictions.of_split(split, {"score_pred": scores}))
    return Predictions.join(parts), seconds_per_image(answers.values())


def _notes(name: str, reward: Reward, data: RewardDataModule) -> list[str]:
    lacking = [each for each in data.dimensions if not has_dimension(reward, each)]
    notes = {
        f"For {', '.join(lacking)}, {name} is measured by its whole reward, of {', '.join(reward.dimensions)}.": (
            lacking and len(reward.dimensions) > 1
        ),
        f"{name} normalises within a call, and is measured by its plain mean.": reward.compares_groups,
        f"{name} is not timed on the answers that were in its cache.": reward.usage.get("cached"),
    }
    return [note for note, applies in notes.items() if applies]
