"""Write a corpus as a sheet."""

import csv
import gzip
import json
import os
from collections.abc import Iterator
from pathlib import Path

from maui.corpus.posts import Contents
from maui.documents.sources import Attached
from maui.errors import CorpusError
from maui.libraries.sheet import Row
from maui.support.files import replacing
from maui.support.spreadsheets import disarm


def write_sheet(contents: Contents, path: Path) -> None:
    """CSV or TSV if the name says so, else JSON Lines; gzipped if it ends in .gz."""
    name = path.name.lower()
    separator = {".csv": ",", ".tsv": "\t"}.get(Path(name.removesuffix(".gz")).suffix)
    if Path(name).suffix in (".xlsx", ".xls", ".bib", ".ris"):
        raise CorpusError(
            f"{path}: a corpus cannot be written in that format. Use .jsonl, .csv or .tsv."
        )
    rows = list(_rows(contents, path.parent))
    opener = gzip.open if name.endswith(".gz") else open
    with replacing(path) as scratch, opener(scratch, "wt", encoding="utf-8", newline="") as file:
        if separator is None:
            file.writelines(json.dumps(row) + "\n" for row in rows)
            return
        names = list(dict.fromkeys(name for row in rows for name in row))
        writer = csv.DictWriter(file, names, delimiter=separator)
        writer.writeheader()
        for row in rows:
            row |= {
                n: json.dumps(v, ensure_ascii=False)
                for n, v in row.items()
                if isinstance(v, list | tuple)
            }
            writer.writerow({name: disarm(str(value)) for name, value in row.items()})


def _rows(contents: Contents, folder: Path) -> Iterator[Row]:
    unwritten = dict(contents.sources)  # a text stands in its document's first row only
    for post in contents.posts:
        row: Row = {"id": post.document, "user": post.user, "time": post.time}
        named = [{"tag": tag, "uri": uri} for tag, uri in zip(post.tags, post.uris, strict=False)]
        row |= {
            "tags": named or post.tags,
            "suggested": list(post.suggested),
            "min_votes": contents.min_votes,
        }
        row |= zip(("doi", "url"), contents.links.get(post.document, ()), strict=False)
        match unwritten.pop(post.document, None):
            case (Path() as file) | Attached(file):
                row["path"] = Path(os.path.relpath(file.resolve(), folder.resolve())).as_posix()
            case str() as text:
                row["text"] = text
        yield {name: value for name, value in row.items() if value}
