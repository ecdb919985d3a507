import gzip
import io
import zipfile

import docx
import pytest

from maui import MauiError, read_document
from maui.documents import office
from maui.documents.paper import without_references

from pdfs import REFERENCES, as_pdf, pdf


def as_docx(title, paragraphs):
    document = docx.Document()
    document.add_paragraph(title, "Title")
    for paragraph in [*paragraphs, "References", *REFERENCES]:
        document.add_paragraph(paragraph)
    document.save(file := io.BytesIO())
    return file.getvalue()


def each(tag, texts):
    return "".join(f"<{tag}>{text}</{tag}>" for text in texts)


def as_jats(title, paragraphs):
    return (
        "<article><front><journal-meta><journal-title>Zorblatt</journal-title></journal-meta>"
        f"<article-meta><title-group><article-title>{title}</article-title></title-group>"
        f"<abstract><p>{paragraphs[1]}</p></abstract></article-meta></front><body>"
        f'{each("p", paragraphs[2:])}<p><xref ref-type="bibr">Zorblatt</xref></p></body>'
        f"<back><ref-list>{each('ref', REFERENCES)}</ref-list></back></article>"
    )


def as_tei(title, paragraphs):
    return (
        '<TEI xmlns="http://www.tei-c.org/ns/1.0"><teiHeader><fileDesc><titleStmt>'
        f"<title>{title}</title></titleStmt></fileDesc></teiHeader><text><body>"
        f"{each('p', paragraphs)}</body><back>{each('bibl', REFERENCES)}</back></text></TEI>"
    )


def as_html(title, paragraphs):
    return (
        "<!DOCTYPE html><html><head><title>Zorblatt Press</title><script>zorblatt()</script></head>"
        f"<body><nav>Zorblatt home</nav><article><h1>{title}</h1>{each('p', paragraphs)}"
        f'<ol class="references">{each("li", REFERENCES)}</ol></article></body></html>'
    )


def as_latex(title, paragraphs):
    body = "\n\n".join(paragraphs).replace("%", r"\%")
    return (
        f"\\documentclass{{zorblatt}}\\title{{{title}}}\\author{{Zorblatt}}\n\\begin{{document}}"
        f"\\maketitle % zorblatt\n{body} $zorblatt$ \\cite[p. 2]{{zorblatt}}\\label{{zorblatt}}"
        "\\begin{thebibliography}{9}\\bibitem{a} Zorblatt\\end{thebibliography}\\end{document}"
    )


def as_markdown(title, paragraphs):
    blocks = [
        *paragraphs,
        "```\nzorblatt()\n```",
        "[more](http://zorblatt.example)",
        "## References",
    ]
    return f"---\ntitle: {title}\nauthor: Zorblatt\n---\n" + "\n\n".join([*blocks, *REFERENCES])


FORMATS = {
    "a.pdf": as_pdf,
    "a.docx": as_docx,
    "a.nxml": as_jats,
    "a.tei.xml": as_tei,
    "a.html": as_html,
    "a.tex": as_latex,
    "a.md": as_markdown,
}


@pytest.mark.parametrize("name", FORMATS)
def test_every_format_gives_the_paper_and_nothing_else(write, bundled, papers, name):
    title, *paragraphs = papers["yeast-networks"].strip().split("\n\n")
    text = read_document(write(name, FORMATS[name](title, paragraphs)))
    assert text.startswith(title[:50].strip())
    assert "general solution" in " ".join(text.split())
    assert "zorblatt" not in text.lower()
    tags = {tag.tag for tag in bundled.tag(text, 5)}
    assert len(tags & {tag.tag for tag in bundled.tag(papers["yeast-networks"], 8)}) >= 4


def test_content_counts_for_more_than_the_name(write):
    content = pdf([["Yeast grows."]])
    for path in (
        write("download", content),
        write("a.txt", content),
        write("a.pdf.gz", gzip.compress(content)),
    ):
        assert read_document(path) == "Yeast grows."


def test_a_pdfs_broken_words_and_line_numbers(write):
    lines = [
        "Gene regu-",
        "lation in a small-",
        "world network.",
        "A small-world graph.",
        "It grows.",
        "So.",
    ]
    text = read_document(write("a.pdf", pdf([[f"{n} {line}" for n, line in enumerate(lines, 11)]])))
    assert (
        " ".join(text.split())
        == "Gene regulation in a small-world network. A small-world graph. It grows. So."
    )


def test_ligatures_and_entities_are_mended(write):
    jats = '<!DOCTYPE article SYSTEM "j.dtd">'
    jats += "<article><body><p>ﬁtness of caf&eacute;s</p></body></article>"
    assert read_document(write("a.xml", jats)) == "fitness of cafés"


@pytest.mark.parametrize(
    ("name", "source", "expected"),
    [
        ("a.tex", r"At \url{http://a.org/x%20y} \href{a%20b}{is} \verb|%| yeast.", "At is yeast."),
        (
            "a.tex",
            r"\newcommand{\sys}{Spanner}\sys: CO$_2$, $k$-means \iffalse old \fi",
            "Spanner: CO2, k-means",
        ),
        ("a.tex", "It costs 5$.\n\nYeast $x$ grows.", "It costs 5 . Yeast grows."),
        ("a.html", "<p>On <i>gene</i> flow and CO<sub>2</sub></p>", "On gene flow and CO2"),
        (
            "a.html",
            "<p>Yeast.</p><table><tr><td><p>Dopamine.</p></td></tr></table>",
            "Yeast. Dopamine.",
        ),
    ],
)
def test_markup_neither_hides_nor_splits_words(write, name, source, expected):
    assert " ".join(read_document(write(name, source)).split()) == expected


def test_what_follows_a_reference_list_stays(papers):
    chapter = papers["reward-learning"]
    body = "\n".join(["Contents", "References", chapter, "References", *REFERENCES, chapter])
    assert without_references(body).count("Zorblatt") < 20
    assert without_references(body).count("Learning rates were twice as high") == 2


def zipped(members):
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return file.getvalue()


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("scan.pdf", pdf([[], []]), "no text layer.*OCR"),
        ("locked.pdf", pdf([["Yeast"]], password="secret"), "encrypted"),
        ("cut.pdf", pdf([["Yeast"]])[:-100], "truncated"),
        ("odd.pdf", b"%PDF-1.4\nnothing\n%%EOF", "damaged"),
        ("text.pdf", "yeast", "not a PDF file"),
        ("cut.docx", as_docx("Yeast", [])[:-100], "broken archive"),
        ("odd.docx", zipped({"word/document.xml": "<"}), "broken archive"),
        ("a.odt", zipped({"content.xml": ""}), "unknown format"),
        ("a.rtf", r"{\rtf1 yeast}", "unknown format"),
        ("a.png", b"\x89PNG\r\n\x1a\n" + bytes(50), "unknown format"),
        ("cut.xml", "<article><body>", "broken"),
        ("feed.xml", "<rss/>", "not one article"),
        ("cut.txt.gz", gzip.compress(b"yeast" * 99)[:-9], "damaged"),
        ("loop.tex", r"\input{loop}", "includes itself"),
    ],
    ids=lambda value: value if isinstance(value, str) and "." in value else "",
)
def test_a_bad_file_is_refused_with_its_cause(write, name, content, cause):
    with pytest.raises(MauiError, match=f"{name}: .*{cause}"):
        read_document(write(name, content))


def test_the_limit_holds_after_unpacking(write, monkeypatch):
    monkeypatch.setattr(office, "MAX_UNPACKED_BYTES", 10**6)
    with pytest.raises(MauiError, match="limit of 1 MB"):
        read_document(write("a.docx", zipped({"word/document.xml": bytes(2 * 10**6)})))


def test_xml_loads_no_other_file(write):
    secret = write("secret.txt", "classified").as_uri()
    jats = f'<!DOCTYPE article [<!ENTITY x SYSTEM "{secret}">]>'
    jats += "<article><body>yeast &x;</body></article>"
    assert read_document(write("a.xml", jats)) == "yeast"


def test_latex_includes_files_from_its_own_folder_only(write, tmp_path, caplog):
    secret = write("paper-private/secret.tex", "classified")
    write("paper/parts/one.tex", "yeast")
    (tmp_path / "paper/link.tex").symlink_to(secret)
    source = (
        rf"\input{{parts/one}} \input{{../paper-private/secret}} \include{{{secret}}} \input link"
    )
    assert read_document(write("paper/main.tex", source)) == "yeast"
    assert caplog.text.count("left out its input") == 3
