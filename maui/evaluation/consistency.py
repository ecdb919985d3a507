"""How consistently taggers agree with each other, and a system with them."""

from collections.abc import Sequence
from typing import Literal

import pandas as pd

from maui.corpus import Corpus
from maui.errors import MauiError
from maui.evaluation.cross_validation import Folds
from maui.evaluation.panel import Panel, require_cotaggers
from maui.evaluation.sources import Given, corpus_for, predict
from maui.model.settings import Settings
from maui.ranking.methods import DEFAULT_METHOD
from maui.support.files import PathLike
from maui.tagger import Tagger


def consistency(
    corpus: Corpus,
    *,
    k: int = 5,
    per: Literal["system", "tagger"] = "system",
    report: PathLike | None = None,
    predictions: Given | None = None,
    model: Tagger | PathLike | None = None,
    method: str | Sequence[str] = DEFAULT_METHOD,
    folds: Folds = 10,
    seed: int = 0,
    settings: Settings | None = None,
) -> pd.DataFrame:
    """A row for each system, or for each system and tagger. Consistencies are in percent.

    Without `predictions` or a `model`, it cross-validates `method`; and if the corpus has no
    texts either, it measures the humans alone. `report` names an HTML page to write.
    """
    if per not in ("system", "tagger"):
        raise MauiError(f"per is '{per}'. Choose system or tagger.")
    corpus = corpus_for(corpus, model)
    require_cotaggers(corpus, corpus.documents)
    systems = []
    if corpus.has_texts or predictions is not None or model is not None:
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
        from maui.evaluation.report import write_report  # Matplotlib is slow to import

        write_report(panel, report)
    return panel.summary() if per == "system" else panel.by_tagger()
