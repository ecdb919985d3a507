"""Read a BibSonomy dump: the tables tas, bookmark and bibtex, as MySQL writes them."""

import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from maui.corpus.posts import Contents, Post
from maui.documents.reading import stem_of
from maui.documents.sources import Source
from maui.errors import CorpusError
from maui.support.files import read_text
from maui.support.messages import counted, listed, log

_COLUMNS = {"tas": 5, "bookmark": 6, "bibtex": 35}
_BOOKMARK, _PUBLICATION = "1", "2"
_ESCAPE = re.compile(r"\\(\r\n|.)", re.DOTALL)
# An escaped tab or line break is part of a field, and only ever white space to us. \N is NULL.
_UNESCAPED = {"N": "", "0": "", **dict.fromkeys(["\t", "\n", "\r", "\r\n", "t", "n", "r"], " ")}


def dump_files(folder: Path) -> dict[str, Path]:
    """Empty unless the folder is a dump."""
    files = {stem_of(file).lower(): file for file in folder.iterdir() if file.is_file()}
    is_dump = "tas" in files and not any(file.suffix == ".key" for file in folder.iterdir())
    return {name: file for name, file in files.items() if name in _COLUMNS and is_dump}


def read_dump(files: dict[str, Path]) -> Contents:
    document_of: dict[tuple[str, str], str] = {}  # by type and content id, which is one post's
    texts: dict[str, str] = defaultdict(str)
    links = {}
    for content, url_hash, url, description, extended, _ in _rows(files, "bookmark"):
        document_of[_BOOKMARK, content] = url_hash
        texts[url_hash] = max(texts[url_hash], f"{description}\n\n{extended}".strip(), key=len)
        links[url_hash] = ("", url)
    for content, *_, abstract, _, simhash, _, _, title, _, _, _ in _rows(files, "bibtex"):
        document_of[_PUBLICATION, content] = simhash
        texts[simhash] = max(
            texts[simhash], re.sub("[{}]", "", f"{title}\n\n{abstract}").strip(), key=len
        )

    tags: dict[tuple[str, str, str], list[str]] = defaultdict(list)
    undescribed = set()
    for user, tag, content, kind, date in _rows(files, "tas"):
        if (kind, content) not in document_of:
            undescribed.add(content)
        if tag.strip():
            tags[document_of.get((kind, content), f"content-{content}"), user, date].append(
                tag.strip()
            )
    if undescribed:
        log.warning(
            f"{files['tas']}: {counted(len(undescribed), 'post')} with no row in bookmark or "
            f"bibtex, and so no text: {listed(sorted(undescribed))}."
        )
    posts = [
        Post(document, user, tuple(given), date) for (document, user, date), given in tags.items()
    ]
    sources: dict[str, Source] = {document: text for document, text in texts.items() if text}
    return Contents(posts, sources, links=links)


def _rows(files: dict[str, Path], name: str) -> Iterator[list[str]]:
    if name not in files:
        return
    text = _ESCAPE.sub(lambda escape: _UNESCAPED.get(escape[1], escape[1]), read_text(files[name]))
    for number, line in enumerate(text.split("\n"), 1):
        cells = line.removesuffix("\r").split("\t")
        if len(cells) == _COLUMNS[name]:
            yield cells
        elif line.strip():
            raise CorpusError(
                f"{files[name]}, row {number}: has {len(cells)} columns, and BibSonomy's {name} "
                f"has {_COLUMNS[name]}. Use the dump as it was published."
            )
