from dataclasses import replace

import numpy as np
import pytest

from maui import Tagger
from maui.candidates.repeats import repeating_pairs
from maui.ranking.by_length import ByLength
from maui.ranking.selection import Selection
from maui.text.words import split_words

ENERGY = (
    "Renewable portfolio standards and electricity prices\n\nRenewable portfolio standards (RPS) "
    "raise electricity prices. We compare RPS states with others, and find that electricity prices "
    "rose where renewable portfolio standards were strict. Wind power grew under each RPS."
)


def with_rules(tagger, **numbers):
    rankers = (replace(r, selection=replace(r.selection, **numbers)) for r in tagger.model.rankers)
    return Tagger(replace(tagger.model, rankers=ByLength(*rankers)))


def scores(tagger, text):
    return {tag.tag: tag.score for tag in tagger.tag(text, 100)}


@pytest.mark.parametrize(
    ("text", "one", "other", "repeats"),
    [
        ("gene flow; gene", "gene flow", "gene", True),
        ("gene flow; gene drift", "gene flow", "gene drift", False),
        ("gene flow rate; rapid gene flow", "gene flow rate", "rapid gene flow", True),
        ("a support vector machine (SVM) learns", "support vector machine", "SVM", True),
        ("a microRNA (miRNA) binds", "microRNA", "miRNA", True),
        ("by TNF, TGF, and so on", "TNF", "TGF", False),
        ("Danio rerio; D. rerio", "Danio rerio", "D. rerio", True),
    ],
)
def test_what_counts_as_a_repeat(bundled, text, one, other, repeats):
    candidates = bundled.model.knowledge.describe(split_words([text], bundled.language)).candidates
    keys = bundled.model.knowledge.source.keys_of([one, other])
    rows = tuple(candidates.rows_of(np.zeros(2, int), keys))
    assert min(rows) >= 0
    assert (rows in set(zip(*repeating_pairs(candidates), strict=True))) == repeats


def test_a_phrase_its_parts_and_its_abbreviation_take_one_place(bundled):
    def of_the_phrase(tagger):
        tags = [tag.tag for tag in tagger.tag(ENERGY)]
        return [tag for tag in tags if "RPS" in tag or "portfolio" in tag or tag == "electricity"]

    assert of_the_phrase(bundled) == ["renewable portfolio standards"]
    assert len(of_the_phrase(with_rules(bundled, repeat=1.0))) > 1


@pytest.mark.parametrize("people_repeat", [False, True])
def test_lists_repeat_themselves_as_much_as_the_corpuss_people_do(people_repeat):
    # In each list, the second candidate repeats the first.
    text, chances = np.arange(400).repeat(7), np.tile([0.9, 0.6, 0.5, 0.4, 0.35, 0.3, 0.2], 400)
    first = np.arange(400) * 7
    agreed = np.zeros(len(text), bool)
    agreed[first], agreed[first + 1] = True, people_repeat
    chances[first[::2] + 1] = 0.01
    pairs = np.append(first, first + 1), np.append(first + 1, first)
    learned = Selection.learn(text, pairs, chances, agreed).repeat
    assert learned == 1 if people_repeat else 0.4 <= learned <= 0.5


def test_the_weaker_form_of_a_stem_is_marked_down(bundled):
    text = "Modeling of models"
    kept, marked = (scores(t, text) for t in (with_rules(bundled, same_stem=1.0), bundled))
    assert min(marked["models"], marked["modeling"]) < min(kept["models"], kept["modeling"]) / 5


def test_an_unlikely_single_word_gives_way_to_phrases(bundled):
    kept, marked = (scores(t, ENERGY) for t in (with_rules(bundled, weak_word=0.0), bundled))
    assert marked["strict"] < kept["strict"] / 2
    assert marked["wind power"] == kept["wind power"]
