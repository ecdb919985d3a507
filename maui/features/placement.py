"""Where in the text a phrase occurs."""

from typing import ClassVar

import numpy as np

from maui.candidates.candidates import Candidates
from maui.features.family import Columns, Family, either, less, more
from maui.features.frequency import NEVER

_PARTS = 10
_OPENING = "it is in the opening"
_THROUGHOUT = "it runs through the whole text"


class Placement(Family):
    ABOUT_OCCURRENCES = True
    COLUMNS: ClassVar = {
        "in_title": more("it is in what looks like the title"),
        "in_abstract": more(_OPENING),
        "after_title": less(_OPENING),
        "in_first_20": more("it is in the first line"),
        "in_first_300": more(_OPENING),
        "in_first_1000": more("it recurs in the first pages"),
        "earliness": more("it recurs in the first pages"),
        "in_last_fifth": either("its use near the end"),
        "spread": more(_THROUGHOUT),
        "entropy": more(_THROUGHOUT),
    }

    def columns(self, candidates: Candidates) -> Columns:
        words, titles = candidates.analysis.words, candidates.analysis.titles
        owner, first = candidates.occurrences
        total, least = candidates.total, candidates.least
        document = candidates.document[owner]
        place = first - words.offsets[document]
        depth = place / words.sizes[document]
        past_title = np.where(
            first >= titles.start[document], first - titles.start[document], NEVER
        )

        in_parts = np.bincount(
            owner * _PARTS + (depth * _PARTS).astype(int), None, len(candidates) * _PARTS
        )
        parts = in_parts.reshape(-1, _PARTS) / candidates.divisor[:, None]
        return {
            "in_title": total(past_title < titles.size[document]),
            "in_abstract": total(past_title < 250),
            "after_title": least(past_title, NEVER),
            "in_first_20": total(place < 20),
            "in_first_300": total(place < 300),
            "in_first_1000": total(place < 1000),
            "earliness": total(1 / (1 + place / 80)),
            "in_last_fifth": parts[:, -2:].sum(axis=1),
            "spread": np.maximum(-least(-depth, 0) - least(depth, 1), 0),
            "entropy": -(parts * np.log(np.maximum(parts, 1e-9))).sum(axis=1),
        }
