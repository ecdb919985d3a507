"""The routes for reviewing a paper: suggestions with reasons, saved posts and their exports."""

from typing import Annotated, Any, Literal

from fastapi import APIRouter, File, Form, HTTPException, Path, Response, UploadFile
from fastapi.concurrency import run_in_threadpool
from pydantic import BaseModel, ConfigDict, Field

from maui.corpus import Post
from maui.corpus.database import Submission, document_id
from maui.documents import parse_document
from maui.service import exports
from maui.service.common import (
    EXAMPLE_TEXT,
    EXAMPLE_USER,
    MAX_LIMIT,
    CurrentWorkspace,
    Label,
    LargeFormRoute,
    Name,
    Project,
    Text,
    Title,
    User,
    allowed_labels,
    decisions,
    project_named,
    read_aside,
)
from maui.service.queues import Paper
from maui.service.uploads import holds_records
from maui.service.workspace import Workspace, uri_of

router = APIRouter(prefix="/v1", tags=["Review"], route_class=LargeFormRoute)

DocumentId = Annotated[
    str, Path(openapi_examples={"example": {"value": document_id(EXAMPLE_TEXT)}})
]
_STALE = "This post was changed elsewhere. Read it again, and save with its version."
_EXPORTS = {"csv": (exports.as_csv, "text/csv"), "bib": (exports.as_bibtex, "text/x-bibtex")}


class NewPost(BaseModel):
    model_config = ConfigDict(
        extra="forbid",  # a misnamed list would empty the post
        json_schema_extra={
            "examples": [{"text": EXAMPLE_TEXT, "user": EXAMPLE_USER, "accepted": ["yeast"]}]
        },
    )

    text: Text
    name: Name = ""
    title: Title | None = None
    user: Name = ""
    added: list[Label] = []
    accepted: list[Label] = []
    rejected: list[Label] = []
    project: Name | None = Field(None, description="Whose vocabulary applies. Default: the first.")
    replaces: Name | None = Field(
        None, description="Save only if this is the post's version, or empty and there is no post."
    )


@router.post("/projects/{project_id}/tag")
async def tag(
    tagger: Project,
    workspace: CurrentWorkspace,
    file: Annotated[UploadFile | None, File()] = None,
    text: Annotated[Text, Form(examples=[EXAMPLE_TEXT])] = "",
    document: Annotated[Name, Form()] = "",
    user: Annotated[Name, Form()] = "",
    limit: Annotated[int, Form(ge=1, le=MAX_LIMIT)] = 10,
    threshold: Annotated[float, Form(ge=0, le=1)] = 0,
) -> dict[str, Any]:
    """Tag a file, a text or a stored document, with reasons. Spans count code points."""
    if file:
        content, name = await file.read(), file.filename or "The file"
        if holds_records(name, content):
            raise HTTPException(
                400, f"{name}: holds records, not one paper. Send it to /v1/papers."
            )
        text = await read_aside(lambda: parse_document(content, name))
    elif document:
        text = await run_in_threadpool(_text_of, workspace, document)
    if not text.strip():
        raise HTTPException(400, "There is no text to tag. Send a file with text in it, or a text.")
    (tags,) = await run_in_threadpool(
        workspace.suggest, tagger, [text], limit, threshold, user=user, explain=True
    )
    if tags.problem:
        raise HTTPException(400, f"The text {tags.problem}")
    return {
        "id": document_id(text),
        "text": text,
        "tags": [tag.as_dict() | {"uri": uri_of(tag)} for tag in tags],
    }


@router.post(
    "/posts",
    status_code=201,
    responses={404: {"description": "No such project."}, 409: {"description": _STALE}},
)
def save_post(workspace: CurrentWorkspace, new: NewPost) -> dict[str, Any]:
    """`accepted` and `rejected` are suggestions; `added` are the user's own tags."""
    if not new.text.strip():
        raise HTTPException(400, "A post needs its document's text.")
    tagger = project_named(workspace, new.project)
    accepted, added = (allowed_labels(tagger, tags) for tags in (new.accepted, new.added))
    tags = tuple(dict.fromkeys([*accepted, *added]))
    rejected = tuple(tag for tag in dict.fromkeys(new.rejected) if tag not in tags)
    post = Post(document_id(new.text), new.user, tags, rejected=rejected, suggested=tuple(accepted))
    if not (
        saved := workspace.replace(
            Submission(post, new.text, new.name, new.title or ""), new.replaces
        )
    ):
        raise HTTPException(409, _STALE)
    return _described(workspace.queues.papers(post.user, document=post.document)[0], saved)


@router.get("/posts")
def list_posts(workspace: CurrentWorkspace, user: str | None = None) -> dict[str, Any]:
    """One user's posts, or everyone's, the latest first."""
    return {"posts": [_described(*saved) for saved in reversed(_saved(workspace, user))]}


@router.delete("/posts/{id}", status_code=204)
def remove_post(workspace: CurrentWorkspace, id: DocumentId, user: User = "") -> None:
    """From the user's queue, the exports and the history."""
    if not workspace.database.posts(user, id):
        raise HTTPException(404, f"The user '{user}' has no post on the document '{id}'.")
    workspace.remove(user, id)


@router.get(
    "/posts.{format}",
    response_class=Response,
    responses={200: {"content": {kind: {} for _, kind in _EXPORTS.values()}}},
)
def export(
    workspace: CurrentWorkspace, format: Literal["csv", "bib"], user: str | None = None
) -> Response:
    write, kind = _EXPORTS[format]
    disposition = {"Content-Disposition": f'attachment; filename="maui-tags.{format}"'}
    return Response(write(_saved(workspace, user)), headers=disposition, media_type=kind)


@router.get("/documents/{id}")
def show_document(workspace: CurrentWorkspace, id: DocumentId) -> dict[str, str]:
    return {"id": id, "text": _text_of(workspace, id)}


@router.get("/tags", responses={404: {"description": "No such project."}})
def complete(
    workspace: CurrentWorkspace, prefix: str = "", user: str = "", project: str | None = None
) -> dict[str, list[str]]:
    """The user's tags that start with `prefix`; then those that others share; then concepts."""
    return {"tags": workspace.completions(project_named(workspace, project), prefix, user)}


def _text_of(workspace: Workspace, document: str) -> str:
    if not (texts := dict(workspace.database.texts([document]))):
        raise HTTPException(404, f"No document has the id '{document}'.")
    return texts[document]


def _saved(workspace: Workspace, user: str | None) -> list[tuple[Paper, Post]]:
    papers = {(paper.user, paper.id): paper for paper in workspace.queues.papers(user)}
    pairs = ((papers.get((p.user, p.document)), p) for p in workspace.database.posts(user))
    return [(paper, post) for paper, post in pairs if paper]


def _described(paper: Paper, post: Post) -> dict[str, Any]:
    names = {"paper": paper.number, "name": paper.name or paper.title, "title": paper.title}
    return {"id": post.document, **names, "user": post.user, **decisions(post)}
