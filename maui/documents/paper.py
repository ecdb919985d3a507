"""What the readers of marked-up formats produce, and how it becomes text."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass

from maui.text.keyword_lines import keyword_lines

_LIGATURE = re.compile("[ﬀ-ﬆ]")
_REFERENCES_HEADING = re.compile(
    r"[\dIVX.\s]*(?:references?(?: and notes| cited| list)?|bibliography|(?:literature|works) cited"
    r"|références(?: bibliographiques)?|bibliographie|literatur(?:verzeichnis)?|referencias"
    r"|referências|bibliograf[ií]a)[:.]?",
    re.IGNORECASE,
)
_ABSTRACT = re.compile(
    r"^(?:Abstract|ABSTRACT|A B S T R A C T|a b s t r a c t)\b[.:]?", re.MULTILINE
)
_FRONT = 3000  # characters
_YEAR = re.compile(r"(?:1[89]|20)(?<!\w..)\d\d[a-z]?\b")  # a leading \b would slow the search
_STRETCH = 600  # characters: a few references


@dataclass(frozen=True)
class Paper:
    body: str
    title: str = ""
    abstract: str = ""
    keywords: Sequence[str] = ()

    def text(self) -> str:
        """The title, the abstract, the keywords and the body, without its reference lists."""
        keywords = "; ".join(filter(None, map(one_line, self.keywords)))
        parts = [one_line(self.title), self.abstract, keywords and f"Keywords: {keywords}"]
        parts.append(without_references(_without_byline(self.body) if self.title else self.body))
        text = "\n\n".join(filter(None, map(str.strip, parts))).replace("\N{SOFT HYPHEN}", "")
        return _LIGATURE.sub(lambda ligature: unicodedata.normalize("NFKC", ligature[0]), text)


def one_line(text: str) -> str:
    return " ".join(text.split())


def _without_byline(body: str) -> str:
    """Drop the authors, addresses and masthead above the abstract."""
    abstract = _ABSTRACT.search(body, 0, _FRONT)
    if not abstract or keyword_lines(above := body[: abstract.start()]):
        return body
    # A subtitle stays too: names and addresses are mostly capitals.
    lines = (line.split() for line in above.splitlines() if "@" not in line)
    prose = (
        " ".join(line) for line in lines if 2 * sum(w[0].islower() for w in line) > len(line) > 2
    )
    return "\n".join([*prose, body[abstract.end() :]])


def without_references(body: str) -> str:
    """A list ends where the text stops looking like one, so appendices and later chapters stay."""
    stretches = _stretches(body)
    looks = [_reference_likeness(stretch) for stretch in stretches]
    kept, in_list = [], False
    for place, stretch in enumerate(stretches):
        if _is_heading(stretch):
            in_list = True
            continue
        unheaded = 2 * place > len(stretches) and looks[place : place + 3] == [2, 2, 2]
        # One odd stretch, such as a page's footer, does not end a list.
        in_list = unheaded or (in_list and (looks[place] > 0 or 2 in looks[place + 1 : place + 2]))
        if not in_list:
            kept.append(stretch)
    return "".join(kept)


def _stretches(body: str) -> list[str]:
    """Runs of whole lines. A heading of references stands alone."""
    stretches = [""]
    for line in body.splitlines(keepends=True):
        if _is_heading(line):
            stretches += [line, ""]
        elif len(stretches[-1]) >= _STRETCH:
            stretches.append(line)
        else:
            stretches[-1] += line
    return [stretch for stretch in stretches if stretch]


def _is_heading(line: str) -> bool:
    return len(line) < 50 and bool(_REFERENCES_HEADING.fullmatch(line.strip()))


def _reference_likeness(stretch: str) -> int:
    """0 for prose, 1 for what may be references, 2 for what surely is: years among names."""
    years = len(_YEAR.findall(stretch))
    if not years:
        return 0
    words = stretch.split()
    names = sum(not word[0].islower() for word in words) / len(words)
    return (names > 0.3) + (names > 0.45 and years * _STRETCH >= 1.5 * len(stretch))
