"""Each command from a cold start, on one core, in CPU time."""

import shutil
import sys
import tempfile
from pathlib import Path

from timing import DATA, by_turns, maui, use_one_core

CORPUS, PAPER = DATA / "citeulike180", DATA / "semeval2010/test/C-1.txt"


def short_runs(scratch):
    (title := scratch / "title.txt").write_text(PAPER.read_text("utf-8")[:80], "utf-8")
    return {
        "`import lightgbm`": [sys.executable, "-c", "import lightgbm"],
        "`--help`": maui("--help"),
        "Tag a title": maui("tag", title),
        "Tag a paper in UTF-8": maui("tag", PAPER),
        "Tag a PDF": maui("tag", DATA / "papers/PMC4632522.pdf"),
    }


def pdf_runs(scratch):
    """Copies spare the tagger its new words, which are a small part of this time."""
    (folder := scratch / "pdfs").mkdir()
    for pdf in (pdf for pdf in DATA.glob("papers/*.pdf") if "image-only" not in pdf.name):
        for copy in range(20):
            shutil.copy(pdf, folder / f"{copy}-{pdf.name}")
    loop = 'for pdf in "$0"/*; do pdftotext "$pdf" -; done'
    peer = {"`pdftotext` on each": ["sh", "-c", loop, folder]} if shutil.which("pdftotext") else {}
    return peer | {f"Tag {len(list(folder.iterdir()))} PDFs": maui("tag", folder)}


def other_runs(scratch):
    dump = DATA / "wikipedia/dumps/enwiki-pages-articles1-shortened.xml.bz2"
    peer, output = DATA / "peer-predictions/java-maui.jsonl", scratch / "output"
    (repeated := scratch / "repeated.txt").write_text("yeast " * 3_000_000)
    return {
        "Train on CiteULike-180": maui("train", CORPUS, "-o", output),
        "Evaluate it in 10 folds": maui("evaluate", CORPUS),
        "Consistency, with a report": maui(
            "consistency", CORPUS, "--predictions", peer, "--report", scratch / "report.html"
        ),
        "Mine rules": maui("rules", CORPUS),
        "Build a Wikipedia table from 1.7 MB of bzip2": maui(
            "wikipedia", "build", dump, "-o", output
        ),
        "Tag 18 MB of one repeated word": maui("tag", repeated),
    }


if __name__ == "__main__":
    use_one_core()
    with tempfile.TemporaryDirectory() as folder:
        by_turns(short_runs(Path(folder)), compared=True)
        by_turns(pdf_runs(Path(folder)), compared=True)
        by_turns(other_runs(Path(folder)))
