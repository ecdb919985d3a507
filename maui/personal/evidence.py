"""What a history says about the tags that might suit one user and one document."""

from array import array
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from maui.features.family import Columns
from maui.personal.history import History
from maui.personal.profiles import Profile
from maui.support.arrays import Array, distinct, find, pick

# Only the latest posts are read, which bounds the time whatever the history's size.
_USERS_POSTS, _DOCUMENTS_POSTS, _TAGS_POSTS, _EVERYONES_POSTS = 1500, 200, 100, 500
_PREMISES = 8
_FROM_EACH_SOURCE = 20


class Query(NamedTuple):
    """A document to tag, and what its content says."""

    profile: Profile
    phrase_keys: Array  # sorted: the phrases of its text
    phrase_counts: Array
    keys: Array = np.zeros(0, np.uint64)  # the content ranking, best first
    stems: Array = np.zeros(0, np.uint64)
    scores: Array = np.zeros(0)
    user: str | None = None  # as the history knows them
    document: int | None = None  # likewise


class Uses:
    """Some posts' tags: a row for each use of a tag."""

    def __init__(self, history: History, posts: Array) -> None:
        self.posts = posts
        self.spelling, self.post = history.post_spellings.gather(posts)
        self.key = np.asarray(history.spelling_key)[self.spelling]
        self.distinct, self._tag = distinct(self.key)

    def total(self, by_post: Array | None = None) -> Array:
        """For each distinct tag, its uses, or the sum of a value over the posts that use it."""
        return np.bincount(
            self._tag, None if by_post is None else by_post[self.post], len(self.distinct)
        )

    def greatest(self, by_post: Array) -> Array:
        greatest = np.zeros(len(self.distinct))
        np.maximum.at(greatest, self._tag, by_post[self.post].astype(float))
        return greatest

    def best(self, values: Array, most: int = _FROM_EACH_SOURCE) -> Array:
        top = np.argsort(-values, kind="stable")[:most]
        return self.distinct[top[values[top] > 0]]

    def usual_spelling(self, key: Any) -> int | None:
        """The commonest, and of equals the latest."""
        spellings = self.spelling[self.key == key].tolist()[::-1]
        return max(dict.fromkeys(spellings), key=spellings.count, default=None)


def _latest(index: Mapping[Any, "array[int]"], name: object, most: int) -> Array:
    return np.array(index[name][-most:] if name in index else (), np.int64)


@dataclass(frozen=True)
class Evidence:
    history: History
    query: Query

    @cached_property
    def mine(self) -> Uses:
        return Uses(self.history, _latest(self.history.by_user, self.query.user, _USERS_POSTS))

    @cached_property
    def earlier(self) -> Uses:
        """All posts on this document."""
        return Uses(
            self.history,
            _latest(self.history.by_document, self.query.document, _DOCUMENTS_POSTS),
        )

    @cached_property
    def own_earlier(self) -> Array:
        """The keys in this user's latest post on this document."""
        posts = _latest(self.history.by_user, self.query.user, len(self.history))
        return Uses(self.history, self.earlier.posts[find(posts, self.earlier.posts) >= 0][-1:]).key

    @cached_property
    def earlier_by_votes(self) -> list[int]:
        votes = self.earlier.total() * self.shareable(self.earlier)
        return self.earlier.best(votes, len(votes)).tolist()

    @cached_property
    def vocabulary(self) -> set[int]:
        return set(self.mine.distinct.tolist())

    def spelling(self, key: Any, *, anyones: bool) -> str | None:
        """The user's own; else that of the document's taggers; else, if asked, the history's."""
        for uses in (self.mine, self.earlier):
            if (number := uses.usual_spelling(key)) is not None:
                return self.history.spellings[number]
        if not anyones:
            return None
        posts = _latest(self.history.by_tag, int(key), _TAGS_POSTS)
        number = Uses(self.history, posts).usual_spelling(key)
        return None if number is None else self.history.spellings[number]

    def shareable(self, uses: Uses) -> Array:
        """Which of the distinct tags may go to this user: not someone else's to-read."""
        private = uses.key[np.asarray(self.history.spelling_is_content)[uses.spelling] == 0]
        shareable = np.ones(len(uses.distinct), bool)
        if len(private):
            shareable[find(uses.distinct, private)] = find(self.mine.distinct, private) >= 0
        return shareable

    def candidates(self) -> tuple[Array, Columns]:
        """Their sorted keys, and their columns."""
        query, mine, earlier = self.query, self.mine, self.earlier
        posts = len(mine.posts)
        age = np.arange(posts)[::-1]
        recent, similarity = 0.85**age, self._similarity()
        rate = mine.total() / (posts + 1)
        # The user's most similar posts vote, and their habits fill in where those are few.
        say = similarity**2 * (similarity >= np.sort(similarity)[-20:][:1])
        chance = (mine.total(say) + 0.05 * rate) / (say.sum() + 0.05)
        recent_rate = mine.total(recent) / (recent.sum() + 0.5)
        related, rule = self._rules()
        everyone = Uses(
            self.history, np.arange(max(len(self.history) - _EVERYONES_POSTS, 0), len(self.history))
        )

        def in_text(keys: Array) -> Array:
            return pick(query.phrase_counts, find(query.phrase_keys, keys))

        sources = [
            query.keys,
            *(
                mine.best(values)
                for values in (chance, recent_rate, rate * (in_text(mine.distinct) > 0))
            ),
            np.array(self.earlier_by_votes[: 2 * _FROM_EACH_SOURCE], np.uint64),
            related.best(rule * self.shareable(related)),
            everyone.best(everyone.total() * self.shareable(everyone), 5),
        ]
        keys, _ = distinct(np.concatenate(sources))
        own, before = find(mine.distinct, keys), find(earlier.distinct, keys)
        order = query.keys.argsort()
        score = pick(query.scores[order], find(query.keys[order], keys))
        stems = self._stems(keys, [mine, earlier, related, everyone])
        my_stems = np.sort(np.asarray(self.history.spelling_stem)[mine.spelling])
        uses = [len(self.history.by_tag.get(key, ())) for key in keys.tolist()]
        return keys, {
            "content_score": score,
            "content_share": score / max(score.max(initial=0), 1e-9),
            "stem_score": ((stems[:, None] == query.stems) * query.scores).max(axis=1, initial=0),
            "in_text": in_text(keys) / np.sqrt(query.phrase_counts.max(initial=1)),
            "user_uses": pick(mine.total(), own),
            "user_rate": pick(rate, own),
            "user_recent_rate": pick(recent_rate, own),
            "user_recency": pick(mine.greatest(1 / (1 + age)), own),
            "user_nearest": pick(mine.greatest(similarity), own),
            "user_chance": pick(chance, own),
            "user_other_form": (own < 0) & (find(my_stems, stems) >= 0),
            "user_posts": np.full(len(keys), posts),
            "user_post_size": np.full(len(keys), len(mine.key) / max(posts, 1)),
            "user_reuse": np.full(len(keys), 1 - (len(mine.distinct) + 1) / (len(mine.key) + 1)),
            "document_uses": pick(earlier.total(), before),
            "document_share": pick(earlier.total(), before) / (len(earlier.posts) + 1),
            "document_posts": np.full(len(keys), len(earlier.posts)),
            "history_rate": np.array(uses) / (len(self.history) + 50),
            "history_rule": pick(rule, find(related.distinct, keys)),
        }

    def _similarity(self) -> Array:
        """Of each document that the user tagged. Words that most of them have count for less."""
        documents = np.asarray(self.history.post_document)[self.mine.posts]
        stems, post = self.history.document_stems.gather(documents)
        profile = self.query.profile
        order = profile.stems.argsort()
        word = find(profile.stems[order], stems)
        shared = word >= 0
        word, weight = word[shared], self.history.document_weights.gather(documents)[0][shared]
        holders = np.bincount(word, minlength=len(order))
        rarity = np.log((len(documents) + 10) / np.maximum(holders, 1)) / np.log(
            len(documents) + 10
        )
        return np.bincount(
            post[shared], weight * (profile.weights[order] * np.sqrt(rarity))[word], len(documents)
        )

    def _rules(self) -> tuple[Uses, Array]:
        """Posts with the content's best tags, and each tag's confidence given those."""
        keys, scores = self.query.keys[:_PREMISES].tolist(), self.query.scores[:_PREMISES]
        baskets = [_latest(self.history.by_tag, key, _TAGS_POSTS) for key in keys]
        sizes = np.array(list(map(len, baskets)), np.int64)
        related = Uses(self.history, np.concatenate([np.zeros(0, np.int64), *baskets]))
        total = related.total((scores / (sizes + 3)).repeat(sizes)).astype(float)
        # A tag does not imply itself.
        rows = find(related.distinct, self.query.keys[:_PREMISES])
        total[rows[rows >= 0]] -= (scores * sizes / (sizes + 3))[rows >= 0]
        return related, np.maximum(total, 0).round(6)

    def _stems(self, keys: Array, sources: Sequence[Uses]) -> Array:
        spellings = np.concatenate([uses.spelling for uses in sources])
        rows = find(keys, np.concatenate([*(uses.key for uses in sources), self.query.keys]))
        known = np.append(np.asarray(self.history.spelling_stem)[spellings], self.query.stems)
        stems = np.zeros(len(keys) + 1, np.uint64)  # the last takes those that are no candidate's
        stems[rows] = known
        return stems[:-1]
