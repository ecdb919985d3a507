"""Time every feature. MAUI_DATA names the public corpora, and ANNIF_PYTHON a Python with Annif.

Each part runs in a fresh process, so that none sees another's texts or counts its memory.
Name parts as arguments to run only those.
"""

import compileall
import subprocess
import sys
from pathlib import Path

PARTS = (
    "api",
    "commands",
    "interfaces",
    "history",
    "service",
    "scale",
    "exports",
    "taggers",
    "review",
)

if __name__ == "__main__":
    here = Path(__file__).parent
    compileall.compile_dir(here.parent / "maui", quiet=1)  # as an installation would
    for part in sys.argv[1:] or PARTS:
        subprocess.run([sys.executable, "-u", here / f"{part}.py"], check=True)
