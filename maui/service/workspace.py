"""What the service knows: its models, and the saved posts as a history for each language."""

import threading
from collections.abc import Mapping, Sequence
from urllib.parse import quote, unquote

from maui.corpus import Corpus
from maui.corpus.database import Database, Saved
from maui.personal.history import History
from maui.runs.recommender import Recommender
from maui.service.batching import Batcher
from maui.tagger import Tag, Tagger, Tags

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

    def completions(self, prefix: str, user: str, most: int = 20) -> list[str]:
        with self._history_lock:
            return next(iter(self._histories.values())).completions(prefix, user, most)


def uri_of(tag: Tag) -> str:
    """A concept's own, or for a free tag one that depends on its words alone."""
    return tag.uri or _FREE_TAG + quote(tag.tag.casefold(), safe="")


def label_of(uri: str, label: str | None, tagger: Tagger) -> str | None:
    vocabulary = tagger.model.knowledge.vocabulary
    if vocabulary and uri and uri in vocabulary.uris:
        return vocabulary.concepts.labels[vocabulary.uris.index(uri)]
    return label or (unquote(uri.removeprefix(_FREE_TAG)) if uri.startswith(_FREE_TAG) else None)
