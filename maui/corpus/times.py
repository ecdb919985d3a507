"""Put posts in order of time, however their times are spelled."""

import re
import warnings
from collections.abc import Sequence
from datetime import UTC, datetime

from maui.corpus.corpus import Corpus
from maui.corpus.posts import Post
from maui.errors import CorpusError


def has_times(corpus: Corpus) -> bool:
    return any(post.time for post in corpus.posts)


def in_time_order(corpus: Corpus) -> list[Post]:
    """Posts without a time come first. Equal times keep the corpus's order."""
    written = list(dict.fromkeys(post.time for post in corpus.posts if post.time))
    seconds = dict(zip(written, _seconds(written, corpus.name), strict=True))
    return sorted(corpus.posts, key=lambda post: seconds.get(post.time, float("-inf")))


def _seconds(times: Sequence[str], source: str) -> list[float]:
    for read in (
        float,
        _iso,
    ):  # numbers, such as years, Unix times or Excel's days, sort as they are
        try:
            return list(map(read, times))
        except ValueError:
            continue
    month_first, day_first = (_free_form(times, day_first) for day_first in (False, True))
    if month_first and day_first and _order(month_first) != _order(day_first):
        example = next(t for t, a, b in zip(times, month_first, day_first, strict=True) if a != b)
        raise CorpusError(
            f"{source}: the time '{example}' may have its day or its month first. "
            "Write times as 2024-03-31."
        )
    if not (month_first or day_first):
        odd = next((time for time in times if not _free_form([time], False)), None)
        cause = (
            f"cannot read the time '{odd}'"
            if odd
            else "some times have the day first, and some the month"
        )
        raise CorpusError(f"{source}: {cause}. Write times as 2024-03-31.")
    return month_first or day_first


def _iso(time: str) -> float:
    moment = datetime.fromisoformat(time)
    return moment.replace(tzinfo=moment.tzinfo or UTC).timestamp()


def _free_form(times: Sequence[str], day_first: bool) -> list[float]:
    """Empty unless every time can be read with the day on that side."""
    from dateutil import parser

    seconds = []
    for time in times:
        leading = re.match(r"(\d\d?)[./-](\d\d?)[./-]", time)
        if leading and int(leading[2 if day_first else 1]) > 12:
            return []
        try:
            with warnings.catch_warnings(action="ignore"):  # about unknown time zones
                moment = parser.parse(
                    time, default=datetime(2000, 1, 1), dayfirst=day_first and bool(leading)
                )
        except (ValueError, OverflowError):
            return []
        seconds.append(_iso(moment.isoformat()))
    return seconds


def _order(seconds: list[float]) -> list[int]:
    return sorted(range(len(seconds)), key=seconds.__getitem__)
