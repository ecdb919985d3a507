"""Choose where predictions come from: cross-validation, a model, or another tagger."""

import os
from collections.abc import Collection, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TypeVar

from maui.corpus import Corpus
from maui.errors import MauiError
from maui.evaluation.cross_validation import Folds, cross_validate
from maui.evaluation.predictions import Predictions
from maui.model.settings import Settings
from maui.ranking.methods import DEFAULT_METHOD, METHODS
from maui.support.files import PathLike
from maui.support.messages import listed
from maui.tagger import Tagger

Given = Predictions | PathLike | Sequence[Predictions | PathLike]
Models = Tagger | PathLike | Sequence[Tagger | PathLike]
One = TypeVar("One")


def several(given: One | Sequence[One] | None) -> list[One]:
    if isinstance(given, Sequence) and not isinstance(given, str):
        return list(given)
    return [] if given is None else [given]


def predict(
    corpus: Corpus,
    k: int,
    *,
    predictions: Given | None = None,
    model: Models | None = None,
    method: str | Sequence[str] | None = None,
    folds: Folds = 10,
    seed: int = 0,
    settings: Settings | None = None,
) -> list[Predictions]:
    """The models', the given ones and the methods', in that order, under distinct names."""
    if k < 1:
        raise MauiError(f"k is {k}. Score at least 1 tag.")
    given: list[Predictions | PathLike] = several(predictions)
    models: list[Tagger | PathLike] = several(model)
    methods = chosen_methods(method or ([] if given or models else DEFAULT_METHOD), METHODS)
    read = [own if isinstance(own, Predictions) else Predictions.read(own) for own in given]
    systems = []
    for own in models:
        corpus.require_labels()
        name = own.model.method if isinstance(own, Tagger) else Path(own).stem
        systems.append(Predictions.from_tagger(tagger_for(corpus, own), corpus, k, name))
    systems += read
    if methods:
        systems += cross_validate(
            corpus, folds=folds, seed=seed, k=k, methods=methods, settings=settings
        )
    return _told_apart(systems, [*models, *given])


def _told_apart(systems: list[Predictions], origins: list[object]) -> list[Predictions]:
    """Namesakes take in their folders, as far as needed, and failing that a number."""
    names = [system.name for system in systems]
    folders = {
        place: list(Path(origin).resolve().parts[1:-1])
        for place, origin in enumerate(origins)
        if isinstance(origin, str | os.PathLike) and Path(origin).is_file()
    }
    for name in set(names):
        alike = [place for place in folders if names[place] == name]
        distinct = len({tuple(folders[place]) for place in alike})
        while len({names[place] for place in alike}) < distinct:
            for place in alike:
                names[place] = "/".join([*folders[place][-1:], names[place]])
                del folders[place][-1:]
    names = [
        f"{name} ({names[: place + 1].count(name)})" if name in names[:place] else name
        for place, name in enumerate(names)
    ]
    return [
        replace(
            system,
            name=name,
            description=system.description.replace(f"model {system.name}", f"model {name}"),
        )
        for system, name in zip(systems, names, strict=True)
    ]


def chosen_methods(method: str | Sequence[str], available: Collection[str]) -> list[str]:
    methods = [method] if isinstance(method, str) else list(dict.fromkeys(method))
    if unknown := [name for name in methods if name not in (*available, "all")]:
        raise MauiError(
            f"The method '{unknown[0]}' does not apply here. Choose from {listed(available, 20)}; "
            "those that use a history need `evaluate --per post`, and there -m rules out the rest."
        )
    return list(available) if "all" in methods else methods


def corpus_for(corpus: Corpus, model: Models | None) -> Corpus:
    """What to score on: people's own tags, as concepts of a model's vocabulary if one has any."""
    models: list[Tagger | PathLike] = several(model)
    for own in models:
        if not corpus.vocabulary and (found := tagger_for(corpus, own).model.knowledge.vocabulary):
            corpus = corpus.restricted_to(found)
    return corpus.independent


def tagger_for(corpus: Corpus, model: Tagger | PathLike) -> Tagger:
    tagger = model if isinstance(model, Tagger) else Tagger.load(model)
    if tagger.model.language != corpus.language:
        raise MauiError(
            f"The model is for the language '{tagger.model.language}', and {corpus.name} is "
            f"read as '{corpus.language}'. If that is wrong, name its language with --language."
        )
    own, wanted = tagger.model.knowledge.vocabulary, corpus.vocabulary
    if not wanted or (
        own and (own.uris, own.concepts.labels) == (wanted.uris, wanted.concepts.labels)
    ):
        return tagger
    return tagger.restricted_to(wanted)
