"""What every reader of a vocabulary produces."""

import re
from collections.abc import Mapping
from types import MappingProxyType
from typing import NamedTuple

URI = re.compile(r"<[^\s<>]+>|(?:https?://|urn:)\S+", re.IGNORECASE)


class Concept(NamedTuple):
    label: str
    uri: str = ""
    alternatives: tuple[str, ...] = ()
    notation: str = ""
    broader: tuple[str, ...] = ()  # URIs
    related: tuple[str, ...] = ()
    translations: Mapping[str, str] = MappingProxyType({})  # its preferred label, by language
