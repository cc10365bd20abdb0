"""Comparisons: pairs with ties, and rankings, each read as the pairs that it implies."""

import hashlib
import logging
from itertools import combinations

from pydantic import Field

from sa_iqa.data_modules.examples import Comparison, Example, Split
from sa_iqa.data_modules.user_tables import Source, TableOptions, UserTables
from sa_iqa.errors import InputError
from sa_iqa.settings import Section
from sa_iqa.tables.problems import BadRow, Fault
from sa_iqa.tables.reading import Table
from sa_iqa.tables.rows import EMPTY, Row, to_number

log = logging.getLogger(__name__)

BAD_WINNER = Fault("An unknown winner", "Write a, b or tie.")
BAD_RANKING = Fault("A comparison that does not fit its images", "Give two or more images, and one number for each.")
SAME_IMAGE = Fault("An image preferred to itself", "Correct one of the paths.")

_WINNERS = {"a": 1.0, "b": 0.0, "tie": 0.5}
_FIX = "Name this file's columns under data.preferences."


class PreferenceLayout(Section):
    """Where a table keeps its comparisons. Each list of spellings uses the first column that a file has."""

    pair: list[str] = Field(["image_a", "image_b"], min_length=2, max_length=2)
    """The two image columns of a pair."""
    images: list[str] = []
    """Spellings of a column that lists a row's images. It replaces `pair`."""
    winner: list[str] = ["winner"]
    """Spellings of a column that holds `a`, `b` or `tie`."""
    higher_wins: list[str] = []
    """Spellings of a column with one number per image, highest best, or with the first of two's share of wins."""
    lower_wins: list[str] = []
    """Spellings of a column with one rank per image, lowest best."""
    labelled: str | None = None
    """A column that, where a file has it, is false for rows that nobody judged. They are counted and left out."""


class PreferencesOptions(TableOptions):
    preferences: PreferenceLayout = Field(default_factory=PreferenceLayout)


class PreferencesDataModule(UserTables):
    """A table with a row for each pair of images, or for each ranking of several."""

    Options, default_dimensions = PreferencesOptions, ("preference",)

    def require(self, table: Table) -> None:
        layout = self.options.preferences
        for spellings in (layout.images, layout.higher_wins + layout.lower_wins + layout.winner):
            if not any(map(table.has, spellings)):
                table.require(spellings, _FIX)
        if not layout.images:
            table.require(layout.pair, _FIX)

    def read(self) -> Split:
        if len(self.dimensions) > 1:
            raise InputError("A table of preferences trains one dimension. Drop the other: dimensions.preference=null.")
        layout = self.options.preferences
        columns = [*layout.pair, *layout.images, *layout.winner, *layout.higher_wins, *layout.lower_wins]
        known: dict[tuple[str | None, str], Example] = {}
        pairs, unjudged = [], 0
        for source in self.sources(columns):
            if layout.labelled and source.row.optional_text(layout.labelled).lower() in ("false", "0"):
                unjudged += 1
                continue
            with self.problems.at(source.row.place):
                images = self._images(source)
                comparisons = self._comparisons(source.row, len(images))
                if any(images[i].id == images[j].id and preference != 0.5 for i, j, preference in comparisons):
                    raise BadRow(SAME_IMAGE, "it names one image twice")
                images = [known.setdefault((image.split, image.id), image) for image in images]
                pairs += [Comparison(images[i], images[j], p) for i, j, p in comparisons if images[i] is not images[j]]
        if unjudged:
            log.warning("Leaving out %d rows whose %s is false.", unjudged, layout.labelled)
        return Split(list(known.values()), pairs)

    def _images(self, source: Source) -> list[Example]:
        layout = self.options.preferences
        if layout.images:
            column = _first_filled(source.row, layout.images)
            images = [self.example(source, cell, column) for cell in source.row.items(column)]
        else:
            images = [self.example(source, source.row[column], column) for column in layout.pair]
        for image in images:
            image.dimension = self.dimension
            if image.prompt:  # One image under two prompts is two examples.
                image.id += f"#{hashlib.sha256(image.prompt.encode()).hexdigest()[:8]}"
        return images

    def _comparisons(self, row: Row, images: int) -> list[tuple[int, int, float]]:
        layout = self.options.preferences
        column = _first_filled(row, layout.higher_wins + layout.lower_wins + layout.winner)
        sign = -1 if column in layout.lower_wins else 1
        if column in layout.higher_wins + layout.lower_wins and row.is_list(column):
            values = [sign * to_number(item, column) for item in row.items(column)]
            if len(values) != images or images < 2:
                raise BadRow(BAD_RANKING, f"it has {images} images and {len(values)} numbers in {column}")
            return [
                (i, j, 0.5 if values[i] == values[j] else float(values[i] > values[j]))
                for i, j in combinations(range(images), 2)
            ]
        if images != 2 or column in layout.lower_wins:
            raise BadRow(BAD_RANKING, f"it has {images} images, and {column} is not a list")
        if column in layout.higher_wins:
            return [(0, 1, row.number(column, 0, 1))]
        if (winner := row.text(column).lower()) not in _WINNERS:
            raise BadRow(BAD_WINNER, f"{column} is {row.text(column)!r}")
        return [(0, 1, _WINNERS[winner])]


def _first_filled(row: Row, spellings: list[str]) -> str:
    for column in spellings:
        if row.has(column):
            return column
    raise BadRow(EMPTY, f"{' or '.join(spellings)} is empty")
