"""Bring what an earlier version stored up to today's format.

A migration takes one format's content, as plain dictionaries and arrays, and changes it into the
next one's. It names no class and no constant from elsewhere, so later changes cannot break it.
"""

from collections.abc import Callable
from typing import Any

Content = dict[str, Any]


def _model_1_to_2(model: Content) -> None:
    tables = {kind: model.pop(kind) for kind in ("wikipedia", "background")}
    model["tables"] = {kind: table for kind, table in tables.items() if table}
    if keyphraseness := model["families"].get("keyphraseness"):
        names = (
            *("keyphraseness", "vote_share", "own_spelling", "tagger_count"),
            *("agreed_when_present", "voted_when_prominent", "voted_when_absent"),
        )
        columns = dict(zip(names, keyphraseness.pop("values").T.copy(), strict=True))
        keyphraseness.update(own_spelling=columns.pop("own_spelling"), by_stem=columns)


# By kind of file, in order. To change a format, add a step here and a file to tests/stored/.
_MIGRATIONS: dict[str, list[Callable[[Content], None]]] = {"model": [_model_1_to_2]}


def current_format(kind: str) -> int:
    return 1 + len(_MIGRATIONS.get(kind, ()))


def migrate(kind: str, stored_format: int, content: Content) -> Content:
    for step in _MIGRATIONS.get(kind, [])[stored_format - 1 :]:
        step(content)
    return content
