"""Read the concepts of a plain list, or of Annif's TSV and CSV."""

import csv
import io
import re
from collections import defaultdict
from pathlib import Path

from maui.errors import MauiError
from maui.support.messages import counted, listed, log
from maui.text.compounds import URI
from maui.text.language import short_code
from maui.vocabulary.concepts import Concept

_LABEL = r"\blabel[_ -]?(?=[a-z]{2,3}(?![a-z]))"  # before a language's code
_HEADER = re.compile(rf"^(?=.*\buri\b).*{_LABEL}", re.I | re.M)
_NUMBERED = re.compile(r"(\d+)[ \t]+(\S.*)")  # as in Java Maui's text vocabularies


def read_list(text: str, path: Path, language: str) -> list[Concept]:
    if header := _HEADER.search(text[:5000]):
        return _by_language(text[header.start() :], language)
    numbered = enumerate(map(str.strip, text.splitlines()), 1)
    lines = {number: line for number, line in numbered if line and not line.startswith("# ")}
    with_uri = [number for number, line in lines.items() if URI.search(line)]
    is_note = not any(URI.match(lines[number].lstrip('"')) for number in with_uri)
    if (is_note and 2 * len(with_uri) < len(lines)) or not with_uri:
        if notes := [lines.pop(number) for number in with_uri]:
            log.warning(f"{path}: took {counted(len(notes), 'line')} for no label: {listed(notes)}")
        return _labels(list(lines.values()))
    # Above the first URI is a title or a header.
    return _by_uri({n: line for n, line in lines.items() if n >= with_uri[0]}, path)


def _labels(lines: list[str]) -> list[Concept]:
    numbered = [found for line in lines if (found := _NUMBERED.fullmatch(line))]
    if len(numbered) == len(lines) > 1:
        return [Concept(found[2].split("\t")[0], notation=found[1]) for found in numbered]
    return [Concept(line.split("\t")[0].strip()) for line in lines]


def _separator(line: str) -> str:
    return next((mark for mark in "\t;," if mark in line), "\t")


def _cells(line: str, separator: str) -> list[str]:
    try:
        return next(csv.reader([line], delimiter=separator, strict=True))
    except csv.Error:  # its quotes are part of a label
        return line.split(separator)


def _by_uri(lines: dict[int, str], path: Path) -> list[Concept]:
    """A URI, a label, and perhaps a notation. A repeated URI gives alternative labels."""
    by_uri: dict[str, list[list[str]]] = defaultdict(list)
    separator = _separator(next(iter(lines.values())))
    for number, line in lines.items():
        cells = [cell.strip() for cell in _cells(line, separator)]
        uris = [cell.strip("<>") for cell in cells if URI.fullmatch(cell)]
        names = [cell for cell in cells if not URI.fullmatch(cell)]
        if uris:  # with no label, it is deprecated
            by_uri[uris[0]].append(names or [""])
        elif any(cells) and not line.startswith("#"):
            raise MauiError(
                f"{path}, line {number}: a label with no URI. Write <uri><TAB>label on each line."
            )
    return [
        Concept(first[0], uri, tuple(names[0] for names in others), "".join(first[1:2]))
        for uri, (first, *others) in by_uri.items()
    ]


def _by_language(text: str, language: str) -> list[Concept]:
    """The columns uri, notation, and label_en or its like for each language."""
    rows = csv.reader(io.StringIO(text, newline=""), delimiter=_separator(text.splitlines()[0]))
    names = [re.sub(_LABEL, "label_", name.strip().lower()) for name in next(rows)]
    concepts = []
    for cells in rows:
        row = {name: cell.strip() for name, cell in zip(names, cells, strict=False) if cell.strip()}
        labels = {short_code(n[6:]): cell for n, cell in row.items() if n.startswith("label_")}
        if labels and row.get("uri", "uri").lower() != "uri":  # one with no label is deprecated
            uri, notation = row["uri"].strip("<>"), row.get("notation", "")
            concepts.append(Concept(labels.get(language, ""), uri, (), notation, (), (), labels))
    return concepts
