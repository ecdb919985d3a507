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
from maui.support.messages import progress
from maui.tagger import Tag, Tagger, Tags

# Tags that share a match key count once, so a few more than k are asked for.
SPARE_TAGS = 10
_MARKS = ("in_training", "printed_keywords")


@dataclass(frozen=True)
class Predictions:
    name: str
    tags: Mapping[str, Sequence[str | Tag]] = field(repr=False)  # by document, best first
    in_training: frozenset[str] = frozenset()  # documents that the tagger was trained on
    unreadable: frozenset[str] = frozenset()  # documents that it could not be shown
    printed_keywords: frozenset[str] = frozenset()  # documents whose keywords it could copy
    description: str = ""  # what it is, where its name does not say

    def __post_init__(self) -> None:
        if any(isinstance(tags, str) for tags in self.tags.values()):
            raise CorpusError(f"{self.name}: each document's tags must be a list, not one string.")

    @property
    def title(self) -> str:
        return self.description or self.name

    @classmethod
    def read(cls, path: PathLike) -> "Predictions":
        """Read JSON Lines of {"id", "tags"}. A tag is a string or {"tag": ...}."""
        tags: dict[str, list[str | Tag]] = {}
        marked: dict[str, set[str]] = {mark: set() for mark in _MARKS}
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
            for mark in (mark for mark in _MARKS if row.get(mark) is True):
                marked[mark].add(document)
        if not tags:
            raise CorpusError(f"{path}: holds no predictions. Write a line for each document.")
        return cls(
            Path(path).name.split(".jsonl")[0],
            tags,
            frozenset(marked["in_training"]),
            printed_keywords=frozenset(marked["printed_keywords"]),
        )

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
        return cls(
            name,
            tags,
            in_training,
            frozenset(corpus.documents - tags.keys()),
            description=f"Maui, model {name}",
        )

    def save(self, path: PathLike) -> None:
        with replacing(Path(path)) as scratch, scratch.open("w", encoding="utf-8") as file:
            for document, tags in self.tags.items():
                written = list(map(_written, tags))
                mark = {name: True for name in _MARKS if document in getattr(self, name)}
                file.write(json.dumps({"id": document, "tags": written, **mark}) + "\n")

    def ranked(
        self, document: str, corpus: Corpus, *, unasked: bool = False
    ) -> dict[str, str | Tag]:
        """The document's distinct match keys, best first, with the tag that gave each.

        Maui was asked for more tags than it gives by itself. With `unasked`, those are left out.
        """
        ranked: dict[str, str | Tag] = {}
        tags = self.tags.get(document, ())
        for tag in tags.unasked() if unasked and isinstance(tags, Tags) else tags:
            uri = corpus.vocabulary and isinstance(tag, Tag) and tag.uri
            if key := corpus.match_key(uri or label_of(tag)):
                ranked.setdefault(corpus.restemmed.get(key, key), tag)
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
