"""Read the two folder layouts: key files beside documents, and a folder for each tagger."""

import re
from collections.abc import Iterable
from pathlib import Path

from maui.corpus.posts import Contents, Post
from maui.documents import SUFFIXES, find_documents
from maui.documents.finding import visible_files
from maui.documents.reading import stem_of, suffix_of
from maui.errors import CorpusError, EmptyCorpusError
from maui.support.files import read_text
from maui.support.messages import counted, listed, log

KEY_SUFFIXES = (".key", ".tags", ".tsv")
_URI = re.compile(r"<\S+>|https?://\S+")
_ARTICLE_NUMBER = re.compile(r"\d+: ")


def read_folder(folder: Path) -> Contents:
    files = list(visible_files(folder))
    key_files = [file for file in files if file.suffix.lower() in KEY_SUFFIXES]
    documents = next((p for p in folder.iterdir() if p.name.lower() == "documents"), None)
    if documents and documents.is_dir():
        used = [file for file in key_files if len(file.relative_to(folder).parts) == 3]
        if len(groups := sorted({file.parent.parent.name for file in used})) > 1:
            raise CorpusError(
                f"{folder}: has several folders of taggers: {listed(groups)}. Keep one."
            )
        posts = [read_key_file(file, user=file.parent.name) for file in used]
        sources = _by_stem(find_documents([documents]).values())
    else:
        used = [file for file in key_files if file.parent == folder]
        posts = [read_key_file(file) for file in used]
        beside = (file for file in files if file.parent == folder)
        sources = _by_stem(file for file in beside if suffix_of(file) in SUFFIXES - {""})

    elsewhere = sorted({str(file.parent) for file in set(key_files) - set(used)})
    if not used:
        raise (CorpusError if files else EmptyCorpusError)(
            f"{folder}: an empty corpus, with no tag files. A corpus folder holds X.txt beside "
            "X.key, or documents/ beside a folder of taggers' folders."
            + (f" There are tag files in {listed(elsewhere, 3)}." if elsewhere else "")
        )
    if elsewhere:
        log.warning(
            f"{folder}: passed over the tag files in {counted(len(elsewhere), 'folder')} outside "
            f"its layout: {listed(elsewhere)}."
        )
    return Contents(posts, dict(sources))


def read_key_file(path: Path, user: str = "") -> Post:
    """Lines are `tag`, `tag<TAB>votes`, `<uri><TAB>label`, or all of the form `123: title`."""
    lines = [line.strip() for line in read_text(path).splitlines() if line.strip()]
    if all(map(_ARTICLE_NUMBER.match, lines)):
        lines = [line.split(": ", 1)[1] for line in lines]
    tags, votes, uris = [], [], []
    for line in lines:
        match [cell.strip() for cell in line.split("\t")]:
            case [uri, *labels] if _URI.fullmatch(uri):
                uris.append(uri.strip("<>"))
                tag, count = [*labels, uris[-1]][0], 1
            case [label, number] if number.isdecimal():
                tag, count = label, int(number)
            case [label]:
                tag, count = label, 1
            case _:
                raise CorpusError(
                    f"{path}: cannot read the line {line!r}. Write a tag on each line, "
                    "as tag, tag<TAB>votes or <uri><TAB>label."
                )
        tags.append(tag)
        votes.append(count)
    post = Post(path.stem, user, tuple(tags), votes=tuple(votes) if set(votes) - {1} else ())
    return post._replace(uris=tuple(uris)) if len(uris) == len(tags) else post


def _by_stem(files: Iterable[Path]) -> dict[str, Path]:
    """Where a document comes in several formats, plain text is the one that is read."""
    sources: dict[str, Path] = {}
    for file in sorted(files, key=lambda file: suffix_of(file) != ".txt"):
        if (first := sources.setdefault(stem_of(file), file)).parent != file.parent:
            raise CorpusError(f"{first} and {file} would share their tag files. Rename one.")
    return sources
