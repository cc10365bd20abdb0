"""Loading a transformers model whole, inside a process whose trainer shards every model that loads."""

import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager

import torch
from transformers.integrations import deepspeed

_EMPTY_ON_OTHER_RANKS = "FSDP_CPU_RAM_EFFICIENT_LOADING"
_LOADING = threading.RLock()


@contextmanager
def loading_whole() -> Iterator[None]:
    """Suspend ZeRO-3's and FSDP's process-wide switches, and put them back with the random state."""
    with _LOADING, torch.random.fork_rng(devices=[]), torch.device("cpu"):
        # transformers can set and unset this config in public, but has no public way to get it.
        zero = deepspeed._hf_deepspeed_config_weak_ref() if deepspeed.is_deepspeed_zero3_enabled() else None
        fsdp = os.environ.pop(_EMPTY_ON_OTHER_RANKS, None)
        if zero:
            deepspeed.unset_hf_deepspeed_config()
        try:
            yield
        finally:
            if zero:
                deepspeed.set_hf_deepspeed_config(zero)
            if fsdp is not None:
                os.environ[_EMPTY_ON_OTHER_RANKS] = fsdp
