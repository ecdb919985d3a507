"""Read the folder layouts: key files beside documents or in a folder, or one for each tagger."""

import json
import re
from collections.abc import Iterable
from pathlib import Path

from maui.corpus.posts import Contents, Post, Subject, post_of
from maui.corpus.sheets import parse_sheet
from maui.documents import SUFFIXES, find_documents
from maui.documents.finding import visible_files
from maui.documents.reading import stem_of, suffix_of
from maui.errors import CorpusError, EmptyCorpusError
from maui.support.files import read_text
from maui.support.messages import counted, listed, log
from maui.text.compounds import URI

KEY_SUFFIXES = (".key", ".tags", ".tsv")
_ARTICLE_NUMBER = re.compile(r"\d+: ")


def read_folder(folder: Path) -> Contents:
    files = list(visible_files(folder))
    key_files = [file for file in files if file.suffix.lower() in KEY_SUFFIXES]
    documents = next((p for p in folder.iterdir() if p.name.lower() == "documents"), None)
    if (folder / "docsutf8").is_dir():  # as the keyphrase benchmarks come
        used = [file for file in key_files if file.parent == folder / "keys"]
        posts = [read_key_file(file) for file in used]
        sources = _by_stem(find_documents([folder / "docsutf8"]).values())
    elif documents and documents.is_dir():
        used = [file for file in key_files if len(file.relative_to(folder).parts) == 3]
        if len(groups := sorted({file.parent.parent.name for file in used})) > 1:
            raise CorpusError(
                f"{folder}: has several folders of taggers: {listed(groups)}. Keep one."
            )
        posts = [read_key_file(file, user=file.parent.name) for file in used]
        sources = _by_stem(find_documents([documents]).values())
    else:
        used = [file for file in key_files if file.parent == folder]
        # Where a document has both, X.tsv is read and X.key is not, as in Annif.
        by_stem = {
            file.stem: file for file in sorted(used, key=lambda f: f.suffix.lower() == ".tsv")
        }
        posts = [read_key_file(file) for file in sorted(by_stem.values())]
        beside = [file for file in files if file.parent == folder]
        sources = _by_stem(file for file in beside if suffix_of(file) in SUFFIXES - {""})
        if annotated := _read_json_documents(beside):
            return Contents(posts + annotated.posts, {**sources, **annotated.sources})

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


def _read_json_documents(files: list[Path]) -> Contents | None:
    """Annif's X.json, each with one document's text and subjects."""
    rows = []
    for file in (file for file in files if file.suffix.lower() == ".json"):
        try:
            row = json.loads(read_text(file))
        except (ValueError, RecursionError):
            raise CorpusError(f"{file}: not valid JSON. Mend it, or move it away.") from None
        if isinstance(row, dict) and "subjects" in row:
            rows.append((1, row | {"id": file.stem}))
    return parse_sheet(rows, files[0].parent, files[0].parent, {}, None) if rows else None


def read_key_file(path: Path, user: str = "") -> Post:
    """Lines are `tag`, `tag<TAB>votes`, `<uri><TAB>label`, or all of the form `123: title`."""
    lines = [line.strip() for line in read_text(path).splitlines() if line.strip()]
    if all(map(_ARTICLE_NUMBER.match, lines)):
        lines = [line.split(": ", 1)[1] for line in lines]
    subjects, votes = [], []
    for line in lines:
        match [cell.strip() for cell in line.split("\t")]:
            case [uri, *labels] if URI.fullmatch(uri):
                subject, count = Subject([*labels, uri.strip("<>")][0], uri.strip("<>")), 1
            case [label, number] if number.isdecimal():
                subject, count = Subject(label), int(number)
            case [label]:
                subject, count = Subject(label), 1
            case _:
                raise CorpusError(
                    f"{path}: cannot read the line {line!r}. Write a tag on each line, "
                    "as tag, tag<TAB>votes or <uri><TAB>label."
                )
        subjects.append(subject)
        votes.append(count)
    post = post_of(path.stem, user, subjects)
    return post._replace(votes=tuple(votes)) if set(votes) - {1} else post


def _by_stem(files: Iterable[Path]) -> dict[str, Path]:
    """Where a document comes in several formats, plain text is the one that is read."""
    sources: dict[str, Path] = {}
    for file in sorted(files, key=lambda file: suffix_of(file) != ".txt"):
        if (first := sources.setdefault(stem_of(file), file)).parent != file.parent:
            raise CorpusError(f"{first} and {file} would share their tag files. Rename one.")
    return sources
