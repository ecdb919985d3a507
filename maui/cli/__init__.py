"""The command line. Commands import what they need when they run, so that help comes at once."""

import gc
import sys
from typing import Annotated

import typer

from maui import __version__
from maui.cli import tagging
from maui.cli.strict import App
from maui.cli.terminal import complain, reporting
from maui.errors import MauiError
from maui.resources import TABLES


def _app(arguments: list[str]) -> App:
    app = App(
        help="Suggest tags for papers, learn from people's tags, and measure any tagger.",
        no_args_is_help=True,
        add_completion=False,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    app.callback()(_options)
    app.command()(tagging.tag)
    if arguments[:1] == ["tag"]:  # often a short run, which need not wait for the other commands
        return app
    from maui.cli import corpus, models, resources, scoring, serving

    for command in (models.train, scoring.evaluate, scoring.consistency, corpus.rules):
        app.command()(command)
    app.command()(serving.serve)
    app.command()(models.info)
    app.add_typer(corpus.app, name="corpus")
    for kind in TABLES:
        app.add_typer(resources.commands_for(kind), name=kind)
    return app


def _show_version(asked: bool) -> None:
    if asked:
        print(f"maui {__version__}")
        raise typer.Exit


def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version.")
    ] = False,
) -> None:
    pass


def main(arguments: list[str] | None = None) -> None:
    try:
        with reporting():
            _app(arguments or sys.argv[1:])(arguments, prog_name="maui")
    except MauiError as error:
        complain(str(error))
        sys.exit(1)
    except OSError as error:
        complain(f"{error.filename or 'The output'}: {error.strerror or error}.")
        sys.exit(1)


def run() -> None:
    """The program: `main`, with savings that only the owner of a process may make."""
    if sys.argv[1:2] in (["tag"], ["train"], ["info"]) and "--scheduler" not in " ".join(sys.argv):
        # LightGBM imports these if it can, which takes longer than the rest of a short run.
        sys.modules.update(pandas=None, sklearn=None)  # type: ignore[call-overload]
    gc.set_threshold(300_000)  # imports make many objects, and no garbage
    try:
        main()
    finally:
        gc.freeze()  # nor need they be searched for any on the way out
