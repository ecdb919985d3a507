"""The tagger: texts in, tags out."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from maui.candidates.source import Name
from maui.errors import MauiError, ModelError
from maui.model.model import Model
from maui.model.settings import Settings
from maui.personal.stage import Stage
from maui.ranking.methods import DEFAULT_METHOD, get_method
from maui.ranking.reasons import reasons_for
from maui.ranking.selection import UNMARKED, USUAL_TAGS, Ranking
from maui.ranking.spelling import Speller, with_brackets
from maui.resources import TABLES
from maui.storage import bundled
from maui.support.arrays import keep_freed_memory
from maui.support.files import PathLike
from maui.support.messages import listed, log, warn_alike
from maui.text.fingerprints import fingerprints, recognise
from maui.text.foreign import advice, foreign_languages
from maui.text.keyword_lines import keyword_lines, unwanted_part
from maui.text.language import PRINTED, STOP, get_language
from maui.text.words import Words, batches, split_words

if TYPE_CHECKING:
    from maui.corpus import Corpus
    from maui.vocabulary import Vocabulary

_FRONT = 12_000  # characters in which to look for printed keywords


@dataclass(frozen=True)
class Tag:
    tag: str
    score: float  # from 0 to 1
    spans: list[tuple[int, int]] = field(default_factory=list, repr=False)
    reasons: list[str] = field(default_factory=list, repr=False)  # if asked for
    uri: str | None = field(default=None, repr=False)  # if it is a vocabulary's concept
    term: tuple[int, int] = field(default=(0, 0), repr=False, compare=False)  # its key and stem
    # Its score before it was marked down, as for repeating another tag.
    unmarked: float = field(default=0.0, repr=False, compare=False)

    def as_dict(self) -> dict[str, Any]:
        extras = {name: value for name in ("uri", "reasons") if (value := getattr(self, name))}
        return {"tag": self.tag, "score": self.score, "spans": self.spans, **extras}


class Tags(list[Tag]):
    """A document's tags, best first."""

    in_training = False  # whether the model was trained on this document
    printed_keywords = False  # whether the text prints its keywords, which raises their scores
    worth_giving = 0.0  # the least score of a tag that is given when no number is asked for
    problem: str | None = None  # why it has no tags, if it is in another language

    def unasked(self) -> list[Tag]:
        """Those that would have been given without `k`."""
        return [*self[:1], *(tag for tag in self[1:USUAL_TAGS] if tag.score >= self.worth_giving)]

    def marks(self) -> dict[str, bool]:
        """What would make its score flatter the model."""
        return {name: True for name in ("in_training", "printed_keywords") if getattr(self, name)}


class Tagger:
    def __init__(
        self, model: Model, blocked: Iterable[str] = (), label_language: str | None = None
    ) -> None:
        keep_freed_memory()
        self.model = model
        self.language = get_language(model.language)
        self._blocked = list(blocked)
        self._label_language, self._source = label_language, model.knowledge.source
        if label_language:
            self._source = self._source.labelled_in(label_language)
        self._speller = Speller(self.language, model.knowledge.tables)
        self._blocked_keys = self._source.keys_of(self._blocked)

    def restricted_to(self, vocabulary: Vocabulary) -> Tagger:
        """A tagger that gives only this vocabulary's concepts."""
        vocabulary.require(self.model.language)
        knowledge = replace(self.model.knowledge, vocabulary=vocabulary)
        return Tagger(replace(self.model, knowledge=knowledge), self._blocked, self._label_language)

    def blocking(self, tags: Iterable[str]) -> Tagger:
        """A tagger that never gives these tags, in any spelling."""
        blocked = [*self._blocked, *([tags] if isinstance(tags, str) else tags)]
        return Tagger(self.model, blocked, self._label_language)

    def labelled_in(self, language: str) -> Tagger:
        """A tagger that writes its vocabulary's concepts by their labels in this language."""
        return Tagger(self.model, self._blocked, language)

    @classmethod
    def load(cls, model: PathLike = bundled.DEFAULT_MODEL) -> Tagger:
        """Open a bundled model by its name, or a model file."""
        path = bundled.models().get(model) if isinstance(model, str) else None
        if path is None and not Path(model).exists():
            raise ModelError(
                f"{model}: no such model. Name a file made by `maui train`, or a bundled model: "
                f"{listed(bundled.models())}."
            )
        return cls(Model.load(path or Path(model)))

    @classmethod
    def train(
        cls,
        corpus: Corpus,
        *,
        method: str = DEFAULT_METHOD,
        seed: int = 0,
        settings: Settings | None = None,
    ) -> Tagger:
        """Learn from a corpus's agreed tags. The same seed gives the same model."""
        from maui.corpus.training_set import TrainingSet
        from maui.model.training import Trainer

        get_method(method)
        training_set = TrainingSet.read(corpus)
        model = Trainer(training_set, settings or Settings(), seed).train(method, history=corpus)
        used = len(training_set.fingerprints)
        log.info(f"Trained on {used:,} of {corpus.size:,} documents: those with an agreed tag.")
        return cls(model)

    def save(self, path: PathLike) -> None:
        self.model.save(Path(path))

    def info(self) -> dict[str, Any]:
        """What the model is, and what it was trained with."""
        model, knowledge = self.model, self.model.knowledge
        origins = {kind: table.origin() for kind, table in knowledge.tables.items()}
        return {
            "format": model.format,
            "method": model.method,
            "language": model.language,
            "documents": knowledge.frequencies.documents,
            "tags": len(knowledge.tags),
            "vocabulary": knowledge.vocabulary and len(knowledge.vocabulary),
            "personal_stage": model.own_stage.origin() if model.own_stage else Stage.BUNDLED,
            "head_start": model.general is not None,
            "max_words": knowledge.max_words,
            "seed": model.seed,
            **{kind: origins.get(kind) for kind in TABLES},
            "features": model.rankers.main.columns(),
        }

    def tag(
        self, text: str, k: int | None = None, *, min_score: float = 0.0, explain: bool = False
    ) -> Tags:
        """Up to five tags that are worth giving; or `k`, if the text has that many.

        Those that score below `min_score` are left out.
        """
        return next(self.tag_many([text], k, min_score=min_score, explain=explain))

    def tag_many(
        self,
        texts: Iterable[str],
        k: int | None = None,
        *,
        min_score: float = 0.0,
        explain: bool = False,
    ) -> Iterator[Tags]:
        """The same answers as `tag`, lazily and in order, but faster."""
        if isinstance(texts, str):
            raise TypeError("tag_many takes several texts. For one text, call tag.")
        check_limits(k, min_score)
        return (
            _reported(tags)
            for batch in batches(map(_checked, texts), len, eager=True)
            for tags in self.tag_batch(batch, k, min_score, explain)
        )

    def tag_batch(
        self, texts: Sequence[str], k: int | None, min_score: float, explain: bool
    ) -> list[Tags]:
        """Tag texts that fit in memory together."""
        return self.tag_words(texts, split_words(texts, self.language), k, min_score, explain)

    def tag_words(
        self,
        texts: Sequence[str],
        words: Words,
        k: int | None,
        min_score: float = 0.0,
        explain: bool = False,
    ) -> list[Tags]:
        """Tag a batch of texts that are already split into words."""
        results = [Tags() for _ in texts]
        foreign = foreign_languages(texts, words, self.language)
        for document, other in foreign.items():
            results[document].problem = advice(other, self.language)
        words = self._note_what_flatters(texts, words, results)

        native = np.array([document not in foreign for document in range(len(texts))], bool)
        for ranker, fits in self.model.rankers.split(words.sizes):
            if not len(documents := (fits & native).nonzero()[0]):
                continue
            part = words if len(documents) == len(texts) else words.take(documents)
            ranking = ranker.rank(
                self.model.describe(part, ranker), (k or USUAL_TAGS) + len(self._blocked)
            )
            if not explain:  # only reasons read the columns, which would be copied for nothing
                ranking.features.computed.clear()
            ranking = ranker.selection.best(ranking, k, min_score, self._blocked_keys)
            numbers, chosen = documents.tolist(), ranking.features
            own_texts, own_results = [texts[n] for n in numbers], [results[n] for n in numbers]
            written = list(self._written(ranking, own_texts))
            if explain:
                reasons = reasons_for(chosen, self.model.contributions(ranker, chosen), own_texts)
                for (_, tag), why in zip(written, reasons, strict=True):
                    tag.reasons.extend(why)
            for document, tag in written:
                own_results[document].append(tag)
            for tags in own_results:
                tags.worth_giving = ranker.selection.worth_giving
        return results

    def _note_what_flatters(self, texts: Sequence[str], words: Words, results: list[Tags]) -> Words:
        """Mark the results of texts that print keywords or were trained on, and those keywords."""
        lists = {n: own for n, text in enumerate(texts) if (own := keyword_lines(text[:_FRONT]))}
        unprinted = words
        if lists:
            code, printed = self.language.code, words.within(lists)
            labels = {n: [unwanted_part(texts[n], *span, code) for span in lists[n]] for n in lists}
            unprinted = words.without(printed)
            words = words.marked(printed, PRINTED).marked(words.within(labels), STOP)
        seen = recognise(self.model.fingerprint_bands, fingerprints(unprinted))
        for document, (tags, in_training) in enumerate(zip(results, seen.tolist(), strict=True)):
            tags.in_training, tags.printed_keywords = in_training, document in lists
        return words

    def as_tag(self, label: str, spans: list[tuple[int, int]]) -> Tag | None:
        """A tag from elsewhere, with no score yet. None if this tagger may not give it."""
        keys = self._source.keys_of([label])
        if not keys[0] or keys[0] in self._blocked_keys:
            return None
        name = self._source.names(keys)[0] or Name(label)
        return Tag(name.label, 0, spans, uri=name.uri)

    def _written(self, ranking: Ranking, texts: Sequence[str]) -> Iterator[tuple[int, Tag]]:
        """Each candidate's document, and the candidate as a tag."""
        chosen = ranking.features.candidates
        words, (_, first), last = chosen.analysis.words, chosen.occurrences, chosen.last_words
        all_spans = zip(words.start[first].tolist(), words.end[last].tolist(), strict=True)
        labels, scores, counts = chosen.labels(), ranking.scores.tolist(), chosen.count.tolist()
        terms = list(zip(chosen.key.tolist(), chosen.stem.tolist(), strict=True))
        names, unmarked = self._source.names(chosen.key), ranking.features[UNMARKED].tolist()
        for row, document in enumerate(chosen.document.tolist()):
            spans = with_brackets(texts[document], list(islice(all_spans, counts[row])))
            label, uri = names[row] or (
                self._speller.spell(texts[document], spans, labels[row]),
                None,
            )
            yield document, Tag(label, scores[row], spans, [], uri, terms[row], unmarked[row])


def check_limits(k: int | None, min_score: float) -> None:
    if (k is not None and k < 1) or not 0 <= min_score <= 1:
        raise MauiError(f"k is {k} and min_score {min_score}. Use k ≥ 1 and 0 ≤ min_score ≤ 1.")


def check_id(id: str | None, documents: int) -> None:
    if id and documents > 1:
        raise MauiError(f"The id '{id}' names one document, but there are {documents:,} to tag.")


def _checked(text: object) -> str:
    if not isinstance(text, str):
        raise TypeError(
            f"A text must be a str, not {type(text).__name__}. For a file, see read_document."
        )
    return text


def _reported(tags: Tags) -> Tags:
    if tags.problem:
        warn_alike("foreign", f"A text {tags.problem}")
    return tags
