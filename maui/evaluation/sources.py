"""Choose where predictions come from: cross-validation, a model, or another tagger."""

from collections.abc import Sequence
from pathlib import Path

from maui.corpus import Corpus
from maui.errors import MauiError
from maui.evaluation.cross_validation import Folds, cross_validate
from maui.evaluation.predictions import Predictions
from maui.files import PathLike
from maui.ranking.methods import DEFAULT_METHOD, METHODS
from maui.tagger import Tagger
from maui.training import Settings

Given = Predictions | PathLike | Sequence[Predictions | PathLike]


def predict(
    corpus: Corpus,
    k: int,
    *,
    predictions: Given | None = None,
    model: Tagger | PathLike | None = None,
    method: str | Sequence[str] = DEFAULT_METHOD,
    folds: Folds = 10,
    seed: int = 0,
    settings: Settings | None = None,
) -> list[Predictions]:
    if k < 1:
        raise MauiError(f"k is {k}. Score at least 1 tag.")
    if predictions is not None and model is not None:
        raise MauiError("Give a model or predictions, not both.")
    if predictions is not None:
        several = isinstance(predictions, Sequence) and not isinstance(predictions, str)
        given = predictions if several else [predictions]
        return [p if isinstance(p, Predictions) else Predictions.read(p) for p in given]  # type: ignore[union-attr,arg-type]
    if model is not None:
        tagger = model if isinstance(model, Tagger) else Tagger.load(model)
        if tagger.model.language != corpus.language:
            raise MauiError(
                f"The model is for the language '{tagger.model.language}', and {corpus.name} is "
                f"read as '{corpus.language}'. If that is wrong, name its language with --language."
            )
        name = tagger.model.method if isinstance(model, Tagger) else Path(model).stem
        tagger = tagger.restricted_to(corpus.vocabulary) if corpus.vocabulary else tagger
        return [Predictions.from_tagger(tagger, corpus, k, name)]
    methods = [method] if isinstance(method, str) else list(dict.fromkeys(method))
    methods = list(METHODS) if "all" in methods else methods
    return cross_validate(corpus, folds=folds, seed=seed, k=k, methods=methods, settings=settings)
