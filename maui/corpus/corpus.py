"""A corpus: posts, and the documents that they are about."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from itertools import repeat
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from maui.corpus.bibsonomy import dump_files
from maui.corpus.folders import KEY_SUFFIXES
from maui.corpus.posts import Contents, Post
from maui.corpus.reading import documents_by_id, read_contents
from maui.corpus.sheets import parse_sheet
from maui.corpus.stemmed import are_stems
from maui.corpus.writing import write_sheet
from maui.documents.finding import visible_files
from maui.documents.sources import Source, file_of, load
from maui.errors import CorpusError, DocumentError, EmptyCorpusError
from maui.libraries.entries import Columns
from maui.libraries.grid import column_name
from maui.support.files import PathLike
from maui.support.messages import counted, listed, log, warn_alike
from maui.text.keyword_lines import mask_keywords
from maui.text.language import get_language, language_code
from maui.vocabulary import Vocabulary

if TYPE_CHECKING:
    import pandas as pd

Key = TypeVar("Key", bound=Hashable)


@dataclass(frozen=True)
class Corpus:
    posts: list[Post] = field(repr=False)
    sources: Mapping[str, Source] = field(default_factory=dict, repr=False)
    name: str = "the corpus"
    language: str = "en"
    min_votes: int | None = None  # None: 2 where most documents have several taggers, else 1
    vocabulary: Vocabulary | None = field(default=None, repr=False)  # see `restricted_to`
    links: Mapping[str, Sequence[str]] = field(default_factory=dict, repr=False)  # DOIs and URLs
    named_files: Sequence[Path] = field(default=(), repr=False, compare=False)
    refusals: Sequence[Post] = field(
        default=(), repr=False
    )  # posts that only reject: for a history

    def __post_init__(self) -> None:
        if any(isinstance(post.tags, str) for post in self.posts):
            raise TypeError("A post's tags must be a tuple of strings, not one string.")

    @classmethod
    def read(
        cls,
        path: PathLike,
        *,
        documents: PathLike | None = None,
        language: str = "en",
        min_votes: int | None = None,
        columns: Columns | None = None,
        tag_separator: str | None = None,
        may_be_empty: bool = False,
    ) -> "Corpus":
        """Read a folder, sheet or library. Paths in a file start beside it, or in `documents`."""
        path = Path(path)
        if not path.exists():
            raise CorpusError(f"{path}: no such file or folder. Check the path.")
        contents = Contents([], {})
        try:
            contents = read_contents(path, documents, columns or {}, tag_separator)
            return cls._from_contents(contents, str(path), documents, language, min_votes)
        except EmptyCorpusError:
            if not may_be_empty:
                raise
            sources = {post.document: contents.sources[post.document] for post in contents.refusals}
            return cls([], sources, str(path), language_code(language), refusals=contents.refusals)

    @classmethod
    def from_frame(
        cls,
        frame: "pd.DataFrame",
        *,
        documents: PathLike | None = None,
        language: str = "en",
        min_votes: int | None = None,
        columns: Columns | None = None,
        tag_separator: str | None = None,
    ) -> "Corpus":
        """Take a DataFrame with the columns of a sheet. Without ids, its index names the rows."""
        frame = frame.rename(columns=column_name)
        if not {"id", "path"} & {*frame.columns, *(columns or {})}:
            frame = frame.assign(id=frame.index)
        records = frame.astype(object).where(frame.notna(), None).to_dict("records")
        rows = [(n, {str(k): v for k, v in row.items()}) for n, row in enumerate(records, 1)]
        name = "the data frame"
        contents = parse_sheet(rows, name, Path(documents or ""), columns or {}, tag_separator)
        return cls._from_contents(contents, name, documents, language, min_votes)

    @classmethod
    def _from_contents(
        cls,
        contents: Contents,
        name: str,
        documents: PathLike | None,
        language: str,
        min_votes: int | None,
    ) -> "Corpus":
        posts = [post for post in contents.posts if post.tags]
        if not posts:
            raise EmptyCorpusError(
                f"{name}: an empty corpus, in which no document has a tag. If its tags are in "
                "another column or field, name it: --column tags=NAME."
            )
        sources = contents.sources
        if documents and not sources:
            sources = dict(documents_by_id(documents))
        corpus = cls(
            posts,
            sources,
            name,
            language_code(language),
            min_votes or contents.min_votes,
            links=dict(contents.links),
            named_files=contents.files,
            refusals=contents.refusals,
        )
        tagged = {*corpus.documents, *(post.document for post in corpus.refusals)}
        named = dict.fromkeys([*sources, *(post.document for post in contents.posts)])
        corpus.report([doc for doc in named if doc not in tagged], "with no tags")
        if sources:
            corpus.report([doc for doc in corpus.documents if doc not in sources], "with no text")
        return corpus

    def write(self, path: PathLike) -> None:
        """Save as JSON Lines, or as CSV or TSV if the name says so."""
        write_sheet(
            Contents(self.posts, dict(self.sources), self.min_votes, self.links), Path(path)
        )

    def report(self, documents: list[str], condition: str) -> None:
        if documents:
            number = counted(len(documents), "document")
            log.warning(f"{self.name}: {number} {condition}: {listed(documents)}.")

    @cached_property
    def documents(self) -> list[str]:
        """The ids of the documents that have a post."""
        return sorted({post.document for post in self.posts})

    @property
    def size(self) -> int:
        """How many documents there are, tagged or not."""
        return len(self.sources.keys() | set(self.documents))

    @cached_property
    def taggers(self) -> dict[str, set[str]]:
        """Who tagged each document."""
        taggers = defaultdict(set)
        for post in self.posts:
            taggers[post.document].add(post.user)
        return dict(taggers)

    @cached_property
    def votes_needed(self) -> int:
        """How many taggers must give a tag for it to be agreed."""
        shared = sum(len(users) > 1 for users in self.taggers.values())
        return self.min_votes or (2 if 2 * shared > len(self.taggers) else 1)

    def names(self, post: Post) -> tuple[str, ...]:
        """What identifies each of a post's tags. Two concepts may share a label."""
        return post.uris if self.vocabulary and post.uris else post.tags

    def match_key(self, tag: str) -> str:
        """What scoring compares: a tag's stems, and with a vocabulary its concept too."""
        stems = get_language(self.language).match_key
        if self.vocabulary and (row := self.vocabulary.row_of(tag)) >= 0:
            return f"{stems(self.vocabulary.concepts.labels[row])}@{row}"
        return stems(tag)

    @cached_property
    def is_stemmed(self) -> bool:
        tags = (tag for post in self.posts for tag in post.tags)
        return not self.vocabulary and are_stems(tags, get_language(self.language))

    def tag_sets(self, key: Callable[[str], Key]) -> dict[str, dict[str, dict[Key, int]]]:
        """By document and tagger, the votes for each tag. Tags with one `key` count once."""
        sets: dict[str, dict[str, dict[Key, int]]] = defaultdict(dict)
        key = cache(key)
        for post in self.posts:
            for tag, votes in zip(self.names(post), post.votes or repeat(1), strict=False):
                if tag_key := key(tag):
                    given = sets[post.document].setdefault(post.user, {})
                    given[tag_key] = max(votes, given.get(tag_key, 0))
        return dict(sets)

    def agreed(self, key: Callable[[str], Key]) -> dict[str, set[Key]]:
        """The agreed tags of each document that has any."""
        agreed = {}
        for document, sets in self.tag_sets(key).items():
            votes: Counter[Key] = Counter()
            for given in sets.values():
                votes.update(given)
            if tags := {tag for tag, count in votes.items() if count >= self.votes_needed}:
                agreed[document] = tags
        return agreed

    @cached_property
    def agreed_tags(self) -> dict[str, set[str]]:
        """The truth that scoring uses: match keys, by document."""
        return self.agreed(self.match_key)

    @cached_property
    def labels(self) -> dict[str, str]:
        """The commonest spelling of each match key."""
        pairs = Counter(
            p for post in self.posts for p in zip(self.names(post), post.tags, strict=True)
        )
        spellings = reversed(pairs.most_common())
        return {key: tag for (name, tag), _ in spellings if (key := self.match_key(name))}

    def require_labels(self) -> None:
        bare = [post for post in self.posts if post.tags == post.uris]
        if not self.vocabulary and 2 * len(bare) > len(self.posts):
            raise CorpusError(
                f"{self.name}: its tags are URIs, such as {bare[0].tags[0]}. Name the file of "
                "their labels with --vocabulary."
            )

    def require_agreed_tags(self) -> None:
        if not self.agreed_tags:
            raise CorpusError(
                f"{self.name}: no agreed tag. No document was given the same tag by "
                f"{self.votes_needed} taggers. Add posts, or count single votes with --min-votes 1."
            )

    def only(self, documents: Iterable[str]) -> "Corpus":
        """The part about these documents, with the same bar for agreement."""
        kept = set(documents)
        return replace(
            self,
            posts=[post for post in self.posts if post.document in kept],
            sources={doc: source for doc, source in self.sources.items() if doc in kept},
            min_votes=self.votes_needed,
        )

    @property
    def has_texts(self) -> bool:
        sources = filter(None, map(self.sources.get, self.documents))
        return any(not isinstance(source, Path) or source.exists() for source in sources)

    def files(self) -> list[Path]:
        """The files that it was read from, which no output may replace."""
        origin = Path(self.name)
        own = visible_files(origin) if origin.is_dir() else [origin]
        tag_files = (file for file in own if file == origin or file.suffix.lower() in KEY_SUFFIXES)
        dump = dump_files(origin).values() if origin.is_dir() else ()
        return [
            *tag_files,
            *dump,
            *self.named_files,
            *filter(None, map(file_of, self.sources.values())),
        ]

    def restricted_to(self, vocabulary: Vocabulary) -> "Corpus":
        """Each tag becomes its concept's preferred label. A model trained on it gives no others."""
        vocabulary.require(self.language)
        names = sorted({name for post in self.posts for name in (*post.tags, *post.uris)})
        row_of = dict(zip(names, vocabulary.rows_of(names).tolist(), strict=True))
        posts, outside = [], Counter[str]()
        for post in self.posts:
            named = zip(post.uris or post.tags, post.tags, strict=True)
            rows = [row_of[uri] if row_of[uri] >= 0 else row_of[tag] for uri, tag in named]
            outside.update(tag for tag, row in zip(post.tags, rows, strict=True) if row < 0)
            labels = tuple(vocabulary.concepts.labels[row] for row in rows)
            uris = tuple(
                vocabulary.uris[row] or label for row, label in zip(rows, labels, strict=True)
            )
            suggested = tuple(
                new for old, new in zip(post.tags, labels, strict=True) if old in post.suggested
            )
            posts.append(
                post._replace(tags=labels, uris=uris, suggested=suggested).only(
                    [row >= 0 for row in rows]
                )
            )
        if not (posts := [post for post in posts if post.tags]):
            raise CorpusError(
                f"{self.name}: none of its tags is in the vocabulary ({listed(outside, 5)}). "
                "Check that the two belong together, and that --language is theirs."
            )
        if outside:
            number, commonest = (
                counted(len(outside), "tag"),
                [tag for tag, _ in outside.most_common()],
            )
            log.warning(
                f"{self.name}: left out {number} that the vocabulary lacks: {listed(commonest)}."
            )
        return replace(self, posts=posts, min_votes=self.votes_needed, vocabulary=vocabulary)

    @cached_property
    def independent(self) -> "Corpus":
        """The corpus without the tags that were accepted from suggestions, to score systems on."""
        if not (accepted := sum(len(post.suggested) for post in self.posts)):
            return self
        log.warning(f"{self.name}: left out {counted(accepted, 'tag')} accepted from suggestions.")
        posts = (post.only([tag not in post.suggested for tag in post.tags]) for post in self.posts)
        own = [post._replace(suggested=()) for post in posts if post.tags]
        return replace(self, posts=own, min_votes=self.votes_needed)

    def texts(self) -> Iterator[tuple[str, str]]:
        """The id and text of each tagged document, without the keywords that it prints.

        Files that cannot be read are reported.
        """
        if not any(document in self.sources for document in self.documents):
            raise CorpusError(
                f"{self.name}: has tags but no texts. Add a text or path column, or name the "
                "folder of the documents with --documents."
            )
        errors = []
        for document in self.documents:
            try:
                if source := self.sources.get(document):
                    yield document, mask_keywords(load(source))
            except DocumentError as error:
                errors.append(error)
        if len(errors) == len(self.sources.keys() & self.documents):
            raise CorpusError(
                f"{self.name}: none of its documents can be read. The first: {errors[0]} "
                "If they are in another folder, name it with --documents."
            )
        for failure in errors:
            warn_alike("unreadable", f"Left out {failure}")
