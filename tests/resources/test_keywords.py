import pytest

from maui import KeywordsTable, MauiError, Settings, Tagger, build_keywords
from maui.text.language import get_language
from maui.text.terms import terms_of

HEADER = "phrase,in_text,in_title,keyword,keyword_and_in_text,keyword_and_in_title,collections\n"


def counts(table, phrase):
    keys = terms_of([phrase], get_language("en"))["key"]
    return {name: int(column[0]) for name, column in table.counts_of(keys).items()}


def test_a_sheet_of_counts_pools_variants_and_counts_words(maui, write, tmp_path):
    sheet = write("counts.csv", HEADER + "gene flow,9,3,4,3,2,2\nGene flows,1,0,1,1,0,1\n")
    assert maui("keywords", "build", sheet, "-o", tmp_path / "k.table").code == 0
    table = KeywordsTable.load(tmp_path / "k.table")
    assert [counts(table, "gene flow")[name] for name in ("in_text", "keyword")] == [10, 5]
    assert (counts(table, "gene")["starts"], counts(table, "flow")["ends"]) == (5, 5)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (HEADER + "gene,1.5,0,0,0,0,0\n", "line 2: '1.5' is not a count"),
        ("phrase,in_text\ngene,1\n", "no column in_title"),
        (HEADER + "gene,1,5,0,0,0,0\n", "line 2: in_title or"),
        (HEADER, "no phrases"),
    ],
)
def test_a_bad_sheet_is_refused(write, content, cause):
    with pytest.raises(MauiError, match=cause):
        build_keywords(write("counts.csv", content))


def test_a_corpus_is_counted_and_its_table_knows_its_documents(corpus, papers, tmp_path, caplog):
    table = build_keywords(corpus)
    tagged = {post.document for post in corpus.posts if "yeast" in map(str.lower, post.tags)}
    holding = {name for name, text in corpus.sources.items() if "yeast" in text.lower()}
    found = counts(table, "yeast")
    assert (found["keyword"], found["in_text"]) == (len(tagged), len(holding))
    assert not any(counts(table, "fluorescent reporters").values())  # of one paper only

    Tagger.train(corpus, settings=Settings(keywords=table)).save(tmp_path / "model")
    assert "counted the tags of 24 documents" in caplog.text
    assert Tagger.load(tmp_path / "model").tag(corpus.sources["paper01"]).in_training
