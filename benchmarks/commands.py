"""Each command from a cold start, on one core."""

import tempfile
from pathlib import Path

from timing import DATA, command, use_one_core

if __name__ == "__main__":
    corpus, library = DATA / "citeulike180", DATA / "bibliographies/zotero-cetaceanbcg.bib"
    paper, peer = DATA / "semeval2010/test/C-1.txt", DATA / "peer-predictions/java-maui.jsonl"
    command("10-fold evaluation, all cores", "evaluate", corpus)
    use_one_core()
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        (title := scratch / "title.txt").write_text(paper.read_text()[:80])
        command("--help", "--help", repeats=3)
        command("tag a title", "tag", title, repeats=3)
        command("tag a paper", "tag", paper, repeats=5)
        command("tag a PDF", "tag", DATA / "papers/PMC4632522.pdf", repeats=2)
        command("tag a paper with a library as history", "tag", paper, "--history", library)
        command("tag a library of 48 into a copy", "tag", library, "-o", scratch / "copy.bib")
        command("train on CiteULike-180", "train", corpus, "-o", scratch / "model")
        command(
            "consistency, with a report",
            "consistency",
            corpus,
            "--predictions",
            peer,
            "--report",
            scratch / "r.html",
        )
        command("rules", "rules", corpus)
        dump = DATA / "wikipedia/dumps/enwiki-pages-articles1-shortened.xml.bz2"
        command(
            "wikipedia build, 1.7 MB of bz2", "wikipedia", "build", dump, "-o", scratch / "table"
        )
