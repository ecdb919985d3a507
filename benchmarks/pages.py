"""What the scripts that measure accuracy share. MAUI_DATA names the folder of public corpora."""

import os
from pathlib import Path

from maui import Corpus

DATA = Path(os.environ["MAUI_DATA"])


def read(name, **options):
    return Corpus.read(DATA / name, **options)


def interval(row, name, sign=""):
    return f"{row[name]:{sign}.1f} ({row[f'{name}_low']:.1f} to {row[f'{name}_high']:.1f})"


def markdown(header, rows):
    lines = [header, ["---"] * len(header), *rows]
    return "\n".join(f"| {' | '.join(map(str, line))} |" for line in lines)
