"""Keeping out other people, other sites and oversized requests."""

from collections.abc import Iterable
from secrets import compare_digest

from starlette.datastructures import Headers, MutableHeaders
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, PlainTextResponse, RedirectResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

MOST_REQUEST_BYTES = 4 * 1000**2

_REPLY_HEADERS = {
    "content-security-policy": (
        "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "cross-origin-resource-policy": "same-origin",
    "referrer-policy": "same-origin",
    "x-content-type-options": "nosniff",
}
_COOKIE_SECONDS = 400 * 24 * 60 * 60
"""The longest that browsers allow."""
_ASK_FOR_THE_SECRET = (
    "This studio is private. Open the whole address that the command tilewright studio printed, "
    "or scan its QR code."
)
_LOCKED_PAGE = (
    '<!doctype html><meta name="viewport" content="width=device-width">'
    f"<title>Tilewright</title><p>{_ASK_FOR_THE_SECRET}"
)


class Guard:
    """Middleware that admits only the owner, and only from the studio's own page.

    As in Jupyter, the printed address carries the secret, which is then kept in a cookie. Other
    sites can make the owner's browser call this computer, so their requests are refused too.
    """

    def __init__(self, app: ASGIApp, secret: str, hosts: Iterable[str], port: int) -> None:
        self._app = app
        self._secret = secret
        self._cookie = f"tilewright-{port}"
        suffix = "" if port == 80 else f":{port}"
        self._hosts = {f"{host}{suffix}" for host in (*hosts, "localhost")}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.update(_REPLY_HEADERS)
                headers.setdefault("cache-control", "no-cache")
            await send(message)

        await self._responder(Request(scope))(scope, receive, send_guarded)

    def _responder(self, request: Request) -> ASGIApp:
        if not self._is_own(request.scope):
            return PlainTextResponse("The studio only answers its own page.", 403)
        is_front_page = request.scope["path"] == "/"
        if is_front_page and self._is_secret(request.query_params.get("token", "")):
            welcome = RedirectResponse("/", 303)  # which takes the secret out of the address bar
            welcome.set_cookie(self._cookie, self._secret, _COOKIE_SECONDS, httponly=True)
            return welcome
        if self._is_secret(request.cookies.get(self._cookie, "")):
            return self._app
        if is_front_page:
            return HTMLResponse(_LOCKED_PAGE, 403)
        return JSONResponse({"message": _ASK_FOR_THE_SECRET}, 403)

    def _is_secret(self, offered: str) -> bool:
        return compare_digest(offered.encode(), self._secret.encode())

    def _is_own(self, scope: Scope) -> bool:
        headers = Headers(scope=scope)
        host = headers.get("host", "")
        is_foreign = headers.get("sec-fetch-site", "none") not in ("same-origin", "none")
        return (
            host in self._hosts
            and headers.get("origin", f"http://{host}") == f"http://{host}"
            and (scope["path"] == "/" or not is_foreign)
        )


async def bounded_body(request: Request, most: int = MOST_REQUEST_BYTES) -> bytes:
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > most:
            limit = f"{most // 1000**2} MB"
            raise HTTPException(413, f"This is past the studio's limit of {limit}.")
    return bytes(body)
