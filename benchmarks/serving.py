"""A real ``sa-iqa serve`` process on loopback."""

import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, Any, NamedTuple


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
