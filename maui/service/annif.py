"""The routes that Annif's clients expect."""

from typing import Annotated, Any

from fastapi import APIRouter, Form, HTTPException, Query
from pydantic import BaseModel, Field

from maui import __version__
from maui.corpus import Post
from maui.corpus.database import Submission, document_id
from maui.errors import MauiError
from maui.service.common import (
    EXAMPLE_TEXT,
    MAX_LIMIT,
    CurrentWorkspace,
    FormFields,
    LargeFormRoute,
    Name,
    Project,
    Text,
    User,
)
from maui.service.workspace import Workspace, label_of, uri_of
from maui.support.messages import listed
from maui.tagger import Tag, Tagger, Tags
from maui.vocabulary import Vocabulary

router = APIRouter(prefix="/v1", tags=["Annif's API"], route_class=LargeFormRoute)


class Document(BaseModel):
    text: Annotated[Text, Field(examples=[EXAMPLE_TEXT])]
    document_id: Text | None = None


class Batch(BaseModel):
    documents: Annotated[list[Document], Field(max_length=32)]


class Subject(BaseModel):
    uri: Annotated[str, Field(max_length=10_000, examples=["urn:maui:tag:yeast"])] = ""
    label: Annotated[Name | None, Field(examples=["yeast"])] = None


class Example(BaseModel):
    text: Annotated[Text, Field(examples=[EXAMPLE_TEXT])] = ""
    subjects: list[Subject] | None = None


@router.get("/")
def info() -> dict[str, str]:
    return {"title": "Maui", "version": __version__}


@router.get("/vocabs")
def list_vocabularies(workspace: CurrentWorkspace) -> dict[str, Any]:
    used = filter(None, (t.model.knowledge.vocabulary for t in workspace.projects.values()))
    return {"vocabs": list({v.name: _described_vocabulary(v) for v in used}.values())}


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
    fields: FormFields,
    text: Annotated[Text, Form(examples=[EXAMPLE_TEXT])] = "",
    limit: Annotated[int, Form(ge=0)] = 10,
    threshold: Annotated[float, Form(ge=0, le=1)] = 0,
    language: Annotated[Name, Form()] = "",
    user: Annotated[Name, Form()] = "",
) -> dict[str, Any]:
    if "text" not in fields:  # an empty one is allowed, which FastAPI would take for none
        raise HTTPException(400, "The form needs a field named text.")
    (tags,) = _suggest(workspace, tagger, [text], limit, threshold, language, user)
    if tags.problem:
        raise HTTPException(400, f"The text {tags.problem}")
    return _results(tags, tagger)


@router.post("/projects/{project_id}/suggest-batch")
def suggest_batch(
    tagger: Project,
    workspace: CurrentWorkspace,
    batch: Batch,
    limit: Annotated[int, Query(ge=0)] = 10,
    threshold: Annotated[float, Query(ge=0, le=1)] = 0,
    language: Name = "",
    user: Name = "",
) -> list[dict[str, Any]]:
    texts = [document.text for document in batch.documents]
    answers = _suggest(workspace, tagger, texts, limit, threshold, language, user)
    return [
        _results(tags, tagger) | {"document_id": document.document_id}
        for document, tags in zip(batch.documents, answers, strict=True)
    ]


@router.post("/projects/{project_id}/learn", status_code=204)
def learn(
    tagger: Project, workspace: CurrentWorkspace, examples: list[Example], user: User = ""
) -> None:
    """Save the examples as posts. They count as history at once; the model does not change."""
    posts = []
    for example in examples:
        labels = [label_of(s.uri, s.label, tagger) for s in example.subjects or ()]
        if not example.text.strip() or example.subjects is None:
            raise HTTPException(400, "Each example needs a text and its subjects.")
        if unknown := [
            s.uri[:100] for s, known in zip(example.subjects, labels, strict=True) if not known
        ]:
            raise HTTPException(
                400, f"Nothing was learned: the project has no label for {listed(unknown)}."
            )
        post = Post(document_id(example.text), user, tuple(dict.fromkeys(map(str, labels))))
        posts.append(Submission(post, example.text))
    workspace.save(posts)


def _suggest(
    workspace: Workspace,
    tagger: Tagger,
    texts: list[str],
    limit: int,
    threshold: float,
    language: str,
    user: str,
) -> list[Tags]:
    try:
        tagger = workspace.labelled_in(tagger, language)
    except MauiError as error:
        raise HTTPException(400, str(error)) from None
    k = min(limit, MAX_LIMIT)
    return (
        workspace.suggest(tagger, texts, k, threshold, user=user) if k else [Tags() for _ in texts]
    )


def _described(name: str, tagger: Tagger) -> dict[str, Any]:
    vocabulary = tagger.model.knowledge.vocabulary
    return {
        "project_id": name,
        "name": f"Maui {name}",
        "language": tagger.model.language,
        "backend": {"backend_id": f"maui-{tagger.model.method}"},
        **({"vocab": _described_vocabulary(vocabulary)} if vocabulary else {}),
        "vocab_language": vocabulary and vocabulary.language,
        "is_trained": True,
        "modification_time": None,
    }


def _described_vocabulary(vocabulary: Vocabulary) -> dict[str, Any]:
    return {
        "vocab_id": vocabulary.name,
        "languages": vocabulary.languages,
        "size": len(vocabulary),
        "loaded": True,
    }


def _results(tags: Tags, tagger: Tagger) -> dict[str, Any]:
    vocabulary = tagger.model.knowledge.vocabulary

    def result(tag: Tag) -> dict[str, Any]:
        notation = vocabulary and vocabulary.notations[vocabulary.row_of(tag.uri or tag.tag)]
        return {
            "uri": uri_of(tag),
            "label": tag.tag,
            "notation": notation or None,
            "score": tag.score,
        }

    warning = {"warning": f"The text {tags.problem}"} if tags.problem else {}
    return {"results": list(map(result, tags)), **warning}
