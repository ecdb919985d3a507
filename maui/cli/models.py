"""maui train, maui info"""

from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

import maui
from maui.cli.options import (
    Format,
    FormatOption,
    Output,
    Seed,
    known_method,
    read_corpus,
    takes,
    training_settings,
)
from maui.cli.output import print_facts
from maui.storage.bundled import DEFAULT_MODEL
from maui.support.files import check_output
from maui.support.messages import log

if TYPE_CHECKING:
    from maui import Corpus, Settings


@takes(corpus=read_corpus, settings=training_settings)
def train(
    output: Output,
    corpus: "Corpus",
    settings: "Settings",
    method: Annotated[
        str, Option(metavar="NAME", callback=known_method, help="The ranker.")
    ] = "boosted",
    seed: Seed = 0,
) -> None:
    """Train a model on the tags that taggers agreed on."""
    check_output(output, corpus.files())
    maui.Tagger.train(corpus, method=method, seed=seed, settings=settings).save(output)
    log.info(f"Wrote {output}. Use it with: maui tag PATH -m {output}")


def info(
    model: Annotated[
        str, Argument(help="A model file, or a bundled model's name.")
    ] = DEFAULT_MODEL,
    format: FormatOption = Format.TABLE,
) -> None:
    """Describe a model."""
    print_facts({"model": model, **maui.Tagger.load(model).info()}, format is Format.JSON)
