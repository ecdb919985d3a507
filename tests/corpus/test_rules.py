from maui import (
    Corpus,
    Post,
    association_rules,
)


def test_association_rules():
    baskets = [("a1", "b1")] * 3 + [("a1",), ("c1",)]
    corpus = Corpus([Post(str(n), "", tags) for n, tags in enumerate(baskets)])
    assert association_rules(corpus).round(2).values.tolist() == [
        ["b1", "a1", 3, 1.0, 0.2],
        ["a1", "b1", 3, 0.75, 0.15],
    ]
    assert association_rules(corpus, min_support=4).empty
    assert association_rules(corpus, tag="c1").empty
    assert len(association_rules(corpus, min_confidence=0.9, tag="A1")) == 1
