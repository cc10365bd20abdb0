"""A user's table of editors' real outputs, with people's ratings of them."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from sa_iqa.data_modules.checks import BAD_IMAGE
from sa_iqa.errors import InputError
from sa_iqa.images.intake import read_image
from sa_iqa.settings.schema import Settings
from sa_iqa.tables.problems import BadRow, Fault, Problems
from sa_iqa.tables.reading import read_table
from sa_iqa.tasks.edit.cases.case import Case, Job

NO_JOB = Fault("A row that belongs to no job", "Give a case_id of the case folder, and the pair A or B.")


def read_rated(
    settings: Settings, cases: Sequence[Case], problems: Problems
) -> dict[str, list[tuple[Job, Path, float]]]:
    """Return each case's outputs, with their levels from 1 to 5."""
    data, rated = settings.data, defaultdict[str, list[tuple[Job, Path, float]]](list)
    if not data.table:
        return rated
    ((name, dimension),) = settings.dimensions.items()
    columns, (low, high) = ["case_id", "pair", data.image_column, dimension.column or name], dimension.range
    jobs = {(case.id, job.pair): job for case in cases for job in case.jobs}
    table = read_table(Path(data.table), columns, data.columns)
    for row in table.require(columns, f"Name them in data.image_column and dimensions.{name}.column."):
        with problems.at(row.place):
            if (key := (row.text("case_id"), row.text("pair").upper())) not in jobs:
                raise BadRow(NO_JOB, " ".join(key))
            share = (row.number(columns[-1], low, high) - low) / (high - low)
            file = Path(
                data.images or table.path.parent, row.text(data.image_column).replace("\\", "/") + data.image_suffix
            )
            try:
                read_image(file)
            except InputError as error:
                raise BadRow(BAD_IMAGE, str(error)) from None
            rated[key[0]].append((jobs[key], file, 1 + 4 * (share if dimension.higher_is_better else 1 - share)))
    return rated
