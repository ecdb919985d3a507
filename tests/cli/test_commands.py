import csv
import io
import os
import subprocess
import sys

import pytest


def test_tag_a_folder(maui, samples):
    run = maui("tag", samples / "papers")
    assert (run.code, run.err) == (0, "")
    assert "reward-learning\n" in run.out
    assert "dopamine" in run.out


def test_spans_index_the_files_own_characters(maui, write):
    text = "Où est le café?\r\n\r\nIt binds DNA."
    (row,) = maui(
        "tag", write("a.txt", text.encode("utf-16")), "--format", "jsonl", "-k", 20
    ).rows()
    assert row.keys() == {"id", "source", "tags"}
    assert [text[slice(*tag["spans"][0])] for tag in row["tags"] if tag["tag"] == "DNA"] == ["DNA"]


def test_ids_keep_enough_of_their_paths_to_differ(maui, write, tmp_path):
    for name in ("one/a.txt", "two/a.txt", "two/sub/b.txt", "two/c.txt", "two/c.md", "two/c.key"):
        write(name, "yeast")
    run = maui(
        "tag", tmp_path / "one", tmp_path / "two", tmp_path / "one/a.txt", "--format", "jsonl"
    )
    assert [row["id"] for row in run.rows()] == ["one/a", "two/a", "c.md", "c.txt", "sub/b"]


def test_standard_input_in_a_fresh_process():
    command = [sys.executable, "-m", "maui", "tag", "-"]
    run = subprocess.run(command, input="yeast", capture_output=True, text=True, check=True)
    assert (run.stdout.split()[-1], run.stderr) == ("yeast", "")


def test_training_and_a_history_in_fresh_processes(samples, tmp_path):
    model, corpus = tmp_path / "m", samples / "corpus.jsonl"
    for arguments in (
        ["train", corpus, "--method", "kea", "-o", model],
        ["info", model],
        ["tag", corpus, "--history", corpus],
    ):
        subprocess.run([sys.executable, "-m", "maui", *arguments], capture_output=True, check=True)


def test_help_loads_no_array_library():
    check = "import sys, maui.cli; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check]).returncode == 0


def test_a_plain_tag_loads_nothing_that_it_does_not_use(samples):
    command = [sys.executable, "-X", "importtime", "-m", "maui", "tag", samples / "papers"]
    lines = subprocess.run(command, capture_output=True, text=True, check=True).stderr.splitlines()
    loaded = {line.rpartition("|")[2].strip() for line in lines}
    assert "maui.ranking.forest" in loaded
    assert not loaded & {"scipy", "lightgbm", "multiprocessing", "maui.corpus", "maui.cli.scoring"}


@pytest.mark.parametrize("output", [[], ["-o", "tags.txt"]])
def test_a_record_is_shown_with_its_title(maui, write, monkeypatch, output):
    library = write("a.bib", "@misc{k7, title={Carbon in boreal peat}}")
    monkeypatch.chdir(library.parent)
    shown = maui("tag", library, *output).out or library.with_name("tags.txt").read_text()
    assert shown.startswith("k7  Carbon in boreal peat\n")


def test_a_tab_may_be_spelled_out_for_a_history_too(maui, write):
    text = "Carbon in boreal peat"
    history = write("posts.csv", f"id,text,tags\n1,{text},fen\tmire\n")
    run = maui("tag", write("a.txt", text), "--history", history, "--tag-separator", r"\t")
    assert "  fen\n" in run.out
    assert "  mire\n" in run.out


def test_a_bad_file_is_reported_and_the_rest_are_tagged(maui, write, tmp_path):
    paths = [
        write("binary.txt", bytes(range(256))),
        tmp_path / "missing.txt",
        write("good.txt", "yeast"),
    ]
    run = maui("tag", *paths, "--format", "jsonl")
    assert (run.code, [row["id"] for row in run.rows()]) == (1, ["good"])
    assert "binary.txt: a binary file" in run.err
    assert "missing.txt: no such file" in run.err


def test_text_stays_text_in_a_spreadsheet_and_on_a_terminal(maui, write):
    run = maui("tag", write("=1+1.txt", "yeast"), "--format", "csv")
    assert [(row["id"], row["tag"]) for row in csv.DictReader(io.StringIO(run.out))] == [
        ("'=1+1", "yeast")
    ]
    assert "\x1b" not in maui("tag", write("\x1b[31m.txt", "yeast")).out


def test_an_output_never_replaces_an_input_nor_is_lost_to_a_failure(maui, write, tmp_path):
    paper, table = write("a.txt", "yeast"), write("t.csv", "id,text,tag\na,yeast grows,yeast\n")
    for arguments in (
        ["tag", paper, "-o", paper],
        ["tag", tmp_path, "-o", paper],
        ["train", table, "-o", table],
    ):
        run = maui(*arguments)
        assert (run.code, "is one of the inputs" in run.err) == (1, True)
    assert maui("tag", tmp_path / "missing.txt", "-o", paper).code == 1
    assert paper.read_text() == "yeast"


def test_distil_train_tag_and_score(maui, samples, tmp_path):
    agreed, model, tags = (tmp_path / name for name in ("agreed.jsonl", "m.maui", "tags.jsonl"))
    funnel = maui(
        "corpus",
        "agreed",
        samples / "corpus.jsonl",
        "-o",
        agreed,
        "--min-agreed",
        4,
        "--format",
        "json",
    )
    kept = funnel.json()["funnel"][-1]["documents"]
    assert 0 < kept < 24
    assert maui("corpus", "stats", agreed, "--format", "json").json()["documents"] == kept
    assert f"Trained on {kept} of {kept}" in maui("train", agreed, "-o", model).err
    assert maui("info", model, "--format", "json").json()["documents"] == kept

    run = maui(
        "evaluate",
        samples / "corpus.jsonl",
        "-m",
        model,
        "--save-predictions",
        tags,
        "--format",
        "json",
    )
    (result,) = run.json()["results"]
    assert (result["documents"], result["left_out"]) == (24 - kept, kept)
    run = maui("evaluate", samples / "corpus.jsonl", "--predictions", tags, "--format", "json")
    assert run.json()["results"] == [result | {"method": "tags", "name": "tags"}]


def test_tag_marks_training_documents(maui, write, trained, corpus, tmp_path):
    trained.save(tmp_path / "m")
    paths = [write("seen.txt", corpus.sources["paper01"]), write("new.txt", "yeast")]
    rows = maui("tag", *paths, "-m", tmp_path / "m", "--format", "jsonl").rows()
    assert [row.get("in_training") for row in rows] == [True, None]


def test_consistency(maui, samples):
    arguments = ["consistency", samples / "corpus.jsonl", "-m", "tags"]
    result = maui(*arguments, "--format", "json").json()
    assert {"humans", "best_humans", "system", "system_with_best", "alpha"} <= result.keys()
    assert len(result["by_tagger"]) == result["taggers"] == 5
    assert f"{result['system']:.1f}" in maui(*arguments).out


@pytest.mark.parametrize(
    ("arguments", "code", "cause"),
    [
        ("tag {empty}", 1, "no documents found"),
        ("tag {empty} -m missing.maui", 1, "no such model"),
        ("train {empty} -o {out}", 1, "empty corpus"),
        ("train {discord} -o {out}", 1, "no agreed tag"),
        ("train {discord} -o {empty}/missing/m", 1, "does not exist"),
        ("train {discord} -o {out} --method magic", 2, "boosted"),
        ("evaluate {discord} -m tags --folds 3", 2, "choose one"),
        ("tag {empty} -k 0", 2, "-k"),
        ("corpus fetch nothing", 1, "citeulike180"),
        ("wikipedia lookup yeast --table {discord}", 1, "not a maui wikipedia file"),
    ],
)
def test_failures_get_one_message(maui, write, tmp_path, arguments, code, cause):
    (empty := tmp_path / "empty").mkdir()
    discord = write("t.csv", "id,user,text,tag\na,u,yeast,yeast\na,v,yeast,cells\n")
    run = maui(*arguments.format(empty=empty, discord=discord, out=tmp_path / "out").split())
    assert (run.code, run.out, run.err.count("Error")) == (code, "", 1)
    assert cause in run.err


def test_the_rows_of_a_table_are_tagged(maui, write):
    table = write("t.csv", "Key;Abstract\n007;yeast\n008;\n")
    run = maui("tag", table, "--column", "id=Key", "--column", "text=Abstract", "--format", "jsonl")
    assert [(row["id"], len(row["tags"])) for row in run.rows()] == [("007", 1), ("008", 0)]


def test_java_mauis_files_stay_in_their_folder(maui, write, tmp_path):
    table = write("t.jsonl", [{"id": "../../out/side", "text": "dopamine"}])
    assert (
        maui("tag", write("a.txt", "yeast"), table, "--format", "maui", "-o", tmp_path / "new").code
        == 0
    )
    written = {
        str(file.relative_to(tmp_path)): file.read_text() for file in tmp_path.rglob("*.maui")
    }
    assert written == {"new/a.maui": "yeast\n", "new/t/_/_/out/side.maui": "dopamine\n"}
    assert maui("tag", table, "--format", "maui").code == 2


def test_no_repeated_option_is_dropped(maui, write):
    sheet = write("t.csv", "id,a,b\n1,moss,peat\n")
    run = maui(
        "tag", sheet, "--column", "text=a", "--column", "text=b", "-k", 5, "--format", "jsonl"
    )
    assert {tag["tag"] for tag in run.rows()[0]["tags"]} == {"moss", "peat"}
    assert "Several columns" in maui("tag", sheet, "--column", "id=a", "--column", "id=b").err
    run = maui("tag", sheet, "-m", "tags", "-m", "keyphrases")
    assert (run.code, "given twice" in run.err) == (2, True)


def test_an_output_never_replaces_a_file_that_a_sheet_names(maui, write):
    paper = write("paper.txt", "moss")
    assert maui("tag", write("t.csv", "path\tx\npaper.txt\t\n"), "-o", paper).code == 1
    assert paper.read_text() == "moss"


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes and links")
def test_what_is_no_file_is_reported_and_the_rest_go_on(maui, write, tmp_path, monkeypatch):
    def scandir(path):
        if str(path).endswith("locked"):
            raise PermissionError(13, "Permission denied", str(path))
        return listed(path)

    write("good.txt", "moss"), write("locked/a.txt", "peat")
    os.mkfifo(tmp_path / "pipe.txt")
    (tmp_path / "loop.txt").symlink_to("loop.txt")
    listed = os.scandir
    monkeypatch.setattr(os, "scandir", scandir)
    run = maui("tag", tmp_path, "--format", "jsonl")
    assert (run.code, [row["id"] for row in run.rows()], run.err.count("Error")) == (1, ["good"], 3)
