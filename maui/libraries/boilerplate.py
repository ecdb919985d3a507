"""Take publishers' notices and section labels out of an abstract. In doubt, words stay."""

import re

_YEAR = r"(?:19|20)\d\d\b"
_DATE = rf"(?={_YEAR}(?! (?!by |the )[a-z]))"  # as against "2000 chicks"
_CLAIM = rf"(?:\(?(?:Crown )?Copyright:? *(?:©|\([cC]\)|{_DATE})|[©Ⓒ]|\([cC]\) ?{_DATE})"
_OPENING = re.compile(rf"{_CLAIM} ?(?:{_YEAR})?")
# A notice is made of names and these words. Any other is the abstract's own.
_NOTICE_WORDS = (
    "a|al|all|an|and|as|authors?|behalf|by|de|der|et|exclusive|for|für|its|licen[cs]ee?|of|on|part"
    "|published|reserved|rights|the|to|trading|under|und"
)
_PROSE = re.compile(rf"(?<=\s)(?!(?:{_NOTICE_WORDS})\b)[a-z]")
_NOTICE_END = re.compile(r"(?<! [A-Z])\.|\b(?:Ltd|Inc|LLC|GmbH|Authors?(?:\(s\))?)(?![a-z.(])")
_SENTENCE_START = r"(?:\A|(?<=[.!?\])\n])) ?"
_CLOSING = re.compile(
    rf"[©Ⓒ] ?{_YEAR}|[\[(]?ABSTRACT (?:FROM|TRUNCATED)|\(Psyc(?:INFO|Info) Database"
    rf"|{_SENTENCE_START}(?:{_CLAIM}|All rights reserved|This article is protected by copyright"
    r"|This is an open[- ]access article|Graphical [Aa]bstract(?! ?[a-z])"
    r"|(?P<doubtful>Published by [A-Z]))"
)
_NOTICE_CHARACTERS = 700  # EBSCO's is the longest
_PART = (
    r"abstract|summary|background|context|introduction|purposes?|aims?|objectives?|hypothesis|scope"
    r"|rationale|importance|(?:study |research )?design|materials?|methods?|methodology|approach"
    r"|setting|patients|participants|subjects|interventions?|measurements|measures"
    r"|(?:main )?outcomes?(?: measures?)?|data (?:sources|extraction|synthesis)|study selection"
    r"|(?:main |key |principal )?(?:results?|findings|conclusions?)|level of evidence"
    r"|discussion|value|interpretation|(?:clinical )?(?:significance|relevance)|originality"
    r"|(?:research )?limitations|(?:practical |social )?implications"
    r"|case (?:presentation|report)|trial registration|funding"
)
_LABEL = re.compile(
    rf"(?:\A|(?<=[.!?\n])) ?(?=[A-Z])(?i:(?:{_PART})(?:(?: ?[/&,] ?|,? and )(?:{_PART}))*)"
    r"(?: ?:| [–—-] |\n|\.(?= [A-Z])) ?"
)


def without_boilerplate(abstract: str) -> str:
    text = abstract[_opening_end(abstract) :].lstrip(" ,\n")
    return _LABEL.sub(" ", text[: _closing_start(text)]).strip()


def _opening_end(text: str) -> int:
    """After the last full stop or company name that comes before any prose."""
    if not (claim := _OPENING.match(text)):
        return 0
    prose = _PROSE.search(text, claim.end(), _NOTICE_CHARACTERS)
    ends = _NOTICE_END.finditer(text, claim.end(), prose.start() if prose else _NOTICE_CHARACTERS)
    return max((end.end() for end in ends), default=claim.end())


def _closing_start(text: str) -> int:
    for notice in _CLOSING.finditer(text, max(len(text) - _NOTICE_CHARACTERS, 0)):
        first_sentence = text[notice.start() :].partition(". ")[0]
        if not (notice["doubtful"] and _PROSE.search(first_sentence)):
            return notice.start()
    return len(text)
