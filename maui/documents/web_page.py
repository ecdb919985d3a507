"""Read an article from its web page, without the site around it."""

import logging
import warnings
from string import ascii_lowercase, ascii_uppercase

from lxml import etree, html

from maui.documents.paper import Paper, one_line

with warnings.catch_warnings(action="ignore"):  # about proxies, which we never use
    import trafilatura

logging.getLogger("trafilatura").setLevel(logging.CRITICAL)

_NAMES = "concat(' ', @class, ' ', @id, ' ')"
_LOWER_NAMES = f"translate({_NAMES}, '{ascii_uppercase}', '{ascii_lowercase}')"
_NOT_THE_ARTICLE = (
    "//nav | //script | //style | //math | //*[@role='navigation' or @role='doc-bibliography'] | "
    f"//*[self::ol or self::ul or self::section][contains({_LOWER_NAMES}, 'references ')]"
)


def read_web_page(text: str) -> Paper:
    try:
        page = html.document_fromstring(
            text.encode(), html.HTMLParser(encoding="utf-8", huge_tree=True)
        )
    except etree.ParserError:  # nothing but comments and space
        return Paper("")
    for element in page.xpath(_NOT_THE_ARTICLE):
        element.drop_tree()
    for table in page.xpath("//table[.//td[.//p or string-length(.) > 200]]"):  # layout, not data
        for part in table.iter("table", "tbody", "tr", "td"):
            part.tag = "div"
    for paragraph in list(
        page.iter("p")
    ):  # on a short page, trafilatura would break lines at these
        etree.strip_tags(paragraph, "a", "b", "i", "u", "em", "strong", "sub", "span")
    for block in page.iter("h1", "h2", "h3", "h4", "p"):
        block.tail = f"\n{block.tail or ''}"  # or a heading would run into its paragraph

    def meta(*names: str) -> list[str]:
        found = ((tag.get("name", "").lower(), tag.get("content", "")) for tag in page.iter("meta"))
        return [content for name, content in found if name in names and content.strip()]

    headings = [element.text_content() for element in page.xpath("(//h1)[1] | //head/title")]
    titles = [*meta("citation_title", "dc.title"), *filter(str.strip, reversed(headings)), ""]
    marked = [
        e.text_content() for e in page.xpath(f"//body//*[contains({_LOWER_NAMES}, ' abstract ')]")
    ]
    title, abstract = one_line(titles[0]), one_line([*meta("citation_abstract"), *marked, ""][0])
    keywords = meta("citation_keywords", "citation_keyword")

    extracted = trafilatura.extract(page, include_comments=False, include_tables=False) or ""
    paragraphs = [line for line in extracted.splitlines() if one_line(line) != title]
    body = "\n\n".join(
        line for line in paragraphs if len(line) < 40 or one_line(line) not in abstract
    )
    return Paper(body, title, abstract, keywords)
