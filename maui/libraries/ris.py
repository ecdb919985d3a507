"""Read RIS, and add keywords to it by inserting lines."""

import re
from collections.abc import Sequence
from itertools import dropwhile, pairwise
from string import ascii_uppercase, digits

import rispy

from maui.libraries.entries import Addition, Fields, Format, Layout, inserted
from maui.support.messages import warn_alike

# Some programs, and word processors, change the spaces and the dash after a tag.
_AFTER_TAG = r"[ \xa0]{1,2}[-–—](?: |\xa0|(?=[\r\n]|\Z))"
_TAG = re.compile(rf"(?<![^\r\n])[ \t]*([A-Z][A-Z0-9]){_AFTER_TAG}")
_EDGE = re.compile(rf"(?<![^\r\n\ufeff])[ \t]*(TY|ER){_AFTER_TAG}")
_KEYWORD = re.compile(rf"(?<![^\r\n])[ \t]*KW{_AFTER_TAG}")
_TAGS = [a + b for a in ascii_uppercase for b in ascii_uppercase + digits]


class Ris(Format):
    layout = Layout(
        ["id"], ["ti", "t1"], ["ab", "n2"], ["kw"], ["l1", "l2", "l4"], ["do"], ["ur"], ["n1", "rn"]
    )

    def __init__(self, text: str, name: str, separator: str | None) -> None:
        self._text, self._name, self._separator = text, name, separator
        self.records, self.broken, self._places = [], [], []
        parser = rispy.RisParser(mapping={tag: tag.lower() for tag in _TAGS}, list_tags=set(_TAGS))
        # The parser drops or merges unfinished entries in silence, so it gets one at a time.
        line, counted_to = 1, 0
        for before, edge in pairwise([None, *_EDGE.finditer(text), None]):
            is_open = before is not None and before[1] == "TY"
            if before and is_open and edge and edge[1] == "ER":
                entry = _TAG.sub(
                    r"\1  - ", re.sub(r"\r\n?", "\n", text[before.start() : edge.end()])
                )
                self.records.append(_joined(*parser.parse(entry)))
                # Keywords Plus are known by coming last, so ours go before them.
                own = _KEYWORD.search(text, before.start(), edge.start())
                is_early = own and _is_from_web_of_science(self.records[-1])
                self._places.append((own if own and is_early else edge).start())
            elif odd := before if is_open else edge if edge and edge[1] == "ER" else None:
                line += len(re.findall(r"\r\n?|\n", text[counted_to : odd.start()]))
                counted_to = odd.start()
                lacking = "last line (ER)" if is_open else "first line (TY)"
                self.broken.append((line, f"the entry here lacks its {lacking}"))

    def keywords(self, record: Fields, named: Sequence[str] | None) -> list[str]:
        keywords = super().keywords(record, named)
        if self._separator:
            cells = (cell for name in named or self.layout.tags for cell in record.get(name, ()))
            keywords = [keyword for cell in cells for keyword in cell.split(self._separator)]
        if named or not keywords:
            return keywords
        if any(note.startswith("Export Date:") for note in record.get("n1", ())):
            warn_alike(
                "mixed keywords",
                f"{self._name}: an entry's keywords are not taken for people's, since Scopus's RIS "
                "mixes in its index terms. To learn from them, export CSV instead, or add "
                "--column tags=KW.",
            )
            return []
        if _is_from_web_of_science(record):  # Keywords Plus follow, in capitals
            return list(dropwhile(str.isupper, reversed(keywords)))[::-1]
        return keywords

    def with_keywords(self, additions: Sequence[Addition]) -> str:
        newline = re.findall(r"\r\n?|\n", self._text)[0]

        def lines(addition: Addition) -> str:
            keywords = [f"KW  - {keyword}" for keyword in addition.keywords]
            note = [f"N1  - {addition.note}"] if addition.note else []
            return "".join(line + newline for line in (*keywords, *note))

        return inserted(self._text, list(zip(self._places, map(lines, additions), strict=True)))


def _is_from_web_of_science(record: Fields) -> bool:
    return "".join(record.get("an", ())).startswith("WOS:")


def _joined(record: dict[str, list[str] | str]) -> Fields:
    """Each line is a value of its own, but a title or an abstract only wraps."""
    fields = {tag: [lines] if isinstance(lines, str) else lines for tag, lines in record.items()}
    return fields | {t: [" ".join(fields[t])] for t in ("ti", "t1", "ab", "n2") if t in fields}
