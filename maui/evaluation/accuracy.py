"""Precision, recall and F against the agreed tags."""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from itertools import product
from typing import Literal

import numpy as np
import pandas as pd

from maui.corpus import Corpus
from maui.errors import MauiError
from maui.evaluation.bootstrap import f_figures, with_intervals
from maui.evaluation.cross_validation import Folds
from maui.evaluation.posts import POST_METHODS, evaluate_posts
from maui.evaluation.predictions import Predictions, fair_documents, label_of
from maui.evaluation.sources import (
    Given,
    check_cut,
    chosen_methods,
    corpus_for,
    predict,
    tagger_for,
)
from maui.model.settings import Settings
from maui.ranking.methods import DEFAULT_METHOD
from maui.support.arrays import Array
from maui.support.files import PathLike
from maui.tagger import Tag, Tagger


def evaluate(
    corpus: Corpus,
    *,
    k: int | Sequence[int] = 5,
    per: Literal["document", "post", "tag"] = "document",
    min_score: float = 0.0,
    predictions: Given | None = None,
    model: Tagger | PathLike | None = None,
    method: str | Sequence[str] = DEFAULT_METHOD,
    folds: Folds = 10,
    seed: int = 0,
    settings: Settings | None = None,
) -> pd.DataFrame:
    """A row for each system and k, in percent, with 95% intervals.

    Without `predictions` or a `model`, it cross-validates `method`. Of several systems, each is
    compared with the default method, or else the first. `per="tag"` gives a row for each tag.
    `per="post"` scores personal suggestions against each user's own tags.
    """
    if per not in ("document", "post", "tag"):
        raise MauiError(f"per is '{per}'. Choose document, post or tag.")
    corpus = corpus_for(corpus, model)
    cuts = [k] if isinstance(k, int) else list(k)
    check_cut(min(cuts))
    if per == "post":
        if predictions is not None or not isinstance(folds, int):
            raise MauiError(
                "Scoring per post deals its own folds of posts, and makes its own predictions."
            )
        return evaluate_posts(
            corpus,
            cuts=cuts,
            methods=chosen_methods(method, POST_METHODS),
            tagger=None if model is None else tagger_for(corpus, model),
            folds=folds,
            seed=seed,
            settings=settings or Settings(),
        )
    systems = predict(
        corpus,
        max(cuts),
        predictions=predictions,
        model=model,
        method=method,
        folds=folds,
        seed=seed,
        settings=settings,
    )
    documents = fair_documents(corpus, systems)
    systems = [system.scoring_at_least(min_score) for system in systems]
    if per == "tag":
        frames = [per_tag(corpus, documents, system, cut) for system in systems for cut in cuts]
        return pd.concat(frames, ignore_index=True)
    reference = next((s for s in systems if s.name == DEFAULT_METHOD), systems[0])
    rows = []
    for system, cut in product(systems, cuts):
        shares = _shares(corpus, documents, system, cut, bool(min_score))
        rival = (
            _shares(corpus, documents, reference, cut, bool(min_score))
            if len(systems) > 1
            else None
        )
        rows.append(
            {
                "method": system.name,
                "k": cut,
                **with_intervals(partial(f_figures, shares, rival), len(documents)),
                "calibration_error": _calibration_error(corpus, documents, system, cut),
                "documents": len(documents),
                "unanswered": sum(document not in system.tags for document in documents),
                "left_out": len(corpus.agreed_tags) - len(documents),
            }
        )
    return pd.DataFrame(rows)


def _shares(
    corpus: Corpus, documents: list[str], system: Predictions, k: int, of_given: bool
) -> Array:
    """Two rows: each document's precision and its recall."""
    truths = [corpus.agreed_tags[document] for document in documents]
    tops = [system.top(document, k, corpus) for document in documents]
    hits = np.array([len(truth & top.keys()) for truth, top in zip(truths, tops, strict=True)])
    given = np.maximum(list(map(len, tops)), 1) if of_given else k
    return np.array([hits / given, hits / list(map(len, truths))])


def _calibration_error(corpus: Corpus, documents: list[str], system: Predictions, k: int) -> float:
    """How far the scores are from the share of tags that were right, over ten bins: 0 to 1."""
    outcomes = [
        (tag.score, key in corpus.agreed_tags[document])
        for document in documents
        for key, tag in system.top(document, k, corpus).items()
        if isinstance(tag, Tag)
    ]
    scores, right = np.array(outcomes).reshape(-1, 2).T
    if not outcomes or scores.max() > 1:
        return np.nan
    return np.abs(np.bincount(np.minimum(scores * 10, 9).astype(int), scores - right)).sum() / len(
        scores
    )


def per_tag(corpus: Corpus, documents: list[str], system: Predictions, k: int) -> pd.DataFrame:
    agreed: Counter[str] = Counter()
    given: Counter[str] = Counter()
    hits: Counter[str] = Counter()
    labels = {}
    for document in documents:
        truth, top = corpus.agreed_tags[document], system.top(document, k, corpus)
        agreed.update(truth)
        given.update(top.keys())
        hits.update(truth & top.keys())
        labels.update({key: label_of(tag) for key, tag in top.items()})
    labels.update(corpus.labels)
    frame = pd.DataFrame(
        [
            (system.name, k, labels[key], agreed[key], given[key], hits[key])
            for key in agreed | given
        ],
        columns=["method", "k", "tag", "agreed", "given", "hits"],
    )
    frame["precision"] = 100 * frame["hits"] / frame["given"]
    frame["recall"] = 100 * frame["hits"] / frame["agreed"]
    frame["f"] = 200 * frame["hits"] / (frame["given"] + frame["agreed"])
    return frame.sort_values(["agreed", "given", "tag"], ascending=[False, False, True])
