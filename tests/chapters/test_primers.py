"""What primers A, B and C claim."""

import re
import subprocess
import sys
from itertools import product

import numpy as np
import pytest
from pytest import approx
from scipy import optimize, stats

from course_utils.exercises.questions import questions
from course_utils.labs.primers import bayes_lab, eigenvector_lab, shapes_of_arrays_lab
from tools import lessons

A = np.array([[2.0, 1], [1, 2]])
GAME = stats.rv_discrete(values=([0, 1, 4], [0.4, 0.4, 0.2]))


def cells(key):
    return {cell.id: cell.source for cell in lessons.read(next(lessons.LESSONS.glob(f"{key}_*.md"))).cells}


def right(name):
    return next(option.text for option in questions()[name].options if option.right).strip("`$")


@pytest.mark.parametrize("key", "ABC")
def test_the_self_test_comes_first_and_each_wrong_answer_names_the_part_that_its_question_is_about(key):
    text = "\n".join(cells(key).values())
    parts = re.findall(r"^## Part (\d)", text, re.MULTILINE)
    asked = re.findall(r'question\("(\w+)"\)', text[: text.index("## Part 1")])
    for part, name in zip(parts, asked, strict=True):
        assert all(
            one.right != (f"Read part {part}." in " ".join(one.reason.split())) for one in questions()[name].options
        )


def test_the_printed_traceback_is_the_one_that_ipython_gives(tmp_path):
    lesson = cells("A")
    steps = ["import numpy as np", lesson["shapes-code"], lesson["traceback-function"], "scale_rows(X, y)"]
    program = f"""
from IPython import InteractiveShell
for step in {steps}:
    InteractiveShell.instance(ipython_dir={str(tmp_path)!r}).run_cell(step, store_history=True)"""
    real = subprocess.run([sys.executable, "-c", program], capture_output=True, encoding="utf-8").stdout

    def plain(text):
        return re.sub(r"\x1b\[[\d;]*m|(?<=In\[)\d+", "", text).split()

    printed = plain(lesson["traceback"].split("```")[1].removeprefix("text"))
    assert plain(real)[-len(printed) :] == printed


@pytest.mark.parametrize(("y", "column"), [(np.ones(100), 1), (np.ones((100, 1)), 2)])
def test_the_table_of_shapes(y, column):
    rows = [row.split("`")[1::2] for row in cells("A")["on-paper"].split("\n") if row.startswith("| `X")]
    arrays = {"X": np.ones((100, 3)), "w": np.ones(3), "y": y}
    assert [str(eval(row[0], arrays).shape) for row in rows] == [row[column] for row in rows] != []


def test_the_right_answers_about_numpy():
    assert right("self_test_axis") == str(np.ones((5, 3)).mean(axis=0).shape)
    assert right("self_test_star") == str(np.array([1, 2]) * [3, 4])
    assert right("self_test_broadcasting") == str((np.ones(4) - np.ones((4, 1))).shape)
    a, w, path = np.array([1, 2, 3]), np.zeros(1), []
    a[:2][0] = 7.5
    for _ in range(3):
        w += 1
        path.append(w)
    assert (right("self_test_view"), right("list_of_steps")) == (str(a[0]), ", ".join(f"{w[0]:g}" for w in path))


def test_what_to_try_with_shapes():
    assert "(3, 3)" in shapes_of_arrays_lab.frame("vector minus column").sentence
    assert "length 4 in a with the length 3 in b" in shapes_of_arrays_lab.frame("shapes do not fit").sentence
    assert "(3, 4)" in shapes_of_arrays_lab.frame("shapes do not fit", b=(3, 1)).sentence
    assert "(3,)" in shapes_of_arrays_lab.frame("matrix times vector").sentence


@pytest.mark.parametrize(("y", "a", "p"), [((3, 4), (2, 1), "(4, 2)"), ((4, 0), (1, 1), right("self_test_projection"))])
def test_the_projection_is_the_nearest_multiple(y, a, p):
    c = optimize.minimize_scalar(lambda c: np.sum((y - c * np.array(a)) ** 2)).x
    assert c * np.array(a) == approx(eval(p)) and c == approx(np.dot(a, y) / np.dot(a, a))


def test_what_to_try_with_eigenvectors():
    sentences = {angle: eigenvector_lab.frame(angle=angle).sentence for angle in range(0, 360, 5)}
    found = {
        angle: re.findall(r"with the eigenvalue (\d)", text) for angle, text in sentences.items() if "°" not in text
    }
    assert found == {45: ["3"], 135: ["1"], 225: ["3"], 315: ["1"]} and "one minimum" in sentences[0]
    assert re.search("with the eigenvalue 0.*infinitely many", eigenvector_lab.frame("singular", angle=135).sentence)
    assert re.search("−1 and 3.*saddle", eigenvector_lab.frame("saddle point").sentence)


def test_the_singular_values_are_the_extreme_lengths_on_the_ellipse():
    turns = np.linspace(0, np.pi, 5000)
    lengths = np.hypot(*np.array([[3, 0], [4, 5]]) @ [np.cos(turns), np.sin(turns)])
    assert (lengths.max(), lengths.min(), lengths.max() / lengths.min()) == approx((6.708, 2.236, 3), abs=5e-4)


def test_the_rules_for_gradients_and_the_exact_expansion():
    rng = np.random.default_rng(0)
    X, (a, w, h) = rng.normal(size=(2, 3)), rng.normal(size=(3, 3))
    H = X.T @ X
    rules = [(lambda w: a @ w, a), (lambda w: w @ H @ w / 2, H @ w), (lambda w: (a @ w) ** 2, 2 * (a @ w) * a)]
    for f, gradient in rules:
        assert optimize.approx_fprime(w, f) == approx(gradient, abs=1e-5)
    assert (w + h) @ H @ (w + h) == approx(w @ H @ w + 2 * (H @ w) @ h + h @ H @ h)
    assert h @ H @ h == approx(np.sum((X @ h) ** 2)) and np.linalg.eigvalsh(H)[0] > -1e-12
    assert optimize.approx_fprime([1, 2], lambda w: w @ A @ w / 2) == approx([4, 5])
    assert optimize.approx_fprime([1, 2], lambda w: w[0] ** 2 + 3 * w[0] * w[1]) == approx(
        eval(right("self_test_gradient"))
    )


def test_the_game_and_the_variance_of_a_mean_of_three_games():
    assert (GAME.mean(), GAME.moment(2), GAME.var(), GAME.std().round(2)) == approx((1.2, 3.6, 2.16, 1.47))
    games = np.array([*product([0, 1, 4], repeat=3)])
    assert np.cov(games.mean(axis=1), aweights=GAME.pmf(games).prod(axis=1), ddof=0) == approx(2.16 / 3)


def test_the_variance_of_a_sum_has_twice_the_covariance():
    Y, Z = A @ np.random.default_rng(0).normal(size=(2, 9))
    assert np.var(Y + Z) == approx(Y.var() + Z.var() + 2 * (np.mean(Y * Z) - Y.mean() * Z.mean()))


def test_what_to_try_with_the_test_for_a_disease():
    shown = {None: (108, 9, 8.3), "finds every ill person": (109, 10, 9.2), "common disease": (180, 90, 50)}
    for preset, numbers in shown.items():
        assert tuple(map(float, re.findall(r"[:=] (\d+(?:\.\d)?)", bayes_lab.frame(preset).sentence))) == numbers
    assert all("independent" in bayes_lab.frame("useless test", prior=prior).sentence for prior in (1, 37, 99))


def test_the_bernoulli_and_gaussian_numbers():
    assert stats.binom(900, 0.1).std() / 900 == approx(0.01)
    assert 2 * stats.norm.cdf([1, 1.96]) - 1 == approx([0.68, 0.95], abs=0.005)
    assert stats.norm(3, 0.2).pdf(3) == approx(2, abs=0.01)
