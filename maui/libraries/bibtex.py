"""Read BibTeX, and add keywords to it by inserting text."""

import logging
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from statistics import fmean
from typing import NamedTuple

from bibtexparser import model
from bibtexparser.entrypoint import parse_string

from maui.documents.latex_fragments import escaped, latex_to_text
from maui.libraries.entries import Addition, Fields, Format, Layout, inserted
from maui.libraries.tag_cells import BETWEEN_KEYWORDS
from maui.support.messages import warn_alike

logging.getLogger("bibtexparser").setLevel(logging.CRITICAL)

_KEYWORD_FIELDS = ("keywords", "keyword")
# Zotero drops a field that it does not know, and keeps each of these as a note.
_NOTE_FIELDS = ("annote", "comment", "review", "notes")
_FIELD_LINE = re.compile(r"(\r?\n[ \t]*)[\w-]+\s*=")
_COMMENT_LINE = re.compile(r"^[ \t]*%[^\r\n]*", re.MULTILINE)
_BRACE = re.compile(r"\\.|[{}]", re.DOTALL)
_FILE_DIRECTORY = re.compile(r"jabref-meta: fileDirectory[^:]*:(.*?);?\s*\Z", re.DOTALL)
_LIKE_A_PHRASE = re.compile(r" (?:[-–&>]|and|of|in|the|for) |^[A-Z][a-z]+(?: [A-Z][a-z]+)+$")


class _Placed(NamedTuple):
    """An entry, and where it lies in the text."""

    entry: model.Entry
    start: int
    raw: str  # with its comment lines blanked


class Bibtex(Format):
    layout = Layout(
        ["@key"],
        ["title", "booktitle"],
        tags=_KEYWORD_FIELDS,
        path=["file", "pdf", "local-url"],
        notes=[*_NOTE_FIELDS, "annotation"],
    )

    def __init__(self, text: str, name: str, separator: str | None) -> None:
        self._text, self._strings, self._folders = text, dict[str, str](), list[str]()
        self._placed: list[_Placed] = []
        self.broken, done = [], 0
        for block in parse_string(text, parse_stack=[]).blocks:
            if isinstance(block, model.ImplicitComment):
                continue
            start = text.index(raw := str(block.raw), done)
            done = start + len(raw)
            self._take(block, start, raw)
        self.records = [self._fields(placed.entry) for placed in self._placed]

        cells = [c for r in self.records for name in _KEYWORD_FIELDS for c in r.get(name, ()) if c]
        self._separator, self._is_told = separator or _usual_separator(cells), bool(separator)
        self._name = name

    def _take(self, block: model.Block, start: int, raw: str) -> None:
        if isinstance(string := _unfailed(block), model.String):
            self._strings[string.key.lower()] = self._unwrapped(string.value)
        elif isinstance(block, model.ExplicitComment):
            self._folders += [_unescaped(path) for path in _FILE_DIRECTORY.findall(block.comment)]
        elif not isinstance(block, model.Preamble):
            if not (entry := _sound(block)):
                raw = _COMMENT_LINE.sub(lambda line: " " * len(line[0]), raw)
                entry = next(map(_sound, parse_string(raw, parse_stack=[]).blocks), None)
            if entry:
                self._placed.append(_Placed(entry, start, raw))
            else:
                key = "".join(re.findall(r"[{(]\s*([^\s,]+)", raw)[:1])
                fault = f"cannot read the entry '{key}'. Check its braces and commas"
                self.broken.append(((block.start_line or 0) + 1, fault))

    def _fields(self, entry: model.Entry) -> Fields:
        fields = defaultdict(list, {"@key": [entry.key]})
        for field in entry.fields:
            fields[field.key.lower()].append(self._unwrapped(field.value))
        return dict(fields)

    def _unwrapped(self, value: str) -> str:
        """A value is pieces joined by #: each in braces, in quotes, or the name of a @string."""
        return "".join(
            piece[1:-1] if piece[0] in '{"' else self._strings.get(piece.lower(), piece)
            for piece in _pieces(value)
        )

    def plain(self, value: str) -> str:
        return latex_to_text(value)

    def keywords(self, record: Fields, named: Sequence[str] | None) -> list[str]:
        # Scopus's `keywords` are its index terms.
        if not named and ("author_keywords" in record or record.get("source") == ["Scopus"]):
            named = ["author_keywords"]
        is_from_database = bool(named) and record.get("source") == ["Scopus"]
        keywords: list[str] = []
        for cell in (cell for name in named or _KEYWORD_FIELDS for cell in record.get(name, ())):
            mark = self._separator_in(cell)
            if is_from_database or named == ["author_keywords"]:
                mark, between = ";", re.compile(";")
            elif self._is_told or mark == " ":
                between = re.compile(r"[\s,;]" if mark == " " else re.escape(mark))
            else:
                between = BETWEEN_KEYWORDS
            if mark == " " and not self._is_told:
                warn_alike(
                    "spaces",
                    f"{self._name}: an entry's keywords seem to be separated by spaces. If not, "
                    "use --tag-separator.",
                )
            keywords += map(latex_to_text, _split_outside_braces(cell, between))
        return keywords

    def files(self, record: Fields, names: Sequence[str]) -> list[str]:
        return [path for value in super().files(record, names) for path in _paths(value)]

    def folders(self) -> list[str]:
        return self._folders

    def _separator_in(self, cell: str) -> str:
        """Entries come from many sources, so one may not follow its library's habit."""
        mark = next((mark for mark in ";," if mark in cell), None)
        if self._is_told or mark is None:
            return self._separator
        if self._separator == " " and any(len(piece.split()) > 3 for piece in cell.split(mark)):
            return " "
        return mark

    def with_keywords(self, additions: Sequence[Addition]) -> str:
        insertions = [
            (placed.start + at, text)
            for placed, record, addition in zip(self._placed, self.records, additions, strict=True)
            if not addition.is_empty
            for at, text in self._insertions(placed, record, addition)
        ]
        return inserted(self._text, insertions)

    def _insertions(
        self, placed: _Placed, record: Fields, addition: Addition
    ) -> Iterator[tuple[int, str]]:
        (entry, _, raw), ends = placed, {}
        end = raw.index(entry.key, re.search("[{(]", raw).end()) + len(entry.key)  # type: ignore[union-attr]
        for field in entry.fields:
            value = field.value.strip()
            end = raw.index(value, raw.index("=", end)) + len(value)
            ends[field.key.lower()] = end
        indent = found[1] if (found := _FIELD_LINE.search(raw)) else " "

        def added(name: str, joint: str, value: str) -> tuple[int, str]:
            if name not in ends:
                return end, f",{indent}{name} = {{{value}}}"
            is_open = not (own := record[name][-1].strip()) or own.endswith(joint.strip() or " ")
            value = " " * bool(own) + value if is_open else joint + value
            is_delimited = raw[ends[name] - 1] in '}"'
            return (ends[name] - 1, value) if is_delimited else (ends[name], f" # {{{value}}}")

        name = next((name for name in _KEYWORD_FIELDS if name in record), "keywords")
        mark = self._separator_in("".join(record.get(name, ())[-1:]))
        if mark == " ":
            lists = ([re.sub(r"[\s,]", "_", tag) for tag in tags] for tags in addition[:2])
            addition = Addition(next(lists), next(lists), addition.mark)
        joint = f"{mark.strip()} "
        written = joint.join(map(as_keyword, addition.keywords))
        if written:
            yield added(name, joint, written.replace("\\_", "_") if mark == " " else written)
        if addition.suggested:
            note = next((name for name in _NOTE_FIELDS if name not in record), _NOTE_FIELDS[0])
            yield added(addition.mark, "; ", escaped("; ".join(addition.suggested)))
            yield added(note, " ", escaped(addition.note))


def as_keyword(tag: str) -> str:
    """In braces, a comma divides nothing."""
    return f"{{{escaped(tag)}}}" if "," in tag else escaped(tag)


def _unfailed(block: model.Block) -> model.Block:
    """A repeated key or field is an error to the parser, but it still reads the block."""
    while inner := getattr(block, "ignore_error_block", None):
        block = inner
    return block


def _sound(block: model.Block) -> model.Entry | None:
    """The parser takes a comment for part of a name, and past a missing comma it reads on."""
    if not isinstance(entry := _unfailed(block), model.Entry):
        return None
    for field in entry.fields:
        outside = re.sub(r'"[^"]*"', "", _blanked(field.value))
        if "%" in field.key or "=" in outside or "%" in outside:
            return None
    return entry


def _blanked(value: str) -> str:
    """Of the same length, with underscores for all that stands in braces."""
    pieces, depth, done = [], 0, 0
    for brace in _BRACE.finditer(value):
        if brace[0] == "{" and (depth := depth + 1) == 1:
            pieces.append(value[done : brace.start()])
            done = brace.start()
        elif brace[0] == "}" and depth and not (depth := depth - 1):
            pieces.append("_" * (brace.end() - done))
            done = brace.end()
    return re.sub(r"\\.", "__", "".join([*pieces, value[done:]]))


def _split_outside_braces(value: str, between: re.Pattern[str]) -> list[str]:
    blanked = re.sub(r"&#?\w+;", lambda entity: "_" * len(entity[0]), _blanked(value))
    cuts = [found.span() for found in between.finditer(blanked)]
    starts, ends = [0, *(end for _, end in cuts)], [*(start for start, _ in cuts), len(value)]
    return [value[start:end] for start, end in zip(starts, ends, strict=True)]


def _pieces(value: str) -> list[str]:
    if "#" not in value:
        return [value.strip()] if value.strip() else []
    spans = (found.span() for found in re.finditer(r'"[^"]*"|[^#\s"]+', _blanked(value)))
    return [value[start:end] for start, end in spans]


def _usual_separator(cells: list[str]) -> str:
    unmarked = [cell for cell in cells if not set(cell) & set(",;")]
    if (
        len(unmarked) >= max(3, len(cells) / 2)
        and fmean(len(cell.split()) for cell in unmarked) > 2.5
        and fmean(bool(_LIKE_A_PHRASE.search(cell)) for cell in unmarked) < 0.25
    ):
        return " "
    return ";" if 2 * sum(";" in cell for cell in cells) > len(cells) - len(unmarked) else ","


def _unescaped(path: str) -> str:
    return re.sub(r"\\([\\:;_&%#${}])", r"\1", path).strip()


def _paths(field: str) -> list[str]:
    """Zotero, JabRef and Mendeley write description:path:type, and semicolons between files."""
    paths = []
    for link in re.split(r"(?<!\\);", field.replace("$\\backslash$", "\\")):
        parts = re.split(r"(?<!\\):(?!//)", link)
        path = ":".join(parts[1:-1]) if len(parts) > 2 and not link.startswith("file:/") else link
        if len(parts) > 3 and "://" in parts[-1]:  # JabRef may add where it came from
            path = parts[1]
        if "{\\" in path:
            path = latex_to_text(path.replace("\\:", ":"))
        paths.append(_unescaped(path))
    return list(filter(None, paths))
