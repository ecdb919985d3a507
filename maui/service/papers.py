"""The routes for a user's queue: papers, and the libraries that they came in."""

import pathlib
from typing import Annotated, Any
from urllib.parse import quote

from fastapi import APIRouter, Body, File, Form, HTTPException, Path, Response, UploadFile

from maui.libraries.copies import copy_suffix
from maui.service import exports
from maui.service.common import (
    EXAMPLE_TEXT,
    EXAMPLE_USER,
    CurrentWorkspace,
    LargeFormRoute,
    Name,
    Text,
    Title,
    User,
    decisions,
    project_named,
    read_aside,
)
from maui.service.queues import Paper
from maui.service.uploads import Arrival, Upload, read_upload
from maui.service.workspace import Workspace

router = APIRouter(prefix="/v1", tags=["Queue"], route_class=LargeFormRoute)

Number = Annotated[int, Path(ge=1, lt=2**63)]


@router.post("/papers", status_code=201, responses={404: {"description": "No such document."}})
async def add_papers(
    workspace: CurrentWorkspace,
    file: Annotated[UploadFile | None, File()] = None,
    text: Annotated[Text, Form(examples=[EXAMPLE_TEXT])] = "",
    document: Annotated[Name, Form(description="One that was added with no name.")] = "",
    user: Annotated[Name, Form(examples=[EXAMPLE_USER])] = "",
) -> dict[str, Any]:
    """Queue a document, a text, or a library's records. What fails is queued with its `problem`."""
    if document:
        return {"numbers": await read_aside(lambda: _adopt(workspace, user, document))}
    if not file and not text.strip():
        raise HTTPException(400, "There is nothing to add. Send a file or a text.")
    name, content = (file.filename or "", await file.read()) if file else ("", text.encode())
    numbers = await read_aside(lambda: workspace.queues.add(user, read_upload(name, content)))
    return {"numbers": numbers}


@router.get("/papers")
def list_papers(
    workspace: CurrentWorkspace, user: User = "", document: str | None = None
) -> dict[str, Any]:
    """In the order in which they were added; or only the one with this document."""
    posts = {post.document: decisions(post) for post in workspace.database.posts(user, document)}
    papers = workspace.queues.papers(user, document=document)
    libraries = workspace.queues.libraries(user).items()
    return {
        "papers": [paper._asdict() | {"post": posts.get(paper.id or "")} for paper in papers],
        "libraries": [{"number": number, "name": name} for number, name in libraries],
    }


@router.patch("/papers/{number}", status_code=204)
def retitle_paper(
    workspace: CurrentWorkspace,
    number: Number,
    title: Annotated[Title, Body(embed=True, examples=[EXAMPLE_TEXT])],
    user: User = "",
) -> None:
    workspace.queues.retitle(_paper(workspace, user, number), title)


@router.delete("/papers/{number}", status_code=204)
def remove_paper(workspace: CurrentWorkspace, number: Number, user: User = "") -> None:
    """With its post, if it has one."""
    if (paper := _paper(workspace, user, number)).id:
        workspace.remove(user, paper.id)
    else:
        workspace.queues.dismiss(paper)


@router.get(
    "/libraries/{number}",
    response_class=Response,
    responses={200: {"content": {"application/octet-stream": {}}}},
)
def export_library(workspace: CurrentWorkspace, number: Number, user: User = "") -> Response:
    """The file as it came, with the saved tags added to its records."""
    _require_library(workspace, user, number)
    stored = workspace.queues.library(number)
    language = project_named(workspace, None).model.language
    original = pathlib.Path(stored.name)
    name = quote(f"{original.stem}-tagged{copy_suffix(original)}", safe="")
    return Response(
        exports.as_library(stored, workspace.database.posts(user), language),
        headers={"Content-Disposition": f"attachment; filename*=UTF-8''{name}"},
        media_type="application/octet-stream",
    )


@router.delete("/libraries/{number}", status_code=204)
def remove_library(workspace: CurrentWorkspace, number: Number, user: User = "") -> None:
    """Its papers go too, but for those that were saved."""
    _require_library(workspace, user, number)
    workspace.queues.remove_library(user, number)


def _adopt(workspace: Workspace, user: str, document: str) -> list[int | None]:
    """People often give their name only when they come to save. Its libraries come with it."""
    texts = dict(workspace.database.texts([document]))
    papers = workspace.queues.papers("", document=document)
    if not (arrivals := [Arrival(p.name, p.title, texts[document], p.keywords) for p in papers]):
        raise HTTPException(404, f"No paper without a user has the id '{document}'.")
    for library in map(workspace.queues.library, workspace.queues.libraries("")):
        if document in library.documents:
            workspace.queues.add(user, read_upload(library.name, library.content))
    return workspace.queues.add(user, Upload("", arrivals))


def _paper(workspace: Workspace, user: str, number: int) -> Paper:
    if not (found := workspace.queues.papers(user, number=number)):
        raise HTTPException(
            404, f"The user '{user}' has no paper {number}. It may have been removed."
        )
    return found[0]


def _require_library(workspace: Workspace, user: str, number: int) -> None:
    if number not in workspace.queues.libraries(user):
        raise HTTPException(404, f"The user '{user}' has no library {number}.")
