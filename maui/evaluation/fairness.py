"""Choose the documents on which systems can be scored fairly, and say what was left out."""

from collections.abc import Sequence
from typing import NamedTuple

from maui.corpus import Corpus
from maui.errors import CorpusError
from maui.evaluation.predictions import Predictions
from maui.support.messages import counted, listed, log


class Fair(NamedTuple):
    documents: list[str]
    remarks: dict[str, list[str]]  # the documents that each remark is about


def fair_documents(corpus: Corpus, systems: Sequence[Predictions]) -> Fair:
    """Those with an agreed tag, whose tags no system was trained on or could copy."""
    corpus.require_agreed_tags()
    known = corpus.sources.keys() | set(corpus.documents)
    for system in systems:
        if unknown := [document for document in system.tags if document not in known]:
            raise CorpusError(
                f"{system.name}: {counted(len(unknown), 'unknown id')}, not in {corpus.name}: "
                f"{listed(unknown, 5)}. The corpus's ids look like '{corpus.documents[0]}'."
            )
    left, remarks = set(corpus.agreed_tags), {}
    for mark, (cause, fix) in _CAUSES.items():
        out = left & {document for system in systems for document in getattr(system, mark)}
        remarks[f"left out, because {cause}"], left = sorted(out), left - out
        if not left:
            raise CorpusError(
                f"{corpus.name}: no document is left to score, because {cause}, and any figure "
                f"would flatter it. Use other documents, or {fix}."
            )
    documents = sorted(left)
    for system in systems:
        unanswered = [document for document in documents if document not in system.tags]
        remarks[f"unanswered by {system.name}, and scored as zero"] = unanswered
    for remark, about in remarks.items():
        corpus.report(about, remark)
    log.info(f"Scored {len(documents):,} of {corpus.size:,} documents. Each needs an agreed tag.")
    remarks["left out, for having no agreed tag"] = sorted(known - corpus.agreed_tags.keys())
    return Fair(documents, {remark: about for remark, about in remarks.items() if about})


_CAUSES = {
    "unreadable": ("their texts could not be tagged", "check their files and their language"),
    "in_training": ("the model was trained on them", "leave out the model, to cross-validate"),
    "printed_keywords": (
        "a system saw the keywords that they print",
        "score a model with -m, which hides those",
    ),
}
