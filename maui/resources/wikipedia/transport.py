"""Stand between wikipedia-api and the network: keep a polite pace, and let no error pass as data.

MediaWiki reports errors in replies with status 200, and the library reads those as zero hits.
"""

import math
import time
from email.utils import parsedate_to_datetime

import httpx

from maui.errors import MauiError

_PASSING_ERRORS = (
    "maxlag",
    "ratelimited",
    "cirrussearch-too-busy",
    "cirrussearch-backend",
    "internal",
)


class CarefulTransport(httpx.HTTPTransport):
    def __init__(self, api: str, interval: float) -> None:
        super().__init__()
        if not api.startswith(("http://", "https://")):
            raise MauiError(f"{api}: not the address of an API, such as https://host/w/api.php.")
        self._api, self._interval, self._next_turn = httpx.URL(api), interval, 0.0

    def handle_request(self, request: httpx.Request) -> httpx.Response:
        time.sleep(max(0.0, self._next_turn - time.monotonic()))
        self._next_turn = time.monotonic() + self._interval
        request.url = self._api.copy_with(query=request.url.query)
        request.headers["Host"] = self._api.netloc.decode()
        response = super().handle_request(request)
        response.read()
        if response.status_code in (429, 503) or self._is_unfinished(request, response):
            # The library obeys Retry-After only with this status, and only in seconds.
            return httpx.Response(429, headers=_wait(response.headers.get("Retry-After", "")))
        return response

    def _is_unfinished(self, request: httpx.Request, response: httpx.Response) -> bool:
        """Whether the reply holds no true answer, although asking again may bring one."""
        if response.status_code != 200:
            return False
        try:
            reply = response.json()
        except ValueError:
            reply = None
        is_search = request.url.params.get("list") == "search"
        match reply:
            case {"error": {"code": str(code)} as error}:
                if code.startswith(_PASSING_ERRORS):
                    return True
                raise MauiError(f"{self._api}: refused a request: {error.get('info', code)}")
            case {"query": {"searchinfo": {"totalhits": int()}}} if is_search:
                return "timed out" in str(reply.get("warnings", ""))
            case {"query": {"pages": dict()}} if not is_search:
                return False
        raise MauiError(
            f"{self._api}: the reply holds no count. Check that this is a MediaWiki API."
        )


def _wait(retry_after: str) -> dict[str, str]:
    try:
        seconds = parsedate_to_datetime(retry_after).timestamp() - time.time()
    except ValueError:
        return {"Retry-After": retry_after}
    return {"Retry-After": str(max(math.ceil(seconds), 0))}
