"""Read LaTeX source."""

import re
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path
from typing import Any

from pylatexenc import latex2text, latexwalker, macrospec

from maui.documents.latex_fragments import DRESSING
from maui.documents.paper import Paper
from maui.errors import DocumentError
from maui.support.files import read_text
from maui.support.messages import log
from maui.text.words import MAX_CHARACTERS

# In an address or in verbatim text, % starts no comment.
_LITERAL = r"\\url\{[^{}]*\}|\\href\{[^{}]*\}|\\(?:verb\*?|lstinline)([^\w\s{[]).*?\2"
_COMMENT = re.compile(rf"(\\(?![a-z])[\s\S])|{_LITERAL}|%.*\n?[ \t]*")
_DISABLED = re.compile(r"\\iffalse\b(?:(?!\\iffalse\b).)*?\\(?:fi|else)\b", re.DOTALL)
_NAME_MACRO = re.compile(
    r"\\(?:newcommand\*?|def)\s*\{?(\\[A-Za-z]+)\}?\s*\{((?:[^{}#]|\{[^{}#]*\}){1,60})\}"
)
_MATH_IN_WORD = re.compile(r"(?<=\w)\$[_^]\{?(\w+)\}?\$|\$(\\?\w+)\$(?=-)")  # CO$_2$, $k$-means
_INPUT = re.compile(r"\\(?:input|include|subfile)(?:\s*\{([^{}]+)\}| ([\w./-]+))")
_MOST_INPUTS = 2000

# Macros by the arguments that they take: * a star, [ an optional one, { a required one.
_DROPPED = {
    "*[[{": "cite parencite textcite autocite footcite",
    "*[{": "ref eqref cref Cref autoref pageref label url includegraphics author affil affiliation"
    " address institute email thanks date bibliography bibliographystyle vspace hspace input"
    " include usepackage documentclass pagestyle thispagestyle textsuperscript color",
    "": "maketitle tableofcontents today",
    "{{": "setlength setcounter",
}
_HEADINGS = (
    "chapter",
    "section",
    "subsection",
    "subsubsection",
    "paragraph",
    "caption",
    "footnote",
)
_DROPPED_ENVIRONMENTS = (
    "thebibliography tabular tabular* tabularx longtable verbatim lstlisting minted tikzpicture"
    " algorithmic comment CCSXML"
)


def read_latex(source: str, name: str, folder: Path | None) -> Paper:
    marked: dict[str, list[str]] = defaultdict(list)
    try:
        _convert(expanded := _simplified(_Inputs(name, folder).expand(source)), marked)
    except RecursionError:
        raise DocumentError(
            f"{name}: nests too deeply, or includes itself. Use the PDF instead."
        ) from None
    keywords = re.split(r"[,;·]", ",".join(marked["keywords"]))
    body = marked["document"] if "\\begin{document}" in expanded else marked["all"]
    return Paper("".join(body), "".join(marked["title"][:1]), "".join(marked["abstract"]), keywords)


def _simplified(source: str) -> str:
    """Do the little of TeX's own work that decides what the words are."""
    source = re.sub(r"\\[Cc]ite[A-Za-z]*", r"\\cite", _DISABLED.sub("", source))
    names = dict(_NAME_MACRO.findall(source))  # such as \newcommand{\system}{Spanner}
    source = re.sub(
        r"\\[A-Za-z]+", lambda use: names.get(use[0], use[0]), _NAME_MACRO.sub("", source)
    )
    source = _MATH_IN_WORD.sub(lambda symbol: symbol[1] or f"{{{symbol[2]}}}", source)
    # A stray dollar would turn the rest of the paper into a formula. Maths never spans paragraphs.
    dollar = re.compile(r"(?<!\\)\$")
    paragraphs = source.split("\n\n")
    return "\n\n".join(dollar.sub(" ", p) if len(dollar.findall(p)) % 2 else p for p in paragraphs)


class _Inputs:
    """Puts in the files that a document includes, but none from outside its own folder."""

    def __init__(self, name: str, folder: Path | None) -> None:
        self._name, self._folder = name, folder and folder.resolve()
        self._files, self._characters = 0, 0

    def expand(self, source: str) -> str:
        self._files, self._characters = self._files + 1, self._characters + len(source)
        if self._files > _MOST_INPUTS or self._characters > MAX_CHARACTERS:
            raise DocumentError(
                f"{self._name}: with its inputs, past the limit of {_MOST_INPUTS:,} files or "
                f"{MAX_CHARACTERS:,} characters. Check that no file includes itself."
            )
        return _INPUT.sub(self._include, _COMMENT.sub(lambda found: found[1] or "", source))

    def _include(self, command: re.Match[str]) -> str:
        wanted = (command[1] or command[2]).strip()
        for name in (f"{wanted}.tex", wanted):
            file = self._folder and (self._folder / name).resolve()
            if file and self._folder in file.parents and file.is_file():
                return self.expand(read_text(file, MAX_CHARACTERS))
        log.warning(
            f"{self._name}: left out its input '{wanted}', which is not a file in its folder."
        )
        return ""


def _convert(source: str, marked: dict[str, list[str]]) -> None:
    """Sort the text into the parts that LaTeX marks."""

    def content(node: Any, converter: Any) -> str:
        is_macro = node.isNodeType(latexwalker.LatexMacroNode)
        arguments = node.nodeargd.argnlist if node.nodeargd else []
        return converter.nodelist_to_text(arguments[-1:] if is_macro else node.nodelist)

    def set_aside(part: str) -> Callable[..., str]:
        def collect(node: Any, l2tobj: Any) -> str:  # pylatexenc looks for this parameter's name
            marked[part].append(content(node, l2tobj))
            return ""

        return collect

    macros = [
        (name, arguments, "") for arguments, names in _DROPPED.items() for name in names.split()
    ]
    rules: list[tuple[str, str, Any]] = [
        *macros,
        *(
            (name, "*[{", lambda node, l2tobj: f"\n\n{content(node, l2tobj)}\n\n")
            for name in _HEADINGS
        ),
        *((name, "[{", set_aside(name)) for name in ("title", "abstract", "keywords")),
        *(
            (name, "[{", lambda node, l2tobj: content(node, l2tobj))
            for name in (*DRESSING, "hyperref")
        ),
        ("icmltitle", "{", set_aside("title")),
        ("textcolor", "{{", lambda node, l2tobj: content(node, l2tobj)),
        ("item", "[", "\n\n"),
        ("sep", "", ";"),
        ("and", "", ";"),
    ]
    environments = dict.fromkeys(_DROPPED_ENVIRONMENTS.split(), "") | {
        name: set_aside(part)
        for part, names in [
            ("document", ["document"]),
            ("abstract", ["abstract"]),
            ("keywords", ["keyword", "keywords", "IEEEkeywords"]),
        ]
        for name in names
    }
    syntax = latexwalker.get_default_latex_context_db()
    syntax.add_context_category(
        "maui", [macrospec.MacroSpec(n, a) for n, a, _ in rules], prepend=True
    )
    meaning = latex2text.get_default_latex_context_db()
    meaning.add_context_category(
        "maui",
        [latex2text.MacroTextSpec(name, rule, discard=True) for name, _, rule in rules],
        [
            latex2text.EnvironmentTextSpec(name, rule, discard=True)
            for name, rule in environments.items()
        ],
        prepend=True,
    )
    converter = latex2text.LatexNodes2Text(meaning, math_mode="remove")
    marked["all"].append(converter.latex_to_text(source, latex_context=syntax))
