"""How a phrase is written, and what stands next to it."""

from typing import ClassVar

import numpy as np

from maui.candidates.candidates import Candidates
from maui.features.family import Columns, Family, either, less, more
from maui.text.language import (
    CAPITAL,
    DETERMINER,
    DIGIT,
    INFLECTED,
    INNER_CAPITAL,
    NUMBER,
    STOP,
    UPPER,
    VERB_CUE,
)
from maui.text.words import HYPHEN, PAUSE, SENTENCE, SPACE

_WHOLE = "it stands as a phrase of its own"
_NOUN = "it is used as a noun"
_FORM = "the form of its words"
_CAPITALS = "its capitals"


class Wording(Family):
    ABOUT_OCCURRENCES = True
    COLUMNS: ClassVar = {
        "alone": more(_WHOLE),
        "alone_count": more(_WHOLE),
        "opens": either(_WHOLE),
        "closes": more(_WHOLE),
        "set_off": either("punctuation sets it off"),
        "hyphenated": either("its use in compounds"),
        "after_determiner": either(_NOUN),
        "after_verb_cue": less(_NOUN),
        "abbreviated": more("the text goes on to abbreviate it"),
        "capitalised": either(_CAPITALS),
        "upper": either(_CAPITALS),
        "plural": either(_FORM),
        "letters": either(_FORM),
        "first_ending": either(_FORM),
        "last_ending": either(_FORM),
        "inner_stop": either(_FORM),
        "symbolic": either(_FORM),
    }

    def columns(self, candidates: Candidates) -> Columns:
        words = candidates.analysis.words
        _, first = candidates.occurrences
        length, last = candidates.occurrence_lengths, candidates.last_words
        following = np.minimum(last + 1, len(words.key) - 1)

        # The traits of the words on either side. Punctuation acts as a stop word.
        gap_before, gap_after = words.gap[first], words.gap_after[last]
        before = np.where(gap_before <= SPACE, words.traits[first - 1], STOP)
        after = np.where(gap_after <= SPACE, words.traits[following], STOP)
        opens, closes = before & (STOP | NUMBER) != 0, after & (STOP | NUMBER) != 0

        # As in "prefrontal cortex (PFC)": an acronym, set off, with about a letter for each word.
        acronym = words.traits[following]
        spare_letters = words.letters[following] - length - (acronym & INFLECTED != 0)
        defines = (gap_after == PAUSE) & (words.gap_after[following] >= PAUSE)
        defines &= (acronym & INNER_CAPITAL != 0) & (spare_letters >= 0) & (spare_letters <= 1)
        acronym_uses = candidates.analysis.phrases.word_counts[following] * defines

        head = candidates.first_word
        tail = head + candidates.first_length - 1
        if_present = np.where(candidates.present, 1, np.nan)
        return {
            "alone": candidates.mean(opens & closes),
            "alone_count": candidates.total(opens & closes),
            "opens": candidates.mean(opens),
            "closes": candidates.mean(closes),
            "set_off": candidates.mean((gap_before >= PAUSE) & (gap_after >= PAUSE)),
            "hyphenated": candidates.mean((gap_before == HYPHEN) | (gap_after == HYPHEN)),
            "after_determiner": candidates.mean(before & DETERMINER != 0),
            "after_verb_cue": candidates.mean(before & VERB_CUE != 0),
            "abbreviated": -candidates.least(-acronym_uses, 0),
            "capitalised": candidates.mean(
                (gap_before < SENTENCE) & (words.traits[last] & CAPITAL != 0)
            ),
            "upper": candidates.mean(words.traits[first] & UPPER != 0),
            "plural": candidates.mean(words.traits[last] & INFLECTED != 0),
            "letters": if_present * (words.end[tail] - words.start[head]),
            "first_ending": if_present * words.ending[head],
            "last_ending": if_present * words.ending[tail],
            "inner_stop": if_present
            * ((words.traits[(head + tail) // 2] | words.traits[(head + tail + 1) // 2]) & STOP),
            "symbolic": if_present
            * ((words.traits[head] | words.traits[tail]) & (DIGIT | INNER_CAPITAL)),
        }
