"""Tables: knowledge that is computed offline, and that features look up."""

import hashlib
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, ClassVar, Self

from maui import archive, bundled
from maui.errors import ModelError
from maui.files import PathLike

# The name and checksum of each bundled table that is in memory, by its identity.
_references: dict[int, dict[str, str]] = {}


@dataclass(frozen=True)
class Table:
    KIND: ClassVar[str]
    BUNDLED: ClassVar[str]  # the default. Once released, a name keeps its content

    language: str

    @classmethod
    def load(cls, path: PathLike | None = None) -> Self:
        """A table from a file, or the bundled one."""
        if path is None:
            return cls._bundled(cls.BUNDLED)
        with archive.reading(Path(path), cls.KIND) as fields:
            return archive.restore(cls, fields)

    def save(self, path: PathLike) -> None:
        archive.write(Path(path), self.KIND, self)

    def stored(self) -> Self | dict[str, str]:
        """What a model keeps: a user's table whole, a bundled one by name and checksum."""
        return _references.get(id(self), self)

    def origin(self) -> str:
        return _references.get(id(self), {}).get("bundled", "the model's own")

    @classmethod
    def from_stored(cls, stored: dict[str, Any], model: Path) -> Self:
        if "bundled" not in stored:
            return archive.restore(cls, stored)
        name = Path(stored["bundled"]).name
        table = cls._bundled(name) if bundled.feature_file(name).is_file() else None
        if table is None or table.stored() != stored:
            raise ModelError(
                f"{model}: was trained with a table {name} that this installation lacks or has "
                "in another version. Upgrade or reinstall maui, or train the model again."
            )
        return table

    @classmethod
    @cache
    def _bundled(cls, name: str) -> Any:
        path = bundled.feature_file(name)
        table = cls.load(path)
        with path.open("rb") as file:
            checksum = hashlib.file_digest(file, "sha256").hexdigest()
        _references[id(table)] = {"bundled": name, "sha256": checksum}
        return table
