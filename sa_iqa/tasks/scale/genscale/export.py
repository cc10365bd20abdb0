"""What a generator needs for each entry, and none of the answers."""

import shutil
from collections.abc import Sequence
from pathlib import Path

from sa_iqa.errors import InputError, first_few
from sa_iqa.files import new_folder, write_jsonl
from sa_iqa.tasks.scale.genscale.entries import Entry


def export_prompts(entries: Sequence[Entry], output: Path) -> None:
    """Write ``prompts.jsonl`` and the images that it names into a new folder."""
    inputs = [{"input_image": entry.source_image, "reference_image": entry.reference_image} for entry in entries]
    if missing := sorted({str(file) for own in inputs for file in own.values() if file and not file.is_file()}):
        raise InputError(
            f"{len(missing)} input images do not exist: {first_few(missing)}. "
            "Restore them, or export only the scenarios that need none, with --scenario S1 --scenario S2."
        )
    jobs = []
    with new_folder(output) as folder:
        for entry, own in zip(entries, inputs, strict=True):
            job: dict[str, str | None] = {"task_id": entry.id, "scenario": entry.scenario, "prompt": entry.prompt}
            for key, file in own.items():
                job[key] = None
                if file:
                    job[key] = name = f"images/{entry.id}_{key}{file.suffix.lower()}"
                    (folder / "images").mkdir(exist_ok=True)
                    shutil.copyfile(file, folder / name)
            jobs.append(job | {"output": f"{entry.id}.png"})
        write_jsonl(folder / "prompts.jsonl", jobs)
