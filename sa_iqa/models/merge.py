"""Joining model folders whose dimensions were trained apart. No model is loaded."""

import shutil
from collections.abc import Sequence
from pathlib import Path

from sa_iqa.errors import InputError
from sa_iqa.files import new_folder
from sa_iqa.models.card import LOCAL_BASE, published, write_manifest_and_card
from sa_iqa.models.manifest import Manifest


def merge_models(folders: Sequence[Path], output: Path, only: str | None = None) -> Manifest:
    """Write the dimensions of ``folders``, or ``only`` one of them, as a new model folder."""
    first, *others = manifests = [Manifest.read(folder) for folder in folders]
    for folder, manifest in zip(folders[1:], others, strict=True):
        if difference := published(first).difference(published(manifest)):  # A base may lie in two places.
            raise InputError(f"{folders[0]} and {folder} {difference}. Train them with the same backbone settings.")
    merged, origins, files = first.model_copy(update={"dimensions": {}}), dict[str, Path](), dict[str, Path]()
    for folder, manifest in zip(folders, manifests, strict=True):
        if merged.base.name == LOCAL_BASE:
            merged.base = manifest.base
        for name, spec in manifest.dimensions.items():
            if only not in (None, name):
                continue
            if name.lower() in origins:
                raise InputError(f"{origins[name.lower()]} and {folder} both hold {name}. Leave one of them out.")
            if shared := {*map(str.lower, spec.files)} & {*map(str.lower, merged.files)}:
                raise InputError(f"{name} and another dimension both need {min(shared)}. Train one under another name.")
            merged.dimensions[name], origins[name.lower()] = spec, folder
            files |= dict.fromkeys(spec.files, folder)
    with new_folder(output) as temporary:
        write_manifest_and_card(merged, temporary, folders)
        for file in merged.files:
            (temporary / file).parent.mkdir(exist_ok=True)
            shutil.copyfile(files.get(file, folders[0]) / file, temporary / file)
    return merged
