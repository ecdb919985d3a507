"""What the service knows: its models, and the saved posts as a history for each language."""

import threading
from collections.abc import Mapping, Sequence
from itertools import compress
from urllib.parse import quote, unquote

from maui.corpus import Corpus
from maui.corpus.database import Database, Saved
from maui.personal.history import History
from maui.runs.recommender import Recommender
from maui.service.batching import Batcher
from maui.tagger import Tag, Tagger, Tags
from maui.text.language import short_code

_FREE_TAG = "urn:maui:tag:"


class Workspace:
    def __init__(self, projects: Mapping[str, Tagger], database: Database) -> None:
        self.projects, self.database = projects, database
        posts, sources, *_ = database.contents()
        self._histories = {
            language: History.of(Corpus(posts, sources, str(database.path), language), shared=True)
            for language in {tagger.model.language for tagger in projects.values()}
        }
        self._saving = threading.Lock()  # keeps the history in the database's order
        self._history_lock = threading.Lock()
        self._batcher = Batcher()
        self._translated: dict[tuple[Tagger, str], Tagger] = {}

    def labelled_in(self, tagger: Tagger, language: str) -> Tagger:
        if not language:
            return tagger
        if (wanted := (tagger, short_code(language))) not in self._translated:
            self._translated[wanted] = tagger.labelled_in(language)
        return self._translated[wanted]

    def suggest(
        self,
        tagger: Tagger,
        text: str,
        limit: int,
        threshold: float = 0,
        *,
        user: str = "",
        explain: bool = False,
    ) -> Tags:
        history = self._histories[tagger.model.language]
        recommender = Recommender(
            tagger, history, lock=self._history_lock, content=self._batcher.tag
        )
        return recommender.suggest(
            text, limit, user=user, min_score=threshold, explain=explain, trim=False
        )

    def save(self, posts: Sequence[tuple[Saved, str]]) -> None:
        with self._saving:
            self.database.save(posts)
            for history in self._histories.values():
                for saved, text in posts:
                    with self._history_lock:
                        history.add(saved.post, text)

    def completions(self, tagger: Tagger, prefix: str, user: str, most: int = 20) -> list[str]:
        """Tags in use that start so, and then, with a vocabulary, its other labels."""
        with self._history_lock:
            used = self._histories[tagger.model.language].completions(prefix, user, most)
        if not (vocabulary := tagger.model.knowledge.vocabulary):
            return used
        allowed = compress(used, vocabulary.rows_of(used) >= 0)
        return list(dict.fromkeys([*allowed, *vocabulary.completions(prefix, most)]))[:most]


def uri_of(tag: Tag) -> str:
    """A concept's own, or for a free tag one that depends on its words alone."""
    return tag.uri or _FREE_TAG + quote(tag.tag.casefold(), safe="")


def label_of(uri: str, label: str | None, tagger: Tagger) -> str | None:
    """How a tag is saved for this tagger. None if it may not be: it is outside the vocabulary."""
    label = label or (unquote(uri.removeprefix(_FREE_TAG)) if uri.startswith(_FREE_TAG) else None)
    if not (vocabulary := tagger.model.knowledge.vocabulary):
        return label
    rows = (vocabulary.row_of(name) for name in (uri, label) if name)
    return next((vocabulary.concepts.labels[row] for row in rows if row >= 0), None)
