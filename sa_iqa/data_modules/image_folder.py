"""A folder of images as a table, with each prompt from the text file beside its image."""

from pathlib import Path

from sa_iqa.images.intake import find_images
from sa_iqa.tables.image_cells import prompt_beside
from sa_iqa.tables.reading import DataTable
from sa_iqa.tables.rows import Row, column_key


def folder_table(folder: Path, image_column: str, prompt_column: str) -> DataTable:
    """Paths start from the folder. The table has no column of prompts if no image has one."""
    image, prompt = column_key(image_column), column_key(prompt_column)
    rows = [
        Row(str(file), {image: file.relative_to(folder).as_posix(), prompt: prompt_beside(file)})
        for file in find_images([folder])
    ]
    return DataTable(folder, [image, prompt] if any(row.has(prompt) for row in rows) else [image], lambda: rows)
