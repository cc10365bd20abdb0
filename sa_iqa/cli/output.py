"""What a command prints: short progress lines, and an error without a traceback."""

import ctypes
import logging
import os
import platform
import re
import sys
import warnings
from collections.abc import Callable
from functools import wraps
from typing import ParamSpec

import typer

from sa_iqa.errors import InputError, reason

P = ParamSpec("P")
log = logging.getLogger("sa_iqa")

_LIGHTNING_ADVICE = (
    ".*does not have many workers",
    ".*module\\(s\\) in eval mode",
    ".*smaller than the logging interval",
    ".*LeafSpec",
    "GPU available but not used",
    ".*sync_dist=True",
)
_LESS_MEMORY = (
    "These help: a lower training.batch_size with trainer.accumulate_grad_batches, "
    "training.activation_checkpointing=true, a lower backbone.image_size, backbone.dtype=bfloat16, "
    "backbone.four_bit=true, or trainer.strategy=fsdp on several GPUs."
)


class _Handler(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        # Standard error is looked up each time, because a progress bar stands in for it while it is drawn.
        print(f"{'Warning: ' if record.levelno >= logging.WARNING else ''}{record.getMessage()}", file=sys.stderr)


def reporting(command: Callable[P, None]) -> Callable[P, None]:
    @wraps(command)
    def run(*args: P.args, **kwargs: P.kwargs) -> None:
        handler = _Handler()
        log.addHandler(handler)
        log.setLevel(logging.INFO)
        _quieten_libraries()
        _keep_freed_memory()
        try:
            command(*args, **kwargs)
        except (InputError, OSError) as error:
            typer.echo(f"Error: {error}", err=True)
            raise typer.Exit(2 if isinstance(error, InputError) else 1) from None
        except (MemoryError, RuntimeError) as error:
            if not (isinstance(error, MemoryError) or re.search("out of memory|can't allocate memory", str(error))):
                raise
            advice = _LESS_MEMORY if command.__name__ in ("train", "evaluate") else "Lower --batch-size."
            typer.echo(f"Error: out of memory ({reason(error)[:100]}). {advice}", err=True)
            raise typer.Exit(1) from None
        finally:
            log.removeHandler(handler)

    return run


def _quieten_libraries() -> None:
    """Drop notes that a user cannot act on. A command owns its process; the library never does this."""
    os.environ.setdefault("TRANSFORMERS_VERBOSITY", "error")
    if not sys.stderr.isatty():
        os.environ.setdefault("HF_HUB_DISABLE_PROGRESS_BARS", "1")
    for name in ("pytorch_lightning", "lightning_fabric"):
        for module in ("utilities.rank_zero", "accelerators.cuda", "trainer.connectors.signal_connector"):
            logging.getLogger(f"{name}.{module}").setLevel(logging.WARNING)
    logging.getLogger("bitsandbytes").setLevel(logging.ERROR)  # PEFT imports it wherever it is installed.
    for message in _LIGHTNING_ADVICE:
        warnings.filterwarnings("ignore", message)


def _keep_freed_memory() -> None:
    """glibc hands each freed activation back to the kernel, and paging it in again costs a tenth of a CPU run."""
    if platform.libc_ver()[0] == "glibc":
        trim_threshold, mmap_threshold, mallopt = -1, -3, ctypes.CDLL(None).mallopt
        mallopt(trim_threshold, 256 << 20)
        mallopt(mmap_threshold, 32 << 20)
