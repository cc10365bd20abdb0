"""Finding a generator's or an editor's output for each job, in its folder."""

import logging
import re
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path

from sa_iqa.errors import InputError, first_few
from sa_iqa.images.intake import SUFFIXES, find_images

log = logging.getLogger(__name__)


def find_outputs(folder: Path, jobs: Iterable[str], example: str) -> dict[str, Path]:
    """Match files to job names, whatever the case, the separators and the folders above. A job may have none."""
    if not folder.is_dir():
        raise InputError(f"The outputs folder {folder} does not exist. Check the path.")
    wanted, found, strays = {_key(job): job for job in jobs}, defaultdict(list), []
    for file in sorted(find_images([folder]), key=lambda file: file.suffix.lower() not in SUFFIXES):
        if file.is_dir():
            raise InputError(f"The folder {file} cannot be listed. Check its permissions.")
        job = wanted.get(_key(file.stem)) or wanted.get(_key(f"{file.parent.name}_{file.stem}"))
        # A working file, such as a PSD, counts only where its job has nothing else.
        if not job:
            strays.append(file.name)
        elif file.suffix.lower() in SUFFIXES or job not in found:
            found[job].append(file)
    if not found:
        raise InputError(f"No image in {folder} is named after a job. Name each like {example}.")
    if repeated := [files for files in found.values() if len(files) > 1]:
        raise InputError(
            f"{len(repeated)} jobs have several outputs, such as {first_few(list(map(str, repeated[0])))}. Keep one."
        )
    if strays:
        log.warning("%d images in %s are named after no job: %s.", len(strays), folder, first_few(strays))
    return {job: files[0] for job, files in found.items()}


def _key(name: str) -> str:
    return re.sub(r"[\s_-]+", "_", name.casefold())
