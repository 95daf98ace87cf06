"""A message claims no more than was seen, and does not contradict itself."""

from dataclasses import replace

import pytest

from benchmarks.diagnosis import defined
from course_utils.exercises.catalogue import find
from course_utils.exercises.judge import judge

DESCENT = """def f(X, y, lr, passes):
    w = np.zeros(X.shape[1])
    for _ in range(passes):
        for n in range(len(y)):
            w = w - lr * (y[n] - w @ X[n]) * X[n]
    return w
"""
NEAREST = "def f(x, y, new):\n    return y[np.argmin(x - new)]"
SMALLEST = "def f(X):\n    return 2 / np.linalg.eigvalsh(X.T @ X / len(X))[0]"

COLUMN = "def f(X):\n    U, s, Vt = np.linalg.svd(X, full_matrices=False)\n    return s[0] * np.outer(U[0], Vt[0])"
SQUARES = "def f(X, y, s):\n    return np.linalg.lstsq(X / s[:, None] ** 2, y / s**2)[0]"


def verdict_on(name, code, **changes):
    return judge(replace(find(name), **changes), defined(code, "f"), search=True)


@pytest.mark.parametrize(("name", "code"), [("nearest_example", NEAREST), ("learning_rate_limit", SMALLEST)])
def test_a_listed_idea_speaks_alone_with_the_line(name, code):
    verdict = verdict_on(name, code)
    assert verdict.message in [str(mistake.diagnosis) for mistake in find(name).mistakes]
    assert verdict.line == code.split("\n")[1].strip() and verdict.repair


def test_how_python_reads_the_code_is_told_before_the_idea():
    verdict = verdict_on("squared_gradient", "def f(X, y, w):\n    return X.T @ (X @ w - y) / X.shape[1]")
    (idea,) = [mistake for mistake in find("squared_gradient").mistakes if mistake.name == verdict.cause]
    assert verdict.message.startswith("`X.shape[1]` counts along") and verdict.message.endswith(str(idea.diagnosis))


def test_both_signs_are_named_when_either_can_be_changed():
    verdict = verdict_on("stochastic_descent", DESCENT, mistakes=[])
    assert "either in `w - lr" in verdict.message and "or in `y[n] - w @ X[n]`" in verdict.message
    assert verdict.repair == "w = w + lr * (y[n] - w @ X[n]) * X[n]"


@pytest.mark.parametrize(
    ("name", "code", "words", "repair"),
    [
        ("nearest_example", NEAREST, "keeps its sign", "np.abs(x - new)"),
        ("learning_rate_limit", SMALLEST, "with the index 0", "[-1]"),
        ("count_dichotomies", "def f(X, W):\n    return len(np.unique(W @ X.T > 0))", "different entries", "axis=0"),
        ("rank_one_part", COLUMN, "`U[0]` takes a row of `U`", "U.T[0]"),
        ("unequal_noise_fit", SQUARES, "the power `2` does not belong", "(X / s[:, None], y / s)"),
    ],
)
def test_an_edit_says_what_the_code_does(name, code, words, repair):
    verdict = verdict_on(name, code, mistakes=[])
    assert words in verdict.message and repair in verdict.repair


def test_integer_weights_show_a_gradient_that_is_truncated():
    code = "def f(X, y, w):\n    g = np.zeros_like(w)\n    g[:] = X.T @ (X @ w - y) / len(y)\n    return g"
    verdict = verdict_on("squared_gradient", code)
    assert verdict.status == "wrong" and "integers" in verdict.message
