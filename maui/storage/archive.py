"""The file format of models and tables: a zip of JSON and NumPy arrays, with no code in it."""

import dataclasses
import io
import json
import typing
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar

import numpy as np

from maui.errors import ModelError
from maui.storage.migrations import current_format, migrate
from maui.support.files import replacing

HEADER = "header.json"

Record = TypeVar("Record")


def write(path: Path, kind: str, content: Any) -> None:
    """Store nested dataclasses, dictionaries, arrays and sparse matrices."""
    members: dict[str, bytes] = {}
    header = {
        "kind": kind,
        "format": current_format(kind),
        "content": _flatten(content, kind, members),
    }
    members[HEADER] = json.dumps(header, indent=1).encode()
    with replacing(path) as scratch, zipfile.ZipFile(scratch, "w") as archive:
        for name, data in sorted(members.items()):
            # Arrays are mostly hashes, which do not shrink, and they load faster as they are.
            packing = zipfile.ZIP_STORED if name.endswith(".npy") else zipfile.ZIP_DEFLATED
            # ZipInfo's fixed date makes equal content give equal files.
            archive.writestr(zipfile.ZipInfo(name), data, packing)


@contextmanager
def reading(path: Path, kind: str) -> Iterator[Any]:
    """Yield what `write` stored, in today's format.

    A missing or odd part, met inside the block, counts as damage.
    """
    try:
        with zipfile.ZipFile(path) as archive:
            header = json.loads(archive.read(HEADER))
            if header["kind"] != kind:
                raise ModelError(f"{path}: is a {header['kind']} file, not a {kind} file.")
            if header["format"] > current_format(kind):
                raise ModelError(
                    f"{path}: made by a newer version of maui (format {header['format']}; this "
                    f"one reads up to {current_format(kind)}). Upgrade maui."
                )
            yield migrate(kind, header["format"], _unflatten(header["content"], archive))
    except FileNotFoundError:
        raise ModelError(f"{path}: no such file. Check the path.") from None
    except (IsADirectoryError, PermissionError) as error:
        raise ModelError(f"{path}: cannot be read ({error.strerror}).") from None
    except _DAMAGE as error:
        raise ModelError(
            f"{path}: damaged, or not a maui {kind} file. Get a fresh copy, or make it again."
        ) from error


_DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    EOFError,
    OSError,
    AttributeError,
    LookupError,
    RuntimeError,
    TypeError,
    ValueError,
)


def format_of(path: Path) -> int:
    """That of a file which `reading` has accepted."""
    with zipfile.ZipFile(path) as archive:
        return json.loads(archive.read(HEADER))["format"]


def restore(cls: type[Record], fields: dict[str, Any]) -> Record:
    """Make a dataclass, and those nested in it, from what `reading` gave."""
    fields = dict(fields)
    for name, hint in typing.get_type_hints(cls).items():
        for option in typing.get_args(hint) or (hint,):
            if dataclasses.is_dataclass(option) and isinstance(fields.get(name), dict):
                fields[name] = restore(typing.cast(type, option), fields[name])
    return cls(**fields)


def _flatten(value: Any, name: str, members: dict[str, bytes]) -> Any:
    if dataclasses.is_dataclass(value):
        value = {
            field.name: getattr(value, field.name)
            for field in dataclasses.fields(value)
            if field.init
        }
    if isinstance(value, dict):
        return {key: _flatten(item, f"{name}/{key}", members) for key, item in value.items()}
    if hasattr(value, "indptr"):  # a sparse matrix
        parts = {"data": value.data, "indices": value.indices, "indptr": value.indptr}
        return {"$sparse": _flatten(parts, name, members), "shape": list(map(int, value.shape))}
    if isinstance(value, np.ndarray):
        buffer = io.BytesIO()
        np.save(buffer, value, allow_pickle=False)
        members[f"{name}.npy"] = buffer.getvalue()
        return {"$array": f"{name}.npy"}
    if isinstance(value, list) and len(value) > 100:
        members[f"{name}.json"] = json.dumps(value).encode()
        return {"$list": f"{name}.json"}
    if isinstance(value, str) and "\n" in value:
        members[f"{name}.txt"] = value.encode()
        return {"$text": f"{name}.txt"}
    return value


def _unflatten(value: Any, archive: zipfile.ZipFile) -> Any:
    match value:
        case {"$array": name}:
            with archive.open(name) as member:
                return np.lib.format.read_array(member, allow_pickle=False)
        case {"$text": name}:
            return archive.read(name).decode()
        case {"$list": name}:
            return json.loads(archive.read(name))
        case {"$sparse": stored, "shape": shape}:
            from scipy import sparse

            parts = _unflatten(stored, archive)
            matrix = sparse.csr_array(
                (parts["data"], parts["indices"], parts["indptr"]), shape=tuple(shape)
            )
            matrix.check_format()  # SciPy's C code trusts the indices
            return matrix
        case dict():
            return {key: _unflatten(item, archive) for key, item in value.items()}
    return value
