"""Association rules between tags. Each post is a basket."""

from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from maui.corpus.corpus import Corpus
from maui.corpus.votes import Votes
from maui.support.arrays import Array
from maui.support.messages import counted, log
from maui.text.language import get_language
from maui.text.terms import terms_of

if TYPE_CHECKING:
    import pandas as pd


class TagPairs(NamedTuple):
    """A row per rule x → y."""

    x: Array
    y: Array
    support: Array  # baskets with both
    with_x: Array
    with_y: Array


def tag_pairs(votes: Votes, min_support: int) -> TagPairs:
    baskets = votes.baskets.sign()
    together = (baskets.T @ baskets).tocsr()
    together.sort_indices()
    cells, alone = together.tocoo(), together.diagonal()
    kept = (cells.data >= min_support) & (cells.row != cells.col)
    x, y = cells.row[kept], cells.col[kept]
    return TagPairs(x, y, cells.data[kept].astype(np.int64), alone[x], alone[y])


def association_rules(
    corpus: Corpus,
    *,
    min_support: int | None = None,
    min_confidence: float = 0.0,
    tag: str | None = None,
) -> "pd.DataFrame":
    """The rules, the most interesting first, or only those that involve `tag`.

    Confidence is P(y | x), and interest is P(y | x) - P(y). The least support rises with the
    corpus, from 3 posts to the 11 of Wang, Hong and Davison.
    """
    import pandas as pd

    votes = Votes.of(corpus)
    posts = len(votes.document)
    min_support = min_support or int(np.clip(posts**0.5 / 8, 3, 11))
    pairs = tag_pairs(votes, min_support)
    confidence = pairs.support / pairs.with_x
    kept = confidence >= min_confidence
    if tag is not None:
        row = votes.tags.rows_of(terms_of([tag], get_language(corpus.language))["key"])[0]
        kept &= (pairs.x == row) | (pairs.y == row)
    labels = np.array(votes.tags.labels, object)
    rules = pd.DataFrame(
        {
            "if": labels[pairs.x],
            "then": labels[pairs.y],
            "support": pairs.support,
            "confidence": confidence,
            "interest": confidence - pairs.with_y / max(posts, 1),
        }
    )[kept]
    log.info(
        f"Found {counted(len(rules), 'rule')} with a support of {min_support} or more, in "
        f"{counted(posts, 'post')} on {len(corpus.documents):,} of {corpus.size:,} documents."
    )
    order = ["interest", "support", "if", "then"]
    return rules.sort_values(order, ascending=[False, False, True, True], ignore_index=True)
