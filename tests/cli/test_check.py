"""Arguments, finding notebooks, the table and the CSV file. These notebooks have no code, so no kernel starts."""

import csv
import os
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest

from course_utils.cli import main
from course_utils.cli.check_report import print_table, write_csv
from course_utils.cli.check_score import Score


@pytest.fixture(autouse=True)
def in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def blank(*names):
    for path in map(Path, names):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(nbformat.writes(nbformat.v4.new_notebook()), encoding="utf-8")


def read_csv(name):
    with open(name, encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_default_folder_is_searched_in_depth_without_hidden_things():
    blank("my-course/a.ipynb", "my-course/张三/b.ipynb", "my-course/._a.ipynb", "elsewhere.ipynb")
    blank("my-course/.ipynb_checkpoints/a-checkpoint.ipynb", "my-course/.trash/deep/c.ipynb")
    assert main(["check", "--csv", "out.csv"]) == 0
    found = [Path(row["notebook"]).as_posix() for row in read_csv("out.csv")]
    assert found == ["my-course/a.ipynb", "my-course/张三/b.ipynb"]


def test_a_notebook_named_twice_has_one_row():
    blank("a.ipynb")
    main(["check", ".", "a.ipynb", "--csv", "out.csv"])
    assert [(row["notebook"], row["note"]) for row in read_csv("out.csv")] == [("a.ipynb", "no exercises")]


@pytest.mark.parametrize("path", ["absent", "empty", "notes.txt"])
def test_a_path_without_notebooks_is_named(path, capsys):
    Path("empty").mkdir()
    Path("notes.txt").touch()
    assert main(["check", path]) == 2
    assert path in capsys.readouterr().err


@pytest.mark.parametrize("seconds", ["0", "-1", "nan", "inf", "soon"])
def test_timeout_is_a_positive_number(seconds, capsys):
    with pytest.raises(SystemExit):
        main(["check", "--timeout", seconds])
    assert "positive number of seconds" in capsys.readouterr().err


@pytest.mark.parametrize("target", ["a.ipynb", "new.IPYNB", "link.csv", "absent/out.csv", "."])
def test_a_bad_csv_target_is_refused_before_the_run(target, capsys):
    blank("a.ipynb")
    os.link("a.ipynb", "link.csv")
    before = Path("a.ipynb").read_bytes()
    assert main(["check", "a.ipynb", "--csv", target]) == 2
    out, err = capsys.readouterr()
    assert out == "" and "--csv" in err
    assert Path("a.ipynb").read_bytes() == before


@pytest.mark.parametrize("content", [b"", b'{"cells": [', b"[]", b"\xff\xfe", b'{"nbformat": 4, "cells": [7]}'])
def test_a_corrupt_notebook_costs_one_row(content):
    Path("a.ipynb").write_bytes(content)
    blank("b.ipynb")
    assert main(["check", ".", "--csv", "out.csv"]) == 0
    assert [row["note"] for row in read_csv("out.csv")] == ["not a valid notebook", "no exercises"]


def test_the_table_lines_up_and_obeys_no_control_character(capsys):
    print_table([Score(Path(name), {"a": "passed"}) for name in ["张三丰的作业", "e\u0301", "\x1b[2J"]])
    assert capsys.readouterr().out.splitlines() == [
        "notebook      passed  wrong  not attempted  total  note",
        "张三丰的作业       1      0              0      1",
        "e\u0301                  1      0              0      1",
        "\\x1b[2J            1      0              0      1",
    ]


def test_names_stay_text_in_a_spreadsheet():
    formulas = ["=1+1.ipynb", "+1.ipynb", "-1.ipynb", "@SUM(1).ipynb", " =1.ipynb", "＝1.ipynb"]
    harmless = ["007.ipynb", "1-2.ipynb", '张三, "甲".ipynb']
    write_csv(Path("out.csv"), [Score(Path(name), {"a": "wrong"}) for name in [*formulas, *harmless, "\udcff.ipynb"]])
    rows = read_csv("out.csv")
    assert [row["notebook"] for row in rows] == [*("'" + name for name in formulas), *harmless, "\\udcff.ipynb"]
    assert (rows[0]["wrong"], rows[0]["a"]) == ("1", "wrong")
    assert Path("out.csv").read_bytes().startswith(b"\xef\xbb\xbf")


def test_the_command_loads_its_tools_only_when_run():
    code = "import sys, course_utils.cli.check; sys.exit(bool({'jupyter_client', 'nbformat', 'tqdm'} & {*sys.modules}))"
    assert subprocess.run([sys.executable, "-c", code], cwd=Path(__file__).parents[2]).returncode == 0
