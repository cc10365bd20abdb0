"""What a command prints: short progress lines, the result, and an error without a traceback."""

import ctypes
import logging
import os
import platform
import re
import sys
import warnings
from collections.abc import Callable
from functools import wraps
from typing import TYPE_CHECKING, Any, ParamSpec

import typer

from sa_iqa.errors import InputError, reason

if TYPE_CHECKING:
    from sa_iqa.runs.folder import Result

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


def show_result(result: "Result") -> None:
    for name, figures in result.summary.items():
        show = _show_editor if "target_accuracy" in figures else _show_dimension
        (_show_generator if "scenarios" in figures else show)(name, figures)
        for warning in figures["warnings"]:
            log.warning("%s: %s", name, warning)
    if any(figures.get("synthetic") for figures in result.summary.values()):
        typer.echo("\nThe data is synthetic, so these figures say nothing about agreement with people.")
    typer.echo(f"\nReport: {result.folder / 'report.html'}")


def _show_dimension(name: str, figures: dict[str, Any]) -> None:
    from sa_iqa.evaluation.report import number, percent

    keys = {"srcc": "SRCC", "plcc": "PLCC"} if "rmse" in figures else {"pair_accuracy": "pair accuracy"}
    about = [
        str(figures["n"]),
        "synthetic" if figures["synthetic"] else "",
        figures.get("split", ""),
        "questions" if figures.keys() & {"checks", "judges"} else "images",
    ]
    typer.echo(f"\n{name}, on {' '.join(filter(None, about))}:")
    parts = {"this model": figures, "untrained backbone": figures.get("untrained")}
    if "adapter" in figures and "readout" in figures:
        parts |= {"adapter alone": figures["adapter"], "readout alone": figures["readout"]}
    for label, part in parts.items():
        if part:
            typer.echo(f"  {label:<20}" + "  ".join(f"{title} {number(part[key])}" for key, title in keys.items()))
    for label, check in figures.get("checks", {}).items():
        typer.echo(f"  {percent(check['share']):>6} of {check['n']:<5}{label}")
    for part, judges in figures.get("judges", {}).items():
        typer.echo(
            f"  exact level, {part}: " + ", ".join(f"{judge} {percent(own['exact'])}" for judge, own in judges.items())
        )


def _show_generator(name: str, figures: dict[str, Any]) -> None:
    from sa_iqa.evaluation.report import number, percent

    judge = "its file" if figures["judge"] == "file" else f"the {figures['judge']} judge"
    typer.echo(f"\n{name}, by {judge}:")
    for scenario, own in figures["scenarios"].items():
        typer.echo(
            f"  {scenario:<4}scale accuracy {percent(own['scale_accuracy'])}, error {number(own['scale_error'], 2)}, "
            f"on {own['n']} valid pairs" + (f", gain {number(own['gain'], 2)}" if "gain" in own else "")
        )


def _show_editor(name: str, figures: dict[str, Any]) -> None:
    from sa_iqa.evaluation.report import percent

    typer.echo(f"\n{name}, on {figures['n']} of {figures['jobs']} jobs:")
    for key in ("target_accuracy", "paired_accuracy", "wrong_instance_rate", "spill_rate"):
        typer.echo(f"  {key.replace('_', ' '):<22}{percent(figures[key])}")
