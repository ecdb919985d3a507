"""A corpus as arrays: each text split into words once, and copies of a document pooled."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from maui.arrays import Array
from maui.corpus import Corpus
from maui.corpus.votes import Votes
from maui.errors import CorpusError
from maui.text.fingerprints import copy_groups, fingerprints
from maui.text.language import get_language
from maui.text.words import Words, batches, split_words


@dataclass(frozen=True)
class AnalysedTexts:
    """The documents of a corpus that have any words. Nothing here depends on a tag."""

    ids: list[str]
    words: Words
    fingerprints: Array
    copy_group: Array  # equal for copies of one document

    @classmethod
    def of(cls, corpus: Corpus, texts: Iterable[tuple[str, str]]) -> "AnalysedTexts":
        ids: list[str] = []
        wordless: list[str] = []
        parts, prints = [], []
        for batch in batches(texts, lambda document: len(document[1])):
            words = split_words([text for _, text in batch], get_language(corpus.language))
            for (document, _), size in zip(batch, words.sizes, strict=True):
                (ids if size else wordless).append(document)
            parts.append(words.take(words.sizes.nonzero()[0]))
            prints.append(fingerprints(parts[-1]))
        if not ids:
            raise CorpusError(f"{corpus.name}: an empty corpus, whose texts hold no words.")
        corpus.report(wordless, "with an empty text")
        joined = np.concatenate(prints)
        return cls(ids, Words.join(parts), joined, copy_groups(joined))


@dataclass(frozen=True)
class TrainingSet:
    """The distinct documents that have an agreed tag, in an order that their names do not set."""

    name: str
    language: str
    words: Words
    votes: Votes
    fingerprints: Array  # of these documents and of their copies

    @classmethod
    def read(cls, corpus: Corpus) -> "TrainingSet":
        corpus.require_agreed_tags()
        texts = AnalysedTexts.of(corpus, corpus.texts())
        return cls.select(corpus, texts, np.arange(len(texts.ids)))

    @classmethod
    def select(cls, corpus: Corpus, texts: AnalysedTexts, rows: Array) -> "TrainingSet":
        """Use these rows of `texts`, and no post about any other."""
        rows = rows[texts.fingerprints[rows, 0].argsort(kind="stable")]
        _, first, group = np.unique(texts.copy_group[rows], return_index=True, return_inverse=True)
        number = first.argsort().argsort()[group]
        votes = Votes.of(corpus, {texts.ids[r]: n for r, n in zip(rows, number, strict=True)})
        useful = votes.agreed.sum(axis=1).nonzero()[0]
        if not len(useful):
            raise CorpusError(
                f"{corpus.name}: no agreed tag to train on. Those that it has are non-content "
                "tags, such as to-read, or belong to documents with no text. Add tagged documents."
            )
        return cls(
            corpus.name,
            corpus.language,
            texts.words.take(rows[np.sort(first)][useful]),
            votes.take(useful),
            texts.fingerprints[rows[np.isin(number, useful)]],
        )
