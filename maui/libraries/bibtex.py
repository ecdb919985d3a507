"""Read BibTeX, and add keywords to it by editing its text in place."""

import logging
import re
from statistics import fmean

from bibtexparser import model
from bibtexparser.entrypoint import parse_string

from maui.documents.latex import latex_to_text
from maui.errors import CorpusError
from maui.libraries.entries import ADDED, Entry, without

logging.getLogger("bibtexparser").setLevel(logging.CRITICAL)

_KEYWORD_FIELDS = ("keywords", "keyword")
_FIELD_LINE = re.compile(r"(\r?\n[ \t]*)[\w-]+\s*=")


class Bibtex:
    def __init__(self, text: str, name: str, separator: str | None) -> None:
        self._text = text
        self._blocks: list[model.Entry] = []
        self._strings: dict[str, str] = {}
        for block in parse_string(text, parse_stack=[]).blocks:
            # A repeated key or field is an error to the parser, but it still reads the entry.
            match getattr(block, "ignore_error_block", None) or block:
                case model.Entry() as entry:
                    self._blocks.append(entry)
                case model.String() as string:
                    self._strings[string.key.lower()] = self._unwrapped(string.value)
                case model.ParsingFailedBlock():
                    raise CorpusError(
                        f"{name}, line {(block.start_line or 0) + 1}: cannot read the entry that "
                        "starts here. Check its braces and commas."
                    )
        cells = [
            [latex_to_text(v) for v in self._values(b, *_KEYWORD_FIELDS)] for b in self._blocks
        ]
        self._separator = separator or _usual_separator([c for row in cells for c in row if c])
        self._is_told = bool(separator)
        self.guessed_spaces = self._separator == " " and not separator
        self.entries = [
            self._entry(block, row) for block, row in zip(self._blocks, cells, strict=True)
        ]

    def with_keywords(self, new: list[list[str]]) -> str:
        pieces, done = [], 0
        for block, entry, keywords in zip(self._blocks, self.entries, new, strict=True):
            start = self._text.index(raw := str(block.raw), done)
            pieces += [self._text[done:start], self._edited(block, entry, keywords)]
            done = start + len(raw)
        return "".join([*pieces, self._text[done:]])

    def _entry(self, block: model.Entry, cells: list[str]) -> Entry:
        def first(*names: str) -> str:
            return next((v for name in names for v in self._values(block, name)), "")

        added = _split(latex_to_text(first(ADDED)), ";")
        keywords = [word for cell in cells for word in _split(cell, self._separator_in(cell))]
        return Entry(
            block.key.strip(),
            latex_to_text(first("title", "booktitle")),
            latex_to_text(first("abstract")),
            without(keywords, added),
            added,
            [
                path
                for value in self._values(block, "file", "pdf", "local-url")
                for path in _paths(value)
            ],
            [link.replace("\\", "") for link in self._values(block, "doi", "url")],
        )

    def _values(self, block: model.Entry, *names: str) -> list[str]:
        return [
            self._unwrapped(field.value) for field in block.fields if field.key.lower() in names
        ]

    def _unwrapped(self, value: str) -> str:
        """A value is pieces joined by #: each in braces, in quotes, or the name of a @string."""
        pieces = [""]
        for part in value.split("#"):
            is_whole = pieces[-1].count("{") == pieces[-1].count("}") and not _is_open_quote(
                pieces[-1]
            )
            pieces[-1:] = [pieces[-1], part] if is_whole else [f"{pieces[-1]}#{part}"]
        return "".join(
            piece[1:-1] if piece[0] in '{"' else self._strings.get(piece.lower(), piece)
            for piece in filter(None, map(str.strip, pieces))
        )

    def _separator_in(self, cell: str) -> str:
        """Entries come from many sources, so one may not follow its library's habit."""
        mark = next((mark for mark in ";," if mark in cell), None)
        if self._is_told or mark is None:
            return self._separator
        if self._separator == " " and any(len(piece.split()) > 3 for piece in cell.split(mark)):
            return " "
        return mark

    def _edited(self, block: model.Entry, entry: Entry, keywords: list[str]) -> str:
        raw = str(block.raw)
        if not keywords:
            return raw
        cell = latex_to_text("".join(self._values(block, *_KEYWORD_FIELDS)[:1]))
        separator = self._separator_in(cell)
        keywords = [keyword(tag).replace(" ", "_" if separator == " " else " ") for tag in keywords]
        for names, mark in ((_KEYWORD_FIELDS, separator), ((ADDED,), ";")):
            joint = f"{mark.strip()} "
            addition = joint.join(map(escaped, keywords))
            field = next((f for f in block.fields if f.key.lower() in names), None)
            raw = (
                _extended(raw, field, joint, addition)
                if field
                else _with_field(raw, names[0], addition)
            )
        return raw


def keyword(tag: str) -> str:
    """The tag without what would end a keyword or a field."""
    return " ".join(re.sub(r'[,;{}\\"]', " ", tag).split())


def escaped(text: str) -> str:
    return re.sub(r"([&%#$])", r"\\\1", " ".join(re.sub(r"[{}\\]", " ", text).split()))


def _is_open_quote(piece: str) -> bool:
    return piece.lstrip().startswith('"') and not piece.strip()[1:].endswith('"')


def _extended(raw: str, field: model.Field, joint: str, addition: str) -> str:
    value = field.value.strip()
    found = re.search(rf",\s*{re.escape(field.key)}\s*=\s*({re.escape(value)})", raw)
    assert found, "the parser took this field from this text"
    if value.endswith(("}", '"')):
        opening = value[:-1].rstrip(f" {joint}")
        longer = opening + joint * (len(opening) > 1) + addition + value[-1]
    else:
        longer = f"{value} # {{{joint}{addition}}}"
    return raw[: found.start(1)] + longer + raw[found.end(1) :]


def _with_field(raw: str, name: str, value: str) -> str:
    body = raw[:-1].rstrip()
    indent = found[1] if (found := _FIELD_LINE.search(raw)) else " "
    field = f"{indent}{name} = {{{value}}}"
    return body + (f"{field}," if body.endswith(",") else f",{field}") + raw[len(body) :]


def _split(cell: str, separator: str) -> list[str]:
    return [word for piece in cell.split(separator) if (word := piece.strip(" ,;"))]


def _usual_separator(cells: list[str]) -> str:
    unmarked = [cell for cell in cells if not set(cell) & set(",;")]
    if (
        len(unmarked) >= max(3, len(cells) / 2)
        and fmean(len(cell.split()) for cell in unmarked) > 2.5
    ):
        return " "
    return ";" if 2 * sum(";" in cell for cell in cells) > len(cells) - len(unmarked) else ","


def _paths(field: str) -> list[str]:
    """Zotero, JabRef and Mendeley write description:path:type, and semicolons between files."""
    paths = []
    for link in re.split(r"(?<!\\);", field.replace("$\\backslash$", "\\")):
        parts = re.split(r"(?<!\\):(?!//)", link)
        path = ":".join(parts[1:-1]) if len(parts) > 2 else link
        if len(parts) > 3 and "://" in parts[-1]:  # JabRef may add where it came from
            path = parts[1]
        if "{\\" in path:
            path = latex_to_text(path.replace("\\:", ":"))
        paths.append(re.sub(r"\\([\\:;_&%#${}])", r"\1", path).strip())
    return list(filter(None, paths))
