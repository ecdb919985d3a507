import pytest

from maui import Corpus, MauiError


def test_a_bibsonomy_dump(write, tmp_path):
    def publication(content, title, abstract):
        return "\t".join(
            [
                content,
                *["\\N"] * 25,
                abstract,
                "h0",
                "paper",
                "h2",
                "article",
                title,
                "A",
                "\\N",
                "2008",
            ]
        )

    write(
        "tas",
        "1\tweb\t10\t1\t2008-01-01 10:00:00\n"
        "1\tC\\\\\t10\t1\t2008-01-01 10:00:00\n"
        "2\tyeast\t20\t2\t2008-01-02 10:00:00\n3\tcells\t21\t2\t2008-01-03 10:00:00\n",
    )
    write(
        "bookmark",
        "10\tpage\thttp://example.org/\tA page\tOne\\\ntwo\\\tthree\t2008-01-01 10:00:00\n",
    )
    write(
        "bibtex",
        publication("20", "{Y}east", "\\N") + "\n" + publication("21", "Yeast", "It grows.") + "\n",
    )
    corpus = Corpus.read(tmp_path)
    assert [post[:3] for post in corpus.posts] == [
        ("page", "1", ("web", "C\\")),
        ("paper", "2", ("yeast",)),
        ("paper", "3", ("cells",)),
    ]
    assert corpus.sources == {"page": "A page\n\nOne two three", "paper": "Yeast\n\nIt grows."}
    assert corpus.links == {"page": ("", "http://example.org/")}
    write("tas", "1\tweb\n")
    with pytest.raises(MauiError, match="row 1: has 2 columns"):
        Corpus.read(tmp_path)
