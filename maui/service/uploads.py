"""Turn an uploaded file into papers: one for a document, and one for each record of a library."""

from typing import NamedTuple

from maui.corpus.database import document_id
from maui.documents import parse_document
from maui.errors import MauiError
from maui.libraries.formats import OPENING_BYTES, format_of
from maui.libraries.library import Library
from maui.text.titles import title_for


class Arrival(NamedTuple):
    name: str
    title: str = ""
    text: str = ""
    keywords: str = ""  # those that its library has already
    problem: str | None = None

    @property
    def document(self) -> str | None:
        return None if self.problem else document_id(self.text)


class Upload(NamedTuple):
    name: str
    papers: list[Arrival]
    library: bytes | None = None
    unreadable: tuple[Arrival, ...] = ()  # what a library holds besides its records


def holds_records(name: str, content: bytes) -> bool:
    return format_of(name, content[:OPENING_BYTES]) is not None


def read_upload(name: str, content: bytes) -> Upload:
    """What cannot be read is a paper with a problem. Files that a record names are not opened."""
    try:
        if holds_records(name, content):
            return _records(name or "pasted.txt", content)
        text = parse_document(content, name or "The text")
    except MauiError as error:
        return Upload(name, [Arrival(name, name, problem=str(error))])
    problem = None if text.strip() else f"{name}: has no text. Choose a file with text in it."
    return Upload(name, [Arrival(name, title_for("", text) or name, text, problem=problem)])


def _records(name: str, content: bytes) -> Upload:
    library = Library(name, content=content)
    try:
        keywords = library.keywords()
    except MauiError:  # they are only shown, so a doubt about their separator stops nothing
        keywords = {}
    titles = library.titles()
    papers = [
        Arrival(
            key,
            titles[key] or title_for("", text) or key,
            text,
            "; ".join(keywords.get(key, ())),
            None if text else f"{name}: the record {key} has no title and no abstract.",
        )
        for key, text in library.summaries().items()
    ]
    unreadable = tuple(Arrival(name, name, problem=problem) for problem in library.problems)
    return Upload(name, papers, content, unreadable)
