"""Finding a model's or a data set's files, in a folder or on the Hub."""

import re
from pathlib import Path

from huggingface_hub import snapshot_download

from sa_iqa.errors import InputError, reason

_FILES = ["*.json", "*.txt", "*.jinja", "README.md"]
_HUB_ID = re.compile(r"\w[\w.-]*/\w[\w.-]*")


def is_hub_id(name: str) -> bool:
    return bool(_HUB_ID.fullmatch(name))


def locate(name: str, revision: str | None = None, weights: bool = True) -> Path:
    """Return ``name`` if it is a folder, or else the Hub's snapshot of it. No code or pickle is downloaded."""
    folder = Path(name).expanduser()
    if folder.is_dir():
        return folder
    if not is_hub_id(name):
        raise InputError(f"{name} is neither a folder nor a Hub id of the form user/name. Check the path.")
    try:
        return Path(snapshot_download(name, revision=revision, allow_patterns=_FILES + ["*.safetensors"] * weights))
    except Exception as error:  # The Hub's client passes on its transport's errors, which share no base class.
        raise InputError(
            f"{name} is not a folder, and could not be downloaded from the Hub ({reason(error)}). "
            "Check the name and the connection."
        ) from None


def locate_data(hub_id: str, patterns: list[str], fix: str) -> Path:
    """Download the files of a data set that match, and return their folder."""
    try:
        return Path(snapshot_download(hub_id, repo_type="dataset", allow_patterns=patterns))
    except Exception as error:  # As above.
        raise InputError(f"Could not download {hub_id} from the Hub ({reason(error)}). {fix}") from None
