"""A corpus in figures."""

from collections import Counter
from typing import Any

from maui.corpus.corpus import Corpus


def corpus_stats(corpus: Corpus) -> dict[str, Any]:
    agreed = Counter(key for keys in corpus.agreed_tags.values() for key in keys)
    shared = [users for users in corpus.taggers.values() if len(users) > 1]
    return {
        "documents": corpus.size,
        "documents_with_text": len(corpus.sources),
        "documents_with_tags": len(corpus.documents),
        "documents_with_cotaggers": len(shared),
        "documents_with_agreed_tags": len(corpus.agreed_tags),
        "taggers": len({post.user for post in corpus.posts}),
        "taggers_with_cotaggers": len(set().union(*shared)),
        "posts": len(corpus.posts),
        "assignments": sum(len(post.tags) for post in corpus.posts),
        "distinct_tags": len(corpus.labels),
        "votes_to_agree": corpus.votes_needed,
        "agreed_tags": agreed.total(),
        "distinct_agreed_tags": len(agreed),
        "commonest_agreed_tags": {
            corpus.labels[key]: agreed[key]
            for key in sorted(agreed, key=lambda key: (-agreed[key], key))[:10]
        },
    }
