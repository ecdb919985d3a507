"""What all formats of library have in common."""

import html
from collections.abc import Mapping, Sequence
from typing import ClassVar, NamedTuple, Protocol

# The field, or the start of the note, that lists the keywords that Maui added.
ADDED = "maui-keywords"
ACCEPTED = "maui-accepted"  # the same for those that a person chose among its suggestions

Fields = dict[str, list[str]]  # a record as its file has it: the values of each lower-case name
Columns = Mapping[str, str | Sequence[str]]  # by role, the fields that a user named


class Links(NamedTuple):
    doi: str = ""
    url: str = ""


class Entry(NamedTuple):
    """A record, whatever its format, and cleaned."""

    key: str  # may be empty, or another entry's too
    title: str
    abstract: str
    keywords: list[str]  # people's
    added: list[str]  # Maui's
    accepted: list[str]  # Maui's, which a person chose
    files: list[str]  # as written: paths or addresses
    links: Links

    @property
    def summary(self) -> str:
        return f"{self.title}\n\n{self.abstract}".strip()


class Layout(NamedTuple):
    """The fields for each role. Of an id's, a title's or an abstract's, the first filled counts."""

    id: Sequence[str] = ()
    title: Sequence[str] = ("title",)
    abstract: Sequence[str] = ("abstract",)
    tags: Sequence[str] = ()
    path: Sequence[str] = ()
    doi: Sequence[str] = ("doi",)
    url: Sequence[str] = ("url",)
    notes: Sequence[str] = ()


class Addition(NamedTuple):
    """The keywords to add to an entry."""

    keywords: Sequence[str] = ()
    suggested: Sequence[str] = ()  # those that came from Maui, now or before
    mark: str = ADDED

    @property
    def is_empty(self) -> bool:
        return not (self.keywords or self.suggested)

    @property
    def note(self) -> str:
        return f"{self.mark}: {'; '.join(self.suggested)}" if self.suggested else ""


class Format(Protocol):
    """A file, parsed. Each format has a module, and a line in `formats.FORMATS`."""

    MARKS_KEYWORDS: ClassVar[bool] = True  # whether Maui's go among people's, and so need a mark

    layout: Layout
    records: list[Fields]
    broken: list[tuple[int, str]]  # the line and the fault of each record that cannot be read

    def keywords(self, record: Fields, named: Sequence[str] | None) -> list[str]:
        """Those in the `named` fields, or else people's own, as against a database's."""
        cells = (cell for name in named or self.layout.tags for cell in record.get(name, ()))
        return [keyword for cell in cells for keyword in html.unescape(cell).split(";")]

    def plain(self, value: str) -> str:
        """A value without the format's own escapes."""
        return value

    def files(self, record: Fields, names: Sequence[str]) -> list[str]:
        return [value for name in names for value in record.get(name, ())]

    def folders(self) -> list[str]:
        """Where the file itself says that attachments are."""
        return []

    def with_keywords(self, additions: Sequence[Addition]) -> str | bytes:
        """The file with these added to each record, and all else as it was."""
        raise NotImplementedError


def inserted(text: str, insertions: Sequence[tuple[int, str]]) -> str:
    """A copy that is made of insertions alone can lose nothing."""
    pieces, done = [], 0
    for at, addition in sorted(insertions, key=lambda insertion: insertion[0]):
        pieces += [text[done:at], addition]
        done = at
    return "".join([*pieces, text[done:]])
