"""What tables of edits share: the source's column, the crops, and keeping each photograph's edits together."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from PIL import Image
from scipy.cluster.hierarchy import DisjointSet

from sa_iqa.console import progress
from sa_iqa.data_modules.checks import BAD_IMAGE, BROKEN_PAIR
from sa_iqa.data_modules.derived import StoredViews, cache_key
from sa_iqa.data_modules.examples import Example, Split
from sa_iqa.data_modules.splits import record_lost_pairs
from sa_iqa.data_modules.user_tables import Source, TableOptions, UserTables
from sa_iqa.errors import InputError
from sa_iqa.images import fingerprints
from sa_iqa.images.intake import read_image
from sa_iqa.models.cache import ImageFile
from sa_iqa.settings import require
from sa_iqa.tables.problems import BadRow
from sa_iqa.tasks.edit.scene import Edit, Locator, Scenes
from sa_iqa.tasks.edit.views import SLOTS

QUESTION = 'Asked: "{prompt}" Is it as asked? Answer yes or no.'


class EditTableOptions(TableOptions):
    source_column: str = "source"
    """The column with the image that was edited."""
    prompt_column: str | None = "instruction"
    """The column with what the editor was asked."""


class EditTables(StoredViews, UserTables):
    """Until a subclass has cut its views, an example's one earlier image is its source."""

    task, default_dimensions = "edit", ("edit",)

    def __init__(self, **arguments: Any) -> None:
        super().__init__(**arguments)
        require(self.options.prompt_column, "An edit is judged by its instruction. Set data.prompt_column.")
        self.slots, self._scenes, self._locator = SLOTS, Scenes(self.segmenter), Locator(self.detector)
        self._asked: dict[str, tuple[Path, str | None]] = {}
        self._fingerprints: dict[Path, bytes] = {}

    def sources(self, own_columns: Sequence[str]) -> Iterator[Source]:
        for source in super().sources([*own_columns, self.options.source_column]):
            source.table.require([self.options.source_column], "Name the source's column in data.source_column.")
            if source.row.optional_text("references") not in ("", "[]"):
                raise InputError(
                    f"{source.row.place} has references, which training cannot use: the judge would learn from the "
                    "source and the result alone. Remove those rows, or the column."
                )
            yield source

    def example(self, source: Source, cell: Any, column: str, id_column: str | None = None) -> Example:
        source.row.text(self.options.prompt_column)  # Unlike a prompt, it cannot be done without.
        example, name = super().example(source, cell, column, id_column), self.options.source_column
        given, path = self._image(source.row[name], name, source.folders)
        example.earlier = (ImageFile(path, ""),)
        # One result under another source or instruction is another example.
        if not id_column and self._asked.setdefault(example.id, (path, example.prompt)) != (path, example.prompt):
            example.id += f"#{cache_key(given, example.prompt)[:8]}"
        return example

    def linked(self, rows: Split) -> Split:
        """Join the rows that share a source or a result, or a near copy of one, however long the chain.

        Each gets its chain's first picture as the first of its ``sources``, which is what splits go by.
        """

        def fingerprint(path: Path) -> bytes:
            if path not in self._fingerprints:
                self._fingerprints[path] = fingerprints.fingerprint(read_image(path))
            return self._fingerprints[path]

        def link(picture: bytes) -> bytes:
            return picture if self.options.near_copies else fingerprints.without_likeness(picture)

        for example in progress(rows.examples, "Checking images"):
            with self.problems.at(example.place):
                try:
                    example.sources = fingerprint(example.earlier[0].path), fingerprint(example.image)
                except InputError as error:
                    raise BadRow(BAD_IMAGE, str(error)) from None
        good = [example for example in rows.examples if example.sources]
        pictures = fingerprints.find_copies(fingerprints.stack(link(side) for each in good for side in each.sources))
        sides, chains = dict(zip(good, pictures.reshape(-1, 2).tolist(), strict=True)), DisjointSet(pictures.tolist())
        for example, (before, after) in sides.items():
            # A safety filter's blank answers any source, and would chain them all.
            if self.options.near_copies and example.sources[1] == fingerprints.without_likeness(example.sources[1]):
                example.sources = example.sources[:1]
            else:
                chains.merge(before, after)
        first = {chains[before]: replace(example) for example, (before, _) in reversed(sides.items())}
        for example, (before, _) in sides.items():
            head = first[chains[before]]
            example.sources = (head.sources[0], *example.sources)
            example.group = example.group if self.options.group_column else cache_key(link(head.sources[0]))[:12]
        return self.keep(rows, good)

    def keep(self, rows: Split, good: Sequence[Example]) -> Split:
        record_lost_pairs(rows, [kept := rows.only(good)], BROKEN_PAIR, self.problems)
        return kept

    def compare(self, source: Image.Image, image: Image.Image, instruction: str | None) -> Edit:
        """As a reward does it. With no instruction, no target is looked for."""
        located = self._locator.detect(source, instruction or "")
        scene = self._scenes.of(source, located)
        return Edit.of(source, image, scene, located, instruction or "", self._locator.count)

    def show(self, example: Example, views: dict[str, str]) -> Example:
        *earlier, last = (self.stored(views[slot]) for slot in self.slots)
        example.image, example.earlier = last.path, tuple(earlier)
        return example
