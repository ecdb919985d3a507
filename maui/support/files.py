"""Reading text from files, and writing files atomically."""

import gzip
import os
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from maui.errors import DocumentError, MauiError

PathLike = str | os.PathLike[str]
_TOO_RARE = ("mac-latin2", "mac-turkish", "mac-iceland")  # they are more often a wrong guess


def read_bytes(path: Path, limit: int) -> bytes:
    """A file's content, unpacked if its name ends in .gz, and refused past `limit` bytes."""
    try:
        if path.stat().st_size > limit:
            raise _too_large(path, limit)
        is_packed = path.suffix.lower() == ".gz"
        with gzip.open(path) if is_packed else path.open("rb") as file:
            # Reading up to the limit reserves that much, which is slow for many small files.
            data = file.read(limit + 1 if is_packed or not path.is_file() else -1)
    except FileNotFoundError:
        raise DocumentError(f"{path}: no such file. Check the path.") from None
    except (gzip.BadGzipFile, EOFError, zlib.error):
        raise DocumentError(f"{path}: the gzip data is damaged. Get a fresh copy.") from None
    except OSError as error:
        raise DocumentError(f"{path}: cannot be read ({error.strerror}).") from None
    if len(data) > limit:
        raise _too_large(path, limit)
    return data


def _too_large(path: Path, limit: int) -> DocumentError:
    return DocumentError(f"{path}: larger than the limit of {limit // 10**6} MB. Split it.")


def encoding_of(data: bytes, source: object) -> str:
    import chardet

    encoding = chardet.detect(
        data, max_bytes=len(data) + 1, prefer_superset=True, exclude_encodings=_TOO_RARE
    )["encoding"]
    if encoding is None:
        raise DocumentError(f"{source}: a binary file, not text. Save it as plain text first.")
    return encoding


def decode(data: bytes, source: object) -> str:
    return data.decode(encoding_of(data, source), errors="replace")


def decode_records(data: bytes, source: object) -> tuple[str, str]:
    """The text of a file that was pasted together from many sources, and an encoding for a copy."""
    encoding = "utf-8" if data.isascii() and b"\0" not in data else encoding_of(data, source)
    text = data.decode(encoding, errors="replace")
    if encoding.lower().startswith("utf"):
        return text, encoding
    from ftfy import fix_encoding

    # One stray byte in UTF-8 makes it all look like an older encoding.
    mended = "".join(map(fix_encoding, text.splitlines(keepends=True)))
    return mended, encoding if mended == text else "utf-8"


def read_text(path: Path, limit: int = 2 * 10**9) -> str:
    return decode(read_bytes(path, limit), path)


def read_list(path: Path) -> list[str]:
    """The lines of a list, without blank lines and # comments."""
    lines = (line.strip() for line in read_text(path).splitlines())
    return [line for line in lines if line and not line.startswith("# ")]


def check_output(path: Path, inputs: Iterable[Path | None] = ()) -> None:
    """Refuse an output that cannot be written, or that would replace an input, before the work."""
    if path.is_dir():
        raise MauiError(f"{path}: is a folder. Name a file to write.")
    if not path.parent.is_dir():
        raise MauiError(f"{path}: the folder {path.parent} does not exist. Create it first.")
    if path.is_file() and any(_is_same(path, file) for file in inputs if file):
        raise MauiError(f"{path}: is one of the inputs, and would be lost. Choose another name.")


def _is_same(path: Path, other: Path) -> bool:
    try:
        return path.samefile(other)
    except (OSError, ValueError):
        return False


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a scratch file that takes the place of `path` only if all goes well."""
    check_output(path)
    if path.exists() and not path.is_file():  # a pipe or a device cannot be swapped
        yield path
        return
    target = path.resolve()
    scratch = target.with_name(f".{os.urandom(4).hex()}.{target.name}")
    try:
        yield scratch
        if target.exists():
            scratch.chmod(target.stat().st_mode)
        scratch.replace(target)
    except OSError as error:
        raise MauiError(f"{path}: cannot be written ({error.strerror}).") from None
    finally:
        scratch.unlink(missing_ok=True)
