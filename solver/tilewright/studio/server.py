"""Listening on this machine only."""

import errno
import logging
import os
import socket

import uvicorn

from ..files import Puzzle
from ..input import InputError
from .jobs import Notices
from .routes import Routes

HOST = "127.0.0.1"
_USUAL_PORTS = range(8473, 8493)
"""Tried in order, since an open tab finds a restarted studio only on the same port."""


class Studio(uvicorn.Server):
    """The studio's server. Its `address` can be opened as soon as it is made."""

    def __init__(self, puzzle: Puzzle | None = None, port: int | None = None) -> None:
        self._listener = _listen(_USUAL_PORTS if port is None else range(port, port + 1))
        port = self._listener.getsockname()[1]
        self.address = f"http://{HOST}:{port}/"
        self.routes = Routes(puzzle)
        super().__init__(
            uvicorn.Config(
                self.routes.application(port),
                lifespan="off",
                ws="none",
                log_level="warning",
                proxy_headers=False,
                timeout_graceful_shutdown=2,
            )
        )

    def serve_until_stopped(self) -> None:
        logger, notices = logging.getLogger("tilewright"), Notices(self.routes.jobs)
        logger.addHandler(notices)
        try:
            self.run([self._listener])
        finally:
            logger.removeHandler(notices)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self.routes.jobs.stop_all()
        await super().shutdown(sockets)


def _listen(ports: range) -> socket.socket:
    for port in ports:
        # Unless the protocol is named, asyncio leaves Nagle's delay of 40 ms on every reply.
        listener = socket.socket(socket.AF_INET, socket.SOCK_STREAM, socket.IPPROTO_TCP)
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, os.name == "posix")
        try:
            listener.bind((HOST, port))
            listener.listen()
        except OSError as error:
            listener.close()
            cause = "is in use" if error.errno == errno.EADDRINUSE else f"fails: {error.strerror}"
        else:
            return listener
    raise InputError(f"port {port} {cause}", "Choose another with --port.")
