import gzip
import hashlib
import json
import tarfile
from datetime import date
from http.server import SimpleHTTPRequestHandler

import openpyxl
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from maui import Corpus, MauiError, Post, corpus_stats, distil, fetch_corpus
from maui.corpus import fetch


def tags_of(corpus):
    return {(post.document, post.user): list(post.tags) for post in corpus.posts}


def test_a_folder_for_each_tagger(write, tmp_path):
    write("documents/a.txt", "Yeast grows.")
    write("people/one/a.tags", "yeast\nSmall-World\n")
    write("people/two/a.key", "12: Yeasts\r\n7: Growth\r\n")
    write("people/two/.DS_Store", b"\0\1")
    corpus = Corpus.read(tmp_path)
    assert tags_of(corpus) == {
        ("a", "one"): ["yeast", "Small-World"],
        ("a", "two"): ["Yeasts", "Growth"],
    }
    assert corpus.agreed_tags == {"a": {"yeast"}}
    assert dict(corpus.texts()) == {"a": "Yeast grows."}


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.key", "\N{BOM}yeast\n\ngene flow"),
        ("a.KEY", "yeast\r\ngene flow\r\n".encode("utf-16")),
        ("a.key", "yeast\t3\ngene flow\t1\n"),
        ("a.tsv", "<http://example.org/1>\tyeast\n<http://example.org/2>\tgene flow\n"),
    ],
)
def test_key_files(write, tmp_path, name, content):
    write("a.txt", "text")
    write(name, content)
    assert tags_of(Corpus.read(tmp_path)) == {("a", ""): ["yeast", "gene flow"]}


def test_min_votes_uses_the_votes_in_a_key_file(write, tmp_path):
    write("a.key", "yeast\t3\ngene\t1\n")
    assert Corpus.read(tmp_path).agreed_tags == {"a": {"yeast", "gene"}}
    assert Corpus.read(tmp_path, min_votes=2).agreed_tags == {"a": {"yeast"}}


def test_unpaired_files_are_counted_and_named(write, tmp_path, caplog):
    for name in ("a.txt", "a.key", "lonely.txt", "orphan.key"):
        write(name, "yeast")
    Corpus.read(tmp_path)
    assert "1 document with no tags: lonely" in caplog.text
    assert "1 document with no text: orphan" in caplog.text


TABLES = {
    "list.jsonl": '{"id": "007", "text": "Où, né?", "tags": ["NA", "gene flow"]}\n\n',
    "long.csv": 'id,text,tag\n007,"Où, né?",NA\n007,"Où, né?",gene flow\n',
    "cell.csv": 'ID;Text;Tags\r\n007;Où, né?;"NA; gene flow"\r\n;;\r\n',
    "title.tsv": "Tags\n\nid\ttext\t tags \n007\tOù, né?\tNA, gene flow\n",
    "pandas.csv": ",id,text,tags\n0,007,\"Où, né?\",\"['NA', 'gene flow']\"\n",
    "excel.csv": "sep=;\nid;text;tags\n007;Où, né?;NA|gene flow\n",
}


@pytest.mark.parametrize("name", TABLES)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gzip"])
def test_tables_as_people_save_them(write, name, encoding):
    if encoding == "gzip":
        corpus = Corpus.read(write(f"{name}.gz", gzip.compress(TABLES[name].encode())))
    else:
        corpus = Corpus.read(write(name, TABLES[name].encode(encoding)))
    assert corpus.posts == [Post("007", "", ("NA", "gene flow"))]
    assert corpus.sources == {"007": "Où, né?"}


def test_paths_start_beside_the_table_or_in_the_documents_folder(write, tmp_path):
    write("a.txt", "beside")
    write("elsewhere/a.txt", "elsewhere")
    for table in ("id,path,tag\na,a.txt,x\n", "path,tag\na.txt,x\n"):
        assert dict(Corpus.read(write("t.csv", table)).texts()) == {"a": "beside"}
    for table in ("id,path,tag\na,a.txt,x\n", "id,tag\na,x\n"):
        corpus = Corpus.read(write("t.csv", table), documents=tmp_path / "elsewhere")
        assert dict(corpus.texts()) == {"a": "elsewhere"}


def test_columns_and_the_separator_can_be_named(write):
    table = write("t.csv", "Key,Labels\n1,yeast gene flow drift\n")
    corpus = Corpus.read(table, columns={"id": "key", "tags": "Labels"}, tag_separator=" ")
    assert tags_of(corpus) == {("1", ""): ["yeast", "gene", "flow", "drift"]}


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "empty corpus"),
        ("id,tags\n", "empty corpus"),
        ("id,tags\na,\n", "no document has a tag"),
        ("id,words\na,b\n", "--column tags=NAME"),
        ("just some prose", "no header"),
        ("id,tags\na,x,y\n", "line 2: 3 cells"),
        ('id,tags\na,"x\nb,y\n', "line 2: a quoted cell"),
        ('id,tags\na,x;y\nb,"x,y"\n', "--tag-separator"),
        ("id,tags\na,yeast gene flow\n", "--tag-separator"),
        ("id,text,tag\na,one,x\na,two,y\n", "line 3: the id 'a' stands for another text"),
        ("id,tag\n,x\n", "line 2: the id is empty"),
        ('{"id": "a", "tags": ["x"]}\n{"id": \n', "line 2: not a JSON object"),
        ('{"id": "a", "tags": [{"x": 1}]}', "the tag is a dict"),
        (b"\0\1\2\3", "binary"),
    ],
)
def test_a_bad_table_is_refused_with_its_cause(write, content, cause):
    with pytest.raises(MauiError, match=f"bad.csv.*{cause}"):
        Corpus.read(write("bad.csv", content))


def test_from_frame():
    frame = pd.DataFrame(
        {"ID": [1, 2], "text": ["a", None], "tags": [["x", "y"], "z; w"], "user": ["u", None]}
    )
    assert tags_of(Corpus.from_frame(frame)) == {("1", "u"): ["x", "y"], ("2", ""): ["z", "w"]}


def test_one_vote_is_enough_where_most_documents_have_one_tagger():
    posts = [Post("a", "u", ("x",)), Post("a", "v", ("y",)), Post("b", "u", ("z",))]
    assert Corpus(posts).agreed_tags == {"a": {"x", "y"}, "b": {"z"}}
    assert Corpus([*posts, Post("b", "v", ("Z",))]).agreed_tags == {"b": {"z"}}


NAME = (
    st.text("a7=-'\",;é ", min_size=1).map(str.strip).filter(lambda name: name and "  " not in name)
)


@given(NAME, NAME, st.lists(NAME, min_size=1), st.sampled_from(["t.jsonl", "t.csv", "t.tsv.gz"]))
def test_a_written_corpus_reads_back(tmp_path_factory, document, user, tags, name):
    corpus = Corpus([Post(document, user, tuple(tags))], {document: '=1\r\n"two"'}, min_votes=3)
    corpus.write(path := tmp_path_factory.mktemp("written") / name)
    read = Corpus.read(path)
    assert (read.posts, read.sources, read.min_votes) == (corpus.posts, corpus.sources, 3)


def test_the_funnel():
    three = ("yeast", "gene flow", "drift")
    posts = [
        Post("kept", "a", (*three, "To Read")),
        Post("kept", "b", ("Yeasts", "gene_flow", "drift", "mine-all-mine")),
        Post("kept", "c", ("C++",)),
        Post("imported", "a", ("bibtex-import",)),
        Post("pair", "d", three),
        Post("pair", "e", three),
        Post("no agreement", "a", ("C++",)),
        Post("no agreement", "b", ("C#",)),
        Post("two taggers", "a", three),
        Post("two taggers", "b", three),
    ]
    kept, funnel = distil(Corpus(posts), non_content=["mine*"])
    assert funnel["documents"].tolist() == [5, 4, 3, 2, 1]
    assert funnel["taggers"].tolist() == [5, 5, 3, 3, 3]
    assert corpus_stats(kept)["assignments"] == 7
    assert kept.agreed_tags == {"kept": {"yeast", "gene flow", "drift"}}


@pytest.fixture
def mirror(write, tmp_path, serve, monkeypatch):
    write("source/a.key", "yeast")
    with tarfile.open(archive := tmp_path / "wiki20.tar.gz", "w:gz") as packed:
        packed.add(tmp_path / "source", "wiki20")
    monkeypatch.setitem(fetch.CHECKSUMS, "wiki20", hashlib.sha256(archive.read_bytes()).hexdigest())
    return serve(SimpleHTTPRequestHandler, directory=tmp_path)


def test_fetch(mirror, tmp_path):
    folder = fetch_corpus("wiki20", tmp_path / "new", source=mirror)
    assert Corpus.read(folder).agreed_tags == {"a": {"yeast"}}
    with pytest.raises(MauiError, match="already exists"):
        fetch_corpus("wiki20", folder, source=mirror)


def test_fetch_keeps_nothing_that_fails(mirror, write, tmp_path):
    write("wiki20.tar.gz", "something else")
    for name, cause in [("wiki20", "not the published archive"), ("fao30", "404")]:
        with pytest.raises(MauiError, match=cause):
            fetch_corpus(name, tmp_path / "out/new", source=mirror)
    assert not list((tmp_path / "out").iterdir())


def test_an_excel_workbook(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Notes on nothing"])
    sheet = book.create_sheet("Papers")
    for row in (
        ["My papers"],
        [],
        ["ID", "Text", "Tags", "Time"],
        [7, "Yeast", "NA; null", date(2020, 3, 4)],
        [],
    ):
        sheet.append(row)
    sheet["A4"].number_format = "000"
    book.save(tmp_path / "t.xlsx")
    assert Corpus.read(tmp_path / "t.xlsx").posts == [
        Post("007", "", ("NA", "null"), "2020-03-04 00:00:00")
    ]


def test_bare_quotes_merge_no_rows(write):
    rows = 'id\ttext\ttag\na\t"Moss\tmoss\nb\tA core of 5"\tpeat\n'
    assert tags_of(Corpus.read(write("a.tsv", rows))) == {("a", ""): ["moss"], ("b", ""): ["peat"]}


def test_short_tags_with_spaces_between_are_a_doubt(write):
    with pytest.raises(MauiError, match="several with spaces between"):
        Corpus.read(write("a.csv", "id,tags\na,moss peat\nb,fen moss\nc,peat\n"))
    assert len(Corpus.read(write("b.csv", "id,tags\na,gene flow\nb,sea ice\n")).labels) == 2


def test_a_user_does_not_agree_with_their_own_name_in_capitals(write):
    corpus = Corpus.read(write("a.csv", "id,user,tag\na,Bo,moss\na,bo,moss\n"))
    assert corpus.taggers == {"a": {"Bo"}}


def test_a_doi_and_a_url_keep_their_columns(write, tmp_path):
    rows = [{"id": "a", "doi": "10.1/a", "url": "u.org"}, {"id": "b", "doi": "10.1/b"}]
    rows = [row | {"tags": ["moss"]} for row in rows]
    Corpus.read(write("a.jsonl", rows)).write(tmp_path / "b.jsonl")
    assert list(map(json.loads, (tmp_path / "b.jsonl").read_text().splitlines())) == rows


def test_a_damaged_old_workbook_names_its_cause(write):
    with pytest.raises(MauiError, match=r"a\.xls: a damaged .* save it as \.xlsx"):
        Corpus.read(write("a.xls", b"\xd0\xcf\x11\xe0" + bytes(600)))


@pytest.mark.parametrize(
    ("written", "texts"),
    [
        ('"A ""dry""\nfen"\t"<urn:x:1>"\n"A\tbog"\t"<urn:x:2>"\n', ['A "dry"\nfen', "A\tbog"]),
        ('"Dry fen\t<urn:x:1>\nBog, 5"\t<urn:x:2>\n', ['"Dry fen', 'Bog, 5"']),
    ],
)
def test_short_texts_may_be_quoted_or_hold_stray_quotes(write, written, texts):
    corpus = Corpus.read(write("a.tsv", written))
    assert list(corpus.sources.values()) == texts
    assert [post.tags for post in corpus.posts] == [("urn:x:1",), ("urn:x:2",)]
