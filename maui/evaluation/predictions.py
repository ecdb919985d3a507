"""A tagger's answers for the documents of a corpus, and where they come from."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice, tee
from pathlib import Path
from typing import Any

from maui.corpus import Corpus
from maui.errors import CorpusError
from maui.libraries.sheet import json_rows
from maui.support.files import PathLike, read_text, replacing
from maui.support.messages import counted, listed, log, progress
from maui.tagger import Tag, Tagger

# Tags that share a match key count once, so a few more than k are asked for.
SPARE_TAGS = 10


@dataclass(frozen=True)
class Predictions:
    name: str
    tags: Mapping[str, Sequence[str | Tag]] = field(repr=False)  # by document, best first
    in_training: frozenset[str] = frozenset()  # documents that the tagger was trained on
    unreadable: frozenset[str] = frozenset()  # documents that it could not be shown

    def __post_init__(self) -> None:
        if any(isinstance(tags, str) for tags in self.tags.values()):
            raise CorpusError(f"{self.name}: each document's tags must be a list, not one string.")

    @classmethod
    def read(cls, path: PathLike) -> "Predictions":
        """Read JSON Lines of {"id", "tags"}. A tag is a string or {"tag": ...}."""
        tags: dict[str, list[str | Tag]] = {}
        in_training = set()
        rows, broken = json_rows(read_text(Path(path)))
        if broken:
            raise CorpusError("{}, line {}: {}.".format(path, *broken[0]))
        for number, row in rows:
            where = f"{path}, line {number}"
            document, given = row.get("id"), row.get("tags")
            if not isinstance(document, str):
                raise CorpusError(f'{where}: has no id. Write {{"id": "a", "tags": ["yeast"]}}.')
            if document in tags:
                raise CorpusError(
                    f"{where}: the id '{document}' is repeated. Keep one line for it."
                )
            if not isinstance(given, list):
                raise CorpusError(f'{where}: tags is not a list. Write it as ["best", "next"].')
            tags[document] = [_read_tag(tag, where) for tag in given]
            if row.get("in_training") is True:
                in_training.add(document)
        if not tags:
            raise CorpusError(f"{path}: holds no predictions. Write a line for each document.")
        return cls(Path(path).name.split(".jsonl")[0], tags, frozenset(in_training))

    @classmethod
    def from_tagger(cls, tagger: Tagger, corpus: Corpus, k: int, name: str) -> "Predictions":
        for_ids, for_texts = tee(corpus.texts())
        answers = tagger.tag_many((text for _, text in for_texts), k + SPARE_TAGS)
        tags = {}
        with progress("Tagging", len(corpus.documents)) as report:
            for (document, _), answer in zip(for_ids, answers, strict=True):
                if not answer.problem:
                    tags[document] = answer
                report(len(tags))
        if not tags:
            raise CorpusError(f"{corpus.name}: {answer.problem}")
        in_training = frozenset(document for document in tags if tags[document].in_training)
        return cls(name, tags, in_training, frozenset(corpus.documents - tags.keys()))

    def save(self, path: PathLike) -> None:
        with replacing(Path(path)) as scratch, scratch.open("w", encoding="utf-8") as file:
            for document, tags in self.tags.items():
                written = list(map(_written, tags))
                mark = {"in_training": True} if document in self.in_training else {}
                file.write(json.dumps({"id": document, "tags": written, **mark}) + "\n")

    def ranked(self, document: str, corpus: Corpus) -> dict[str, str | Tag]:
        """The document's distinct match keys, best first, with the tag that gave each."""
        ranked: dict[str, str | Tag] = {}
        for tag in self.tags.get(document, ()):
            uri = corpus.vocabulary and isinstance(tag, Tag) and tag.uri
            if key := corpus.match_key(uri or label_of(tag)):
                ranked.setdefault(key, tag)
        return ranked

    def top(self, document: str, k: int, corpus: Corpus) -> dict[str, str | Tag]:
        return dict(islice(self.ranked(document, corpus).items(), k))

    def scoring_at_least(self, min_score: float) -> "Predictions":
        if not min_score:
            return self
        if any(isinstance(tag, str) for tags in self.tags.values() for tag in tags):
            raise CorpusError(f"{self.name}: has tags with no score, so no least score applies.")
        kept = {
            document: [tag for tag in tags if isinstance(tag, Tag) and tag.score >= min_score]
            for document, tags in self.tags.items()
        }
        return replace(self, tags=kept)


def label_of(tag: str | Tag) -> str:
    return tag if isinstance(tag, str) else tag.tag


def _written(tag: str | Tag) -> str | dict[str, object]:
    if isinstance(tag, str):
        return tag
    return {"tag": tag.tag, "score": tag.score, **({"uri": tag.uri} if tag.uri else {})}


def _read_tag(tag: Any, where: str) -> str | Tag:
    match tag:
        case str():
            return tag
        case {"tag": str(label)} | {"label": str(label)}:
            try:
                return Tag(label, float(tag["score"]), uri=tag.get("uri"))
            except (KeyError, TypeError, ValueError):
                return label
    raise CorpusError(f'{where}: {tag!r} is not a tag. Write a string or {{"tag": "..."}}.')


def fair_documents(corpus: Corpus, systems: Sequence[Predictions]) -> list[str]:
    """The documents to score: those with an agreed tag that no system was trained on."""
    corpus.require_agreed_tags()
    known = corpus.sources.keys() | set(corpus.documents)
    for system in systems:
        if unknown := [document for document in system.tags if document not in known]:
            raise CorpusError(
                f"{system.name}: {counted(len(unknown), 'unknown id')}, not in {corpus.name}: "
                f"{listed(unknown, 5)}. The corpus's ids look like '{corpus.documents[0]}'."
            )
    agreed = corpus.agreed_tags.keys() - {doc for system in systems for doc in system.unreadable}
    in_training = agreed & {doc for system in systems for doc in system.in_training}
    documents = sorted(agreed - in_training)
    if not documents:
        raise CorpusError(
            f"{corpus.name}: the model was trained on all of its documents that can be scored, so "
            "any figure would flatter it. Use other documents, or cross-validate: leave out -m "
            "and --predictions."
        )
    corpus.report(sorted(in_training), "left out, because the model was trained on them")
    for system in systems:
        unanswered = [document for document in documents if document not in system.tags]
        corpus.report(unanswered, f"unanswered by {system.name}, and scored as zero")
    log.info(f"Scored {len(documents):,} of {corpus.size:,} documents. Each needs an agreed tag.")
    return documents
