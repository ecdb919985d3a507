"""Write a phrase as people would write it as a tag."""

import re
import unicodedata
from collections.abc import Mapping, Sequence

from maui.resources.keywords import KeywordsTable
from maui.resources.table import Table
from maui.resources.wikipedia.table import WikipediaTable
from maui.text.compounds import Span
from maui.text.language import Language

_SAMPLE = 24  # occurrences to look at
_WORD = re.compile(r"[^\s\-‐‑–_/]+")
_RUNNING_TEXT = re.compile(r"(?<![\w-])[a-zà-ÿ]{5}|\b(?:is|are|was|were|we|has|have|that)\b")
_SENTENCE_END = re.compile(r"(?:\A|[.!?:\n\r])\W*\Z")
_CONTEXT = 40
_LONGEST_ACRONYM = 4  # among words that nothing else is known about


class Speller:
    def __init__(self, language: Language, tables: Mapping[str, Table]) -> None:
        self._stop_words = language.stop_words
        self._tables = list(tables.values())

    def spell(self, text: str, spans: Sequence[Span], label: str | None) -> str:
        """Choose among the phrase's forms in the text, and drop capitals that only its place gave.

        `label` is how taggers wrote it, if any has.
        """
        if not spans:
            return str(label)
        spans = spans[:: len(spans) // _SAMPLE + 1]
        forms = [text[start:end] for start, end in spans]
        lowered = [form.lower() for form in forms]
        wording = label.lower() if label and label.lower() in lowered else _commonest(lowered)
        if 5 * forms.count(wording) >= lowered.count(wording):
            return _tidy(wording)

        places = [span for span, form in zip(spans, forms, strict=True) if form.lower() == wording]
        in_prose = [span for span in places if _in_running_text(text, *span)]
        inside = [(s, e) for s, e in in_prose if not _SENTENCE_END.search(text[max(s - 8, 0) : s])]
        chosen = inside or in_prose or places
        form = _commonest([text[start:end] for start, end in chosen])
        if form.istitle() and form.isalpha() and self._usual_form(form) == wording:
            return _tidy(wording)  # an ordinary word, although this text has it in names
        if inside:
            return _tidy(form)
        start, end = chosen[0]
        if form.isupper() and text[max(start - 12, 0) : end + 12].isupper():
            return _tidy(_WORD.sub(self._unshouted, form))
        # A name's capitals stay, and then so do those beside it, which may be part of the name.
        words = [word for word in _WORD.finditer(form) if _is_capitalised(word[0])]
        if any((in_prose and word.start()) or self._is_name(word[0]) for word in words):
            return _tidy(form)
        return _tidy(_WORD.sub(lambda w: w[0].lower() if _is_capitalised(w[0]) else w[0], form))

    def _unshouted(self, word: re.Match[str]) -> str:
        """Among capitals, only what is known of a word tells an acronym."""
        written = word[0]
        if written.lower() in self._stop_words and len(written) > 1:
            return written.lower()
        if not _is_capitalised(written.capitalize()):
            return written
        usual = self._usual_form(written)
        if len(written) <= _LONGEST_ACRONYM and usual is None:
            return written
        return usual or written.lower()

    def _is_name(self, word: str) -> bool:
        return (self._usual_form(re.sub("['’]s$", "", word)) or "").istitle()

    def _usual_form(self, word: str) -> str | None:
        """How a word is written in mid-sentence. None if that is not known."""
        forms = (t.usual_form(word) for t in reversed(self._tables) if isinstance(t, _SPELLERS))
        return next(filter(None, forms), None)


_SPELLERS = (KeywordsTable, WikipediaTable)


def with_brackets(text: str, spans: list[Span]) -> list[Span]:
    """A name may start or end with a bracket, which no word holds: poly(lactic acid)."""
    form = text[slice(*spans[0])] if spans else ""
    unclosed = form.count("(") + form.count("[") - form.count(")") - form.count("]")
    if unclosed < 0:
        return [(start - (text[start - 1 : start] == "("), end) for start, end in spans]
    if unclosed > 0:
        return [(start, end + (text[end : end + 1] in (")", "]"))) for start, end in spans]
    return spans


def _commonest(forms: list[str]) -> str:
    return max(dict.fromkeys(forms), key=forms.count)


def _is_capitalised(word: str) -> bool:
    """Like Yeast or Crohn's, and unlike DNA, Cas9, Cr(VI) or the D of vitamin D."""
    plain = word.replace("'", "").replace("’", "")
    return len(plain) > 1 and plain.isalpha() and plain.istitle()


def _in_running_text(text: str, start: int, end: int) -> bool:
    """In a title or a heading every word may have a capital, so there a capital tells nothing."""
    before = text[max(start - _CONTEXT, 0) : start].rpartition("\n")[2].partition(" ")[2]
    after = text[end : end + _CONTEXT].partition("\n")[0]
    return bool(_RUNNING_TEXT.search(before) or _RUNNING_TEXT.search(after))


def _tidy(form: str) -> str:
    if not form.isascii():
        form = unicodedata.normalize("NFKC", form).replace("\N{SOFT HYPHEN}", "")
    return " ".join(form.split()).replace("- ", "-").removesuffix("'s").removesuffix("’s")
