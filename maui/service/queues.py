"""Each user's papers, in the order given, and the libraries that they came in."""

import json
import sqlite3
from typing import NamedTuple

from maui.corpus.database import Database, drop_unused_texts, matching, store_text
from maui.service.uploads import Arrival, Upload


class Paper(NamedTuple):
    number: int
    user: str
    id: str | None  # its document's; None if it has a problem
    name: str
    title: str
    keywords: str
    problem: str | None


class StoredLibrary(NamedTuple):
    name: str
    documents: list[str | None]  # for each record
    content: bytes


class Queues:
    def __init__(self, database: Database) -> None:
        self._connection = database.connection

    def add(self, user: str, upload: Upload) -> list[int | None]:
        """The papers' numbers. One that the user has already keeps its place and its title."""
        with self._connection() as connection:
            connection.execute("BEGIN IMMEDIATE")
            library = _store_library(connection, user, upload) if upload.library else None
            arrivals = (*upload.papers, *upload.unreadable)
            return [_store_paper(connection, user, arrival, library) for arrival in arrivals]

    def papers(
        self, user: str | None, *, number: int | None = None, document: str | None = None
    ) -> list[Paper]:
        wanted = {"user": user, "number": number, "document": document}
        query = f"""SELECT number, user, document, name, title, keywords, problem
            FROM papers WHERE {matching(wanted)} ORDER BY number"""
        with self._connection() as connection:
            return list(map(Paper._make, connection.execute(query, wanted)))

    def retitle(self, paper: Paper, title: str) -> None:
        with self._connection() as connection:
            connection.execute(
                "UPDATE papers SET title = ? WHERE number = ?", (title, paper.number)
            )

    def dismiss(self, failed: Paper) -> None:
        with self._connection() as connection:
            connection.execute("DELETE FROM papers WHERE number = ?", [failed.number])

    def libraries(self, user: str) -> dict[int, str]:
        with self._connection() as connection:
            query = "SELECT number, name FROM libraries WHERE user = ? ORDER BY number"
            return dict(connection.execute(query, [user]))

    def library(self, number: int) -> StoredLibrary:
        with self._connection() as connection:
            query = "SELECT name, documents, content FROM libraries WHERE number = ?"
            name, documents, content = connection.execute(query, [number]).fetchone()
        return StoredLibrary(name, json.loads(documents), content)

    def remove_library(self, user: str, number: int) -> None:
        """With its papers, but for those that have a post or are in another of the user's."""
        unneeded = """library IS NOT NULL AND user = :user AND CASE WHEN document IS NULL
            THEN library = :number ELSE document NOT IN (
                SELECT document FROM posts WHERE user = :user UNION
                SELECT value FROM libraries, json_each(documents)
                WHERE user = :user AND value NOTNULL
            ) END"""
        which = {"user": user, "number": number}
        with self._connection() as connection:
            connection.execute("DELETE FROM libraries WHERE number = :number", which)
            gone = connection.execute(f"SELECT document FROM papers WHERE {unneeded}", which)
            documents = [document for (document,) in gone]
            connection.execute(f"DELETE FROM papers WHERE {unneeded}", which)
            drop_unused_texts(connection, documents)


def _store_library(connection: sqlite3.Connection, user: str, upload: Upload) -> int | None:
    row = (user, upload.name, upload.library)
    query = "SELECT number FROM libraries WHERE user = ? AND name = ? AND content = ?"
    if known := connection.execute(query, row).fetchone():
        return int(known[0])
    documents = json.dumps([paper.document for paper in upload.papers])
    query = "INSERT INTO libraries (user, name, content, documents) VALUES (?, ?, ?, ?)"
    return connection.execute(query, (*row, documents)).lastrowid


def _store_paper(
    connection: sqlite3.Connection, user: str, arrival: Arrival, library: int | None
) -> int | None:
    document = arrival.document
    row = arrival._asdict() | {"user": user, "document": document, "library": library}
    same = "document = :document" if document else "problem = :problem"
    query = f"SELECT number FROM papers WHERE user = :user AND {same}"
    if known := connection.execute(query, row).fetchone():
        return int(known[0])
    if document:
        store_text(connection, document, arrival.text)
    return connection.execute(
        "INSERT INTO papers (user, document, name, title, keywords, problem, library) "
        "VALUES (:user, :document, :name, :title, :keywords, :problem, :library)",
        row,
    ).lastrowid
