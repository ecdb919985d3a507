"""Split a batch of texts into words, by array operations on their characters."""

import unicodedata
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TypeVar

import numpy as np

from maui.errors import DocumentError
from maui.support.arrays import Array, distinct, following, owners, preceding, ranges, sizes_from
from maui.text.compounds import Span, addresses, chemical_joints
from maui.text.language import CAPITAL, DIGIT, FOREIGN, INNER_CAPITAL, STOP, UNFIT, UPPER, Language
from maui.text.lexicon import code_points

MAX_CHARACTERS = 20_000_000

# What lies between a word and the one before it. Phrases cross the first two only.
HYPHEN, SPACE, PAUSE, SENTENCE, PARAGRAPH = range(5)

# Kinds of character. Those from _NEWLINE on are flags, which are or-ed over a gap.
_UNKNOWN, _LETTER, _BLANK, _NEWLINE, _DASH, _MARK, _FULL_STOP, _JOINS = 0, 1, 2, 4, 8, 16, 32, 64
_BLANK_LINE = 128
_KINDS = np.zeros(0x110000, np.uint8)  # by code point, filled in as characters turn up
_GAP_HOLDING = np.array(  # by the flags of its characters
    [SENTENCE if n & _FULL_STOP else PAUSE if n & (_MARK | _DASH) else SPACE for n in range(256)],
    np.uint8,
)

# Fewer foreign function words than this are those of names, such as van der Waals.
_FEWEST_FOREIGN, _LEAST_FOREIGN_SHARE = 4, 0.005

_BATCH_CHARACTERS = 400_000  # keeps a batch's arrays in the processor's cache
_BATCH_TEXTS = 256

Item = TypeVar("Item")


@dataclass(frozen=True)
class Words:
    """The words of several documents, end to end. All arrays but `sizes` have a row per word."""

    sizes: Array  # words in each document
    key: Array
    stem: Array
    traits: Array
    letters: Array
    ending: Array
    initial: Array  # the low byte of its first letter, in lower case
    gap: Array  # what comes before the word: HYPHEN to PARAGRAPH
    start: Array  # the word is text[start:end] of its own document
    end: Array

    @cached_property
    def offsets(self) -> Array:
        """The row of each document's first word."""
        return self.sizes.cumsum() - self.sizes

    @cached_property
    def document(self) -> Array:
        return owners(self.sizes)

    @cached_property
    def gap_after(self) -> Array:
        return following(self.gap, PARAGRAPH)

    def has(self, trait: int) -> Array:
        return (self.traits & trait) != 0

    def count(self, flags: Array) -> Array:
        """How many of each document's words are flagged."""
        rows = flags.nonzero()[0]
        return sizes_from(rows.searchsorted(self.offsets), len(rows))

    def take(self, documents: Array) -> "Words":
        return self.excerpts(self.offsets[documents], self.sizes[documents])

    def excerpts(self, starts: Array, sizes: Array) -> "Words":
        """Stretches of words, each as a document of its own."""
        return self._rows(ranges(starts, sizes), sizes)

    def _rows(self, rows: Array, sizes: Array) -> "Words":
        words = Words(sizes, *(getattr(self, name)[rows] for name in _PER_WORD))
        words.gap[words.offsets[sizes > 0]] = PARAGRAPH
        return words

    def within(self, spans: Mapping[int, Sequence[tuple[int, int]]]) -> Array:
        """Whether each word lies in one of its document's spans."""
        inside = np.zeros(len(self.key), bool)
        for document, own in spans.items():
            rows = slice(self.offsets[document], self.offsets[document] + self.sizes[document])
            for start, end in own:
                inside[rows] |= (self.start[rows] >= start) & (self.end[rows] <= end)
        return inside

    def marked(self, rows: Array, trait: int) -> "Words":
        return replace(self, traits=self.traits | rows * np.uint16(trait)) if rows.any() else self

    def without(self, dropped: Array) -> "Words":
        return self._rows(~dropped, self.count(~dropped)) if dropped.any() else self


_PER_WORD = ("key", "stem", "traits", "letters", "ending", "initial", "gap", "start", "end")


def batches(
    items: Iterable[Item], characters: Callable[[Item], int], *, eager: bool = False
) -> Iterator[list[Item]]:
    """Group a stream. Eager batches start small, so that the first answer comes at once."""
    batch: list[Item] = []
    size, most = 0, 1 if eager else _BATCH_TEXTS
    for item in items:
        batch.append(item)
        size += characters(item)
        if size >= _BATCH_CHARACTERS or len(batch) >= most:
            yield batch
            batch, size, most = [], 0, min(16 * most, _BATCH_TEXTS)
    if batch:
        yield batch


def split_words(texts: Sequence[str], language: Language) -> Words:
    lengths = np.array([len(text) for text in texts], np.int64)
    if (longest := max(map(len, texts), default=0)) > MAX_CHARACTERS:
        raise DocumentError(
            f"A text has {longest:,} characters; the limit is {MAX_CHARACTERS:,}. Split it."
        )
    # Blank lines around each text keep documents apart, and spare us all checks of bounds.
    joined = "\n\n".join(["", *map(_plain_newlines, texts), "\n"])
    text_starts = (lengths + 2).cumsum() - lengths
    characters = code_points(joined)
    kinds = _classify(characters)
    if language.elides:
        _part_elisions(characters, kinds)
    _absorb_joiners(characters, kinds)

    in_word = kinds == _LETTER
    edges = (in_word[1:] != in_word[:-1]).nonzero()[0] + 1
    start, end = edges[::2].copy(), edges[1::2].copy()
    records = language.lexicon.describe(joined, characters, start, end)

    traits = records["traits"].copy()
    gap = _gaps(kinds, start, end, traits)
    sizes = sizes_from(start.searchsorted(text_starts), len(start))
    _reprieve_acronyms(traits, gap)
    _join_names(joined, characters, start, end, traits, gap)
    hosts = start[traits & UNFIT != 0].tolist()
    traits[_starting_in(addresses(joined, hosts), start)] |= UNFIT
    traits[characters[start - 1] == ord("\\")] |= UNFIT  # a command of TeX's
    traits[_in_translations(traits, gap, sizes)] |= UNFIT
    _cut_out_unfit(traits, gap)
    origin = text_starts.repeat(sizes)
    return Words(
        sizes,
        records["key"].copy(),
        records["stem"].copy(),
        traits,
        records["letters"].copy(),
        records["ending"].copy(),
        records["initial"].copy(),
        gap,
        (start - origin).astype(np.int32),
        (end - origin).astype(np.int32),
    )


def _plain_newlines(text: str) -> str:
    """The same length, so that offsets hold."""
    return text.replace("\r\n", "\n ").replace("\r", "\n") if "\r" in text else text


def _classify(characters: Array) -> Array:
    kinds = _KINDS.take(characters)
    if np.count_nonzero(kinds) < len(kinds):
        for code in distinct(characters[kinds == _UNKNOWN])[0].tolist():
            _KINDS[code] = _kind(chr(code))
        kinds = _KINDS.take(characters)
    return kinds


def _kind(character: str) -> int:
    if character.isalnum() or character == "\xad" or unicodedata.category(character)[0] == "M":
        return _MARK if "\ufe00" <= character <= "\ufe0f" else _LETTER  # emoji selectors
    if character == "\n":
        return _NEWLINE
    if character in "\f\v\x85\u2029":
        return _BLANK_LINE
    if character == "\t":
        return _MARK  # cells of a table
    if character.isspace():
        return _BLANK
    if character in "-_‐‑–":
        return _DASH
    joins = _JOINS * (character in "&'’.+#")
    return joins | (_FULL_STOP if character in ".!?:।؟" else _MARK)


def _part_elisions(characters: Array, kinds: Array) -> None:
    """The apostrophe of l'eau acts as a space."""
    at = ((characters == ord("'")) | (characters == ord("’"))).nonzero()[0]
    kinds[at[(kinds[at - 1] == _LETTER) & (kinds[at + 1] == _LETTER)]] = _BLANK


def _absorb_joiners(characters: Array, kinds: Array) -> None:
    """Count as letters the symbols inside R&D, Crohn's, 2.0 and node.js, and after C++ and C#."""
    at = (kinds & _JOINS != 0).nonzero()[0]
    at = at[kinds[at - 1] == _LETTER]
    symbol, after = characters[at], characters[at + 1]
    inside = kinds[at + 1] == _LETTER
    trailing = (symbol == ord("+")) | (symbol == ord("#"))
    new_sentence = (symbol == ord(".")) & (after >= ord("A")) & (after <= ord("Z"))
    kinds[at[(inside != trailing) & ~new_sentence]] = _LETTER
    kinds[at[(symbol == ord("+")) & (after == ord("+"))] + 1] = _LETTER


def _gaps(kinds: Array, start: Array, end: Array, traits: Array) -> Array:
    gap = np.full(len(start), SPACE, np.uint8)
    previous_end = preceding(end, 0)
    # Most gaps are one space. Look closely at the others only.
    rows = ((start - previous_end > 1) | (kinds[previous_end] != _BLANK)).nonzero()[0]
    if not len(rows):
        return gap
    opening = previous_end[rows]
    widths = start[rows] - opening
    between, firsts = kinds[ranges(opening, widths)], widths.cumsum() - widths
    held, first = np.bitwise_or.reduceat(between, firsts), kinds[opening]
    newlines = np.add.reduceat(between == _NEWLINE, firsts)
    kind = _GAP_HOLDING.take(held)
    # A line that starts with a capital is taken to follow a heading or a title.
    kind[(newlines == 1) & (traits[rows] & (CAPITAL | UPPER) == CAPITAL)] = SENTENCE
    dashed = (first == _DASH) & (held & (_MARK | _FULL_STOP) == 0)
    one_dash = np.add.reduceat(between == _DASH, firsts) == 1
    kind[dashed & one_dash & ((widths == 1) | (newlines == 1))] = HYPHEN
    # The initial of a genus belongs to the species: E. coli.
    initial = (opening - start[rows - 1] == 1) & (traits[rows - 1] & CAPITAL != 0)
    dotted = (first == _FULL_STOP | _JOINS) & (widths == 2) & (held & _MARK == 0)
    kind[initial & dotted & (traits[rows] & (STOP | CAPITAL | DIGIT) == 0)] = HYPHEN
    kind[(newlines > 1) | (held >= _BLANK_LINE)] = PARAGRAPH
    gap[rows] = kind
    return gap


def _reprieve_acronyms(traits: Array, gap: Array) -> None:
    """WHO and IT are no stop words, unless the words around them are in capitals too."""
    upper = traits & UPPER != 0
    shouted = upper & preceding(upper, 0) & (gap < PARAGRAPH)
    traits[upper & ~shouted & ~following(shouted, 0)] &= ~np.uint16(STOP)


def _starting_in(spans: Iterable[Span], start: Array) -> Array:
    """The rows of the words that start in these spans."""
    if not (spans := list(spans)):
        return np.zeros(0, np.int64)
    first, stop = start.searchsorted(np.array(spans).T)
    return ranges(first, stop - first)


def _join_names(
    text: str, characters: Array, start: Array, end: Array, traits: Array, gap: Array
) -> None:
    """Let phrases cross the marks in 2,4-dichlorophenol, poly(lactic acid) and CRISPR/Cas9."""
    rows = (gap == PAUSE).nonzero()[0]
    rows = rows[(characters[end[rows - 1]] > 32) & (characters[start[rows] - 1] > 32)]
    if not len(rows):
        return
    mark = end[rows - 1]
    # Both sides of a slash may be tags as well, so it acts as a space.
    is_slash = (characters[mark] == ord("/")) & (start[rows] - mark == 1)
    before, after = traits[rows - 1], traits[rows]
    gap[rows[is_slash & (before & INNER_CAPITAL != 0) & (after & CAPITAL != 0)]] = SPACE
    joints = list(chemical_joints(text, mark[~is_slash].tolist()))
    gap[_starting_in(((first, last + 1) for first, last in joints), start)] = HYPHEN
    spaces = (last for _, last in joints if text[last] == " ")  # iron(III) oxide
    gap[_starting_in(((at + 1, at + 2) for at in spaces), start)] = SPACE


def _in_translations(traits: Array, gap: Array, sizes: Array) -> Array:
    """The rows of the sentences in another language, where a text has more than a stray one."""
    is_foreign = traits & FOREIGN != 0
    if np.count_nonzero(is_foreign) < _FEWEST_FOREIGN:
        return np.zeros(0, np.int64)
    firsts = (gap >= SENTENCE).nonzero()[0]
    foreign = np.add.reduceat(is_foreign, firsts, dtype=np.int32)
    foreign *= foreign > np.add.reduceat(traits & STOP, firsts, dtype=np.int32)
    document = sizes.cumsum().searchsorted(firsts, "right")
    total = np.bincount(document, foreign, len(sizes))
    has_translation = total >= np.maximum(_FEWEST_FOREIGN, _LEAST_FOREIGN_SHARE * sizes)
    chosen = (foreign > 0) & has_translation[document]
    return ranges(firsts[chosen], sizes_from(firsts, len(gap))[chosen])


def _cut_out_unfit(traits: Array, gap: Array) -> None:
    """Make each a stop word between pauses, which no phrase can hold."""
    rows = (traits & UNFIT != 0).nonzero()[0]
    if len(rows):
        traits[rows] |= STOP
        edges = np.append(rows, rows[rows + 1 < len(gap)] + 1)
        gap[edges] = np.maximum(gap[edges], PAUSE)
