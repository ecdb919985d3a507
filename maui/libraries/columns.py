"""The columns or fields that a user names."""

from maui.errors import CorpusError
from maui.libraries.entries import Columns, Format, Layout
from maui.libraries.grid import column_name
from maui.support.messages import listed

ROLES = ("id", "text", "title", "abstract", "path", "tags", "tag", "user", "time", "doi", "url")
_SEVERAL = ("text", "title", "abstract", "tags")


def named_columns(columns: Columns) -> dict[str, list[str]]:
    """For each role that was given, its names in lower case."""
    if unknown := set(columns) - set(ROLES):
        raise CorpusError(f"No column has the role {listed(unknown)}. Use {listed(ROLES, 20)}.")
    lists = {role: [names] if isinstance(names, str) else names for role, names in columns.items()}
    if twice := [role for role, names in lists.items() if len(names) > 1 and role not in _SEVERAL]:
        raise CorpusError(f"Several columns are named for the role {twice[0]}. Choose one.")
    return {role: list(map(column_name, names)) for role, names in lists.items()}


def chosen_layout(
    file: Format, named: dict[str, list[str]], source: object
) -> tuple[Layout, Layout]:
    """The file's layout with the user's choices in it, and those choices alone."""
    present = dict.fromkeys(name for record in file.records for name in record)
    if missing := [name for names in named.values() for name in names if name not in present]:
        raise CorpusError(
            f"{source}: no column or field named {missing[0]}, only {listed(present, 30)}."
        )
    chosen = {role: names for role, names in named.items() if role in Layout._fields}
    if "text" in named:
        chosen |= {"title": chosen.get("title", []), "abstract": named["text"]}
    if "tag" in named:
        chosen["tags"] = named["tag"]
    return file.layout._replace(**chosen), Layout(*[()] * len(Layout._fields))._replace(**chosen)
