"""How consistently taggers agree with each other, and a system with them."""

from collections.abc import Sequence
from typing import Literal

import pandas as pd

from maui.corpus import Corpus
from maui.errors import MauiError
from maui.evaluation.cross_validation import Folds
from maui.evaluation.panel import Panel, require_cotaggers
from maui.evaluation.sources import Given, Models, corpus_for, predict
from maui.model.settings import Settings
from maui.support.files import PathLike


def consistency(
    corpus: Corpus,
    *,
    k: int = 5,
    per: Literal["system", "tagger"] = "system",
    report: PathLike | None = None,
    humans_only: bool = False,
    predictions: Given | None = None,
    model: Models | None = None,
    method: str | Sequence[str] | None = None,
    folds: Folds = 10,
    seed: int = 0,
    settings: Settings | None = None,
) -> pd.DataFrame:
    """A row for each system, or for each system and tagger. Consistencies are in percent.

    The systems are chosen as in `evaluate`. With `humans_only`, or with no texts and no system
    named, the humans are measured alone. `report` names an HTML page to write.
    """
    if per not in ("system", "tagger"):
        raise MauiError(f"per is '{per}'. Choose system or tagger.")
    corpus = corpus_for(corpus, model)
    require_cotaggers(corpus, corpus.documents)
    systems = []
    is_named = predictions is not None or model is not None or method is not None
    if humans_only and is_named:
        raise MauiError("The humans are to be measured alone, so name no system.")
    if is_named or (corpus.has_texts and not humans_only):
        systems = predict(
            corpus,
            k,
            predictions=predictions,
            model=model,
            method=method,
            folds=folds,
            seed=seed,
            settings=settings,
        )
    panel = Panel(corpus, systems, k)
    if report:
        from maui.evaluation.report import write_report

        write_report(panel, report)
    return panel.summary() if per == "system" else panel.by_tagger()
