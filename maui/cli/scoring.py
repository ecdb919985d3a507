"""maui evaluate, maui consistency"""

from collections.abc import Sequence
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer
from typer import Option

import maui
from maui.cli.options import (
    Format,
    FormatOption,
    read_corpus,
    takes,
    training_settings,
)
from maui.cli.output import print_frame, print_json, print_table, records, with_interval
from maui.cli.systems import Source
from maui.support.files import check_output
from maui.support.messages import log

if TYPE_CHECKING:
    from maui import Corpus, Settings


class Per(StrEnum):
    DOCUMENT = "document"
    POST = "post"
    TAG = "tag"
    ID = "id"


class Split(StrEnum):
    PRESENT = "present"
    ABSENT = "absent"


def _cuts(given: list[str] | None) -> list[str] | None:
    if odd := [
        k for k in given or () if k.upper() not in ("M", "O") and not (k.isdecimal() and int(k))
    ]:
        raise typer.BadParameter(f"{odd[0]} is not M, O or a number from 1.")
    return given


@takes(source=Source, corpus=read_corpus, settings=training_settings)
def evaluate(
    source: Source,
    corpus: "Corpus",
    settings: "Settings",
    k: Annotated[
        list[str] | None,
        Option(
            "-k",
            metavar="N|M|O",
            callback=_cuts,
            help="Tags to score: 5. M: all that are given. O: as many as agreed. Repeatable.",
        ),
    ] = None,
    per: Annotated[
        Per, Option(help="Sum up documents, or personal posts; or a row for each tag or each id.")
    ] = Per.DOCUMENT,
    split: Annotated[
        Split | None,
        Option(help="Score only tags that are in the text, or only those that are not."),
    ] = None,
    min_score: Annotated[
        float, Option(min=0, max=1, metavar="S", help="Leave out tags that score less.")
    ] = 0.0,
    optimize: Annotated[
        bool, Option("--optimize", help="Find the -k and --min-score with the best F1.")
    ] = False,
    format: FormatOption = Format.TABLE,
) -> None:
    """Score tags against those that taggers agreed on. By default, cross-validate."""
    from maui.evaluation.answers import as_cut, depth
    from maui.evaluation.best_limits import MOST_TAGS
    from maui.evaluation.sources import corpus_for

    corpus, cuts = corpus_for(corpus, source.model), list(map(as_cut, k or ["5"]))
    options: dict[str, Any] = {
        "per": per.value,
        "split": split and split.value,
        "min_score": min_score,
    }
    if optimize and (k or min_score or split or per is not Per.DOCUMENT):
        raise typer.BadParameter("--optimize chooses -k and --min-score, for whole documents.")
    if optimize:
        results = maui.best_limits(corpus, source.predict(corpus, MOST_TAGS, settings))
    elif per is not Per.POST:
        systems = source.predict(corpus, depth(corpus, cuts, options["split"]), settings)
        results = maui.evaluate(corpus, k=cuts, predictions=systems, **options)
    elif source.predictions or source.folds_file or source.ablation or source.save_predictions:
        raise typer.BadParameter("--per post takes only -m, --method, --folds and --seed.")
    else:
        options |= {"model": source.model, "method": source.method, "folds": source.folds or 10}
        results = maui.evaluate(corpus, k=cuts, seed=source.seed, settings=settings, **options)
    if format is Format.JSON:
        print_json({"results": records(results)})
    elif optimize or per in (Per.TAG, Per.ID):
        print_frame(results, left=1 if optimize else 3)
    else:
        _print_accuracy(records(results))


def _print_accuracy(rows: list[dict[str, Any]]) -> None:
    def columns(row: dict[str, Any]) -> dict[str, object]:
        shown = {
            "System": row.get("name", row["method"]),
            "k": row["k"],
            "Precision": f"{row['precision']:.1f}",
            "Recall": f"{row['recall']:.1f}",
            "F (95% interval)": with_interval(row, "f"),
        }
        if "f1" in row:
            shown |= {"F1": f"{row['f1']:.1f}", "nDCG": f"{row['ndcg']:.1f}"}
        if "p_value" in row:
            is_first = row["method"] == rows[0]["method"]
            shown["Difference in F"] = None if is_first else with_interval(row, "f_difference")
            shown["p"] = None if is_first else row["p_value"]
        return shown

    print_table(list(columns(rows[0])), (list(columns(row).values()) for row in rows))
    if "f1" in rows[0]:
        log.info(
            "F comes from mean precision and recall. "
            "F1, which papers print, is each document's own, averaged."
        )


@takes(source=Source, corpus=read_corpus, settings=training_settings)
def consistency(
    source: Source,
    corpus: "Corpus",
    settings: "Settings",
    k: Annotated[
        int, Option("-k", min=1, metavar="N", help="The system's tags for each document.")
    ] = 5,
    report: Annotated[
        Path | None, Option(metavar="FILE.html", help="Also write a page with charts.")
    ] = None,
    humans_only: Annotated[
        bool, Option("--humans-only", help="Measure the taggers alone, with no system.")
    ] = False,
    all_taggers: Annotated[
        bool, Option("--all-taggers", help="List every tagger, however many there are.")
    ] = False,
    format: FormatOption = Format.TABLE,
) -> None:
    """Compare a tagger's agreement with people to their own."""
    from maui.evaluation.panel import Panel, require_cotaggers
    from maui.evaluation.sources import corpus_for

    if report:
        check_output(report, [*corpus.files(), *source.files()])
    corpus = corpus_for(corpus, source.model)
    require_cotaggers(corpus, corpus.documents)
    is_named = source != Source(seed=source.seed)
    if humans_only and is_named:
        raise typer.BadParameter("choose one of --humans-only and a system to score.")
    has_system = is_named or (corpus.has_texts and not humans_only)
    panel = Panel(corpus, source.predict(corpus, k, settings) if has_system else [], k)
    if report:
        from maui.evaluation.report import write_report

        write_report(panel, report)
        log.info(f"Wrote {report}.")
    systems, taggers = records(panel.summary()), panel.by_tagger()
    if format is Format.JSON:
        print_json({**systems[0], "systems": systems, "by_tagger": records(taggers)})
        return
    if len(panel.taggers) > _MOST_LISTED and not all_taggers:
        taggers = taggers[
            taggers["tagger"].isin(taggers[taggers["best"]]["tagger"].unique()[:_MOST_LISTED])
        ]
        print(f"The {len(taggers) // len(systems)} best taggers (--all-taggers lists everyone):\n")
    print_frame(taggers.drop(columns=["method"] * (len(systems) == 1), errors="ignore"))
    print()
    _print_summary(systems if has_system else [], systems[0])


_MOST_LISTED = 40


def _print_summary(systems: Sequence[dict[str, Any]], humans: dict[str, Any]) -> None:
    def compared(title: str, human: str, system: str, show: Any) -> list[object]:
        return [title, show(humans, human), *(show(row, system) for row in systems)]

    def digits(places: int, unit: str = "") -> Any:
        return lambda row, name: None if row.get(name) is None else f"{row[name]:.{places}f}{unit}"

    differences = [
        [title, None, None, *(show(row, name) for row in systems[1:])]
        for title, name, show in (
            ("With all, less the first", "system_difference", with_interval),
            ("p", "p_value", digits(3)),
        )
        if systems[1:]
    ]
    print_table(
        ["", "Humans", *(row["name"] for row in systems)],
        [
            compared(
                f"Consistency with all {humans['taggers']:,} taggers",
                "humans",
                "system",
                with_interval,
            ),
            compared(
                f"Consistency with the best {humans['best_taggers']:,}",
                "best_humans",
                "system_with_best",
                with_interval,
            ),
            *differences,
            *(
                [compared("Taggers beaten", "", "taggers_beaten", digits(0, "%"))]
                if systems
                else []
            ),
            compared(
                "Tags per document",
                "human_tags_per_document",
                "system_tags_per_document",
                digits(1),
            ),
            compared("Words per tag", "human_words_per_tag", "system_words_per_tag", digits(2)),
            compared("Krippendorff's alpha (MASI)", "alpha", "alpha_with_system", digits(3)),
        ],
    )
