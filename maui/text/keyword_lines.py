"""Find the keywords that a paper prints.

They help when tagging. Training and evaluation mask them, or they would measure copying.
"""

import re
from collections.abc import Iterator

# Searching for these fragments is far quicker than running the pattern over a whole text.
_CLUES = (
    "eyword",
    "EYWORD",
    "ey word",
    "ey Word",
    "ey-word",
    "EY WORD",
    "ndex Terms",
    "NDEX TERMS",
    "ots-cl",
    "ots cl",
    "as clave",
    "as-chave",
    "le chiave",
    "sselw",
)
_LABEL = re.compile(
    r"[*_]*(?:additional )?(?:key[ -]?words?(?: and phrases)?|index terms|mots[- ]cl[ée]f?s"
    r"|palabras clave|palavras-chave|parole chiave|schlüsselw(?:örter|orte))\b"
    r"[*_ \xa0]*(?P<mark>[:—–.-]*)[*_]*",
    re.IGNORECASE,
)
_HEADING = re.compile(
    r"\s*(?:[\dI]+\.?\s|#|(?:abstract|introduction|background|summary)\b)", re.IGNORECASE
)
_SENTENCE_END = re.compile(r"(?<=\w\w)\.(?:\s|$)")
_SEPARATORS = ",;·•|/"
_LONGEST = 600


def keyword_lines(text: str) -> list[tuple[int, int]]:
    """The spans of the printed keyword lists, each with its label, in order."""
    spans: list[tuple[int, int]] = []
    for at in sorted(at for clue in _CLUES if clue in text for at in _places(text, clue)):
        label = _LABEL.search(text, max(at - 14, 0), at + 40)
        if (
            label
            and label.start() <= at
            and (not spans or at >= spans[-1][1])
            and _is_label(text, label)
        ):
            spans.append(
                (
                    label.start(),
                    label.end() + _list_length(text[label.end() : label.end() + _LONGEST]),
                )
            )
    return spans


def unwanted_part(text: str, start: int, end: int, language: str) -> tuple[int, int]:
    """Of a list, what gives no tag: the word "Keywords", or all of a translation."""
    label = _LABEL.match(text, start)
    if label and language == "en" and not re.search("key|index", label[0], re.IGNORECASE):
        return start, end
    return label.span() if label else (start, start)


def mask_keywords(text: str) -> str:
    """The text with blank lines where its keywords were, and every other character in its place."""
    pieces, done = [], 0
    for start, end in keyword_lines(text):
        pieces += [text[done:start], "\n" * (end - start)]
        done = end
    return "".join([*pieces, text[done:]])


def _places(text: str, clue: str) -> Iterator[int]:
    at = -1
    while (at := text.find(clue, at + 1)) >= 0:
        yield at


def _is_label(text: str, label: re.Match[str]) -> bool:
    """As against a sentence about keywords."""
    before = text[max(label.start() - 8, 0) : label.start()].rstrip(" \t#")
    starts_line = not before or before[-1] in "\r\n"
    capital = not label[0].islower()
    if set(label["mark"]) & set(":—"):
        return starts_line or capital
    line = text[label.end() : label.end() + 120].partition("\n")[0]
    items = re.split(f"[{_SEPARATORS}]", line)
    is_list = len(items) > 2 and all(len(item.split()) <= 4 for item in items[:3])
    return starts_line and capital and (not line.strip() or is_list)


def _list_length(rest: str) -> int:
    """A list may be wrapped over lines, or have a keyword on each."""
    length = len(rest) - len(rest.lstrip())
    lines = rest[length:].splitlines(keepends=True)
    one_a_line = "\n" in rest[:length] and bool(lines) and not set(lines[0]) & set(_SEPARATORS)
    previous = ""
    for line in lines:
        words = line.strip()
        if one_a_line:
            belongs = 0 < len(words.split()) <= 5
        else:
            goes_on = words[:1].islower() or previous[-1:] in f"{_SEPARATORS}-"
            is_list = sum(map(words.count, _SEPARATORS)) * 4 >= len(words.split()) > 0
            belongs = bool(words) and (goes_on or is_list)
        if not belongs or (previous and _HEADING.match(line)):
            break
        if end := _SENTENCE_END.search(line):
            return length + end.end()
        length, previous = length + len(line), words
    return length
