"""The tables of docs/results.md about a library's catalogue."""

from pages import DATA, interval, markdown, read

from maui import Corpus, Predictions, Settings, Tagger, Vocabulary, evaluate

# F@5 on the same split, from Annif's own runs.
ANNIF = {
    "Annif 1.5: Omikuji (Bonsai) and MLLM, weighted 3 to 1": 24.1,
    "Annif 1.5: Omikuji alone": 23.3,
    "Annif 1.5: MLLM alone, trained on a tenth": 12.2,
}


def _titles(part):
    yso = Vocabulary.read(DATA / "catalogue/yso-en.tsv")
    return read(f"catalogue/titles-en-{part}.tsv.gz").restricted_to(yso)


def catalogue():
    tagger, test = Tagger.train(_titles("train")), _titles("test")
    # As predictions, every title is scored: one that gets no tags counts as zero.
    tags = dict(zip(test.sources, tagger.tag_many(test.sources.values(), 5), strict=True))
    ours = interval(evaluate(test, predictions=Predictions("Maui", tags)).iloc[0], "f")
    return markdown(["System", "F@5"], [["**Maui**", ours], *ANNIF.items()])


def links():
    """YSO's list has no links, so the subjects are mapped by their labels to STW, which has."""
    titles = _titles("train")
    titles = titles.only(titles.documents[:9000])
    labelled = Corpus([post._replace(uris=()) for post in titles.posts], titles.sources)
    corpus = labelled.restricted_to(Vocabulary.read(DATA / "vocabularies/stw.ttl.gz"))
    figures = (
        evaluate(corpus, folds=2, settings=Settings(without=without))["f"][0]
        for without in ([], ["hierarchy"])
    )
    return "F@5 is {:.1f} with its links and {:.1f} without".format(*figures)
