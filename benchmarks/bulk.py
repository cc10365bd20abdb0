"""``sa-iqa score`` on many small images and a tiny model, killed twice, against an unbroken run on a tenth as many."""

import io
import subprocess
import sys
import tarfile
import time
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import pandas as pd
import psutil
import typer

from benchmarks.workload import small_image, write_tiny_model

TARS = 10


def main(images: int = 100_000, rows_per_shard: int = 1000) -> None:
    with TemporaryDirectory() as temporary:
        folder = Path(temporary)
        model, each = write_tiny_model(folder), images // TARS
        tars = [_write_tar(folder / f"{start}.tar", range(start, start + each)) for start in range(0, images, each)]
        command = [sys.executable, "-m", "sa_iqa", "score", model, "--rows-per-shard", str(rows_per_shard), "--output"]
        small_time, small_memory = _run([*command, folder / "small", tars[0]], folder / "small", None)
        shards = images // rows_per_shard
        stops = (shards // 3, 2 * shards // 3, None)
        times, memories = zip(
            *(_run([*command, folder / "large", *tars], folder / "large", stop) for stop in stops), strict=True
        )
        rows = pd.read_parquet(folder / "large/shards")
    print(f"{len(rows):,} rows for {rows['path'].nunique():,} of {images:,} images, {rows['reward'].count():,} scored")
    print(f"time: {sum(times):.0f} s against {small_time:.0f} s, {sum(times) / small_time:.1f} times")
    print(f"peak: {max(memories):.0f} MB against {small_memory:.0f} MB, {max(memories) / small_memory:.2f} times")


def _write_tar(path: Path, indices: range) -> Path:
    with tarfile.open(path, "w") as archive:
        for index in indices:
            small_image(index).save(file := io.BytesIO(), "PNG")
            member = tarfile.TarInfo(f"{index}.png")
            member.size = file.tell()
            archive.addfile(member, io.BytesIO(file.getvalue()))
    return path


def _run(command: list[Any], output: Path, kill_at: int | None) -> tuple[float, float]:
    """Return its seconds and its peak megabytes. It is killed once there are ``kill_at`` shards."""
    start, peak = time.perf_counter(), 0
    with subprocess.Popen(command) as process:
        while process.poll() is None:
            with suppress(psutil.Error):
                peak = max(peak, psutil.Process(process.pid).memory_info().rss)
            if kill_at and len(list(output.glob("shards/*.parquet"))) >= kill_at:
                process.kill()
            time.sleep(0.2)
    return time.perf_counter() - start, peak / 1e6


if __name__ == "__main__":
    typer.run(main)
