"""maui wikipedia, and maui KIND build for every other kind of table"""

from dataclasses import asdict, dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Argument, Option

import maui
from maui.cli.options import (
    CorpusReader,
    Format,
    FormatOption,
    Output,
    takes,
)
from maui.cli.output import print_facts
from maui.cli.strict import App
from maui.resources import TABLES, table_builder
from maui.support.files import check_output
from maui.support.messages import log

if TYPE_CHECKING:
    from maui import Corpus, LiveWikipedia
    from maui.resources.table import Table

wikipedia = App(help="Build and read tables of Wikipedia's links.", no_args_is_help=True)


@dataclass(frozen=True)
class Online:
    """Whether and how to ask the live Wikipedia."""

    online: Annotated[
        bool, Option("--online", help="Estimate from live search. Phrases leave this machine.")
    ] = False
    contact: Annotated[
        str,
        Option(
            envvar="MAUI_CONTACT", metavar="EMAIL", help="Your address, which Wikimedia asks for."
        ),
    ] = ""
    api: Annotated[str | None, Option(metavar="URL", help="Another wiki's api.php.")] = None
    cache: Annotated[Path | None, Option(metavar="FILE", help="Where to keep the answers.")] = None

    def connect(self, language: str) -> "LiveWikipedia":
        return maui.LiveWikipedia(self.contact, language=language, api=self.api, cache=self.cache)


@wikipedia.command("build")
@takes(live=Online, reader=CorpusReader)
def build_wikipedia(
    inputs: Annotated[
        list[Path],
        Argument(
            metavar="DUMP...", help="MediaWiki XML: plain, .bz2 or .gz. With --online, a corpus."
        ),
    ],
    output: Output,
    live: Online,
    reader: CorpusReader,
    candidates: Annotated[
        int,
        Option(min=0, metavar="N", help="With --online, candidates to look up besides the tags."),
    ] = 1000,
) -> None:
    """Count phrases and links in Wikipedia dumps, or estimate them online."""
    if not live.online:
        check_output(output, inputs)
        table = maui.build_wikipedia(inputs, language=reader.language)
    elif len(inputs) > 1:
        raise typer.BadParameter("--online takes one corpus.")
    else:
        corpus = reader.read(inputs[0])
        check_output(output, corpus.files())
        table = maui.build_wikipedia_online(
            corpus, live.connect(corpus.language), candidates=candidates
        )
    _save(table, output)


@wikipedia.command()
@takes(live=Online)
def lookup(
    phrase: Annotated[list[str], Argument(metavar="PHRASE", help="The words to look up.")],
    live: Online,
    table: Annotated[
        Path | None,
        Option("--table", "--wikipedia", metavar="FILE", help="Default: the bundled table."),
    ] = None,
    language: Annotated[str, Option(metavar="CODE", help="With --online, which Wikipedia.")] = "en",
    format: FormatOption = Format.TABLE,
) -> None:
    """Show how many articles contain a phrase, and how many make it a link."""
    if table and live.online:
        raise typer.BadParameter("choose one of --table and --online.")
    if language != "en" and not (table or live.online):
        raise typer.BadParameter("the bundled table is English. Add --table or --online.")
    source = live.connect(language) if live.online else maui.WikipediaTable.load(table)
    print_facts(asdict(source.lookup(" ".join(phrase))), format is Format.JSON)


def commands_for(kind: str) -> typer.Typer:
    if kind == "wikipedia":
        return wikipedia
    commands = App(help=f"Build a {kind} table of your own.", no_args_is_help=True)

    @commands.command(help=TABLES[kind].build_help)
    @takes(reader=CorpusReader)
    def build(
        source: Annotated[Path, Argument(metavar="CORPUS", help="What to learn from.")],
        output: Output,
        reader: CorpusReader,
    ) -> None:
        def read_corpus(path: Path) -> "Corpus":
            corpus = reader.read(path)
            check_output(output, corpus.files())
            return corpus

        check_output(output, [source])
        _save(table_builder(kind)(source, reader.language, read_corpus), output)

    return commands


def _save(table: "Table", output: Path) -> None:
    table.save(output)
    log.info(
        f"Wrote {output}: {table.summary()}. Use it with: maui train CORPUS --{table.KIND} {output}"
    )
