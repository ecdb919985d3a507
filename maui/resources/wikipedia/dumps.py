"""Stream the articles of MediaWiki XML dumps as plain text and links."""

import bz2
import gzip
import html
import re
import zlib
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import IO, Any, NamedTuple
from xml.etree import ElementTree

from maui.errors import MauiError
from maui.support.messages import progress

_OPENERS: dict[bytes, Any] = {b"BZ": bz2.open, b"\x1f\x8b": gzip.open}
_HIDDEN = re.compile(
    r"<!--.*?(?:-->|\Z)|<(ref|math|gallery|source|syntaxhighlight|nowiki)\b[^<>]*(?<!/)>.*?</\1>",
    re.DOTALL,
)
_BRACES = re.compile(r"(\{\{|\}\}|^\{\||^\|\}(?!\}))", re.MULTILINE)
_LINK = re.compile(r"\[\[([^\[\]|\n]+)(?:\|([^\[\]\n]*))?\]\]([a-z]*)")
_NAMESPACE = re.compile(r"[^\s:]*:\S|(?:file|image|category):", re.IGNORECASE)
_MARKUP = re.compile(r"''+|</?[a-zA-Z][^<>]*>|https?://\S+|\[\[[^\[\]\n]*\|")
_REDIRECT = re.compile(r"\s*#redirect[\s:]*\[\[([^\]|]+)", re.IGNORECASE)


class Page(NamedTuple):
    title: str
    redirect: str  # the title that it leads to, if it is a redirect
    text: str
    links: list[tuple[str, str]]  # link text and target title


def read_pages(dumps: Sequence[Path], task: str) -> Iterator[Page]:
    """The articles and redirects of the dumps, in constant memory."""
    for dump in dumps:
        if not dump.is_file():
            raise MauiError(f"{dump}: no such file. Check the path.")
    done = 0
    with progress(task, sum(dump.stat().st_size for dump in dumps)) as report:
        for dump in dumps:
            with dump.open("rb") as raw:
                opener = _OPENERS.get(raw.peek(2)[:2])
                try:
                    for number, page in enumerate(_pages(opener(raw) if opener else raw)):
                        if number % 256 == 0:
                            report(done + raw.tell())
                        yield page
                except (ElementTree.ParseError, EOFError, OSError, zlib.error) as error:
                    raise MauiError(
                        f"{dump}: not a whole MediaWiki XML dump ({error}). Download a "
                        "pages-articles file again."
                    ) from None
            done += dump.stat().st_size


def _pages(stream: IO[bytes]) -> Iterator[Page]:
    events = ElementTree.iterparse(stream, ("start", "end"))
    _, root = next(events)
    for event, element in events:
        if event == "end" and element.tag.rpartition("}")[2] == "page":
            title = element.findtext("{*}title", "")
            namespace = element.findtext("{*}ns")
            if namespace == "0" or (namespace is None and not _NAMESPACE.match(title)):
                revisions = element.findall("{*}revision/{*}text")
                redirect = element.find("{*}redirect")
                yield _page(
                    title,
                    revisions[-1].text or "" if revisions else "",
                    "" if redirect is None else redirect.get("title", ""),
                )
            root.clear()


def _page(title: str, wikitext: str, redirect: str) -> Page:
    if not redirect and (found := _REDIRECT.match(wikitext)):
        redirect = found[1]
    if redirect:
        return Page(canonical_title(title), canonical_title(redirect), "", [])
    links = []

    def unlink(link: re.Match[str]) -> str:
        target, label, trail = link.groups()
        if ":" in target and _NAMESPACE.match(target):
            return "\n\n"
        shown = (label or target).replace("''", "") + trail
        if linked := canonical_title(target):
            links.append((shown, linked))
        return shown

    text = _LINK.sub(unlink, html.unescape(_without_templates(_HIDDEN.sub("", wikitext))))
    return Page(canonical_title(title), "", _MARKUP.sub("", text), links)


def _without_templates(wikitext: str) -> str:
    """Drop templates and tables, which nest."""
    kept: list[list[str]] = [[]]
    for place, piece in enumerate(_BRACES.split(wikitext)):
        if place % 2 == 0:
            kept[-1].append(piece)
        elif piece[0] == "{":
            kept.append([])
        elif len(kept) > 1:
            kept.pop()
    return "".join(piece for unclosed in kept for piece in unclosed)


def canonical_title(title: str) -> str:
    title = " ".join(title.partition("#")[0].replace("_", " ").split())
    return title[:1].upper() + title[1:]
