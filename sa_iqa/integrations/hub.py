"""Publishing a model folder to the Hugging Face Hub, in one commit that is safe to try again."""

import logging
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TypeVar

from huggingface_hub import CommitOperationAdd, CommitOperationDelete, HfApi, get_token
from huggingface_hub.errors import HfHubHTTPError, HFValidationError, RepositoryNotFoundError
from huggingface_hub.utils import validate_repo_id

from sa_iqa.errors import InputError, first_few, reason
from sa_iqa.models.card import write_manifest_and_card
from sa_iqa.models.manifest import CARD, MANIFEST, Manifest

T = TypeVar("T")
log = logging.getLogger(__name__)

PAUSES = (1.0, 2.0, 4.0, 8.0)
"""Seconds between attempts, unless the Hub asks for longer."""
_LONGEST_PAUSE = 60
_PASSING = (408, 409, 412, 429)
"""With 5xx, the answers that a later attempt may not get. 412 is another commit that came first."""
_LOG_IN = "Run `hf auth login`, or set HF_TOKEN, with a token that can write."


class HubError(OSError):
    """The Hub could not be reached, or kept failing."""


def publishable(folder: Path) -> Manifest:
    """Read a model folder that is whole and has not collapsed."""
    manifest = Manifest.read(folder)
    if collapsed := [name for name, spec in manifest.dimensions.items() if spec.metrics.get("collapsed")]:
        raise InputError(f"{', '.join(collapsed)} has collapsed to one score, and is not published. Train it again.")
    if missing := [file for file in manifest.files if not (folder / file).is_file()]:
        raise InputError(f"{folder} lacks {first_few(missing)}. Restore it from a copy.")
    return manifest


@dataclass(frozen=True)
class _State:
    commit: str | None = None
    files: frozenset[str] = frozenset()
    manifest: Manifest | None = None
    private: bool | None = None


class Repository:
    """``public`` applies to a new repository. ``replace`` drops the dimensions that a model does not bring."""

    def __init__(self, name: str, public: bool = False, replace: bool = False) -> None:
        try:
            validate_repo_id(name)
            if "/" not in name:
                raise HFValidationError
        except HFValidationError:
            raise InputError(f"{name!r} is not a Hub id. Write user/name, with letters, digits, -, _ and .") from None
        self.name, self._public, self._replace, self._api = name, public, replace, HfApi(library_name="sa-iqa")

    def check(self) -> None:
        """Check that the token is known, can write, and belongs to the repository's owner."""
        if not get_token():
            raise InputError(f"Publishing needs a Hub token. {_LOG_IN}")
        account = self._patiently(self._api.whoami)
        if account.get("auth", {}).get("accessToken", {}).get("role") == "read":
            raise InputError(f"This Hub token can only read. {_LOG_IN}")
        owners = [account["name"], *(organisation["name"] for organisation in account.get("orgs", []))]
        if self.name.partition("/")[0].lower() not in map(str.lower, owners):
            raise InputError(f"This token cannot publish {self.name}. Use a name under: {', '.join(owners)}.")

    def check_fit(self, manifest: Manifest) -> None:
        """Check that such a model could join what the repository holds."""
        self._joined(manifest, self._patiently(self._state))

    def publish(self, folder: Path) -> str:
        """Return a sentence that says what the repository now holds."""
        manifest = publishable(folder)
        if not manifest.base.on_hub:
            log.warning("Its base is a local folder, whose path %s holds. It loads only where that exists.", MANIFEST)
        return self._patiently(partial(self._commit, folder, manifest))

    def _commit(self, folder: Path, manifest: Manifest) -> str:
        self._api.create_repo(self.name, private=not self._public, exist_ok=True)
        state = self._state()
        joined = self._joined(manifest, state)
        stale = state.files.intersection(state.manifest.files if state.manifest else ()) - set(joined.files)
        with TemporaryDirectory() as temporary:
            write_manifest_and_card(joined, Path(temporary), self.name)
            files = {file: folder / file for file in manifest.files}
            files |= {file: Path(temporary, file) for file in (MANIFEST, CARD)}
            commit = self._api.create_commit(
                self.name,
                [*(CommitOperationAdd(*file) for file in files.items()), *map(CommitOperationDelete, sorted(stale))],
                commit_message=f"Publish {', '.join(manifest.dimensions)}",
                parent_commit=state.commit,
            )
        if state.private is not None and state.private == self._public:
            log.warning("%s was already %s, and stays so.", self.name, "private" if state.private else "public")
        return f"{self.name} holds {', '.join(joined.dimensions)} at revision {commit.oid}."

    def _state(self) -> _State:
        try:
            info = self._api.model_info(self.name, revision="main")
        except RepositoryNotFoundError:
            return _State()
        files, manifest = frozenset(file.rfilename for file in info.siblings or ()), None
        if MANIFEST in files:
            with TemporaryDirectory() as cache:
                file = self._api.hf_hub_download(self.name, MANIFEST, revision=info.sha, cache_dir=cache)
                manifest = Manifest.read(Path(file).parent)
        return _State(info.sha, files, manifest, info.private)

    def _joined(self, manifest: Manifest, state: _State) -> Manifest:
        fix = "Choose another name, or pass --replace (in a recipe, publish.replace=true)."
        if self._replace:
            return manifest
        if state.manifest is None:
            if foreign := sorted(state.files - {".gitattributes", CARD}):
                raise InputError(f"{self.name} holds something else: {first_few(foreign)}. {fix}")
            return manifest
        own = {name.lower() for name in manifest.dimensions}
        kept = {name: spec for name, spec in state.manifest.dimensions.items() if name.lower() not in own}
        if kept and (difference := manifest.difference(state.manifest)):
            raise InputError(
                f"Publishing would drop {', '.join(kept)} from {self.name}: the models {difference}. {fix}"
            )
        return manifest.model_copy(update={"dimensions": kept | manifest.dimensions})

    def _patiently(self, attempt: Callable[[], T]) -> T:
        pauses = list(PAUSES)
        while True:
            try:
                return attempt()
            except InputError:
                raise
            except Exception as error:  # The client passes on its transport's errors, and wraps some of its own.
                status, asked = _answer(error)
                cause = f"it answered {status}" if status else reason(error)
                if status in (401, 403):
                    raise InputError(f"The Hub refused this token for {self.name} ({status}). {_LOG_IN}") from None
                if status and status < 500 and status not in _PASSING:
                    raise HubError(f"The Hub refused {self.name}: {' '.join(str(error).split())}") from None
                if not pauses:
                    raise HubError(f"The Hub failed for {self.name}: {cause}. Trying again is safe.") from None
            log.info("The Hub failed (%s). Trying again.", cause)
            time.sleep(min(max(pauses.pop(0), asked), _LONGEST_PAUSE))


def _answer(error: BaseException | None) -> tuple[int | None, int]:
    """Return the status behind an error, and the seconds that the Hub asked us to wait."""
    while error is not None and not isinstance(error, HfHubHTTPError):
        error = error.__cause__
    if error is None:
        return None, 0
    wait = error.response.headers.get("Retry-After", "")
    return error.response.status_code, int(wait) if wait.isdecimal() else 0
