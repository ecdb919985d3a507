"""Saved posts as CSV and as BibTeX. Both keep the mark on tags that began as suggestions."""

import csv
import io
import json
from collections.abc import Iterable

from maui.corpus.database import Saved
from maui.documents.latex_fragments import escaped
from maui.libraries.bibtex import as_keyword
from maui.libraries.entries import ADDED
from maui.support.spreadsheets import disarm


def as_csv(posts: Iterable[Saved]) -> str:
    writer = csv.writer(sheet := io.StringIO())
    writer.writerow(["id", "name", "user", "time", "tags", "suggested"])
    for name, post in posts:
        lists = (json.dumps(tags, ensure_ascii=False) for tags in (post.tags, post.suggested))
        writer.writerow(map(disarm, [post.document, name, post.user, post.time, *lists]))
    return "\N{BOM}" + sheet.getvalue()  # or Excel would misread accents


def as_bibtex(posts: Iterable[Saved]) -> str:
    entries = []
    for number, (name, post) in enumerate(posts, 1):
        fields = {
            "title": escaped(name),
            "keywords": ", ".join(map(as_keyword, post.tags)),
            ADDED: escaped("; ".join(post.suggested)),
        }
        lines = [f"  {field} = {{{value}}},\n" for field, value in fields.items() if value]
        entries.append(f"@misc{{maui{number},\n{''.join(lines)}}}\n")
    return "\n".join(entries)
