"""Tags that say nothing about the document, such as to-read."""

import fnmatch
import re
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import cache, partial

from maui.corpus.corpus import Corpus
from maui.storage import bundled
from maui.support.files import read_list


def content_test(extra: Iterable[str] = ()) -> Callable[[str], bool]:
    listed = [*read_list(bundled.feature_file("non-content-tags.txt")), *extra]
    pattern = re.compile("|".join(fnmatch.translate(squeezed(tag)) for tag in listed))
    return partial(_is_unlike, pattern)


def _is_unlike(pattern: re.Pattern[str], tag: str) -> bool:
    return not pattern.match(squeezed(tag))


def drop_non_content(corpus: Corpus, extra: Iterable[str] = ()) -> Corpus:
    is_content = cache(content_test(extra))
    posts = (post.only(list(map(is_content, post.tags))) for post in corpus.posts)
    return replace(corpus, posts=[post for post in posts if post.tags])


def squeezed(tag: str) -> str:
    return re.sub(r"[^\w*+#]|_", "", tag.casefold())
