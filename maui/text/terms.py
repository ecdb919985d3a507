"""Terms: phrases and tags as fixed-size records of hashes, whatever their spelling."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from maui.support.arrays import Array, find, owners, pick, ranges, runs
from maui.text.language import NUMBER, STOP, Language
from maui.text.words import Words, split_words

# `words` holds the keys of the first, middle and last word; a short term repeats them.
TERM = np.dtype(
    [("key", "<u8"), ("stem", "<u8"), ("words", "<u8", 3), ("length", "<i4"), ("ragged", "?")]
)
MAX_TAG_WORDS = 12
_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)


def extend(keys: Array, next_words: Array) -> Array:
    """The keys of phrases, each one word longer."""
    return keys * _MULTIPLIER + next_words


def terms_at(words: Words, starts: Array, lengths: Array) -> Array:
    """The TERM of each stretch of words. No stretch may be empty."""
    terms = np.zeros(len(starts), TERM)
    rows, firsts, lasts = ranges(starts, lengths), lengths.cumsum() - lengths, starts + lengths - 1
    # `extend`, word after word, multiplies each word once for each that follows it.
    after = lasts.repeat(lengths) - rows
    factors = (_MULTIPLIER ** np.arange(after.max(initial=0) + 1, dtype=np.uint64))[after]
    terms["key"] = np.add.reduceat(words.key[rows] * factors, firsts)
    terms["stem"] = np.add.reduceat(words.stem[rows] * factors, firsts)
    terms["words"] = words.key[np.array([starts, starts + lengths // 2, lasts])].T
    terms["length"] = lengths
    # A ragged term starts or ends as no ordinary candidate may: "web 2.0", "vitamin A".
    terms["ragged"] = (words.traits[starts] | words.traits[lasts]) & (STOP | NUMBER) != 0
    return terms


def terms_of(labels: Sequence[str], language: Language, *, even_stop_words: bool = False) -> Array:
    """The TERM of each label. One that holds nothing but stop words has length 0."""
    words = split_words(labels, language)
    worded = words.count(~words.has(STOP) | even_stop_words) > 0
    terms = np.zeros(len(labels), TERM)
    terms[worded] = terms_at(words, words.offsets[worded], words.sizes[worded])
    return terms


@dataclass(frozen=True)
class TagList:
    """Distinct tags, sorted by stem so that those of one stem stand together."""

    terms: Array
    labels: list[str]  # the commonest spelling of each

    @classmethod
    def collect(cls, spellings: Sequence[str], language: Language) -> tuple["TagList", Array]:
        """The tags among `spellings`, and the row of each spelling: -1 if it is no tag."""
        numbers: dict[str, int] = {}
        used = np.array([numbers.setdefault(s, len(numbers)) for s in spellings], np.int64)
        distinct = list(numbers)
        terms = terms_of(distinct, language)
        alphabetical = np.argsort(sorted(range(len(distinct)), key=distinct.__getitem__))
        # Many sites allow no spaces in a tag, so an underscore stands for one.
        labels = [spelling.replace("_", " ") for spelling in distinct]
        unspaced = np.array([" " not in label for label in labels], bool)
        order = np.lexsort(
            (alphabetical, -np.bincount(used), unspaced, terms["key"], terms["stem"])
        )
        order = order[terms["length"][order] > 0]
        is_first = np.ones(len(order), bool)
        is_first[1:] = terms["key"][order[1:]] != terms["key"][order[:-1]]
        rows = np.full(len(distinct), -1)
        rows[order] = is_first.cumsum() - 1
        chosen = order[is_first]
        return cls(terms[chosen], [labels[row] for row in chosen]), rows[used]

    def __len__(self) -> int:
        return len(self.labels)

    def take(self, rows: Array) -> "TagList":
        return TagList(self.terms[rows], [self.labels[row] for row in rows.tolist()])

    def rows_of(self, keys: Array) -> Array:
        """The row of the tag with each key, or -1."""
        order, sorted_keys = self._by_key
        return order[find(sorted_keys, keys)]

    def first_with_stem(self, stems: Array) -> Array:
        """The row of the first tag with each stem, or -1."""
        return find(self._stems, stems)

    def with_stems(self, stems: Array) -> tuple[Array, Array]:
        """Pairs of an index into `stems` and the row of a tag with that stem."""
        firsts = self.first_with_stem(stems)
        sizes = pick(self._stem_sizes, firsts).astype(np.int64)
        return owners(sizes), ranges(firsts, sizes)

    @cached_property
    def keys(self) -> Array:
        return self.terms["key"].copy()

    @cached_property
    def _stems(self) -> Array:
        return self.terms["stem"].copy()

    @cached_property
    def _stem_sizes(self) -> Array:
        _, sizes = runs(self._stems)
        return sizes.repeat(sizes)

    @cached_property
    def _by_key(self) -> tuple[Array, Array]:
        order = self.terms["key"].argsort()
        return np.append(order, -1), self.terms["key"][order]
