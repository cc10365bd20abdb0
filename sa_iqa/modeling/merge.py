"""Joining model folders whose dimensions were trained apart. No model is loaded."""

import shutil
from collections.abc import Sequence
from pathlib import Path

from sa_iqa.errors import InputError
from sa_iqa.files import new_folder
from sa_iqa.modeling.adapters import CONFIG, WEIGHTS
from sa_iqa.modeling.card import describe
from sa_iqa.modeling.folder import weights_file
from sa_iqa.modeling.manifest import Manifest


def merge_models(folders: Sequence[Path], output: Path) -> Manifest:
    manifests = [Manifest.read(folder) for folder in folders]
    merged, origins = manifests[0].model_copy(update={"dimensions": {}}), dict[str, Path]()
    for folder, manifest in zip(folders, manifests, strict=True):
        for part in ("base", "preprocessing", "dtype"):
            if getattr(manifest, part) != getattr(merged, part):
                raise InputError(
                    f"{folders[0]} and {folder} differ in {part}: {getattr(merged, part)} against "
                    f"{getattr(manifest, part)}. Train them with the same backbone settings."
                )
        for name, spec in manifest.dimensions.items():
            if name.lower() in origins:
                raise InputError(f"{origins[name.lower()]} and {folder} both hold {name}. Leave one of them out.")
            merged.dimensions[name], origins[name.lower()] = spec, folder
    with new_folder(output) as temporary:
        describe(merged, temporary)
        for name, spec in merged.dimensions.items():
            files = [Path(spec.adapter, file) for file in (CONFIG, WEIGHTS)] if spec.adapter else []
            files += [weights_file(Path(), part) for part in (spec.readout, spec.namer) if part]
            for file in files:
                (temporary / file).parent.mkdir(exist_ok=True)
                shutil.copyfile(origins[name.lower()] / file, temporary / file)
    return merged
