"""What the commands that listen on a port share."""

import signal
import socket
from typing import Any

from sa_iqa.errors import InputError


def bind(host: str, port: int, fix: str = "Choose another --host or --port.") -> socket.socket:
    """Take the port before anything slow. Until it listens, a connection is refused, not kept waiting."""
    listener = socket.socket(socket.AF_INET6 if ":" in host else socket.AF_INET, proto=socket.IPPROTO_TCP)
    listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    try:
        listener.bind((host, port))
    except OSError as error:
        listener.close()
        raise InputError(f"Cannot serve on {host}:{port}: {error.strerror}. {fix}") from None
    return listener


def run_server(app: Any, listener: socket.socket) -> None:
    import uvicorn

    # uvicorn finishes the accepted requests and then raises the signal again, which would look like a crash.
    signal.signal(signal.SIGTERM, lambda *_: None)
    uvicorn.Server(uvicorn.Config(app, log_level="warning", access_log=False)).run([listener])
