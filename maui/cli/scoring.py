"""maui evaluate, maui consistency"""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer
from typer import Option

import maui
from maui.cli.options import (
    Format,
    FormatOption,
    Seed,
    known_methods,
    read_corpus,
    takes,
    training_settings,
)
from maui.cli.output import print_frame, print_json, print_table, records, with_interval
from maui.support.files import check_output
from maui.support.messages import log

if TYPE_CHECKING:
    from maui import Corpus, Predictions, Settings


class Per(StrEnum):
    DOCUMENT = "document"
    POST = "post"
    TAG = "tag"


@dataclass(frozen=True)
class Source:
    """Where the tags to score come from."""

    model: Annotated[
        str | None, Option("-m", "--model", metavar="MODEL", help="Score this model.")
    ] = None
    predictions: Annotated[
        list[Path] | None, Option(metavar="FILE", help="Score any tagger's JSON Lines. Repeatable.")
    ] = None
    method: Annotated[
        list[str] | None,
        Option(
            metavar="NAME",
            callback=known_methods,
            help="Cross-validate this method, or all. Repeatable.",
        ),
    ] = None
    folds: Annotated[
        int | None, Option(min=2, metavar="N", help="How many folds. Default: 10.")
    ] = None
    folds_file: Annotated[
        Path | None, Option(metavar="FILE", help="The folds, as a JSON list of lists of ids.")
    ] = None
    ablation: Annotated[
        bool, Option("--ablation", help="Also cross-validate without each feature family.")
    ] = False
    seed: Seed = 0
    save_predictions: Annotated[
        Path | None, Option(metavar="FILE", help="Write the scored tags as JSON Lines.")
    ] = None

    def __post_init__(self) -> None:
        if self.folds and self.folds_file:
            raise typer.BadParameter("choose one of --folds and --folds-file.")
        if self.ablation and self.method:
            raise typer.BadParameter("--ablation is of the default method. Leave out --method.")
        several = self.predictions or self.method or []
        if self.save_predictions and (len(several) > 1 or "all" in several or self.ablation):
            raise typer.BadParameter("--save-predictions takes one method at a time.")

    def predict(self, corpus: "Corpus", k: int, settings: "Settings") -> list["Predictions"]:
        from maui.evaluation.cross_validation import read_folds
        from maui.evaluation.sources import predict

        validating = self.method or self.folds or self.folds_file or self.ablation
        if sum(map(bool, [self.model, self.predictions, validating])) > 1:
            raise typer.BadParameter("choose one of -m, --predictions and cross-validation.")
        if self.save_predictions:
            inputs = [self.folds_file, Path(self.model or ""), *(self.predictions or [])]
            check_output(self.save_predictions, [*corpus.files(), *inputs])
        folds = read_folds(self.folds_file) if self.folds_file else self.folds or 10
        if self.ablation:
            return maui.ablate(corpus, folds=folds, seed=self.seed, k=k, settings=settings)
        systems = predict(
            corpus,
            k,
            predictions=self.predictions or None,
            model=self.model,
            method=self.method or "boosted",
            folds=folds,
            seed=self.seed,
            settings=settings,
        )
        if self.save_predictions:
            systems[0].save(self.save_predictions)
        return systems


@takes(source=Source, corpus=read_corpus, settings=training_settings)
def evaluate(
    source: Source,
    corpus: "Corpus",
    settings: "Settings",
    k: Annotated[
        list[int] | None, Option("-k", min=1, metavar="N", help="Tags to score: 5. Repeatable.")
    ] = None,
    per: Annotated[
        Per, Option(help="Score documents, or personal suggestions for posts, or each tag.")
    ] = Per.DOCUMENT,
    min_score: Annotated[
        float, Option(min=0, max=1, metavar="S", help="Leave out tags that score less.")
    ] = 0.0,
    optimize: Annotated[
        bool, Option("--optimize", help="Find the -k and --min-score with the best F1.")
    ] = False,
    format: FormatOption = Format.TABLE,
) -> None:
    """Score tags against those that taggers agreed on. By default, cross-validate."""
    from maui.evaluation.best_limits import MOST_TAGS
    from maui.evaluation.sources import corpus_for

    corpus = corpus_for(corpus, source.model)
    if optimize and (k or min_score or per is not Per.DOCUMENT):
        raise typer.BadParameter("--optimize chooses -k and --min-score, for documents.")
    if optimize:
        results = maui.best_limits(corpus, source.predict(corpus, MOST_TAGS, settings))
    elif per is not Per.POST:
        systems = source.predict(corpus, max(k or [5]), settings)
        results = maui.evaluate(
            corpus,
            k=k or 5,
            per="tag" if per is Per.TAG else "document",
            predictions=systems,
            min_score=min_score,
        )
    elif source.predictions or source.folds_file or source.ablation or source.save_predictions:
        raise typer.BadParameter(
            "--per post takes only -m, --method, --folds and --seed as its source."
        )
    else:
        results = maui.evaluate(
            corpus,
            k=k or 5,
            per="post",
            model=source.model,
            method=source.method or "boosted",
            folds=source.folds or 10,
            seed=source.seed,
            settings=settings,
        )
    if format is Format.JSON:
        print_json({"results": records(results)})
    elif optimize:
        print_frame(results)
    elif per is Per.TAG:
        print_frame(results, left=3)
    else:
        compared = ["f_difference"] if "f_difference" in results else []
        print_table(
            [
                "Method",
                "k",
                "Precision",
                "Recall",
                "F (95% interval)",
                *["Difference (paired)"] * len(compared),
            ],
            (
                [
                    row["method"],
                    row["k"],
                    f"{row['precision']:.1f}",
                    f"{row['recall']:.1f}",
                    *(with_interval(row, n) for n in ["f", *compared]),
                ]
                for row in records(results)
            ),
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
    all_taggers: Annotated[
        bool, Option("--all-taggers", help="List every tagger, however many there are.")
    ] = False,
    format: FormatOption = Format.TABLE,
) -> None:
    """Compare a tagger's agreement with people to their own."""
    from maui.evaluation.panel import Panel, require_cotaggers
    from maui.evaluation.sources import corpus_for

    if report:
        check_output(report, [*corpus.files(), *(source.predictions or [])])
    corpus = corpus_for(corpus, source.model)
    require_cotaggers(corpus, corpus.documents)
    has_system = corpus.has_texts or source != Source(seed=source.seed)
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
        taggers = taggers[taggers["best"]].head(_MOST_LISTED)
        print("The best taggers (--all-taggers lists everyone):\n")
    print_frame(taggers.drop(columns=["method"] * (len(systems) == 1), errors="ignore"))
    print()
    _print_summary(systems if has_system else [], systems[0])


_MOST_LISTED = 40


def _print_summary(systems: Sequence[dict[str, Any]], humans: dict[str, Any]) -> None:
    def compared(title: str, human: str, system: str, show: Any) -> list[object]:
        return [title, show(humans, human), *(show(row, system) for row in systems)]

    def digits(places: int, unit: str = "") -> Any:
        return lambda row, name: None if row.get(name) is None else f"{row[name]:.{places}f}{unit}"

    print_table(
        ["", "Humans", *(row["method"] for row in systems)],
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
            compared("Taggers beaten", "", "taggers_beaten", digits(0, "%")),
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
