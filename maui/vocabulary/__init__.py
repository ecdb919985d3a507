"""Controlled vocabularies: the only tags that may be given."""

from maui.vocabulary.vocabulary import Vocabulary

__all__ = ["Vocabulary"]
