"""Turn the rows of a sheet into posts, and posts into a sheet."""

import csv
import gzip
import json
import os
from collections import defaultdict
from collections.abc import Iterator, Mapping
from pathlib import Path

from maui.corpus import annif
from maui.corpus.posts import Contents, Subject, post_of
from maui.corpus.rows import NumberedRows, Row, column_name, read_rows
from maui.corpus.tag_cells import as_list, guess_separator, split_cell
from maui.documents.sources import Attached, Source
from maui.errors import CorpusError, EmptyCorpusError
from maui.support.files import PathLike, replacing
from maui.support.messages import listed
from maui.support.spreadsheets import disarm
from maui.vocabulary.concepts import URI

ROLES = ("id", "text", "path", "tags", "tag", "user", "time", "doi", "url")


def column_names(renamed: Mapping[str, str]) -> dict[str, str]:
    """The name of the column for each role."""
    if unknown := set(renamed) - set(ROLES):
        raise CorpusError(f"No column has the role {listed(unknown)}. Use {listed(ROLES)}.")
    names = {role: column_name(name) for role, name in renamed.items()}
    return {role: role for role in ROLES if role not in names.values()} | names


def read_sheet(
    path: Path,
    documents: PathLike | None,
    renamed: Mapping[str, str],
    tag_separator: str | None,
    *,
    tagged: bool = True,
) -> Contents:
    names = column_names(renamed)
    landmarks = [names[role] for role in ("tags", "tag", "id", "path", "text") if role in names]
    rows = read_rows(path, landmarks, annif.short_text_rows)
    folder = Path(documents or path.parent)
    return parse_sheet(rows, path, folder, renamed, tag_separator, tagged=tagged)


def parse_sheet(
    numbered: NumberedRows,
    source: object,
    folder: Path,
    renamed: Mapping[str, str],
    tag_separator: str | None,
    *,
    tagged: bool = True,
) -> Contents:
    """Rows with the same id, user and time are one post. Paths start in `folder`.

    Unless `tagged`, only the texts are wanted.
    """
    rows = list(annif.with_our_names(numbered))
    names = _roles_present(rows, source, renamed, ["tags", "tag"] if tagged else ["text", "path"])
    tags_name = (names.get("tags") or names["tag"]) if tagged else "\0"
    if tag_separator is None and "tags" in names:
        cells = (row.get(tags_name) for _, row in rows)
        plain = [cell for cell in cells if isinstance(cell, str) and as_list(cell) is None]
        tag_separator = guess_separator(plain, source)

    tags: dict[tuple[str, str, str], list[Subject]] = defaultdict(list)
    sources: dict[str, Source] = {}
    links = {}
    suggested: dict[tuple[str, str, str], tuple[str, ...]] = defaultdict(tuple)
    for number, row in rows:
        where = f"{source}, line {number}"
        cell = {role: _text(row.get(names.get(role, "\0")), role, where) for role in _SINGLE}
        path = cell["path"].strip().replace("\\", "/")
        document = cell["id"].strip() if "id" in names else os.path.splitext(path)[0]  # noqa: PTH122
        if names.keys().isdisjoint(["id", "path"]):
            document = str(number)
        if not document:
            raise CorpusError(f"{where}: the id is empty. Give every row its document's id.")
        given = cell["text"] if cell["text"].strip() else folder / path if path else None
        if given and not _same(sources.setdefault(document, given), given):
            raise CorpusError(
                f"{where}: the id '{document}' stands for another text in an earlier row. "
                "Give each document an id of its own."
            )
        if named := [cell[role] for role in ("doi", "url") if cell[role]]:
            links[document] = named
        post = (document, cell["user"].strip(), cell["time"].strip())
        tags[post] += _tags(row.get(tags_name), tag_separator, where)
        if marked := as_list(row.get("suggested")):
            suggested[post] += tuple(map(str, marked))

    posts = [
        post_of(*post[:2], given)._replace(time=post[2], suggested=suggested.get(post, ()))
        for post, given in tags.items()
    ]
    min_votes = str(rows[0][1].get("min_votes", ""))
    return Contents(posts, sources, int(min_votes) if min_votes.isdecimal() else None, links)


_SINGLE = ("id", "text", "path", "user", "time", "doi", "url")


def _same(a: Source, b: Source) -> bool:
    return a == b or str(a).split() == str(b).split()


def _roles_present(
    rows: list[tuple[int, Row]], source: object, renamed: Mapping[str, str], content: list[str]
) -> dict[str, str]:
    if not rows:
        raise EmptyCorpusError(f"{source}: an empty corpus, with no rows.")
    present = dict.fromkeys(name for _, row in rows for name in row)
    names = {role: name for role, name in column_names(renamed).items() if name in present}
    for needed in [*([role] for role in renamed), content, ["id", "path", "text"]]:
        if names.keys().isdisjoint(needed):
            raise CorpusError(
                f"{source}: no column named {renamed.get(needed[0], needed[0])}, only "
                f"{listed(present)}. Rename one, or name it with --column {needed[0]}=NAME."
            )
    return names


def _text(value: object, role: str, where: str) -> str:
    if isinstance(value, list | dict):
        raise CorpusError(f"{where}: the {role} is a {type(value).__name__}. It must be text.")
    return "" if value is None else str(value)


def _tags(cell: object, separator: str | None, where: str) -> list[Subject]:
    items = as_list(cell)
    if items is None:
        text = _text(cell, "tag", where)
        items = list(split_cell(text, separator)) if separator else [text]
    subjects = []
    for item in items:
        uri = ""
        if isinstance(item, dict) and item.keys() & {"tag", "label", "uri"}:
            uri = _text(item.get("uri"), "URI", where)
            item = item.get("tag") or item.get("label") or uri
        if label := " ".join(_text(item, "tag", where).split()):
            if URI.fullmatch(label) and ":" in label:
                label = uri = label.strip("<>")
            subjects.append(Subject(label, uri))
    return subjects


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
        row |= zip(("url", "doi"), contents.links.get(post.document, ()), strict=False)
        match unwritten.pop(post.document, None):
            case (Path() as file) | Attached(file):
                row["path"] = Path(os.path.relpath(file.resolve(), folder.resolve())).as_posix()
            case str() as text:
                row["text"] = text
        yield {name: value for name, value in row.items() if value}
