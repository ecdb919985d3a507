"""Decide whether a new model starts from what the bundled one knows."""

from collections.abc import Collection, Mapping
from functools import cache
from typing import NamedTuple, cast

from maui.features.families import name_of
from maui.model.model import Model
from maui.ranking.boosted import Boosted
from maui.ranking.by_length import ByLength
from maui.ranking.general import General
from maui.resources.table import Table
from maui.storage import bundled
from maui.support.arrays import Array
from maui.support.messages import log
from maui.text.fingerprints import recognise


class HeadStart(NamedTuple):
    general: General
    fingerprint_bands: Array  # of the documents that it learned from


def head_start(
    fingerprints: Array, tables: Mapping[str, Table], without: Collection[str]
) -> HeadStart | None:
    """`fingerprints` are those of the documents that the new model will learn from or be tested on.

    If the bundled model was trained on any of them, its scores would give their tags away.
    """
    if not any(table.is_bundled for table in tables.values()):
        return None
    model = _bundled()
    has_tables = all(kind in tables and tables[kind].is_bundled for kind in model.knowledge.tables)
    has_families = all(name_of(family) not in without for family in model.knowledge.learned)
    if not has_tables or not has_families:
        log.info("With other tables or features than the bundled model's, there is no head start.")
        return None
    if recognise(model.fingerprint_bands, fingerprints).any():
        return None
    return HeadStart(General(cast(ByLength[Boosted], model.rankers)), model.fingerprint_bands)


@cache
def _bundled() -> Model:
    return Model.load(bundled.models()[bundled.DEFAULT_MODEL])
