"""The routes behind the review page: uploads, reasons, saved posts and exports."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from typing import Annotated, Any, Literal

from fastapi import APIRouter, File, Form, HTTPException, Response, UploadFile
from fastapi.concurrency import run_in_threadpool
from pydantic import BaseModel

from maui.corpus import Post
from maui.corpus.database import Saved, document_id
from maui.documents import parse_document
from maui.service import exports
from maui.service.common import (
    MAX_LIMIT,
    CurrentWorkspace,
    Label,
    LargeFormRoute,
    Name,
    Project,
    Text,
    allowed_labels,
    project_named,
)
from maui.service.workspace import uri_of

router = APIRouter(prefix="/v1", tags=["Review"], route_class=LargeFormRoute)

# Files queue here, so that slow ones never hold the threads that answer other requests.
_READERS = ThreadPoolExecutor(4, "maui-reader")


class NewPost(BaseModel):
    text: Text
    name: Name = ""
    user: Name = ""
    added: list[Label] = []
    accepted: list[Label] = []
    rejected: list[Label] = []
    project: str | None = None  # whose vocabulary the tags must be in. Default: the first


@router.post("/projects/{project_id}/tag")
async def tag(
    tagger: Project,
    workspace: CurrentWorkspace,
    file: Annotated[UploadFile | None, File()] = None,
    text: Annotated[Text, Form()] = "",
    user: Annotated[Name, Form()] = "",
    limit: Annotated[int, Form(ge=1, le=MAX_LIMIT)] = 10,
    threshold: Annotated[float, Form(ge=0, le=1)] = 0,
) -> dict[str, Any]:
    """Tag a file or a text, with reasons. Spans count the code points of the text returned."""
    if file:
        data, loop = await file.read(), asyncio.get_running_loop()
        text = await loop.run_in_executor(
            _READERS, parse_document, data, file.filename or "The file"
        )
    if not text.strip():
        raise HTTPException(400, "There is no text to tag. Send a file with text in it, or a text.")
    tags = await run_in_threadpool(
        workspace.suggest, tagger, text, limit, threshold, user=user, explain=True
    )
    if tags.problem:
        raise HTTPException(400, f"The text {tags.problem}")
    return {
        "id": document_id(text),
        "text": text,
        "tags": [tag.as_dict() | {"uri": uri_of(tag)} for tag in tags],
    }


@router.post("/posts", status_code=201)
def save_post(workspace: CurrentWorkspace, new: NewPost) -> dict[str, Any]:
    """`accepted` and `rejected` are suggestions; `added` are the user's own tags."""
    if not new.text.strip():
        raise HTTPException(400, "A post needs its document's text.")
    tagger = project_named(workspace, new.project)
    new.accepted, new.added = (allowed_labels(tagger, tags) for tags in (new.accepted, new.added))
    tags = tuple(dict.fromkeys([*new.accepted, *new.added]))
    rejected = tuple(tag for tag in dict.fromkeys(new.rejected) if tag not in tags)
    post = Post(
        document_id(new.text), new.user, tags, rejected=rejected, suggested=tuple(new.accepted)
    )
    saved = Saved(new.name or " ".join(new.text[:80].split()), post)
    workspace.save([(saved, new.text)])
    return _described(saved)


@router.get("/posts")
def list_posts(workspace: CurrentWorkspace, user: str | None = None) -> dict[str, Any]:
    """One user's posts, or everyone's, the latest first."""
    return {"posts": [_described(saved) for saved in reversed(workspace.database.posts(user))]}


@router.get("/posts.{format}")
def export(
    workspace: CurrentWorkspace, format: Literal["csv", "bib"], user: str | None = None
) -> Response:
    write, kind = {
        "csv": (exports.as_csv, "text/csv"),
        "bib": (exports.as_bibtex, "text/x-bibtex"),
    }[format]
    disposition = {"Content-Disposition": f'attachment; filename="maui-tags.{format}"'}
    return Response(write(workspace.database.posts(user)), headers=disposition, media_type=kind)


@router.get("/documents/{id}")
def show_document(workspace: CurrentWorkspace, id: str) -> dict[str, str]:
    if (text := workspace.database.text(id)) is None:
        raise HTTPException(404, f"No document has the id '{id}'.")
    return {"id": id, "text": text}


@router.get("/tags")
def complete(
    workspace: CurrentWorkspace, prefix: str = "", user: str = "", project: str | None = None
) -> dict[str, list[str]]:
    """Tags in use that start with `prefix`, the commonest first; then the project's concepts."""
    return {"tags": workspace.completions(project_named(workspace, project), prefix, user)}


def _described(saved: Saved) -> dict[str, Any]:
    name, post = saved
    return {
        "id": post.document,
        "name": name,
        "user": post.user,
        "added": [tag for tag in post.tags if tag not in post.suggested],
        "accepted": post.suggested,
        "rejected": post.rejected,
    }
