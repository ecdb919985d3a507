"""What a language knows about a single word: its key, its stem and its looks."""

import re
import struct
import unicodedata
from functools import cache
from hashlib import blake2b

import numpy as np
import Stemmer

from maui import bundled
from maui.arrays import Array
from maui.errors import MauiError
from maui.text import english

# Bits of a word's `traits`.
STOP = 1
NUMBER = 2  # no letter at all
CAPITAL = 4  # Yeast, DNA
UPPER = 8  # DNA
INNER_CAPITAL = 16  # fMRI, DNA
DIGIT = 32
INFLECTED = 64  # the key is not the word itself
DETERMINER = 128
VERB_CUE = 256  # a verb tends to follow

# Variants of a word (case, plural) share a key. Words of one family share a stem.
WORD = np.dtype(
    [("key", "<u8"), ("stem", "<u8"), ("traits", "<u2"), ("letters", "u1"), ("ending", "u1")],
    align=True,
)
_LOOKS = struct.Struct("<HBB4x")
_MOST_CACHED_WORDS = 200_000
_UNSEEN = str.maketrans({"’": "'", "\N{SOFT HYPHEN}": None, "\N{COMBINING DOT ABOVE}": None})
_ALPHANUMERIC = re.compile(r"[^\W_]+")


class Language:
    def __init__(self, code: str, stemmer: str, stop_words: frozenset[str]) -> None:
        self.code = code
        self.stop_words = stop_words
        self._stemmer = Stemmer.Stemmer(stemmer, 0)
        self._records = _Records(self)

    def describe(self, words: list[str]) -> Array:
        """A WORD record for each word. Only words not met before cost any Python."""
        return np.frombuffer(b"".join(map(self._records.__getitem__, words)), WORD)

    def match_key(self, tag: str) -> str:
        """What scoring compares: lower case, split at punctuation, stemmed."""
        return " ".join(filter(None, self._stemmer.stemWords(_ALPHANUMERIC.findall(tag.lower()))))

    def record(self, word: str) -> bytes:
        lower = _fold(word)
        if len(word) > 2 and word[-1] == "s" and word[:-1].isupper():  # TFs
            key = english.fold_plural(lower[:-1])
        else:
            key = english.fold_plural(lower)
        stem = self._stemmer.stemWord(key)
        traits = (
            STOP * (lower in self.stop_words)
            | INFLECTED * (key != lower and lower[-1:] == "s")
            | DETERMINER * (lower in english.DETERMINERS)
            | VERB_CUE * (lower in english.VERB_CUES)
        )
        if word != lower:
            traits |= CAPITAL * word[0].isupper() | UPPER * (word.isupper() and len(word) > 1)
            traits |= INNER_CAPITAL * (word[1:] != word[1:].lower())
        if not word.isalpha():
            traits |= DIGIT * any(map(str.isdigit, word))
            traits |= NUMBER * (not any(map(str.isalpha, word)))
        looks = _LOOKS.pack(traits, min(len(word), 255), english.ending_class(lower))
        return digest(key) + digest(stem) + looks


class _Records(dict[str, bytes]):
    """Packed WORD records, made on first use. A hit runs no Python code."""

    def __init__(self, language: Language) -> None:
        self._make = language.record

    def __missing__(self, word: str) -> bytes:
        if len(self) >= _MOST_CACHED_WORDS:
            self.clear()
        record = self[word] = self._make(word)
        return record


def _fold(text: str) -> str:
    if text.isascii():
        return text.lower()
    return unicodedata.normalize("NFKC", text).casefold().translate(_UNSEEN)


def digest(text: str) -> bytes:
    """Eight bytes that stand for a string, the same in every process."""
    return blake2b(text.encode(), digest_size=8).digest()


@cache
def get_language(code: str) -> Language:
    if code != "en":
        raise MauiError(f"The language '{code}' is not supported. Use 'en'.")
    lines = bundled.feature_file("stop-words-en.txt").read_text("utf-8").splitlines()
    stop_words = (word for line in lines if not line.startswith("#") for word in line.split())
    return Language(code, "porter", frozenset(stop_words))
