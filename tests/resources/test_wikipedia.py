import bz2
from math import log
from xml.sax.saxutils import escape

import pytest

from maui import MauiError, Settings, Tagger, WikipediaTable, build_wikipedia
from maui.text.words import split_words

ARTICLES = {
    "Bread": "[[Yeast]] makes bread rise. [[yeast|Yeast]] again. See [[gene flow]]. "
    "{{cite|{{x}} [[Hidden]]}}",
    "Beer": "Brewers use [[yeast]]s and hops.<ref>[[Hidden]]</ref> [[Category:Hidden]] [[Bread]]",
    "Wine": "Wild [[Yeasts|yeast]] lives on grapes. Gene flow is rare. [[Bread]] "
    "[[File:a.png|thumb|hidden]]",
    "Yeast": "'''Yeast''' is a fungus, used in [[bread]]. Gene. Flow.",
}


def dump(articles=ARTICLES):
    page = "<page><title>{}</title><ns>{}</ns>{}<revision><text>{}</text></revision></page>"
    pages = [page.format(title, 0, "", escape(text)) for title, text in articles.items()]
    pages.append(page.format("Yeasts", 0, '<redirect title="Yeast"/>', "#REDIRECT [[Yeast]]"))
    pages.append(page.format("Talk:Yeast", 1, "", "[[yeast]]"))
    return (
        f'<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.10/">{"".join(pages)}</mediawiki>'
    )


@pytest.fixture
def table(write):
    return build_wikipedia([write("dump.xml.bz2", bz2.compress(dump().encode()))])


def test_counts_are_of_articles_and_follow_redirects(table):
    yeast = table.lookup("yeasts")
    assert table.articles == 4
    assert (yeast.containing, yeast.linking, yeast.target, yeast.target_inlinks) == (
        4,
        3,
        "Yeast",
        3,
    )
    assert (table.lookup("gene flow").containing, table.lookup("gene flow").linking) == (2, 1)
    assert table.lookup("hidden").linking == 0


def test_small_counts_are_smoothed(table):
    assert 0 < table.lookup("gene flow").link_probability < 1 / 2


def test_a_model_carries_a_users_table(table, corpus, papers, tmp_path):
    table.save(tmp_path / "own.table")
    tagger = Tagger.train(
        corpus, settings=Settings(wikipedia=WikipediaTable.load(tmp_path / "own.table"))
    )
    tagger.save(tmp_path / "model")
    (tmp_path / "own.table").unlink()
    loaded = Tagger.load(tmp_path / "model")
    assert loaded.model.knowledge.tables["wikipedia"].articles == 4
    assert list(loaded.tag_many(papers.values())) == list(tagger.tag_many(papers.values()))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (dump()[:200], "not a whole"),
        (bz2.compress(dump().encode())[:-20], "not a whole"),
        ("", "not a whole"),
        (dump({}), "no articles"),
    ],
)
def test_a_bad_dump_is_refused(write, content, cause):
    with pytest.raises(MauiError, match=f"dump: {cause}"):
        build_wikipedia([write("dump", content)])


def test_the_bundled_table_tells_subjects_from_plain_words():
    table = WikipediaTable.load()
    assert (
        table.lookup("gene expression").link_probability
        > 10 * table.lookup("results").link_probability
    )


def test_link_graph_features(write, corpus):
    articles = {f"Farm {n}": "[[yeast]], [[bread]]" for n in range(3)}
    articles |= {f"Song {n}": "[[violin]]" for n in range(3)} | {"Bread": "[[Yeasts]]"}
    table = build_wikipedia([write("dump.xml", dump(articles))])
    tagger = Tagger.train(corpus, settings=Settings(wikipedia=table))
    features = tagger.model.knowledge.describe(
        split_words(["yeast, bread, violin"], tagger.language)
    )
    rows = features["word_number"].argsort()[:3]
    related = 1 - (log(4) - log(3)) / (log(7) - log(3))
    assert features["relatedness"][rows] == pytest.approx([related / 2, related / 2, 0])
    assert features["node_degree"][rows].tolist() == [1, 1, 0]
