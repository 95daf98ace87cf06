"""Notebooks in real kernels."""

import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import nbformat
import psutil
import pytest
from nbformat.v4 import new_code_cell, new_notebook, new_output

from course_utils.cli import check_score
from course_utils.cli.check_score import score
from course_utils.exercises.catalogue import exercises
from course_utils.saving import MARK

CHAPTERS = {"a": "01", "b": "01", "c": "01", "d": "01", "e": "01", "other": "02"}
STAND_IN = f"""
import os
from pathlib import Path
Path("pid").write_text(str(os.getpid()), encoding="ascii")
def check(name, status):
    display({{"text/plain": status}}, raw=True, metadata={{{MARK!r}: {{"exercise": name, "status": status}}}})
"""


def save(path, *cells):
    cells = [new_code_cell(cell) if isinstance(cell, str) else cell for cell in cells]
    kernelspec = {"name": "not-installed", "display_name": "Somebody's own"}
    path.write_text(nbformat.writes(new_notebook(cells=cells, metadata={"kernelspec": kernelspec})), encoding="utf-8")
    return path


def kernel_is_gone(folder):
    return not psutil.pid_exists(int((folder / "pid").read_text(encoding="ascii")))


def test_what_counts(tmp_path):
    forged = new_output("display_data", data={}, metadata={MARK: {"exercise": "d", "status": "passed"}})
    path = save(
        tmp_path / "张三 01.ipynb",
        STAND_IN,
        'check("a", "wrong")',
        "input()",
        'check("a", "passed")\n1 / 0',
        'check("b", "passed")',
        'check("b", "wrong")',
        'def f(:\n    pass\ncheck(\n    "c", f)',
        new_code_cell('check("d", "not attempted")', outputs=[forged]),
        f'display({{"text/plain": "a lab"}}, raw=True, metadata={{{MARK!r}: {{}}}})\n# check("other", f)',
    )
    before = path.read_bytes()
    found = score(path, CHAPTERS, timeout=60)
    assert found.results == {"a": "passed", "b": "wrong", "c": "wrong", "d": "not attempted", "e": "not attempted"}
    assert found.notes == ["cell 3 asked for input()"]
    assert path.read_bytes() == before
    assert kernel_is_gone(tmp_path)


@pytest.mark.parametrize(
    "code, timeout, note",
    [("os._exit(1)", 60, "kernel died in cell 3"), ("while True: print('x' * 99)", 3, "timed out after 3 s in cell 3")],
)
def test_a_notebook_that_stops_keeps_its_score(tmp_path, code, timeout, note):
    cells = [STAND_IN, 'check("a", "passed")', f'{code}\ncheck("b", "passed")', 'check("c", "passed")']
    found = score(save(tmp_path / "n.ipynb", *cells), CHAPTERS, timeout)
    assert (found.counts(), found.results["b"], found.notes) == ([1, 1, 3], "wrong", [note])
    assert kernel_is_gone(tmp_path)


def test_a_hand_in_with_no_exercise_left_is_known_by_its_name(tmp_path, monkeypatch):
    (lessons := tmp_path / "lessons").mkdir()
    lesson = save(lessons / "01_lines.ipynb")
    monkeypatch.setattr(check_score, "shipped", lambda: [lesson])
    assert score(save(tmp_path / "ann-01_lines.ipynb"), CHAPTERS, 60).counts() == [0, 0, 5]
    assert score(save(tmp_path / "01_ann.ipynb"), CHAPTERS, 60).counts() == [0, 0, 0]


def test_the_course_exercises_report_as_the_command_expects(tmp_path):
    chapters = {name: exercise.chapter for name, exercise in exercises().items()}
    name = next(iter(chapters))
    cells = ["from course_utils.exercises import check", f"check({name!r}, lambda *args: 'nonsense')"]
    found = score(save(tmp_path / "n.ipynb", *cells), chapters, 60)
    assert (found.results[name], found.notes) == ("wrong", [])


@pytest.mark.skipif(os.name == "nt", reason="sends a POSIX signal")
def test_ctrl_c_shows_the_finished_rows_and_leaves_nothing(tmp_path):
    save(tmp_path / "a.ipynb")
    save(tmp_path / "b.ipynb", STAND_IN + "Path('ready').touch()\nwhile True: pass")
    code = "import signal, sys; signal.signal(2, signal.default_int_handler)\n"  # a background job ignores it
    code += "from course_utils.cli import main; sys.exit(main())"
    command = [sys.executable, "-c", code, "check", tmp_path, "--csv", tmp_path / "out.csv", "--timeout", "60"]
    with subprocess.Popen(
        command, cwd=Path(__file__).parents[2], stdout=subprocess.PIPE, stderr=subprocess.PIPE
    ) as run:
        while run.poll() is None and not (tmp_path / "ready").exists():
            time.sleep(0.05)
        run.send_signal(signal.SIGINT)
        out, err = run.communicate()
    assert run.returncode == 130
    assert b"a.ipynb" in out and b"Traceback" not in err
    assert kernel_is_gone(tmp_path) and not (tmp_path / "out.csv").exists()
