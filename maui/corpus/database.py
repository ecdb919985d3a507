"""The posts that people save through the service: one SQLite file, which is also a corpus."""

import hashlib
import sqlite3
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from maui.corpus.posts import Contents, Post
from maui.corpus.schema import APPLICATION_ID, SCHEMA_VERSION, migrate
from maui.errors import CorpusError
from maui.support.files import PathLike
from maui.text.titles import title_for

# Saving a document again corrects the earlier post, which stays in the file but no longer counts.
_LATEST = """
SELECT posts.id, document, user, time, tag, origin FROM posts LEFT JOIN tags ON post = posts.id
WHERE posts.id IN (SELECT max(id) FROM posts WHERE {} GROUP BY user, document)
ORDER BY posts.id, tags.rowid
"""
_PUT_IN_QUEUE = """
INSERT INTO papers (user, document, name, title) VALUES (:user, :document, :name, :found)
ON CONFLICT (document, user) DO UPDATE
SET name = coalesce(nullif(:name, ''), name), title = coalesce(nullif(:title, ''), title)
"""


class Submission(NamedTuple):
    """A post to save. An empty name or title leaves the user's present one."""

    post: Post
    text: str
    name: str = ""
    title: str = ""


def is_database(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return file.read(16) == b"SQLite format 3\0"


def document_id(text: str) -> str:
    return hashlib.sha256(" ".join(text.split()).encode()).hexdigest()[:16]


class Database:
    """A post is on the disk before `save` returns. Between saves, the one file holds everything."""

    def __init__(self, path: PathLike, *, only_to_read: bool = False) -> None:
        """Posts can be read from any schema, so `only_to_read` leaves the file as it is."""
        self.path = Path(path)
        with self.connection() as connection:
            (kind,), (version,), (tables,) = (
                connection.execute(query).fetchone()
                for query in (
                    "PRAGMA application_id",
                    "PRAGMA user_version",
                    "SELECT count(*) FROM sqlite_master",
                )
            )
            if (tables or only_to_read) and kind != APPLICATION_ID:
                raise CorpusError(
                    f"{path}: is another program's database. Name a file of Maui's, or a new one."
                )
            if version > SCHEMA_VERSION:
                raise CorpusError(
                    f"{path}: made by a newer version of maui (schema {version}). Upgrade maui."
                )
            if not only_to_read:
                migrate(connection, version)

    def save(self, submissions: Sequence[Submission]) -> None:
        """All of them, or none."""
        time = datetime.now(UTC).isoformat(timespec="microseconds")
        titles = [own.title or title_for(own.name, own.text) for own in submissions]
        with self.connection() as connection:
            for (post, text, name, title), found in zip(submissions, titles, strict=True):
                store_text(connection, post.document, text)
                names = {"name": name, "title": title, "found": found}
                connection.execute(_PUT_IN_QUEUE, post._asdict() | names)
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

    def remove(self, user: str, document: str) -> None:
        """The user's paper with every version of their post, and the text if no one else has it."""
        mine = "WHERE user = :user AND document = :document"
        with self.connection() as connection:
            for statement in (
                f"DELETE FROM tags WHERE post IN (SELECT id FROM posts {mine})",
                f"DELETE FROM posts {mine}",
                f"DELETE FROM papers {mine}",
            ):
                connection.execute(statement, {"user": user, "document": document})
            drop_unused_texts(connection, [document])

    def posts(self, user: str | None = None, document: str | None = None) -> list[Post]:
        """Each user's latest post on each document, oldest first."""
        wanted = {"user": user, "document": document}
        tags: dict[tuple[int, str, str, str], list[tuple[str, str]]] = defaultdict(list)
        with self.connection() as connection:
            for row in connection.execute(_LATEST.format(matching(wanted)), wanted):
                tags[row[:4]].append(row[4:])

        def having(rows: list[tuple[str, str]], *origins: str) -> tuple[str, ...]:
            return tuple(tag for tag, origin in rows if origin in origins)

        return [
            Post(
                about,
                by,
                having(rows, "added", "accepted"),
                time,
                rejected=having(rows, "rejected"),
                suggested=having(rows, "accepted"),
            )
            for (_, about, by, time), rows in tags.items()
        ]

    def texts(self, documents: Iterable[str]) -> Iterator[tuple[str, str]]:
        """Of those that it has."""
        with self.connection() as connection:
            for document in documents:
                query = "SELECT id, text FROM documents WHERE id = ?"
                yield from connection.execute(query, [document]).fetchall()

    def contents(self) -> Contents:
        posts = self.posts()
        return Contents(posts, dict(self.texts(dict.fromkeys(post.document for post in posts))))

    @contextmanager
    def connection(self) -> Iterator[sqlite3.Connection]:
        """One transaction."""
        try:
            with closing(sqlite3.connect(self.path, timeout=30)) as connection, connection:
                yield connection
        except sqlite3.Error as error:
            raise CorpusError(
                f"{self.path}: not a usable database ({error}). Check the file and its folder."
            ) from None


def matching(wanted: Mapping[str, object]) -> str:
    """A condition on the columns whose values are given, with a named parameter for each."""
    given = (f"{name} = :{name}" for name, value in wanted.items() if value is not None)
    return " AND ".join(given) or "TRUE"


def store_text(connection: sqlite3.Connection, document: str, text: str) -> None:
    connection.execute("INSERT OR IGNORE INTO documents VALUES (?, '', ?)", (document, text))


def drop_unused_texts(connection: sqlite3.Connection, documents: Iterable[str]) -> None:
    connection.executemany(
        "DELETE FROM documents WHERE id = ? AND NOT EXISTS "
        "(SELECT 1 FROM papers WHERE document = documents.id)",
        ([document] for document in documents),
    )
