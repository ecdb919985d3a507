"""The choices that training leaves to the user."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace

from maui.errors import MauiError
from maui.features.families import OPTIONAL
from maui.resources import TABLES, table_class
from maui.resources.table import Table
from maui.support.messages import listed
from maui.support.workers import Workers
from maui.text.terms import MAX_TAG_WORDS


@dataclass(frozen=True, init=False)
class Settings:
    """How to train.

    Each kind of table is a keyword, such as `wikipedia`. It takes a table, False for none, or
    True, the default, for the bundled one if that is in the corpus's language.
    """

    max_words: int
    without: Collection[str]  # feature families to leave out
    head_start: bool  # whether a small corpus starts from what the bundled model knows
    workers: Workers  # they change the speed, never the result
    tables: Mapping[str, Table | bool] = field(hash=False)  # by kind

    def __init__(
        self,
        *,
        max_words: int = 3,
        without: Collection[str] = (),
        head_start: bool = True,
        workers: Workers | None = None,
        tables: Mapping[str, Table | bool] | None = None,
        **by_kind: Table | bool,
    ) -> None:
        tables = {**(tables or {}), **by_kind}
        if unknown := tables.keys() - TABLES:
            raise TypeError(f"Settings has no option {listed(unknown)}.")
        for kind, choice in tables.items():
            if not isinstance(choice, Table | bool):
                raise TypeError(f"{kind} must be a table, True or False. Open a file with load.")
        if not 1 <= max_words <= MAX_TAG_WORDS:
            raise MauiError(f"max_words is {max_words}. Choose from 1 to {MAX_TAG_WORDS}.")
        if unknown := set(without) - set(OPTIONAL):
            raise MauiError(
                f"Cannot leave out {listed(unknown)}. Choose from {listed(OPTIONAL, 20)}."
            )
        vars(self).update(
            max_words=max_words,
            without=without,
            head_start=head_start,
            workers=workers or Workers(),
            tables=tables,
        )

    def __getattr__(self, kind: str) -> Table | bool:
        if kind not in TABLES:
            raise AttributeError(f"Settings has no option {kind}.")
        return self.tables.get(kind, True)

    def alone(self) -> "Settings":
        """For one of several trainings, among which the workers are already shared."""
        return replace(self, workers=Workers())

    def tables_for(self, language: str) -> dict[str, Table]:
        tables = {}
        for kind in TABLES:
            choice = kind not in self.without and getattr(self, kind)
            if isinstance(choice, Table):
                _check(choice, kind, language)
                tables[kind] = choice
            elif choice and language == "en":
                tables[kind] = table_class(kind).load()
        return tables


def _check(table: Table, kind: str, language: str) -> None:
    if kind != table.KIND:
        raise MauiError(f"A {table.KIND} table was given as the {kind} table.")
    if table.language != language:
        raise MauiError(
            f"The {kind} table is for the language '{table.language}', and the corpus is "
            f"read as '{language}'. Build the table with --language {language}."
        )
