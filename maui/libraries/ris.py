"""Read RIS, and add keywords to it by inserting lines."""

import html
import re
from typing import Any

import rispy

from maui.errors import CorpusError
from maui.libraries.entries import ADDED, Entry, without

# Some programs, and word processors, change the spaces and the dash after a tag.
_TAG = re.compile(r"(?<![^\r\n])[ \t]*([A-Z][A-Z0-9])[ \xa0]{1,2}[-–—](?: |\xa0|(?=[\r\n]|\Z))")
_LISTS = [*rispy.LIST_TYPE_TAGS, "L1", "L2", "L4", "AB", "N2"]


class Ris:
    guessed_spaces = False

    def __init__(self, text: str, name: str, separator: str | None) -> None:
        self._text, self._separator = text, separator or ";"
        records = rispy.loads(
            re.sub(r"\r\n?", "\n", _TAG.sub(r"\1  - ", text)) + "\n", list_tags=_LISTS
        )
        tags = _TAG.findall(text)
        # The parser drops or merges unfinished entries in silence.
        if not len(records) == tags.count("TY") == tags.count("ER"):
            raise CorpusError(
                f"{name}: an entry lacks its first line (TY) or its last (ER). Export it again."
            )
        self.entries = list(map(self._entry, records))

    def with_keywords(self, new: list[list[str]]) -> str:
        newline, remaining = re.findall(r"\r\n?|\n", self._text)[0], iter(new)

        def before_end(end: re.Match[str]) -> str:
            if end[1] != "ER":
                return end[0]
            keywords = [keyword.replace(";", " ") for keyword in next(remaining)]
            lines = [f"KW  - {keyword}" for keyword in keywords]
            note = [f"N1  - {ADDED}: {'; '.join(keywords)}"] if keywords else []
            return newline.join([*lines, *note, end[0]])

        return _TAG.sub(before_end, self._text)

    def _entry(self, record: dict[str, Any]) -> Entry:
        def values(*names: str) -> list[str]:
            found = (record[name] for name in names if name in record)
            return [
                item for value in found for item in (value if isinstance(value, list) else [value])
            ]

        def split(cells: list[str], separator: str) -> list[str]:
            return [
                word for cell in cells for piece in cell.split(separator) if (word := piece.strip())
            ]

        # Zotero keeps a note through import and export, but wraps it in HTML.
        notes = [mark for note in values("notes") for mark in re.findall(f"{ADDED}:([^<]*)", note)]
        added = split(list(map(html.unescape, notes)), ";")
        return Entry(
            "".join(values("id")[:1]),
            "".join(values("title", "primary_title")[:1]),
            " ".join(values("abstract") or values("notes_abstract")),
            without(split(values("keywords"), self._separator), added),
            added,
            values("file_attachments1", "file_attachments2", "figure"),
            values("doi", "urls"),
        )
