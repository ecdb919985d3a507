"""From a record's fields to an entry: without markup, copyright lines, labels or placeholders."""

import html
import re
from collections.abc import Sequence

from maui.libraries.boilerplate import without_boilerplate
from maui.libraries.entries import ACCEPTED, ADDED, Entry, Fields, Format, Layout, Links

_HEADING = re.compile(r"<((?:\w+:)?(?:title|h[1-6]))\b[^<>]*>[^<>]{0,60}</\1>", re.IGNORECASE)
_BLOCK = re.compile(
    r"</?(?:\w+:)?(?:p|sec|div|br|li|list-item|para|abstract)\b[^<>=]*(?:=[^<>]*)?>", re.I
)
# Only names that markup uses, for "x<y and y>z" is text.
_INLINE = re.compile(
    r"</?(?:\w+:[\w-]+|i|b|u|em|strong|italic|bold|underline|su[bp]|inf|sc|scp|span|a|font|tt"
    r"|ul|ol|(?:inline-)?formula|tex(?:-math)?|math|m[inos]|mrow|msu[bp]|monospace|named-content|h[1-6])"
    r"(?:\s+[\w:-]+\s*=[^<>]*)?\s*/?>",
    re.IGNORECASE,
)
_ENTITY = re.compile(r"&#?\w+;")
_PLACEHOLDER = re.compile(
    r"\W*(?:no (?:abstract|title|summary)[\w ]{0,40}|(?:abstract )?(?:not |un)available"
    r"|n/?a|none|null|without abstract)\W*",
    re.IGNORECASE,
)
_MARK = re.compile(rf"({ADDED}|{ACCEPTED}):([^<\n]*?)(?=[<\n]|$|{ADDED}:|{ACCEPTED}:)")


def without_markup(text: str) -> str:
    for _ in range(2):  # some databases escape their escapes
        text = _ENTITY.sub(lambda entity: html.unescape(entity[0]), text)
    if "<" in text:
        text = _INLINE.sub("", _BLOCK.sub("\n\n", _HEADING.sub("\n\n", text)))
    return text


def clean_title(text: str) -> str:
    title = " ".join(without_markup(text).split())
    return "" if _PLACEHOLDER.fullmatch(title) else title


def clean_abstract(text: str) -> str:
    paragraphs = (" ".join(part.split()) for part in re.split(r"\n\s*\n", without_markup(text)))
    text = without_boilerplate("\n\n".join(filter(None, paragraphs)))
    return "" if _PLACEHOLDER.fullmatch(text) else text


def clean_entry(form: Format, record: Fields, layout: Layout, named: Layout) -> Entry:
    """But for people's keywords. `named` holds the fields that the user chose: all are read."""

    def values(names: Sequence[str]) -> list[str]:
        return [value for name in names for value in record.get(name, ()) if value.strip()]

    def first(names: Sequence[str]) -> list[str]:
        return next(filter(None, (values([name]) for name in names)), [])

    def text(role: str, joint: str) -> str:
        chosen = values(getattr(named, role)) or first(getattr(layout, role))
        return joint.join(map(form.plain, chosen))

    def marked(mark: str, fields: list[str]) -> list[str]:
        notes = (html.unescape(form.plain(note)) for note in values(layout.notes) if mark in note)
        in_notes = (cell for note in notes for own, cell in _MARK.findall(note) if own == mark)
        cells = [*map(form.plain, fields), *in_notes]
        return _keywords([keyword for cell in cells for keyword in cell.split(";")])

    return Entry(
        "".join(first(layout.id)[:1]).strip(),
        clean_title(text("title", " ")),
        clean_abstract(text("abstract", "\n\n")),
        [],
        # A sheet's own column of that name stands apart from its people's keywords.
        marked(ADDED, values([ADDED]) if form.MARKS_KEYWORDS else []),
        marked(ACCEPTED, values([name for name in record if name.startswith(ACCEPTED)])),
        form.files(record, layout.path),
        Links(*("".join(first(names)[:1]).replace("\\", "") for names in (layout.doi, layout.url))),
    )


def own_keywords(form: Format, record: Fields, named: Layout, entry: Entry) -> list[str]:
    added = entry.added + entry.accepted if form.MARKS_KEYWORDS else entry.added
    # Zotero cuts a keyword at its commas, and the pieces are no person's either.
    not_own = {piece.strip().casefold() for tag in added for piece in (tag, *tag.split(","))}
    keywords = _keywords(form.keywords(record, named.tags or None))
    return [keyword for keyword in keywords if keyword.casefold() not in not_own]


def _keywords(written: list[str]) -> list[str]:
    cleaned = (" ".join(without_markup(keyword).split()).strip(",; ") for keyword in written)
    return list(dict.fromkeys(filter(None, cleaned)))
