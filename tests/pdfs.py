"""Made-up PDFs."""

import textwrap

from fpdf import FPDF

REFERENCES = [
    f"{n}. Zorblatt A, Quimby B, Vex C ({1990 + n}) Zorblatt Studies. J Zorblatt Res {n}: 1-9."
    for n in range(1, 25)
]


def pdf(pages, title=None, password=None):
    document = FPDF()
    if password:
        document.set_encryption(owner_password="owner", user_password=password)
    for number, lines in enumerate(pages):
        document.add_page()
        for row, line in enumerate(lines):
            document.set_font("Helvetica", size=20 if number == 0 and line == title else 9)
            document.text(10, 15 + 6 * row, line)
    return bytes(document.output())


def as_pdf(title, paragraphs):
    lines = [line for p in paragraphs for line in textwrap.wrap(p, 100)] + [
        "References",
        *REFERENCES,
    ]
    pages = [
        ["Zorblatt Letters, volume 3", *lines[n : n + 20], f"Page {n}"]
        for n in range(0, len(lines), 20)
    ]
    pages[0].insert(1, title[:50])
    return pdf(pages, title[:50])
