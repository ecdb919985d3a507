"""What every corpus reader produces."""

from collections.abc import Mapping, Sequence
from itertools import compress
from pathlib import Path
from types import MappingProxyType
from typing import NamedTuple

from maui.documents.sources import Source


class Post(NamedTuple):
    """One tagger's tags for one document."""

    document: str
    user: str  # empty where the corpus names no taggers
    tags: tuple[str, ...]
    time: str = ""  # as written
    votes: tuple[int, ...] = ()  # for each tag, where the post sums up several taggers
    uris: tuple[str, ...] = ()  # for each tag, where a key file gives them
    rejected: tuple[str, ...] = ()  # suggestions that the tagger turned down
    suggested: tuple[str, ...] = ()  # those of the tags that a system suggested first

    @property
    def added(self) -> tuple[str, ...]:
        """The tags that the tagger thought of."""
        return tuple(tag for tag in self.tags if tag not in self.suggested)

    def only(self, kept: Sequence[bool]) -> "Post":
        if all(kept):
            return self
        return self._replace(
            tags=tuple(compress(self.tags, kept)),
            votes=tuple(compress(self.votes, kept)),
            uris=tuple(compress(self.uris, kept)),
        )


class Contents(NamedTuple):
    posts: list[Post]
    sources: dict[str, Source]
    min_votes: int | None = None
    links: Mapping[str, Sequence[str]] = MappingProxyType({})  # each document's DOI and URL
    lines: Mapping[int, str] = MappingProxyType({})  # of a sheet, each row's document
    files: Sequence[Path] = ()  # all that it names, read or not

    @property
    def refusals(self) -> list[Post]:
        return [post for post in self.posts if post.rejected and not post.tags]


class Subject(NamedTuple):
    """A tag as a file names it. Where it gives only a URI, that is the label too."""

    label: str
    uri: str = ""


def post_of(document: str, user: str, subjects: Sequence[Subject]) -> Post:
    has_uris = any(subject.uri for subject in subjects)
    uris = tuple(uri or label for label, uri in subjects) if has_uris else ()
    return Post(document, user, tuple(subject.label for subject in subjects), uris=uris)
