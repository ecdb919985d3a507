"""A tagger's content ranking, reordered and extended for one user by a history."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np

from maui.corpus.non_content import squeezed
from maui.errors import MauiError
from maui.personal.evidence import Evidence, Query
from maui.personal.history import History
from maui.personal.matching import LIST_LENGTH, Matching
from maui.personal.profiles import link_names
from maui.personal.replay import CONTENT_TAGS, queries
from maui.personal.stage import worth_giving
from maui.ranking.selection import USUAL_TAGS
from maui.support.arrays import Array
from maui.tagger import Tag, Tagger, Tags, check_id, check_limits
from maui.text.keyword_lines import keyword_lines
from maui.text.phrases import Phrases
from maui.text.words import Words, split_words

_OWN = 0.96  # scores above it are for the tags that the user gave this document before
_HALFWAY_POSTS = 20


_Spans = Callable[[Array], list[tuple[int, int]]]  # where a key stands in one text
Content = Callable[[Tagger, Sequence[str], int | None, float, bool], list[Tags]]


class _Wish(NamedTuple):
    k: int
    trim: bool
    min_score: float
    explain: bool


class Recommender:
    """With `matching`, it follows the 2009 paper's steps in place of the learned stage.

    For use from threads: it holds `lock` while it reads the history, and gets the content ranking
    from `content`, which may tag several threads' texts together.
    """

    def __init__(
        self,
        tagger: Tagger,
        history: History,
        matching: Matching | None = None,
        *,
        lock: AbstractContextManager[object] | None = None,
        content: Content = Tagger.tag_batch,
    ) -> None:
        if tagger.model.language != history.language:
            raise MauiError(
                f"The model is for the language '{tagger.model.language}', and the history was "
                f"read as '{history.language}'. Read it in the model's language."
            )
        self.tagger, self.history, self.matching = tagger, history, matching
        self._lock, self._content = lock or nullcontext(), content

    def suggest(
        self,
        text: str,
        k: int | None = None,
        *,
        user: str | None = None,
        id: str | None = None,
        links: Iterable[str] = (),
        min_score: float = 0.0,
        explain: bool = False,
        trim: bool | None = None,
    ) -> Tags:
        """Up to five tags that are worth giving; or `k`. With `trim`, up to `k` worth giving.

        The history recognises the document by its content, by a DOI or URL in `links`, or by `id`.
        """
        return self.suggest_batch(
            [text],
            k,
            user=user,
            id=id,
            links=[links],
            min_score=min_score,
            explain=explain,
            trim=trim,
        )[0]

    def suggest_batch(
        self,
        texts: Sequence[str],
        k: int | None = None,
        *,
        user: str | None = None,
        id: str | None = None,
        links: Sequence[Iterable[str]] = (),
        min_score: float = 0.0,
        explain: bool = False,
        trim: bool | None = None,
    ) -> list[Tags]:
        """The same for a few texts, whose contents are tagged together. `links` has each one's."""
        check_limits(k, min_score)
        if isinstance(texts, str) or len(links) not in (0, len(texts)):
            raise TypeError("suggest_batch takes several texts, and links for all or for none.")
        check_id(id, len(texts))
        history, tagger = self.history, self.tagger
        wish = _Wish(k or USUAL_TAGS, k is None if trim is None else trim, min_score, explain)

        def content(rows: Sequence[int], depth: int | None, least: float) -> dict[int, Tags]:
            if not rows:
                return {}
            ranked = self._content(tagger, [texts[row] for row in rows], depth, least, explain)
            return dict(zip(rows, ranked, strict=True))

        asked: dict[int, Query] = {}  # for the texts about which the history has something to say
        if texts and (len(history) or self.matching):
            words = split_words(texts, tagger.language)
            words = words.without(words.within(dict(enumerate(map(keyword_lines, texts)))))
            unasked, phrases = queries(words, history.language)
            with self._lock:
                for row, query in enumerate(unasked):
                    names = link_names(links[row] if links else (), texts[row])
                    document = history.recognise(query.profile, names, id)
                    query = query._replace(user=history.resolve(user), document=document)
                    if query.user is not None or document is not None or self.matching:
                        asked[row] = query
        others = [row for row in range(len(texts)) if row not in asked]
        results = content(others, k if wish.trim else wish.k, min_score)
        depth = LIST_LENGTH if self.matching else max(wish.k, CONTENT_TAGS)
        for row, tags in content(list(asked), depth, 0).items():
            if tags or asked[row].document is not None:
                self._personalise(tags, asked[row], partial(_spans, words, phrases, row), wish)
            results[row] = tags
        return [results[row] for row in range(len(texts))]

    def _personalise(self, content: Tags, query: Query, spans_of: _Spans, wish: _Wish) -> None:
        keys, stems = np.array([tag.term for tag in content], np.uint64).reshape(-1, 2).T
        marked, unmarked = np.array([(t.score, t.unmarked) for t in content]).reshape(-1, 2).T
        with self._lock:
            evidence = Evidence(
                self.history, query._replace(keys=keys, stems=stems, scores=unmarked)
            )
            keys, scores, reasons = self._ranked(evidence, marked, wish.explain, wish.k)
            most = worth_giving(scores, wish.k) if wish.trim and not self.matching else wish.k
            most = max(most, min(wish.k, len(evidence.own_earlier)))
            if not self.matching:
                scores = _on_the_contents_scale(evidence, keys, scores, marked)
            written = self._written(evidence, keys, scores, reasons, content, spans_of, most)
        content[:], content.problem = [tag for tag in written if tag.score >= wish.min_score], None

    def _ranked(
        self, evidence: Evidence, marked: Array, explain: bool, k: int
    ) -> tuple[Array, Array, list[list[str]]]:
        """Keys, best first, with their scores and the reasons for the first few."""
        if self.matching:
            keys = np.array(self.matching.keys(evidence), np.uint64)
            return keys, 1 / (2 + np.arange(len(keys))), []
        keys, columns = evidence.candidates()
        stage = self.tagger.model.stage()
        chances = stage.chances(columns)
        # A tag that repeats another is marked down, unless the history speaks for it.
        rows, query = keys.searchsorted(evidence.query.keys), evidence.query
        is_new = columns["user_uses"][rows] + columns["document_uses"][rows] == 0
        chances[rows] *= np.where(is_new, np.minimum(marked / (query.scores + 1e-9), 1), 1)
        # A tag that the user turned down is not offered for that document, and less for others.
        rejections = self.history.rejections.get(evidence.query.user or "", {})
        for row in (row for row, key in enumerate(keys.tolist()) if key in rejections):
            documents, uses = rejections[int(keys[row])], columns["user_uses"][row]
            chances[row] *= (
                (evidence.query.document not in documents)
                * (uses + 1)
                / (uses + 1 + len(documents))
            )
        is_own = np.isin(keys, evidence.own_earlier)
        chances = np.where(is_own, _OWN + (1 - _OWN) * chances, np.minimum(chances, _OWN))
        order = np.argsort(-chances, kind="stable")
        order = order[chances[order] > 0]
        reasons = stage.reasons(columns, order[: 2 * k]) if explain and len(order) else []
        for why, own in zip(reasons, is_own[order], strict=False):
            why[:] = ["you gave it to this document before"] if own else why
        return keys[order], chances[order], reasons

    def _written(
        self,
        evidence: Evidence,
        keys: Array,
        scores: Array,
        reasons: list[list[str]],
        content: Sequence[Tag],
        spans_of: _Spans,
        k: int,
    ) -> list[Tag]:
        known = {tag.term[0]: tag for tag in content}
        tags: dict[str, Tag] = {}
        for row, key in enumerate(keys.tolist()):
            label = evidence.spelling(np.uint64(key), anyones=True)
            tag = known.get(key) or self.tagger.as_tag(str(label), spans_of(keys[row : row + 1]))
            if tag is None:  # blocked, or outside the vocabulary
                continue
            why = [*(reasons[row] if row < len(reasons) else []), *tag.reasons]
            label = tag.tag if self.tagger.model.knowledge.vocabulary or label is None else label
            tags.setdefault(
                squeezed(label),
                replace(tag, tag=label, score=round(float(scores[row]), 4), reasons=why[:4]),
            )
            if len(tags) == k:
                break
        return list(tags.values())


def _on_the_contents_scale(evidence: Evidence, keys: Array, chances: Array, marked: Array) -> Array:
    """In the same order. The stage's chances run lower than a model's scores, since one person
    gives only some of the tags that fit. A threshold should not stop working at the first post."""
    is_content = np.isin(keys, evidence.query.keys) & (chances < _OWN)
    theirs = np.sort(marked[np.isin(evidence.query.keys, keys[is_content])]).clip(max=_OWN)
    scaled = np.interp(chances, [0, *chances[is_content][::-1], _OWN, 1], [0, *theirs, _OWN, 1])
    posts = len(evidence.mine.posts) + len(evidence.earlier.posts)
    return chances + np.maximum(scaled - chances, 0) * _HALFWAY_POSTS / (_HALFWAY_POSTS + posts)


def _spans(words: Words, phrases: Phrases, document: int, key: Array) -> list[tuple[int, int]]:
    (row,) = phrases.rows_of(np.array([document]), key)
    if row < 0:
        return []
    first = phrases.positions[phrases.first_slot[row] :][: phrases.count[row]]
    return list(
        zip(
            words.start[first].tolist(),
            words.end[first + phrases.length[row] - 1].tolist(),
            strict=True,
        )
    )
