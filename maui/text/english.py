"""The little English grammar that tagging needs."""

import re

DETERMINERS = frozenset(["the", "a", "an", "its", "their", "our", "each", "of"])
VERB_CUES = frozenset(["to", "we", "they", "it", "can", "may", "will", "not"])
VERB_CUES |= {"be", "been", "is", "are", "was", "were"}

# From the endings of verbs and adverbs, through adjectives, to the names of things and fields.
_ENDINGS = (
    *("ly", "ed", "ize ise ate ify", "ous ful less ble", "al ive ary ory ar", "ic", "ant ent"),
    *("ing", "", "er ers or ors", "ity ness ce cy", "ion ions ment ments ure ures"),
    "ics ogy omy phy try ism sis ome",
)
_CLASS_OF_ENDING = {ending: n for n, own in enumerate(_ENDINGS) for ending in own.split()}
_OTHER_ENDING = _ENDINGS.index("")
_ENDINGS_BY_TAIL = {  # the longest first
    short[-2:]: sorted((e for e in _CLASS_OF_ENDING if e[-2:] == short[-2:]), key=len)[::-1]
    for short in _CLASS_OF_ENDING
}

_IRREGULAR = {
    "bacteria": "bacterium",
    "biases": "bias",
    "children": "child",
    "corpora": "corpus",
    "criteria": "criterion",
    "fungi": "fungus",
    "gases": "gas",
    "indices": "index",
    "larvae": "larva",
    "loci": "locus",
    "matrices": "matrix",
    "men": "man",
    "mice": "mouse",
    "nuclei": "nucleus",
    "phenomena": "phenomenon",
    "spectra": "spectrum",
    "stimuli": "stimulus",
    "teeth": "tooth",
    "vertices": "vertex",
    "women": "woman",
}
_NOT_PLURAL = frozenset(["aids", "https", "news", "sars"])

# A singular and its plural need only meet, not to spell a word: "cache" and "caches" meet
# "branch" and "branches" half way.
_FOLDS = {"ie": "y", "sse": "ss", "xe": "x", "che": "ch", "she": "sh", "oe": "o", "use": "u"}
_FOLDS |= {"yse": "ysi", "these": "thesi"}
_FOLDED = re.compile(f"(?<=..)(?:{'|'.join(_FOLDS)})$|^these$")


def fold_plural(word: str) -> str:
    """What a lower-case word shares with its plural and its possessive."""
    word = word.removesuffix("'s")
    word = _IRREGULAR.get(word, word)
    if len(word) < 4 or word in _NOT_PLURAL:
        return word
    if word[-1] == "s" and word[-2] != "s":
        word = word[:-1]
    if word[-1] == "e" and (ending := _FOLDED.search(word)):
        return word[: ending.start()] + _FOLDS[ending[0]]
    return word


def ending_class(word: str) -> int:
    """A number that rises, roughly, with the chance that the word is a noun."""
    for ending in _ENDINGS_BY_TAIL.get(word[-2:], ()):
        if word.endswith(ending, 2):
            return _CLASS_OF_ENDING[ending]
    return _OTHER_ENDING
