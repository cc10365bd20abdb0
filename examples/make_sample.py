"""Draw the synthetic images and tables that the manual's commands use. See README.md."""

from pathlib import Path

import numpy as np
import typer
from PIL import Image, ImageDraw

from sa_iqa.files import write_csv
from sa_iqa.tasks.rating.rooms import Faults, draw_room

ROOMS, PROMPTS = 40, 8
BALLS = [(40, 80, 120, 160), (160, 80, 240, 160), (280, 80, 360, 160)]
ORANGE, FOOTBALL = (60, 200, 180, 320), (300, 80, 540, 320)


def main(folder: Path) -> None:
    if folder.exists():
        raise typer.BadParameter(f"{folder} exists. Name a new folder.")
    for name in ("photos", "rooms", "before", "after", "edits"):
        (folder / name).mkdir(parents=True)
    for name, faults in {"clean": Faults(), "glare": Faults(lighting=1), "messy": Faults(layout=1)}.items():
        draw_room((0,), faults).save(folder / "photos" / f"{name}.png")
    rate_rooms(folder, "ratings.csv", range(ROOMS))
    rate_rooms(folder, "more.csv", range(ROOMS, 2 * ROOMS))
    draw_checkpoints(folder)
    draw_edits(folder / "edits")
    discs((640, 400), [ORANGE, FOOTBALL], ["orange", "navy"]).save(folder / "balls.png")
    print(f"Drew the sample images into {folder}.")


def rate_rooms(folder: Path, table: str, numbers: range) -> None:
    """A room's rating follows from the strength of its glare and shadow, and some noise."""
    rows = []
    for number in numbers:
        rng = np.random.default_rng(number)
        faults, path = Faults(lighting=rng.random(), layout=0.5 * rng.random()), f"rooms/{number:02}.png"
        draw_room((1, number), faults).save(folder / path)
        rows.append((path, round(min(5, max(1, 5 - 4 * faults.lighting + rng.normal(0, 0.3))))))
    write_csv(folder / table, ["image", "lighting"], rows)


def draw_checkpoints(folder: Path) -> None:
    """Two images of each prompt, from a generator that scatters its furniture and from one that does so less."""
    for name, layout in (("before", 0.9), ("after", 0.2)):
        for number in range(2 * PROMPTS):
            draw_room((2, number), Faults(layout=layout)).save(folder / name / f"{number:02}.png")
            (folder / name / f"{number:02}.txt").write_text(f"living room {number // 2 + 1}")


def draw_edits(folder: Path) -> None:
    """Three blue balls, and what an editor might make of them when it is asked for a red one."""
    edits = {"red": "blue red blue", "green": "blue green blue", "two": "red red blue", "last": "blue blue red"}
    for name, colours in {"source": "blue blue blue", **edits}.items():
        discs((400, 240), BALLS, colours.split()).save(folder / f"{name}.png")
    rows = [(f"{name}.png", "source.png", "Make one ball red.") for name in ("red", "green", "source")]
    write_csv(folder / "edits.csv", ["image", "source", "instruction"], rows)


def discs(size: tuple[int, int], boxes: list[tuple[int, int, int, int]], colours: list[str]) -> Image.Image:
    image = Image.new("RGB", size, "white")
    for box, colour in zip(boxes, colours, strict=True):
        ImageDraw.Draw(image).ellipse(box, colour)
    return image


if __name__ == "__main__":
    typer.run(main)
