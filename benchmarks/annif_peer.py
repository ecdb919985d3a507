"""Time Annif's MLLM on the texts that api.py sends. Runs in a Python that has Annif."""

import json
import os
import sys
import tempfile
import time
from pathlib import Path

import annif
import nltk.tokenize
from annif.cli import cli
from annif.corpus import Document
from annif.registry import get_project

PROJECT = "[p]\nname=p\nlanguage=en\nbackend=mllm\nanalyzer=snowball(english)\nvocab=tags\n"
TRAINING_PAPERS = 20  # its speed depends on the vocabulary, which is whole, and not on these


def train(examples):
    labels = sorted({tag for _, tags in examples for tag in tags})
    uri = {tag: f"<urn:tag:{number}>" for number, tag in enumerate(labels)}
    Path("projects.cfg").write_text(PROJECT)
    Path("tags.tsv").write_text("".join(f"{uri[tag]}\t{tag}\n" for tag in labels))
    rows = (
        f"{' '.join(text.split())}\t{' '.join(map(uri.get, tags))}\n"
        for text, tags in examples[:TRAINING_PAPERS]
    )
    Path("papers.tsv").write_text("".join(rows))
    for arguments in ("load-vocab --language en tags tags.tsv", "train p papers.tsv --jobs 1"):
        cli.main(arguments.split(), standalone_mode=False)


if __name__ == "__main__":
    # NLTK's trained sentence splitter is a download. The untrained one takes as long.
    splitter = nltk.tokenize.PunktSentenceTokenizer()
    nltk.tokenize._get_punkt_tokenizer = lambda language="english": splitter
    nltk.data.find = nltk.download = lambda *arguments, **options: None
    job, rates = json.load(sys.stdin), {}
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        train(job["training"])
        with annif.create_flask_app().app_context():
            project = get_project("p")
            project.suggest([Document(text="warm up")])
            for kind, texts in job["kinds"].items():
                start = time.process_time()
                for text in texts:
                    project.suggest([Document(text=text)])
                rates[kind] = len(texts) / (time.process_time() - start)
    print(json.dumps(rates))
