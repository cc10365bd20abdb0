"""The public bundle: all that an editor may see, and nothing else."""

import shutil
from collections.abc import Sequence
from pathlib import Path

from sa_iqa.cases import layout
from sa_iqa.cases.case import Case
from sa_iqa.files import new_folder, write_jsonl


def public_jobs(case: Case, image: str) -> list[dict[str, str]]:
    return [
        dict(zip(layout.JOB_FIELDS, (case.id, job.pair, image, case.prompt(job)), strict=True)) for job in case.jobs
    ]


def export_jobs(cases: Sequence[Case], output: Path) -> int:
    """Write the sources and the job list into a new folder, and count the jobs."""
    jobs = []
    with new_folder(output) as folder:
        (folder / "images").mkdir()
        for case in cases:
            image = f"images/{case.id}{case.source.suffix.lower()}"
            shutil.copyfile(case.source, folder / image)
            jobs += public_jobs(case, image)
        write_jsonl(folder / layout.JOBS.name, jobs)
    return len(jobs)
