"""Tags for papers, learned from those that people agreed on."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from maui.corpus import Corpus as Corpus
    from maui.corpus import Post as Post
    from maui.corpus.distil import distil as distil
    from maui.corpus.fetch import fetch_corpus as fetch_corpus
    from maui.corpus.rules import association_rules as association_rules
    from maui.corpus.stats import corpus_stats as corpus_stats
    from maui.documents import read_document as read_document
    from maui.errors import MauiError as MauiError
    from maui.evaluation.ablation import ablate as ablate
    from maui.evaluation.accuracy import evaluate as evaluate
    from maui.evaluation.best_limits import best_limits as best_limits
    from maui.evaluation.consistency import consistency as consistency
    from maui.evaluation.cross_validation import cross_validate as cross_validate
    from maui.evaluation.predictions import Predictions as Predictions
    from maui.libraries.library import Library as Library
    from maui.model.settings import Settings as Settings
    from maui.personal.history import History as History
    from maui.personal.matching import Matching as Matching
    from maui.resources.background import BackgroundTable as BackgroundTable
    from maui.resources.background import build_background as build_background
    from maui.resources.keyword_counts import build_keywords as build_keywords
    from maui.resources.keywords import KeywordsTable as KeywordsTable
    from maui.resources.wikipedia.build import build_wikipedia as build_wikipedia
    from maui.resources.wikipedia.online import LiveWikipedia as LiveWikipedia
    from maui.resources.wikipedia.online_build import (
        build_wikipedia_online as build_wikipedia_online,
    )
    from maui.resources.wikipedia.table import WikipediaTable as WikipediaTable
    from maui.runs.batch import tag_files as tag_files
    from maui.runs.recommender import Recommender as Recommender
    from maui.support.workers import Workers as Workers
    from maui.tagger import Tag as Tag
    from maui.tagger import Tagger as Tagger
    from maui.vocabulary import Vocabulary as Vocabulary

__version__ = "0.1.0"

# Each name is imported on first use, so that `maui --help` loads no array library.
_HOMES = {
    "BackgroundTable": "resources.background",
    "Corpus": "corpus",
    "History": "personal.history",
    "KeywordsTable": "resources.keywords",
    "Library": "libraries.library",
    "LiveWikipedia": "resources.wikipedia.online",
    "Matching": "personal.matching",
    "MauiError": "errors",
    "Post": "corpus",
    "Predictions": "evaluation.predictions",
    "Recommender": "runs.recommender",
    "Settings": "model.settings",
    "Tag": "tagger",
    "Tagger": "tagger",
    "Vocabulary": "vocabulary",
    "WikipediaTable": "resources.wikipedia.table",
    "Workers": "support.workers",
    "ablate": "evaluation.ablation",
    "association_rules": "corpus.rules",
    "best_limits": "evaluation.best_limits",
    "build_background": "resources.background",
    "build_keywords": "resources.keyword_counts",
    "build_wikipedia": "resources.wikipedia.build",
    "build_wikipedia_online": "resources.wikipedia.online_build",
    "consistency": "evaluation.consistency",
    "corpus_stats": "corpus.stats",
    "cross_validate": "evaluation.cross_validation",
    "distil": "corpus.distil",
    "evaluate": "evaluation.accuracy",
    "fetch_corpus": "corpus.fetch",
    "read_document": "documents",
    "tag_files": "runs.batch",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'maui' has no attribute '{name}'")
    return getattr(import_module(f"maui.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
