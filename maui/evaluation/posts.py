"""Score suggestions against each user's own tags, by the rule of the 2009 ECML PKDD challenge."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cache, partial

import numpy as np
import pandas as pd

from maui.corpus import Corpus, Post
from maui.corpus.times import has_times, in_time_order
from maui.corpus.training_set import AnalysedTexts, TrainingSet
from maui.errors import CorpusError
from maui.evaluation.bootstrap import f_figures, with_intervals
from maui.model.settings import Settings
from maui.model.training import Trainer
from maui.personal import matching
from maui.personal.history import History
from maui.personal.replay import replay
from maui.ranking.methods import DEFAULT_METHOD, METHODS, get_method
from maui.runs.recommender import Recommender
from maui.support.arrays import Array
from maui.support.messages import log, progress
from maui.tagger import Tagger, Tags
from maui.text.fingerprints import recognise

CONTENT_ONLY = "boosted-content"  # the default without the history
POST_METHODS = (*METHODS, CONTENT_ONLY, *matching.METHODS)
WITH_A_MODEL = (
    DEFAULT_METHOD,
    CONTENT_ONLY,
    *matching.METHODS,
)  # the others would have to be trained
_PAPERS_RANKING = "common-combine"

Suggester = Callable[[Post], Tags]


def evaluate_posts(
    corpus: Corpus,
    *,
    cuts: Sequence[int],
    methods: Sequence[str],
    tagger: Tagger | None,
    folds: int,
    seed: int,
    settings: Settings,
) -> pd.DataFrame:
    """With a `tagger`, only the history comes from the training posts. Else the ranker does too."""
    text_of = dict(corpus.texts())
    texts = AnalysedTexts.of(corpus, text_of.items())
    scorable = set(texts.ids)
    if tagger:
        seen = recognise(tagger.model.fingerprint_bands, texts.fingerprints)
        scorable -= set(
            trained_on := [name for name, known in zip(texts.ids, seen, strict=True) if known]
        )
        corpus.report(trained_on, "left out, because the model was trained on them")

    answers: dict[str, list[tuple[Post, list[str]]]] = defaultdict(list)
    splits = [
        (training, posts)
        for training, tested in _splits(corpus, texts, folds, seed)
        if (posts := [post for post in tested if post.document in scorable and _folded(post.tags)])
    ]
    job = partial(
        _Fold,
        texts=texts,
        text_of=text_of,
        tagger=tagger,
        settings=settings.alone(),
        seed=seed,
        k=max(cuts),
    )
    with progress("Scoring posts", len(splits)) as report:
        by_fold = settings.workers.map(
            _answer, (job, methods), splits, is_big=len(splits) > 1 and len(corpus.posts) > 200
        )
        for done, by_method in enumerate(by_fold, 1):
            for method in methods:
                answers[method] += by_method[method]
            report(done)
    if not answers:
        raise CorpusError(
            f"{corpus.name}: no post is left to score. Use documents that the model has not seen."
        )

    scored = len(answers[methods[0]])
    split = "the latest fifth" if has_times(corpus) else f"in {len(splits)} folds"
    log.info(
        f"Scored {scored:,} of {len(corpus.posts):,} posts, {split}, on {corpus.size:,} documents."
    )
    return pd.DataFrame(
        {
            "method": method,
            "k": k,
            **with_intervals(
                partial(f_figures, _shares(answers[method], k)),
                scored,
                partial(f_figures, _shares(answers[methods[0]], k)) if methods[1:] else None,
                ("f",),
            ),
            "tags_per_post": np.mean([len(_folded(tags)[:k]) for _, tags in answers[method]]),
            "posts": scored,
        }
        for method in methods
        for k in cuts
    )


def _answer(
    shared: tuple[Callable[[Corpus], "_Fold"], Sequence[str]], split: tuple[Corpus, list[Post]]
) -> dict[str, list[tuple[Post, list[str]]]]:
    (learn, methods), (training, tested) = shared, split
    fold = learn(training)
    return {
        method: [(post, [tag.tag for tag in suggest(post)]) for post in tested]
        for method, suggest in zip(methods, map(fold.suggester, methods), strict=True)
    }


def _splits(
    corpus: Corpus, texts: AnalysedTexts, folds: int, seed: int
) -> Iterator[tuple[Corpus, list[Post]]]:
    """A corpus to learn from, and the posts to test on it."""
    posts = in_time_order(corpus)
    if has_times(corpus):
        # Posts of one moment stay together, so that none sees a post that is not earlier.
        first = next(
            n for n, post in enumerate(posts) if post.time == posts[len(posts) * 4 // 5].time
        )
        fold = (np.arange(len(posts)) >= first) - 1
    else:
        # A user's posts on copies of one document are one post.
        copy_of = dict(zip(texts.ids, texts.copy_group.astype(str), strict=True))
        names = [
            f"{post.user}\0{copy_of.get(post.document, ' ' + post.document)}" for post in posts
        ]
        distinct, group = np.unique(names, return_inverse=True)
        fold = (np.random.default_rng(seed).permutation(len(distinct)) % folds)[group]
    if len(set(fold)) < 2:
        raise CorpusError(
            f"{corpus.name}: has too few posts, or distinct times, to split. Add more."
        )
    for number in np.unique(fold[fold >= 0]):
        sides = (
            [post for post, own in zip(posts, fold, strict=True) if (own == number) == side]
            for side in (False, True)
        )
        yield (
            replace(corpus, posts=next(sides), sources={}, min_votes=corpus.votes_needed),
            next(sides),
        )


class _Fold:
    """All that is learned from one fold's training posts."""

    def __init__(
        self,
        corpus: Corpus,
        texts: AnalysedTexts,
        text_of: dict[str, str],
        tagger: Tagger | None,
        settings: Settings,
        seed: int,
        k: int,
    ) -> None:
        self._corpus, self._text_of, self._given, self._seed, self._k = (
            corpus,
            text_of,
            tagger,
            seed,
            k,
        )
        self._history = History.of(replace(corpus, sources=text_of))
        self._taggers: dict[str, Tagger] = {}
        if tagger is None:
            self._trainer = Trainer(
                TrainingSet.select(corpus, texts, np.arange(len(texts.ids))),
                settings,
                seed,
                texts.fingerprints,
            )

    def suggester(self, method: str) -> Suggester:
        if method in matching.METHODS:
            steps = matching.Matching(method)
            if self._given is None:
                asked = self._trainer.out_of_fold_queries(_PAPERS_RANKING, matching.LIST_LENGTH)
                steps = steps.tuned(replay(self._corpus, asked, self._seed))
            recommender = Recommender(self._tagger(_PAPERS_RANKING), self._history, steps)
        elif method == DEFAULT_METHOD:
            recommender = Recommender(self._tagger(method), self._history)
        else:
            tagger = self._tagger(DEFAULT_METHOD if method == CONTENT_ONLY else method)
            tags_of = cache(lambda document: tagger.tag(self._text_of[document], self._k))
            return lambda post: tags_of(post.document)
        return lambda post: recommender.suggest(
            self._text_of[post.document], self._k, user=post.user, id=post.document, trim=True
        )

    def _tagger(self, method: str) -> Tagger:
        if self._given:
            return self._given
        if method not in self._taggers:
            get_method(method)
            self._taggers[method] = Tagger(self._trainer.train(method, history=self._corpus))
        return self._taggers[method]


def _folded(tags: Sequence[str]) -> list[str]:
    """Ignoring case and all but letters and digits."""
    return list(
        dict.fromkeys(filter(None, ("".join(filter(str.isalnum, tag.lower())) for tag in tags)))
    )


def _shares(answers: list[tuple[Post, list[str]]], k: int) -> dict[str, Array]:
    """Each post's precision, over the tags given, and its recall."""
    pairs = [(set(_folded(post.tags)), _folded(tags)[:k]) for post, tags in answers]
    hits, given, own = np.array([(len(o.intersection(t)), len(t) or 1, len(o)) for o, t in pairs]).T
    return {"precision": hits / given, "recall": hits / own}
