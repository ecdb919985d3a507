"""Write tags as Java Maui does: X.maui for each document X, with a tag on each line."""

import re
import zipfile
from collections.abc import Iterable
from pathlib import Path

from maui.errors import MauiError
from maui.runs.batch import Tagged
from maui.support.files import PathLike, replacing

_UNSAFE = re.compile(r'[\\:*?"<>|\x00-\x1f]|(?<![^/])\.+(?![^/])|(?<![^/])/|/$')


def write_maui_files(results: Iterable[Tagged], folder: PathLike) -> None:
    written: dict[str, str] = {}
    for result in results:
        # An id can come from a sheet or a citation key, and must not lead out of the folder.
        name = "stdin" if result.source == "-" else _UNSAFE.sub("_", result.id)
        path = Path(folder, f"{name}.maui")
        if written.setdefault(name, result.id) != result.id:
            raise MauiError(
                f"{path}: '{written[name]}' and '{result.id}' would share it. Rename one."
            )
        if zipfile.is_zipfile(path):
            raise MauiError(f"{path}: is a model, and would be lost. Choose another folder.")
        path.parent.mkdir(parents=True, exist_ok=True)
        with replacing(path) as scratch:
            scratch.write_text("".join(f"{tag.tag}\n" for tag in result.tags), "utf-8")
