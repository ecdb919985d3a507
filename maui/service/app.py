"""Put the service together, and run it."""

import mimetypes
import socket
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import uvicorn
from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import FileResponse, Response
from fastapi.staticfiles import StaticFiles
from fastapi_offline import FastAPIOffline
from starlette.exceptions import HTTPException

from maui import __version__
from maui.corpus.database import Database
from maui.errors import DocumentError, MauiError
from maui.service import annif, papers, review
from maui.service.description import describe
from maui.service.guard import Guard, is_loopback, problem
from maui.service.workspace import Workspace
from maui.storage import bundled
from maui.support.files import PathLike
from maui.support.messages import log
from maui.tagger import Tagger

_STATIC = Path(__file__).parent / "static"
# A machine's own table may say otherwise, and a browser would then refuse the file.
_MEDIA_TYPES = {".js": "text/javascript", ".css": "text/css", ".html": "text/html"}
_POLICY = "default-src 'self'; img-src 'self' data:; base-uri 'none'; frame-ancestors 'none'"


def create_app(
    models: Sequence[PathLike] = (), *, db: PathLike = "maui.db", token: str | None = None
) -> FastAPI:
    """An ASGI app with a project for each model, or for each bundled one."""
    chosen = list(models) or sorted(
        bundled.models(), key=lambda name: name != bundled.DEFAULT_MODEL
    )
    projects = {Path(model).stem: Tagger.load(model) for model in chosen}
    if len(projects) < len(chosen):
        raise MauiError(
            "Two models have the same file name, which is their project's id. Rename one."
        )
    app: FastAPI = FastAPIOffline(  # its pages of documentation need no other host
        title="Maui",
        version=__version__,
        redoc_url=None,
        swagger_ui_parameters={"validatorUrl": None},
    )
    app.state.workspace = Workspace(projects, Database(db))
    app.include_router(annif.router)
    app.include_router(review.router)
    app.include_router(papers.router)
    app.openapi = cache(lambda: describe(app, has_token=bool(token)))  # type: ignore[method-assign]
    for suffix, kind in _MEDIA_TYPES.items():
        mimetypes.add_type(kind, suffix)
    app.mount("/static", StaticFiles(directory=_STATIC, packages=[("maui.support", "static")]))
    app.add_middleware(Guard, token=token)
    for error in (HTTPException, RequestValidationError, MauiError, UnicodeEncodeError, Exception):
        app.add_exception_handler(error, _as_problem)

    @app.get("/", include_in_schema=False)
    def page() -> FileResponse:
        return FileResponse(_STATIC / "index.html", headers={"Content-Security-Policy": _POLICY})

    return app


def _as_problem(request: Request, error: Exception) -> Response:
    match error:
        case HTTPException():
            return problem(error.status_code, error.detail, error.headers)
        case RequestValidationError():
            faults = (
                f"{'.'.join(map(str, fault['loc']))}: {fault['msg']}" for fault in error.errors()
            )
            return problem(400, "; ".join(faults))
        case UnicodeEncodeError():
            return problem(400, "The text holds half of a character (a lone surrogate). Remove it.")
        case MauiError():
            return problem(400 if isinstance(error, DocumentError) else 503, str(error))
    return problem(500, "The service failed. Its log has the cause.")


def serve(
    models: Sequence[PathLike] = (),
    *,
    host: str = "127.0.0.1",
    port: int = 5000,
    db: PathLike = "maui.db",
    token: str | None = None,
) -> None:
    if not is_loopback(host) and not token:
        raise MauiError(
            f"On {host}, others could read and change your posts. Set a token in MAUI_TOKEN."
        )
    try:
        listener = socket.create_server(
            (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET, backlog=2048
        )
    except OSError as error:
        raise MauiError(
            f"Cannot listen on {host}, port {port}: {error.strerror}. Choose another --port."
        ) from None
    with listener:
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        app = create_app(models, db=db, token=token)
        address = f"[{host}]" if ":" in host else host
        log.info(
            f"Open http://{address}:{listener.getsockname()[1]}/ to review tags. Posts go to {db}."
        )
        uvicorn.Server(uvicorn.Config(app, log_level="warning")).run([listener])
