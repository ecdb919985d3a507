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
from maui.storage import archive, bundled
from maui.support.arrays import Array
from maui.support.messages import listed
from maui.text import english
from maui.text.compounds import HOST
from maui.text.lexicon import Lexicon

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

COMMON_WORDS = "common-words-en.table"
_RECORD = struct.Struct("<8s8sHBBB3x")  # as WORD
_HASHER = blake2b(digest_size=8)  # a copy is quicker to make than a new one
_LONGEST_WORD = 80  # letters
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
_CUES = dict.fromkeys(english.DETERMINERS, DETERMINER) | dict.fromkeys(english.VERB_CUES, VERB_CUE)
_ROMANCE = ("ca", "es", "fr", "it", "pt")


class Language:
    def __init__(self, code: str, stemmer: str, stop_words: Iterable[str]) -> None:
        self.code = code
        self.elides = code in _ELISIONS
        self.stop_words = frozenset(map(fold, [*stop_words, *_ELISIONS.get(code, "").split()]))
        scripts = Counter(script(word[0]) for word in self.stop_words if word)
        self.script = scripts.most_common(1)[0][0]
        others = {*_word_list("foreign-words.txt"), *_word_list("stop-words-en.txt")}
        self._foreign_words = others - self.stop_words
        self._stemmer = Stemmer.Stemmer(stemmer, 0)
        self.lexicon = Lexicon(self.record)

    def __reduce__(self) -> tuple[object, ...]:
        return get_language, (self.code,)  # a stemmer cannot be sent to a worker

    def key_of(self, word: str) -> Array:
        return np.frombuffer(self.record(word), np.uint64, 1)

    def match_key(self, tag: str) -> str:
        """What scoring compares: lower case, split at punctuation, stemmed."""
        return " ".join(filter(None, self._stemmer.stemWords(scored_words(tag))))

    def record(self, word: str) -> bytes:
        """As a WORD. After a change here, build COMMON_WORDS again."""
        lower = fold(word)
        key, stem, traits, ending = self._grammar(word, lower)
        if lower in self.stop_words:
            traits |= STOP
        if word in self._foreign_words or (not word.isascii() and self._has_foreign_script(word)):
            traits |= FOREIGN
        if len(word) > _LONGEST_WORD:
            traits |= UNFIT
        if word != lower:
            traits |= CAPITAL * word[0].isupper() | UPPER * (word.isupper() and len(word) > 1)
            traits |= INNER_CAPITAL * (word[1:] != word[1:].lower())
        if not word.isalpha():
            traits |= UNFIT * ("." in word and bool(HOST.fullmatch(word)))
            traits |= DIGIT * any(map(str.isdigit, word))
            traits |= NUMBER * (not any(map(str.isalpha, word)))
        hashed, initial = digest(key), ord(lower[:1] or " ") % 256
        stemmed = hashed if stem == key else digest(stem)
        return _RECORD.pack(hashed, stemmed, traits, min(len(word), 255), ending, initial)

    def _has_foreign_script(self, word: str) -> bool:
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
        traits = _CUES.get(lower, 0)
        if key != lower and lower[-1:] == "s":
            traits |= INFLECTED
        return key, self._stemmer.stemWord(key), traits, english.ending_class(lower)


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
    hasher = _HASHER.copy()
    hasher.update(text.encode())
    return hasher.digest()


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
        language = English(code, "porter", _word_list("stop-words-en.txt"))
        with archive.reading(bundled.feature_file(COMMON_WORDS), "words") as common:
            language.lexicon.remember(common["words"], common["records"])
        return language
    import stopwordsiso

    return Language(code, code, stopwordsiso.stopwords(code))
