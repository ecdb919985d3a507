"""The database's tables. A new file is made by the same steps that bring an old one up to date."""

import sqlite3

from maui.text.titles import title_for

APPLICATION_ID = int.from_bytes(b"maui")

_STEPS = (
    f"""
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
    PRAGMA application_id = {APPLICATION_ID};
    """,
    # A paper is a place in one user's queue. One that could not be read has only a problem.
    """
    CREATE TABLE papers (
        number INTEGER PRIMARY KEY AUTOINCREMENT,
        user TEXT NOT NULL,
        document TEXT REFERENCES documents,
        name TEXT NOT NULL,
        title TEXT NOT NULL,
        keywords TEXT NOT NULL DEFAULT '',
        problem TEXT,
        library INTEGER REFERENCES libraries,
        UNIQUE (document, user)
    );
    CREATE TABLE libraries (
        number INTEGER PRIMARY KEY AUTOINCREMENT,
        user TEXT NOT NULL,
        name TEXT NOT NULL,
        documents TEXT NOT NULL, -- a JSON list, with an id or null for each record
        content BLOB NOT NULL
    );
    CREATE INDEX papers_by_user ON papers (user, problem);
    INSERT INTO papers (user, document, name, title)
        SELECT user, document, name, title_for(name, text)
        FROM posts JOIN documents ON documents.id = document
        GROUP BY user, document ORDER BY min(posts.id);
    """,
)
SCHEMA_VERSION = len(_STEPS)


def migrate(connection: sqlite3.Connection, version: int) -> None:
    """All the steps after `version`, or none."""
    if steps := "".join(_STEPS[version:]):
        connection.create_function("title_for", 2, title_for)
        connection.executescript(
            f"BEGIN IMMEDIATE; {steps} PRAGMA user_version = {SCHEMA_VERSION}; COMMIT;"
        )
