"""What a history keeps of a text: enough to recognise it, and to find others like it."""

import re
from collections.abc import Iterable
from typing import NamedTuple
from urllib.parse import unquote

import numpy as np

from maui.resources.wikipedia.table import WikipediaTable
from maui.support.arrays import Array, order_within, pick, rank_within
from maui.text.fingerprints import fingerprints
from maui.text.language import NUMBER, STOP
from maui.text.phrases import pair_ids
from maui.text.words import Words

_MOST_WORDS = 60
_DOI = re.compile(r"\b10\.\d{4,9}/[^\s\"<>?#]+")
_DOI_WITHIN = 3000  # characters. Further on, a DOI is more likely one that the paper cites


class Profile(NamedTuple):
    bands: Array  # its fingerprint. Empty if it has no words
    stems: Array
    weights: Array  # of length 1


def profiles(words: Words, language: str) -> list[Profile]:
    rows = (~words.has(STOP | NUMBER)).nonzero()[0]
    ids = pair_ids(words.document[rows], words.stem[rows])
    _, first, count = np.unique(ids, return_index=True, return_counts=True)
    rows = rows[first]
    document = words.document[rows]
    weight = np.sqrt(count) * (1 + 1 / (1 + (rows - words.offsets[document]) / 30))
    if language == "en":
        table = WikipediaTable.load()
        weight *= np.log(
            (table.articles + 1)
            / (pick(table.word_articles, table.word_rows_of(words.key[rows])) + 5)
        )
    kept = order_within(document, weight)
    kept = kept[rank_within(document, weight)[kept] < _MOST_WORDS]
    document, weight = document[kept], weight[kept]
    weight /= np.sqrt(np.bincount(document, weight**2))[document]
    bounds = document.searchsorted(np.arange(len(words.sizes) + 1)).tolist()
    stems, weights = words.stem[rows[kept]], weight.astype(np.float32)
    return [
        Profile(bands[: len(bands) * (size > 0)], stems[start:end], weights[start:end])
        for bands, size, start, end in zip(
            fingerprints(words), words.sizes, bounds, bounds[1:], strict=False
        )
    ]


def link_names(links: Iterable[str], text: str = "") -> list[str]:
    """Each DOI or URL in one spelling, and the DOI that the text prints, if it prints just one."""
    printed = {found.rstrip(".,;)]").lower() for found in _DOI.findall(text[:_DOI_WITHIN])}
    names = list(printed) if len(printed) == 1 else []
    for link in filter(None, map(str.strip, links)):
        if doi := _DOI.search(unquote(link)):
            names.append(doi[0].lower())
        elif "." in link:
            host, _, path = re.sub(r"^\w+://(www\.)?", "", link, flags=re.IGNORECASE).partition("/")
            names.append(f"{host.lower()}/{path}".rstrip("/"))
    return names
