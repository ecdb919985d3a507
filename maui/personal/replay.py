"""Play a corpus's posts into an empty history, to see what was known before each."""

from collections.abc import Iterator, Mapping

import numpy as np

from maui.corpus import Corpus
from maui.corpus.times import has_times, in_time_order
from maui.personal.evidence import Evidence, Query
from maui.personal.history import History
from maui.personal.profiles import profiles
from maui.ranking.selection import Ranking
from maui.support.arrays import Array
from maui.text.language import get_language
from maui.text.phrases import Phrases, find_phrases
from maui.text.terms import terms_of
from maui.text.words import Words

CONTENT_TAGS = 25  # how much of the content ranking the learned stage looks at
_MOST_EXAMPLES = 1500
_PHRASE_WORDS = 4


def queries(words: Words, language: str) -> tuple[list[Query], Phrases]:
    """For each document, a query from nobody in particular, with no content ranking yet."""
    phrases = find_phrases(words, _PHRASE_WORDS)
    order = phrases.document.argsort(kind="stable")
    rows = np.split(order, phrases.document[order].searchsorted(np.arange(1, len(words.sizes))))
    pairs = zip(profiles(words, language), rows, strict=True)
    return [Query(profile, phrases.key[own], phrases.count[own]) for profile, own in pairs], phrases


def queries_of(ranking: Ranking, language: str) -> list[Query]:
    """The same with a batch's best candidates, which are in order of document."""
    candidates = ranking.features.candidates
    words = candidates.analysis.words
    bounds = candidates.document.searchsorted(np.arange(1, len(words.sizes)))
    parts = (
        np.split(column, bounds) for column in (candidates.key, candidates.stem, ranking.scores)
    )
    return [
        query._replace(keys=keys, stems=stems, scores=scores)
        for query, keys, stems, scores in zip(queries(words, language)[0], *parts, strict=True)
    ]


def replay(
    corpus: Corpus, asked: Mapping[str, Query], seed: int
) -> Iterator[tuple[Evidence, Array]]:
    """For posts on the documents in `asked`: the evidence before each, and its tags' keys.

    Use each evidence before taking the next. Posts without times are played in random orders.
    """
    random = np.random.default_rng(seed)
    posts = in_time_order(corpus)
    wanted = sum(post.document in asked for post in posts)
    spellings = sorted({tag for post in posts for tag in post.tags})
    key_of = dict(
        zip(
            spellings,
            terms_of(spellings, get_language(corpus.language), even_stop_words=True)[
                "key"
            ].tolist(),
            strict=True,
        )
    )
    rounds = 1 if has_times(corpus) else int(np.clip(_MOST_EXAMPLES // max(wanted, 1), 1, 4))
    for _ in range(rounds):
        history = History(corpus.language)
        history.learn_spellings(spellings)
        numbers = {name: history.register(name, query.profile) for name, query in asked.items()}
        for place in range(len(posts)) if has_times(corpus) else random.permutation(len(posts)):
            post = posts[place]
            if post.document in asked and random.random() * wanted < _MOST_EXAMPLES:
                query = asked[post.document]._replace(
                    user=post.user, document=numbers[post.document]
                )
                yield (
                    Evidence(history, query),
                    np.array([key_of[tag] for tag in post.tags], np.uint64),
                )
            history.add(post)
