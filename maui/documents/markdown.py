"""Read Markdown, with or without front matter."""

import re

import yaml
from markdown_it import MarkdownIt

from maui.documents.paper import Paper
from maui.errors import DocumentError

_DEEPEST = 200
_FRONT_MATTER = re.compile(r"---[ \t]*\n(.*?)\n(?:---|\.\.\.)[ \t]*(?:\n|\Z)", re.DOTALL)
_NOT_PROSE = re.compile(r"\$\$.*?\$\$|\[-?@[^\]]*\]|https?://\S+", re.DOTALL)  # maths, citations


def read_markdown(source: str, name: str) -> Paper:
    front = {}
    if found := _FRONT_MATTER.match(source):
        try:
            fields = yaml.load(found[1], yaml.BaseLoader)  # which makes only strings and lists
        except (yaml.YAMLError, RecursionError):
            fields = None
        if isinstance(fields, dict):
            front, source = fields, source[found.end() :]

    def field(*names: str) -> list[str]:
        values = (front.get(name) for name in names)
        items = (
            item for value in values for item in (value if isinstance(value, list) else [value])
        )
        return [item for item in items if isinstance(item, str)]

    # The parser drops in silence what lies deeper than its limit.
    blocks = MarkdownIt("commonmark", {"maxNesting": _DEEPEST}).enable("table").parse(source)
    if any(block.level >= _DEEPEST - 1 for block in blocks):
        raise DocumentError(f"{name}: its lists or quotes nest too deeply. Save it as plain text.")
    spacing = {"softbreak": " ", "hardbreak": "\n", "code_inline": " … ", "image": " "}
    paragraphs = (
        "".join(
            part.content if part.type == "text" else spacing.get(part.type, "")
            for part in block.children
        )
        for block in blocks
        if block.children
    )
    body = "\n\n".join(_NOT_PROSE.sub("…", paragraph) for paragraph in paragraphs)
    return Paper(
        body, " ".join(field("title")), " ".join(field("abstract")), field("keywords", "tags")
    )
