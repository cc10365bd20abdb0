"""The function that mix.yaml names. See docs/mixes.md."""

from typing import Any

from PIL import Image, ImageStat


def brightness(images: list[Image.Image], prompts: list[str | None], metadata: list[dict[str, Any]]) -> list[float]:
    return [ImageStat.Stat(image.convert("L")).mean[0] for image in images]
