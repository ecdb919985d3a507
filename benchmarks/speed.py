"""Time maui beside yake-rust, on one core. MAUI_DATA names the folder of public corpora."""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

DATA = Path(os.environ["MAUI_DATA"])


def seconds(work):
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def command(*arguments):
    """The seconds and peak megabytes of a fresh maui process."""
    start = time.perf_counter()
    process = subprocess.Popen(
        [sys.executable, "-m", "maui", *arguments],
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
    )
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit(f"maui {arguments} failed")
    return time.perf_counter() - start, usage.ru_maxrss / 1024


def commands():
    paper = DATA / "semeval2010/test/C-1.txt"
    with tempfile.TemporaryDirectory() as scratch:
        for name, arguments in {
            "maui --help": ["--help"],
            "one paper, cold": ["tag", paper],
            "99 papers, cold": ["tag", paper.parent],
            "training on CiteULike-180": ["train", DATA / "citeulike180", "-o", Path(scratch, "m")],
        }.items():
            print(
                "{:32}{:7.2f} s {:6.0f} MB".format(
                    name, *min(command(*arguments) for _ in range(3))
                )
            )


def warm_rates():
    import yake_rust

    from maui import Corpus, Tagger

    def texts(name):
        return [text for _, text in Corpus.read(DATA / name).texts()]

    tagger, yake = Tagger.load(), yake_rust.Yake(language="en")
    papers, abstracts = texts("semeval2010/train"), texts("inspec/train.jsonl")
    for text in papers[:10]:
        tagger.tag(text)
        yake.get_n_best(text, n=5)

    def compare(name, unseen, tag):
        ours = len(unseen) / seconds(lambda: list(tag(unseen)))
        theirs = len(unseen) / seconds(lambda: [yake.get_n_best(text, n=5) for text in unseen])
        print(f"{name:32}{ours:7.0f} /s, yake-rust {theirs:5.0f} /s: {ours / theirs:.1f} times")

    # No text is used twice, and the model was trained on none.
    compare("papers, tag_many", papers[10:], tagger.tag_many)
    compare("papers, tag", texts("semeval2010/test"), lambda unseen: map(tagger.tag, unseen))
    compare("abstracts, tag_many", abstracts[:800], tagger.tag_many)
    compare("abstracts, tag", abstracts[800:], lambda unseen: map(tagger.tag, unseen))


def readers():
    from maui import Tagger, Vocabulary, read_document

    tagger, pdf = Tagger.load(), DATA / "papers/good-enough-practices.pdf"
    tagger.tag(read_document(DATA / "papers/PMC4632522.pdf"))
    agrovoc = DATA / "vocabularies/agrovoc_fr.rdf.gz"
    for name, work in {
        "an unseen 21-page PDF, warm": lambda: tagger.tag(read_document(pdf)),
        "loading French Agrovoc": lambda: Vocabulary.read(agrovoc, language="fr"),
    }.items():
        print(f"{name:32}{seconds(work):7.3f} s")


if __name__ == "__main__":
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
    commands()  # first, because a child's peak memory counts its parent's
    warm_rates()
    readers()
