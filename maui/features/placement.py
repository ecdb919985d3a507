"""Where in the text a phrase occurs, and in what company."""

from typing import ClassVar

import numpy as np

from maui.arrays import Array
from maui.features.candidates import Candidates
from maui.features.family import Columns, Family
from maui.text.language import CAPITAL, DETERMINER, INFLECTED, NUMBER, STOP, UPPER, VERB_CUE
from maui.text.words import HYPHEN, PAUSE, SENTENCE, SPACE

_PROSE_WINDOW = 12
_PARTS = 10


class Placement(Family):
    NAME = "placement"
    COLUMNS: ClassVar = {
        "in_first_20": "its use in the title",
        "in_first_300": "its use in the opening",
        "in_first_1000": "its use in the first pages",
        "in_last_fifth": "its use near the end",
        "spread": "how much of the text it spans",
        "last_occurrence": "how late it last occurs",
        "entropy": "how evenly it is spread over the text",
        "alone": "how often it stands as a phrase of its own",
        "alone_count": "how often it stands as a phrase of its own",
        "opens": "how often it starts a phrase",
        "closes": "how often it ends a phrase",
        "hyphenated": "how often it is part of a compound",
        "after_determiner": "how often it is used as a noun",
        "after_verb_cue": "how often it is used as a verb",
        "capitalised": "its capitals",
        "upper": "its capitals",
        "plural": "how often it is plural",
        "in_prose": "its use in running text",
        "prose_before": "how early it occurs in running text",
        "early_prose": "its use early in the running text",
        "set_off": "how often punctuation sets it off",
        "heading": "its use in headings",
        "letters": "the length of its words",
        "first_ending": "the ending of its first word",
        "last_ending": "the ending of its last word",
        "inner_stop": "a function word inside it",
        "traits": "its digits and capitals",
    }

    def columns(self, candidates: Candidates) -> Columns:
        words, rows = candidates.reading.words, len(candidates)
        owner, first = candidates.occurrences
        last = first + candidates.terms["length"][owner] - 1
        document = candidates.document[owner]
        place = first - words.offsets[document]
        depth = place / words.sizes[document]
        count = np.maximum(candidates.count, 1)

        def total(flags: Array) -> Array:
            return np.bincount(owner, flags, rows)

        def share(flags: Array) -> Array:
            return total(flags) / count

        def least(values: Array, default: float) -> Array:
            result = np.full(rows, default)
            np.minimum.at(result, owner, values)
            return result

        gap_before, gap_after = words.gap[first], words.gap_after[last]
        before = np.where(gap_before <= SPACE, words.traits[first - 1], STOP)
        after = np.where(gap_after <= SPACE, words.traits.take(last + 1, mode="clip"), STOP)
        opens, closes = before & (STOP | NUMBER) != 0, after & (STOP | NUMBER) != 0
        inside = gap_before < SENTENCE

        stops = np.append(0, words.has(STOP).cumsum())
        odd = np.append(0, words.has(NUMBER | CAPITAL).cumsum())
        low = np.maximum(first - _PROSE_WINDOW, words.offsets[document])
        high = np.minimum(first + _PROSE_WINDOW, (words.offsets + words.sizes)[document])
        prose = (stops[high] - stops[low]) > (odd[high] - odd[low])
        prose_place = stops[first] - stops[words.offsets[document]]

        in_parts = np.bincount(owner * _PARTS + (depth * _PARTS).astype(int), None, rows * _PARTS)
        parts = in_parts.reshape(rows, _PARTS) / count[:, None]
        latest = -least(-depth, 0.0)

        head = candidates.first_word
        tail = head + (candidates.terms["length"] - 1) * candidates.present
        known = np.where(candidates.present, 1, np.nan)
        return {
            "in_first_20": total(place < 20),
            "in_first_300": total(place < 300),
            "in_first_1000": total(place < 1000),
            "in_last_fifth": share(depth > 0.8),
            "spread": np.maximum(latest - least(depth, 1.0), 0),
            "last_occurrence": latest,
            "entropy": -(parts * np.log(np.maximum(parts, 1e-9))).sum(axis=1),
            "alone": share(opens & closes),
            "alone_count": total(opens & closes),
            "opens": share(opens),
            "closes": share(closes),
            "hyphenated": share((gap_before == HYPHEN) | (gap_after == HYPHEN)),
            "after_determiner": share(before & DETERMINER != 0),
            "after_verb_cue": share(before & VERB_CUE != 0),
            "capitalised": share(inside & (words.traits[last] & CAPITAL != 0)),
            "upper": share(words.traits[first] & UPPER != 0),
            "plural": share(words.traits[last] & INFLECTED != 0),
            "in_prose": share(prose),
            "prose_before": least(np.where(prose, prose_place, 1e6), 1e6),
            "early_prose": total(1 / (1 + prose_place / 30)),
            "set_off": share((gap_before >= PAUSE) & (gap_after >= PAUSE)),
            "heading": total((gap_before >= SENTENCE) & (gap_after >= SENTENCE)),
            "letters": known * (words.end[tail] - words.start[head]),
            "first_ending": known * words.ending[head],
            "last_ending": known * words.ending[tail],
            "inner_stop": known * (stops[tail + 1] - stops[head]),
            "traits": known * ((words.traits[head] | words.traits[tail]) & 48),
        }
