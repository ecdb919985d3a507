"""Saved posts as CSV, as BibTeX, or in their library. Each marks what began as a suggestion."""

import csv
import io
import json
from collections.abc import Iterable

from maui.corpus import Post
from maui.documents.latex_fragments import escaped
from maui.libraries.bibtex import as_keyword
from maui.libraries.entries import ACCEPTED
from maui.libraries.library import Library
from maui.service.queues import Paper, StoredLibrary
from maui.support.spreadsheets import disarm


def as_csv(posts: Iterable[tuple[Paper, Post]]) -> str:
    writer = csv.writer(sheet := io.StringIO())
    writer.writerow(["id", "name", "user", "time", "tags", "suggested", "title"])
    for paper, post in posts:
        lists = (json.dumps(tags, ensure_ascii=False) for tags in (post.tags, post.suggested))
        cells = [
            post.document,
            paper.name or paper.title,
            post.user,
            post.time,
            *lists,
            paper.title,
        ]
        writer.writerow(map(disarm, cells))
    return "\N{BOM}" + sheet.getvalue()  # or Excel would misread accents


def as_bibtex(posts: Iterable[tuple[Paper, Post]]) -> str:
    entries = []
    for number, (paper, post) in enumerate(posts, 1):
        fields = {
            "title": escaped(paper.title),
            "keywords": ", ".join(map(as_keyword, post.tags)),
            ACCEPTED: escaped("; ".join(post.suggested)),
        }
        lines = [f"  {field} = {{{value}}},\n" for field, value in fields.items() if value]
        entries.append(f"@misc{{maui{number},\n{''.join(lines)}}}\n")
    return "\n".join(entries)


def as_library(stored: StoredLibrary, posts: Iterable[Post], language: str) -> bytes:
    library, post_on = Library(stored.name, content=stored.content), {p.document: p for p in posts}
    records = zip(library.titles(), stored.documents, strict=True)
    reviewed = {key: post_on[document] for key, document in records if document in post_on}
    accepted = {key: post.suggested for key, post in reviewed.items()}
    return library.reviewed(accepted, {key: post.added for key, post in reviewed.items()}, language)
