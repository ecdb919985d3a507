"""Warm tagging on one core, beside the peers. No text is trained on, or met twice."""

import json
import os
import subprocess
from pathlib import Path

import yake_rust
from timing import DATA, seconds, use_one_core

from maui import Corpus, Tagger, Vocabulary, read_document

PEER_SAMPLE = 40  # texts of each kind for Annif, which is slow


def texts(name):
    return [text for _, text in Corpus.read(DATA / name).texts()]


def annif_rates(kinds):
    if "ANNIF_PYTHON" not in os.environ:
        return {}
    corpus = Corpus.read(DATA / "citeulike180")
    tags = {name: [corpus.labels[key] for key in keys] for name, keys in corpus.agreed_tags.items()}
    job = {
        "training": [(text, tags[name]) for name, text in corpus.texts() if name in tags],
        "kinds": {kind: unseen[:PEER_SAMPLE] for kind, unseen in kinds.items()},
    }
    peer = [os.environ["ANNIF_PYTHON"], Path(__file__).with_name("annif_peer.py")]
    run = subprocess.run(peer, input=json.dumps(job), capture_output=True, text=True, check=True)
    return json.loads(run.stdout.splitlines()[-1])


if __name__ == "__main__":
    use_one_core()
    tagger, yake = Tagger.load(), yake_rust.Yake(language="en")
    papers, later_papers = texts("semeval2010/train"), texts("semeval2010/test")
    abstracts = texts("inspec/train.jsonl")
    for text in (*papers[:10], *abstracts[:20]):
        tagger.tag(text)
        yake.get_n_best(text, n=5)
    batched = {
        "papers": papers[10:],
        "abstracts": abstracts[20:800],
        "titles": [text.partition("\n")[0] for text in texts("inspec/test.jsonl")],
        "books of 1 MB": ["\n\n".join(later_papers[:20])],
    }
    single = {
        "papers, one call each": later_papers[20:],
        "abstracts, one call each": abstracts[800:],
    }
    annif = annif_rates(batched)
    for kind, unseen in (batched | single).items():
        tag = tagger.tag_many if kind in batched else lambda some: map(tagger.tag, some)
        ours = len(unseen) / seconds(lambda: list(tag(unseen)))  # noqa: B023 - called at once
        theirs = len(unseen) / seconds(lambda: [yake.get_n_best(t, n=5) for t in unseen])  # noqa: B023
        peers = f"yake-rust {theirs:.1f} /s ({ours / theirs:.1f} times)"
        print(
            f"{kind:44}{ours:7.1f} /s; {peers}"
            + (f"; Annif {annif[kind]:.1f} /s" if kind in annif else "")
        )

    tagger.tag(read_document(DATA / "papers/PMC4632522.pdf"))
    pdf, agrovoc = (
        DATA / "papers/good-enough-practices.pdf",
        DATA / "vocabularies/agrovoc_fr.rdf.gz",
    )
    text = "\n\n".join(texts("fao30"))
    for name, work in {
        "reading and tagging a 21-page PDF": lambda: tagger.tag(read_document(pdf)),
        "loading French Agrovoc": lambda: Vocabulary.read(agrovoc, language="fr"),
        "a text of 0.3 MB": lambda: tagger.tag(text[:300_000]),
        "a text of 3 MB": lambda: tagger.tag(text[300_000:3_300_000]),
    }.items():
        print(f"{name:44}{seconds(work):7.3f} s")
