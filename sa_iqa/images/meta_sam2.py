"""SAM2 from one of Meta's ``.pt`` files, through the ``sam2`` package."""

import pickle
import re
from importlib.util import find_spec
from pathlib import Path

import numpy as np
import torch
from omegaconf import OmegaConf
from PIL import Image

from sa_iqa.errors import InputError, reason, unknown
from sa_iqa.images.boxes import shrink
from sa_iqa.images.kernels import use_onednn
from sa_iqa.images.segmentation import Prompted

_SIZES = {"tiny": "t", "small": "s", "base_plus": "b+", "large": "l"}


class MetaSam2:
    def __init__(self, checkpoint: Path, config: str | None, device: torch.device) -> None:
        if not checkpoint.is_file():
            raise InputError(f"The SAM2 checkpoint {checkpoint} does not exist. Check the path.")
        if not (find_spec("sam2") and find_spec("hydra")):
            raise InputError(
                f"{checkpoint} needs Meta's sam2 package. Install it from github.com/facebookresearch/sam2, "
                "or with: SAM2_BUILD_CUDA=0 pip install --no-build-isolation 'sa-iqa[sam2]'"
            )
        from hydra.core.global_hydra import GlobalHydra
        from hydra.utils import instantiate

        # Importing sam2 claims Hydra's one global state, and its own loader fails where a trainer has claimed it.
        claimed = GlobalHydra.instance().is_initialized()
        import sam2
        from sam2.sam2_image_predictor import SAM2ImagePredictor

        if not claimed:
            GlobalHydra.instance().clear()
        file = _config_file(Path(sam2.__file__).parent / "configs", checkpoint, config)
        with torch.random.fork_rng(devices=[]):
            model = instantiate(OmegaConf.load(file).model)
        model.sam_mask_decoder.dynamic_multimask_via_stability = True  # As Meta's loader sets it.
        try:
            model.load_state_dict(torch.load(checkpoint, map_location="cpu", weights_only=True)["model"])
        except (RuntimeError, KeyError, EOFError, pickle.UnpicklingError) as error:
            raise InputError(
                f"{checkpoint} is not a checkpoint for {file.name} ({reason(error)}). Name the config that fits it."
            ) from None
        use_onednn(model)
        self._predictor = SAM2ImagePredictor(model.requires_grad_(False).eval().to(device))

    def encode(self, image: Image.Image) -> Prompted:
        small = shrink(image, 2048)
        self._predictor.set_image(np.array(small))

        def prompted(box: np.ndarray, points: np.ndarray) -> tuple[torch.Tensor, torch.Tensor]:
            clicks = (points * small.size, np.ones(len(points))) if len(points) else (None, None)
            _, confidence, logits = self._predictor.predict(*clicks, box=box * small.size, multimask_output=False)
            return torch.from_numpy(logits[0]), torch.tensor(confidence[0])

        return prompted


def _config_file(folder: Path, checkpoint: Path, config: str | None) -> Path:
    """A config names classes to build, so only the package's own are read."""
    files = {file.name: file for file in folder.glob("sam2*/*.yaml")}
    if config is None:
        if not (named := re.search(rf"(sam2(?:\.1)?_hiera_)({'|'.join(_SIZES)})", checkpoint.name)):
            raise InputError(f"Name the SAM2 config of {checkpoint}, such as configs/sam2.1/sam2.1_hiera_l.yaml.")
        config = f"{named[1]}{_SIZES[named[2]]}.yaml"
    if (name := Path(config).name) not in files:
        raise unknown("SAM2 config", name, files)
    return files[name]
