"""Posts, taggers and agreed tags."""

from maui.corpus.corpus import Corpus
from maui.corpus.posts import Post

__all__ = ["Corpus", "Post"]
