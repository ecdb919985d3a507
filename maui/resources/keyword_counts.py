"""Build the keywords table: count a corpus, or read a sheet of counts."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np

from maui.corpus import Corpus
from maui.corpus.training_set import TrainingSet
from maui.errors import CorpusError, MauiError
from maui.libraries.sheet import Sheet
from maui.resources.keywords import COUNTS, PHRASE_COUNTS, WORD_COUNTS, KeywordsTable
from maui.support.arrays import Array, distinct, find
from maui.support.files import PathLike
from maui.support.messages import listed, log
from maui.support.tally import Tally
from maui.text.language import get_language, language_code
from maui.text.ngrams import Watchlist
from maui.text.phrases import find_phrases, pair_ids
from maui.text.terms import TagList
from maui.text.titles import find_titles

_MAX_WORDS = 4
_ABSTRACT_WORDS = 400  # how much of a text stands for its title and abstract
_FEWEST_PAPERS = 2  # so that no row is about a single paper
_MOST_PHRASES = 1_000_000
_LONGEST_WATCHED = 6


class _Counted(NamedTuple):
    """What either source gives. A key may stand in several rows."""

    keys: Array
    counts: Array  # a column for each of PHRASE_COUNTS
    spelled: TagList  # at least the keywords among them


def build_keywords(source: Corpus | PathLike, *, language: str = "en") -> KeywordsTable:
    """Count a corpus's tags and phrases, or read a sheet that has counted them."""
    if isinstance(source, Corpus):
        training_set = TrainingSet.read(replace(source, min_votes=1))
        log.info(f"Used {len(training_set.numbers):,} of {source.size:,} documents.")
        table = _table(_count(training_set), source.language)
        return replace(table, fingerprint_bands=np.unique(training_set.fingerprints))
    return _table(_read(Path(source), language), language_code(language))


def build_from(source: Path, language: str, read_corpus: Callable[[Path], Corpus]) -> KeywordsTable:
    is_counts = source.is_file() and _is_counts(source)
    return build_keywords(source if is_counts else read_corpus(source), language=language)


def _table(found: _Counted, language: str) -> KeywordsTable:
    terms = found.spelled.terms
    keys, rows = distinct(np.append(found.keys, terms["words"]))
    rows, word_rows = rows[: len(found.keys)], rows[len(found.keys) :].reshape(-1, 3)
    counts = np.zeros((len(keys), len(COUNTS)), np.int64)
    np.add.at(counts[:, : len(PHRASE_COUNTS)], rows, found.counts)
    uses = counts[find(keys, terms["key"]), COUNTS.index("keyword")]
    for place, (name, fewest_words) in enumerate(zip(WORD_COUNTS, (2, 3, 2), strict=True)):
        weights = uses * (terms["length"] >= fewest_words)
        counts[:, COUNTS.index(name)] = np.bincount(word_rows[:, place], weights, len(keys))
    is_unusual = (terms["ragged"] | (terms["length"] > 3)) & (terms["length"] <= _LONGEST_WATCHED)
    words = (label for label in found.spelled.labels if label.isalnum())
    return KeywordsTable(
        language,
        keys,
        counts.astype(np.min_scalar_type(counts.max(initial=0))),
        terms[is_unusual & (uses >= _FEWEST_PAPERS)],
        sorted(word for word in words if word != word.lower()),
    )


def _is_counts(path: Path) -> bool:
    try:
        return "in_text" in Sheet(path, ["phrase", "in_text"]).names
    except MauiError:
        return False


def _read(path: Path, language: str) -> _Counted:
    labels, counts = [], []
    (sheet := Sheet(path, ["phrase", "in_text"])).require_whole()
    for number, row in sheet.rows:
        if missing := [name for name in ("phrase", *PHRASE_COUNTS) if name not in row]:
            raise CorpusError(f"{path}: has no column {listed(missing)}. Add it to the header.")
        cells = [str(row[name]).strip() for name in PHRASE_COUNTS]
        if odd := [cell for cell in cells if not cell.isdecimal() or len(cell) > 9]:
            raise CorpusError(
                f"{path}, line {number}: '{odd[0]}' is not a count. Write a whole number, "
                "with no separators."
            )
        if int(cells[1]) > int(cells[0]) or int(cells[3]) > min(int(cells[0]), int(cells[2])):
            raise CorpusError(
                f"{path}, line {number}: in_title or keyword_and_in_text counts more papers than "
                "those that it is a part of. Check the names of the columns."
            )
        labels.append(str(row["phrase"]).strip())
        counts.append(list(map(int, cells)))
    spelled, rows = TagList.collect(labels, get_language(language))
    if not len(spelled):
        raise CorpusError(f"{path}: holds no phrases. Give a row of counts for each.")
    return _Counted(spelled.terms["key"][rows[rows >= 0]], np.array(counts)[rows >= 0], spelled)


def _count(training_set: TrainingSet) -> _Counted:
    """Each tagger stands for a collection."""
    votes, store = training_set.votes, training_set.words
    tag_keys, given = votes.tags.terms["key"], votes.by_tag.tocoo()
    tagged = np.sort(pair_ids(given.row, tag_keys[given.col]))
    watchlist, tally = Watchlist(votes.tags.terms, _MAX_WORDS), Tally(10 * _MOST_PHRASES, 6)

    def add(keys: Array, **columns: Array | int) -> None:
        cells = [np.broadcast_to(columns.get(name, 0), len(keys)) for name in PHRASE_COUNTS]
        tally.add(keys, np.column_stack(cells))

    for documents in store.batches():
        words = store.take(documents)
        words = words.excerpts(words.offsets, np.minimum(words.sizes, _ABSTRACT_WORDS))
        phrases = find_phrases(words, _MAX_WORDS, watchlist)
        titles, first = find_titles(words, phrases), phrases.positions[phrases.first_slot]
        in_title = first < (titles.start + titles.size)[phrases.document]
        is_tag = find(tagged, pair_ids(documents[phrases.document], phrases.key)) >= 0
        add(
            phrases.key,
            in_text=1,
            in_title=in_title,
            keyword_and_in_text=is_tag,
            keyword_and_in_title=is_tag & in_title,
        )
    posts = votes.baskets.tocoo()
    by_tagger = np.unique(votes.tagger[posts.row] << 32 | posts.col) & 0xFFFFFFFF
    add(
        tag_keys,
        keyword=np.bincount(given.col, minlength=len(tag_keys)),
        collections=np.bincount(by_tagger, minlength=len(tag_keys)),
    )
    keys, counts, _ = tally.totals()
    papers = counts.max(axis=1, where=np.array(PHRASE_COUNTS) != "collections", initial=0)
    kept = np.sort(np.argsort(papers, kind="stable")[-_MOST_PHRASES:])
    kept = kept[papers[kept] >= _FEWEST_PAPERS]
    tags = votes.tags.take((find(keys[kept], tag_keys) >= 0).nonzero()[0])
    if not len(tags):
        raise CorpusError(
            f"{training_set.name}: too small for a keywords table, which needs tags that occur in "
            "several documents. Train on it directly instead."
        )
    return _Counted(keys[kept], counts[kept], tags)
