"""What every corpus reader produces."""

from pathlib import Path
from typing import NamedTuple


class Post(NamedTuple):
    """One tagger's tags for one document."""

    document: str
    user: str  # empty where the corpus names no taggers
    tags: tuple[str, ...]
    time: str = ""  # as written
    votes: tuple[int, ...] = ()  # for each tag, where the post sums up several taggers


class Contents(NamedTuple):
    posts: list[Post]
    sources: dict[str, str | Path]  # each document's text, or the file that holds it
    min_votes: int | None = None
