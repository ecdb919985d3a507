"""Build a Wikipedia table from dumps, in two passes and in bounded memory.

The first pass finds the phrases that are link text, and where they lead. The second counts the
articles that contain them, and gathers the links between articles.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from maui.errors import MauiError
from maui.resources.wikipedia.dumps import Page, read_pages
from maui.resources.wikipedia.table import USAGES, WikipediaTable
from maui.support.arrays import Array, find, following, order_within, owners, preceding, runs
from maui.support.files import PathLike
from maui.support.messages import listed
from maui.support.tally import Tally
from maui.text.language import (
    CAPITAL,
    DETERMINER,
    NUMBER,
    STOP,
    VERB_CUE,
    Language,
    digest,
    get_language,
)
from maui.text.phrases import find_phrases, pair_ids
from maui.text.terms import extend, terms_of
from maui.text.words import SPACE, Words, batches, split_words

MAX_PHRASE_WORDS = 4
MOST_PHRASES = 12_000_000
MOST_WORDS = 2_000_000
MOST_TOPICS = 1_000_000
MOST_LINKS = 30_000_000  # past this, the graph is that of a sample of the articles
_MIN_INLINKS = 3
_MIN_WORD_ARTICLES = 3


@dataclass(frozen=True)
class _Survey:
    """What the first pass found. Titles are hashes."""

    articles: int
    keys: Array  # sorted
    linking: Array
    target: Array
    topics: Array  # sorted
    links: int
    redirects: tuple[Array, Array]  # sorted titles, and where they lead


def build_wikipedia(dumps: Sequence[PathLike], *, language: str = "en") -> WikipediaTable:
    """Count phrases and links in MediaWiki XML dumps: plain, .bz2 or .gz."""
    paths = list(map(Path, dumps))
    survey = _survey(read_pages(paths, "Finding links"), get_language(language))
    if not survey.articles:
        raise MauiError(f"{listed(paths)}: no articles found. Use a pages-articles XML dump.")

    census, graph = _Census(survey.keys), _Graph(survey)
    for pages in _batched(read_pages(paths, "Counting phrases")):
        articles = [page for page in pages if not page.redirect]
        census.add(split_words([page.text for page in articles], get_language(language)))
        graph.add(articles, [page.redirect for page in pages if page.redirect])

    containing = np.maximum(census.containing, survey.linking)
    kept = containing > 1  # one sighting tells nothing, and most phrases have no more
    return WikipediaTable(
        language,
        survey.articles,
        survey.keys[kept],
        _compact(containing[kept]),
        _compact(survey.linking[kept]),
        find(survey.topics, survey.target[kept]).astype(np.int32),
        **census.word_columns(),
        **graph.columns(),
    )


def _survey(pages: Iterable[Page], language: Language) -> _Survey:
    linking, senses = Tally(MOST_PHRASES), Tally(MOST_PHRASES, labels=2)
    redirects, articles = [], 0
    for batch in _batched(pages):
        titles = [title for page in batch if page.redirect for title in page[:2]]
        redirects.append(_hashes(titles).reshape(-1, 2))
        articles += len(batch) - len(titles) // 2
        article, targets = _links(batch)
        terms = terms_of([text for page in batch for text, _ in page.links], language)
        usable = (terms["length"] > 0) & (terms["length"] <= MAX_PHRASE_WORDS) & ~terms["ragged"]
        keys = terms["key"] * usable  # other links still count for their targets, under key 0
        linking.add(keys[np.unique(pair_ids(article, keys), return_index=True)[1]])
        senses.add(extend(keys, targets), labels=np.column_stack([keys, targets]))

    pairs = np.concatenate([np.zeros((0, 2), np.uint64), *redirects])
    pairs = pairs[pairs[:, 0].argsort()]
    leads = (pairs[:, 0].copy(), pairs[:, 1].copy())

    _, counts, labels = senses.totals()
    labels[:, 1] = _follow(leads, labels[:, 1])
    senses, inlinks = Tally(MOST_PHRASES, labels=2), Tally(MOST_TOPICS)
    senses.add(extend(labels[:, 0], labels[:, 1]), counts, labels)
    inlinks.add(labels[:, 1], counts)
    titles_linked, times_linked, _ = inlinks.totals()
    is_topic = times_linked[:, 0] >= _MIN_INLINKS

    keys, articles_linking, _ = linking.totals()
    target = _commonest_targets(keys, senses)
    named = keys != 0
    return _Survey(
        articles,
        keys[named],
        articles_linking[named, 0],
        target[named],
        titles_linked[is_topic],
        int(times_linked[is_topic].sum()),
        leads,
    )


def _commonest_targets(keys: Array, senses: Tally) -> Array:
    _, counts, labels = senses.totals()
    rows = find(keys, labels[:, 0])
    order = order_within(rows, counts[:, 0])
    best = order[runs(rows[order])[0]]
    best = best[rows[best] >= 0]
    target = np.zeros(len(keys), np.uint64)
    target[rows[best]] = labels[best, 1]
    return target


class _Census:
    """Counts the articles that contain each phrase, and how each word is used."""

    def __init__(self, keys: Array) -> None:
        self._keys = keys
        self.containing = np.zeros(len(keys), np.uint32)
        self._words = Tally(MOST_WORDS, columns=3 + len(USAGES))

    def add(self, words: Words) -> None:
        phrases = find_phrases(words, MAX_PHRASE_WORDS)
        rows = find(self._keys, phrases.key)
        np.add.at(self.containing, rows[rows >= 0], np.uint32(1))

        content = ~words.has(STOP | NUMBER)
        inside = words.gap <= SPACE
        usage = {
            "capitalised": words.has(CAPITAL) & inside,
            "ends_phrase": ~following(content & inside, 0),
            "starts_phrase": ~(preceding(content, 0) & inside),
            "after_determiner": preceding(words.has(DETERMINER), 0) & inside,
            "after_verb_cue": preceding(words.has(VERB_CUE), 0) & inside,
        }
        is_first = np.zeros(len(content), bool)
        is_first[phrases.positions[phrases.first_slot[phrases.length == 1]]] = True
        counts = np.column_stack([is_first, content, inside, *map(usage.__getitem__, USAGES)])
        self._words.add(words.key[content], counts[content])

    def word_columns(self) -> dict[str, Any]:
        keys, counts, _ = self._words.totals()
        kept = counts[:, 0] >= _MIN_WORD_ARTICLES
        articles, occurrences, inside = counts[kept, :3].T
        # A capital at the start of a sentence means nothing, so those occurrences do not count.
        chances = np.column_stack([inside if u == "capitalised" else occurrences for u in USAGES])
        shares = (counts[kept, 3:] + 0.5) / (chances + 1)
        return {
            "word_keys": keys[kept],
            "word_articles": _compact(articles),
            "word_usage": np.round(255 * shares).astype(np.uint8),
        }


class _Graph:
    """Gathers which articles link to each topic, and the topics' titles."""

    def __init__(self, survey: _Survey) -> None:
        self._survey = survey
        self._titles = [""] * len(survey.topics)
        self._inlinks = np.zeros(len(survey.topics), np.uint32)
        self._own_article = np.full(len(survey.topics), -1, np.int32)
        self._edges = [np.zeros(0, np.int64)]  # topic and article, packed
        self._stride = survey.links // MOST_LINKS + 1
        self._articles = 0

    def add(self, articles: list[Page], redirect_targets: list[str]) -> None:
        topics = self._survey.topics
        own = find(topics, _hashes(page.title for page in articles))
        self._own_article[own[own >= 0]] = self._articles + np.flatnonzero(own >= 0)

        article, targets = _links(articles)
        topic = find(topics, _follow(self._survey.redirects, targets))
        edges = np.unique((topic << 32 | self._articles + article)[topic >= 0])
        np.add.at(self._inlinks, edges >> 32, np.uint32(1))
        self._edges.append(edges[(edges & 0xFFFFFFFF) % self._stride == 0])
        self._articles += len(articles)

        titles = [title for page in articles for _, title in page.links] + redirect_targets
        rows = find(topics, np.append(targets, _hashes(redirect_targets)))
        for row, title in zip(rows.tolist(), titles, strict=True):
            if row >= 0:
                self._titles[row] = title

    def columns(self) -> dict[str, Any]:
        edges = np.sort(np.concatenate(self._edges))
        starts = (edges >> 32).searchsorted(np.arange(len(self._titles) + 1))
        return {
            "titles": "\n".join(self._titles),
            "inlinks": _compact(self._inlinks),
            "own_article": self._own_article,
            "graph_starts": starts.astype(np.int32),
            "graph": _compact(edges & 0xFFFFFFFF),
        }


def _batched(pages: Iterable[Page]) -> Iterator[list[Page]]:
    return batches(pages, lambda page: len(page.text))


def _links(pages: list[Page]) -> tuple[Array, Array]:
    """For each link, the page that it stands in and its target."""
    article = owners(np.array([len(page.links) for page in pages], np.int64))
    return article, _hashes(target for page in pages for _, target in page.links)


def _hashes(titles: Iterable[str]) -> Array:
    return np.frombuffer(b"".join(map(digest, titles)), np.uint64)


def _follow(redirects: tuple[Array, Array], titles: Array) -> Array:
    titles = titles.copy()
    for _ in range(2):  # a redirect may lead to another
        rows = find(redirects[0], titles)
        titles[rows >= 0] = redirects[1][rows[rows >= 0]]
    return titles


def _compact(counts: Array) -> Array:
    return counts.astype(np.min_scalar_type(counts.max(initial=0)))
