"""Large jobs: more cores, more papers, and more training documents."""

import gzip
import itertools
import random
import tempfile
from pathlib import Path

from timing import DATA, command, use_one_core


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


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        for count, jobs in [(2000, (1, 2)), (20_000, (2,))]:
            write_papers(folder := scratch / str(count), count)
            for n in jobs:
                command(
                    f"tag {count:,} papers, --jobs {n}",
                    "tag",
                    folder,
                    "--jobs",
                    str(n),
                    "-o",
                    scratch / "tags.csv",
                )

        use_one_core()
        background = DATA / "background/citeulike.jsonl.gz"
        with gzip.open(background) as rows:
            (tenth := scratch / "tenth.jsonl").write_bytes(
                b"".join(itertools.islice(rows, 0, None, 10))
            )
        command("train on 3,680 background items", "train", tenth, "-o", scratch / "model")
        command("train on 36,798 background items", "train", background, "-o", scratch / "model")
