"""Train the bundled `keyphrases` model: python models/keyphrases.py PUBLIC_DATA OUTPUT"""

import gzip
import json
import re
import sys
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from maui import Corpus, Post, Settings, Tagger, Workers
from maui.features.families import LEARNED, learned_family
from maui.ranking.by_length import ByLength

# With nothing that is particular to its corpus, it suits any field, and other models can start
# from its rankers.
SETTINGS = Settings(
    max_words=4,
    background=False,
    without=[name for name in LEARNED if learned_family(name).OF_CORPUS],
    workers=Workers(None),
)
OPENING_WORDS = (150, 300)
FRONT_CHARACTERS = 2500
WEAK_WORD = 0.15


def open_records(data: Path) -> Iterator[dict[str, Any]]:
    """Each paper's abstract and its full text are two documents, under one collection."""
    for kind in ("abstracts", "papers"):
        with gzip.open(data / f"author-keywords/{kind}.jsonl.gz") as lines:
            yield from (row | {"id": f"{kind}/{row['id']}"} for row in map(json.loads, lines))


def as_corpus(records: list[dict[str, Any]]) -> Corpus:
    posts = [Post(record["id"], "", tuple(record["tags"])) for record in records]
    return Corpus(posts, {record["id"]: record["text"] for record in records})


def semeval_records(data: Path) -> Iterator[dict[str, Any]]:
    """Each paper and its openings, since the open abstracts hardly cover computer science."""
    corpus = Corpus.read(data / "semeval2010/train")
    tags = {post.document: post.tags for post in corpus.posts}
    for name, text in corpus.texts():
        words = re.findall(r"\S+\s*", text)
        for size in (*OPENING_WORDS, len(words)):
            yield {"id": f"{name}/{size}", "text": "".join(words[:size]), "tags": tags[name]}


def as_often_found(record: dict[str, Any]) -> dict[str, Any]:
    """A paper without its title and abstract, or an abstract whose title runs into it."""
    text = record["text"]
    if record["id"].startswith("papers"):
        return record | {"text": text[FRONT_CHARACTERS:].partition("\n\n")[2] or text}
    return record | {"text": text.replace("\n\n", " ", 1)}


def train(data: Path, records: list[dict[str, Any]]) -> Tagger:
    varied = (record if n % 3 else as_often_found(record) for n, record in enumerate(records))
    corpus = as_corpus([*varied, *semeval_records(data)])
    model = Tagger.train(corpus, settings=SETTINGS).model
    rankers = (
        replace(ranker, selection=replace(ranker.selection, weak_word=WEAK_WORD))
        for ranker in model.rankers
    )
    return Tagger(replace(model, rankers=ByLength(*rankers)))


if __name__ == "__main__":
    data, output = map(Path, sys.argv[1:])
    train(data, list(open_records(data))).save(output)
