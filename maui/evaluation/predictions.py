"""A tagger's answers for the documents of a corpus, and where they come from."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import chain, islice, tee
from pathlib import Path
from typing import Any

from maui.corpus import Corpus
from maui.corpus.stemmed import are_stems, roots
from maui.errors import CorpusError
from maui.libraries.sheet import json_rows
from maui.support.files import PathLike, read_text, replacing
from maui.support.messages import progress
from maui.tagger import Tag, Tagger, Tags
from maui.text.language import get_language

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
    unasked: Mapping[str, int] = field(default_factory=dict, repr=False)  # how many count at M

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
        unasked = {}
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
            if str(row.get("unasked")).isdecimal():
                unasked[document] = int(row["unasked"])
        if not tags:
            raise CorpusError(f"{path}: holds no predictions. Write a line for each document.")
        return cls(
            Path(path).name.split(".jsonl")[0],
            tags,
            frozenset(marked["in_training"]),
            printed_keywords=frozenset(marked["printed_keywords"]),
            unasked=unasked,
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
                row: dict[str, object] = {"id": document, "tags": list(map(_written, tags))}
                row |= {name: True for name in _MARKS if document in getattr(self, name)}
                if (unasked := self._unasked(document)) < len(tags):
                    row["unasked"] = unasked
                file.write(json.dumps(row) + "\n")

    def _unasked(self, document: str) -> int:
        tags = self.tags.get(document, ())
        return (
            len(tags.unasked()) if isinstance(tags, Tags) else self.unasked.get(document, len(tags))
        )

    @cached_property
    def _is_stemmed(self) -> bool:
        """By Porter's stemmer, which is the one that papers use."""
        return are_stems(map(label_of, chain(*self.tags.values())), get_language("en"))

    def ranked(
        self, document: str, corpus: Corpus, *, unasked: bool = False
    ) -> dict[str, str | Tag]:
        """The document's distinct match keys, best first, with the tag that gave each.

        Maui was asked for more tags than it gives by itself. With `unasked`, those are left out.
        """
        ranked: dict[str, str | Tag] = {}
        language, agreed = get_language(corpus.language), corpus.agreed_tags.get(document, set())
        is_loose = corpus.is_stemmed or (corpus.language == "en" and self._is_stemmed)
        by_roots = {roots(key, language): key for key in sorted(agreed)} if is_loose else {}
        for tag in self.tags.get(document, ())[: self._unasked(document) if unasked else None]:
            uri = corpus.vocabulary and isinstance(tag, Tag) and tag.uri
            if key := corpus.match_key(uri or label_of(tag)):
                if by_roots and key not in agreed:
                    key = by_roots.get(roots(key, language), key)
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
