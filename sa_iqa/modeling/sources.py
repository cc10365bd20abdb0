"""Finding a model's files, in a folder or on the Hub."""

import hashlib
import re
from pathlib import Path

from huggingface_hub import snapshot_download

from sa_iqa.errors import InputError, reason
from sa_iqa.files import digest
from sa_iqa.modeling.manifest import Base

_FILES = ["*.json", "*.safetensors", "*.txt", "*.jinja", "README.md"]
_HUB_ID = re.compile(r"\w[\w.-]*/\w[\w.-]*")


def locate(name: str, revision: str | None = None) -> Path:
    """Return ``name`` if it is a folder, or else the Hub's snapshot of it. No code or pickle is downloaded."""
    folder = Path(name).expanduser()
    if folder.is_dir():
        return folder
    if not _HUB_ID.fullmatch(name):
        raise InputError(f"{name} is neither a folder nor a Hub id of the form user/name. Check the path.")
    try:
        return Path(snapshot_download(name, revision=revision, allow_patterns=_FILES))
    except Exception as error:  # The Hub's client passes on its transport's errors, which share no base class.
        raise InputError(
            f"{name} is not a folder, and could not be downloaded from the Hub ({reason(error)}). "
            "Check the name and the connection."
        ) from None


def locate_base(name: str, revision: str | None) -> tuple[Path, Base]:
    """Find a backbone, and the revision that identifies its weights."""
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
