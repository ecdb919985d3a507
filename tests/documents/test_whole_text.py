"""No word is lost, doubled or broken."""

import io

import docx
import pytest
from docx.oxml import parse_xml
from fpdf import FPDF

from maui import MauiError, read_document
from maui.documents.tex_glyphs import mended_glyphs

from pdfs import pdf

BODY = ["Abstract", *["Moss grows well in the wet fens of the north."] * 4]


@pytest.mark.parametrize(
    ("drawn", "meant"),
    [
        ("G¨odel and Poincar´e, na¨ıve", "Gödel and Poincaré, naïve"),
        ("a sti☛ ☞eld in tra✍c", "a stiff field in traffic"),
        ("e\x1bective \x1dow", "effective flow"),
        ("Crohn´s `own' view ☞ here", "Crohn´s `own' view ☞ here"),
    ],
)
def test_texs_accents_and_ligatures(drawn, meant):
    assert mended_glyphs(drawn) == meant


def test_a_pdfs_accents_are_mended(write):
    assert read_document(write("a.pdf", pdf([["G¨odel numbers"]]))) == "Gödel numbers"


def test_a_title_keeps_its_italic_line_and_its_subtitle(write):
    (document := FPDF()).add_page()
    lines = [("", 20, "Peat is held by"), ("I", 20, "mats of Sphagnum fuscum and sedges")]
    lines += [("", 12, "a study of three fens"), *(("", 9, line) for line in BODY)]
    for row, (style, size, line) in enumerate(lines):
        document.set_font("Times", style, size)
        document.text(10, 20 + 9 * row, line)
    title, subtitle, *_ = filter(
        None, read_document(write("a.pdf", bytes(document.output()))).split("\n")
    )
    assert (title, subtitle) == ("Peat is held by mats of Sphagnum fuscum and sedges", lines[2][2])


def test_a_repositorys_cover_is_not_the_paper(write):
    cover = ["The Fenland College Digital Store", "General rights", "Take down policy", "x", "y"]
    content = pdf([cover, ["Moss in poor fens", *BODY]], cover[0])
    text = read_document(write("a.pdf", content))
    assert (text.startswith("Moss in poor fens"), "Fenland" in text) == (True, False)


ELSEVIER = """<r xmlns:ce="http://www.elsevier.com/xml/common/dtd"><article><head>
<ce:title>Moss</ce:title><ce:abstract><ce:simple-para>It grows.</ce:simple-para></ce:abstract>
</head><body><ce:para>In fens.</ce:para><ce:para>Slowly.</ce:para></body></article></r>"""
JATS = """<article><front><article-meta><title-group>
<article-title>Moss<break/>growth</article-title>
<subtitle>a study</subtitle></title-group></article-meta></front></article>"""


@pytest.mark.parametrize(
    ("name", "source", "expected"),
    [
        ("a.tex", r"\texttt{aa} \textsf{bb} \mbox{cc} \hyperref[x]{dd} \Citet{x}", "aa bb cc dd"),
        ("a.xml", ELSEVIER, "Moss It grows. In fens. Slowly."),
        ("b.xml", JATS, "Moss growth: a study"),
        ("a.md", "".join(f"{'  ' * n}- x\n" for n in range(30)), " ".join("x" * 30)),
    ],
)
def test_markup_keeps_every_word(write, name, source, expected):
    assert " ".join(read_document(write(name, source)).split()) == expected


def test_markdown_too_deep_is_read_or_refused(write):
    front = "---\ntitle: " + "[" * 2000 + "]" * 2000 + "\n---\nMoss"
    assert read_document(write("a.md", front)).endswith("Moss")
    with pytest.raises(MauiError, match="too deeply"):
        read_document(write("b.md", ">" * 500 + " Moss"))


def test_a_text_box_and_a_moved_passage_come_once(write):
    names = 'xmlns="http://schemas.openxmlformats.org/wordprocessingml/2006/main" '
    names += 'xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006"'
    box, moved = "<txbxContent><p><r><t>Box</t></r></p></txbxContent>", "<r><t>Moved</t></r>"
    document = docx.Document()
    for inner in (
        f"<r><mc:Choice>{box}</mc:Choice><mc:Fallback>{box}</mc:Fallback></r>",
        f"<moveFrom>{moved}</moveFrom><moveTo>{moved}</moveTo>",
    ):
        document.element.body.append(parse_xml(f"<p {names}>{inner}</p>"))
    document.save(file := io.BytesIO())
    assert read_document(write("a.docx", file.getvalue())).split() == ["Box", "Moved"]
