"""The tables of docs/results.md about authors' keywords."""

import random
from dataclasses import replace
from statistics import fmean

import yake_rust
from maui.bundled_models import keyphrases
from pages import DATA, interval, markdown, read

from maui import Predictions, Tagger, evaluate
from maui.evaluation.sources import predict
from maui.ranking.by_length import ByLength

TEST_SETS = {
    "KDD: 755 abstracts and titles in computer science": ("author-keywords/kdd.jsonl.gz", 5),
    "100 theses in many fields": ("author-keywords/theses100.jsonl.gz", 5),
    "Inspec's test set: 500 abstracts, with indexers' terms": ("inspec/test.jsonl", 10),
}
RULES = {
    "all rules": {},
    "without marking down repeats": {"repeat": 1.0},
    "without marking down forms of one stem": {"same_stem": 1.0},
    "without marking down weak single words": {"weak_word": 0.0},
}


def test_sets():
    def scored(name, k, model):
        return interval(evaluate(read(name), model=model, k=k).iloc[0], "f")

    def peer(name, k):
        corpus, yake = read(name), yake_rust.Yake(language="en")
        tags = {own: [tag for tag, _ in yake.get_n_best(text, n=k)] for own, text in corpus.texts()}
        return interval(
            evaluate(corpus, predictions=Predictions("yake-rust", tags), k=k).iloc[0], "f"
        )

    rows = [
        [
            title,
            f"F@{k}",
            *(scored(name, k, model) for model in ("keyphrases", "tags")),
            peer(name, k),
        ]
        for title, (name, k) in TEST_SETS.items()
    ]
    return markdown(["Test set", "Measure", "`keyphrases`", "`tags`", "yake-rust 1.2.1"], rows)


def as_papers_print_them():
    rows = []
    for title, (name, _) in TEST_SETS.items():
        corpus, models = read(name), ["keyphrases", "tags"]
        systems = predict(corpus, 100, model=models)
        by_split = [
            evaluate(corpus, predictions=systems, k=[5, "M"], split=split)["f1"]
            .to_numpy()
            .reshape(2, 2)
            for split in (None, "present", "absent")
        ]
        rows += [
            [title.partition(":")[0], f"`{model}`", *(f"{x:.1f}" for f1 in by_split for x in f1[n])]
            for n, model in enumerate(models)
        ]
    cuts = [f"{kind}F1@{k}" for kind in ("", "Present: ", "Absent: ") for k in "5M"]
    return markdown(["Test set", "Model", *cuts], rows)


def _with_rules(tagger, numbers):
    rankers = (replace(r, selection=replace(r.selection, **numbers)) for r in tagger.model.rankers)
    return Tagger(replace(tagger.model, rankers=ByLength(*rankers)))


def _figures(tagger, corpus, k):
    """F, the share of lists that hold one tag inside another, and the calibration error."""
    tags = Predictions.from_tagger(tagger, corpus, k, "held out")
    row = evaluate(corpus, predictions=tags, k=k).iloc[0]
    lists = ([f" {key} " for key in tags.top(name, 5, corpus)] for name in tags.tags)
    nested = fmean(any(a != b and a in b for a in keys for b in keys) for keys in lists)
    return row["f"], 100 * nested, row["calibration_error"]


def held_out():
    records, inspec = list(keyphrases.open_records(DATA)), read("inspec/train.jsonl")
    sides = [[], []]
    for record in records:
        sides[any(n in record["collection"].lower() for n in ("adho", "tigr2ess"))].append(record)
    figures = {rule: [] for rule in RULES}
    for trained, tested in (sides, sides[::-1]):
        tagger = keyphrases.train(DATA, trained)
        abstracts, papers = (
            keyphrases.as_corpus([r for r in tested if r["id"].startswith(kind)])
            for kind in ("abstracts", "papers")
        )
        for rule, numbers in RULES.items():
            changed = _with_rules(tagger, numbers)
            on = [_figures(changed, corpus, 5) for corpus in (abstracts, papers)]
            figures[rule].append([*on[0], *on[1], _figures(changed, inspec, 10)[0]])
    places = (1, 0, 3, 1, 0, 3, 1)
    rows = [
        [rule, *(f"{fmean(x):.{n}f}" for n, *x in zip(places, *both, strict=True))]
        for rule, both in figures.items()
    ]
    header = ["", "Abstracts: F@5", "Nested", "Calibration error", "Papers: F@5", "Nested"]
    return markdown([*header, "Calibration error", "Inspec's training set: F@10"], rows)


def small_corpora():
    rows = []
    for name in ("kdd", "theses100"):
        corpus = read(f"author-keywords/{name}.jsonl.gz")
        for size in (5, 50):
            pairs = []
            for seed in range(3):
                ids = random.Random(seed).sample(corpus.documents, len(corpus.documents))
                models = (Tagger.train(corpus.only(ids[:size])), "keyphrases")
                pairs.append([evaluate(corpus.only(ids[size:]), model=m)["f"][0] for m in models])
            rows.append([name, size, *(f"{fmean(f):.1f}" for f in zip(*pairs, strict=True))])
    return markdown(["Corpus", "Documents", "Trained on them", "The bundled model"], rows)
