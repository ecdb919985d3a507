"""The posts that people save through the service: one SQLite file, which is also a corpus."""

import hashlib
import sqlite3
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from maui.corpus.posts import Contents, Post
from maui.errors import CorpusError
from maui.support.files import PathLike

SCHEMA_VERSION = 1
_APPLICATION_ID = int.from_bytes(b"maui")
_SCHEMA = f"""
BEGIN IMMEDIATE;
CREATE TABLE documents (id TEXT PRIMARY KEY, name TEXT NOT NULL, text TEXT NOT NULL);
CREATE TABLE posts (
    id INTEGER PRIMARY KEY,
    document TEXT NOT NULL REFERENCES documents,
    user TEXT NOT NULL,
    time TEXT NOT NULL
);
CREATE TABLE tags (
    post INTEGER NOT NULL REFERENCES posts,
    tag TEXT NOT NULL,
    origin TEXT NOT NULL CHECK (origin IN ('added', 'accepted', 'rejected'))
);
CREATE INDEX posts_by_user ON posts (user, document);
CREATE INDEX tags_by_post ON tags (post);
PRAGMA application_id = {_APPLICATION_ID};
PRAGMA user_version = {SCHEMA_VERSION};
COMMIT;
"""
# Saving a document again corrects the earlier post, which stays in the file but no longer counts.
_LATEST = """
SELECT posts.id, document, user, time, name, tag, origin
FROM posts JOIN documents ON documents.id = document LEFT JOIN tags ON post = posts.id
WHERE posts.id IN (
    SELECT max(id) FROM posts WHERE :user IS NULL OR user = :user GROUP BY user, document
)
ORDER BY posts.id, tags.rowid
"""


class Saved(NamedTuple):
    name: str
    post: Post


def is_database(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return file.read(16) == b"SQLite format 3\0"


def document_id(text: str) -> str:
    return hashlib.sha256(" ".join(text.split()).encode()).hexdigest()[:16]


class Database:
    """A post is on the disk before `save` returns. Between saves, the one file holds everything."""

    def __init__(self, path: PathLike) -> None:
        self.path = Path(path)
        with self._connection() as connection:
            (kind,), (version,), (tables,) = (
                connection.execute(query).fetchone()
                for query in (
                    "PRAGMA application_id",
                    "PRAGMA user_version",
                    "SELECT count(*) FROM sqlite_master",
                )
            )
            if not tables:
                connection.executescript(_SCHEMA)
            elif kind != _APPLICATION_ID:
                raise CorpusError(
                    f"{path}: is another program's database. Name a file of Maui's, or a new one."
                )
            elif version > SCHEMA_VERSION:
                raise CorpusError(
                    f"{path}: made by a newer version of maui (schema {version}). Upgrade maui."
                )

    def save(self, posts: Sequence[tuple[Saved, str]]) -> None:
        """Store these posts with their texts: all of them, or none."""
        time = datetime.now(UTC).isoformat(timespec="microseconds")
        with self._connection() as connection:
            for (name, post), text in posts:
                connection.execute(
                    "INSERT OR IGNORE INTO documents VALUES (?, ?, ?)", (post.document, name, text)
                )
                number = connection.execute(
                    "INSERT INTO posts (document, user, time) VALUES (?, ?, ?)",
                    (post.document, post.user, time),
                ).lastrowid
                origins = [
                    (tag, "accepted" if tag in post.suggested else "added") for tag in post.tags
                ]
                origins += [(tag, "rejected") for tag in post.rejected]
                connection.executemany(
                    "INSERT INTO tags VALUES (?, ?, ?)", [(number, *row) for row in origins]
                )

    def posts(self, user: str | None = None) -> list[Saved]:
        """Each user's latest post on each document, or one user's, oldest first."""
        tags: dict[tuple[int, str, str, str, str], list[tuple[str, str]]] = defaultdict(list)
        with self._connection() as connection:
            for number, document, by, time, name, tag, origin in connection.execute(
                _LATEST, {"user": user}
            ):
                tags[number, document, by, time, name].append((tag, origin))

        def having(rows: list[tuple[str, str]], *origins: str) -> tuple[str, ...]:
            return tuple(tag for tag, origin in rows if origin in origins)

        return [
            Saved(
                name,
                Post(
                    document,
                    by,
                    having(rows, "added", "accepted"),
                    time,
                    rejected=having(rows, "rejected"),
                    suggested=having(rows, "accepted"),
                ),
            )
            for (_, document, by, time, name), rows in tags.items()
        ]

    def text(self, document: str) -> str | None:
        with self._connection() as connection:
            row = connection.execute(
                "SELECT text FROM documents WHERE id = ?", [document]
            ).fetchone()
        return row and row[0]

    def contents(self) -> Contents:
        posts = [saved.post for saved in self.posts()]
        with self._connection() as connection:
            return Contents(posts, dict(connection.execute("SELECT id, text FROM documents")))

    @contextmanager
    def _connection(self) -> Iterator[sqlite3.Connection]:
        try:
            with closing(sqlite3.connect(self.path, timeout=30)) as connection, connection:
                yield connection
        except sqlite3.Error as error:
            raise CorpusError(
                f"{self.path}: not a usable database ({error}). Check the file and its folder."
            ) from None
