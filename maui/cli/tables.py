"""maui wikipedia, maui background"""

from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Argument, Option

import maui
from maui.cli.options import Format, FormatOption, Language, Output, read_corpus, takes
from maui.cli.output import print_facts
from maui.files import check_output
from maui.messages import counted, log

if TYPE_CHECKING:
    from maui import Corpus

wikipedia = typer.Typer(help="Build and read tables of Wikipedia's links.", no_args_is_help=True)
background = typer.Typer(help="Build a table from a large folksonomy.", no_args_is_help=True)


@wikipedia.command("build")
def build_wikipedia(
    dumps: Annotated[
        list[Path], Argument(metavar="DUMP...", help="MediaWiki XML: plain, .bz2 or .gz.")
    ],
    output: Output,
    language: Language = "en",
) -> None:
    """Count phrases and links in Wikipedia dumps."""
    check_output(output, dumps)
    table = maui.build_wikipedia(dumps, language=language)
    table.save(output)
    log.info(
        f"Wrote {output}: {counted(len(table.keys), 'phrase')} from "
        f"{counted(table.articles, 'article')}. Use it with: maui train CORPUS --wikipedia {output}"
    )


@wikipedia.command()
def lookup(
    phrase: Annotated[list[str], Argument(metavar="PHRASE", help="The words to look up.")],
    table: Annotated[
        Path | None,
        Option("--table", "--wikipedia", metavar="FILE", help="Default: the bundled table."),
    ] = None,
    format: FormatOption = Format.TABLE,
) -> None:
    """Show how many articles contain a phrase, and how many make it a link."""
    counts = maui.WikipediaTable.load(table).lookup(" ".join(phrase))
    print_facts(asdict(counts), format is Format.JSON)


@background.command("build")
@takes(corpus=read_corpus)
def build_background(output: Output, corpus: "Corpus") -> None:
    """Learn which words bring which tags, from thousands of tagged titles or texts."""
    check_output(output, corpus.files())
    table = maui.build_background(corpus)
    table.save(output)
    log.info(
        f"Wrote {output}: {counted(len(table.tags), 'tag')} from {table.documents:,} of "
        f"{corpus.size:,} documents. Use it with: maui train CORPUS --background {output}"
    )
