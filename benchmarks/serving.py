"""A real server on loopback: ``sa-iqa serve`` in a process, or a loaded reward on a thread."""

import socket
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, Any, NamedTuple

import uvicorn

from sa_iqa.integrations.server.app import create_app
from sa_iqa.rewards.base import Reward


class Server(NamedTuple):
    url: str
    process: subprocess.Popen[str]


@contextmanager
def serving(*arguments: object, port: int = 0, log: IO[Any] | int | None = None) -> Iterator[Server]:
    command = [sys.executable, "-m", "sa_iqa", "serve", *map(str, arguments), "--port", str(port)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=log, text=True) as process:
        try:
            if not (process.stdout and (line := process.stdout.readline())):
                raise RuntimeError("The server did not start.")
            yield Server(line.split()[-1].removesuffix("/docs."), process)
        finally:
            process.kill()


@contextmanager
def serving_here(reward: Reward, **limits: Any) -> Iterator[str]:
    server = uvicorn.Server(uvicorn.Config(create_app(reward, **limits), log_config=None, timeout_graceful_shutdown=5))
    with socket.create_server(("127.0.0.1", 0)) as listener:
        (thread := threading.Thread(target=server.run, args=([listener],))).start()
        try:
            yield f"http://127.0.0.1:{listener.getsockname()[1]}"
        finally:
            server.should_exit = True
            thread.join()
