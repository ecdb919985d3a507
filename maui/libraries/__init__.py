"""Many records from one file: reference libraries, databases' exports and sheets."""

from maui.libraries.formats import is_library
from maui.libraries.library import Library

__all__ = ["Library", "is_library"]
