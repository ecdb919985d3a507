"""CSL-JSON, which Zotero and most citation tools export."""

import json
import re
from collections.abc import Sequence
from typing import Any

from maui.errors import CorpusError
from maui.libraries.entries import Addition, Fields, Format, Layout
from maui.libraries.tag_cells import BETWEEN_KEYWORDS


class CslJson(Format):
    layout = Layout(["id"], tags=["keyword", "keywords", "tags"], notes=["note"])

    def __init__(self, text: str, name: str, separator: str | None) -> None:
        try:
            self._whole = json.loads(text)
        except (ValueError, RecursionError) as error:
            raise CorpusError(
                f"{name}: not valid JSON ({error}). Export it again; or if it has an object on "
                "each line, name it .jsonl."
            ) from None
        items = (
            self._whole.get("items", [self._whole])
            if isinstance(self._whole, dict)
            else self._whole
        )
        if not isinstance(items, list) or not all(isinstance(item, dict) for item in items):
            raise CorpusError(f"{name}: not CSL-JSON, a list of records. Export it again.")
        self._items: list[dict[str, Any]] = items
        self._between = re.compile(re.escape(separator)) if separator else BETWEEN_KEYWORDS
        self.broken, self.records = [], list(map(_fields, items))

    def keywords(self, record: Fields, named: Sequence[str] | None) -> list[str]:
        lists = (record.get(name, []) for name in named or self.layout.tags)
        return [
            keyword
            for cells in lists
            for keyword in (self._between.split(cells[0]) if len(cells) == 1 else cells)
        ]

    def with_keywords(self, additions: Sequence[Addition]) -> str:
        items = [dict(item) for item in self._items]
        for item, addition in zip(items, additions, strict=True):
            if isinstance(own := item.get("keyword"), list):
                item["keyword"] = [*own, *addition.keywords]
            elif addition.keywords:
                item["keyword"] = ", ".join(filter(None, [own, *addition.keywords]))
            if addition.note:
                item["note"] = "\n".join(filter(None, [item.get("note"), addition.note]))
        whole: object = items
        if isinstance(self._whole, dict):
            whole = self._whole | {"items": items} if "items" in self._whole else items[0]
        return json.dumps(whole, ensure_ascii=False, indent="\t") + "\n"


def _fields(item: dict[str, Any]) -> Fields:
    """A list gets an empty last item, to tell a list of one from a text that is yet to be split."""
    lists = {
        name: [*value, ""] if isinstance(value, list) else [value] for name, value in item.items()
    }
    return {
        name.lower(): [str(value) for value in values if isinstance(value, str | int)]
        for name, values in lists.items()
    }
