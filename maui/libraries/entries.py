"""What both formats of library have in common."""

from typing import NamedTuple, Protocol

# The field, or in RIS the note, that lists the keywords that Maui added.
ADDED = "maui-keywords"


class Entry(NamedTuple):
    key: str  # may be empty, or another entry's too
    title: str
    abstract: str
    keywords: list[str]  # people's
    added: list[str]  # Maui's
    files: list[str]  # as written: paths or addresses
    links: list[str]  # its DOI and URL


class Format(Protocol):
    entries: list[Entry]
    guessed_spaces: bool  # whether it took the keywords to be separated by spaces, unasked

    def with_keywords(self, new: list[list[str]]) -> str:
        """The library's text with these keywords added to each entry, and all else as it was."""


def without(keywords: list[str], unwanted: list[str]) -> list[str]:
    folded = {keyword.casefold() for keyword in unwanted}
    return [keyword for keyword in keywords if keyword.casefold() not in folded]
