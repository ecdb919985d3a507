"""Give a tag one spelling throughout a library."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from maui.text.language import get_language
from maui.text.terms import terms_of


def tag_keys(spellings: Iterable[str], language: str) -> dict[str, int]:
    """What each spelling shares with its variants in case, plural, hyphen and space."""
    distinct = list(dict.fromkeys(spellings))
    joined = [re.sub(r"[-‐_ ]", "", spelling) for spelling in distinct]
    terms = terms_of(joined, get_language(language), even_stop_words=True)
    return dict(zip(distinct, terms["key"].tolist(), strict=True))


def usual_spellings(sources: Sequence[Iterable[str]], keys: Mapping[str, int]) -> dict[int, str]:
    """For each key, its commonest spelling in the first of the sources that has it."""
    usual: dict[int, str] = {}
    for spellings in sources:
        for spelling, _ in Counter(spellings).most_common():
            usual.setdefault(keys[spelling], spelling)
    return usual
