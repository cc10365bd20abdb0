"""``sa-iqa rate`` on a large folder, in a real browser: the time to the first image, and from a key to the next."""

import io
import shlex
import shutil
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO, Annotated, Any, NamedTuple
from unittest.mock import patch

import numpy as np
import typer
from PIL import Image
from playwright.sync_api import Browser, Page, sync_playwright

_KINDS = 16
# Each key's time, and that of the frame after the one in which the next image is drawn.
_CLOCK = """
window.waits = [];
addEventListener("keydown", (event) => (window.pressed = event.timeStamp), true);
new MutationObserver(() => requestAnimationFrame(() => setTimeout(() => waits.push(performance.now() - pressed))))
    .observe(document.getElementById("stage"), { childList: true });
"""


class Rating(NamedTuple):
    url: str
    train: list[str]
    """The printed command's arguments, after ``sa-iqa``."""
    process: subprocess.Popen[str]


@contextmanager
def rating(*arguments: object, folder: Path, log: IO[Any] | None = None) -> Iterator[Rating]:
    """Run the command in ``folder``, and end it with a kill."""
    command = [sys.executable, "-m", "sa_iqa", "rate", "--no-browser", *map(str, arguments)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=log, text=True, cwd=folder) as process:
        try:
            assert process.stdout
            _, address, train = (process.stdout.readline() for _ in range(3))
            if not train:
                raise RuntimeError("The server did not start.")
            yield Rating(address.split()[-1], shlex.split(train)[2:], process)
        finally:
            process.kill()


@contextmanager
def chromium() -> Iterator[Browser]:
    if not (program := shutil.which("chromium")):
        raise RuntimeError("No chromium is on the PATH. On Debian: apt-get install chromium")
    with sync_playwright() as playwright, playwright.chromium.launch(executable_path=program) as browser:
        yield browser


def main(
    settings: Annotated[list[str] | None, typer.Argument(help="KEY=VALUE for the model that learns.")] = None,
    images: int = 10_000,
    width: int = 1024,
    presses: int = 100,
    pause: Annotated[float, typer.Option(help="Seconds that the rater looks at each image.")] = 0.3,
) -> None:
    with TemporaryDirectory() as temporary, chromium() as browser:
        folder, page = Path(temporary), browser.new_page(viewport={"width": 1440, "height": 900})
        _write_images(folder / "photos", images, width)
        start = time.perf_counter()
        with (
            patch.dict("os.environ", SA_IQA_CACHE=str(folder / "cache")),  # No image's features are known yet.
            rating("photos", *settings or (), folder=folder) as server,
        ):
            page.goto(server.url, wait_until="commit")
            page.wait_for_function("() => document.querySelector('#stage img')")
            first = time.perf_counter() - start
            print(f"{images:,} synthetic images, {width} pixels wide: the first after {first:.2f} s")
            page.keyboard.press("3")
            while not (before := _encoded(folder)):
                if error := (page.request.get(f"{server.url}status").json()["learning"] or {}).get("error"):
                    raise RuntimeError(error)
                time.sleep(0.2)
            waits = _press(page, presses, pause)
            middle, most = np.percentile(waits, [50, 95])
            print(
                f"{presses} keys to the next image: median {middle:.0f} ms, 95% {most:.0f} ms, most {max(waits):.0f} ms"
            )
            print(f"images encoded meanwhile: {_encoded(folder) - before}")
            print(f"rows in the table: {len((folder / 'ratings.csv').read_text().splitlines()) - 1}")


def _write_images(folder: Path, count: int, width: int) -> None:
    """A few pictures with a photograph's grain. Bytes after a JPEG's end make each file one of its own."""
    folder.mkdir()
    lots, size = np.random.default_rng(0), (width, width * 3 // 4)
    for kind in range(_KINDS):
        smooth = Image.fromarray(lots.integers(0, 256, (9, 12, 3), np.uint8)).resize(size, Image.Resampling.BICUBIC)
        grainy = (np.asarray(smooth) + lots.normal(0, 4, (*size[::-1], 1))).clip(0, 255).astype(np.uint8)
        Image.fromarray(grainy).save(content := io.BytesIO(), "JPEG", quality=85)
        for index in range(kind, count, _KINDS):
            (folder / f"{index:05d}.jpg").write_bytes(content.getvalue() + str(index).encode())


def _encoded(folder: Path) -> int:
    return len(list(folder.glob("cache/features/*/[!.]*")))


def _press(page: Page, presses: int, pause: float) -> list[float]:
    page.evaluate(f"() => {{{_CLOCK}}}")
    for done in range(presses):
        page.wait_for_timeout(1000 * pause)
        page.keyboard.press(str(1 + done % 5))
        page.wait_for_function(f"() => waits.length > {done}", polling=100)
    return list(page.evaluate("() => waits"))


if __name__ == "__main__":
    typer.run(main)
