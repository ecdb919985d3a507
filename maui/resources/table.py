"""What every kind of table has in common: its file, and how a model refers to it."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any, ClassVar, Self

import numpy as np

from maui.errors import ModelError
from maui.storage import archive, bundled
from maui.support.arrays import Array
from maui.support.files import PathLike
from maui.text.terms import TERM


@dataclass(frozen=True)
class Table:
    KIND: ClassVar[str]
    BUNDLED: ClassVar[str]  # the default. Once released, a name keeps its content

    language: str
    # Of the file that it was read from. A table that is built or changed in memory has none.
    checksum: str | None = field(default=None, init=False, repr=False, compare=False)
    # Sorted: those of the documents whose tags it counted, where it is known which they were.
    fingerprint_bands: Array | None = field(default=None, kw_only=True, repr=False, compare=False)

    def summary(self) -> str:
        """What it holds, in a few words."""
        raise NotImplementedError

    def watched(self) -> Array:
        """The terms of phrases that are candidates wherever a text makes them prominent."""
        return np.zeros(0, TERM)

    @classmethod
    def load(cls, path: PathLike | None = None) -> Self:
        """A table from a file, or the bundled one."""
        if path is None:
            return cls._bundled()
        return cls._read(Path(path), lambda: bundled.file_checksum(Path(path)))

    def save(self, path: PathLike) -> None:
        archive.write(Path(path), self.KIND, self)

    @property
    def is_bundled(self) -> bool:
        return self.checksum is not None and self.checksum == bundled.checksum(self.BUNDLED)

    def origin(self) -> str:
        return self.BUNDLED if self.is_bundled else "the model's own"

    def stored(self) -> Self | dict[str, str | None]:
        """What a model keeps: a user's table whole, a bundled one by name and checksum."""
        return {"bundled": self.BUNDLED, "sha256": self.checksum} if self.is_bundled else self

    @classmethod
    def from_stored(cls, stored: dict[str, Any], model: Path) -> Self:
        if "bundled" not in stored:
            return archive.restore(cls, stored)
        if stored["sha256"] != bundled.checksum(cls.BUNDLED):
            raise ModelError(
                f"{model}: was trained with a table {stored['bundled']} that this installation "
                "lacks or has in another version. Upgrade or reinstall maui, or train the model "
                "again."
            )
        return cls.load()

    def __reduce_ex__(self, protocol: Any) -> Any:
        """Workers have the bundled tables, so those are not sent to them."""
        return (type(self).load, ()) if self.is_bundled else super().__reduce_ex__(protocol)

    @classmethod
    @cache
    def _bundled(cls) -> Any:
        return cls._read(bundled.feature_file(cls.BUNDLED), lambda: bundled.checksum(cls.BUNDLED))

    @classmethod
    def _read(cls, path: Path, checksum: Callable[[], str]) -> Self:
        with archive.reading(path, cls.KIND) as fields:
            table = archive.restore(cls, fields)
            object.__setattr__(table, "checksum", checksum())
            return table
