"""What a request may hold. An image is always its file's bytes in base64: no text is ever opened as a path or URL."""

import base64
from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field

from sa_iqa.errors import InputError
from sa_iqa.images.boxes import MAX_INSTANCES
from sa_iqa.images.intake import read_image
from sa_iqa.rewards.base import Sample

MAX_IMAGES, MAX_TEXT = 256, 20_000

Text = Annotated[str, Field(max_length=MAX_TEXT)]
Encoded = Annotated[str, Field(description="A PNG or JPEG file in base64.")]
Boxes = Annotated[list[tuple[float, float, float, float]], Field(max_length=MAX_INSTANCES)]
Points = Annotated[list[tuple[float, float]], Field(max_length=MAX_INSTANCES)]


class _Strict(BaseModel):
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)


class Metadata(_Strict):
    """The keywords of `EditReward.score` and `ScaleReward.score`."""

    source: Encoded | None = None
    instruction: Text | None = None
    boxes: Boxes | None = None
    target: int | Text | None = Field(
        default=None, description="An edit's index into the boxes, or a pair's second name."
    )
    masks: list[Encoded | None] | None = Field(default=None, max_length=MAX_INSTANCES)
    points: list[Points | None] | None = Field(default=None, max_length=MAX_INSTANCES)
    subject: Text | None = None
    source_size: tuple[int, int] | None = None
    anchor: Text | None = None
    lengths_cm: tuple[float | None, float | None] | None = None
    detect: tuple[Text, Text] | None = None
    reference: Text | None = None
    source_boxes: Boxes | None = None


class ScoreSample(_Strict):
    image: Encoded
    prompt: Text | None = None
    metadata: Metadata = Metadata()


class ScoreRequest(_Strict):
    samples: list[ScoreSample] = Field(max_length=MAX_IMAGES)
    weights: dict[Text, float] | None = Field(
        default=None, description="Dimensions to average, in place of the stored fusion."
    )

    def decoded(self) -> list[Sample]:
        return [_sample(each, f"samples[{index}]") for index, each in enumerate(self.samples)]


class ComputeRequest(BaseModel):
    """Flow-Factory's call. An edit's source is its first condition image."""

    prompt: list[Text] = Field(max_length=MAX_IMAGES)
    image: list[Encoded] = Field(max_length=MAX_IMAGES)
    condition_images: list[list[Encoded] | None] | None = None
    video: None = None
    condition_videos: None = None

    def decoded(self, with_source: bool) -> list[Sample]:
        conditions = self.condition_images or [None] * len(self.image)
        for name, values in (("prompts", self.prompt), ("lists of condition images", conditions)):
            if len(values) != len(self.image):
                raise InputError(f"There are {len(self.image)} images and {len(values)} {name}. Give one for each.")
        return [
            Sample(
                _decode(image, f"image[{index}]"),
                prompt,
                {"source": _decode(own[0], f"condition_images[{index}][0]")} if own and with_source else {},
            )
            for index, (image, prompt, own) in enumerate(zip(self.image, self.prompt, conditions, strict=True))
        ]


def _sample(given: ScoreSample, place: str) -> Sample:
    metadata: dict[str, Any] = given.metadata.model_dump(exclude_none=True)
    if "source" in metadata:
        metadata["source"] = _decode(metadata["source"], f"{place}.metadata.source")
    if "masks" in metadata:
        masks = metadata["masks"]
        metadata["masks"] = [None if mask is None else _decode(mask, f"{place}.metadata.masks") for mask in masks]
    return Sample(_decode(given.image, f"{place}.image"), given.prompt, metadata)


def _decode(text: str, place: str) -> bytes:
    """The pixels are checked and dropped, so a bad image is refused at once and a waiting one stays small."""
    try:
        data = base64.b64decode("".join(text.rpartition("base64,")[2].split()), validate=True)
    except ValueError:
        raise InputError(f"{place} is not base64. Send the image's bytes; paths and URLs are never opened.") from None
    try:
        read_image(data)
    except InputError as error:
        raise InputError(f"{place}: {error}") from None
    return data
