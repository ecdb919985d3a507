"""Tell what kind of corpus a path holds, and hand it to its reader."""

from pathlib import Path

from maui.corpus.bibsonomy import dump_files, read_dump
from maui.corpus.database import Database, is_database
from maui.corpus.folders import read_folder
from maui.corpus.posts import Contents, Post
from maui.corpus.records import open_records
from maui.corpus.sheets import parse_sheet
from maui.documents import find_documents
from maui.errors import CorpusError
from maui.libraries.entries import Columns, Entry
from maui.libraries.sheet import Sheet
from maui.support.files import PathLike
from maui.support.messages import counted, log, warn_alike


def read_contents(
    path: Path, documents: PathLike | None, columns: Columns, tag_separator: str | None
) -> Contents:
    if path.is_dir():
        dump = dump_files(path)
        return read_dump(dump) if dump else read_folder(path)
    if is_database(path):
        return Database(path, only_to_read=True).contents()
    records = open_records(path, documents, columns, tag_separator)
    if isinstance(records, Sheet):
        records.require_whole()
        folder = Path(documents or path.parent)
        return parse_sheet(records.rows, path, folder, columns, tag_separator)
    for problem in records.problems:
        warn_alike("broken", f"Left out {problem}")
    if added := sum(len(entry.added) for entry in records.entries.values()):
        log.info(f"{path}: left out {counted(added, 'keyword')} that Maui added without a review.")
    return Contents(
        [_post_of(name, entry) for name, entry in records.entries.items()],
        {name: source for name, source in records.sources().items() if source},
        links=records.links(),
        files=records.files(),
    )


def _post_of(name: str, entry: Entry) -> Post:
    own = set(map(str.casefold, entry.keywords))
    accepted = tuple(tag for tag in entry.accepted if tag.casefold() not in own)
    return Post(name, "", (*entry.keywords, *accepted), suggested=accepted)


def documents_by_id(folder: PathLike) -> dict[str, Path]:
    if not Path(folder).is_dir():
        raise CorpusError(f"{folder}: not a folder of documents. Check the path.")
    return find_documents([folder])
