from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from maui.text import ngrams
from maui.text.fingerprints import copy_groups, fingerprints
from maui.text.language import get_language
from maui.text.ngrams import NO_WATCHLIST, Watchlist
from maui.text.phrases import find_phrases
from maui.text.terms import terms_of
from maui.text.titles import find_titles
from maui.text.words import split_words

ENGLISH = get_language("en")


def phrases_in(text, watchlist=NO_WATCHLIST):
    words = split_words([text], ENGLISH)
    found = find_phrases(words, 3, watchlist)
    firsts = found.positions[found.first_slot]
    return {
        text[words.start[first] : words.end[first + length - 1]]: count
        for first, length, count, whole in zip(
            firsts, found.length, found.count, found.whole, strict=True
        )
        if whole
    }


def key(label):
    return terms_of([label], ENGLISH)["key"][0]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "Proteins fold in the cell. Yeast grows.",
            "Proteins|fold|Proteins fold|cell|Yeast|grows|Yeast grows",
        ),
        ("gene flow -- drift ;. selection", "gene|flow|gene flow|drift|selection"),
        ("R&D, C++ and C#; IL-2 binding", "R&D|C++|C#|C++ and C#|IL-2|binding|IL-2 binding"),
        ("gene\n\nflow", "gene|flow"),
        ("gene\r\n\r\nflow", "gene|flow"),
        ("gene\r\nflow", "gene|flow|gene\r\nflow"),
        ("in E. coli", "E. coli"),
        ("the WHO, and who", "WHO"),
        ("THE YEAST", "YEAST"),
        ("Crohn’s disease", "Crohn’s|disease|Crohn’s disease"),
        ("12 000 (3.5)", ""),
    ],
)
def test_phrases(text, expected):
    assert set(phrases_in(text)) == set(filter(None, expected.split("|")))


@pytest.mark.parametrize(
    "variants",
    [
        ["small-world", "small_world", "Small World", "small worlds"],
        ["family", "families"],
        ["virus", "viruses"],
        ["analysis", "analyses"],
        ["cache", "caches"],
        ["mouse", "mice"],
        ["TF", "TFs"],
        ["ﬁtness", "fitness"],
        ["café", "cafe\N{COMBINING ACUTE ACCENT}"],
    ],
)
def test_variants_share_a_key(variants):
    assert len(set(map(key, variants))) == 1


def test_subjects_keep_their_own_keys():
    subjects = [
        "C",
        "C++",
        "C#",
        "community",
        "communism",
        "organism",
        "organization",
        "news",
        "new",
    ]
    assert len(set(map(key, subjects))) == len(subjects)


def test_a_long_or_ragged_phrase_is_found_only_when_it_is_a_known_tag():
    text = "We saw genome wide association study results on web 2.0 sites."
    tags = {"genome wide association study", "web 2.0"}
    assert not tags & set(phrases_in(text))
    assert tags <= set(phrases_in(text, Watchlist(terms_of(list(tags), ENGLISH), 3)))


@given(st.lists(st.sampled_from(["gene", "flow", "drift", "the", "of", ","]), max_size=40))
def test_counts_equal_those_of_a_plain_loop(tokens):
    expected = Counter(
        " ".join(gram)
        for length in (1, 2, 3)
        for gram in zip(*(tokens[i:] for i in range(length)), strict=False)
        if "," not in gram and not {gram[0], gram[-1]} & {"the", "of"}
    )
    assert phrases_in(" ".join(tokens)) == expected


@given(st.lists(st.text() | st.text("aB2 .+#&'-\r\nİﬁ😀\xad"), max_size=4))
def test_words_point_into_their_own_text_whatever_the_batch(texts):
    together = split_words(texts, ENGLISH)
    for number, text in enumerate(texts):
        words, alone = together.take(np.array([number])), split_words([text], ENGLISH)
        for name in ("key", "traits", "gap", "start", "end"):
            assert getattr(words, name).tolist() == getattr(alone, name).tolist()
        pieces = [text[start:end] for start, end in zip(words.start, words.end, strict=True)]
        assert [ENGLISH.key_of(piece)[0] for piece in pieces] == words.key.tolist()


def test_the_title_is_found_below_a_masthead(papers):
    text = "Letters, Vol 12, 3 May 2004\n\nDownloaded on 7 June 2008\n\n" + papers["yeast-networks"]
    words = split_words([text], ENGLISH)
    (start,), (size,) = find_titles(words, find_phrases(words, 1))
    assert (
        text[words.start[start] : words.end[start + size - 1]]
        == papers["yeast-networks"].split("\n")[0]
    )


def test_copies_are_recognised_through_resaving_and_light_edits(papers):
    paper, other, _ = papers.values()
    edited = "Downloaded from the library on Monday\n\n" + paper
    resaved = paper.replace("\n", "\r\n").replace(". ", ".  ")
    texts = [paper, resaved, edited, other, "yeast genes", "Yeast  genes.", "yeast cells"]
    groups = copy_groups(fingerprints(split_words(texts, ENGLISH)))
    assert groups.tolist() == [0, 0, 0, 1, 2, 2, 3]


def test_only_a_text_with_too_many_phrases_loses_its_longest(monkeypatch):
    monkeypatch.setattr(ngrams, "MOST_OCCURRENCES", 200)
    found = find_phrases(split_words(["gene " * 100, "wet peat moss", "gene " * 300], ENGLISH), 3)
    rows = zip(found.document.tolist(), found.length.tolist(), strict=True)
    assert set(rows) == {(0, 1), (0, 2), (1, 1), (1, 2), (1, 3), (2, 1)}
    assert sorted(found.count[found.length == 1]) == [1, 1, 1, 100, 300]
