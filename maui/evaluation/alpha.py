"""Agreement beyond chance."""

import math
import random
from collections.abc import Sequence

# NLTK compares every set with every other, so a larger corpus is judged by a sample.
MOST_SETS, _MOST_OF_A_DOCUMENT = 2000, 100


def krippendorff_alpha(documents: Sequence[Sequence[frozenset[str]]]) -> float:
    """Krippendorff's alpha with MASI distance, over each document's tag sets."""
    from nltk.metrics import AnnotationTask, masi_distance

    shared = [sets for sets in ([tags for tags in sets if tags] for sets in documents) if sets[1:]]
    chance = random.Random(0)
    chance.shuffle(shared)
    most = MOST_SETS if sum(map(len, shared)) <= MOST_SETS else _MOST_OF_A_DOCUMENT
    judgements: list[tuple[int, int, frozenset[str]]] = []
    for document, sets in enumerate(shared):
        if len(judgements) < MOST_SETS:
            sample = chance.sample(sets, most) if len(sets) > most else sets
            judgements += [(coder, document, tags) for coder, tags in enumerate(sample)]
    if not judgements:
        return math.nan

    def distance(a: frozenset[str], b: frozenset[str]) -> float:
        return 1.0 if a.isdisjoint(b) else masi_distance(a, b)  # most pairs, and much quicker

    return float(AnnotationTask(judgements, distance).alpha())
