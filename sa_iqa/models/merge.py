"""Joining model folders whose dimensions were trained apart. No model is loaded."""

import shutil
from collections.abc import Sequence
from pathlib import Path

from sa_iqa.errors import InputError
from sa_iqa.files import new_folder
from sa_iqa.models.card import LOCAL_BASE, published, write_manifest_and_card
from sa_iqa.models.manifest import Manifest


def merge_models(folders: Sequence[Path], output: Path, only: str | None = None) -> Manifest:
    manifests = [Manifest.read(folder) for folder in folders]
    merged, origins = manifests[0].model_copy(update={"dimensions": {}}), dict[str, Path]()
    for folder, manifest in zip(folders, manifests, strict=True):
        if difference := published(merged).difference(published(manifest)):  # A base may lie in two places.
            raise InputError(f"{folders[0]} and {folder} {difference}. Train them with the same backbone settings.")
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
    with new_folder(output) as temporary:
        write_manifest_and_card(merged, temporary, folders)
        for name, spec in merged.dimensions.items():
            for file in spec.files:
                (temporary / file).parent.mkdir(exist_ok=True)
                shutil.copyfile(origins[name.lower()] / file, temporary / file)
    return merged
