"""The server, which listens on this computer only unless it is given a second address."""

import errno
import logging
import os
import socket
from contextlib import ExitStack

import uvicorn

from ..files import Puzzle
from ..input import InputError
from .guard import Guard
from .jobs import Notices
from .routes import Routes

LOOPBACK = "127.0.0.1"
_USUAL_PORTS = range(8473, 8493)
"""Tried in order, since an open tab finds a restarted studio only on the same port."""


class Studio(uvicorn.Server):
    """The studio's server. Its `entrance` can be opened as soon as it is made."""

    def __init__(
        self,
        secret: str,
        puzzle: Puzzle | None = None,
        port: int | None = None,
        host: str = LOOPBACK,
    ) -> None:
        hosts = list(dict.fromkeys([LOOPBACK, host]))
        self._listeners = _listen(hosts, _USUAL_PORTS if port is None else range(port, port + 1))
        self._secret = secret
        self.port: int = self._listeners[0].getsockname()[1]
        self.address = f"http://{LOOPBACK}:{self.port}/"
        self.routes = Routes(puzzle)
        super().__init__(
            uvicorn.Config(
                Guard(self.routes.application(), secret, hosts, self.port),
                lifespan="off",
                ws="none",
                log_level="warning",
                proxy_headers=False,
                timeout_graceful_shutdown=2,
            )
        )

    def entrance(self, host: str = LOOPBACK) -> str:
        """The address with the secret in it, which lets a browser in."""
        return f"http://{host}:{self.port}/?token={self._secret}"

    def serve_until_stopped(self) -> None:
        logger, notices = logging.getLogger("tilewright"), Notices(self.routes.jobs)
        logger.addHandler(notices)
        try:
            self.run(self._listeners)
        finally:
            logger.removeHandler(notices)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self.routes.jobs.stop_all()
        await super().shutdown(sockets)


def _listen(hosts: list[str], ports: range) -> list[socket.socket]:
    """A socket for each host, on the first port that is free on them all."""
    for port in ports:
        with ExitStack() as opened:
            listeners = [opened.enter_context(_socket()) for _ in hosts]
            try:
                for host, listener in zip(hosts, listeners, strict=True):
                    listener.bind((host, port))
                    listener.listen()
                    port = listener.getsockname()[1]  # the system chooses in place of 0
            except OSError as error:
                if error.errno == errno.EADDRNOTAVAIL:
                    cure = "Name one of its own, or let --phone find it."
                    raise InputError(f"{host} is not an address of this computer", cure) from None
                is_in_use = error.errno == errno.EADDRINUSE
                cause = "is in use" if is_in_use else f"fails: {error.strerror}"
            else:
                opened.pop_all()
                return listeners
    raise InputError(f"port {port} {cause}", "Choose another with --port.")


def _socket() -> socket.socket:
    # Unless the protocol is named, asyncio leaves Nagle's delay of 40 ms on every reply.
    listener = socket.socket(socket.AF_INET, socket.SOCK_STREAM, socket.IPPROTO_TCP)
    listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, os.name == "posix")
    return listener
