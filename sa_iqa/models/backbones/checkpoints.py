"""Reading a backbone's files with transformers. No code in them is run, and no weight may be missing."""

import logging
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import torch
from transformers import AutoConfig, AutoModelForImageTextToText, AutoProcessor, BitsAndBytesConfig

from sa_iqa.errors import InputError, first_few, reason, require_extra
from sa_iqa.pretrained import loading_whole


@contextmanager
def reading(folder: Path) -> Iterator[None]:
    """Name the folder in any error, and hush two harmless reports: the other tower's weights, and unused token ids."""

    def matters(record: logging.LogRecord) -> bool:
        return not re.search("UNEXPECTED|_token_id must be", record.getMessage())

    loggers = [logging.getLogger(f"transformers.{name}_utils") for name in ("modeling", "configuration")]
    for logger in loggers:
        logger.addFilter(matters)
    try:
        yield
    except (OSError, ValueError) as error:
        raise InputError(f"{folder} cannot be used as a backbone: {reason(error)}.") from None
    finally:
        for logger in loggers:
            logger.removeFilter(matters)


def read_model(architecture: Any, folder: Path, config: Any, dtype: torch.dtype, **options: Any) -> Any:
    """Load the weights that this architecture has a place for, which may be one tower's."""
    if not any(folder.glob("*.safetensors")):
        raise InputError(
            f"{folder} has no .safetensors weights, and pickles are never loaded. On the Hub, a pull request often "
            "adds them: set backbone.revision=refs/pr/NUMBER. Or save the model again with save_pretrained."
        )
    with reading(folder), loading_whole():
        model, report = architecture.from_pretrained(
            folder,
            config=config,
            dtype=dtype,
            attn_implementation=None,  # SDPA, wherever the architecture has it, whatever the config asks for.
            use_safetensors=True,
            trust_remote_code=False,
            output_loading_info=True,
            **options,
        )
    if missing := sorted(report["missing_keys"]):
        raise InputError(
            f"{folder} lacks {len(missing)} of its model's weights: {first_few(missing, most=2)}. Restore it."
        )
    return model


def read_checkpoint(
    folder: Path, dtype: torch.dtype, device: torch.device, four_bit: bool = False, described_by: Path | None = None
) -> tuple[Any, Any]:
    """Return a vision-language model and its processor. ``described_by`` is a folder to take their configs from."""
    if four_bit:
        require_extra("4bit", "backbone.four_bit", "bitsandbytes")
    with reading(folder):
        config = AutoConfig.from_pretrained(described_by or folder, trust_remote_code=False)
        processor = AutoProcessor.from_pretrained(described_by or folder, trust_remote_code=False)
        options = {"quantization_config": _four_bit(config, dtype), "device_map": {"": device}} if four_bit else {}
    model = read_model(AutoModelForImageTextToText, folder, config, dtype, **options)
    for module in model.modules() if four_bit else ():
        # On some CPUs bitsandbytes would repack a weight at its first inference, in a form that passes no gradient.
        module.support_avx512bf16_for_cpu = False
    return model.to(device), processor


def _four_bit(config: Any, dtype: torch.dtype) -> Any:
    """Only the language model's layers are quantised, so the tower's features and the five logits stay exact."""
    with torch.device("meta"):
        outline = AutoModelForImageTextToText.from_config(config)
    inside = set(outline.get_decoder().modules())
    linear = {name: module for name, module in outline.named_modules() if isinstance(module, torch.nn.Linear)}
    return BitsAndBytesConfig(
        load_in_4bit=True,
        bnb_4bit_quant_type="nf4",
        bnb_4bit_compute_dtype=dtype,
        llm_int8_skip_modules=[name for name, module in linear.items() if module not in inside],
    )
