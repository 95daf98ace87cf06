"""Slips of Python that can occur in any exercise are named, on their line."""

import pytest

from tests.diagnosis.test_claims import function_of, verdict_on

# The cause, the exercise, and the function's arguments and lines. The slip's line ends with a comment.
SLIPS = {
    "quoted name": ("one_vs_all_labels", "y, name", "return np.where(y == 'name', 1, -1)  # slip"),
    "mask length": ("zero_one_error", "X, y, w", "return len(y * (X @ w) <= 0) / len(y)  # slip"),
    "not sorted": ("uniform_noise_estimates", "y", "w0 = (y[0] + y[-1]) / 2  # slip", "return w0, y[-1] - w0"),
    "function": ("finite_sample_size", "M, e, delta", "return round(np.log(2 * M / delta) / (2 * e**2))  # slip"),
    "unhashable": (
        "count_dichotomies",
        "X, W",
        "seen = set()",
        "for w in W:",
        "    seen.add(X @ w > 0)  # slip",
        "return len(seen)",
    ),
    "zip": (
        *("area_under_roc", "p, y", "ill, well = p[y == 1], p[y == 0]"),
        "wins = sum((a > b) + (a == b) / 2 for a, b in zip(ill, well))  # slip",
        "return wins / (len(ill) * len(well))",
    ),
    "separate if": (
        *("single_claim", "S", "out = []", "for row in S:", "    k = np.where(row > 0)[0]"),
        *("    if len(k) == 0:", "        answer = -1", "    if len(k) == 1:  # slip", "        answer = k[0]"),
        *("    else:", "        answer = -2", "    out.append(answer)", "return out"),
    ),
    "never advanced": (
        *("round_robin_votes", "scores, K", "votes = [0] * K", "n = 0"),
        *("for i in range(K):", "    for j in range(i + 1, K):"),
        *("        votes[i if scores[n] > 0 else j] += 1  # slip", "return votes"),
    ),
    "comparison": (  # its NaN reaches `solve`, where a rerun stops
        *("discriminant_weights", "x, y", "a = x[y == 1]", "b = x[y == 0]  # slip", "m, n = a.mean(0), b.mean(0)"),
        "w = np.linalg.solve(((a - m).T @ (a - m) + (b - n).T @ (b - n)) / len(x), m - n)",
        "return np.concatenate([[np.log(len(a) / len(b)) - w @ (m + n) / 2], w])",
    ),
}


@pytest.mark.parametrize("cause", SLIPS)
def test_the_slip_is_named_on_its_line(cause):
    name, *parts = SLIPS[cause]
    verdict = verdict_on(name, function_of(*parts), mistakes=[])
    assert verdict.cause == cause and verdict.line.endswith("# slip")
