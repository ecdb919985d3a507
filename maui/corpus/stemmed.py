"""Notice answers that were published as stems. A stem's stem may differ: databas, databa."""

from collections.abc import Collection

from maui.text.language import Language, scored_words

# Of ordinary words, stemming changes nearly half by more than a final s. Of stems, very few.
_MOST_CHANGED = 0.15


def restemmed(tags: Collection[str], language: Language) -> dict[str, str]:
    """If the tags are stems, the match key of each that is not its own. Else nothing."""
    words = {word for tag in tags for word in scored_words(tag)}
    changed = sum(language.match_key(word) not in (word, word.removesuffix("s")) for word in words)
    if changed > _MOST_CHANGED * len(words):
        return {}
    keys = {" ".join(scored_words(tag)): language.match_key(tag) for tag in tags}
    return {stems: key for stems, key in keys.items() if stems != key}
