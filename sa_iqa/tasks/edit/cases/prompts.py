"""Checking a list of instructions before an RL run depends on it."""

from collections.abc import Iterator
from pathlib import Path

from sa_iqa.console import progress
from sa_iqa.errors import InputError
from sa_iqa.images.intake import read_image
from sa_iqa.tables.problems import BadRow, Fault, Problems
from sa_iqa.tables.reading import read_table
from sa_iqa.tables.text import read_text
from sa_iqa.tasks.edit.references import read_reference
from sa_iqa.tasks.edit.requests import Locator

UNRESOLVED = Fault("An instruction that points to no one instance", "Reword it, remove it, or score it with boxes.")
_TEXTS, _IMAGES = ("prompt_full", "instruction", "prompt"), ("source_image", "source", "image")


def check_prompts(file: Path, images: Path, locator: Locator | None) -> tuple[int, int]:
    """Read each instruction, and with a locator find its target in its source. Count the two."""
    problems, read, found = Problems(), 0, 0
    for place, text, image in progress(list(_rows(file, problems)), "Checking instructions"):
        with problems.at(place):
            try:
                read_reference(text)
                read += 1
                if locator and image:
                    locator.detect(read_image(images / image.replace("\\", "/")), text)
                    found += 1
            except InputError as error:
                raise BadRow(UNRESOLVED, str(error)) from None
    if problems:
        raise problems.error("", most=len(problems))
    if not read:
        raise InputError(f"{file} holds no instructions. Check that it is the right file.")
    return read, found


def _rows(file: Path, problems: Problems) -> Iterator[tuple[str, str, str | None]]:
    if file.suffix.lower() == ".txt":
        lines = enumerate(read_text(file).splitlines(), 1)
        yield from ((f"{file}, line {number}", line.strip(), None) for number, line in lines if line.strip())
        return
    table = read_table(file, [*_TEXTS, *_IMAGES])
    text, image = (next(filter(table.has, names), None) for names in (_TEXTS, _IMAGES))
    text = text or "instruction"
    for row in table.require([text], f"Name the column with the instructions one of: {', '.join(_TEXTS)}."):
        with problems.at(row.place):
            yield row.place, row.text(text), image and row.text(image)
