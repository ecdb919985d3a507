"""The options that say whose tags `evaluate` and `consistency` score."""

from dataclasses import dataclass
from operator import itemgetter
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Option

import maui
from maui.cli.options import Seed, known_methods
from maui.cli.strict import options_in_order
from maui.support.files import check_output

if TYPE_CHECKING:
    from maui import Corpus, Predictions, Settings


@dataclass(frozen=True)
class Source:
    """Where the tags to score come from."""

    model: Annotated[
        list[str] | None,
        Option("-m", "--model", metavar="MODEL", help="Score this model. Repeatable."),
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
        named = [*(self.model or ()), *(self.predictions or ()), *(self.method or ())]
        if self.save_predictions and (named[1:] or "all" in named or self.ablation):
            raise typer.BadParameter("--save-predictions takes one system at a time.")
        if self.ablation and named:
            raise typer.BadParameter("choose one of --ablation and other systems.")

    def predict(self, corpus: "Corpus", k: int, settings: "Settings") -> list["Predictions"]:
        """In the order in which they were named."""
        from maui.evaluation.cross_validation import read_folds
        from maui.evaluation.sources import predict

        if (self.model or self.predictions) and (self.folds or self.folds_file) and not self.method:
            raise typer.BadParameter(
                "folds are for --method, so choose one too, or leave them out."
            )
        if self.save_predictions:
            check_output(self.save_predictions, [*corpus.files(), *self.files()])
        folds = read_folds(self.folds_file) if self.folds_file else self.folds or 10
        if self.ablation:
            return maui.ablate(corpus, folds=folds, seed=self.seed, k=k, settings=settings)
        systems = predict(
            corpus,
            k,
            predictions=self.predictions,
            model=self.model,
            method=self.method,
            folds=folds,
            seed=self.seed,
            settings=settings,
        )
        if self.save_predictions:
            systems[0].save(self.save_predictions)
        given = options_in_order.get()
        places = [
            n for kind in ("model", "predictions") for n, name in enumerate(given) if name == kind
        ]
        places += [[*given, "method"].index("method")] * (len(systems) - len(places))
        return [
            system for _, system in sorted(zip(places, systems, strict=True), key=itemgetter(0))
        ]

    def files(self) -> list[Path | None]:
        return [self.folds_file, *map(Path, self.model or ()), *(self.predictions or ())]
