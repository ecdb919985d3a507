"""How the text echoes a phrase: by its single words, and by its abbreviation."""

from typing import ClassVar

import numpy as np

from maui.candidates.candidates import Candidates
from maui.features.family import Columns, Family, either, more
from maui.support.arrays import find, pick, ranges
from maui.text.phrases import pair_ids

_SHORT_FORM = "it is an abbreviation that the text defines"


class Echoes(Family):
    ABOUT_OCCURRENCES = True
    COLUMNS: ClassVar = {
        "most_word_count": more("its words recur in the text"),
        "share_of_words": either("its words seldom occur without it"),
        "words_in_title": more("its words are in what looks like the title"),
        "title_size": either(""),
        "with_abbreviation": more("it occurs {with_abbreviation:.0f}×"),
        "long_form_length": either(_SHORT_FORM),
    }

    def columns(self, candidates: Candidates) -> Columns:
        analysis, document, count = candidates.analysis, candidates.document, candidates.count
        words, phrases, forms = analysis.words, analysis.phrases, analysis.abbreviations
        own_words = pair_ids(document, candidates.keys_with_words[:3])
        word_counts = pick(phrases.count, find(phrases.ids, own_words))
        least = np.where(word_counts > 0, word_counts, np.inf).min(axis=0)  # a stop word has 0
        title = ranges(*analysis.titles)
        title_words = np.sort(pair_ids(words.document[title], words.key[title]))

        # The last place takes the forms that are no candidates.
        short_uses, long_length = np.zeros((2, len(candidates) + 1))
        if len(forms.document):
            long, short = candidates.rows_of(forms.document, np.array([forms.long, forms.short]))
            short_uses[long] = pick(phrases.count, phrases.rows_of(forms.document, forms.short))
            long_length[short] = forms.length
        return {
            "most_word_count": word_counts.max(axis=0),
            "share_of_words": count / least,
            "words_in_title": (find(title_words, own_words) >= 0).sum(axis=0) / 3,
            "title_size": analysis.titles.size[document],
            "with_abbreviation": count + short_uses[:-1],
            "long_form_length": long_length[:-1],
        }
