"""Which candidates say the same thing: a phrase and its parts, its abbreviation, or its overlap."""

import numpy as np

from maui.candidates.candidates import Candidates
from maui.support.arrays import Array, distinct, find, owners, ranges, runs
from maui.text.phrases import pair_ids
from maui.text.terms import extend


def repeating_pairs(candidates: Candidates) -> tuple[Array, Array]:
    """The rows of both candidates of each pair. A pair stands in both orders, perhaps repeatedly.

    Two candidates repeat each other if one is a piece of the other, or if they share two words.
    """
    rows, pieces, is_telling = _pieces(candidates)
    ids = pair_ids(candidates.document[rows], pieces)
    order = ids.argsort()
    rows, ids, is_telling = rows[order], ids[order], is_telling[order]
    starts, sizes = runs(ids)
    starts, sizes = starts.repeat(sizes), sizes.repeat(sizes) * is_telling
    one, other = rows.repeat(sizes), rows[ranges(starts, sizes)]
    # Two single words of one stem may be two subjects: glass and glasses, in a vocabulary.
    words = candidates.analysis.words
    is_word = candidates.present & (candidates.first_length == 1)
    word = np.where(is_word, words.stem[candidates.first_word], candidates.key)
    is_homonym = candidates.first_word[one] == candidates.first_word[other]
    kept = (word[one] != word[other]) | (is_homonym & (one != other))
    one, other = one[kept], other[kept]
    return np.concatenate([one, other]), np.concatenate([other, one])


def _pieces(candidates: Candidates) -> tuple[Array, Array, Array]:
    """Each piece's candidate and hash, and whether sharing it makes a repeat."""
    words, forms = candidates.analysis.words, candidates.analysis.abbreviations
    terms = candidates.terms
    found = []

    def add(rows: Array, pieces: Array, is_telling: Array | bool) -> None:
        found.append((rows, pieces, np.zeros(len(rows), bool) | is_telling))

    def add_stretches(rows: Array, starts: Array, lengths: Array, is_word: Array) -> None:
        """The stems of the words in the text, and of each two in a row."""
        owner, at = owners(lengths), ranges(starts, lengths)
        add(rows[owner], words.stem[at], is_word[owner])
        goes_on = at + 1 < (starts + lengths)[owner]
        at = at[goes_on]
        add(rows[owner[goes_on]], extend(words.stem[at], words.stem[at + 1]), True)

    stated = candidates.present.nonzero()[0]
    lengths = candidates.first_length[stated]
    add_stretches(stated, candidates.first_word[stated], lengths, lengths == 1)

    # A genus may be cut to its initial: "C. elegans".
    pairs = stated[lengths == 2]
    first = candidates.first_word[pairs]
    initials = words.initial[first].astype(np.uint64)
    add(pairs, extend(initials, words.stem[first + 1]), words.letters[first] == 1)

    # An absent tag has only the keys of its words to go by.
    if len(stated) < len(candidates):
        everyone, is_word = np.arange(len(candidates)), terms["length"] == 1
        for keys in terms["words"].T:
            add(everyone, keys, is_word)
        add(everyone, candidates.stem, True)

    # An abbreviation stands for its long form, also inside a phrase: "PPP contracts".
    if len(forms.document):
        ids, first = np.unique(pair_ids(forms.document, forms.short), return_index=True)
        form = find(ids, pair_ids(candidates.document[:, None], terms["words"][:, ::2]))
        holders, _ = distinct((form >= 0).nonzero()[0])
        form = first[form[holders].max(axis=1)]
        add_stretches(holders, forms.start[form], forms.length[form], np.zeros(len(form), bool))
    rows, pieces, is_telling = map(np.concatenate, zip(*found, strict=True))
    return rows, pieces, is_telling
