"""PubMed's XML and EndNote's."""

import re
from collections.abc import Sequence
from copy import deepcopy
from typing import ClassVar

from lxml import etree

from maui.documents.publisher_xml import parse_xml
from maui.libraries.entries import Addition, Fields, Format, Layout

_DECLARATION = re.compile(r"\A\s*<\?xml[^>]*\?>\s*")


class _XmlRecords(Format):
    RECORDS: ClassVar[str]
    PATHS: ClassVar[dict[str, str]]  # by field

    def __init__(self, text: str, name: str, separator: str | None) -> None:
        # The text is decoded already, whatever it declares.
        self._declaration = "".join(_DECLARATION.findall(text))
        self._root = parse_xml(text[len(self._declaration) :].encode(), name)
        paths = {field: etree.XPath(path) for field, path in self.PATHS.items()}
        self.broken, self.records = [], []
        for element in self._root.xpath(self.RECORDS):
            record: Fields = {
                field: ["".join(found.itertext()) for found in path(element)]
                for field, path in paths.items()
            }
            self.records.append(record)

    def with_keywords(self, additions: Sequence[Addition]) -> str:
        tree = deepcopy(self._root.getroottree())
        for element, addition in zip(tree.xpath(self.RECORDS), additions, strict=True):
            if not addition.is_empty:
                self._add(element, addition)
        return self._declaration + etree.tostring(tree, encoding="unicode")

    def _add(self, record: etree._Element, addition: Addition) -> None:
        raise NotImplementedError


class PubmedXml(_XmlRecords):
    RECORDS = "//MedlineCitation | //BookDocument"
    PATHS: ClassVar = {
        "pmid": "PMID",
        "articletitle": "Article/ArticleTitle | ArticleTitle",
        "booktitle": "Book/BookTitle",
        "abstracttext": "Article/Abstract/AbstractText | Abstract/AbstractText",
        "otherabstract": "OtherAbstract[1]/AbstractText",
        "keyword": "KeywordList[not(@Owner) or @Owner='NOTNLM']/Keyword",
        "descriptorname": "MeshHeadingList/MeshHeading/DescriptorName",
        "doi": "../PubmedData/ArticleIdList/ArticleId[@IdType='doi']",
        "generalnote": "GeneralNote",
    }
    layout = Layout(
        ["pmid"],
        ["articletitle", "booktitle"],
        ["abstracttext", "otherabstract"],
        ["keyword"],
        notes=["generalnote"],
    )

    def _add(self, record: etree._Element, addition: Addition) -> None:
        if addition.keywords:
            keywords = etree.SubElement(record, "KeywordList", Owner="NOTNLM")
            for keyword in addition.keywords:
                etree.SubElement(keywords, "Keyword").text = keyword
        if addition.note:
            etree.SubElement(record, "GeneralNote").text = addition.note


class EndnoteXml(_XmlRecords):
    RECORDS = "/xml/records/record"
    PATHS: ClassVar = {
        "title": "titles/title",
        "keyword": "keywords/keyword",
        "pdf-urls": "urls/pdf-urls/url",
        "url": "urls/related-urls/url | urls/web-urls/url",
        "doi": "electronic-resource-num",
        **{name: name for name in ("rec-number", "abstract", "notes", "research-notes")},
    }
    layout = Layout(
        ["rec-number"], tags=["keyword"], path=["pdf-urls"], notes=["notes", "research-notes"]
    )

    def keywords(self, record: Fields, named: Sequence[str] | None) -> list[str]:
        return [line for cell in super().keywords(record, named) for line in cell.splitlines()]

    def _add(self, record: etree._Element, addition: Addition) -> None:
        def part(name: str) -> etree._Element:
            found = record.find(name)
            return etree.SubElement(record, name) if found is None else found

        for keyword in addition.keywords:
            etree.SubElement(part("keywords"), "keyword").text = keyword
        if addition.note:
            notes = part("research-notes")
            line_end = "\n" if "".join(notes.itertext()) else ""
            etree.SubElement(notes, "style").text = line_end + addition.note
