"""Estimate link probability from Wikipedia's live search, for people with no dump at hand.

Search cannot see link text. So a phrase counts as linked in an article that contains it and also
links to the article of that name.
"""

import json
import re
import sqlite3
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from typing import Any

import pooch

from maui import __version__
from maui.errors import MauiError
from maui.resources.wikipedia.table import PhraseCounts, smoothed_link_probability
from maui.support.files import PathLike
from maui.support.messages import needs_extra

REQUESTS_A_MINUTE = 180  # Wikimedia allows about 200 to a client that gives contact details
_RETRIES = 5


class LiveWikipedia:
    """Sends phrases to Wikipedia. Every answer is cached, so an interrupted job resumes."""

    def __init__(
        self,
        contact: str,
        *,
        language: str = "en",
        api: str | None = None,
        cache: PathLike | None = None,
        requests_a_minute: float = REQUESTS_A_MINUTE,
    ) -> None:
        try:
            import wikipediaapi

            from maui.resources.wikipedia.transport import CarefulTransport
        except ImportError:
            raise MauiError(needs_extra("Live Wikipedia", "online")) from None
        if not re.fullmatch(r"[ -~]*(@|://)[ -~]+", contact):
            raise MauiError(
                "Wikimedia asks every client for contact details. Give your e-mail address or "
                "web page, in ASCII, with --contact or in MAUI_CONTACT."
            )
        if not re.fullmatch(r"[a-z]+(-[a-z]+)*", language):
            raise MauiError(f"'{language}' is not the code of a Wikipedia, such as en or fr.")
        self.language = language
        self._api = api or f"https://{language}.wikipedia.org/w/api.php"
        self._cache = Path(cache or pooch.os_cache("maui") / "wikipedia.sqlite")
        self._failure = wikipediaapi.WikipediaException
        self._client = wikipediaapi.Wikipedia(
            f"maui-tagger/{__version__} ({contact})",
            language,
            extra_api_params={"maxlag": 5},
            max_retries=_RETRIES,
            timeout=30,
            transport=CarefulTransport(self._api, 60 / requests_a_minute),
        )

    def lookup(self, phrase: str) -> PhraseCounts:
        # Nothing that is left can end the quotes, or act as a wildcard or a namespace.
        words = " ".join(re.sub(r"[^\w+&'’.\-]|_", " ", phrase).split())
        if not any(map(str.isalnum, words)):
            raise MauiError(f"'{phrase}' has no word to look up.")
        containing = self._hits(f'"{words}"')
        title = self._title(words) if containing else None
        linking = (
            self._hits(f'"{words}" linksto:{json.dumps(title, ensure_ascii=False)}') if title else 0
        )
        linking = min(linking, containing)
        chance = smoothed_link_probability(linking, containing) if containing else 0.0
        return PhraseCounts(phrase, containing, linking, chance, title, None)

    def _hits(self, query: str) -> int:
        def search() -> int:
            return self._client.search(query, limit=1, info=["totalhits"], what="text").totalhits

        return self._cached(f"search {query}", search)

    def _title(self, words: str) -> str | None:
        """The article of this name, after redirects."""

        def resolve() -> str | None:
            page = self._client.page(words)
            return page.title if page.exists() else None

        return self._cached(f"title {words}", resolve)

    def _cached(self, question: str, ask: Callable[[], Any]) -> Any:
        key = f"{self._api} {question}"
        try:
            self._cache.parent.mkdir(parents=True, exist_ok=True)
            with closing(sqlite3.connect(self._cache)) as cache, cache:
                cache.execute(
                    "CREATE TABLE IF NOT EXISTS answers (question TEXT PRIMARY KEY, answer)"
                )
                if row := cache.execute(
                    "SELECT answer FROM answers WHERE question = ?", [key]
                ).fetchone():
                    return row[0]
                answer = ask()
                cache.execute("REPLACE INTO answers VALUES (?, ?)", [key, answer])
                return answer
        except sqlite3.Error as error:
            raise MauiError(
                f"{self._cache}: not a usable cache ({error}). Name another with --cache."
            ) from None
        except self._failure as error:
            raise MauiError(
                f"{self._api}: no answer ({error}). Earlier answers are cached, so run the same "
                "command again later to resume."
            ) from None
