"""What the service knows: its models, people's queues, and their posts as a history."""

import threading
from collections.abc import Mapping, Sequence
from itertools import compress
from urllib.parse import quote, unquote

from maui.corpus import Post
from maui.corpus.database import Database, Submission
from maui.runs.recommender import Recommender
from maui.service.batching import Batcher
from maui.service.live_history import LiveHistory
from maui.service.queues import Queues
from maui.tagger import Tag, Tagger, Tags
from maui.text.language import short_code
from maui.text.words import batches

MAX_LABEL = 500
_FREE_TAG = "urn:maui:tag:"


class Workspace:
    def __init__(self, projects: Mapping[str, Tagger], database: Database) -> None:
        self.projects, self.database = projects, database
        self.queues = Queues(database)
        self._histories = {
            language: LiveHistory(database, language)
            for language in {tagger.model.language for tagger in projects.values()}
        }
        self._saving = threading.Lock()  # keeps the history in the database's order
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
        texts: Sequence[str],
        limit: int,
        threshold: float = 0,
        *,
        user: str = "",
        explain: bool = False,
    ) -> list[Tags]:
        live = self._histories[tagger.model.language]
        recommender = Recommender(tagger, live.history, lock=live.lock, content=self._batcher.tag)
        return [
            tags
            for batch in batches(texts, len)
            for tags in recommender.suggest_batch(
                batch, limit, user=user, min_score=threshold, explain=explain, trim=False
            )
        ]

    def save(self, submissions: Sequence[Submission]) -> None:
        with self._saving:
            self._save(submissions)

    def replace(self, submission: Submission, version: str | None) -> Post | None:
        """The post as saved. None, and no change, if `version` is given and is not the latest."""
        user, document = submission.post.user, submission.post.document
        with self._saving:
            latest = "".join(post.time for post in self.database.posts(user, document))
            if version not in (None, latest):
                return None
            self._save([submission])
            return self.database.posts(user, document)[0]

    def _save(self, submissions: Sequence[Submission]) -> None:
        self.database.save(submissions)
        for live in self._histories.values():
            live.add([submission.post for submission in submissions])

    def remove(self, user: str, document: str) -> None:
        with self._saving:
            self.database.remove(user, document)
            for live in self._histories.values():
                live.remove(user, document)

    def completions(self, tagger: Tagger, prefix: str, user: str, most: int = 20) -> list[str]:
        """Tags in use that start so, and then, with a vocabulary, its other labels."""
        with (live := self._histories[tagger.model.language]).lock:
            used = live.history.completions(prefix, user, most)
        if not (vocabulary := tagger.model.knowledge.vocabulary):
            return used
        allowed = compress(used, vocabulary.rows_of(used) >= 0)
        return list(dict.fromkeys([*allowed, *vocabulary.completions(prefix, most)]))[:most]


def uri_of(tag: Tag) -> str:
    """A concept's own, or for a free tag one that depends on its words alone."""
    return tag.uri or _FREE_TAG + quote(tag.tag.casefold(), safe="")


def label_of(uri: str, label: str | None, tagger: Tagger) -> str | None:
    """How a tag is saved for this tagger. None if it may not be: it is outside the vocabulary."""
    if not label and uri.startswith(_FREE_TAG):
        label = unquote(uri.removeprefix(_FREE_TAG)).strip()
        label = label if len(label) <= MAX_LABEL else None
    if not (vocabulary := tagger.model.knowledge.vocabulary):
        return label
    rows = (vocabulary.row_of(name) for name in (uri, label) if name)
    return next((vocabulary.concepts.labels[row] for row in rows if row >= 0), None)
