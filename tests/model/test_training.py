from dataclasses import replace

import numpy as np
import pytest

from maui import Post, Settings
from maui.corpus.training_set import TrainingSet
from maui.model import training


@pytest.mark.parametrize("rows_in_memory", [500, 10**6])
def test_each_document_is_learned_from_once_although_a_batch_is_empty(
    corpus, monkeypatch, rows_in_memory
):
    monkeypatch.setattr(training, "_ROWS_IN_MEMORY", rows_in_memory)
    few = corpus.only(corpus.documents[:7])
    posts = [Post("stop words", user, ("yeast",)) for user in "ab"]
    few = replace(few, posts=few.posts + posts, sources={**few.sources, "stop words": "of the"})
    for seed in range(3):
        data = training.Trainer(TrainingSet.read(few), Settings(), seed).data(brief=False)
        seen = [n for batch in (*data.first, *data.rest()) for n in np.unique(batch.document)]
        assert len(seen) == len(set(seen)) == 7
