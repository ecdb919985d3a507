"""Where the bundled models and tables are."""

from importlib import resources
from pathlib import Path


def feature_file(name: str) -> Path:
    return Path(str(resources.files("maui.bundled_features") / name))


def models() -> dict[str, Path]:
    folder = Path(str(resources.files("maui.bundled_models")))
    return {path.stem: path for path in sorted(folder.glob("*.maui"))}
