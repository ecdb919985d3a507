"""Look up every word of a text at once, without making a string of each."""

import os
import threading
from collections.abc import Callable
from functools import cache, lru_cache

import numpy as np

from maui.support.arrays import Array, distinct

# Variants of a word (case, plural) share a key. Related words share a stem.
WORD = np.dtype(
    [
        *(("key", "<u8"), ("stem", "<u8"), ("traits", "<u2")),
        *(("letters", "u1"), ("ending", "u1"), ("initial", "u1")),
    ],
    align=True,
)
_FIELDS = np.dtype([("hash", "<i8"), ("record", WORD)])
_SLOT, _SLOT_BITS = np.dtype(f"V{_FIELDS.itemsize}"), 18
_USUAL_CHARACTERS = 2**19  # more than most batches have
# Drawn by chance, so that nobody can make up a word that passes for one short enough to be in a
# tag. No result holds it.
_BASE = int.from_bytes(os.urandom(8)) & ~7 | 5

_LOCK = threading.Lock()
if hasattr(os, "register_at_fork"):  # a worker must not inherit it from a thread that holds it
    os.register_at_fork(
        before=_LOCK.acquire, after_in_parent=_LOCK.release, after_in_child=_LOCK.release
    )


class Lexicon:
    """The WORD records of the words met so far. Each has one slot, until another needs that."""

    def __init__(self, record: Callable[[str], bytes]) -> None:
        self._record = record
        self._slots = np.zeros(2**_SLOT_BITS, _SLOT)  # raw bytes are copied quicker than _FIELDS

    def describe(self, text: str, characters: Array, start: Array, end: Array) -> Array:
        """The record of each `text[start:end]`. Only a word not met before costs any Python."""
        hashes = _hashes(characters, start, end)
        with _LOCK:
            found = self._slots.take(hashes >> 64 - _SLOT_BITS)
            if len(missed := (found.view(_FIELDS)["hash"] != hashes).nonzero()[0]):
                new, place = distinct(hashes[missed])
                rows = np.empty(len(new), np.int64)
                rows[place] = missed
                spans = zip(start[rows].tolist(), end[rows].tolist(), strict=True)
                packed = b"".join([self._record(text[a:b]) for a, b in spans])
                made = np.frombuffer(packed, np.int64).reshape(len(new), -1)
                found[missed] = self._keep(new, made)[place]
        return found.view(_FIELDS)["record"]

    def remember(self, lines: str, records: Array) -> None:
        """Take records that were made beforehand, for a word on each line, the commonest first."""
        characters = code_points(f"\n{lines}\n")
        breaks = (characters == ord("\n")).nonzero()[0]
        hashes = _hashes(characters, breaks[:-1] + 1, breaks[1:])
        self._keep(hashes[::-1], records.view(np.int64).reshape(len(hashes), -1)[::-1])

    def _keep(self, hashes: Array, records: Array) -> Array:
        """Of two that want one slot, the later has it. A record is a row of numbers here."""
        slots = np.concatenate([hashes[:, None], records], axis=1).view(_SLOT).ravel()
        self._slots[hashes >> 64 - _SLOT_BITS] = slots
        return slots


def code_points(text: str) -> Array:
    return np.frombuffer(text.encode("utf-32-le", "surrogatepass"), np.uint32)


def _hashes(characters: Array, start: Array, end: Array) -> Array:
    """A polynomial in each word's characters, from one running sum over the whole text."""
    size = len(characters)
    powers = _usual_powers() if size <= _USUAL_CHARACTERS else _powers(size)
    sums = characters * powers[:size]
    sums.cumsum(out=sums)
    # Multiplying by the power that mirrors a word's place leaves the same factor on every word.
    return (sums[end - 1] - sums[start - 1]) * powers[len(powers) - start] * _inverse(len(powers))


def _powers(count: int) -> Array:
    powers = np.full(count, _BASE, np.uint64)
    return powers.cumprod(out=powers).view(np.int64)


@cache
def _usual_powers() -> Array:
    return _powers(_USUAL_CHARACTERS)


@lru_cache(1)
def _inverse(count: int) -> np.int64:
    """Of the last of `count` powers."""
    return np.uint64(pow(_BASE, -count, 2**64)).view(np.int64)
