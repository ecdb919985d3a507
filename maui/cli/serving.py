"""maui serve"""

from pathlib import Path
from typing import Annotated

from typer import Option

from maui.errors import MauiError
from maui.support.messages import needs_extra


def serve(
    model: Annotated[
        list[str] | None,
        Option(
            "-m",
            "--model",
            metavar="MODEL",
            help="A model to serve, in place of the bundled ones. Repeatable.",
        ),
    ] = None,
    port: Annotated[
        int, Option(min=0, max=65535, metavar="N", help="0 takes any free port.")
    ] = 5000,
    db: Annotated[Path, Option(metavar="FILE", help="Where saved posts go.")] = Path("maui.db"),
    host: Annotated[
        str, Option(metavar="ADDRESS", help="Any but loopback needs a token.")
    ] = "127.0.0.1",
    token: Annotated[
        str | None,
        Option(envvar="MAUI_TOKEN", metavar="SECRET", help="What every request must present."),
    ] = None,
) -> None:
    """Serve a review page, and Annif's REST API."""
    try:
        from maui.service import app
    except ModuleNotFoundError:
        raise MauiError(needs_extra("The service", "server")) from None
    app.serve(model or (), host=host, port=port, db=db, token=token)
