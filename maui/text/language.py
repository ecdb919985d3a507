"""What a language knows about a single word: its key, its stem and its looks."""

import re
import struct
import unicodedata
from collections import Counter
from collections.abc import Iterable
from functools import cache
from hashlib import blake2b

import numpy as np
import Stemmer

from maui.errors import MauiError
from maui.storage import bundled
from maui.support.arrays import Array
from maui.support.messages import listed
from maui.text import english
from maui.text.compounds import HOST

# Bits of a word's `traits`.
STOP = 1
NUMBER = 2  # no letter at all
CAPITAL = 4  # Yeast, DNA
UPPER = 8  # DNA
INNER_CAPITAL = 16  # fMRI, DNA
DIGIT = 32
INFLECTED = 64  # it has a plural's ending
DETERMINER = 128
VERB_CUE = 256  # a verb tends to follow
PRINTED = 512  # it stands in the text's own list of keywords
FOREIGN = 1024  # another language's function word, or a word in another script
UNFIT = 2048  # no tag may hold it: it is far too long, or in an address or a translation

# Variants of a word (case, plural) share a key. Related words share a stem.
WORD = np.dtype(
    [
        *(("key", "<u8"), ("stem", "<u8"), ("traits", "<u2")),
        *(("letters", "u1"), ("ending", "u1"), ("initial", "u1")),
    ],
    align=True,
)
_LOOKS = struct.Struct("<HBBB3x")
_LONGEST_WORD = 80  # letters
_MOST_CACHED_WORDS = 200_000
_UNSEEN = str.maketrans({"’": "'", "\N{SOFT HYPHEN}": None, "\N{COMBINING DOT ABOVE}": None})
_SCORED_WORD = re.compile(r"[^\W_]+(?:\+\+|#)?")  # C, C++ and C# are three

# The languages that have both a Snowball stemmer and a list of stop words.
NAMES = {
    **{"ar": "Arabic", "ca": "Catalan", "cs": "Czech", "da": "Danish", "de": "German"},
    **{"el": "Greek", "en": "English", "eo": "Esperanto", "es": "Spanish", "et": "Estonian"},
    **{"eu": "Basque", "fa": "Persian", "fi": "Finnish", "fr": "French", "ga": "Irish"},
    **{"hi": "Hindi", "hu": "Hungarian", "hy": "Armenian", "id": "Indonesian", "it": "Italian"},
    **{"lt": "Lithuanian", "nl": "Dutch", "no": "Norwegian", "pl": "Polish", "pt": "Portuguese"},
    **{"ro": "Romanian", "ru": "Russian", "st": "Sesotho", "sv": "Swedish", "tr": "Turkish"},
}
# What stands before an apostrophe as a word of its own: l'eau, dell'acqua.
_ELISIONS = {
    "fr": "c d j l m n s t qu jusqu lorsqu puisqu quoiqu aujourd hui",
    "it": "c d l m s t v un all dall dell nell sull coll quest quell anch com cos dov",
    "ca": "d l m n s t",
    "ga": "b d m",
}
_ROMANCE = ("ca", "es", "fr", "it", "pt")


class Language:
    def __init__(self, code: str, stemmer: str, stop_words: Iterable[str]) -> None:
        self.code = code
        self.elides = code in _ELISIONS
        self.stop_words = frozenset(map(fold, [*stop_words, *_ELISIONS.get(code, "").split()]))
        self.script = Counter(script(word[0]) for word in self.stop_words if word).most_common(1)[
            0
        ][0]
        others = {*_word_list("foreign-words.txt"), *_word_list("stop-words-en.txt")}
        self._foreign_words = others - self.stop_words
        self._stemmer = Stemmer.Stemmer(stemmer, 0)
        self._records = _Records(self)

    def __reduce__(self) -> tuple[object, ...]:
        return get_language, (self.code,)  # a stemmer cannot be sent to a worker

    def describe(self, words: list[str]) -> Array:
        """A WORD record for each word. Only words not met before cost any Python."""
        return np.frombuffer(b"".join(map(self._records.__getitem__, words)), WORD)

    def match_key(self, tag: str) -> str:
        """What scoring compares: lower case, split at punctuation, stemmed."""
        return " ".join(filter(None, self._stemmer.stemWords(scored_words(tag))))

    def record(self, word: str) -> bytes:
        lower = fold(word)
        key, stem, traits, ending = self._grammar(word, lower)
        traits |= STOP * (lower in self.stop_words)
        traits |= FOREIGN * self._is_foreign(word) | UNFIT * (len(word) > _LONGEST_WORD)
        if word != lower:
            traits |= CAPITAL * word[0].isupper() | UPPER * (word.isupper() and len(word) > 1)
            traits |= INNER_CAPITAL * (word[1:] != word[1:].lower())
        if not word.isalpha():
            traits |= UNFIT * ("." in word and bool(HOST.fullmatch(word)))
            traits |= DIGIT * any(map(str.isdigit, word))
            traits |= NUMBER * (not any(map(str.isalpha, word)))
        hashed = digest(key)
        looks = _LOOKS.pack(traits, min(len(word), 255), ending, ord(lower[:1] or " ") % 256)
        return hashed + (hashed if stem == key else digest(stem)) + looks

    def _is_foreign(self, word: str) -> bool:
        if word in self._foreign_words:
            return True
        # Latin terms stand in texts of every script, and Greek letters in the names of things.
        ends = word[0] + word[-1]
        if ends.isascii() or len(word) < 3 or not ends.isalpha():
            return False
        return {"LATIN", self.script}.isdisjoint(map(script, ends))

    def _grammar(self, word: str, lower: str) -> tuple[str, str, int, int]:
        """The word's key, its stem, its grammatical traits and the class of its ending."""
        if self.code == "tr":  # case folding knows nothing of the dotless i, and names take endings
            lower = fold(word.replace("I", "ı")).partition("'")[0]
        key = stem = self._stemmer.stemWord(lower)
        suffix = lower.removesuffix("s")[len(stem) :]
        if self.code in _ROMANCE and len(suffix) > 2:
            # These stemmers also strip what makes another subject: organe, organisme.
            key += unicodedata.normalize("NFD", suffix[:-1]).encode("ascii", "ignore").decode()[:3]
        return key, stem, INFLECTED * (stem != lower and lower.endswith(("s", "x"))), len(suffix)


class English(Language):
    def _grammar(self, word: str, lower: str) -> tuple[str, str, int, int]:
        is_plural_acronym = len(word) > 2 and word[-1] == "s" and word[:-1].isupper()  # TFs
        key = english.fold_plural(lower[:-1] if is_plural_acronym else lower)
        traits = (
            INFLECTED * (key != lower and lower[-1:] == "s")
            | DETERMINER * (lower in english.DETERMINERS)
            | VERB_CUE * (lower in english.VERB_CUES)
        )
        return key, self._stemmer.stemWord(key), traits, english.ending_class(lower)


class _Records(dict[str, bytes]):
    """Packed WORD records, made on first use. A hit runs no Python code."""

    def __init__(self, language: Language) -> None:
        self._make = language.record

    def __missing__(self, word: str) -> bytes:
        if len(self) >= _MOST_CACHED_WORDS:
            self.clear()
        record = self[word] = self._make(word)
        return record


def scored_words(text: str) -> list[str]:
    return _SCORED_WORD.findall(text.lower())


def fold(text: str) -> str:
    if text.isascii():
        return text.lower()
    return unicodedata.normalize("NFKC", text).casefold().translate(_UNSEEN)


@cache
def script(letter: str) -> str:
    return unicodedata.name(unicodedata.normalize("NFKD", letter)[0], "?").split()[0]


def _word_list(name: str) -> list[str]:
    lines = bundled.feature_file(name).read_text("utf-8").splitlines()
    return [word for line in lines if not line.startswith("#") for word in line.split()]


def digest(text: str) -> bytes:
    """Eight bytes that stand for a string, the same in every process."""
    return blake2b(text.encode(), digest_size=8).digest()


def short_code(name: str) -> str:
    """en for en-GB, and no for Norwegian of either kind."""
    code = re.split("[-_]", name.strip().lower())[0]
    return "no" if code in ("nb", "nn") else code


def language_code(name: str) -> str:
    """The code for `fr`, `FR`, `fr-CA` or `French`."""
    wanted = short_code(name)
    for code, english_name in NAMES.items():
        if wanted in (code, english_name.lower()):
            return code
    raise MauiError(
        f"The language '{name}' is not supported. Choose from {listed(NAMES, len(NAMES))}."
    )


@cache
def get_language(name: str) -> Language:
    code = language_code(name)
    if code != name:
        return get_language(code)
    if code == "en":
        return English(code, "porter", _word_list("stop-words-en.txt"))
    import stopwordsiso

    return Language(code, code, stopwordsiso.stopwords(code))
