"""Read JATS, which PubMed Central uses, Elsevier's XML, and the TEI that GROBID writes."""

import html
from collections.abc import Iterator

from lxml import etree

from maui.documents.paper import Paper, one_line
from maui.errors import DocumentError

_BLOCKS = {"p", "title", "head", "sec", "div", "caption", "list-item", "item", "figDesc", "def"}
_BLOCKS |= {"para", "simple-para", "section-title", "break"}
_SKIPPED = {
    *("ref-list", "listBibl", "table", "table-wrap-foot", "label", "object-id", "uri", "ptr"),
    *("disp-formula", "inline-formula", "formula", "math", "tex-math", "code", "note"),
    *("supplementary-material", "permissions", "cross-ref", "cross-refs", "bibliography"),
}


_GAPS = {
    "inline-formula",
    "formula",
    "math",
    "cross-ref",
    "cross-refs",
}  # the words on either side are not adjacent


def parse_xml(data: bytes, name: str) -> etree._Element:
    """No DTD is loaded and no entity resolved, so a file can reach no other file or host."""
    parser = etree.XMLParser(resolve_entities=False, no_network=True, load_dtd=False)
    try:
        return etree.fromstring(data.lstrip(b" \t\r\n"), parser)
    except etree.XMLSyntaxError as error:
        raise DocumentError(
            f"{name}: the XML is broken ({error.msg}). Download it again."
        ) from None


def read_publisher_xml(data: bytes, name: str) -> Paper:
    root = parse_xml(data, name)
    if _name(root) == "TEI":
        paths = ("titleStmt/title", "profileDesc/abstract", "keywords/term", "text/body")
    elif root.find(".//{*}head/{*}title") is not None and "elsevier" in str(root.nsmap):
        paths = ("head/title", "head/abstract", "keywords/keyword", "body")
    elif len(articles := list(root.iter("{*}article"))) == 1:
        root = articles[0]
        paths = (
            "article-meta/title-group/article-title",
            "article-meta/abstract",
            "article-meta/kwd-group/kwd",
            "body",
        )
    else:
        raise DocumentError(
            f"{name}: XML with the root <{_name(root)}>, not one article in JATS, TEI or "
            "Elsevier's XML. Use the paper's PDF, or save each article as a file of its own."
        )
    titles, abstracts, keywords, bodies = (
        [_text(found) for found in root.iterfind(".//{*}" + path.replace("/", "/{*}"))]
        for path in paths
    )
    subtitles = map(_text, root.iterfind(".//{*}article-meta/{*}title-group/{*}subtitle"))
    title = ": ".join([*titles[:1], *subtitles])
    return Paper("".join(bodies[:1]), title, "\n\n".join(abstracts), keywords)


def _name(element: etree._Element) -> str:
    return element.tag.rpartition("}")[2] if isinstance(element.tag, str) else ""


def _text(element: etree._Element) -> str:
    paragraphs = "".join(_pieces(element)).split("\0")
    return "\n\n".join(filter(None, map(one_line, paragraphs)))


def _pieces(element: etree._Element) -> Iterator[str]:
    """Text in reading order, with NUL between paragraphs."""
    yield element.text or ""
    for child in element:
        name = _name(child)
        if isinstance(child, etree._Entity):
            character = html.unescape(child.text or "")  # the DTDs borrow HTML's names
            yield " " if character == child.text else character
        elif name in _SKIPPED or "bibr" in (child.get("ref-type"), child.get("type")):
            yield " … " if name in _GAPS or name not in _SKIPPED else " "
        elif name:
            yield from ["\0", *_pieces(child), "\0"] if name in _BLOCKS else _pieces(child)
        yield child.tail or ""
