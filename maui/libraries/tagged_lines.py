"""PubMed's MEDLINE text and Web of Science's: a tag starts each line, and indented lines go on."""

import re
from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise
from typing import ClassVar

from maui.libraries.entries import Addition, Fields, Format, Layout, inserted

_LINE_START = r"(?<![^\r\n\ufeff])"
_VALUE = r"([^\r\n]*(?:(?:\r\n?|\n)[ \xa0]+\S[^\r\n]*)*)"


class _TaggedLines(Format):
    START: ClassVar[re.Pattern[str]]  # of a record
    FIELD: ClassVar[re.Pattern[str]]  # its tag and its value

    def __init__(self, text: str, name: str, separator: str | None) -> None:
        self._text, self._newline = text, [*re.findall(r"\r\n?|\n", text[:5000]), "\n"][0]
        self.records, self.broken = [], []
        self._ends: list[dict[str, int]] = []  # of each record's fields
        starts = [found.start() for found in self.START.finditer(text)]
        for start, end in pairwise([*starts, len(text)]):
            record: Fields = defaultdict(list)
            ends = {}
            for field in self.FIELD.finditer(text, start, end):
                record[self._name(field[1].lower(), record)].append(" ".join(field[2].split()))
                ends[field[1].lower()] = field.end()
            self.records.append(dict(record))
            self._ends.append(ends)

    def _name(self, tag: str, so_far: Fields) -> str:
        return tag

    def with_keywords(self, additions: Sequence[Addition]) -> str:
        insertions = [
            (at, text.replace("\n", self._newline))
            for ends, addition in zip(self._ends, additions, strict=True)
            if not addition.is_empty
            for at, text in self._insertions(ends, addition)
        ]
        return inserted(self._text, insertions)

    def _insertions(self, ends: dict[str, int], addition: Addition) -> list[tuple[int, str]]:
        raise NotImplementedError


class Medline(_TaggedLines):
    START = re.compile(rf"{_LINE_START}PMID[-–—]\s")
    FIELD = re.compile(rf"{_LINE_START}([A-Z]{{2,4}})[ \xa0]{{0,2}}[-–—][ \xa0]?{_VALUE}")
    layout = Layout(["pmid"], ["ti", "bti"], ["ab", "oab"], ["ot"], notes=["gn"])

    def __init__(self, text: str, name: str, separator: str | None) -> None:
        super().__init__(text, name, separator)
        for record in self.records:
            ids = (*record.get("lid", ()), *record.get("aid", ()))
            record["doi"] = [name.removesuffix(" [doi]") for name in ids if name.endswith("[doi]")]

    def _name(self, tag: str, so_far: Fields) -> str:
        """Terms follow a line that names their owner. All but NOTNLM's are indexers'."""
        owner = so_far.get("oto", ["NOTNLM"])[-1]
        return f"ot-{owner.lower()}" if tag == "ot" and owner != "NOTNLM" else tag

    def keywords(self, record: Fields, named: Sequence[str] | None) -> list[str]:
        return [keyword.lstrip("*") for keyword in super().keywords(record, named)]

    def _insertions(self, ends: dict[str, int], addition: Addition) -> list[tuple[int, str]]:
        lines = "\nOTO - NOTNLM" if "oto" in ends and addition.keywords else ""
        lines += "".join(f"\nOT  - {keyword}" for keyword in addition.keywords)
        return [(max(ends.values()), lines + (addition.note and f"\nGN  - {addition.note}"))]


class WebOfScience(_TaggedLines):
    START = re.compile(rf"{_LINE_START}PT[ \xa0][A-Z]")
    FIELD = re.compile(rf"{_LINE_START}(?!E[RF]\b|FN|VR)([A-Z][A-Z0-9])[ \xa0]{_VALUE}")
    layout = Layout(["ut"], ["ti"], ["ab"], ["de"], doi=["di"], notes=["nt"])

    def _insertions(self, ends: dict[str, int], addition: Addition) -> list[tuple[int, str]]:
        keywords, end = "; ".join(addition.keywords), max(ends.values())
        added = (ends["de"], f"; {keywords}") if "de" in ends else (end, f"\nDE {keywords}")
        note = (end, addition.note and f"\nNT {addition.note}")
        return [added, note] if keywords else [note]
