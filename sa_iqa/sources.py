"""Finding a model's or a data set's files, in a folder or on the Hub."""

import re
from pathlib import Path

from huggingface_hub import snapshot_download

from sa_iqa.errors import InputError, first_few, reason

BUILT_IN = Path(__file__).parent / "built_in"
"""The model folders that ship with the package."""
_FILES = ["*.json", "*.txt", "*.jinja", "README.md"]
_CONFIG, _MANIFEST = "config.json", "sa_iqa.json"
_PART = re.compile(r"\w[\w.-]*")


def is_hub_id(name: str) -> bool:
    return name.count("/") == 1 and all(map(_PART.fullmatch, name.split("/")))


def locate(name: str, revision: str | None = None, weights: bool = True) -> Path:
    """Return ``name`` if it is a folder or a built-in model, or else the Hub's snapshot of it.

    A Hub id is ``user/name`` or ``user/name/subfolder``. No code or pickle is downloaded, and no other model
    that the repository holds.
    """
    folder = Path(name).expanduser()
    if _PART.fullmatch(name) and (BUILT_IN / name).is_dir() and not (folder / _MANIFEST).exists():
        return BUILT_IN / name
    if folder.is_dir():
        return folder
    parts = name.split("/")
    repository, inside = "/".join(parts[:2]), "".join(f"{part}/" for part in parts[2:])
    if len(parts) < 2 or not all(map(_PART.fullmatch, parts)) or (inside and Path(parts[0]).is_dir()):
        raise InputError(
            f"{name} is not a folder, a built-in model such as starter, or a Hub id like user/name. Check the path."
        )

    def download(patterns: list[str], ignored: str | None = None) -> Path:
        try:
            return Path(
                snapshot_download(repository, revision=revision, allow_patterns=patterns, ignore_patterns=ignored)
            )
        except Exception as error:  # The Hub's client passes on its transport's errors, which share no base class.
            raise InputError(
                f"{name} is not a folder, and could not be downloaded from the Hub ({reason(error)}). "
                "Check the name and the connection."
            ) from None

    root = download([f"{above}{file}" for above in ("", "*/") for file in (_CONFIG, _MANIFEST)])
    models = {file.parent for marker in (_CONFIG, _MANIFEST) for file in root.rglob(marker)}
    if root / inside not in models:
        known = first_few(sorted((repository / model.relative_to(root)).as_posix() for model in models))
        raise InputError(f"{name} holds no model. " + (f"Name one of: {known}." if known else "Check the name."))
    # Only a model folder has parts in subfolders.
    others = None if (root / inside / _MANIFEST).exists() else f"{inside}*/*"
    return download([inside + pattern for pattern in _FILES + ["*.safetensors"] * weights], others) / inside


def locate_data(hub_id: str, patterns: list[str], fix: str) -> Path:
    """Download the files of a data set that match, and return their folder."""
    try:
        return Path(snapshot_download(hub_id, repo_type="dataset", allow_patterns=patterns))
    except Exception as error:  # As above.
        raise InputError(f"Could not download {hub_id} from the Hub ({reason(error)}). {fix}") from None
