"""Taking a port, and serving on it until a signal comes."""

import signal
import socket

import uvicorn
from fastapi import FastAPI

from sa_iqa.errors import InputError


def bind(host: str, port: int) -> socket.socket:
    """Take the port before the model loads. Until :func:`serve` listens, a connection is refused, not kept waiting."""
    listener = socket.socket(socket.AF_INET6 if ":" in host else socket.AF_INET, proto=socket.IPPROTO_TCP)
    listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    try:
        listener.bind((host, port))
    except OSError as error:
        listener.close()
        raise InputError(f"Cannot serve on {host}:{port}: {error.strerror}. Choose another --host or --port.") from None
    return listener


def serve(app: FastAPI, listener: socket.socket) -> None:
    # uvicorn finishes the accepted requests and then raises the signal again, which would look like a crash.
    signal.signal(signal.SIGTERM, lambda *_: None)
    uvicorn.Server(uvicorn.Config(app, log_level="warning", access_log=False)).run([listener])
