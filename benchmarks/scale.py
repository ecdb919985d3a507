"""Large jobs: more cores, more papers, and more training documents."""

import gzip
import os
import random
import tempfile
from pathlib import Path

from timing import DATA, by_turns, maui, use_one_core


def write_papers(folder, count):
    """Papers of about 45 KB, each made of passages from real ones."""
    real = [path.read_text("utf-8") for path in sorted(DATA.glob("semeval2010/*/*.txt"))]
    chance = random.Random(0)
    folder.mkdir()
    for number in range(count):
        starts = ((text, chance.randrange(len(text) - 9000)) for text in chance.sample(real, 5))
        (folder / f"{number}.txt").write_text(
            "\n\n".join(text[at : at + 9000] for text, at in starts), "utf-8"
        )
    os.sync()  # or the system would take a core to write them while they are tagged


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        few, many, output = scratch / "few", scratch / "many", scratch / "output.csv"
        write_papers(few, 2000)
        by_cores = {
            f"Tag 2,000 papers, `--jobs {jobs}`": maui("tag", few, "--jobs", jobs, "-o", output)
            for jobs in (2, 1)
        }
        by_turns(by_cores, clock="seconds", compared=True)
        write_papers(many, 20_000)
        longer = {"Tag 20,000 papers, `--jobs 2`": maui("tag", many, "--jobs", 2, "-o", output)}
        by_turns(longer, clock="seconds", runs=1)
        training = maui("train", DATA / "citeulike180", "-o", scratch / "model")
        by_turns({"Train on CiteULike-180, on both cores": training}, clock="seconds")

        use_one_core()
        with gzip.open(DATA / "background/citeulike.jsonl.gz") as file:
            everything = list(file)
        for rows in (everything[::10], everything):
            (corpus := scratch / "corpus.jsonl").write_bytes(b"".join(rows))
            training = maui("train", corpus, "-o", scratch / "model")
            by_turns({f"Train on {len(rows):,} items": training}, clock="seconds", runs=1)
