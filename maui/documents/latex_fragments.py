"""Between plain text and a fragment of LaTeX, such as a BibTeX field."""

import logging
import re
from functools import cache
from typing import Any

from maui.documents.paper import one_line

logging.getLogger("pylatexenc").setLevel(logging.CRITICAL)

# Macros that only dress their last argument, which pylatexenc would drop with them.
DRESSING = (
    *("texttt", "textsf", "textmd", "textup", "textnormal", "textsc", "textsubscript", "text"),
    *("mbox", "fbox", "hbox", "underline", "enquote", "mathrm", "mathit", "mathbf", "gls", "acs"),
)
_SYMBOLS = {"textless": "<", "textgreater": ">", "textbar": "|", "textbraceleft": "{"}
_SYMBOLS |= {"textbraceright": "}", "textbackslash": "\\", "textasciitilde": "~"}
_SYMBOLS |= {"textasciicircum": "^", "textquotedbl": '"', "textquotesingle": "'"}
_ESCAPES = {symbol: f"{{\\{name}}}" for name, symbol in _SYMBOLS.items() if symbol not in "'|"}
_ESCAPES |= {symbol: f"\\{symbol}" for symbol in "&%#$_"}
_SCRIPT = re.compile(r"\$[_^](?:\{\\(?:textrm|mathrm)\{([^{}]*)\}\}|\{([^{}]*)\}|(\w))\$")
_GREEK = re.compile(r"(?<!\\)\$(\\[A-Za-z]+)\$")
_ESCAPED = re.compile(r"\\([&%#$_])")


def latex_to_text(source: str) -> str:
    """In a fragment, % and & are themselves."""
    source = _SCRIPT.sub(lambda script: "".join(filter(None, script.groups())), source)
    if "\\" not in _ESCAPED.sub("", source):  # nearly always, and far quicker
        return one_line(_ESCAPED.sub(r"\1", re.sub(r"[{}]", "", source)).replace("~", " "))
    source = re.sub(r"(?<!\\)([%&#$])", r"\\\1", _GREEK.sub(r"{\1}", source))
    syntax, converter = _converter()
    return one_line(converter.latex_to_text(source, latex_context=syntax))


def escaped(text: str) -> str:
    return one_line(text).translate(str.maketrans(_ESCAPES))


@cache
def _converter() -> tuple[Any, Any]:
    from pylatexenc import latex2text, latexwalker, macrospec

    syntax = latexwalker.get_default_latex_context_db()
    syntax.add_context_category(
        "maui", [macrospec.MacroSpec(n, "{") for n in DRESSING], prepend=True
    )
    rules = [latex2text.MacroTextSpec(name, "%s") for name in DRESSING]
    rules += [latex2text.MacroTextSpec(name, symbol) for name, symbol in _SYMBOLS.items()]
    meaning = latex2text.get_default_latex_context_db()
    meaning.add_context_category("maui", rules, prepend=True)
    return syntax, latex2text.LatexNodes2Text(meaning)
