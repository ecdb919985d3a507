"""Find what punctuation does not divide: addresses, and the names of chemicals.

Both are rare, so cheap clues say where to look, and a pattern runs only there.
"""

import re
from collections.abc import Iterable, Iterator

Span = tuple[int, int]

_ADDRESS_CLUES = ("://", "www.", "@", "doi:", ".org", ".com", ".edu", ".gov", ".net")
_LONGEST_ADDRESS = 300
_ADDRESS = re.compile(
    r"(?:\w+://|www\.|doi: ?10\.)\S+"
    r"|[\w.+{},-]+@[\w-]+(?:\.[\w-]+)+"  # Ag@SiO2 is a particle, with no dot
    r"|(?<![\w.])[a-z][\w.-]*\.(?:org|com|edu|gov|net)\b(?:/\S*)?"
)

_LOCANT = r"(?:\d{1,2}[A-Za-z]?|[A-Za-zα-ω])['′’]{0,2}"
_LOCANTS = rf"{_LOCANT}(?:,{_LOCANT})+"
_BRACKETED = r"[(\[][\w,'′ +‐-]{1,40}[)\]]"
# Each of these is matched at a mark that stands between two words, with no space beside it.
_CHEMICAL = re.compile(
    # 2,4-dichlorophenol
    rf"(?:(?<=(?<![^\W_])\w)|(?<=(?<![^\W_])\d\w))['′’]{{0,2}}(?:,{_LOCANT})+[‐–(\[-](?=\w)"
    rf"|(?<=\d)['′’]{{1,2}}[‐-](?=\w)"  # 5'-UTR
    rf"|[‐-]?{_BRACKETED}[‐-]?(?=\w)"  # benzo[a]pyrene
    rf"|(?<=[a-z])\((?:[IV]{{1,3}}|(?:{_LOCANTS}-|{_LOCANT}-)?[a-z][\w ‐-]{{3,40}})\)"  # iron(III)
)


def addresses(text: str) -> Iterator[Span]:
    for clue in _ADDRESS_CLUES:
        at = 0
        while (at := text.find(clue, at)) >= 0:
            before = text[max(at - _LONGEST_ADDRESS, 0) : at + 1].split()[-1]
            found = _ADDRESS.search(text, at + 1 - len(before), at + _LONGEST_ADDRESS)
            if found and found.start() <= at < found.end():
                yield found.span()
                at = found.end()
            else:
                at += 1


def chemical_joints(text: str, marks: Iterable[int]) -> Iterator[Span]:
    """The stretches, each from one of `marks`, whose punctuation lies inside a name."""
    return (found.span() for at in marks if (found := _CHEMICAL.match(text, at)))
