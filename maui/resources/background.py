"""The background table: what a large folksonomy says about which words bring which tags."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import ClassVar

import numpy as np
from scipy import sparse

from maui.corpus import Corpus
from maui.corpus.training_set import TrainingSet
from maui.errors import CorpusError
from maui.resources.table import Table
from maui.support.arrays import Array, find
from maui.support.messages import counted, log
from maui.text.language import NUMBER, STOP
from maui.text.terms import TagList

MIN_WORD_DOCUMENTS, MOST_WORDS = 4, 12_000
MIN_TAG_DOCUMENTS, MOST_TAGS = 6, 10_000
_RIDGE_PENALTY = 1.0
_LEAST_WEIGHT, _MOST_WEIGHTS = 0.03, 1_500_000
_PRIOR_DOCUMENTS = 10


@dataclass(frozen=True)
class BackgroundTable(Table):
    """Aggregates only: no row of it is a document or a tagger."""

    KIND: ClassVar[str] = "background"
    BUNDLED: ClassVar[str] = "citeulike-background-2.table"

    documents: int

    tags: TagList
    tag_documents: Array

    # A row per stem.
    stems: Array  # sorted
    idf: Array
    tag_rate: Array  # how often a document that holds the word has it as a tag

    # Ridge regression from stems to tags, as a sparse matrix in small number types.
    weight_starts: Array
    weight_tags: Array
    weight_values: Array

    def summary(self) -> str:
        return f"{counted(len(self.tags), 'tag')} from {counted(self.documents, 'document')}"

    @cached_property
    def weights(self) -> sparse.csr_array:
        parts = (self.weight_values.astype(np.float32), self.weight_tags.astype(np.int32))
        matrix = sparse.csr_array((*parts, self.weight_starts), (len(self.stems), len(self.tags)))
        matrix.check_format()
        return matrix


def build_from(
    source: Path, language: str, read_corpus: Callable[[Path], Corpus]
) -> BackgroundTable:
    return build_background(read_corpus(source))


def build_background(corpus: Corpus) -> BackgroundTable:
    """Learn a table from tagged titles, abstracts or papers. Every vote counts."""
    training_set = TrainingSet.read(replace(corpus, min_votes=1))
    votes = training_set.votes
    log.info(f"Used {len(training_set.numbers):,} of {corpus.size:,} documents: those with a tag.")
    words = training_set.words.take(np.arange(votes.documents))

    content = ~words.has(STOP | NUMBER)
    stems, columns = np.unique(words.stem[content], return_inverse=True)
    cells = (np.ones(len(columns), np.float32), (words.document[content], columns))
    counts = sparse.csr_array(cells, (votes.documents, len(stems)))
    kept = _commonest(counts.sign().sum(axis=0), MIN_WORD_DOCUMENTS, MOST_WORDS)
    stems, counts = stems[kept], counts[:, kept]
    holders = counts.sign().sum(axis=0)

    tagged = votes.by_tag.sign()
    uses = tagged.sum(axis=0) * ~votes.tags.terms["ragged"]
    kept = _commonest(uses, MIN_TAG_DOCUMENTS, MOST_TAGS)
    if not len(kept) or not len(stems):
        raise CorpusError(
            f"{corpus.name}: too small for a background table, which needs tags that at least "
            f"{MIN_TAG_DOCUMENTS} documents share. Train on it directly instead."
        )

    idf = np.log1p(votes.documents / holders)
    weights = _ridge(counts.sqrt() * idf, tagged[:, kept])
    # Common tags get a little of every word's weight, so they are marked down.
    weights.data *= uses[kept][weights.indices] ** -0.15
    as_tag = find(votes.stems[0], stems)
    both = (counts.sign() * votes.by_stem.sign()[:, np.maximum(as_tag, 0)]).sum(axis=0)
    return BackgroundTable(
        corpus.language,
        votes.documents,
        votes.tags.take(kept),
        uses[kept].astype(np.uint32),
        stems,
        idf.astype(np.float32),
        (both * (as_tag >= 0) / (holders + _PRIOR_DOCUMENTS)).astype(np.float32),
        weights.indptr.astype(np.int32),
        weights.indices.astype(np.uint16),
        weights.data.astype(np.float16),
    )


def _commonest(counts: Array, least: int, most: int) -> Array:
    top = np.argsort(-counts, kind="stable")[:most]
    return np.sort(top[counts[top] >= least])


def _ridge(inputs: sparse.csr_array, targets: sparse.csr_array) -> sparse.csr_array:
    """Weights from unit-length rows of `inputs` to `targets`, with the small ones dropped."""
    from scipy import linalg

    lengths = np.maximum(np.sqrt(inputs.power(2).sum(axis=1)), 1e-9)
    inputs = (inputs / lengths[:, None]).tocsr().astype(np.float32)
    gram = (inputs.T @ inputs).toarray()
    gram[np.diag_indices_from(gram)] += _RIDGE_PENALTY
    factor = linalg.cho_factor(gram, overwrite_a=True)
    weights = linalg.cho_solve(factor, (inputs.T @ targets).toarray(), overwrite_b=True)
    sizes = np.abs(weights)
    large = np.sort(sizes[sizes >= _LEAST_WEIGHT])[-_MOST_WEIGHTS:]
    weights[sizes < large.min(initial=np.inf)] = 0
    return sparse.csr_array(weights)
