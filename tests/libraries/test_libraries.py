import re

import bibtexparser
import pytest
import rispy
from hypothesis import given
from hypothesis import strategies as st

from maui import Corpus, Library, MauiError
from maui.libraries.attachments import local_path

BIB = r"""% My library
@string{topic = "evolution"}
@article{same,
  Title = {Noise in {Y}east: 50% of caf\'{e}s},
  abstract = "Genes \& cells.",
  Keywords = {gene flow, NA},
  odd = {kept {as} it is},
}
@book{same, title = {Dopamine and reward}}
@misc(, title = {Carbon in forests}, keywords = topic)
@comment{jabref-meta: databaseType:bibtex;}
"""
RIS = (
    "TY  - JOUR\r\nTI  - Noise in yeast\r\nAB  - Genes and cells.\r\n"
    "KW  - gene flow\r\nKW  - NA\r\n"
    "ZZ  - odd\r\nER  - \r\n\r\nTY  - BOOK\r\nT1  - Dopamine and reward\r\nER  - \r\n"
)


def tags_of(path):
    return {post.document: list(post.tags) for post in Corpus.read(path).posts}


def test_bibtex_is_a_corpus(write, caplog):
    caplog.set_level("INFO")
    path = write("a.bib", BIB)
    assert tags_of(path) == {"same": ["gene flow", "NA"], "entry#3": ["evolution"]}
    assert Corpus.read(path).sources["same"] == "Noise in Yeast: 50% of cafés\n\nGenes & cells."
    assert "3 entries: 0 with full text, 1 with an abstract, 2 with a title only" in caplog.text


@pytest.mark.parametrize(
    "content", ["\N{BOM}" + RIS, RIS.replace("\n", ""), RIS.replace("KW  -", "KW -")]
)
def test_ris_is_a_corpus_whatever_its_name(write, content):
    assert tags_of(write("export.txt", content)) == {"entry#1": ["gene flow", "NA"]}


def test_keywords_separated_by_spaces(write):
    cells = ["yeast lab_a 2020", "yeast lab_b noise", "cells lab_a noise", "gene flow, drift"]
    path = write(
        "a.bib", "".join(f"@misc{{k{n}, keywords={{{cell}}}}}\n" for n, cell in enumerate(cells))
    )
    assert (tags_of(path)["k0"], tags_of(path)["k3"]) == (
        ["yeast", "lab_a", "2020"],
        ["gene flow", "drift"],
    )
    Library(path).write_tagged(copy := path.with_name("b.bib"), {"k0": ["cell cycle"]})
    assert "{yeast lab_a 2020 cell_cycle}" in copy.read_text()
    assert tags_of(copy) == tags_of(path)


@pytest.mark.parametrize(
    "field",
    [
        "Snapshot:files/7/page.html:text/html;Full Text:files/7/a_b.pdf:application/pdf",
        "Full Text:/home/other/Zotero/files/7/a_b.pdf:application/pdf",
        r"Full Text:C\:\\Zotero\\files\\7\\a_b.pdf:application/pdf",
        ":files/7/a_b.pdf:PDF",
        r":C$\backslash$:/Mendeley/files/7/a{\_}b.pdf:pdf",
        ":{unrooted}/files/7/a_b.pdf:pdf",
        r"web:http\://example.org/a.pdf:PDF;files/7/a_b.pdf",
    ],
)
def test_the_attached_pdf_is_found(write, tmp_path, field):
    write("files/7/page.html", "<p>snapshot</p>")
    attached = write("files/7/a_b.pdf", "")
    field = field.replace("{unrooted}", str(tmp_path).lstrip("/"))
    (source,) = (
        Library(write("a.bib", f"@misc{{a, title={{T}}, file={{{field}}}}}")).sources().values()
    )
    assert source.file.samefile(attached)


def test_an_unreadable_attachment_gives_way_to_the_abstract(write, caplog):
    write("good.txt", "Full text")
    write("bad.pdf", "")
    entries = (
        f"@misc{{{n}, title={{Title}}, keywords={{x}}, file={{:{n}:x}}}}"
        for n in ("good.txt", "bad.pdf")
    )
    assert dict(Corpus.read(write("a.bib", "\n".join(entries))).texts()) == {
        "good.txt": "Full text",
        "bad.pdf": "Title",
    }
    assert "bad.pdf: not a PDF" in caplog.text


@pytest.mark.parametrize(("name", "content"), [("a.bib", BIB), ("a.ris", RIS)])
def test_a_tagged_copy_only_adds_and_its_additions_are_not_human_tags(maui, write, name, content):
    original = write(name, content)
    once, twice = original.with_stem("once"), original.with_stem("twice")
    assert (
        maui("tag", original, "-o", once).code == maui("tag", once, "-o", twice, "-k", 7).code == 0
    )
    remaining = iter(twice.read_bytes())
    assert all(byte in remaining for byte in original.read_bytes())
    assert tags_of(twice) == tags_of(original)
    first, second, *_ = Library(twice).entries.values()
    assert (first.added.count("yeast"), second.added.count("dopamine")) == (1, 1)

    if name == "a.ris":
        assert "dopamine" in rispy.loads(twice.read_text())[1]["keywords"]
    else:
        assert "yeast" in bibtexparser.parse_string(twice.read_text()).entries[0]["Keywords"]
    assert maui("tag", original, "-o", original).code == 1
    assert original.read_bytes() == content.encode()


def test_a_tag_has_one_spelling_throughout_a_copy(write):
    original = write("a.bib", "@misc{a, keywords={E-Books}}\n@misc{b,}\n@misc{c,}\n@misc{d,}")
    tags = {"b": ["e-book", "maps"], "c": ["ebooks", "map"], "d": ["maps"]}
    Library(original).write_tagged(copy := original.with_stem("b"), tags)
    added = [entry.added for entry in Library(copy).entries.values()]
    assert added == [[], ["E-Books", "maps"], ["E-Books", "maps"], ["maps"]]


@given(st.lists(st.text("ab C+#&%$_{}\\,;é@=\"'", min_size=1), max_size=4))
def test_no_tag_can_break_a_library(tmp_path_factory, tags):
    (original := tmp_path_factory.mktemp("library") / "a.bib").write_text(BIB)
    library = Library(original)
    library.write_tagged(copy := original.with_stem("b"), dict.fromkeys(library.entries, tags))
    assert tags_of(copy) == tags_of(original)


@pytest.mark.parametrize(
    ("name", "broken", "line"),
    [
        ("a.bib", "@misc{bad, title={open\n", 2),
        ("a.bib", "@misc{bad, title={Fens}\n keywords={peat}}\n", 2),
        ("a.ris", "TY  - JOUR\nTI  - Fens\n", 4),
        ("a.ris", "TI  - Fens\nER  - \n", 5),
    ],
)
def test_a_broken_entry_is_named_and_copied_and_the_rest_are_tagged(
    maui, write, name, broken, line
):
    good = "@misc{a, title={Moss}}\n" if name == "a.bib" else "TY  - JOUR\nTI  - Moss\nER  - \n"
    original = write(name, good + broken + good)
    run = maui("tag", original, "-o", copy := original.with_stem("b"))
    assert (run.code, f"{name}, line {line}: " in run.err) == (1, True)
    assert [entry.added for entry in Library(copy).entries.values()] == [["moss"], ["moss"]]
    assert broken in copy.read_text()


def test_an_empty_library_is_refused(write):
    with pytest.raises(MauiError, match="holds no records"):
        Library(write("a.bib", "% nothing"))


@pytest.mark.parametrize(
    ("fields", "keywords"),
    [
        ("keywords = {{Soils, Acid},peat}", ["Soils, Acid", "peat"]),
        ("keywords = {fen, bog; 2,4-D}", ["fen", "bog", "2,4-D"]),
        ("% by Ann\n keywords = {fen, bog},\n year = 2020", ["fen", "bog"]),
        ("keywords = {fen, bog},\n % checked\n", ["fen", "bog"]),
        ("keywords = {Physics - Optics and Lasers}", ["Physics - Optics and Lasers"]),
        ("author_keywords = {fen, poor; bog}, keywords = {Soils}", ["fen, poor", "bog"]),
        ("keywords = {Soils}, source = {Scopus}", []),
        ('keywords = "fen" # {, bog}, annote = {mine}', ["fen", "bog"]),
    ],
)
def test_peoples_keywords_are_read_whole_and_a_copy_keeps_them(write, fields, keywords):
    original = write("a.bib", "".join(f"@misc{{k{n},\n {fields}}}\n" for n in range(3)))
    new = ["new moss", "1,4-dioxane"]
    Library(original).write_tagged(copy := original.with_stem("b"), {"k0": new})
    for path, added in ((original, []), (copy, new)):
        entry = Library(path).entries["k0"]
        assert (entry.keywords, entry.added) == (keywords, added)
    assert len(re.findall(r"\s keywords =|, keywords =", copy.read_text())) == 3


def test_the_mark_survives_zotero(write):
    """Its BibTeX.js drops unknown fields, cuts keywords at commas, and keeps annote as a note."""
    original = write("a.bib", "@misc{a, title={Moss}, keywords={mine}}")
    Library(original).write_tagged(copy := original.with_stem("b"), {"a": ["fen", "soils, acid"]})
    (entry,) = bibtexparser.parse_string(copy.read_text()).entries
    tags = re.split(r"\s*[,;]\s*", re.sub("[{}]", "", entry["keywords"]))
    exported = (
        f"@misc{{a, keywords={{{', '.join(tags)}}}, annote={{old}}, annote={{{entry['annote']}}}}}"
    )
    assert Library(write("c.bib", exported)).keywords() == {"a": ["mine"]}


def test_one_stray_byte_spoils_nothing_else(write):
    content = "@misc{a, title={Gödel and café crème}, keywords={naïve}}\n".encode()
    original = write("a.bib", content + b"@misc{b, title={Don\x92t}}")
    Library(original).write_tagged(copy := original.with_stem("b"), {"a": ["Gödel"]})
    assert "keywords={naïve, Gödel}" in copy.read_text("utf-8")
    assert Library(copy).titles()["a"] == "Gödel and café crème"


@pytest.mark.parametrize(
    ("name", "content", "file"),
    [
        ("a.bib", "@misc{a, file={:a.txt:}}\n@Comment{jabref-meta: fileDirectory:p;}", "p/a.txt"),
        ("a.ris", "TY  - JOUR\nL1  - internal-pdf://7/a.txt\nER  - \n", "My.Data/PDF/7/a.txt"),
        ("a.ris", "TY  - JOUR\nL1  - file:///C:/My%20Papers/a.txt\nER  - \n", "My Papers/a.txt"),
        ("a.csv", "Key,Title,File Attachments\nK,T,/old/storage/K/a.txt\n", "storage/K/a.txt"),
    ],
)
def test_attachments_are_found_and_never_overwritten(maui, write, name, content, file):
    attached, library = write(file, "Moss"), write(name, content)
    assert [source.file for source in Library(library).sources().values()] == [attached]
    assert "is one of the inputs" in maui("tag", library, "-o", attached).err
    assert attached.read_text() == "Moss"


def test_a_windows_drive_keeps_no_slash_before_it():
    assert str(local_path("file:///C:/a%20b.pdf")) == "C:/a b.pdf"
