"""Where the bundled models and tables are."""

import hashlib
from functools import cache
from importlib import resources
from pathlib import Path

DEFAULT_MODEL = "keyphrases"


def feature_file(name: str) -> Path:
    return Path(str(resources.files("maui.bundled_features") / name))


def models() -> dict[str, Path]:
    folder = Path(str(resources.files("maui.bundled_models")))
    return {path.stem: path for path in sorted(folder.glob("*.maui"))}


@cache
def checksum(name: str) -> str:
    """That of a bundled table."""
    return file_checksum(feature_file(name))


def file_checksum(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
