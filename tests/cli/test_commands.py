"""What `start` and `present` make of their arguments. tests/browser has them with a real JupyterLab."""

from pathlib import Path

import pytest

from course_utils.cli import lessons, main, server

SLIDES = '{"cells": [{"source": "%s", "metadata": {"slideshow": {"slide_type": "slide"}}}]}'


@pytest.fixture(autouse=True)
def served(tmp_path, monkeypatch):
    """Runs each test in an empty folder, on two made-up lessons, and lists what would have been served."""
    (tmp_path / "shipped").mkdir()
    for name in ("00_start_here", "02_gradient_descent"):
        (tmp_path / "shipped" / f"{name}.ipynb").write_text(SLIDES % name, encoding="utf-8")
    calls = []
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(lessons, "NOTEBOOKS", tmp_path / "shipped")
    monkeypatch.setattr(server, "serve", lambda notebook, flags, **_: calls.append((notebook, flags)))
    return calls


@pytest.mark.parametrize(
    ("words", "folder", "flags"),
    [
        ("", "my-course", ""),
        ("--port 8899", "my-course", "--port 8899"),
        ("mine --port 8899", "mine", "--port 8899"),
        ("--port 8899 mine", "mine", "--port 8899"),
        ("--port=8899 mine", "mine", "--port=8899"),
        ("--no-browser mine -y", "mine", "--no-browser -y"),
    ],
)
def test_start_tells_its_folder_from_jupyters_flags(served, words, folder, flags):
    assert main(["start", *words.split()]) == 0
    assert served == [(Path(folder, "00_start_here.ipynb").resolve(), flags.split())]
    assert Path(folder, "02_gradient_descent.ipynb").is_file()


def test_start_says_when_a_lesson_was_revised(capsys):
    main(["start"])
    assert "revised." not in capsys.readouterr().out
    Path("shipped/02_gradient_descent.ipynb").write_text(SLIDES % "better", encoding="utf-8")
    main(["start"])
    assert "02_gradient_descent_revised.ipynb" in capsys.readouterr().out


@pytest.mark.parametrize(("folder", "message"), [("notes.txt", "is a file"), ("notes.txt/inside", "Cannot keep")])
def test_start_refuses_what_cannot_be_a_folder(folder, message):
    Path("notes.txt").write_bytes(b"mine")
    with pytest.raises(SystemExit, match=message):
        main(["start", folder])
    assert Path("notes.txt").read_bytes() == b"mine"


@pytest.mark.parametrize("chapter", ["02", "2", "gradient_descent", "Gradient descent", "02_gradient_descent.ipynb"])
def test_present_shows_a_copy_of_the_chapter(served, chapter):
    main(["present", "--port", "8899", chapter])
    [(notebook, flags)] = served
    assert (notebook.name, flags) == ("02_gradient_descent.ipynb", ["--port", "8899"])
    assert notebook.parent != lessons.NOTEBOOKS


def test_present_shows_a_lecturers_notebook_where_it_lies(served):
    Path("02_gradient_descent.ipynb").write_text(SLIDES % "mine", encoding="utf-8")
    main(["present", "02_gradient_descent.ipynb"])
    assert served == [(Path("02_gradient_descent.ipynb").resolve(), [])]


@pytest.mark.parametrize("chapter", ["7", "", "descent", "missing.ipynb", "shipped"])
def test_present_lists_the_chapters_when_it_finds_none(chapter):
    with pytest.raises(SystemExit, match=r"(?s)no chapter.*00_start_here.*02_gradient_descent"):
        main(["present", chapter])


@pytest.mark.parametrize(
    ("text", "message"), [("{", "cannot be read"), ("[]", "cannot be read"), ('{"cells": []}', "has no slides")]
)
def test_present_refuses_what_it_cannot_show(text, message):
    Path("talk.ipynb").write_text(text, encoding="utf-8")
    with pytest.raises(SystemExit, match=message):
        main(["present", "talk.ipynb"])
