"""What each feature family is worth."""

from dataclasses import replace

from maui.corpus import Corpus
from maui.evaluation.cross_validation import Folds, cross_validate
from maui.evaluation.predictions import Predictions
from maui.features.families import LEARNED, OPTIONAL, learned_family
from maui.model.settings import Settings
from maui.resources import TABLES
from maui.support.messages import progress


def ablate(
    corpus: Corpus,
    *,
    folds: Folds = 10,
    seed: int = 0,
    k: int = 5,
    settings: Settings | None = None,
) -> list[Predictions]:
    """Out-of-fold tags from the default method, whole and then without each family in turn.

    A family takes with it the absent tags that it proposes.
    """
    # The bundled model reads most families, so a head start would hide what they are worth.
    whole = replace(settings or Settings(), head_start=False)
    unused = {*whole.without, *(TABLES.keys() - whole.tables_for(corpus.language))}
    size = len(corpus.agreed_tags)
    unused |= {name for name in LEARNED if not learned_family(name).suits(corpus.vocabulary, size)}
    in_use = [name for name in OPTIONAL if name not in unused]
    systems: list[Predictions] = []
    with progress("Ablating", len(in_use) + 1) as report:
        for family in [None, *in_use]:
            fewer = replace(whole, without=[*whole.without, family]) if family else whole
            (system,) = cross_validate(corpus, folds=folds, seed=seed, k=k, settings=fewer)
            systems.append(
                replace(system, name=f"without {family}", description="") if family else system
            )
            report(len(systems))
    return systems
