"""What is refused before a body is parsed: a wrong token, too many bytes, or more than the queue holds."""

import asyncio
import hmac
import logging

from starlette.datastructures import Headers
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

log = logging.getLogger(__name__)

_BODIES_HELD = 4
"""The waiting requests together hold at most this many bodies of the largest size."""
_STALL_SECONDS = 60


def refusal(status: int, cause: str, headers: dict[str, str] | None = None) -> JSONResponse:
    """Flow-Factory's client does not show a refusal's body, so the cause is logged too."""
    log.warning("Answered %d: %s", status, ascii(cause)[1:-1])
    return JSONResponse({"error": cause.encode(errors="replace").decode()}, status, headers)


class Guard:
    def __init__(self, app: ASGIApp, token: str | None, max_body: int, max_queue: int) -> None:
        self._app, self._token, self._max_body, self._max_queue = app, token, max_body, max_queue
        self._requests = self._bytes = 0

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http" or scope["method"] != "POST":
            return await self._app(scope, receive, send)
        headers = Headers(scope=scope)
        # A body of unstated length may be as long as any.
        size = self._max_body if "transfer-encoding" in headers else int(headers.get("content-length", 0))
        if refused := self._refuse(headers, size):
            return await refused(scope, receive, send)
        self._requests, self._bytes = self._requests + 1, self._bytes + size
        try:
            await self._serve(scope, receive, send)
        finally:
            self._requests, self._bytes = self._requests - 1, self._bytes - size

    def _refuse(self, headers: Headers, size: int) -> JSONResponse | None:
        scheme, _, given = headers.get("authorization", "").partition(" ")
        if self._token and not (
            scheme.lower() == "bearer" and hmac.compare_digest(given.encode(), self._token.encode())
        ):
            return refusal(
                401, "Send the server's token as Authorization: Bearer TOKEN.", {"WWW-Authenticate": "Bearer"}
            )
        if size > self._max_body:
            return self._too_large()
        if self._requests >= self._max_queue or self._bytes + size > _BODIES_HELD * self._max_body:
            return refusal(429, "The queue is full. Try again shortly.", {"Retry-After": "1"})
        return None

    def _too_large(self) -> JSONResponse:
        return refusal(413, f"The body is over the limit of {self._max_body:,} bytes. Send fewer images at a time.")

    async def _serve(self, scope: Scope, receive: Receive, send: Send) -> None:
        body, more = bytearray(), True
        while more:
            try:
                message = await asyncio.wait_for(receive(), _STALL_SECONDS)
            except TimeoutError:
                return await refusal(408, "The body stopped arriving.", {"Connection": "close"})(scope, receive, send)
            if message["type"] == "http.disconnect":
                return None
            body += message.get("body", b"")
            more = message.get("more_body", False)
            if len(body) > self._max_body:
                return await self._too_large()(scope, receive, send)
        pending: list[Message] = [{"type": "http.request", "body": bytes(body)}]
        del body

        async def replay() -> Message:
            return pending.pop() if pending else await receive()

        await self._app(scope, replay, send)
