"""Correct FastAPI's description of the service: our errors are problems, and none is a 422."""

from typing import Any

from fastapi import FastAPI
from fastapi.openapi.utils import get_openapi

from maui.service.guard import MAX_BODY_BYTES, PROBLEM

_PROBLEM = {
    "type": "object",
    "required": ["type", "title", "status", "detail"],
    "properties": {
        "type": {"type": "string", "examples": ["about:blank"]},
        "title": {"type": "string", "description": "The name of the status."},
        "status": {"type": "integer"},
        "detail": {"type": "string", "description": "The cause, and the fix."},
    },
}


def describe(app: FastAPI, *, has_token: bool) -> dict[str, Any]:
    described = get_openapi(title=app.title, version=app.version, routes=app.routes)
    components = described["components"]
    components["schemas"]["Problem"] = _PROBLEM
    del components["schemas"]["HTTPValidationError"], components["schemas"]["ValidationError"]
    if has_token:
        components["securitySchemes"] = {
            scheme: {"type": "http", "scheme": scheme, "description": how}
            for scheme, how in [("bearer", "The token."), ("basic", "Any name, and the token.")]
        }
        described["security"] = [{scheme: []} for scheme in components["securitySchemes"]]
    # The page fills in a default in preference to an example, which would then be nobody's post.
    for schema in components["schemas"].values():
        for field in (own for own in schema.get("properties", {}).values() if "examples" in own):
            field.pop("default", None)
    for path, operations in described["paths"].items():
        for operation in operations.values():
            _describe_errors(path, operation, has_token)
            for parameter in operation.get("parameters", ()):
                if "examples" in parameter:
                    parameter["schema"].pop("default", None)
                if parameter["name"] == "project_id":
                    parameter["schema"]["enum"] = list(app.state.workspace.projects)
    return described


def _describe_errors(path: str, operation: dict[str, Any], has_token: bool) -> None:
    responses = operation["responses"]
    errors = {
        "400": (responses.pop("422", None), "The request or its file is malformed."),
        "401": (has_token, "The token is missing or wrong."),
        "403": (True, "The request is from another site, or for another host."),
        "404": ("/{" in path, "There is no such thing."),
        "413": ("requestBody" in operation, f"The body is past {MAX_BODY_BYTES // 10**6} MB."),
        "503": (
            not path.endswith(("/", "vocabs", "projects", "_id}")),
            "The database is unusable.",
        ),
    }
    responses |= {status: {"description": why} for status, (can, why) in errors.items() if can}
    for status in (status for status in responses if status >= "400"):
        responses[status]["content"] = {
            PROBLEM: {"schema": {"$ref": "#/components/schemas/Problem"}}
        }
    operation["responses"] = dict(sorted(responses.items()))
