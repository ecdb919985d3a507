"""maui corpus stats, agreed, fetch; maui rules"""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

import maui
from maui.cli.options import Format, FormatOption, read_corpus, takes
from maui.cli.output import print_facts, print_frame, print_json, records
from maui.cli.strict import App
from maui.errors import CorpusError
from maui.support.files import check_output, read_list
from maui.support.messages import log

if TYPE_CHECKING:
    from maui import Corpus

app = App(help="Inspect, distil and download corpora.", no_args_is_help=True)


@app.command()
@takes(corpus=read_corpus)
def stats(corpus: "Corpus", format: FormatOption = Format.TABLE) -> None:
    """Count a corpus's documents, taggers and agreed tags."""
    print_facts(maui.corpus_stats(corpus), format is Format.JSON)


@app.command()
@takes(corpus=read_corpus)
def agreed(
    corpus: "Corpus",
    output: Annotated[
        Path | None,
        Option("-o", "--output", metavar="FILE", help="Write what is left: .jsonl, .csv or .tsv."),
    ] = None,
    non_content: Annotated[
        Path | None, Option(metavar="FILE", help="More tags like to-read to drop, one a line.")
    ] = None,
    min_cotaggers: Annotated[
        int, Option(min=0, metavar="N", help="Co-taggers that a tagger needs.")
    ] = 2,
    min_taggers: Annotated[
        int, Option(min=1, metavar="N", help="Taggers that a document needs.")
    ] = 3,
    min_agreed: Annotated[
        int, Option(min=1, metavar="N", help="Agreed tags that a document needs.")
    ] = 3,
    format: FormatOption = Format.TABLE,
) -> None:
    """Distil a raw export of posts into a corpus with agreed tags."""
    if output:
        check_output(output, [*corpus.files(), non_content])
    kept, funnel = maui.distil(
        corpus,
        non_content=read_list(non_content) if non_content else (),
        min_cotaggers=min_cotaggers,
        min_taggers=min_taggers,
        min_agreed=min_agreed,
    )
    if format is Format.JSON:
        print_json({"funnel": records(funnel)})
    else:
        print_frame(funnel)
    if not kept.posts:
        raise CorpusError(
            f"{corpus.name}: no document is left. Lower --min-cotaggers, --min-taggers "
            "or --min-agreed."
        )
    if output:
        kept.write(output)
    done = f"Wrote them to {output}." if output else "Write them to a file with -o."
    log.info(f"Kept {len(kept.documents):,} of {corpus.size:,} documents. {done}")


@app.command()
def fetch(
    name: Annotated[str, Argument(help="citeulike180, wiki20 or fao30.")],
    output: Annotated[
        Path | None,
        Option("-o", "--output", metavar="DIR", help="The new folder. Default: the name."),
    ] = None,
    source: Annotated[
        str | None, Option(metavar="URL", help="A mirror that serves NAME.tar.gz.")
    ] = None,
) -> None:
    """Download a public corpus that several people tagged."""
    print(maui.fetch_corpus(name, output, source=source))


@takes(corpus=read_corpus)
def rules(
    corpus: "Corpus",
    min_support: Annotated[
        int | None,
        Option(min=1, metavar="N", help="Posts with both tags: 3 to 11, by the corpus's size."),
    ] = None,
    min_confidence: Annotated[
        float, Option(min=0, max=1, metavar="P", help="The least confidence.")
    ] = 0.0,
    tag: Annotated[str | None, Option(metavar="TEXT", help="Only the rules with this tag.")] = None,
    limit: Annotated[
        int | None, Option(min=1, metavar="N", help="Rules to show: 50 in a table, all in JSON.")
    ] = None,
    format: FormatOption = Format.TABLE,
) -> None:
    """List association rules: taggers who gave one tag also gave another."""
    found = maui.association_rules(
        corpus, min_support=min_support, min_confidence=min_confidence, tag=tag
    )
    if format is Format.JSON:
        print_json({"rules": records(found[:limit])})
        return
    print_frame(shown := found[: limit or 50], left=2)
    if len(shown) < len(found):
        log.info(f"These are the {len(shown)} most interesting. For more, raise --limit.")
