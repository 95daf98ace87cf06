"""Loops that do not end, and prints."""

import sys

import numpy as np
import pytest

from course_utils.exercises import diagnose, stopping
from course_utils.exercises.catalogue import find
from course_utils.exercises.watch import watched


def never_counts(X, y, w, lr):
    k = 0
    while k < 5:
        print(w)
    return w


def swallows(X, y, w, lr):
    while True:
        try:
            w = np.sum([w, w], axis=0)
        except:  # noqa: E722
            continue


def doubles(X, y, w, lr):
    while True:
        w = np.concatenate([w, w])


def talks(X, y, w, lr):
    print("rows:", len(y))
    return w - lr * X.T @ (X @ w - y) / len(y)


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(stopping, "SECONDS", 0.1)
    monkeypatch.setattr(stopping, "MOST_BYTES", 1_000_000)


@pytest.mark.parametrize("answer", [never_counts, swallows, doubles])
def test_an_endless_loop_is_stopped_and_named(impatient, answer):
    before = sys.gettrace(), sys.getprofile()
    verdict = diagnose("descent_step", answer)
    assert verdict.cause == "endless loop" and verdict.line.startswith("while")
    assert ("No line in that loop sets `k`" in verdict.message) == (answer is never_counts)
    assert (sys.gettrace(), sys.getprofile()) == before and len(verdict.printed) <= 4000


def test_a_lab_outlives_an_endless_loop_and_prints_nothing(impatient, capsys):
    exercise = find("descent_step")
    assert "was stopped" in watched(exercise, exercise.lab, never_counts).frame().sentence
    assert "Only the right" not in watched(exercise, exercise.lab, talks).frame().sentence
    assert capsys.readouterr().out == ""


def test_only_the_first_inputs_print_is_kept(capsys):
    verdict = diagnose("descent_step", talks)
    assert (verdict.status, verdict.printed) == ("passed", f"rows: {len(find('descent_step').inputs()[0][1])}\n")
    assert capsys.readouterr().out == ""
