"""Say in plain words why a tag was chosen."""

from collections.abc import Sequence

from maui.features.family import Columns
from maui.features.knowledge import Features
from maui.ranking import context

_MOST_REASONS = 3
_LEAST_SHARE = 0.15  # of the strongest reason's weight


def reasons_for(
    features: Features, contributions: Columns, texts: Sequence[str]
) -> list[list[str]]:
    """For each candidate, the features that carried it, strongest first."""
    return [
        _reasons(features, contributions, row, texts) for row in range(len(features.candidates))
    ]


def _reasons(
    features: Features, contributions: Columns, row: int, texts: Sequence[str]
) -> list[str]:
    candidates = features.candidates
    is_absent = not candidates.present[row]
    weights: dict[str, float] = {}  # columns with the same wording pool their weight
    sources: dict[str, bool] = {}  # what proposed it, and whether that names its cause
    for name, column in contributions.items():
        family = features.families.get(name)
        if family is None:
            wording = "" if is_absent else context.context_spec(features)[name].reason
        elif name in candidates.tag_scores:
            wording = family.because(name, candidates, row, texts[candidates.document[row]])
            if wording:
                sources[wording] = family.NAMES_ITS_CAUSE
        else:
            wording = "" if is_absent and family.ABOUT_OCCURRENCES else family.COLUMNS[name].reason
            wording = wording.format_map(_Values(features, row))
        if wording:
            weights[wording] = weights.get(wording, 0) + column[row]

    ranked = sorted(weights, key=weights.__getitem__, reverse=True)
    floor = max(_LEAST_SHARE * max(weights.values(), default=0), 0)
    reasons = [wording for wording in ranked[:_MOST_REASONS] if weights[wording] > floor]
    if is_absent:
        # Whatever else carried it, show the rule that brought it in, or failing that its source.
        origin = [wording for wording in ranked if wording in sources]
        origin.sort(key=lambda wording: not sources[wording])
        return list(dict.fromkeys(["not in the text", *origin[:1], *reasons]))
    if candidates.printed[row]:
        reasons.insert(0, "it is one of the keywords that the text prints")
    return reasons or ["no feature speaks for it, but the text has nothing better"]


class _Values:
    """One candidate's columns, to fill in wordings such as "it occurs {count:.0f} times"."""

    def __init__(self, features: Features, row: int) -> None:
        self._features, self._row = features, row

    def __getitem__(self, name: str) -> float:
        return self._features[name][self._row]
