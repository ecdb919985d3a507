"""Whether reading an export takes time in proportion to its records."""

import io
import json
import tempfile
import time
from pathlib import Path
from statistics import median

import openpyxl
import xlwt

from maui import Library

ABSTRACT = "Moss grows well in the wet fens of the north, and less so in dry years. " * 12
RECORDS = {
    "a.bib": (
        "",
        "@misc{{k{n}, title={{Moss {n}}}, abstract={{{text}}}, keywords={{a, b}}}}\n",
        "",
    ),
    "a.ris": ("", "TY  - JOUR\nTI  - Moss {n}\nAB  - {text}\nKW  - a\nER  - \n", ""),
    "a.nbib": ("", "PMID- {n}\nTI  - Moss {n}\nAB  - {text}\nOT  - a\n\n", ""),
    "tagged.txt": ("FN x\nVR 1.0\n", "PT J\nTI Moss {n}\nAB {text}\nDE a\nER\n\n", "EF"),
    "tabbed.txt": ("PT\tTI\tAB\tDE\n", "J\tMoss {n}\t{text}\ta\n", ""),
    "a.csv": ("Title,Abstract,Author Keywords\n", 'Moss {n},"{text}",a\n', ""),
    "pubmed.xml": (
        "<PubmedArticleSet>",
        "<PubmedArticle><MedlineCitation><Article><ArticleTitle>{text}</ArticleTitle></Article>"
        "</MedlineCitation></PubmedArticle>",
        "</PubmedArticleSet>",
    ),
    "endnote.xml": (
        "<xml><records>",
        "<record><abstract>{text}</abstract></record>",
        "</records></xml>",
    ),
}


def content(name, size):
    rows = [["Title", "Abstract"], *([f"Moss {n}", ABSTRACT] for n in range(size))]
    if name in RECORDS:
        head, record, tail = RECORDS[name]
        return (
            head + "".join(record.format(n=n, text=ABSTRACT) for n in range(size)) + tail
        ).encode()
    if name == "a.json":
        return json.dumps([{"title": title, "abstract": text} for title, text in rows[1:]]).encode()
    book = xlwt.Workbook() if name == "a.xls" else openpyxl.Workbook()
    sheet = book.add_sheet("a") if name == "a.xls" else book.active
    for number, row in enumerate(rows):
        for column, cell in enumerate(row):
            sheet.write(number, column, cell) if name == "a.xls" else sheet.cell(
                number + 1, column + 1, cell
            )
    book.save(file := io.BytesIO())
    return file.getvalue()


def seconds(path):
    """To read it, and to make a tagged copy."""
    start = time.process_time()
    library = Library(path)
    library.tagged(dict.fromkeys(library.sources(), ("moss", "fens")))
    return time.process_time() - start


def main():
    with tempfile.TemporaryDirectory() as folder:
        for name in (*RECORDS, "a.json", "a.xlsx", "a.xls"):
            path, times = Path(folder, name), []
            for size in (2000, 20_000):
                path.write_bytes(content(name, size))
                times.append(median(seconds(path) for _ in range(3)))
            print(
                f"{name}: 2,000 in {times[0]:.2f} s; 20,000 in {times[1] / times[0]:.1f} times that"
            )


if __name__ == "__main__":
    main()
