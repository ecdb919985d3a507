"""The routes that Annif's clients expect."""

from typing import Annotated, Any

from fastapi import APIRouter, Form, HTTPException, Query
from pydantic import BaseModel, Field

from maui import __version__
from maui.corpus import Post
from maui.corpus.database import Saved, document_id
from maui.service.common import MAX_LIMIT, CurrentWorkspace, LargeFormRoute, Name, Project, Text
from maui.service.workspace import label_of, uri_of
from maui.tagger import Tagger, Tags

router = APIRouter(prefix="/v1", tags=["Annif's API"], route_class=LargeFormRoute)


class Document(BaseModel):
    text: Text
    document_id: str | None = None


class Batch(BaseModel):
    documents: Annotated[list[Document], Field(max_length=32)]


class Subject(BaseModel):
    uri: str = ""
    label: Name | None = None


class Example(BaseModel):
    text: Text
    subjects: list[Subject]


@router.get("/")
def info() -> dict[str, str]:
    return {"title": "Maui", "version": __version__}


@router.get("/projects")
def list_projects(workspace: CurrentWorkspace) -> dict[str, Any]:
    return {"projects": [_described(*project) for project in workspace.projects.items()]}


@router.get("/projects/{project_id}")
def show_project(project_id: str, tagger: Project) -> dict[str, Any]:
    return _described(project_id, tagger)


@router.post("/projects/{project_id}/suggest")
def suggest(
    tagger: Project,
    workspace: CurrentWorkspace,
    text: Annotated[Text, Form()],
    limit: Annotated[int, Form(ge=1, le=MAX_LIMIT)] = 10,
    threshold: Annotated[float, Form(ge=0, le=1)] = 0,
    user: Annotated[Name, Form()] = "",
) -> dict[str, Any]:
    tags = workspace.suggest(tagger, text, limit, threshold, user=user)
    if tags.problem:
        raise HTTPException(400, f"The text {tags.problem}")
    return _results(tags)


@router.post("/projects/{project_id}/suggest-batch")
def suggest_batch(
    tagger: Project,
    workspace: CurrentWorkspace,
    batch: Batch,
    limit: Annotated[int, Query(ge=1, le=MAX_LIMIT)] = 10,
    threshold: Annotated[float, Query(ge=0, le=1)] = 0,
    user: Name = "",
) -> list[dict[str, Any]]:
    return [
        _results(workspace.suggest(tagger, document.text, limit, threshold, user=user))
        | {"document_id": document.document_id}
        for document in batch.documents
    ]


@router.post("/projects/{project_id}/learn", status_code=204)
def learn(
    tagger: Project, workspace: CurrentWorkspace, examples: list[Example], user: Name = ""
) -> None:
    """Save the examples as posts. They count as history at once; the model does not change."""
    posts = []
    for example in examples:
        labels = [label_of(subject.uri, subject.label, tagger) for subject in example.subjects]
        if not all(labels) or not example.text.strip():
            raise HTTPException(
                400, "Each example needs a text, and each subject a label or a known URI."
            )
        post = Post(document_id(example.text), user, tuple(dict.fromkeys(map(str, labels))))
        posts.append((Saved(" ".join(example.text[:80].split()), post), example.text))
    workspace.save(posts)


def _described(name: str, tagger: Tagger) -> dict[str, Any]:
    return {
        "project_id": name,
        "name": f"Maui {name}",
        "language": tagger.model.language,
        "backend": {"backend_id": f"maui-{tagger.model.method}"},
        "is_trained": True,
        "modification_time": None,
    }


def _results(tags: Tags) -> dict[str, Any]:
    results = [
        {"uri": uri_of(tag), "label": tag.tag, "notation": None, "score": tag.score} for tag in tags
    ]
    return {"results": results, **({"warning": f"The text {tags.problem}"} if tags.problem else {})}
