"""Give a tag one spelling throughout a library."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain

from maui.libraries.entries import Addition, Entry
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


def new_keywords(
    suggested: list[list[str]],
    own: list[list[str]],
    known: list[list[str]],
    entries: list[Entry],
    language: str,
    respell: bool,
) -> list[Addition]:
    """For each entry, those of the tags that are not among its `known` ones in any spelling."""
    kinds = ([e.keywords for e in entries], [e.added + e.accepted for e in entries], own, suggested)
    sources = [list(chain.from_iterable(lists)) for lists in kinds]
    key = tag_keys(chain.from_iterable(sources), language)
    usual = usual_spellings(sources, key) if respell else {}
    additions = []
    for ours, theirs, had in zip(suggested, own, known, strict=True):
        keys = {key[keyword] for keyword in had}
        theirs = [tag for tag in theirs if tag and key[tag] not in keys]
        keys |= {key[tag] for tag in theirs}
        ours = [usual.get(key[tag], tag) for tag in ours if key[tag] and key[tag] not in keys]
        additions.append(Addition(list(dict.fromkeys(ours + theirs)), list(dict.fromkeys(ours))))
    return additions


def confirmed(entries: list[Entry], chosen: list[list[str]], language: str) -> list[list[str]]:
    """For each entry, the keywords that Maui had added, and that a person has now chosen too."""
    key = tag_keys(chain(*chosen, *(entry.added for entry in entries)), language)
    return [
        [tag for tag in entry.added if key[tag] in map(key.get, own) and tag not in entry.accepted]
        for entry, own in zip(entries, chosen, strict=True)
    ]
