"""Match tags that were published as stems. A stem's stem may differ: databas, databa."""

from collections.abc import Iterable
from functools import lru_cache

from maui.text.language import Language, scored_words

# Of ordinary words, stemming changes nearly half by more than a final s. Of stems, very few.
_MOST_CHANGED = 0.15


def are_stems(tags: Iterable[str], language: Language) -> bool:
    """False too where stemming changes nothing, for then it does not matter."""
    words = {word for tag in set(tags) for word in scored_words(tag)}
    changed = {word: key for word in words if (key := language.match_key(word)) != word}
    by_more = sum(key != word.removesuffix("s") for word, key in changed.items())
    return bool(changed) and by_more <= _MOST_CHANGED * len(words)


def roots(key: str, language: Language) -> str:
    """What a match key shares with its stems, by any variant of the stemmer."""
    return " ".join(_root(word, language) for word in key.split())


@lru_cache(100_000)
def _root(word: str, language: Language) -> str:
    while (stem := language.match_key(word)) and len(stem) < len(word):
        word = stem
    return word[:3] + word[3:].rstrip("eiy")
