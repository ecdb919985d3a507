import csv
import io
import json

import openpyxl
import pytest
import xlwt

from maui import Corpus, Library
from maui.libraries.cleaning import clean_abstract

TITLE, ABSTRACT = "Moss growth in poor fens", 'Moss grows "fast" in wet years.'


def delimited(*rows, separator=","):
    csv.writer(text := io.StringIO(), delimiter=separator).writerows(rows)
    return text.getvalue()


def workbook(*rows, old=False):
    book = xlwt.Workbook() if old else openpyxl.Workbook()
    sheet = book.add_sheet("savedrecs") if old else book.active
    for number, row in enumerate(rows):
        for column, cell in enumerate(row):
            sheet.write(number, column, cell) if old else sheet.cell(number + 1, column + 1, cell)
    book.save(file := io.BytesIO())
    return file.getvalue()


def sheet(*header):
    return [header, [TITLE, ABSTRACT, "peat; wet years", "Soils"], ["Bog pools", "", "", ""]]


WOS = ("Article Title", "Abstract", "Author Keywords", "Keywords Plus")
EXPORTS = {
    "pubmed-set.txt": (
        f"PMID- 1\nTI  - Moss growth in\n      poor fens\nAB  - {ABSTRACT}\nMH  - Soils\n"
        "OT  - *peat\nOT  - wet years\n\nPMID- 2\nTI  - Bog pools\n"
    ),
    "pubmed.xml": (
        "<PubmedArticleSet><PubmedArticle><MedlineCitation><PMID>1</PMID><Article><ArticleTitle>"
        "<i>Moss</i> growth in poor fens</ArticleTitle><Abstract>"
        f'<AbstractText Label="AIM">{ABSTRACT}</AbstractText></Abstract></Article>'
        "<MeshHeadingList><MeshHeading><DescriptorName>Soils</DescriptorName></MeshHeading>"
        "</MeshHeadingList><KeywordList><Keyword>peat</Keyword><Keyword>wet years</Keyword>"
        "</KeywordList></MedlineCitation></PubmedArticle><PubmedBookArticle><BookDocument><Book>"
        "<BookTitle>Bog pools</BookTitle></Book></BookDocument></PubmedBookArticle>"
        "</PubmedArticleSet>"
    ),
    "savedrecs.txt": (
        f"FN Clarivate\nVR 1.0\nPT J\nTI {TITLE}\nDE peat; wet\n   years\nID Soils\n"
        f"AB {ABSTRACT}\nER\n\nPT J\nTI Bog pools\nER\n\nEF"
    ),
    "tabbed.txt": (
        f"PT\tTI\tDE\tID\tAB\tUT\nJ\t{TITLE}\tpeat; wet years\tSoils\t{ABSTRACT}\tW:1\t\n"
        "J\tBog pools\t\t\t\tW:2\t\n"
    ).encode("utf-16"),
    "wos.ris": (
        f"TY  - JOUR\nTI  - {TITLE}\nAB  - {ABSTRACT}\nKW  - peat\nwet years\nKW  - SOILS\n"
        "AN  - WOS:1\nER  -\n\nTY  - JOUR\nTI  - Bog pools\nER  -\n"
    ),
    "savedrecs.xls": workbook(*sheet(*WOS), old=True),
    "savedrecs.xlsx": workbook(["My search"], *sheet(*WOS)),
    "scopus.csv": delimited(*sheet("Title", "Abstract", "Author Keywords", "Index Keywords")),
    "zotero.csv": delimited(*sheet("Title", "Abstract Note", "Manual Tags", "Automatic Tags")),
    "endnote.xml": (
        f"<xml><records><record><titles><title><style>{TITLE}</style></title></titles><keywords>"
        f"<keyword>peat</keyword><keyword>wet years</keyword></keywords><abstract>{ABSTRACT}"
        "</abstract></record><record><titles><title>Bog pools</title></titles></record>"
        "</records></xml>"
    ),
    "zotero.json": json.dumps(
        [
            {"title": TITLE, "abstract": ABSTRACT, "keyword": "peat,wet years"},
            {"title": "Bog pools"},
        ]
    ),
}


@pytest.mark.parametrize("name", EXPORTS)
def test_every_export_gives_its_records_and_a_copy_that_reads_back(maui, write, name):
    path = write(name, EXPORTS[name])
    copy = path.with_name(f"copy{path.suffix}".replace(".xls", ".xlsx").replace("xx", "x"))
    assert len(maui("tag", path, "--format", "jsonl").rows()) == 2
    assert maui("tag", path, "--copy", "-o", copy).code == 0
    for read in (path, copy):
        corpus = Corpus.read(read)
        assert list(corpus.sources.values()) == [f"{TITLE}\n\n{ABSTRACT}", "Bog pools"]
        assert [post.tags for post in corpus.posts] == [("peat", "wet years")]
    if path.suffix in (".txt", ".csv", ".ris") and name != "tabbed.txt":
        remaining = iter(copy.read_bytes())
        assert all(byte in remaining for byte in path.read_bytes())
    if (library := Library(copy)).format == "sheet":
        marked = Library(copy, columns={"tags": "maui-keywords"}).keywords().values()
    else:
        marked = [entry.added for entry in library.entries.values()]
    assert all(marked)


@pytest.mark.parametrize(
    "name", [*(name for name in EXPORTS if not name.endswith(".xls")), "a.bib"]
)
def test_a_reviewed_copy_teaches_what_was_accepted_and_not_what_was_only_added(write, name):
    original = EXPORTS.get(name, "@misc{k, title={Fens}, keywords={peat, wet years}}")
    library = Library(write(name, original))
    first = next(iter(library.titles()))
    copy = library.tagged({first: ["moss", "bog", "heath"]})
    # The second review only confirms what the copy holds already.
    for accepted, typed in [(["peat", "mire"], ["sedge"]), (["moss"], ["bog"])]:
        copy = Library(write(name, copy)).reviewed({first: accepted}, {first: typed}, "en")
    reviewed = Corpus.read(write(name, copy))
    assert set(reviewed.posts[0].tags) == {"peat", "wet years", "mire", "moss", "sedge", "bog"}
    assert set(reviewed.independent.posts[0].tags) - {"bog"} == {"peat", "wet years", "sedge"}
    if library.format != "sheet":  # once as a keyword, and then in one more mark than the other
        assert copy.count(b"bog") - copy.count(b"heath") == copy.count(b"heath") - 1


@pytest.mark.parametrize(
    ("name", "field"),
    [("pubmed-set.txt", "MH"), ("tabbed.txt", "ID"), ("zotero.csv", "Automatic Tags")],
)
def test_a_databases_terms_are_tags_when_they_are_named(write, name, field):
    corpus = Corpus.read(write(name, EXPORTS[name]), columns={"tags": field})
    assert [post.tags for post in corpus.posts] == [("Soils",)]


def test_an_export_in_a_folder_is_not_one_document(maui, write, tmp_path):
    write("savedrecs.txt", EXPORTS["savedrecs.txt"])
    assert len(maui("tag", tmp_path, "--format", "jsonl").rows()) == 2


@pytest.mark.parametrize(
    ("written", "clean"),
    [
        (
            "<jats:title>Aim</jats:title><jats:p>CO<jats:sub>2</jats:sub> rose.</jats:p>",
            "CO2 rose.",
        ),
        ("N&lt;inf&gt;2&lt;/inf&gt;O &amp;amp; <i>peat</i>", "N2O & peat"),
        ("If x<y and y>z, it holds.", "If x<y and y>z, it holds."),
        ("Peat burns. © 2013 Fen Verlag GmbH, Bonn. All rights reserved.", "Peat burns."),
        ("© 2019 Fen B.V. Peat burns in dry years.", "Peat burns in dry years."),
        ("Purpose – To dig. Originality/value – It is new.", "To dig. It is new."),
        ("BACKGROUND: Peat burns. Methods and Results: We saw it.", "Peat burns. We saw it."),
        (
            "Copyright law protects maps. Methods differ.",
            "Copyright law protects maps. Methods differ.",
        ),
        ("[No abstract available]", ""),
        (
            "© 2016 Fen. Recently, peat burned. Here, we dig.",
            "Recently, peat burned. Here, we dig.",
        ),
        ("© 2021, The Author(s). C. elegans digs. It is slow.", "C. elegans digs. It is slow."),
        ("© 2018 Fen LtdCRISPR cuts genes. We cut two.", "CRISPR cuts genes. We cut two."),
        ("Peat burns. (Copyright 2019 by the Bog Society)", "Peat burns."),
        ("© 2018 5G is fast. We timed it.", "5G is fast. We timed it."),
        ("Peat burns. Published by Fen Press on behalf of the Bog Society.", "Peat burns."),
        ("Peat burns. This is an open access article under the CC BY license.", "Peat burns."),
        ("Peat burns. [ABSTRACT FROM AUTHOR] " + "Users may print it. " * 30, "Peat burns."),
        ("DATA SOURCES: Maps. MAIN OUTCOMES AND MEASURES: Depth.", "Maps. Depth."),
    ],
)
def test_an_abstract_is_cleaned(written, clean):
    assert clean_abstract(written) == clean


@pytest.mark.parametrize(
    "abstract",
    [
        "We tested the Peatex© spade. It broke.",
        "We counted (a) 1500 nests and (c) 2000 chicks. (c) 2000 more hatched.",
        "Graphical abstracts are common. We counted them.",
        "It is a novel. Published by Fen Press in 1960, it sold well.",
    ],
)
def test_what_only_looks_like_a_notice_stays(abstract):
    assert clean_abstract(abstract) == abstract


@pytest.mark.parametrize(
    ("name", "text", "keywords"),
    [
        (
            "embase.csv",
            'Title,Author Keywords,PUI\nPeat,"fen,bog,1,3-butadiene",L1\n',
            ["fen", "bog", "1,3-butadiene"],
        ),
        (
            "a.json",
            '[{"title": "Peat", "keyword": ["Models, Biological"]}]',
            ["Models, Biological"],
        ),
        (
            "a.xml",
            "<xml><records><record><titles><title>Peat</title></titles>"
            "<keywords><keyword>fen&#xD;dry bog</keyword></keywords></record></records></xml>",
            ["fen", "dry bog"],
        ),
        (
            "a.nbib",
            "PMID- 1\nTI  - Peat\nOTO - PIP\nOT  - Africa\nOTO - NOTNLM\nOT \xa0–\xa0fen\n",
            ["fen"],
        ),
        ("a.txt", "FN Clarivate\nVR 1.0\nPT J\nTI Peat\nDE\xa0fen; bog\nER\n", ["fen", "bog"]),
    ],
)
def test_keywords_are_divided_as_their_format_means(write, name, text, keywords):
    (entry,) = Library(write(name, text)).entries.values()
    assert (entry.title, entry.keywords) == ("Peat", keywords)


def test_pubmeds_other_abstract_stands_in_for_a_missing_one(write):
    text = (
        "<PubmedArticleSet><PubmedArticle><MedlineCitation><PMID>1</PMID><Article>"
        "<ArticleTitle>Peat</ArticleTitle></Article><OtherAbstract><AbstractText>It burns."
        "</AbstractText></OtherAbstract></MedlineCitation></PubmedArticle></PubmedArticleSet>"
    )
    assert Library(write("a.xml", text)).summaries() == {"1": "Peat\n\nIt burns."}


def test_bibtexs_markup_loses_no_word(write):
    title = r"\texttt{limma} for CO$_{\textrm{2}}$ "
    title += r"{\textless}i{\textgreater}fens{\textless}/i{\textgreater}"
    library = Library(write("a.bib", f"@misc{{a, title={{{title}}}}}"))
    assert library.titles() == {"a": "limma for CO2 fens"}


def test_one_bad_row_does_not_stop_the_rest(maui, write):
    rows = [
        '"Moss","A 5" core","x"',
        '"Fens","never closed',
        '"Bogs","Pools","y"',
        '"A","B","C","D"',
    ]
    run = maui("tag", write("a.csv", "\n".join(["Title,Abstract,EID", *rows])), "--format", "jsonl")
    assert (run.code, [row["id"] for row in run.rows()]) == (1, ["x", "y"])
    assert "line 3: a quoted cell" in run.err
    assert "line 5: 4 cells" in run.err


def test_many_like_warnings_become_one(maui, write):
    german = "Die Wirkung von Dünger auf den Boden und das Wasser ist nicht bekannt."
    run = maui("tag", write("a.csv", delimited(["Title"], ["Moss"], *[[german]] * 5)))
    assert (run.err.count("German"), "4 more like it" in run.err) == (1, True)


@pytest.mark.parametrize(
    ("name", "content", "copied"),
    [
        ("a.csv", "Notes\r\nid;text\r\n7;moss", "Notes\r\nid;text;maui-keywords\r\n7;moss;moss"),
        ("a.jsonl", '{"text":"moss"}\n', '{"text":"moss", "maui-keywords": ["moss"]}\n'),
    ],
)
def test_a_copy_of_any_sheet_gains_one_column(maui, write, name, content, copied):
    copy = (path := write(name, content)).with_stem("b")
    maui("tag", path, "--copy", "-o", copy)
    assert copy.read_bytes() == copied.encode()
