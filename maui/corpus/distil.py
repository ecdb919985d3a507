"""From a raw export of posts to a corpus whose tags several taggers agreed on."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import NamedTuple

import pandas as pd

from maui.corpus.corpus import Corpus
from maui.corpus.non_content import drop_non_content
from maui.errors import CorpusError
from maui.support.messages import counted
from maui.text.language import get_language
from maui.text.terms import terms_of


class Distilled(NamedTuple):
    corpus: Corpus  # with all the posts that are left, so that consistency can still be measured
    funnel: pd.DataFrame  # what is left after each step


def distil(
    corpus: Corpus,
    *,
    non_content: Iterable[str] = (),
    min_cotaggers: int = 2,
    min_taggers: int = 3,
    min_agreed: int = 3,
) -> Distilled:
    """Follow Medelyan, Frank and Witten's four steps. A tag needs `corpus.min_votes`, or 2."""
    if not any(post.user for post in corpus.posts):
        raise CorpusError(
            f"{corpus.name}: names no taggers, so agreement cannot be counted. "
            "Add a user column, or name it with --column user=NAME."
        )
    spellings = sorted({tag for post in corpus.posts for tag in post.tags})
    stems = terms_of(spellings, get_language(corpus.language))["stem"].tolist()
    by_stem = dict(zip(spellings, stems, strict=True)).__getitem__
    stem_of: Callable[[str], object] = corpus.match_key if corpus.vocabulary else by_stem

    raw = replace(corpus, min_votes=corpus.min_votes or 2)
    content = drop_non_content(raw, non_content)
    sociable = _with_cotaggers(content, min_cotaggers)
    connected = replace(content, posts=[post for post in content.posts if post.user in sociable])
    agreed = connected.agreed(stem_of)
    kept = connected.only(
        document
        for document, tags in agreed.items()
        if len(tags) >= min_agreed and len(connected.taggers[document]) >= min_taggers
    )

    steps = {
        "The raw export": raw,
        "1. Without non-content tags": content,
        f"2. Taggers with {counted(min_cotaggers, 'co-tagger')} or more": connected,
        f"3. Documents with a tag from {counted(raw.votes_needed, 'tagger')}": connected.only(
            agreed
        ),
        f"4. With {counted(min_taggers, 'tagger')} and {counted(min_agreed, 'agreed tag')}": kept,
    }
    funnel = [
        {
            "step": step,
            "documents": len(left.documents),
            "taggers": len({post.user for post in left.posts}),
            "assignments": sum(len(post.tags) for post in left.posts),
            "agreed_tags": sum(map(len, left.agreed(stem_of).values())),
        }
        for step, left in steps.items()
    ]
    return Distilled(kept, pd.DataFrame(funnel))


def _with_cotaggers(corpus: Corpus, least: int) -> set[str]:
    circles: dict[str, set[str]] = defaultdict(set)  # a tagger and their co-taggers
    for users in corpus.taggers.values():
        enough = list(users)[: least + 1]  # a popular document must not cost its taggers squared
        for user in users:
            if len(circles[user]) <= least:
                circles[user].update(enough, [user])
    return {user for user, circle in circles.items() if len(circle) > least}
