"""What the routes share."""

import asyncio
from collections.abc import Callable, Coroutine
from concurrent.futures import ThreadPoolExecutor
from typing import Annotated, Any, TypeVar

from fastapi import Depends, HTTPException, Query, Request, Response
from fastapi.routing import APIRoute
from pydantic import StringConstraints

from maui.corpus import Post
from maui.service.guard import MAX_BODY_BYTES
from maui.service.workspace import MAX_LABEL, Workspace, label_of
from maui.support.messages import listed
from maui.tagger import Tagger
from maui.text.words import MAX_CHARACTERS

MAX_LIMIT = 1000  # tags that are given, however many are asked for

Text = Annotated[str, StringConstraints(max_length=MAX_CHARACTERS)]
Label = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=MAX_LABEL)]
Name = Annotated[str, StringConstraints(strip_whitespace=True, max_length=MAX_LABEL)]
Title = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=2000)]

# Examples in the API's pages are by a user of their own, so that running one spoils nobody's posts.
EXAMPLE_USER, EXAMPLE_TEXT = "example", "Noise in the gene expression of yeast"
User = Annotated[Name, Query(openapi_examples={"example": {"value": EXAMPLE_USER}})]

Read = TypeVar("Read")
_READERS = ThreadPoolExecutor(4, "maui-reader")


async def read_aside(read: Callable[[], Read]) -> Read:
    """Files wait their turn here, so that slow ones never hold the threads that answer others."""
    return await asyncio.get_running_loop().run_in_executor(_READERS, read)


def decisions(post: Post) -> dict[str, Any]:
    return {
        "added": post.added,
        "accepted": post.suggested,
        "rejected": post.rejected,
        "version": post.time,
    }


class LargeFormRoute(APIRoute):
    """Lets a form's field be as large as a body may be. Starlette's own limit is 1 MB."""

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        handle = super().get_route_handler()

        async def handle_large(request: Request) -> Response:
            await request.form(max_part_size=MAX_BODY_BYTES)  # kept for the handler
            return await handle(request)

        return handle_large


async def _form_fields(request: Request) -> set[str]:
    return set(await request.form())


FormFields = Annotated[set[str], Depends(_form_fields)]


async def _workspace(request: Request) -> Workspace:
    return request.app.state.workspace


CurrentWorkspace = Annotated[Workspace, Depends(_workspace)]


def project_named(workspace: Workspace, project_id: str | None) -> Tagger:
    """By default, the first."""
    if project_id is None:
        return next(iter(workspace.projects.values()))
    if project_id not in workspace.projects:
        raise HTTPException(
            404, f"Project '{project_id}' not found. There are: {listed(workspace.projects)}."
        )
    return workspace.projects[project_id]


async def _project(project_id: str, workspace: CurrentWorkspace) -> Tagger:
    return project_named(workspace, project_id)


def allowed_labels(tagger: Tagger, tags: list[str]) -> list[str]:
    labels = [label_of("", tag, tagger) for tag in tags]
    if outside := [tag for tag, label in zip(tags, labels, strict=True) if not label]:
        raise HTTPException(400, f"The project's vocabulary has no concept {listed(outside)}.")
    return list(map(str, labels))


Project = Annotated[Tagger, Depends(_project)]
