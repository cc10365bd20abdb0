"""Tars, in which the files that share a name up to its first dot are one sample, as in WebDataset."""

import bz2
import gzip
import io
import lzma
import tarfile
import zlib
from collections import defaultdict
from collections.abc import Iterator
from contextlib import ExitStack
from functools import partial
from pathlib import Path, PurePosixPath
from tempfile import TemporaryFile
from typing import IO, Any

from sa_iqa.bulk.items import Item, ItemReader
from sa_iqa.errors import InputError, first_few, reason
from sa_iqa.images.intake import PICTURES, FileBytes
from sa_iqa.tables.rows import column_key

Member = tuple[tarfile.TarFile, tarfile.TarInfo]

_COMPRESSED: dict[bytes, Any] = {b"\x1f\x8b\x08": gzip.open, b"BZh": bz2.open, b"\xfd7z": lzma.open}
_END_MARK, _MOST_PADDING = 2 * tarfile.BLOCKSIZE, 1 << 17


def archive_items(path: Path, reader: ItemReader) -> Iterator[Item]:
    """Yield an item for each image, and then an error for each place where the tar is damaged."""
    damage: list[str] = []
    with ExitStack() as stack:
        file: IO[bytes] = stack.enter_context(path.open("rb"))
        if decompress := _COMPRESSED.get(file.read(3)):  # A sample's files may lie far apart, and these cannot seek.
            file = stack.enter_context(TemporaryFile())
            try:
                with decompress(path) as packed:
                    file.writelines(iter(packed.read1, b""))
            except (OSError, EOFError, zlib.error, lzma.LZMAError) as error:
                damage.append(f"cannot be unpacked whole ({reason(error)})")
        samples: dict[str, list[dict[str, Member]]] = defaultdict(lambda: [{}])
        for archive, member in _members(file, damage):
            name = PurePosixPath(member.name)
            stem, _, ending = name.name.partition(".")
            if stem and not member.isdir():
                if column_key(ending) in (repeats := samples[str(name.with_name(stem))])[-1]:
                    repeats.append({})
                repeats[-1][column_key(ending)] = archive, member
        for key, repeats in samples.items():
            for number, files in enumerate(repeats, 1):
                yield from _Sample(f"{path}/{key}", f" ({number})" * (number > 1), files).items(reader)
    for problem in damage:
        yield Item(str(path), error=f"{path} {problem}, so images may be missing. Restore it.")


def _members(file: IO[bytes], damage: list[str]) -> Iterator[Member]:
    """Read on past bad headers. ``tarfile`` takes one for the end, or skips it, and says nothing."""
    size, start, expected = file.seek(0, io.SEEK_END), 0, 0
    while start < size:
        file.seek(start)
        try:
            for member in (archive := tarfile.TarFile(fileobj=file, ignore_zeros=True)):
                gap, position = member.offset - expected, file.tell()
                joined = gap == _END_MARK or not member.offset % tarfile.RECORDSIZE  # As by ``cat a.tar b.tar``.
                preface = archive.pax_headers and not expected
                if gap and not preface and not (joined and _is_padding(file, expected, gap)):
                    damage.append(f"is damaged from byte {expected:,} to {member.offset:,}")
                expected = archive.offset
                file.seek(position)
                yield archive, member
            break
        except (tarfile.TarError, ValueError):
            start = max(start + tarfile.BLOCKSIZE, file.tell() // tarfile.BLOCKSIZE * tarfile.BLOCKSIZE)
    if not _is_padding(file, expected, size - expected):
        damage.append(f"is cut short or damaged from byte {min(expected, size):,} on")


def _is_padding(file: IO[bytes], start: int, length: int) -> bool:
    file.seek(start)
    return tarfile.BLOCKSIZE <= length <= _MOST_PADDING and not any(file.read(length))


class _Sample:
    """``files`` go by their endings, such as ``txt`` or ``source.png``. ``repeat`` tells a repeated name apart."""

    def __init__(self, place: str, repeat: str, files: dict[str, Member]) -> None:
        self._place, self._repeat, self._files = place, repeat, files

    def items(self, reader: ItemReader) -> Iterator[Item]:
        images = [ending for ending in self._files if f".{ending}".endswith(PICTURES)]
        if picked := self._ending(column_key(reader.columns.image)):
            images = [picked]
        elif len(reader.schema.image_fields() + reader.schema.mask_fields()) > 1:
            plain = [ending for ending in images if "." not in ending]
            images = plain if len(plain) == 1 else []
        if not images:
            place, held = self._place + self._repeat, first_few(list(self._files))
            yield Item(place, error=f"{place} has no image to score among: {held}. Name it with --image-column.")
        for ending in images:
            try:
                image = self._read(ending)
            except InputError as error:
                yield Item(self._name(ending), error=str(error))
            else:
                yield reader.of_files(image.name, image, partial(self._beside, ending), self._find)

    def _name(self, ending: str) -> str:
        spelled = PurePosixPath(self._files[ending][1].name).name.partition(".")[2].lower()
        return f"{self._place}.{spelled}{self._repeat}"

    def _ending(self, *names: str) -> str | None:
        return next((name + end for name in names for end in ("", *PICTURES) if name + end in self._files), None)

    def _beside(self, image: str, column: str) -> bytes | None:
        ending = self._ending(f"{image}.{column}", f"{image.rpartition('.')[0]}.{column}", column)
        return self._read(ending) if ending else None

    def _find(self, name: str) -> bytes | None:
        ending = self._ending(column_key(name).removeprefix(column_key(f"{Path(self._place).name}.")))
        return self._read(ending) if ending else None

    def _read(self, ending: str) -> FileBytes:
        archive, member = self._files[ending]
        try:
            if file := archive.extractfile(member):
                return FileBytes.named(self._name(ending), file.read())
            problem = "it is not a file"
        except (tarfile.TarError, KeyError, RecursionError) as error:  # The last two come from links.
            problem = reason(error)
        raise InputError(f"{self._name(ending)} cannot be read: {problem}. Restore the tar.")
