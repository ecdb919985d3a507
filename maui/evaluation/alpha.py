"""Agreement beyond chance."""

import math
import random
from collections.abc import Sequence

# NLTK compares every set with every other, so a larger corpus is judged by a sample.
MOST_SETS = 2000


def krippendorff_alpha(documents: Sequence[Sequence[frozenset[str]]]) -> float:
    """Krippendorff's alpha with MASI distance, over each document's tag sets."""
    from nltk.metrics import AnnotationTask, masi_distance

    shared = [sets for sets in ([tags for tags in sets if tags] for sets in documents) if sets[1:]]
    random.Random(0).shuffle(shared)
    judgements: list[tuple[int, int, frozenset[str]]] = []
    for document, sets in enumerate(shared):
        if len(judgements) < MOST_SETS:
            judgements += [(coder, document, tags) for coder, tags in enumerate(sets[:MOST_SETS])]
    if not judgements:
        return math.nan

    def distance(a: frozenset[str], b: frozenset[str]) -> float:
        return 1.0 if a.isdisjoint(b) else masi_distance(a, b)  # most pairs, and much quicker

    return float(AnnotationTask(judgements, distance).alpha())
