"""The database's posts as a history, which is always what a fresh start would make of them."""

import threading
from collections.abc import Iterable, Sequence

from maui.corpus import Post
from maui.corpus.database import Database
from maui.personal.history import History
from maui.personal.profiles import Profile, link_names
from maui.text.keyword_lines import mask_keywords
from maui.text.words import batches


class LiveHistory:
    """A new post is appended. A correction or a removal plays all posts again, from the profiles
    that are kept here, since a post also decides which later texts count as copies of its own.

    One thread at a time may change it. Others read `history` while they hold `lock`.
    """

    def __init__(self, database: Database, language: str) -> None:
        self.history, self.lock = History(language), threading.Lock()
        self._database = database
        self._posts: dict[tuple[str, str], Post] = {}
        self._known: dict[str, tuple[Profile, list[str]]] = {}
        self.add(database.posts())

    def add(self, posts: Sequence[Post]) -> None:
        self._read({post.document for post in posts}.difference(self._known))
        size_if_all_are_new = len(self._posts) + len(posts)
        for post in posts:
            self._posts.pop((post.user, post.document), None)
            self._posts[post.user, post.document] = post
        if len(self._posts) < size_if_all_are_new:
            self._replay()
        else:
            with self.lock:
                self._play(posts, self.history)

    def remove(self, user: str, document: str) -> None:
        if self._posts.pop((user, document), None):
            if all(document != other for _, other in self._posts):
                del self._known[document]
            self._replay()

    def _read(self, documents: Iterable[str]) -> None:
        for batch in batches(self._database.texts(documents), lambda document: len(document[1])):
            profiles = self.history.profiles([mask_keywords(text) for _, text in batch])
            for (document, text), profile in zip(batch, profiles, strict=True):
                self._known[document] = profile, link_names((), text)

    def _replay(self) -> None:
        history = History(self.history.language)
        self._play(list(self._posts.values()), history)
        self.history = history

    def _play(self, posts: Sequence[Post], history: History) -> None:
        history.learn_spellings(tag for post in posts for tag in (*post.tags, *post.rejected))
        for post in posts:
            history.register(post.document, *self._known[post.document])
            history.add(post)
