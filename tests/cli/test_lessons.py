"""A learner's files are never written over, and a revision arrives once."""

import json

import pytest

from course_utils.cli.lessons import STATE, deliver


def write(path, source, outputs=()):
    path.write_text(json.dumps({"cells": [{"source": source, "outputs": outputs}]}), encoding="utf-8")
    return path


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.glob("*.ipynb")}


@pytest.fixture
def lesson(tmp_path):
    return write(tmp_path / "01_line.ipynb", "first")


@pytest.fixture
def folder(tmp_path, lesson):
    folder = tmp_path / "张三" / "机器 学习 [1]"
    assert deliver([lesson], folder) == {}
    return folder


def test_a_missing_lesson_is_copied(lesson, folder):
    (folder / lesson.name).unlink()
    assert deliver([lesson], folder) == {}
    assert contents(folder) == {lesson.name: lesson.read_bytes()}


@pytest.mark.parametrize("mine", [b'{"cells": [{"source": "my answer"}]}', b"", b"\xff not a notebook"])
def test_an_edited_copy_of_an_unrevised_lesson_brings_nothing(lesson, folder, mine):
    (folder / lesson.name).write_bytes(mine)
    assert deliver([lesson], folder) == {}
    assert contents(folder) == {lesson.name: mine}


def test_new_outputs_are_not_a_revision(lesson, folder):
    write(folder / lesson.name, "my answer")
    write(lesson, ["fir", "st"], outputs=["a sharper picture"])
    assert deliver([lesson], folder) == {}


def test_each_revision_arrives_once_beside_the_old_ones(lesson, folder):
    write(folder / lesson.name, "my answer")
    for source, name in [("second", "01_line_revised.ipynb"), ("third", "01_line_revised_2.ipynb")]:
        before = contents(folder)
        write(lesson, source)
        assert deliver([lesson], folder) == {lesson.name: name}
        assert contents(folder) == {**before, name: lesson.read_bytes()}
        write(folder / name, "my next answer")
        assert deliver([lesson], folder) == {}
    (folder / name).unlink()
    assert deliver([lesson], folder) == {}


@pytest.mark.parametrize("ledger", ["", "{}", "[3]"])
def test_a_damaged_ledger_loses_nothing(lesson, folder, ledger):
    (folder / STATE / "lessons.json").write_text(ledger, encoding="utf-8")
    assert deliver([lesson], folder) == {}
    (folder / STATE / "lessons.json").write_text(ledger, encoding="utf-8")
    mine = write(folder / lesson.name, "my answer").read_bytes()
    deliver([lesson], folder)
    assert contents(folder) == {lesson.name: mine, "01_line_revised.ipynb": lesson.read_bytes()}


def test_a_failed_copy_leaves_no_half_lesson(tmp_path):
    with pytest.raises(FileNotFoundError):
        deliver([tmp_path / "01_gone.ipynb"], tmp_path / "mine")
    assert contents(tmp_path / "mine") == {}
