"""One self-contained page on how systems and people agree."""

import base64
import io
from importlib import resources
from pathlib import Path
from typing import Any

import jinja2
import matplotlib
import pandas as pd
from matplotlib.figure import Figure

from maui.corpus.distil import distil
from maui.evaluation.accuracy import per_tag
from maui.evaluation.panel import Panel
from maui.evaluation.predictions import label_of
from maui.support.files import PathLike, replacing

_MOST_DOCUMENTS, _MOST_TAGS, _MOST_TAGGERS = 500, 12, 40
# Colours that read on both a light and a dark page.
_GREY, _COLOURS = "#7d8a87", ["#13a08e", "#e0803a", "#8a74e0", "#d65a8c", "#4a94e0", "#a89a26"]
_STYLE: dict[Any, Any] = {
    **dict.fromkeys(
        ["text.color", "axes.labelcolor", "axes.edgecolor", "xtick.color", "ytick.color"], _GREY
    ),
    **dict.fromkeys(
        ["axes.spines.top", "axes.spines.right", "text.parse_math", "legend.frameon"], False
    ),
    "svg.hashsalt": "maui",
}


def write_report(panel: Panel, path: PathLike) -> None:
    corpus, summary, taggers = panel.corpus, panel.summary(), panel.by_tagger()
    people = taggers.drop_duplicates("tagger")
    errors = [per_tag(corpus, panel.documents, system, panel.k) for system in panel.systems]
    files = resources.files("maui")
    template = jinja2.Template(
        (files / "evaluation/report.html").read_text("utf-8"), autoescape=True
    )
    with matplotlib.rc_context(_STYLE):
        page = template.render(
            name=Path(corpus.name).name,
            theme=(files / "support/static/theme.css").read_text("utf-8"),
            humans=summary.iloc[0],
            systems=summary.to_dict("records") if panel.systems else [],
            distribution=_distribution(people["consistency"], summary[: len(panel.systems)]),
            funnel=_funnel(distil(corpus).funnel),
            best=people[people["best"]].head(_MOST_TAGGERS).to_dict("index"),
            with_tagger=taggers.get("system_with_tagger", pd.Series())
            .groupby(taggers["tagger"])
            .agg(list),
            missed=[_commonest(tags, tags["agreed"] - tags["hits"]) for tags in errors],
            wrong=[_commonest(tags, tags["given"] - tags["hits"]) for tags in errors],
            documents=_documents(panel),
        )
    with replacing(Path(path)) as scratch:
        scratch.write_text(page, "utf-8", "backslashreplace")


def _distribution(consistencies: "pd.Series[float]", systems: pd.DataFrame) -> str:
    figure = Figure((9, 3), layout="constrained")
    axes = figure.subplots()
    axes.hist(
        consistencies,
        bins=30,
        range=(0, max(consistencies.max(), systems["system"].max(), 1)),
        color=_GREY,
        alpha=0.4,
        rwidth=0.9,
    )
    lines = [axes.axvline(consistencies.mean(), color=_GREY, linestyle="--")]
    names = [f"The humans' mean: {consistencies.mean():.1f}"]
    for place, system in enumerate(systems.to_dict("records")):
        lines.append(
            axes.axvline(system["system"], color=_COLOURS[place % len(_COLOURS)], linewidth=2.5)
        )
        names.append(f"{system['method']}: {system['system']:.1f}")
    axes.set(xlabel="Consistency with the other taggers (%)", ylabel="Taggers")
    axes.yaxis.get_major_locator().set_params(integer=True)  # type: ignore[call-arg]
    figure.legend(lines, names, loc="outside right upper")
    return _embedded(figure)


def _funnel(steps: pd.DataFrame) -> str:
    figure = Figure((9, 2), layout="constrained")
    axes = figure.subplots()
    bars = axes.barh(steps["step"], steps["documents"], color=_COLOURS[0], height=0.65)
    labels = [f"{row.documents:,} documents, {row.taggers:,} taggers" for row in steps.itertuples()]
    axes.bar_label(bars, labels, padding=6)
    axes.set(xticks=[], xlim=(0, 1.55 * steps["documents"].max()))
    axes.spines["bottom"].set_visible(False)
    axes.invert_yaxis()
    return _embedded(figure)


def _embedded(figure: Figure) -> str:
    figure.savefig(image := io.BytesIO(), format="svg", transparent=True, metadata={"Date": None})
    return "data:image/svg+xml;base64," + base64.b64encode(image.getvalue()).decode()


def _commonest(tags: pd.DataFrame, times: "pd.Series[int]") -> list[tuple[str, int]]:
    top = times[times > 0].nlargest(_MOST_TAGS)
    return list(zip(tags["tag"][top.index], top, strict=True))


def _documents(panel: Panel) -> dict[str, dict[str, list[tuple[str, list[tuple[str, bool]]]]]]:
    """For each document, each system's and each tagger's tags, and whether they are agreed."""
    corpus = panel.corpus
    match_key = corpus.match_key

    def marked(document: str, tags: list[str]) -> list[tuple[str, bool]]:
        return [(tag, match_key(tag) in corpus.agreed_tags[document]) for tag in tags]

    documents = {}
    for document in panel.documents[:_MOST_DOCUMENTS]:
        tops = ((system.name, system.top(document, panel.k, corpus)) for system in panel.systems)
        systems = [
            (name, marked(document, list(map(label_of, top.values())))) for name, top in tops
        ]
        documents[document] = {"systems": systems, "taggers": []}
    for post in corpus.posts:
        if post.document in documents:
            documents[post.document]["taggers"].append(
                (post.user, marked(post.document, list(post.tags)))
            )
    return documents
