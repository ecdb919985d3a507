"""One self-contained page on how systems and people agree."""

import base64
import hashlib
from collections import defaultdict
from importlib import resources
from pathlib import Path
from typing import Any, NamedTuple

import jinja2
import numpy as np
import pandas as pd

from maui.corpus.distil import distil
from maui.evaluation.accuracy import per_tag
from maui.evaluation.answers import Examiner
from maui.evaluation.panel import Panel
from maui.evaluation.predictions import label_of
from maui.support.files import PathLike, replacing
from maui.text.language import get_language
from maui.text.titles import title_of

_MOST_POSTS = 25_000  # that the page shows, so that a browser stays quick
_MOST_TAGS, _FEWEST_FOR_A_PATTERN = 12, 3
_BARS = 20

Marked = list[tuple[str, bool]]  # tags, and whether each is agreed


class _Document(NamedTuple):
    id: str
    title: str
    agreed: list[str]
    systems: list[Marked | None]  # None where it gave no answer
    taggers: list[tuple[str, Marked]]


def write_report(panel: Panel, path: PathLike) -> None:
    corpus, summary, by_tagger = panel.corpus, panel.summary(), panel.by_tagger()
    files = resources.files("maui")
    page, style, script, theme = (
        (files / name).read_text("utf-8")
        for name in (
            *(f"evaluation/static/report.{kind}" for kind in ("html", "css", "js")),
            "support/static/theme.css",
        )
    )
    systems = _systems(panel, summary, by_tagger)
    people = by_tagger.drop_duplicates("tagger")
    scale = 10 * np.ceil(max(people["consistency"].max(), *(s["system"] for s in systems), 1) / 10)
    html = jinja2.Template(page, autoescape=True, trim_blocks=True, lstrip_blocks=True).render(
        name=Path(corpus.name).name,
        style=theme + style,
        script=script,
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
        humans=summary.iloc[0],
        systems=systems,
        remarks=panel.remarks,
        votes=corpus.votes_needed,
        people=people.to_dict("records"),
        scale=scale,
        bars=np.histogram(people["consistency"].clip(0, scale), _BARS, (0, scale))[0].tolist(),
        funnel=distil(corpus).funnel.to_dict("records"),
        fewest=_FEWEST_FOR_A_PATTERN,
        documents=_documents(panel),
    )
    with replacing(Path(path)) as scratch:
        scratch.write_text(html, "utf-8", "backslashreplace", newline="")


def _systems(panel: Panel, summary: pd.DataFrame, by_tagger: pd.DataFrame) -> list[dict[str, Any]]:
    examiner, described = Examiner(panel.corpus, panel.documents, None), []
    for place, system in enumerate(panel.systems):
        tags = per_tag(panel.corpus, examiner.answers(system, panel.k))
        own = by_tagger[by_tagger["method"] == system.name].set_index("tagger")
        described.append(
            dict(summary.iloc[place])
            | {
                "colour": f"hsl({(170 + 360 * place / len(panel.systems)) % 360:.0f} 65% 45%)",
                "taggers": own.to_dict("index"),
                "best_beaten": int((own["beaten"] & own["best"]).sum()),
                "missed": _commonest(tags, tags["agreed"] - tags["hits"]),
                "wrong": _commonest(tags, tags["given"] - tags["hits"]),
            }
        )
    return described


def _commonest(tags: pd.DataFrame, times: "pd.Series[int]") -> list[tuple[str, int]]:
    top = times[times >= _FEWEST_FOR_A_PATTERN].nlargest(_MOST_TAGS)
    return list(zip(tags["tag"][top.index], top, strict=True))


def _documents(panel: Panel) -> list[_Document]:
    corpus, posts = panel.corpus, defaultdict(list)
    for post in corpus.posts:
        posts[post.document].append(post)
    shown = np.cumsum([len(posts[name]) for name in panel.documents]) <= _MOST_POSTS
    names = panel.documents[: max(shown.sum(), 1)]
    part, language = corpus.only(names), get_language(corpus.language)
    titles = {n: title_of(text, language) for n, text in part.texts()} if part.has_texts else {}

    def document(name: str) -> _Document:
        agreed = corpus.agreed_tags[name]
        tops = (
            (name in system.tags, system.top(name, panel.k, corpus)) for system in panel.systems
        )
        return _Document(
            name,
            titles.get(name, ""),
            sorted(corpus.labels[key] for key in agreed),
            [
                [(label_of(t), key in agreed) for key, t in top.items()] if has else None
                for has, top in tops
            ],
            [
                (
                    post.user,
                    [
                        (tag, corpus.match_key(n) in agreed)
                        for tag, n in zip(post.tags, corpus.names(post), strict=True)
                    ],
                )
                for post in posts[name]
            ],
        )

    return list(map(document, names))
