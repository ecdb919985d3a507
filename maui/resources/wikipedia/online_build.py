"""Build a Wikipedia table for one corpus from live counts."""

import math
from dataclasses import replace

import numpy as np

from maui.corpus import Corpus
from maui.corpus.votes import Votes
from maui.errors import MauiError
from maui.resources.wikipedia.online import REQUESTS_A_MINUTE, LiveWikipedia
from maui.resources.wikipedia.table import WikipediaTable
from maui.support.arrays import find
from maui.support.messages import counted, log, progress
from maui.support.tally import Tally
from maui.text.language import get_language
from maui.text.phrases import find_phrases
from maui.text.prominence import prominent_phrases
from maui.text.words import Words, batches, split_words

_MAX_WORDS = 3


def build_wikipedia_online(
    corpus: Corpus, live: LiveWikipedia, *, candidates: int = 1000
) -> WikipediaTable:
    """Look up the corpus's tags, and this many of its commonest candidates."""
    if live.language != corpus.language:
        raise MauiError(
            f"The corpus is read as '{corpus.language}', but the Wikipedia is '{live.language}'."
        )
    tags = Votes.of(corpus).tags
    common = _shared_candidates(corpus, candidates) if corpus.has_texts else {}
    wanted = common | dict(zip(tags.terms["key"].tolist(), tags.labels, strict=True))
    minutes = math.ceil(3 * len(wanted) / REQUESTS_A_MINUTE)
    log.info(f"Looking up {counted(len(wanted), 'phrase')}: up to {counted(minutes, 'minute')}.")
    keys, counts = sorted(wanted), []
    with progress("Asking Wikipedia", len(keys)) as report:
        for key in keys:
            counts.append(live.lookup(wanted[key]))
            report(len(counts))
    table = WikipediaTable(
        corpus.language,
        articles=max([1, *(count.containing for count in counts)]),  # the least that there can be
        keys=np.array(keys, np.uint64),
        containing=np.array([count.containing for count in counts], np.uint32),
        linking=np.array([count.linking for count in counts], np.uint32),
        topic=np.full(len(keys), -1, np.int32),
        asked_as_tags=np.array([key for key in keys if key not in common], np.uint64),
    )
    if corpus.language != "en":
        return table
    # Search says nothing about how words are used, so in English that comes from the bundled table.
    bundled = WikipediaTable.load()
    per_word = ("articles", "word_keys", "word_articles", "word_usage")
    return replace(table, **{name: getattr(bundled, name) for name in per_word})


def _shared_candidates(corpus: Corpus, most: int) -> dict[int, str]:
    """The commonest first. A phrase that only one document holds never leaves the machine."""
    language = get_language(corpus.language)
    analysed: list[tuple[list[str], Words]] = [
        (texts, split_words(texts, language))
        for texts in batches((t for _, t in corpus.texts()), len)
    ]
    tally = Tally(5_000_000)
    for _, words in analysed:
        tally.add(prominent_phrases(words, find_phrases(words, _MAX_WORDS))[1].key)
    keys, holders, _ = tally.totals()
    order = np.argsort(-holders[:, 0].astype(int), kind="stable")[:most]
    chosen = keys[order[holders[order, 0] > 1]]

    spellings: dict[int, str] = {}
    for texts, words in analysed:
        found = find_phrases(words, _MAX_WORDS)
        unspelled = np.setdiff1d(chosen, np.array(list(spellings), np.uint64))
        for row in (find(unspelled, found.key) >= 0).nonzero()[0]:
            first = found.positions[found.first_slot[row]]
            span = slice(words.start[first], words.end[first + found.length[row] - 1])
            spellings[int(found.key[row])] = " ".join(texts[found.document[row]][span].split())
    return {key: spellings[key] for key in chosen.tolist()}
