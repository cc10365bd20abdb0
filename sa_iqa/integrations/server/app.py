"""The routes."""

import asyncio
import base64
import logging
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from torchvision.transforms.functional import to_tensor

from sa_iqa import __version__
from sa_iqa.errors import InputError, first_few, reason
from sa_iqa.images.intake import read_image
from sa_iqa.integrations.server.guard import Guard, refusal
from sa_iqa.integrations.server.payloads import MAX_IMAGES, ComputeRequest, ScoreRequest
from sa_iqa.integrations.server.worker import Worker
from sa_iqa.integrations.trainers import AlarmLog
from sa_iqa.rewards.base import Outcome, Reward, Sample
from sa_iqa.tasks.rating.reward import RewardModel

log = logging.getLogger(__name__)

_DECODERS = 4
_MAX_GRADIENT_PIXELS = 2**25
"""In one request. The answer takes 16 bytes for each."""


def create_app(reward: Reward, token: str | None, max_body: int, max_queue: int, batch_size: int) -> FastAPI:
    app = FastAPI(title="sa-iqa", version=__version__, redoc_url=None)
    app.add_middleware(Guard, token=token, max_body=max_body, max_queue=max_queue)
    for kind in (InputError, RequestValidationError, HTTPException, Exception):
        app.add_exception_handler(kind, _refuse)
    worker, decoders, alarms = Worker(reward._outcomes, batch_size), ThreadPoolExecutor(_DECODERS), AlarmLog()

    async def decode(work: Callable[[], list[Sample]]) -> list[Sample]:
        return await asyncio.get_running_loop().run_in_executor(decoders, work)

    def answer(outcomes: Sequence[Outcome], weights: dict[str, float] | None) -> dict[str, Any]:
        rewards, info = reward._report(outcomes, weights)
        alarms.note(info)
        return {"rewards": rewards.tolist()} | info

    @app.get("/health")
    async def health() -> dict[str, Any]:
        """What is served, which metadata it reads, and a request's limits. It needs no token."""
        about = {"status": "ok", "kind": reward._KIND, "dimensions": reward.dimensions, "metadata": reward._KEYS}
        return about | {"max_images": MAX_IMAGES, "max_body_bytes": max_body}

    @app.post("/compute")
    async def compute(request: ComputeRequest) -> dict[str, list[float]]:
        """The fused `rewards`, from 0 to 1, as Flow-Factory calls for them."""
        samples = await decode(partial(request.decoded, "source" in reward._KEYS))
        return {"rewards": answer(await worker.score(samples), None)["rewards"]}

    @app.post("/score")
    async def score(request: ScoreRequest) -> dict[str, Any]:
        """The `rewards`, with each of the `dimensions`, the hacking `alarms`, and an edit's or a pair's `results`."""
        return answer(await worker.score(await decode(request.decoded)), request.weights)

    @app.post("/gradient")
    async def gradient(request: ScoreRequest) -> dict[str, Any]:
        """As `/score`, with each reward's gradient by its pixels: little-endian float32 CHW, in base64."""
        if not isinstance(reward, RewardModel):
            raise InputError("Only rated dimensions have gradients. Edits and scale are measured on masks.")
        samples = await decode(request.decoded)
        outcomes, gradients = await worker.alone(partial(_gradients, reward, samples, request.weights))
        return answer(outcomes, request.weights) | {"gradients": gradients}

    return app


def _gradients(
    model: RewardModel, samples: Sequence[Sample], weights: dict[str, float] | None
) -> tuple[list[Outcome], list[str]]:
    outcomes, gradients, pixel_count = [], [], 0
    for sample in samples:
        image = read_image(sample.image)
        if (pixel_count := pixel_count + image.width * image.height) > _MAX_GRADIENT_PIXELS:
            raise InputError(f"Gradients are limited to {_MAX_GRADIENT_PIXELS:,} pixels a request. Send fewer images.")
        pixels = to_tensor(image)[None].requires_grad_()
        rewards, own = model._with_gradients(pixels, sample.prompt, weights)
        rewards.backward()
        outcomes += own
        gradients.append(base64.b64encode(pixels.grad.numpy().astype("<f4").tobytes()).decode())
    return outcomes, gradients


async def _refuse(request: Request, error: Exception) -> Any:
    if isinstance(error, InputError):
        return refusal(400, str(error))
    if isinstance(error, HTTPException):
        return refusal(error.status_code, error.detail)
    if not isinstance(error, RequestValidationError):
        return refusal(500, f"The model failed: {reason(error)}.")
    if isinstance(error.body, bytes):
        return refusal(415, "Send JSON, with the header Content-Type: application/json.")
    faults = [
        f"the body is not valid JSON ({each['ctx']['error']})"
        if each["type"] == "json_invalid"
        else f"{'.'.join(map(str, each['loc']))[:100]}: {each['msg']}"
        for each in error.errors()
    ]
    return refusal(400, f"Bad request: {first_few(faults, '; ')}.")
