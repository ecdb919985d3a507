"""Write a phrase as people would write it as a tag."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Mapping, Sequence

from maui.resources.table import Table
from maui.resources.wikipedia.table import WikipediaTable

_SAMPLE = 24  # occurrences to look at
_WORD = re.compile(r"[^\s\-‐‑–_]+")
_RUNNING_TEXT = re.compile(r"(?<![\w-])[a-zà-ÿ]{5}|\b(?:is|are|was|were|we|has|have|that)\b")
_SENTENCE_END = re.compile(r"(?:\A|[.!?:\n\r])\W*\Z")
_CONTEXT = 40


def name_test(tables: Mapping[str, Table]) -> Callable[[str], bool | None]:
    wikipedia = tables.get(WikipediaTable.KIND)
    return wikipedia.is_name if isinstance(wikipedia, WikipediaTable) else lambda word: None


def spell(
    text: str,
    spans: Sequence[tuple[int, int]],
    label: str | None,
    is_name: Callable[[str], bool | None],
) -> str:
    """Choose among the phrase's forms in the text, and drop capitals that only its place gave it.

    `label` is how taggers wrote it, if any has. `is_name` tells whether a word usually has a
    capital, or None if that is not known.
    """
    if not spans:
        return str(label)
    spans = spans[:: len(spans) // _SAMPLE + 1]
    forms = [text[start:end] for start, end in spans]
    lowered = Counter(map(str.lower, forms))
    wording = label.lower() if label and label.lower() in lowered else lowered.most_common(1)[0][0]
    if 5 * forms.count(wording) >= lowered[wording]:
        return _tidy(wording)

    casings = Counter(form for form in forms if form.lower() == wording)
    form = casings.most_common(1)[0][0]
    if form.istitle() and form.isalpha() and is_name(form) is False:
        return _tidy(wording)  # an ordinary word, although this text has it in names
    places = [span for span, other in zip(spans, forms, strict=True) if other == form]
    in_prose = [start for start, end in places if _in_running_text(text, start, end)]
    mid_sentence = any(not _SENTENCE_END.search(text[max(s - 8, 0) : s]) for s in in_prose)

    def recase(word: re.Match[str]) -> str:
        written = word[0]
        if mid_sentence or (in_prose and word.start()) or not written.isalpha() or len(written) < 2:
            return written
        if written.istitle():
            return written if is_name(written) else written.lower()
        shouted = written.isupper() and not in_prose and is_name(written) is False
        return written.lower() if shouted and len(written) > 3 else written

    return _tidy(_WORD.sub(recase, form))


def _in_running_text(text: str, start: int, end: int) -> bool:
    """In a title or a heading every word may have a capital, so there a capital tells nothing."""
    before = text[max(start - _CONTEXT, 0) : start].rpartition("\n")[2].partition(" ")[2]
    after = text[end : end + _CONTEXT].partition("\n")[0]
    return bool(_RUNNING_TEXT.search(before) or _RUNNING_TEXT.search(after))


def _tidy(form: str) -> str:
    if not form.isascii():
        form = unicodedata.normalize("NFKC", form).replace("\N{SOFT HYPHEN}", "")
    return " ".join(form.split()).replace("- ", "-").removesuffix("'s").removesuffix("’s")
