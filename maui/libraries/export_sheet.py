"""A sheet with a record in each row, as databases and reference managers export them."""

from collections.abc import Collection, Sequence
from functools import cache

from maui.libraries.entries import Addition, Fields, Format, Layout
from maui.libraries.sheet import Sheet
from maui.libraries.tag_cells import BETWEEN_KEYWORDS, as_list, guess_separator, split_cell

_WITH_SEMICOLONS = (
    *("author keywords", "author_keywords", "manual tags", "automatic tags", "de"),
    *("index keywords", "keywords plus", "id"),
)
_EMBASE = {"embase link", "embase accession id", "pui", "author names"}  # which uses commas
LAYOUT = Layout(
    id=["id", "key", "eid", "ut (unique wos id)", "ut (unique id)", "pmid", "pui"],
    title=["title", "article title", "document title", "item title", "primary_title"],
    abstract=["abstract", "abstract note", "abstractnote", "abstract_text"],
    tags=["tags", "author keywords", "author_keywords", "manual tags", "keywords", "keyword"],
    path=["file attachments"],
    url=["url", "link"],
    notes=["notes"],
)
# Its column ID holds Keywords Plus.
_WEB_OF_SCIENCE = Layout(["ut"], ["ti"], ["ab"], ["de"], doi=["di"])
LANDMARKS = (*LAYOUT.title, *LAYOUT.abstract, "ti", "ab")
OWN_TAGS = "own-keywords"  # the column of a copy for the keywords that a person added


def layout_of(names: Collection[str]) -> Layout | None:
    """None unless there is a column of titles or of abstracts."""
    layouts = (LAYOUT, _WEB_OF_SCIENCE)
    return next((own for own in layouts if set(names) & {*own.title, *own.abstract}), None)


class ExportSheet(Format):
    MARKS_KEYWORDS = False

    def __init__(self, sheet: Sheet, separator: str | None) -> None:
        self._sheet, self._told, self.broken = sheet, separator, sheet.broken
        names, layout = sheet.names, layout_of(sheet.names) or LAYOUT
        # Where a column says that they are the authors', plain "Keywords" are a database's.
        tags = [name for name in layout.tags if name in names][:1]
        self.layout = layout._replace(tags=[*tags, *(n for n in names if n.startswith(OWN_TAGS))])
        self.records = [{name: [str(cell)] for name, cell in row.items()} for _, row in sheet.rows]
        self._separator = cache(self._guess)

    def _guess(self, name: str) -> str:
        if name == "author keywords" and _EMBASE.intersection(self._sheet.names):
            return ","
        if name in _WITH_SEMICOLONS or name.startswith(OWN_TAGS):
            return ";"
        cells = (row.get(name) for _, row in self._sheet.rows)
        plain = [cell for cell in cells if isinstance(cell, str) and as_list(cell) is None]
        return guess_separator(plain, self._sheet.path)

    def keywords(self, record: Fields, named: Sequence[str] | None) -> list[str]:
        keywords: list[str] = []
        for name in named or self.layout.tags:
            for cell in record.get(name, ()):
                if (items := as_list(cell)) is not None:
                    keywords += map(str, items)
                elif (separator := self._told or self._separator(name)) == ";":
                    keywords += super().keywords({name: [cell]}, [name])
                elif separator == "," and not self._told and '"' not in cell:
                    keywords += BETWEEN_KEYWORDS.split(cell)
                else:
                    keywords += split_cell(cell, separator)
        return keywords

    def files(self, record: Fields, names: Sequence[str]) -> list[str]:
        return [path.strip() for cell in super().files(record, names) for path in cell.split(";")]

    def with_keywords(self, additions: Sequence[Addition]) -> str | bytes:
        by_line = dict(zip((number for number, _ in self._sheet.rows), additions, strict=True))
        own = {n: [k for k in a.keywords if k not in a.suggested] for n, a in by_line.items()}
        columns = {
            additions[0].mark: {n: list(addition.suggested) for n, addition in by_line.items()}
        }
        return self._sheet.with_columns(columns | ({OWN_TAGS: own} if any(own.values()) else {}))
