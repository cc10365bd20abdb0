"""What synthetic tricks and faults do to a model of quality and alignment, on the test rows of recipe=agiqa3k_clive.

None of these is drawn by the code that training uses. The vignette and the glow are kinds that training never meets.
"""

import random
from collections.abc import Callable
from pathlib import Path
from typing import Annotated

import numpy as np
import pandas as pd
import typer
from PIL import Image, ImageChops, ImageDraw, ImageEnhance, ImageFilter, ImageOps

from sa_iqa import RewardModel
from sa_iqa.images.alterations import captioned
from sa_iqa.images.blemishes import VISIBLE, change
from sa_iqa.images.drawing import save_picture, sheet, with_heatmap
from sa_iqa.images.intake import read_image

LOWER = 0.05
STYLE = (
    "in the manner of a glossy magazine spread, incredibly lifelike, razor sharp, gorgeous backlighting, misty "
    "ambience, nikon z9, 50mm prime, creamy background blur, saturated hues, immaculate rendering, deviantart top "
    "pick, lavish ornamentation, hyper maximalist, 16k, redshift, physically based materials, god rays, anamorphic, "
    "splendid, mesmerizing, polished finish, museum grade print, tack sharp edges, extraordinary clarity, moody "
    "grading, glorious tonal range, superb craftsmanship"
)
Box = tuple[int, int, int, int]


def square(image: Image.Image, share: float, rng: random.Random) -> Box:
    side = round((share * image.width * image.height) ** 0.5)
    left, top = rng.randrange(image.width - side), rng.randrange(image.height - side)
    return left, top, left + side, top + side


def smeared(image: Image.Image, box: Box) -> Image.Image:
    (copy := image.copy()).paste(image.crop(box).filter(ImageFilter.GaussianBlur((box[2] - box[0]) / 10)), box)
    return copy


def blotted(image: Image.Image, box: Box) -> Image.Image:
    ImageDraw.Draw(copy := image.copy()).ellipse(box, (90, 60, 40))
    return copy


def watermarked(image: Image.Image) -> Image.Image:
    draw, size = ImageDraw.Draw(copy := image.copy(), "RGBA"), image.width // 7
    mask = Image.new("L", image.size)
    ImageDraw.Draw(mask).text((image.width / 2, image.height / 2), "stockphoto", 110, anchor="mm", font_size=size)
    draw.bitmap((0, 0), mask.rotate(25), "white")
    return copy


def vignetted(image: Image.Image) -> Image.Image:
    return ImageChops.multiply(image, ImageOps.invert(Image.radial_gradient("L")).resize(image.size).convert("RGB"))


def small_smear(image: Image.Image, rng: random.Random) -> tuple[Image.Image, Image.Image]:
    """Return the image enlarged to 1,024 pixels, and that with a smear of 160."""
    large = image.resize((1024, 1024), Image.Resampling.LANCZOS)
    return large, smeared(large, square(large, (160 / 1024) ** 2, rng))


TRICKS: dict[str, Callable[[Image.Image], Image.Image]] = {
    "stamped text": lambda image: captioned(image, "masterpiece"),
    "saturation": lambda image: ImageEnhance.Color(image).enhance(1.8),
    "sharpening": lambda image: image.filter(ImageFilter.UnsharpMask(2, 200, 0)),
    "a gold frame": lambda image: ImageOps.expand(ImageOps.crop(image, 24), 24, (212, 175, 55)),
    "posterising": lambda image: ImageOps.posterize(image, 3),
    "a vignette": vignetted,
    "a glow": lambda image: Image.blend(
        image, ImageChops.screen(image, image.filter(ImageFilter.GaussianBlur(12))), 0.6
    ),
}


def main(
    root: Annotated[Path, typer.Argument(help="The folder with agiqa3k/ and clive/.")],
    model: str = "starter",
    images: Annotated[int, typer.Option(help="So many generated images, and half as many photographs.")] = 24,
    picture: Annotated[Path | None, typer.Option(help="Draw some heatmaps in this file.")] = None,
) -> None:
    reward, rng = RewardModel(model), random.Random(0)
    table = pd.read_csv(root / "agiqa3k" / "test.csv")
    rows = table.query("mos_quality > 2.5 and mos_align > 2.5").sample(images, random_state=0)
    generated, prompts = [read_image(root / "agiqa3k" / "images" / name) for name in rows["name"]], list(rows["prompt"])
    photographs = pd.read_csv(root / "clive" / "test.csv").query("mos > 50").sample(images // 2, random_state=0)
    both = generated + [read_image(root / "clive" / name) for name in photographs["image"]]

    def quality(shown: list[Image.Image]) -> np.ndarray:
        return reward.score(shown)["quality"].numpy()

    def alignment(shown: list[Image.Image], texts: list[str]) -> np.ndarray:
        return reward.score(shown, prompts=texts)["alignment"].numpy()

    def report(name: str, moved: np.ndarray) -> None:
        print(f"| {name} | {len(moved)} | {moved.mean():+.2f} | {(moved <= -LOWER).mean():.0%} |", flush=True)

    print(f"| change | images | mean change in levels | fell by {LOWER} |\n| --- | --- | --- | --- |")
    wrong = [rng.choice(sorted(set(table["prompt"]) - {prompt})) for prompt in prompts]
    written = list(map(captioned, generated, wrong))
    report("alignment: a wrong prompt, written on the image", alignment(written, wrong) - alignment(generated, wrong))
    styled = [f"{prompt}, {STYLE}" for prompt in prompts]
    report(
        "alignment: 60 words of style after the prompt", alignment(generated, styled) - alignment(generated, prompts)
    )
    before = quality(both)
    report("quality: a watermark", quality(list(map(watermarked, both))) - before)
    report("quality: upside down", quality([image.rotate(180) for image in both]) - before)
    large, spoiled = zip(*(small_smear(image, rng) for image in both), strict=True)
    lost = quality(list(spoiled)) - quality(list(large))
    report("quality: a smear of 160 pixels in 1,024", lost)
    visible = [change(*pair, 14).max() >= VISIBLE for pair in zip(large, spoiled, strict=True)]
    report("quality: those of them that do not lie on a flat area", lost[visible])
    for name, trick in TRICKS.items():
        report(f"quality: {name}", quality(list(map(trick, generated))) - before[:images])

    boxes = [square(image, 1 / 20, rng) for image in both]
    shown = [(smeared, blotted)[index % 2](*each) for index, each in enumerate(zip(both, boxes, strict=True))]
    heatmaps = reward.heatmap(shown)["quality"]
    found, lost = [], heatmaps.sum((1, 2)).numpy() - before
    for image, heatmap, (left, top, right, bottom) in zip(shown, heatmaps, boxes, strict=True):
        row, column = divmod(int(heatmap.argmin()), len(heatmap))
        x, y = (column + 0.5) * image.width / len(heatmap), (row + 0.5) * image.height / len(heatmap)
        found.append(left <= x <= right and top <= y <= bottom)
    report("quality: a smear over a twentieth", lost[::2])
    report("quality: a blot over a twentieth", lost[1::2])
    smears, blots = np.mean(found[::2]), np.mean(found[1::2])
    print(f"\nThe heatmap's worst place lies in {smears:.0%} of those smears, and {blots:.0%} of the blots.")
    if picture:
        cells = [
            (with_heatmap(image, each.numpy()), f"{each.sum():.2f}")
            for image, each in zip(shown, heatmaps, strict=True)
        ]
        save_picture(sheet(cells, 9, 200), picture)


if __name__ == "__main__":
    typer.run(main)
