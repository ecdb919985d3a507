import contextlib
import itertools
import json
import os
import signal
import subprocess
import sys
import time

import pytest
from distributed import LocalCluster
from hypothesis import given, settings
from hypothesis import strategies as st

from maui import (
    History,
    Recommender,
    Settings,
    Tagger,
    Workers,
    cross_validate,
    evaluate,
    tag_files,
)
from maui.cli import main
from maui.runs.journal import Journal


@pytest.fixture
def folder(write, corpus, tmp_path):
    for copy in range(8):
        for name, text in corpus.sources.items():
            write(f"many/{copy}-{name}.txt", f"{text} Copy {copy}.")
    return tmp_path / "many"


@pytest.fixture
def cluster():
    with LocalCluster(
        n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
    ) as cluster:
        yield cluster


def test_jobs_give_the_same_tags_and_notes(bundled, corpus, folder, write, caplog):
    write("many/partial.tex", r"yeast \input{missing}")
    write("many/broken.pdf", "")
    for tagger in (bundled, Recommender(bundled, History.of(corpus))):
        one, two = (
            list(tag_files(tagger, [folder], user="tagger1", workers=Workers(jobs)))
            for jobs in (1, 2)
        )
        assert one == two
    assert caplog.text.count("left out its input") == 4


def test_jobs_give_the_same_model_and_scores(corpus, trained, tmp_path):
    settings = Settings(workers=Workers(2))
    trained.save(tmp_path / "one")
    Tagger.train(corpus, settings=settings).save(tmp_path / "two")
    assert (tmp_path / "one").read_bytes() == (tmp_path / "two").read_bytes()
    assert cross_validate(corpus, folds=2, settings=settings) == cross_validate(corpus, folds=2)
    assert evaluate(corpus, per="post", folds=2, settings=settings).equals(
        evaluate(corpus, per="post", folds=2)
    )


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs a named pipe, to hang on")
@pytest.mark.parametrize("jobs", [1, 2])
def test_a_file_that_hangs_is_reported_and_the_run_goes_on(bundled, write, tmp_path, jobs):
    paths = [write(f"{name}.txt", "yeast") for name in "abcdef"]
    paths[2].unlink()
    os.mkfifo(paths[2])
    results = list(tag_files(bundled, paths, workers=Workers(jobs), timeout=0.3))
    assert [result.id for result in results if result.tags] == list("abdef")
    assert "c.txt: crashed its worker, or was not read in 0.3 seconds" in results[2].error


@pytest.mark.skipif(
    not hasattr(os, "mkfifo"), reason="needs a named pipe, to stop the run half way"
)
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL])
def test_resume_loses_and_doubles_nothing(maui, folder, tmp_path, stop):
    os.mkfifo(halt := tmp_path / "halt.txt")
    output, journal = tmp_path / "tags.jsonl", tmp_path / ".tags.jsonl.unfinished"
    arguments = ["tag", "-o", output, "--jobs", "2", folder]
    with subprocess.Popen(
        [sys.executable, "-m", "maui", *arguments, halt], stderr=subprocess.PIPE
    ) as run:
        while run.poll() is None and not (
            journal.exists() and journal.read_text().count("\n") > 10
        ):
            time.sleep(0.02)
        run.send_signal(stop)
        assert b"Traceback" not in run.communicate(timeout=30)[1]  # which waits for the workers too
    assert not output.exists()
    with journal.open("a") as file:
        file.write('["cut sho')

    assert "other options" in maui(*arguments, "--resume", "-k", 3).err
    assert "Resuming after" in maui(*arguments, "--resume").err
    assert (
        list(map(json.loads, output.read_text().splitlines()))
        == maui("tag", folder, "--format", "jsonl").rows()
    )
    assert not journal.exists()


SUBJECTS = st.lists(st.sampled_from(["moss", "peat", "sedge", "heron", "otter", ""]), min_size=1)


@settings(max_examples=20)
@given(SUBJECTS, SUBJECTS, st.integers(1, 5), st.booleans())
def test_whatever_changes_before_a_resume_the_result_is_a_fresh_runs(
    tmp_path_factory, before, after, done, in_files
):
    folder = tmp_path_factory.mktemp("resume")

    def run(subjects, output, *options):
        entries = []
        for number, subject in enumerate(subjects):
            (file := folder / f"{number}.txt").write_text(f"{subject:5}")
            os.utime(file, (1, 1))  # so that neither size nor time tells of an edit
            field = f"L1  - {file.name}" if in_files else f"TI  - {subject}"
            entries.append(f"TY  - JOUR\n{field}\nER  - \n")
        (folder / "in.ris").write_text("".join(entries))
        with contextlib.suppress(SystemExit):
            main(["tag", str(folder / "in.ris"), "-o", str(folder / output), *options])

    def interrupted(journal, results):
        record(journal, itertools.islice(results, done))
        raise KeyboardInterrupt

    record = Journal.record
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Journal, "record", interrupted)
        run(before, "resumed.ris")
    assert (folder / ".resumed.ris.unfinished").exists()
    run(after, "resumed.ris", "--resume")
    run(after, "fresh.ris")
    assert (folder / "resumed.ris").read_text() == (folder / "fresh.ris").read_text()


def test_a_known_document_is_not_tagged_again(bundled, write):
    paths = [write("a.txt", "moss"), write("b.txt", "peat")]
    first, _ = tag_files(bundled, paths, known=())
    assert [bool(r.tags) for r in tag_files(bundled, paths, known={first.digest})] == [False, True]


def test_a_cluster_gives_the_same_results_although_a_worker_is_killed(
    bundled, corpus, folder, cluster
):
    workers = Workers(scheduler=cluster.scheduler_address)
    for copy in range(1500):
        (folder / f"more-{copy}.txt").symlink_to(folder / "0-paper01.txt")
    results = tag_files(bundled, [folder], workers=workers)
    first = next(results)
    os.kill(cluster.workers[0].pid, signal.SIGKILL)
    assert [first, *results] == list(tag_files(bundled, [folder]))
    assert cross_validate(corpus, folds=2, settings=Settings(workers=workers)) == cross_validate(
        corpus, folds=2
    )


def test_spans_are_left_out_only_where_nobody_sees_them(bundled, maui, write, tmp_path):
    path = write("a.txt", "yeast")
    assert [r.tags[0].spans for r in tag_files(bundled, [path], spans=False)] == [[]]
    maui("tag", path, "-o", tmp_path / "tags.jsonl")
    assert json.loads((tmp_path / "tags.jsonl").read_text())["tags"][0]["spans"] == [[0, 5]]
