"""The rules that a case folder must meet, and the check of a list of instructions before an RL run depends on it."""

from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import pairwise
from pathlib import Path
from typing import TYPE_CHECKING

from sa_iqa.console import progress
from sa_iqa.errors import InputError, first_few
from sa_iqa.files import digest
from sa_iqa.images.boxes import read_boxes, read_points
from sa_iqa.images.intake import read_image
from sa_iqa.tables.problems import BadRow, Fault, Problems
from sa_iqa.tables.reading import read_table
from sa_iqa.tables.text import read_json, read_text
from sa_iqa.tasks.edit.cases import layout
from sa_iqa.tasks.edit.cases.layout import MOST_INSTANCES, SLOT, Case, Job
from sa_iqa.tasks.edit.cases.reading import read_cases
from sa_iqa.tasks.edit.instructions import read_request
from sa_iqa.tasks.edit.references import has_ordinal, read_reference

if TYPE_CHECKING:
    from sa_iqa.tasks.edit.scene import Locator

PAIRING = Fault("A broken prompt pair", f"Give one template with one {SLOT}, and targets A and B that differ.")
COUNT = Fault("A wrong count", f"List 2 to {MOST_INSTANCES} instances, each once, in one or two rows.")
ORDER = Fault("A wrong order", "List each row from the viewer's left, and count the ordinal in that order.")
SOURCE = Fault("A source that is missing or has changed", "Restore the file, or correct its size, boxes and SHA-256.")
REPEATED = Fault("A repeated case", "Give each case its own id, and keep one origin's cases in one split.")
PUBLIC_JOB = Fault("A wrong public job", f"Each has exactly {', '.join(layout.JOB_FIELDS)}, as its case gives them.")
DERIVED = Fault("A missing derived file", "Run `sa-iqa cases masks` and `overlays`, or pass --allow-missing-derived.")
UNRESOLVED = Fault("An instruction that points to no one instance", "Reword it, remove it, or score it with boxes.")
_TEXTS, _IMAGES = ("prompt_full", "instruction", "prompt"), ("source_image", "source", "image")


def load_cases(root: Path, fields: Mapping[str, str], need_derived: bool = False) -> list[Case]:
    """Read a folder's cases, or raise one error that names every fault."""
    problems = Problems()
    cases = read_cases(root, fields, problems)
    complete, ids, splits = not problems, dict[str, Case](), dict[str, Case]()
    for case in progress(cases, "Checking cases"):
        faults = [*_structure(case), *_source(case)]
        if (other := ids.setdefault(case.id.lower(), case)) is not case:
            faults.append((REPEATED, f"its id is also at {other.place}"))
        if (other := splits.setdefault(case.origin, case)).split != case.split:
            faults.append((REPEATED, f"{other.id} has the same origin, in the {other.split} split"))
        if need_derived and (missing := _missing_derived(root, case)):
            faults.append((DERIVED, first_few(missing, most=3)))
        for fault, detail in faults:
            problems.add(case.place, fault, detail)
    if (root / layout.JOBS).is_file():
        _check_jobs(root / layout.JOBS, cases, complete, problems)
    elif need_derived:
        problems.add(str(root / layout.JOBS), PUBLIC_JOB, "it does not exist; `sa-iqa cases export` writes the jobs")
    if problems:
        raise problems.error("")
    return cases


def _structure(case: Case) -> Iterator[tuple[Fault, str]]:
    if case.template.count(SLOT) != 1:
        yield PAIRING, f"its template holds {SLOT} {case.template.count(SLOT)} times"
    if sorted(job.pair for job in case.jobs) != ["A", "B"]:
        yield PAIRING, f"its targets are {', '.join(job.pair for job in case.jobs)}"
    elif case.jobs[0].target == case.jobs[1].target or case.jobs[0].expression == case.jobs[1].expression:
        yield PAIRING, "A and B have the same target or expression"
    count, rows = len(case.instances), {instance.row for instance in case.instances}
    if not 2 <= count <= MOST_INSTANCES or len(rows) > 2 or case.count not in (None, count):
        yield (
            COUNT,
            f"it lists {count} instances in {len(rows)} rows" + (f", and states {case.count}" if case.count else ""),
        )
    if repeated := [name for name, times in Counter(each.id for each in case.instances).items() if times > 1]:
        yield COUNT, f"the instance {repeated[0]} is listed twice"
    for row in sorted(rows):
        for left, right in pairwise(each for each in case.instances if each.row == row):
            if left.box.centre[0] >= right.box.centre[0]:
                yield ORDER, f"{left.id} is listed before {right.id}, but is not to its left"
    for job in case.jobs:
        if not _agrees(case, job):
            yield ORDER, f"{job.expression!r} is not its target, number {case.position(job.target)} from the left"


def _agrees(case: Case, job: Job) -> bool:
    try:
        reference = read_reference(job.expression)
    except InputError:  # An expression need not be an ordinal that we can read. Its target is stated.
        return True
    count, position = len(case.row_of(job.target)), case.position(job.target)
    if reference.position is None:
        return 2 * position == count + 1
    return reference.position == (position if reference.side == "left" else count + 1 - position)


def _source(case: Case) -> Iterator[tuple[Fault, str]]:
    try:
        size = read_image(case.source).size
        if case.size not in (None, size):
            yield SOURCE, f"{case.source.name} is {size[0]} x {size[1]}, but its boxes were made for {case.size}"
        elif case.sha256 and str(case.sha256).lower() != digest(case.source):
            yield SOURCE, f"the SHA-256 of {case.source.name} is not the recorded one"
        read_boxes(case.boxes, size)
        for points in case.points:
            read_points(points, size)
    except InputError as error:
        yield SOURCE, str(error)


def _missing_derived(root: Path, case: Case) -> list[str]:
    files = [layout.order_overlay(root, case)]
    for job in case.jobs:
        files += [layout.job_picture(root, folder, case, job) for folder in ("mask_overlays", "target_boxes")]
        files.append(case.masks.get(job.target) or layout.target_mask(root, case.id, job.pair))
    found = (file for file in files if not any(file.with_suffix(suffix).is_file() for suffix in (".jpg", ".png")))
    return [file.relative_to(root).as_posix() for file in found]


def _check_jobs(file: Path, cases: list[Case], complete: bool, problems: Problems) -> None:
    waiting = {(case.id, job.pair): (case, job) for case in cases for job in case.jobs}
    for number, record in read_json(file).items():
        place, key = f"{file}, row {number}", (record.get("case_id", ""), record.get("pair", "").upper())
        case, job = waiting.pop(key, (None, None))
        if record.keys() != set(layout.JOB_FIELDS):
            problems.add(place, PUBLIC_JOB, f"its fields are {', '.join(record)}")
        elif case and job:
            if record["prompt_full"].strip() != case.prompt(job):
                problems.add(place, PAIRING, f"prompt_full of {case.id} {job.pair} is not its template, filled in")
            if Path(record["source_image"].replace("\\", "/")).name != case.source.name:
                problems.add(place, PUBLIC_JOB, f"source_image is not {case.source.name}")
        elif complete:
            problems.add(place, PUBLIC_JOB, f"{' '.join(key)} is repeated, or belongs to no case")
    if waiting:
        problems.add(str(file), PUBLIC_JOB, f"it lacks {first_few([' '.join(key) for key in waiting])}")


def check_prompts(file: Path, images: Path, locator: "Locator | None") -> tuple[int, int]:
    """Read each instruction, and with a locator find its target in its source. Count the two."""
    problems, read, found = Problems(), 0, 0
    for place, text, image in progress(list(_rows(file, problems)), "Checking instructions"):
        with problems.at(place):
            try:
                read_reference(text) if has_ordinal(text) else read_request(text)
                read += 1
                if locator and image:
                    found += locator.detect(read_image(images / image.replace("\\", "/")), text).target is not None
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
