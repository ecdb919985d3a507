"""Choose where predictions come from: cross-validation, a model, or another tagger."""

from collections.abc import Collection, Sequence
from pathlib import Path

from maui.corpus import Corpus
from maui.errors import MauiError
from maui.evaluation.cross_validation import Folds, cross_validate
from maui.evaluation.predictions import Predictions
from maui.model.settings import Settings
from maui.ranking.methods import METHODS
from maui.support.files import PathLike
from maui.support.messages import listed
from maui.tagger import Tagger

Given = Predictions | PathLike | Sequence[Predictions | PathLike]


def predict(
    corpus: Corpus,
    k: int,
    *,
    predictions: Given | None,
    model: Tagger | PathLike | None,
    method: str | Sequence[str],
    folds: Folds,
    seed: int,
    settings: Settings | None,
) -> list[Predictions]:
    check_cut(k)
    if predictions is not None and model is not None:
        raise MauiError("Give a model or predictions, not both.")
    if predictions is not None:
        several = isinstance(predictions, Sequence) and not isinstance(predictions, str)
        given = predictions if several else [predictions]
        return [p if isinstance(p, Predictions) else Predictions.read(p) for p in given]  # type: ignore[union-attr,arg-type]
    if model is not None:
        corpus.require_labels()
        name = model.model.method if isinstance(model, Tagger) else Path(model).stem
        return [Predictions.from_tagger(tagger_for(corpus, model), corpus, k, name)]
    methods = chosen_methods(method, METHODS)
    return cross_validate(corpus, folds=folds, seed=seed, k=k, methods=methods, settings=settings)


def check_cut(k: int) -> None:
    if k < 1:
        raise MauiError(f"k is {k}. Score at least 1 tag.")


def chosen_methods(method: str | Sequence[str], available: Collection[str]) -> list[str]:
    methods = [method] if isinstance(method, str) else list(dict.fromkeys(method))
    if unknown := [name for name in methods if name not in (*available, "all")]:
        raise MauiError(
            f"The method '{unknown[0]}' does not apply here. Choose from {listed(available, 20)}; "
            "those that use a history need `evaluate --per post`."
        )
    return list(available) if "all" in methods else methods


def corpus_for(corpus: Corpus, model: Tagger | PathLike | None) -> Corpus:
    """What to score on: people's own tags, as concepts of the model's vocabulary if it has one."""
    if model is not None and not corpus.vocabulary:
        vocabulary = tagger_for(corpus, model).model.knowledge.vocabulary
        corpus = corpus.restricted_to(vocabulary) if vocabulary else corpus
    return corpus.independent


def tagger_for(corpus: Corpus, model: Tagger | PathLike) -> Tagger:
    tagger = model if isinstance(model, Tagger) else Tagger.load(model)
    if tagger.model.language != corpus.language:
        raise MauiError(
            f"The model is for the language '{tagger.model.language}', and {corpus.name} is "
            f"read as '{corpus.language}'. If that is wrong, name its language with --language."
        )
    own, wanted = tagger.model.knowledge.vocabulary, corpus.vocabulary
    if not wanted or (
        own and (own.uris, own.concepts.labels) == (wanted.uris, wanted.concepts.labels)
    ):
        return tagger
    return tagger.restricted_to(wanted)
