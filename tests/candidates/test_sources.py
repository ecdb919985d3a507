import pytest

from maui import Vocabulary
from maui.candidates import candidate_source
from maui.text.language import get_language
from maui.text.terms import terms_of
from maui.text.words import split_words
from maui.vocabulary.concepts import Concept

MAIZE = Vocabulary.of([Concept("Maize", "urn:x:1", ("corn", "maize crop")), "Drought"])


@pytest.mark.parametrize(
    ("vocabulary", "count", "name", "knows_wheat"),
    [(None, 1, None, True), (MAIZE, 2, ("Maize", "urn:x:1"), False)],
)
def test_both_sources_find_and_name_what_a_label_stands_for(vocabulary, count, name, knows_wheat):
    english = get_language("en")
    source = candidate_source("en", 3, terms_of([], english), vocabulary)
    phrases = source.phrases(split_words(["A maize crop, or corn."], english))
    maize, wheat = keys = source.keys_of(["maize", "wheat"])
    assert phrases.count[phrases.key == maize].tolist() == [count]
    assert source.names(keys[:1]) == [name]
    assert bool(wheat) == knows_wheat
