import pytest

from maui import Corpus, History, MauiError, Post
from maui.corpus.times import in_time_order


@pytest.mark.parametrize(
    "times",
    [
        ["2020-01-02T23:00:00+05:00", "2020-01-02 20:00", "2020-02-01"],
        ["9", "10", "1e9"],
        ["13/01/2020", "01/02/2020", "02/02/2020"],
        ["01/13/2020", "02/01/2020", "1/1/2021"],
        ["5 March 2020", "Apr 1, 2020", "2020/05/02"],
    ],
)
def test_times_in_any_spelling(times):
    corpus = Corpus(
        [Post(str(n), "", ("x",), time) for n, time in reversed(list(enumerate(times)))]
    )
    assert [post.time for post in in_time_order(corpus)] == times


@pytest.mark.parametrize(
    ("times", "cause"), [(["01/02/2020", "02/01/2020"], "day or its month"), (["soon"], "'soon'")]
)
def test_doubtful_times_are_refused(times, cause):
    with pytest.raises(MauiError, match=cause):
        History.of(Corpus([Post("a", "", ("x",), time) for time in times]))
