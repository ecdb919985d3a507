"""A corpus as arrays: each text split into words once, and copies of a document pooled."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np

from maui.corpus import Corpus
from maui.corpus.votes import Votes
from maui.errors import CorpusError
from maui.support.arrays import Array, find, keep_freed_memory
from maui.text.fingerprints import copy_groups, fingerprints
from maui.text.foreign import foreign_languages
from maui.text.language import NAMES, get_language
from maui.text.word_store import WordStore
from maui.text.words import Words, batches, split_words
from maui.vocabulary import Vocabulary


@dataclass(frozen=True)
class AnalysedTexts:
    """The documents of a corpus that have any words. Nothing here depends on a tag."""

    ids: list[str]
    words: WordStore
    fingerprints: Array
    copy_group: Array  # equal for copies of one document

    @classmethod
    def of(cls, corpus: Corpus, texts: Iterable[tuple[str, str]]) -> "AnalysedTexts":
        keep_freed_memory()
        ids: list[str] = []
        wordless: list[str] = []
        foreign: dict[str, str] = {}
        language, prints = get_language(corpus.language), []

        def analysed() -> Iterator[Words]:
            for batch in batches(texts, lambda document: len(document[1])):
                names, contents = zip(*batch, strict=True)
                words = split_words(contents, language)
                others = foreign_languages(contents, words, language)
                foreign.update((names[row], other) for row, other in others.items())
                wordless.extend(
                    name for name, size in zip(names, words.sizes, strict=True) if not size
                )
                kept = [row for row in words.sizes.nonzero()[0].tolist() if row not in others]
                ids.extend(names[row] for row in kept)
                words = words if len(kept) == len(names) else words.take(np.array(kept, np.int64))
                prints.append(fingerprints(words))
                yield words

        stored = WordStore.of(analysed())
        if len(foreign) > len(ids):
            other = Counter(foreign.values()).most_common(1)[0][0]
            raise CorpusError(
                f"{corpus.name}: its texts seem to be in {NAMES.get(other, other)}, "
                f"not {NAMES[language.code]}. "
                + (
                    f"Add --language {other}."
                    if other in NAMES
                    else "Name their language with --language."
                )
            )
        if not ids:
            raise CorpusError(f"{corpus.name}: an empty corpus, whose texts hold no words.")
        corpus.report(wordless, "with an empty text")
        corpus.report(list(foreign), f"left out, for not being in {NAMES[language.code]}")
        joined = np.concatenate(prints)
        return cls(ids, stored, joined, copy_groups(joined))


@dataclass(frozen=True)
class TrainingSet:
    """The distinct documents that have an agreed tag, in an order that their names do not set."""

    name: str
    language: str
    vocabulary: Vocabulary | None
    words: WordStore
    votes: Votes
    fingerprints: Array  # of these documents and of their copies
    numbers: dict[str, int]  # of these documents, by their ids and those of their copies

    @classmethod
    def read(cls, corpus: Corpus) -> "TrainingSet":
        corpus.require_agreed_tags()
        texts = AnalysedTexts.of(corpus, corpus.texts())
        return cls.select(corpus, texts, np.arange(len(texts.ids)))

    @classmethod
    def select(cls, corpus: Corpus, texts: AnalysedTexts, rows: Array) -> "TrainingSet":
        """Use these rows of `texts`, and no post about any other."""
        corpus.require_labels()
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
            corpus.vocabulary,
            texts.words.only(rows[np.sort(first)][useful]),
            votes.take(useful),
            texts.fingerprints[rows[np.isin(number, useful)]],
            {
                texts.ids[r]: int(n)
                for r, n in zip(rows, find(useful, number), strict=True)
                if n >= 0
            },
        )
