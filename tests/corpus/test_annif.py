import json

import pytest

from maui import Corpus, Tagger, Vocabulary

VOCABULARY = "<http://x.org/1>\tmoss\n<http://x.org/2>\tpeat\n<http://x.org/3>\tpeats\n"
SUBJECTS = [{"uri": "http://x.org/1"}, {"label": "peat"}]
FILES = {
    "a.tsv": '"Old" bogs\t<http://x.org/1> <http://x.org/2>\n',
    "bare.tsv": '"Old" bogs\thttp://x.org/1 http://x.org/2\r\n\r\n',
    "a.csv": 'document_id,text,subject_uris\nd,"""Old"" bogs",http://x.org/1 <http://x.org/2>\n',
    "no-id.csv": 'text,subject_uris\n"""Old"" bogs",http://x.org/1 http://x.org/2\n',
    "meta.csv": 'text,title,subject_uris\n,"""Old"" bogs",http://x.org/1 http://x.org/2\n',
    "a.jsonl": [{"text": '"Old" bogs', "subjects": SUBJECTS}],
    "meta.jsonl": [{"metadata": {"title": '"Old" bogs'}, "subjects": SUBJECTS}],
    "folder/a.json": json.dumps({"text": '"Old" bogs', "subjects": SUBJECTS}),
}


@pytest.mark.parametrize("name", FILES)
def test_annifs_corpora_are_read_as_they_are(write, name):
    path = write(name, FILES[name])
    corpus = Corpus.read(path.parent if "/" in name else path)
    (post,) = corpus.restricted_to(Vocabulary.read(write("v.tsv", VOCABULARY))).posts
    assert (post.tags, corpus.sources[post.document]) == (("moss", "peat"), '"Old" bogs')


def test_a_documents_tsv_stands_for_its_key_file(write, tmp_path):
    write("a.txt", "Bogs"), write("a.key", "moss"), write("a.tsv", "<http://x.org/2>\tpeat")
    assert [post.tags for post in Corpus.read(tmp_path).posts] == [("peat",)]


def test_uris_need_their_vocabulary_and_a_model_brings_its_own(maui, write, tmp_path):
    lines = (f"Moss and peat, part {n}\t<http://x.org/{1 + n % 2}>\n" for n in range(8))
    train, model = write("train.tsv", "".join(lines)), tmp_path / "model"
    assert "with --vocabulary" in maui("train", train, "-o", model).err
    maui("train", train, "--vocabulary", write("v.tsv", VOCABULARY), "-o", model)
    assert {tag.tag for tag in Tagger.load(model).tag("Moss and peat", 2)} == {"moss", "peat"}

    # The second concept has the same stem as the third, and is another one all the same.
    test = write("test.tsv", "Moss and peat\t<http://x.org/1> <http://x.org/3>\n")
    (row,) = maui("evaluate", test, "-m", model, "-k", 2, "--format", "json").json()["results"]
    assert row["f"] == 50
