"""Write docs/results.md."""

from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from statistics import fmean, harmonic_mean

import author_keywords
import catalogue
import pandas as pd
from pages import DATA, interval, markdown, read

from maui import Corpus, Predictions, Tagger, ablate, consistency, cross_validate, evaluate
from maui.evaluation.cross_validation import read_folds
from maui.ranking.methods import METHODS

PEERS = {
    "annif-ensemble": "Annif 1.5, MLLM + Omikuji",
    "java-maui": "Java Maui 1.3.1, without Wikipedia",
    "annif-mllm": "Annif 1.5, MLLM",
    "yake-words": "YAKE 0.7.3, single words",
    "keybert": "KeyBERT 0.9, MiniLM",
}

LADDER = {
    "tfidf-words": "keywords",
    "linear": "+ rules",
    "common-combine": "+ common and combine",
    "resource-match": "+ resource match",
    "wang-2009": "+ user match",
    "user-match": "user match without resource match",
    "boosted-content": "Maui without the history",
    "boosted": "**Maui**",
}
POSTS = {
    "CiteULike-180, 10 folds": "citeulike180",
    "Stack Exchange, by time": "posts/stackexchange-quantum.jsonl",
}

LIBRARY = """\
With the bundled model, and four fifths of the AKSW group's BibTeX library as history, F on the
other fifth is {ours}, over all five deals. Always giving the library's five commonest tags
has {commonest:.1f}."""


def given_folds():
    return read_folds(DATA / "citeulike180-folds.json")


def scored(corpus, systems):
    agreement = consistency(corpus, predictions=systems)
    shown = agreement[["humans", "best_humans", "system", "system_with_best", "taggers_beaten"]]
    return pd.concat([evaluate(corpus, predictions=systems), shown], axis=1).to_dict("records")


def comparison():
    corpus = read("citeulike180")
    systems = cross_validate(corpus, folds=given_folds(), methods=list(METHODS))
    systems += [Predictions.read(DATA / f"peer-predictions/{peer}.jsonl") for peer in PEERS]
    results = sorted(scored(corpus, systems), key=lambda row: -row["f"])
    rows = [
        [
            PEERS.get(row["method"], f"`{row['method']}`").replace(
                "`boosted`", "**Maui** (`boosted`)"
            ),
            interval(row, "f"),
            interval(row, "f_difference", "+") if row["f_difference"] else "",
            f"{row['system']:.1f}",
            f"{row['system_with_best']:.1f}",
            f"{row['taggers_beaten']:.0f}",
        ]
        for row in results
    ]
    humans = [
        "**The humans**",
        "",
        "",
        *(f"{results[0][n]:.1f}" for n in ("humans", "best_humans")),
        "",
    ]
    header = ["System", "F", "Difference", "Consistency", "With the best taggers", "Taggers beaten"]
    return markdown(header, [*rows, humans])


def seeds():
    corpus, figures = read("citeulike180"), {}
    for seed in range(3):
        systems = cross_validate(corpus, seed=seed)
        (row,) = scored(corpus, systems)
        error = evaluate(corpus, predictions=systems, k=10)["calibration_error"][0]
        figures[f"`--seed {seed}`"] = [row["f"], row["system"], row["system_with_best"], error]
    figures["**Mean**"] = pd.DataFrame(figures).mean(axis=1).tolist()
    rows = [
        [name, *(f"{x:.1f}" for x in row[:3]), f"{row[3]:.3f}"] for name, row in figures.items()
    ]
    return markdown(
        ["Folds", "F", "Consistency", "With the best taggers", "Calibration error"], rows
    )


def ablation():
    corpus = read("citeulike180")
    results = evaluate(corpus, predictions=ablate(corpus, folds=given_folds())).to_dict("records")
    rows = [
        [
            row["method"].removeprefix("without ").replace("_", " "),
            f"{row['f']:.1f}",
            interval(row, "f_difference", "+"),
        ]
        for row in sorted(results[1:], key=lambda row: row["f"])
    ]
    return markdown(["Without", "F", "Difference"], rows)


def elsewhere():
    def tested(model, test, k):
        (row,) = evaluate(read(test), model=model, k=k).to_dict("records")
        return [f"F@{k}", interval(row, "f")]

    semeval, inspec = (
        Tagger.train(read(name)) for name in ("semeval2010/train", "inspec/train.jsonl")
    )
    (fao,) = consistency(read("fao30"), k=10).to_dict("records")
    french = Corpus.read(DATA / "wikinews-fr", language="fr")
    news, tfidf = evaluate(french, k=10, method=["boosted", "tfidf-phrases"]).to_dict("records")
    return markdown(
        ["Scored on", "Trained on", "Measure", "Result"],
        [
            [
                "SemEval-2010's test set (99 of its 100 papers)",
                "its training set",
                *tested(semeval, "semeval2010/test", 15),
            ],
            ["Inspec's test set", "its training set", *tested(inspec, "inspec/test.jsonl", 10)],
            [
                "WikiNews, in French",
                "its other folds",
                "F@10",
                f"{interval(news, 'f')}; `tfidf-phrases` has {tfidf['f']:.1f}",
            ],
            [
                "fao30",
                "its other folds",
                "consistency, top 10",
                f"{interval(fao, 'system')}; its indexers have {fao['humans']:.1f}",
            ],
        ],
    )


def ladder(name):
    results = evaluate(read(name), per="post", method=list(LADDER))
    return [interval(row, "f") for row in results.to_dict("records")]


def library():
    corpus = read("bibliographies/jabref-aksw.bib")
    (row,) = evaluate(corpus, per="post", model="keyphrases", folds=5).to_dict("records")
    owned = [{tag.lower() for tag in post.tags} for post in corpus.posts]
    commonest = {tag for tag, _ in Counter(tag for tags in owned for tag in tags).most_common(5)}
    precision = fmean(len(tags & commonest) / 5 for tags in owned)
    recall = fmean(len(tags & commonest) / len(tags) for tags in owned)
    return LIBRARY.format(
        ours=interval(row, "f"), commonest=100 * harmonic_mean([precision, recall])
    )


if __name__ == "__main__":
    with ProcessPoolExecutor() as pool:
        ladders = pool.map(ladder, POSTS.values())
        jobs = [ablation, comparison, seeds, elsewhere, library]
        jobs += [author_keywords.held_out, author_keywords.test_sets, author_keywords.small_corpora]
        jobs += [catalogue.catalogue, catalogue.links, author_keywords.as_papers_print_them]
        futures = {job.__name__: pool.submit(job) for job in jobs}
    parts = {name: future.result() for name, future in futures.items()}
    steps = [f"{step} (`{method}`)" for method, step in LADDER.items()]
    parts["personal"] = markdown(["Step", *POSTS], zip(steps, *ladders, strict=True))
    page = Path(__file__).with_name("results.template.md").read_text("utf-8").format(**parts)
    (Path(__file__).parent.parent / "docs/results.md").write_text(page, "utf-8")
    print(page)
