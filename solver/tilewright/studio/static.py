"""The page's own files, which a browser may keep, since their address changes when they do."""

import mimetypes
import re
from pathlib import Path

from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import BaseRoute, Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import Scope

_FOLDER = Path(__file__).with_name("page")

# Windows may register scripts as plain text, which browsers refuse to run as modules.
mimetypes.add_type("text/javascript", ".js")


class _LastingFiles(StaticFiles):
    async def get_response(self, path: str, scope: Scope) -> Response:
        response = await super().get_response(path, scope)
        response.headers["cache-control"] = "private, max-age=31536000, immutable"
        return response


def file_routes() -> list[BaseRoute]:
    return [Route("/", _front_page), Mount("/page/{edition}", _LastingFiles(directory=_FOLDER))]


def _front_page(_: Request) -> Response:
    stats = [path.stat() for path in sorted(_FOLDER.rglob("*"))]
    edition = hash(tuple((it.st_size, it.st_mtime_ns, it.st_ctime_ns) for it in stats)) % 2**48
    html = (_FOLDER / "index.html").read_text(encoding="utf-8")
    return HTMLResponse(re.sub(r'\b(href|src)="', rf"\g<0>page/{edition:x}/", html))
