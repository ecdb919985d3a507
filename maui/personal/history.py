"""Posts, indexed by user, by document and by tag, in arrays that grow."""

import difflib
from array import array
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from maui.corpus import Corpus, Post
from maui.corpus.non_content import content_test
from maui.corpus.times import in_time_order
from maui.personal.profiles import Profile, link_names, profiles
from maui.support.arrays import Array, owners, ranges
from maui.support.messages import listed, log, progress
from maui.text.fingerprints import SHARED_BANDS, is_exact
from maui.text.keyword_lines import mask_keywords
from maui.text.language import get_language, language_code
from maui.text.terms import terms_of
from maui.text.words import batches, split_words


class Ragged:
    """Rows of any length, to which more can be added."""

    def __init__(self, typecode: str) -> None:
        self._values: array[Any] = array(typecode)
        self._bounds = array("q", [0])

    def __len__(self) -> int:
        return len(self._bounds) - 1

    def append(self, row: Iterable[Any]) -> None:
        self._values.extend(row)
        self._bounds.append(len(self._values))

    def gather(self, rows: Array) -> tuple[Array, Array]:
        """The values of these rows, and for each its row's place in `rows`."""
        bounds = np.asarray(self._bounds)
        sizes = bounds[rows + 1] - bounds[rows]
        return np.asarray(self._values)[ranges(bounds[rows], sizes)], owners(sizes)


class History:
    """Who gave which tags to which documents, in order. Not safe to change from two threads."""

    def __init__(self, language: str = "en") -> None:
        self.language = language_code(language)
        # Posts, documents, tags and spellings are numbered in the order that they come.
        self.by_user: dict[str, array[int]] = defaultdict(_numbers)
        self.by_document: dict[int, array[int]] = defaultdict(_numbers)
        self.by_tag: dict[int, array[int]] = defaultdict(_numbers)  # by the tag's key
        self.post_document = array("i")
        self._post_user: list[str] = []
        self.post_spellings = Ragged("i")
        self.document_stems, self.document_weights = Ragged("Q"), Ragged("f")
        self.spellings: list[str] = []
        self.spelling_key, self.spelling_stem = array("Q"), array("Q")
        self.spelling_is_content = array("b")
        self.rejections: dict[str, dict[int, set[int]]] = defaultdict(dict)  # user, key: documents
        self._spelling_numbers: dict[str, int] = {}
        self._named: dict[str | int, int] = {}  # documents by id, link or fingerprint band
        self._is_content = content_test()
        self._owner: str | None = None  # if it was made of one person's posts

    @classmethod
    def of(cls, corpus: Corpus) -> "History":
        """A corpus's posts, by time where they have one. Without users, they are one person's."""
        history = cls(corpus.language)
        corpus = replace(corpus, posts=[*corpus.posts, *corpus.refusals])
        texts = corpus.texts() if corpus.has_texts else ()
        with progress("Reading the history", len(corpus.documents)) as report:
            for batch in batches(texts, lambda document: len(document[1])):
                found = history.profiles([text for _, text in batch])
                for (name, text), profile in zip(batch, found, strict=True):
                    history.register(name, profile, link_names(corpus.links.get(name, ()), text))
                report(len(history.document_stems))
        history.learn_spellings(tag for post in corpus.posts for tag in post.tags)
        for post in in_time_order(corpus):
            history.add(post, links=corpus.links.get(post.document, ()))
        if len(history.by_user) == 1:
            (history._owner,) = history.by_user
        return history

    def __len__(self) -> int:
        return len(self.post_document)

    def add(self, post: Post, text: str | None = None, *, links: Iterable[str] = ()) -> None:
        """Add a post as the latest. `links` are its document's DOI and URL."""
        document = self._named.get(f"id {post.document}")
        if document is None or text is not None:
            profile = self.profiles([mask_keywords(text)])[0] if text else None
            document = self.register(post.document, profile, link_names(links, text or ""))
        self.learn_spellings([*post.tags, *post.rejected])
        for tag in post.rejected:
            key = self.spelling_key[self._spelling_numbers[tag]]
            self.rejections[post.user].setdefault(key, set()).add(document)
        numbers = map(self._spelling_numbers.__getitem__, post.tags)
        spelled = {self.spelling_key[number]: number for number in numbers}
        spelled.pop(0, None)  # what holds no word
        for key in spelled.keys() & self.rejections.get(post.user, {}).keys():
            self.rejections[post.user][key].discard(document)  # they changed their mind
        for index in (
            self.by_user[post.user],
            self.by_document[document],
            *map(self.by_tag.__getitem__, spelled),
        ):
            index.append(len(self))
        self.post_spellings.append(spelled.values())
        self.post_document.append(document)
        self._post_user.append(post.user)

    def recognise(
        self, profile: Profile | None, links: Sequence[str], name: str | None = None
    ) -> int | None:
        """The number of the document with this id, DOI, URL or content, if there is one."""
        for known in (*([f"id {name}"] if name else []), *links):
            if known in self._named:
                return self._named[known]
        bands = _telling_bands(profile)
        holders = Counter(self._named[band] for band in bands if band in self._named)
        return next(
            (d for d, shared in holders.most_common(1) if shared >= min(SHARED_BANDS, len(bands))),
            None,
        )

    def register(self, name: str, profile: Profile | None, links: Sequence[str] = ()) -> int:
        document = self.recognise(profile, links, name)
        if document is None:
            document = len(self.document_stems)
            self.document_stems.append(profile.stems.tolist() if profile else ())
            self.document_weights.append(profile.weights.tolist() if profile else ())
        names: list[str | int] = [f"id {name}", *links, *_telling_bands(profile)]
        for known in names:
            self._named.setdefault(known, document)
        return document

    def profiles(self, texts: Sequence[str]) -> list[Profile]:
        return profiles(split_words(texts, get_language(self.language)), self.language)

    def learn_spellings(self, tags: Iterable[str]) -> None:
        """Analyse the new ones among these tags. Many at once is far quicker than one by one."""
        if new := [tag for tag in dict.fromkeys(tags) if tag not in self._spelling_numbers]:
            terms = terms_of(new, get_language(self.language), even_stop_words=True)
            self._spelling_numbers.update(zip(new, range(len(self.spellings), 2**31), strict=False))
            self.spellings += new
            self.spelling_key.extend(terms["key"].tolist())
            self.spelling_stem.extend(terms["stem"].tolist())
            self.spelling_is_content.extend(map(self._is_content, new))

    def resolve(self, user: str | None) -> str | None:
        """The name under which this user's posts are kept, if any are."""
        if self._owner is not None and not (user and self._owner):
            return self._owner
        return (user or "") if (user or "") in self.by_user else None

    def completions(self, prefix: str, user: str, most: int) -> list[str]:
        """The user's own spellings that start so; then tags that two people or more have used."""
        mine = self.post_spellings.gather(np.array(self.by_user.get(user, ()), np.int64))[0]
        own, prefix, ranked = set(mine.tolist()), prefix.casefold(), []
        for number, spelling in enumerate(self.spellings):
            if spelling.casefold().startswith(prefix):
                posts = self.by_tag.get(self.spelling_key[number], ())
                is_shared = len({self._post_user[post] for post in posts}) > 1
                if number in own or (is_shared and self.spelling_is_content[number]):
                    ranked.append((number not in own, -len(posts), spelling))
        return [spelling for *_, spelling in sorted(ranked)[:most]]

    def check_user(self, user: str | None) -> None:
        """Point out a name that has no posts, since the suggestions will not be personal."""
        if self.by_user and self.resolve(user) is None:
            alike = difflib.get_close_matches(user or "", list(self.by_user), cutoff=0.7)
            alike += [name for name in self.by_user if name.casefold() == (user or "").casefold()]
            problem = (
                f"has no posts by '{user}'"
                if user
                else "has several users, and none was named with --user"
            )
            hint = (
                f"Did you mean {listed(dict.fromkeys(alike))}?"
                if alike
                else f"Its users: {listed(self.by_user, 5)}."
            )
            log.warning(f"The history {problem}, so the tags are not personal. {hint}")


def _numbers() -> "array[int]":
    return array("i")


def _telling_bands(profile: Profile | None) -> list[int]:
    if profile is None or not len(profile.bands):
        return []
    return profile.bands[: 1 if is_exact(profile.bands) else None].tolist()
