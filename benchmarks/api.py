"""Warm tagging on one core, beside the peers, in CPU time. No text is trained on, or met twice.

Each run is a fresh process, in which Maui and yake-rust take turns on each kind of text.
"""

import json
import os
import sys
import time
from functools import partial
from pathlib import Path

import yake_rust
from timing import DATA, RUNS, answer_of, row, seconds, spread, use_one_core

from maui import Corpus, Tagger, Vocabulary

PEER_SAMPLE = 40  # texts of each kind for Annif, which is slow
ALONE = ", one call each"


def texts(name):
    return [text for _, text in Corpus.read(DATA / name).texts()]


def kinds_of_text():
    """No bundled model has seen SemEval's test set, wiki20, fao30 or Inspec."""
    papers, abstracts = texts("semeval2010/test"), texts("inspec/train.jsonl")
    return {
        "warm-up": [*papers[:10], *abstracts[:20]],
        "papers": papers[10:70],
        "abstracts": abstracts[20:800],
        "titles": [text.partition("\n")[0] for text in texts("inspec/test.jsonl")],
        "books of 1 MB": ["\n\n".join(texts("wiki20"))[: 10**6]],
        f"papers{ALONE}": papers[70:],
        f"abstracts{ALONE}": abstracts[800:],
    }


cpu_seconds = partial(seconds, clock=time.process_time)


def one_run():
    tagger, yake = Tagger.load(), yake_rust.Yake(language="en")

    def ours(kind, unseen):
        return list(map(tagger.tag, unseen) if kind.endswith(ALONE) else tagger.tag_many(unseen))

    def theirs(kind, unseen):
        return [yake.get_n_best(text, n=5) for text in unseen]

    rates = {
        kind: [len(unseen) / cpu_seconds(tag, kind, unseen) for tag in (ours, theirs)]
        for kind, unseen in kinds_of_text().items()
    }
    del rates["warm-up"]
    long = "\n\n".join(texts("fao30"))
    agrovoc = DATA / "vocabularies/agrovoc_fr.rdf.gz"
    jobs = {
        "loading French Agrovoc": lambda: Vocabulary.read(agrovoc, language="fr"),
        "a text of 0.3 MB": lambda: tagger.tag(long[:300_000]),
        "a text of 3 MB": lambda: tagger.tag(long[300_000:3_300_000]),
    }
    return {"rates": rates, "seconds": {name: cpu_seconds(job) for name, job in jobs.items()}}


def annif_job():
    corpus = Corpus.read(DATA / "citeulike180")
    tags = {name: [corpus.labels[key] for key in keys] for name, keys in corpus.agreed_tags.items()}
    kinds = {k: unseen[:PEER_SAMPLE] for k, unseen in kinds_of_text().items() if ALONE not in k}
    training = [(text, tags[name]) for name, text in corpus.texts() if name in tags]
    return json.dumps({"training": training, "kinds": kinds})


def main():
    runs, annif_runs = [], []
    annif = os.environ.get("ANNIF_PYTHON")
    job = annif and annif_job()
    for _ in range(RUNS):
        runs.append(answer_of(sys.executable, __file__, "--one-run"))
        if annif:
            annif_runs.append(answer_of(annif, Path(__file__).with_name("annif_peer.py"), job=job))
    for kind in runs[0]["rates"]:
        ours, theirs = zip(*(run["rates"][kind] for run in runs), strict=True)
        ratios = [a / b for a, b in zip(ours, theirs, strict=True)]
        columns = [ours, theirs, ratios, [run[kind] for run in annif_runs if kind in run]]
        row(kind, *(spread(own) if own else "" for own in columns))
    for name in runs[0]["seconds"]:
        row(name, spread([run["seconds"][name] for run in runs]))


if __name__ == "__main__":
    use_one_core()
    print(json.dumps(one_run())) if "--one-run" in sys.argv else main()
