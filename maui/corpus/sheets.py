"""Turn the rows of a sheet into posts."""

import os
from collections import defaultdict
from collections.abc import Collection
from pathlib import Path

from maui.corpus.dialects import untokenised, with_our_names
from maui.corpus.posts import Contents, Subject, post_of
from maui.documents.sources import Source
from maui.errors import CorpusError, EmptyCorpusError
from maui.libraries.cleaning import clean_abstract, clean_title
from maui.libraries.columns import ROLES, named_columns
from maui.libraries.entries import Columns, Links
from maui.libraries.export_sheet import LAYOUT
from maui.libraries.sheet import NumberedRows, Row
from maui.libraries.tag_cells import as_list, guess_separator, split_cell
from maui.support.messages import listed, warn_alike
from maui.text.compounds import URI

_OTHER_NAMES = {"title": LAYOUT.title, "abstract": LAYOUT.abstract, "tags": LAYOUT.tags}


def parse_sheet(
    numbered: NumberedRows,
    source: object,
    folder: Path,
    columns: Columns,
    tag_separator: str | None,
    *,
    tagged: bool = True,
) -> Contents:
    """Rows with the same id, user and time are one post. Paths start in `folder`.

    Unless `tagged`, only the texts are wanted.
    """
    rows = [(number, with_our_names(number, row)) for number, row in numbered]
    needed = ["tags", "tag"] if tagged else ["text", "path", "title", "abstract"]
    names = _roles(rows, source, named_columns(columns), needed)
    separators: dict[str, str | None] = {}  # by column of tags
    if tagged and "tags" in names:
        separators = {name: tag_separator or _guess(rows, name, source) for name in names["tags"]}
    elif tagged:
        separators = {names["tag"][0]: tag_separator}

    tags: dict[tuple[str, str, str], list[Subject]] = defaultdict(list)
    suggested: dict[tuple[str, str, str], tuple[str, ...]] = defaultdict(tuple)
    sources: dict[str, Source] = {}
    links, lines, files, users = {}, {}, [], dict[str, str]()
    for number, row in rows:
        where = f"{source}, line {number}"
        cell = {role: _cell(row, names.get(role, ()), role, where) for role in _SINGLE}
        path = cell["path"].strip().replace("\\", "/")
        document = lines[number] = _id(cell["id"], path, names, number, where)
        files += [folder / path] if path else []
        given = _source(cell, folder / path if path else None, columns)
        if given and not _same(sources.setdefault(document, given), given):
            raise CorpusError(
                f"{where}: the id '{document}' stands for another text in an earlier row. "
                "Give each document an id of its own."
            )
        if cell["doi"] or cell["url"]:
            links[document] = Links(cell["doi"], cell["url"])
        post = (document, _user(cell["user"].strip(), users, where), cell["time"].strip())
        tags[post] += [t for n, mark in separators.items() for t in _tags(row.get(n), mark, where)]
        if marked := as_list(row.get("suggested")):
            suggested[post] += tuple(map(str, marked))

    posts = [
        post_of(*post[:2], given)._replace(time=post[2], suggested=suggested.get(post, ()))
        for post, given in tags.items()
    ]
    min_votes = str(rows[0][1].get("min_votes", ""))
    votes = int(min_votes) if min_votes.isdecimal() else None
    return Contents(posts, sources, votes, links, lines, files)


_MAY_BE_TOKENS = ("text", "title", "abstract", "tag")
_SINGLE = [role for role in ROLES if role not in ("tags", "tag")]


def _roles(
    rows: NumberedRows, source: object, named: dict[str, list[str]], needed: list[str]
) -> dict[str, list[str]]:
    """The columns for each role that has any."""
    if not rows:
        raise EmptyCorpusError(f"{source}: an empty corpus, with no rows.")
    present = dict.fromkeys(name for _, row in rows for name in row)
    free = present.keys() - {name for names in named.values() for name in names}
    names = {}
    for role in ROLES:
        usual = [name for name in _OTHER_NAMES.get(role, [role]) if name in free]
        if role == "tags" and ("tag" in named or ("tag" in free and "tags" not in free)):
            usual = []
        if own := named.get(role) or usual[:1]:
            names[role] = own
    lacking = [(role, name) for role in named for name in named[role] if name not in present]
    lacking += [(needed[0], needed[0])] if names.keys().isdisjoint(needed) else []
    if names.keys().isdisjoint(["id", "path", "text", "title", "abstract"]):
        lacking.append(("id", "id"))
    if lacking:
        role, name = lacking[0]
        raise CorpusError(
            f"{source}: no column named {name}, only {listed(present)}. Rename one, or name it "
            f"with --column {role}=NAME."
        )
    return names


def _id(given: str, path: str, names: Collection[str], number: int, where: str) -> str:
    if "id" not in names and "path" not in names:
        return str(number)
    if document := given.strip() if "id" in names else os.path.splitext(path)[0]:  # noqa: PTH122
        return document
    raise CorpusError(f"{where}: the id is empty. Give every row its document's id.")


def _source(cell: dict[str, str], file: Path | None, named: Collection[str]) -> Source | None:
    """Beside a text or a file, a title is only a label, unless the user named its column."""
    has_text = cell["text"].strip() or file
    parts = [
        clean(cell[role])
        for role, clean in (("title", clean_title), ("abstract", clean_abstract))
        if cell[role] and (role in named or not has_text)
    ]
    return "\n\n".join(filter(str.strip, [*parts, cell["text"]])) or file


def _same(a: Source, b: Source) -> bool:
    return a == b or str(a).split() == str(b).split()


def _user(name: str, known: dict[str, str], where: str) -> str:
    """Or Ada would agree with ada."""
    if (first := known.setdefault(name.casefold(), name)) != name:
        warn_alike("user", f"{where}: took the user '{name}' for '{first}'. If not, rename one.")
    return first


def _cell(row: Row, names: Collection[str], role: str, where: str) -> str:
    return "\n\n".join(filter(None, (_text(row.get(name), role, where) for name in names)))


def _text(value: object, role: str, where: str) -> str:
    if (
        role in _MAY_BE_TOKENS
        and not isinstance(value, str)
        and (items := as_list(value)) is not None
    ):
        return untokenised([_text(item, role, where) for item in items])  # or sentences of them
    if isinstance(value, list | dict):
        raise CorpusError(f"{where}: the {role} is a {type(value).__name__}. It must be text.")
    return "" if value is None else str(value)


def _guess(rows: NumberedRows, name: str, source: object) -> str:
    cells = (row.get(name) for _, row in rows)
    plain = [cell for cell in cells if isinstance(cell, str) and as_list(cell) is None]
    return guess_separator(plain, source)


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
