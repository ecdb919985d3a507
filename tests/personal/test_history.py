from dataclasses import replace

import pytest

from maui import Corpus, History, Matching, MauiError, Post, Recommender, Vocabulary, evaluate

YEAST = "Noise in the gene expression of yeast cells"
BRAIN = "Dopamine neurons signal reward in the striatum"


def labels(tags):
    return [tag.tag for tag in tags]


@pytest.fixture
def history():
    history = History()
    for n in range(4):
        text = f"{YEAST}, part {'abcd'[n]}{n}"
        history.add(Post(f"y{n}", "ada", ("Gene_Expression", "lab-meeting", "to-read")), text)
        history.add(Post(f"b{n}", "ada", ("thesis-ch2",)), f"{BRAIN}, part {'abcd'[n]}{n}")
    history.add(
        Post("shared", "bo", ("zebra", "toread")), "Carbon in old forests", links=["10.1000/XYZ"]
    )
    history.add(Post("shared", "cy", ("zebra", "toread")))
    return history


@pytest.fixture
def recommender(bundled, history):
    return Recommender(bundled, history)


def test_tags_come_in_the_users_own_words_from_similar_documents(recommender):
    tags = recommender.suggest("Gene expression in yeast is noisy", user="ada", explain=True)
    by_label = {tag.tag: tag for tag in tags}
    assert by_label["Gene_Expression"].spans == [(0, 15)]
    assert any("you" in reason for reason in by_label["lab-meeting"].reasons)
    assert "thesis-ch2" not in by_label
    assert "thesis-ch2" in labels(recommender.suggest("Reward and dopamine neurons", user="ada"))


@pytest.mark.parametrize(
    ("text", "options", "recognised"),
    [
        ("carbon  in old FORESTS.", {}, True),
        ("Trees", {"links": ["https://doi.org/10.1000/xyz"]}, True),
        ("Trees\ndoi:10.1000/xyz.", {}, True),
        ("Trees", {"id": "shared"}, True),
        ("Trees", {}, False),
    ],
)
def test_own_earlier_tags_come_first_where_the_document_is_recognised(
    recommender, text, options, recognised
):
    tags = labels(recommender.suggest(text, user="bo", **options))
    assert (set(tags[:2]) == {"zebra", "toread"}) == recognised


@pytest.mark.parametrize("matching", [None, Matching("resource-match"), Matching("wang-2009")])
def test_non_content_tags_never_go_to_others(bundled, history, matching):
    tags = labels(
        Recommender(bundled, history, matching).suggest(
            "Carbon in old forests", 20, user="new", trim=False
        )
    )
    assert "zebra" in tags
    assert not {"toread", "to-read"} & set(tags)


def test_an_unknown_user_or_an_empty_history_gets_the_content_ranking(bundled, recommender, papers):
    text = papers["social-tagging"]
    assert recommender.suggest(text, user="nobody") == bundled.tag(text)
    assert Recommender(bundled, History()).suggest(text) == bundled.tag(text)
    assert recommender.suggest("", user="ada") == []


def test_a_new_post_counts_at_once_and_so_does_a_rejection(recommender, history):
    assert "noise" in labels(recommender.suggest(YEAST, user="bo"))
    history.add(Post("new", "bo", ("mine, too",), rejected=("Noises",)), YEAST)
    tags = labels(recommender.suggest(YEAST, user="bo", trim=False))
    assert tags[0] == "mine, too"
    assert "noise" not in tags


def test_a_history_cannot_bring_in_what_is_blocked_or_outside_the_vocabulary(bundled, history):
    blocking = Recommender(bundled.blocking(["Lab Meetings"]), history)
    assert "lab-meeting" not in labels(blocking.suggest(YEAST, user="ada"))
    restricted = Recommender(
        bundled.restricted_to(Vocabulary.of(["Lab meetings", "Yeast"])), history
    )
    assert set(labels(restricted.suggest(YEAST, user="ada", trim=False))) == {
        "Lab meetings",
        "Yeast",
    }


def test_the_papers_steps(bundled, history):
    def suggest(text, user, **settings):
        return labels(Recommender(bundled, history, Matching(**settings)).suggest(text, user=user))

    (other,) = set(labels(bundled.tag(YEAST, 2))) - {"gene expression"}
    assert suggest(YEAST, "ada", method="user-match", combine_no=2) == ["Gene_Expression", other]
    assert suggest(YEAST, "ada", method="user-match", combine_no=0) == ["Gene_Expression"]
    assert suggest("Carbon in old forests", "ada", method="resource-match")[0] == "zebra"
    assert suggest("Carbon in old forests", "bo") == ["zebra", "toread"]


def test_the_command(maui, write):
    rows = [
        {"id": "paper", "user": user, "text": YEAST, "tags": [f"{user}s-tag"]}
        for user in ("ada", "bo")
    ]
    history, paper = write("history.jsonl", rows), write("paper.txt", BRAIN)

    def first(*options):
        run = maui("tag", paper, "--history", *options, "--format", "jsonl")
        return run.rows()[0]["tags"][0], run.err

    assert first(history, "--user", "ada")[0]["score"] < 0.9  # a file's name is not an id
    assert first(history, "--user", "ada", "--id", "paper")[0]["tag"] == "adas-tag"
    assert "Did you mean ada?" in first(history, "--user", "adda")[1]
    assert "no posts" in first(write("empty.bib", ""))[1]
    assert (
        first(write("mine.bib", f"@misc{{a, title={{{BRAIN}}}, keywords={{x_y}}}}"))[0]["tag"]
        == "x_y"
    )
    assert maui("tag", paper, "--user", "ada").code == 2


def test_the_challenges_rule(bundled):
    earlier = [Post(f"d{n}", "ada", ("Gene-Flow", "drift"), f"200{n}") for n in range(4)]
    tested = Post("d3", "ada", ("GENEFLOW", "drifts", "cells", "mice"), "2009")
    corpus = Corpus([tested, *earlier], {f"d{n}": f"{YEAST} {n}" for n in range(4)})
    (row,) = evaluate(corpus, per="post", model=bundled, method="wang-2009").to_dict("records")
    assert (row["posts"], row["precision"], row["recall"]) == (1, 50, 25)


@pytest.mark.parametrize("timed", [False, True])
def test_no_method_sees_the_post_that_it_is_tested_on(corpus, timed):
    # Each post gets a tag of its own, which only a leak could predict.
    posts = [
        Post(d, f"user{n % 3}", (f"unique{n}",), str(n) * timed)
        for n, d in enumerate(corpus.documents)
    ]
    results = evaluate(
        replace(corpus, posts=posts),
        per="post",
        folds=2,
        model="tags",
        method=["boosted", "wang-2009"],
    )
    assert results["f"].tolist() == [0, 0]


def test_a_tested_post_is_not_trained_on(corpus):
    def f(tags):
        latest = [Post(f"paper0{n}", "late", tags, "2") for n in range(1, 10)] * 2
        posts = [*(post._replace(time="1") for post in corpus.posts), *latest]
        return evaluate(
            replace(corpus, posts=posts, min_votes=1), per="post", method="all"
        ).set_index("method")["f"]

    assert f(("unheardof",)).max() == 0
    assert f(("yeast", "genetics", "neuroscience")).min() > 0


def test_a_model_is_not_scored_under_the_names_of_other_methods(corpus, bundled):
    methods = set(evaluate(corpus, per="post", model=bundled, method="all", folds=2)["method"])
    assert methods == {"boosted", "boosted-content", "resource-match", "user-match", "wang-2009"}
    with pytest.raises(MauiError, match="bm25"):
        evaluate(corpus, per="post", model=bundled, method="bm25")


@pytest.mark.parametrize("user", ["ada", "a stranger"])
def test_a_batch_gets_what_each_of_its_texts_would(bundled, papers, user):
    known, *others = papers.values()
    posts = [Post("k", "ada", ("mine", "results")), Post("k", "bo", ("theirs",))]
    recommender = Recommender(bundled, History.of(Corpus(posts, {"k": known})))
    texts = [*others, "", known, "Keywords: moss; fens\n\nOur results on moss"]
    alone = [recommender.suggest(text, 30, user=user, explain=True) for text in texts]
    assert recommender.suggest_batch(texts, 30, user=user, explain=True) == alone
    assert "theirs" in [tag.tag for tag in alone[-2]]
    assert recommender.suggest_batch([], user=user) == []
    with pytest.raises(MauiError, match="names one document"):
        recommender.suggest_batch(texts, user=user, id="k")
    with pytest.raises(TypeError, match="several texts"):
        recommender.suggest_batch("moss", user=user)
