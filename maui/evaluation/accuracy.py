"""Precision, recall, F, F1 and nDCG against the agreed tags."""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from typing import Literal

import numpy as np
import pandas as pd

from maui.corpus import Corpus
from maui.errors import MauiError
from maui.evaluation.answers import Answer, Cut, Examiner, Split, as_cut, depth
from maui.evaluation.bootstrap import Figures, f_figures, with_intervals
from maui.evaluation.cross_validation import Folds
from maui.evaluation.fairness import fair_documents
from maui.evaluation.posts import POST_METHODS, WITH_A_MODEL, evaluate_posts
from maui.evaluation.predictions import label_of
from maui.evaluation.sources import (
    Given,
    Models,
    chosen_methods,
    corpus_for,
    predict,
    several,
    tagger_for,
)
from maui.model.settings import Settings
from maui.ranking.methods import DEFAULT_METHOD
from maui.support.files import PathLike
from maui.tagger import Tag, Tagger


def evaluate(
    corpus: Corpus,
    *,
    k: Cut | Sequence[Cut] = 5,
    per: Literal["document", "post", "tag", "id"] = "document",
    split: Split | None = None,
    min_score: float = 0.0,
    predictions: Given | None = None,
    model: Models | None = None,
    method: str | Sequence[str] | None = None,
    folds: Folds = 10,
    seed: int = 0,
    settings: Settings | None = None,
) -> pd.DataFrame:
    """A row for each system and k, in percent, with 95% intervals.

    The systems are each `model`, then `predictions`, then each `method`, cross-validated; with
    none, the default method. Each is compared with the first. `per="tag"` gives a row for each
    tag, and `per="id"` for each document. `per="post"` scores personal suggestions.
    """
    if per not in ("document", "post", "tag", "id"):
        raise MauiError(f"per is '{per}'. Choose document, post, tag or id.")
    asked: list[Cut] = several(k)
    corpus, cuts = corpus_for(corpus, model), list(map(as_cut, asked))
    if per == "post":
        numbers = [cut for cut in cuts if isinstance(cut, int)]
        models: list[Tagger | PathLike] = several(model)
        if (
            predictions
            or split
            or min_score
            or models[1:]
            or numbers != cuts
            or not isinstance(folds, int)
        ):
            raise MauiError(
                "Scoring per post deals its own folds and makes its own predictions. It takes only "
                "numbers for k, one model, and methods."
            )
        return evaluate_posts(
            corpus,
            cuts=numbers,
            methods=chosen_methods(
                method or DEFAULT_METHOD, WITH_A_MODEL if models else POST_METHODS
            ),
            tagger=tagger_for(corpus, models[0]) if models else None,
            folds=folds,
            seed=seed,
            settings=settings or Settings(),
        )
    systems = predict(
        corpus,
        depth(corpus, cuts, split),
        predictions=predictions,
        model=model,
        method=method,
        folds=folds,
        seed=seed,
        settings=settings,
    )
    examiner = Examiner(corpus, fair_documents(corpus, systems).documents, split)
    frames, first = [], dict[Cut, Figures]()
    for system in systems:
        kept = system.scoring_at_least(min_score)
        for cut in cuts:
            answers = examiner.answers(kept, cut, of_given=bool(min_score))
            if per == "document":
                figures = _figures(answers)
                rival = first.setdefault(cut, figures) if systems[1:] else None
                row = with_intervals(figures, len(answers), rival, ("f", "f1", "ndcg")) | {
                    "calibration_error": _calibration_error(answers),
                    "documents": len(answers),
                    "unanswered": sum(answer.document not in system.tags for answer in answers),
                    "left_out": len(corpus.agreed_tags) - len(answers),
                    "name": system.title,
                }
                frame = pd.DataFrame([row])
            else:
                frame = per_tag(corpus, answers) if per == "tag" else _per_id(answers)
            frames.append(frame.assign(method=system.name, k=cut)[["method", "k", *frame]])
    return pd.concat(frames, ignore_index=True)


def _figures(answers: list[Answer]) -> Figures:
    each = pd.DataFrame(answer.figures() for answer in answers)
    return partial(f_figures, {name: each[name].to_numpy() for name in each.columns})


def _per_id(answers: list[Answer]) -> pd.DataFrame:
    return pd.DataFrame(
        {
            "id": answer.document,
            "agreed": len(answer.agreed),
            "given": len(answer.top),
            "hits": len(answer.agreed & answer.top.keys()),
            **{name: 100 * value for name, value in answer.figures().items()},
        }
        for answer in answers
    )


def _calibration_error(answers: list[Answer]) -> float:
    """How far the scores are from the share of tags that were right, over ten bins: 0 to 1."""
    outcomes = [
        (tag.score, key in answer.agreed)
        for answer in answers
        for key, tag in answer.top.items()
        if isinstance(tag, Tag)
    ]
    scores, right = np.array(outcomes).reshape(-1, 2).T
    if not outcomes or not ((scores >= 0) & (scores <= 1)).all():
        return np.nan
    gaps = np.bincount(np.minimum(scores * 10, 9).astype(int), scores - right)
    return np.abs(gaps).sum() / len(scores)


def per_tag(corpus: Corpus, answers: list[Answer]) -> pd.DataFrame:
    agreed = Counter(key for answer in answers for key in answer.agreed)
    given = Counter(key for answer in answers for key in answer.top)
    hits = Counter(key for answer in answers for key in answer.agreed & answer.top.keys())
    labels = {key: label_of(tag) for a in answers for key, tag in a.top.items()} | corpus.labels
    frame = pd.DataFrame(
        [(labels[key], agreed[key], given[key], hits[key]) for key in agreed | given],
        columns=["tag", "agreed", "given", "hits"],
    )
    frame["precision"] = 100 * frame["hits"] / frame["given"]
    frame["recall"] = 100 * frame["hits"] / frame["agreed"]
    frame["f"] = 200 * frame["hits"] / (frame["given"] + frame["agreed"])
    return frame.sort_values(["agreed", "given", "tag"], ascending=[False, False, True])
