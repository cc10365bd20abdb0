"""Finding a backbone, and the revision that identifies its weights."""

import hashlib
from pathlib import Path

from sa_iqa.errors import InputError
from sa_iqa.files import digest
from sa_iqa.models.manifest import Base
from sa_iqa.sources import locate


def locate_base(name: str, revision: str | None) -> tuple[Path, Base]:
    if revision and revision.startswith("sha256:") and not Path(name).is_dir():
        raise InputError(f"The base model's folder {name} does not exist. Restore it, or correct base.name.")
    folder = locate(name, revision)
    if not Path(name).expanduser().is_dir():
        return folder, Base(name=name, revision=folder.name)
    hashes = "".join(digest(file) for file in sorted(folder.glob("*.safetensors")))
    found = f"sha256:{hashlib.sha256(hashes.encode()).hexdigest()}"
    if revision not in (None, found):
        raise InputError(f"The weights in {folder} are not revision {revision}. Restore them, or train again.")
    return folder, Base(name=name, revision=found)
