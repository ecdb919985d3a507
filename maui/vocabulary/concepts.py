"""What every reader of a vocabulary produces."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import NamedTuple


class Concept(NamedTuple):
    label: str
    uri: str = ""
    alternatives: tuple[str, ...] = ()
    notation: str = ""
    broader: tuple[str, ...] = ()  # URIs
    related: tuple[str, ...] = ()
    translations: Mapping[str, str] = MappingProxyType({})  # its preferred label, by language
