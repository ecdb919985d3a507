"""Bring what an earlier version stored up to today's format.

A migration takes one format's content, as plain dictionaries and arrays, and changes it into the
next one's. It names no class and no constant from elsewhere, so later changes cannot break it.
"""

from collections.abc import Callable
from typing import Any

Content = dict[str, Any]

# The first was counted with some papers of the public test corpora, and is no longer shipped.
_FIRST_BACKGROUND = "a561022daed7319e59413a720c77089aa39247f23b8bd7ebcee712da8cd9bd40"
_SECOND_BACKGROUND = {
    "bundled": "citeulike-background-2.table",
    "sha256": "b0422d98c65d89554dbfc719768676ff880b450212b6b317ea12281f3112b337",
}


def _model_1_to_2(model: Content) -> None:
    tables = {kind: model.pop(kind) for kind in ("wikipedia", "background")}
    model["tables"] = {kind: table for kind, table in tables.items() if table}
    if model["tables"].get("background", {}).get("sha256") == _FIRST_BACKGROUND:
        model["tables"]["background"] = dict(_SECOND_BACKGROUND)

    model["families"]["rarity"] = {}  # its columns were the frequency family's
    model["general"] = None
    model["fewest_words_for_absent"] = 400 if model["brief_ranker"] else 3
    model["rankers"] = {"main": model.pop("ranker"), "brief": model.pop("brief_ranker")}
    for ranker in filter(None, model["rankers"].values()):
        ranker["selection"] = {"repeat": 1.0, "same_stem": 0.1, "worth_giving": 0.0}
        if screen := ranker.get("screen"):
            screen["start"] = {"general": 0.0, "tfidf": screen.pop("prior"), "printed": 1.7}
            del ranker["typical_confidence"]
            # As far as format 1 marked down a tag that stood only inside a better one.
            repeat = 0.2 if ranker.pop("of_openings") else 0.7
            ranker["selection"].update(repeat=repeat, worth_giving=0.1)

    if vocabulary := model["vocabulary"]:
        from scipy import sparse

        size = len(vocabulary["uris"])
        no_links = sparse.csr_array((size, size), dtype="float32")
        vocabulary.update(name="vocabulary", notations=[""] * size, translations={})
        vocabulary.update(broader=no_links, related=no_links)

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
