"""The page's routes. They all lie under its token, and answer only the page itself."""

import hmac
import threading
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any
from urllib.parse import urlsplit

from fastapi import FastAPI, Query, Request
from fastapi.responses import JSONResponse, Response
from pydantic import AfterValidator, BaseModel
from starlette.datastructures import Headers, MutableHeaders
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from sa_iqa.errors import InputError
from sa_iqa.integrations.server.guard import Guard
from sa_iqa.rate.pictures import Size, render
from sa_iqa.rate.session import Session
from sa_iqa.rate.study import FEWEST_TO_LEARN, Answer, printable, rater_name, short_path
from sa_iqa.rate.table import Conflict

_PAGE = Path(__file__).parent / "page"
_LOOPBACK = ("127.0.0.1", "localhost", "::1")
_MOST_BYTES, _MOST_POSTS, _DECODED_AT_ONCE = 4096, 64, 3
_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; "
    "img-src 'self' blob:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}

Rater = Annotated[str, AfterValidator(rater_name)]


class Given(BaseModel):
    rater: Rater
    item: str
    dimension: str
    answer: Answer | None
    """None takes one back."""
    before: Answer | None = None


class Skip(BaseModel):
    rater: Rater
    item: str | None
    skipped: bool


def create_app(session: Session, token: str) -> ASGIApp:
    app, study = FastAPI(openapi_url=None), session.study
    decoding = threading.Semaphore(_DECODED_AT_ONCE)

    @app.get("/study")
    def describe() -> JSONResponse:
        asked = {"dimensions": study.dimensions, "pairs": study.pairs, "edits": study.edits, "fewest": FEWEST_TO_LEARN}
        return JSONResponse(asked | {"table": printable(short_path(study.table)), "rater": session.rater})

    @app.get("/queue")
    def queue(rater: Annotated[Rater, Query()]) -> JSONResponse:
        return JSONResponse(session.queue(rater) | {"rater": rater})

    @app.post("/answer")
    def answer(given: Given) -> JSONResponse:
        session.answer(given.item, given.rater, given.dimension, given.answer, given.before)
        return queue(given.rater)

    @app.post("/skip")
    def skip(given: Skip) -> JSONResponse:
        session.skip(given.item, given.rater, given.skipped)
        return queue(given.rater)

    @app.get("/status")
    def status() -> JSONResponse:
        return JSONResponse(session.status())

    @app.post("/save")
    def save() -> JSONResponse:
        session.save()
        return status()

    @app.get("/review")
    def review(rater: Annotated[Rater, Query()]) -> JSONResponse:
        return JSONResponse(session.review(rater))

    @app.get("/image/{item}/{place}")
    def image(item: str, place: int, size: Size = "screen") -> Response:
        path = session.file(item, place)
        try:
            with decoding:
                picture = render(path, size)
        except InputError as error:
            session.pass_over(path, error)
            return _refusal(410, str(error))
        return Response(picture.content, 200, {"X-Size": "{} {}".format(*picture.size)}, picture.media_type)

    def refuse(kind: type[Exception], code: int, cause: Callable[[Any], str] = str) -> None:
        def handle(_: Request, error: Exception) -> Response:
            return _refusal(code, cause(error))

        app.add_exception_handler(kind, handle)

    refuse(InputError, 400)
    refuse(LookupError, 404, lambda _: "That image is not among the listed ones. Reload the page.")
    refuse(Conflict, 409, lambda _: "It was answered otherwise meanwhile, as in another tab. That answer stays.")
    refuse(OSError, 507)
    app.mount("/", StaticFiles(directory=_PAGE, html=True))
    return OwnPageOnly(Guard(app, None, _MOST_BYTES, _MOST_POSTS), token)


def _refusal(status: int, cause: str) -> JSONResponse:
    return JSONResponse({"error": printable(cause)}, status)


class OwnPageOnly:
    """The token is the first part of every path. A cookie would also go to every other port of this machine."""

    def __init__(self, app: ASGIApp, token: str) -> None:
        self._app, self._root = app, f"/{token}"

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send) if scope["type"] == "lifespan" else None

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        root = "/".join(scope["path"].split("/", 2)[:2])
        if not _is_from_own_page(Headers(scope=scope)):
            app: ASGIApp = _refusal(403, "Only the rating page may ask this, at 127.0.0.1 or localhost.")
        elif not hmac.compare_digest(root.encode(errors="replace"), self._root.encode()):
            app = _refusal(401, "Open the whole address that sa-iqa rate printed. Each start has a new one.")
        else:
            app, scope = self._app, {**scope, "root_path": self._root}
        await app(scope, receive, send_with_headers)


def _is_from_own_page(headers: Headers) -> bool:
    """Any port will do, for a tunnel. Another name for the host is a site that has pointed its name here."""
    host = headers.get("host", "")
    try:
        if urlsplit(f"//{host}").hostname not in _LOOPBACK:
            return False
    except ValueError:
        return False
    is_link = headers.get("sec-fetch-dest") == "document"
    is_own = headers.get("sec-fetch-site", "none") in ("none", "same-origin")
    return headers.get("origin", f"http://{host}") == f"http://{host}" and (is_own or is_link)
