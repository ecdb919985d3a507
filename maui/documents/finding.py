"""Turn the paths that a user names into documents with distinct ids."""

import os
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path

from maui.documents.reading import SUFFIXES, stem_of, suffix_of
from maui.errors import DocumentError
from maui.support.files import PathLike
from maui.support.messages import counted, listed, log

# Tags and our own output lie beside documents all the time, so passing them over is no news.
_COMPANIONS = frozenset([".key", ".tags", ".maui"])


def find_documents(paths: Iterable[PathLike]) -> dict[str, Path]:
    """Files by id: the path below the given folder, or the file's name, without its extension."""
    depths: dict[Path, tuple[Path, int]] = {}  # by absolute path: as given, and parts in its id
    for given in map(Path, paths):
        for file in _documents_in(given) if os.path.isdir(given) else [given]:  # noqa: PTH112
            depth = len(file.parts) - len(given.parts) or 1
            depths.setdefault(Path(os.path.normpath(file.absolute())), (file, depth))
    ids = _distinct_ids({path: depth for path, (_, depth) in depths.items()})
    return {ids[path]: file for path, (file, _) in depths.items()}


def visible_files(folder: Path, unlisted: list[Path] | None = None) -> Iterator[Path]:
    """Every file below a folder, in order, but for hidden ones such as .DS_Store.

    A folder that cannot be listed goes into `unlisted`, or without that is an error.
    """

    def refuse(error: OSError) -> None:
        if unlisted is None:
            raise DocumentError(f"{error.filename}: cannot be listed ({error.strerror}).")
        unlisted.append(Path(error.filename))

    entered = set()
    for parent, folders, names in os.walk(folder, onerror=refuse, followlinks=True):
        if (real := Path(parent).resolve()) in entered:  # a link that leads back
            folders.clear()
            continue
        entered.add(real)
        folders[:] = sorted(name for name in folders if not name.startswith((".", "__MACOSX")))
        yield from (
            Path(parent, name) for name in sorted(names) if not name.startswith((".", "~$"))
        )


def _documents_in(folder: Path) -> list[Path]:
    unlisted: list[Path] = []
    files = [
        file for file in visible_files(folder, unlisted) if file.suffix.lower() not in _COMPANIONS
    ]
    if others := [file.name for file in files if suffix_of(file) not in SUFFIXES]:
        log.warning(
            f"{folder}: passed over {counted(len(others), 'file')} of other kinds: "
            f"{listed(others)}. Convert an unknown format to PDF or text; name a library or a "
            "sheet directly."
        )
    return [file for file in files if suffix_of(file) in SUFFIXES] + unlisted


def _distinct_ids(depths: dict[Path, int]) -> dict[Path, str]:
    """Ids that clash take in more folders, or their extension where only that differs."""
    namesakes = Counter(path.with_name(stem_of(path)) for path in depths)
    names = {
        path: path
        if namesakes[path.with_name(stem_of(path))] > 1
        else path.with_name(stem_of(path))
        for path in depths
    }
    while True:
        ids = {path: "/".join(names[path].parts[-depths[path] :]) for path in depths}
        uses = Counter(ids.values())
        clashing = [path for path in depths if uses[ids[path]] > 1]
        if not clashing:
            return ids
        for path in clashing:
            if depths[path] < len(path.parts) - 1:
                depths[path] += 1
            else:
                names[path] = path
