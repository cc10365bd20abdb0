"""A judge behind an OpenAI-compatible URL. The ``openai`` package retries, and waits as ``Retry-After`` says."""

import base64
import io
import os
import threading
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from typing import Any
from weakref import WeakValueDictionary

from PIL import Image
from pydantic import ValidationError

from sa_iqa.errors import InputError, require_extra
from sa_iqa.rewards.faults import Unavailable
from sa_iqa.rewards.judge.asking import Answer, Ask, Judge, either
from sa_iqa.rewards.judge.replies import Reply
from sa_iqa.rewards.judge.settings import JudgeSettings
from sa_iqa.settings import require

_ATTEMPTS = 4
"""At an answer that names a level."""
_AHEAD = 3
"""This many questions wait for each request under way, so that one slow answer leaves no place idle."""
_LOGPROBS = {"logprobs": True, "top_logprobs": 20}
"""OpenAI allows no more, and by default nor does vLLM."""
_DEFAULTS = {"temperature": 0, "max_completion_tokens": 32}


class RemoteJudge(Judge):
    def __init__(self, settings: JudgeSettings) -> None:
        require_extra("judge", "A judge at a url", "openai")
        import openai

        super().__init__(settings)
        self._variable = settings.key_variable
        self._key = key = os.environ.get(self._variable, "").strip() if self._variable else ""
        require(key or not settings.api_key_env, f"api_key_env names {self._variable}, which is not set. Export it.")
        require(key.isascii() and key.isprintable(), f"{self._variable} holds more than printable ASCII. Correct it.")
        self._client = openai.OpenAI(
            base_url=settings.url, api_key=key or "none", timeout=settings.timeout, max_retries=settings.retries
        )
        self.batch_size, self._places = settings.concurrency, threading.Semaphore(settings.concurrency)
        self._asking = WeakValueDictionary[Path, Any]()
        self._gives_logprobs: bool | None = None
        self._refuses_logprobs = False

    def __reduce__(self) -> tuple[Any, ...]:
        """A copy reads the key from its own environment."""
        return RemoteJudge, (self.settings,)

    def answers(self, asks: Iterable[Ask | InputError]) -> Iterator[Answer | InputError]:
        pool, pending = ThreadPoolExecutor(self.batch_size), deque[Future[Answer | InputError]]()
        try:
            for ask in asks:
                pending.append(pool.submit(self._answer, ask))
                if len(pending) > _AHEAD * self.batch_size:
                    yield pending.popleft().result()
            while pending:
                yield pending.popleft().result()
        finally:
            pool.shutdown(cancel_futures=True)  # The requests under way are paid for, so they end and are kept.

    def _answer(self, ask: Ask | InputError) -> Answer | InputError:
        if isinstance(ask, InputError):
            return ask
        content = [*map(_image_part, ask.images), {"type": "text", "text": f"{ask.text}\n{_how(ask.words)}"}]
        file = self._file_of(self.settings.url, self.settings.model, self.settings.request, content)
        with self._counting:
            turn = self._asking.setdefault(file, threading.Lock())
        with turn:  # A second copy of an image waits for the first one's answer.
            try:
                return self._recall(file) or self._remember(file, self._ask(content, ask.words))
            except Unavailable:
                raise
            except InputError as error:
                return InputError(str(error))  # The traceback would keep the images alive.

    def _ask(self, content: list[dict[str, Any]], words: Sequence[str]) -> Answer:
        for attempt in range(_ATTEMPTS):
            # With no sampling, the very same request would mostly get the same reply.
            again = [{"type": "text", "text": f"\nWrite nothing else. {_how(words)}"}] * (attempt > 1)
            structured = self._gives_logprobs is False or attempt > 1
            if (reply := self._send(content + again, _answer_format(words) if structured else {})) is None:
                last = "was no chat completion"
                continue
            if answer := reply.answer(words):
                return answer
            last = f"was {self._shown(reply.text)!r}"
            if reply.choices[0].finish_reason == "length":
                last += ", cut short. A model that reasons needs more, as in request: {max_completion_tokens: 4000}"
        raise InputError(f"{self.settings.model} named no level in {_ATTEMPTS} replies. The last {last}.")

    def _send(self, content: list[dict[str, Any]], fields: dict[str, Any]) -> Reply | None:
        import openai

        fields = _DEFAULTS | ({} if self._refuses_logprobs else _LOGPROBS) | fields
        body = {name: value for name, value in (fields | self.settings.request).items() if value is not None}
        messages: Any = [{"role": "user", "content": content}]
        try:
            with self._places:
                response = self._client.chat.completions.with_raw_response.create(
                    model=self.settings.model, messages=messages, extra_body=body
                )
        except openai.APIError as error:
            status, message = getattr(error, "status_code", None), self._shown(error.message)
            unreachable = type(error.__cause__).__name__ in ("ConnectError", "ConnectTimeout")
            about_logprobs = "logprobs" in error.message and "logprobs" in fields
        else:
            return self._read(response.http_response.content)
        # The library's error holds the request's headers, so ours is raised apart from it.
        if status in (400, 403, 422) and about_logprobs:
            self._refuses_logprobs, self._gives_logprobs = True, False
            return None
        raise self._failure(status, message, unreachable)

    def _read(self, body: bytes) -> Reply | None:
        self._count(requests=1)
        try:
            reply = Reply.model_validate_json(body)
        except ValidationError:
            return None
        self._count(**{name: tokens or 0 for name, tokens in reply.usage or ()})
        with self._counting:
            self._gives_logprobs = self._gives_logprobs or bool(reply.tokens)
        return reply

    def _failure(self, status: int | None, message: str, unreachable: bool) -> InputError:
        url, tries = self.settings.url, f"{1 + self.settings.retries} tries"
        if unreachable:
            return Unavailable(f"{url} could not be reached in {tries}. Start the server, or correct url.")
        if status in (401, 403):
            variable = self._variable or "a variable, which you name in api_key_env,"
            return Unavailable(f"{url} refused the key ({message}). Set {variable} to one that it accepts.")
        if status == 404:
            return Unavailable(f"{url} was not found, or has no such model ({message}). A url usually ends in /v1.")
        if status and status < 500 and status not in (408, 409, 429):
            return InputError(f"{url} refused the request ({message}). Change a field under request, or the image.")
        return InputError(
            f"{url} gave no answer in {tries} ({message}). Raise timeout or retries, or lower concurrency."
        )

    def _shown(self, text: str) -> str:
        """A server may repeat the key in what it says."""
        return " ".join((text.replace(self._key, "***") if self._key else text).split())[:300]


def _image_part(image: Image.Image) -> dict[str, Any]:
    # A PNG takes 15 times as long to write, which would cap the rate of requests.
    image.save(file := io.BytesIO(), "JPEG", quality=95, subsampling=0)
    url = f"data:image/jpeg;base64,{base64.b64encode(file.getvalue()).decode()}"
    return {"type": "image_url", "image_url": {"url": url}}


def _how(words: Sequence[str]) -> str:
    """A digit is one token in any vocabulary, so its probability can be read."""
    if len(words) == 2:
        return either(words)
    *lower, best = (f"{level} ({word})" for level, word in enumerate(words, 1))
    return f"Answer with one digit: {', '.join(lower)} or {best}."


def _answer_format(words: Sequence[str]) -> dict[str, Any]:
    level = {"type": "string", "enum": list(words)} if len(words) == 2 else {"type": "integer", "enum": [1, 2, 3, 4, 5]}
    schema = {"type": "object", "properties": {"level": level}, "required": ["level"], "additionalProperties": False}
    return {
        "response_format": {"type": "json_schema", "json_schema": {"name": "level", "strict": True, "schema": schema}}
    }
