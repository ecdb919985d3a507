"""Each feature on a small and a large input: from Python, on the command line, and over HTTP.

On one core, by the clock, since a client waits for the service. Each run is a fresh process, with a
fresh service for each job. Both have done the job once on other texts; the command starts cold.
"""

import csv
import gzip
import json
import sys
import tempfile
from itertools import islice
from pathlib import Path

import httpx
from timing import DATA, RUNS, answer_of, maui, row, run, seconds, serving, spread, use_one_core

from maui import Corpus, History, Library, Recommender, Tagger, evaluate, tag_files

SIZES = {"warm-up": slice(5), "small": slice(5, 10), "large": slice(10, 510)}
HISTORY = DATA / "bibliographies/jabref-aksw.bib"


def lines(path):
    with gzip.open(path, "rt", encoding="utf-8") as file:
        return list(islice(file, 5000))


class Inputs:
    """Some of KDD's abstracts, in each form that a job needs."""

    def __init__(self, scratch, size):
        self.rows = list(map(json.loads, lines(DATA / "author-keywords/kdd.jsonl.gz")))[SIZES[size]]
        self.texts, self.output = [own["text"] for own in self.rows], scratch / "output"
        self.corpus, self.export = scratch / f"{size}.jsonl", scratch / f"{size}.csv"
        self.corpus.write_text("".join(json.dumps(own) + "\n" for own in self.rows))
        with self.export.open("w", encoding="utf-8", newline="") as file:
            records = ([f"Paper {n}", text] for n, text in enumerate(self.texts))
            csv.writer(file).writerows([["Title", "Abstract"], *records])


class Jobs:
    """Each gives a function for Python, a command, and a function for HTTP if it has a route."""

    def __init__(self, scratch, client):
        self.client, self.catalogue = client, scratch / "catalogue.maui"
        self.default, self.subjects = Tagger.load(), Tagger.load(self.catalogue)
        self.personal = Recommender(self.default, History.of(Corpus.read(HISTORY)))

    def _post(self, route, **options):
        self.client.post(route, **options).raise_for_status()

    def _suggest(self, project, texts):
        for at in range(0, len(texts), 32):
            documents = [{"text": text} for text in texts[at : at + 32]]
            self._post(f"projects/{project}/suggest-batch", json={"documents": documents})

    def tag(self, own):
        return (
            lambda: list(self.default.tag_many(own.texts)),
            maui("tag", own.corpus),
            lambda: self._suggest("keyphrases", own.texts),
        )

    def tag_with_reasons(self, own):
        return (
            lambda: list(self.default.tag_many(own.texts, explain=True)),
            maui("tag", own.corpus, "--explain"),
            lambda: [
                self._post("projects/keyphrases/tag", data={"text": t, "limit": 5})
                for t in own.texts
            ],
        )

    def tag_with_a_vocabulary(self, own):
        return (
            lambda: list(self.subjects.tag_many(own.texts)),
            maui("tag", own.corpus, "-m", self.catalogue),
            lambda: self._suggest("catalogue", own.texts),
        )

    def tag_with_a_history(self, own):
        return (
            lambda: list(map(self.personal.suggest, own.texts)),
            maui("tag", own.corpus, "--history", HISTORY),
        )

    def tag_an_export_into_a_copy(self, own):
        def copy():
            tags = {r.id: [tag.tag for tag in r.tags] for r in tag_files(self.default, own.export)}
            Library(own.export).write_tagged(own.output.with_suffix(".csv"), tags)

        return copy, maui("tag", own.export, "--copy", "-o", own.output.with_suffix(".csv"))

    def score_at_three_cuts(self, own):
        return (
            lambda: evaluate(Corpus.read(own.corpus), model=self.default, k=[5, "M", "O"]),
            maui("evaluate", own.corpus, "-m", "keyphrases", "-k", 5, "-k", "M", "-k", "O"),
        )

    def train(self, own):
        return (
            lambda: Tagger.train(Corpus.read(own.corpus)),
            maui("train", own.corpus, "-o", own.output),
        )


def one_run(scratch):
    inputs, times = {size: Inputs(scratch, size) for size in SIZES}, {}
    for name in (name for name in vars(Jobs) if not name.startswith("_")):
        with (
            serving("-m", "keyphrases", "-m", scratch / "catalogue.maui") as (_, address),
            httpx.Client(base_url=address, timeout=60, trust_env=False) as client,
        ):
            job = getattr(Jobs(scratch, client), name)
            for size, own in inputs.items():
                in_python, command, *over_http = job(own)
                cells = [seconds(in_python), run(command).seconds, *map(seconds, over_http)]
                if size != "warm-up":
                    times[f"{name.replace('_', ' ').capitalize()} | {len(own.texts)}"] = cells
    return times


def main(scratch):
    titles = scratch / "titles.tsv"
    titles.write_text("".join(lines(DATA / "catalogue/titles-en-train.tsv.gz")), "utf-8")
    yso = DATA / "catalogue/yso-en.tsv"
    run(maui("train", titles, "--vocabulary", yso, "-o", scratch / "catalogue.maui"))
    runs = [answer_of(sys.executable, __file__, scratch) for _ in range(RUNS)]
    for name in runs[0]:
        row(name, *map(spread, zip(*(own[name] for own in runs), strict=True)))


if __name__ == "__main__":
    use_one_core()
    if sys.argv[1:]:
        print(json.dumps(one_run(Path(sys.argv[1]))))
    else:
        with tempfile.TemporaryDirectory() as folder:
            main(Path(folder))
