"""Notice a text in another language, whose stop words would otherwise pass for subjects."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cache

import numpy as np

from maui.text.language import NAMES, NUMBER, STOP, UNFIT, Language, fold, get_language, script
from maui.text.words import Words

_SAMPLE = 400  # words


def foreign_languages(texts: Sequence[str], words: Words, language: Language) -> dict[int, str]:
    """For each text that is plainly not in `language`, a code or a description of what it is in."""
    stops = words.count((words.traits & (STOP | UNFIT) == STOP) & (words.letters > 1))
    wordy = words.sizes - words.count(words.has(NUMBER))
    usual = 0.15 if language.code == "en" else 0.3  # the other lists are longer
    found = {}
    for row in ((stops + 0.5 * (stops > 0)) < usual * wordy).nonzero()[0].tolist():
        rows = words.offsets[row] + np.arange(0, words.sizes[row], words.sizes[row] // _SAMPLE + 1)
        spans = zip(words.start[rows].tolist(), words.end[rows].tolist(), strict=True)
        sample = [texts[row][start:end] for start, end in spans]
        if other := _by_stop_words(sample, language) or _by_script(sample, language):
            found[row] = other
    return found


def advice(other: str, language: Language) -> str:
    fix = (
        f"Train one on such texts with `maui train --language {other}`"
        if other in NAMES
        else "Maui has none for it"
    )
    return (
        f"seems to be in {NAMES.get(other, other)}, but the model is for {NAMES[language.code]}. "
        f"{fix}; or translate the text."
    )


def _by_stop_words(sample: list[str], language: Language) -> str | None:
    # Capitals mark names, acronyms and titles, whose short words belong to no language.
    plain = [fold(word) for place, word in enumerate(sample) if not place or not word[0].isupper()]
    plain = [word for word in plain if len(word) > 1 and not word[0].isdigit()]
    is_short_and_accented = len(plain) <= 12 and not "".join(plain).isascii()
    votes = Counter(code for word in plain for code in _languages_of_stop_word().get(word, ()))
    for code, hits in sorted(votes.items(), key=lambda vote: (-vote[1], vote[0]))[:1]:
        telling = {
            w
            for w in plain
            if w not in language.stop_words and code in _languages_of_stop_word().get(w, ())
        }
        margin = hits - votes[language.code]
        if len(telling) >= 3 + (len(plain) > 50) - is_short_and_accented and margin >= 0.15 * len(
            sample
        ):
            return code if code in NAMES else f"the language '{code}'"
    return None


def _by_script(sample: list[str], language: Language) -> str | None:
    letters = [letter for letter in "".join(sample)[:2000] if letter.isalpha()]
    scripts = Counter(map(script, letters))
    return (
        "another script"
        if len(letters) >= 8 and 3 * scripts[language.script] < len(letters)
        else None
    )


@cache
def _languages_of_stop_word() -> dict[str, list[str]]:
    import stopwordsiso

    languages = defaultdict(list)
    for code in sorted(stopwordsiso.langs()):
        listed = get_language(code).stop_words if code == "en" else stopwordsiso.stopwords(code)
        for word in set(map(fold, listed)):
            languages[word].append(code)
    return dict(languages)
