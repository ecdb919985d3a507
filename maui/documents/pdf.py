"""Read a PDF's text layer."""

import re
import threading
from collections import Counter
from contextlib import closing
from itertools import islice, pairwise

import pypdfium2 as pdfium

from maui.documents.paper import Paper
from maui.documents.tex_glyphs import mended_glyphs
from maui.errors import DocumentError
from maui.text.words import MAX_CHARACTERS

MAX_PAGES = 10_000
_PDFIUM = threading.Lock()  # it must never be entered by two threads
_EDGE_LINES = 3
_MOST_IN_A_SCAN = 2000  # letters
_BROKEN = re.compile(r"[-\x02\ufffe\xad](?:\n|(?<!-))(?=([^\W\d_]+))")
_PARTING = "\ud800"  # half a character, which no decoded text holds
_PUNCTUATION = re.compile(r"[.,;:()]")
_WORD_END = re.compile(r"[^\W\d_]+\Z")
_LINE_NUMBERS = (re.compile(r"^(\d{1,5})(?:\s+|$)"), re.compile(r"(?:^|\s)(\d{1,5})$"))
_COVER_PHRASE = re.compile(
    r"general rights|take[ -]?down (?:policy|notice)|download(?:ed)? date|date deposited"
    r"|citation for (?:the )?(?:published|this) (?:version|item|paper)|to cite this version"
    r"|deposited in|self-archived|this version is available|terms of use|permanent link"
    r"|link to publication|document version|version of record|is an? (?:author|accepted)"
    r"|open access archive|hal id|stable url|your use of the jstor|see discussions, stats"
    r"|all content following this page|follow this and additional works|recommended citation"
)

Page = list[str]


def read_pdf(data: bytes, name: str) -> Paper:
    # PDFium would salvage what it can from a truncated file, and say nothing.
    end = data.rfind(b"%%EOF")
    if end < 0 or len(data[end:].rstrip(b"\0\r\n ")) > 4096:
        raise DocumentError(f"{name}: the PDF is truncated. Download or copy it again.")
    try:
        with _PDFIUM, closing(pdfium.PdfDocument(data)) as document:
            pages, title = _extract(document, name)
    except pdfium.PdfiumError as error:
        if error.err_code in (pdfium.raw.FPDF_ERR_PASSWORD, pdfium.raw.FPDF_ERR_SECURITY):
            raise DocumentError(
                f"{name}: the PDF is encrypted. Save a copy without its password."
            ) from None
        raise DocumentError(f"{name}: the PDF is damaged. Download or export it again.") from None

    heading = "\n".join(pages[0][title]) if pages else ""
    if heading:
        pages[0][title] = [""]
    pages = _without_running_heads(list(map(_without_line_numbers, pages)))
    body = _mended("\n".join(line for page in pages for line in page))
    # A scan may still have a little text: a download stamp, or a cover.
    letters = list(islice(filter(str.isalpha, (heading + body)[:100_000]), _MOST_IN_A_SCAN + 1))
    if len(letters) <= min(20 * (len(pages) - 1), _MOST_IN_A_SCAN):
        raise DocumentError(
            f"{name}: the PDF has no text layer, so it is probably a scan. "
            "Add one with OCR, for example with ocrmypdf."
        )
    return Paper(body, _mended(heading))


def _extract(document: pdfium.PdfDocument, name: str) -> tuple[list[Page], slice]:
    """The lines of each page, and which lines of the first are the title."""
    pages: list[Page] = []
    title, size = slice(0, 0), 0
    for number in range(len(document)):
        with closing(document[number]) as page, closing(page.get_textpage()) as layer:
            size += layer.count_chars()
            if len(document) > MAX_PAGES or size > MAX_CHARACTERS:
                raise DocumentError(
                    f"{name}: past the limit of {MAX_PAGES:,} pages or "
                    f"{MAX_CHARACTERS:,} characters. Split it."
                )
            text = layer.get_text_range()
            if number == 0 and len(document) > 1 and _is_cover(text):
                continue
            if not pages:
                title = _largest_lines(layer, _lines(text))
            pages.append([line.strip() for line in _lines(mended_glyphs(text))])
    return pages, title


def _lines(page: str) -> list[str]:
    """Each with its end. PDFium puts a mark, and no line break, where a hyphen ends a line."""
    for end in "\n\x02\ufffe":
        page = page.replace(end, end + _PARTING)
    return page.split(_PARTING)


def _is_cover(page: str) -> bool:
    """The sheet that a repository puts in front of a paper."""
    words = page.lower().split()
    return len(words) < 500 and len(set(_COVER_PHRASE.findall(" ".join(words)))) >= 2


def _type_size(layer: pdfium.PdfTextPage, index: int) -> float:
    """0 unless the character is upright. Its box would differ between roman and italic."""
    matrix = pdfium.raw.FS_MATRIX()
    if index < 0 or not pdfium.raw.FPDFText_GetMatrix(layer, index, matrix):
        return 0
    is_upright = abs(matrix.b) < 0.1 * abs(matrix.a)
    return abs(pdfium.raw.FPDFText_GetFontSize(layer, index) * matrix.d) * is_upright


def _largest_lines(layer: pdfium.PdfTextPage, lines: list[str]) -> slice:
    """The run of upright lines in the largest type that is long enough to be a title."""
    heights, offset = [], 0
    for line in lines:
        index = pdfium.raw.FPDFText_GetCharIndexFromTextIndex(
            layer, offset + len(line.rstrip()) // 2
        )
        while line.strip() and index > 0 and not layer.get_text_range(index, 1).strip():
            index -= 1  # PDFium makes up its spaces, and they have no size
        heights.append(_type_size(layer, index))
        offset += len(line)

    usual = sorted(heights)[len(heights) // 2]
    for start in sorted(range(len(lines)), key=lambda row: -round(heights[row])):
        if heights[start] < 1.15 * usual or not heights[start]:
            break
        while start and abs(heights[start - 1] / heights[start] - 1) < 0.12:
            start -= 1
        end = start + 1
        while end < len(lines) and abs(heights[end] / heights[start] - 1) < 0.12:
            end += 1
        if 4 <= len(" ".join(lines[start:end]).split()) <= 40:
            return slice(start, end)
    return slice(0, 0)


def _without_line_numbers(page: Page) -> Page:
    for pattern in _LINE_NUMBERS:
        # Only a line's two ends can match, and searching all of it takes long.
        ends = (line if len(line) < 14 else f"{line[:6]}_{line[-6:]}" for line in page)
        numbers = [int(found[1]) for line in ends if (found := pattern.search(line))]
        counting = sum(b - a == 1 for a, b in pairwise(numbers))
        if counting >= max(4, len(page) / 3):
            # A number alone on its line must not leave a paragraph break behind.
            return [rest for line in page if (rest := pattern.sub("", line)) or not line]
    return page


def _without_running_heads(pages: list[Page]) -> list[Page]:
    """Drop the lines that recur at the top or bottom of pages, whatever their numbers."""

    def edges(page: Page) -> dict[int, str]:
        rows = [*range(len(page))[:_EDGE_LINES], *range(len(page))[-_EDGE_LINES:]]
        return {row: re.sub(r"[\d\s]+", "", page[row]) for row in rows if page[row]}

    at_edges = list(map(edges, pages))
    pages_with = Counter(line for edge in at_edges for line in set(edge.values()))
    least = 2 if len(pages) <= 5 else 3
    return [
        [line for row, line in enumerate(page) if row not in edge or pages_with[edge[row]] < least]
        for page, edge in zip(pages, at_edges, strict=True)
    ]


def _mended(text: str) -> str:
    """Join the words that a line's end broke. A compound keeps its hyphen."""
    written = set(_PUNCTUATION.sub(" ", " ".join(set(text.split())).lower()).split())

    def mend(broken: re.Match[str]) -> str:
        start = _WORD_END.search(text[max(broken.start() - 30, 0) : broken.start()])
        if not start or broken[1][0].isupper() != start[0].isupper():
            return "-"
        head, tail = start[0].lower(), broken[1].lower()
        both_words = min(len(head), len(tail)) > 3 and head in written and tail in written
        is_compound = head + tail not in written and (both_words or f"{head}-{tail}" in written)
        return "-" if is_compound else ""

    return _BROKEN.sub(mend, text).replace("\ufffe", "-")
