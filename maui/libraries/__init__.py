"""Reference libraries: BibTeX and RIS."""

from maui.libraries.library import Library, is_library

__all__ = ["Library", "is_library"]
