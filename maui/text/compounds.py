"""Find what punctuation does not divide: addresses, and the names of chemicals.

Both are rare, so cheap clues say where to look, and a pattern runs only there.
"""

import re
from collections.abc import Iterable, Iterator

Span = tuple[int, int]

URI = re.compile(r"<[^\s<>]+>|(?:https?://|urn:)\S+", re.IGNORECASE)
_ADDRESS_CLUES = ("://", "@", "doi:")
_LONGEST_ADDRESS = 300
_ADDRESS = re.compile(
    r"(?:\w+://|doi: ?10\.)\S+"
    r"|[\w.+{},-]+@[\w-]+(?:\.[\w-]+)+"  # Ag@SiO2 is a particle, with no dot
)
_DOMAINS = "org com edu gov net info eu uk de fr ca au nl ch it es jp cn ru se fi no dk at be br nz"
HOST = re.compile(rf"www\..*|[a-z][\w.]*\.(?:{'|'.join(_DOMAINS.split())})")
_LEAD, _REST = re.compile(r"[\w.-]+\Z"), re.compile(r"[\w.-]{1,300}(?:/\S{0,300})?")

_LOCANT = r"(?:\d{1,2}[A-Za-z]?|[A-Za-zα-ω])['′’]{0,2}"
_LOCANTS = rf"{_LOCANT}(?:,{_LOCANT})+"
_BRACKETED = r"[(\[][\w,.'′ +‐-]{1,40}[)\]]"
# Each of these is matched at a mark that stands between two words, with no space beside it.
_CHEMICAL = re.compile(
    # 2,4-dichlorophenol
    rf"(?:(?<=(?<![^\W_])\w)|(?<=(?<![^\W_])\d\w))['′’]{{0,2}}(?:,{_LOCANT})+[‐–(\[-](?=\w)"
    rf"|(?<=\d)['′’]{{1,2}}[‐-](?=\w)"  # 5'-UTR
    rf"|(?<=[RSEZ])(?:,\d*[RSEZ])*\)[‐-](?=\w)"  # (2S,3R)-butanediol
    rf"|\*[‐-](?=\w)"  # C*-algebra
    rf"|(?<=(?i:poly))\([\w ‐-]{{3,40}}\)"
    rf"|[‐-]?{_BRACKETED}[‐-]?(?=\w)"  # benzo[a]pyrene
    rf"|(?<=[a-z])\((?:[IV]{{1,3}}|(?:{_LOCANTS}-|{_LOCANT}-)?[a-z][\w ‐-]{{3,40}})\)"  # iron(III)
)


def addresses(text: str, hosts: Iterable[int]) -> Iterator[Span]:
    """`hosts` are where words start that look like a host's name."""
    for at in hosts:
        lead, rest = _LEAD.search(text, max(at - 60, 0), at), _REST.match(text, at)
        yield lead.start() if lead else at, rest.end() if rest else at
    for clue in _ADDRESS_CLUES:
        at = 0
        while (at := text.find(clue, at)) >= 0:
            before = text[max(at - _LONGEST_ADDRESS, 0) : at + 1].rsplit(None, 1)[-1]
            found = _ADDRESS.search(text, at + 1 - len(before), at + _LONGEST_ADDRESS)
            if found and found.start() <= at < found.end():
                yield found.span()
                at = found.end()
            else:
                at += 1


def chemical_joints(text: str, marks: Iterable[int]) -> Iterator[Span]:
    """The stretches, each from one of `marks`, whose punctuation lies inside a name."""
    return (found.span() for at in marks if (found := _CHEMICAL.match(text, at)))
