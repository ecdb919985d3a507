"""Who may talk to the service, and how much they may send."""

import base64
import binascii
import ipaddress
import secrets
from collections.abc import Mapping
from http import HTTPStatus

from starlette.datastructures import Headers, MutableHeaders
from starlette.exceptions import HTTPException
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

MAX_BODY_BYTES = 100 * 10**6
PROBLEM = "application/problem+json"
_TOO_LARGE = (
    f"The request is larger than the limit of {MAX_BODY_BYTES // 10**6} MB. Send less at once."
)
_HEADERS = {
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
    "Cache-Control": "no-store",
}


def problem(status: int, detail: str, headers: Mapping[str, str] | None = None) -> JSONResponse:
    body = {
        "type": "about:blank",
        "title": HTTPStatus(status).phrase,
        "status": status,
        "detail": detail.encode(errors="backslashreplace").decode(),  # it may quote a surrogate
    }
    return JSONResponse(body, status, headers, PROBLEM)


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host.strip("[]")).is_loopback
    except ValueError:
        return host.lower() == "localhost"


class Guard:
    def __init__(self, app: ASGIApp, token: str | None) -> None:
        self._app, self._token = app, token

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        received = 0

        async def receive_within_limit() -> Message:  # for a body that does not state its length
            nonlocal received
            message = await receive()
            if (received := received + len(message.get("body", b""))) > MAX_BODY_BYTES:
                raise HTTPException(413, _TOO_LARGE)
            return message

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        app = self._refusal(Headers(scope=scope), scope["path"]) or self._app
        return await app(scope, receive_within_limit, send_with_headers)

    def _refusal(self, headers: Headers, path: str) -> JSONResponse | None:
        host = headers.get("host", "")
        name = host if host.endswith("]") else host.rsplit(":", 1)[0]
        # Without a token, a foreign name could be a web site's own, pointed at this machine.
        if not self._token and not is_loopback(name):
            return problem(403, "Reach this service as localhost, or start it with a token.")
        origin = headers.get("origin")
        is_foreign = origin is not None and origin.partition("://")[2] != host
        is_embedded = headers.get("sec-fetch-site") in (
            "cross-site",
            "same-site",
        ) and path.startswith("/v1")
        if is_foreign or is_embedded:
            return problem(403, "Pages from other sites may not use this service.")
        if self._token and not secrets.compare_digest(_presented(headers), self._token.encode()):
            detail = "Send the token as a bearer token, or as the password with any user name."
            return problem(401, detail, {"WWW-Authenticate": 'Basic realm="maui", charset="UTF-8"'})
        length = headers.get("content-length", "")
        return (
            problem(413, _TOO_LARGE)
            if length.isdecimal() and int(length) > MAX_BODY_BYTES
            else None
        )


def _presented(headers: Headers) -> bytes:
    scheme, _, value = headers.get("authorization", "").partition(" ")
    if scheme.lower() != "basic":
        return value.encode("latin-1") if scheme.lower() == "bearer" else b""
    try:
        return base64.b64decode(value).partition(b":")[2]
    except (binascii.Error, ValueError):
        return b""
