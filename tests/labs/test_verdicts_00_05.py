"""The sentences of chapters 00-05's labs are true of what is drawn, at any setting.

Each oracle works from the marks or the data, and never from the numbers that the lab used to choose its words.
"""

import json
import re
import subprocess
import sys

import numpy as np
import pytest
from pytest import approx
from scipy import stats
from scipy.optimize import linprog, minimize
from scipy.special import expit

from course_utils import CROSS_ENTROPY, SQUARED, gradient_descent, sgd
from course_utils.files import DATA
from course_utils.labs import descent, learning_curves, likelihood, logistic, regression, start
from course_utils.scene.lab import Lab
from course_utils.scene.protocol import description
from tests.words.pseudo import english

MODULES = start, regression, descent, learning_curves, likelihood, logistic
ORACLES = {}  # lab → its oracle, and the words that the settings tried must bring out between them
PLAIN = str.maketrans("−⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "--0123456789", ",")
NUMBER = r"(−?(?:[\d,.]+×)?10[⁻⁰¹²³⁴⁵⁶⁷⁸⁹]+|[−-]?\d(?:[\d,]*\d)?(?:\.\d+)?)"


def oracle(lab, *verdicts):
    return lambda check: ORACLES.setdefault(lab, (check, verdicts))


def read(frame, pattern):
    """The numbers that stand in the sentence where the pattern has a #."""
    found = re.search(re.escape(pattern).replace(r"\#", NUMBER), frame.sentence)
    assert found, pattern
    texts = [re.sub(r"(^|×)10(?=[⁻⁰¹²³⁴⁵⁶⁷⁸⁹])", lambda m: "e" if m[1] else "1e", text) for text in found.groups()]
    values = [float(text.translate(PLAIN)) for text in texts]
    return values if len(values) > 1 else values[0]


def drawn(panel, label):
    return next(mark.xy for mark in panel.marks if mark.extra["label"] == label and len(mark.xy))


def rms(values):
    return np.sqrt(np.mean(np.square(values)))


def ones(x):
    return np.column_stack([np.ones(len(x)), x])


def digits(value, count):
    return approx(value, rel=0.51 * 10.0 ** (1 - count), abs=1e-12)


def places(value, count):
    return approx(value, abs=0.51 * 10.0**-count)


@oracle(start.bins_lab, "width of the bins", "gaps between")
def bins(frame, K, N, seed):
    day = frame.panels[0]
    (hours, truth), steps = drawn(day, "true curve").T, drawn(day, "classifier")[:, 1]
    examples = next(mark.xy for mark in day.marks if mark.kind == "points" and len(mark.xy))
    nearest = examples[np.abs(hours[:, None] - examples[:, 0]).argmin(axis=1), 1]
    centres = np.linspace(8, 28, 2 * K + 1)[1::2]
    assert steps == approx(centres[np.abs(nearest[:, None] - centres).argmin(axis=1)])
    assert read(frame, "each # °C wide, the RMSE between the steps and the true curve is #") == digits(
        [20 / K, rms(steps - truth)], 2
    )
    bins_alone = rms(np.abs(truth[:, None] - centres).min(axis=1))
    assert ("width of the bins" in frame.sentence) == (bins_alone > rms(nearest - truth))


@oracle(regression.hand_fit_lab, "at the minimum", "passes above")
def hand_fit(frame, w0, w1):
    x, y = drawn(frame.panels[0], "cars").T
    misses = np.interp(x, *drawn(frame.panels[0], "your line").T) - y
    cost, lowest = rms(misses) ** 2 / 2, rms(np.polyval(np.polyfit(x, y, 1), x) - y) ** 2 / 2
    assert read(frame, "J = #,") == places(cost, 2) and read(frame, "RMSE is #") == places(rms(misses), 1)
    if "at the minimum" in frame.sentence:
        assert read(frame, "cost below #") == places(lowest, 2) and cost - lowest < 0.06
    else:
        assert read(frame, "possible J is #") == places(lowest, 2) and cost - lowest > 0.05
        assert (misses > 1e-9).sum() <= read(frame, "above # of the 392") <= (misses > -1e-9).sum()


@oracle(regression.twin_features_lab, "singular", "condition number")
def twins(frame, correlation, N, seed):
    w, (y, predicted) = drawn(frame.panels[0], "first fit")[0], drawn(frame.panels[1], "new examples").T
    assert read(frame, "w₁ = # and w₂ = #,") == places(w, 2)
    assert read(frame, "its RMSE is #") == places(rms(predicted - y), 2)
    if "singular" in frame.sentence:
        assert w[0] == approx(w[1]) and drawn(frame.panels[0], "other fits") @ [1, -1] == approx(0, abs=1e-9)
    else:
        assert 0.02 < read(frame, "XᵀX is #") * (1 - correlation) / (1 + correlation) < 200


@oracle(
    descent.learning_rate_lab,
    *("Bouncing", "Diverged", "Unstable", "Converged", "each step overshoots and", "of the steps overshoot"),
    *("Crawling: each", "Crawling: along", "safely below"),
)
def learning_rate(frame, lr, steps, N, scaled, start0, start1):
    X, y = descent.car_problem(N, scaled)
    path, best, H = drawn(frame.panels[0], "path"), np.linalg.lstsq(X, y)[0], X.T @ X / N
    gradients, excess = (path @ X.T - y) @ X / N, np.mean(((path - best) @ X.T) ** 2, axis=1) / 2
    assert path[0].tolist() == [start0, start1] and len(path) == steps + 1
    assert np.diff(path, axis=0) == approx(-lr * gradients[:-1], rel=1e-6, abs=1e-9)
    assert drawn(frame.panels[1], "after each step")[:, 1] == approx(excess, rel=1e-6, abs=1e-12)
    assert read(frame, "2/λₘₐₓ = #") == digits(limit := 2 / np.linalg.norm(H, 2), 3)
    if "After" in frame.sentence:
        assert read(frame, "After # step") == steps and read(frame, "J is # above") == digits(excess[-1], 3)

    verdict, growth = frame.sentence.split(":")[0], np.linalg.norm(np.eye(2) - lr * H, 2)
    turns = (np.sum(gradients[1:] * gradients[:-1], axis=1) < 0).sum()
    assert (verdict in ("Diverged", "Unstable")) == (growth > 1 + 1e-9)
    assert (verdict == "Converged") == (growth < 1 - 1e-9 and excess[-1] < 1e-6)
    if verdict == "Bouncing":
        assert excess == approx(excess[0]) and turns == steps
    elif verdict in ("Diverged", "Unstable"):
        assert (verdict == "Diverged") == (excess[-1] > excess[0])
    elif verdict == "Converged":
        assert read(frame, "in # step") == (excess >= 1e-6).sum()
    elif verdict == "Zigzagging":
        assert lr > limit / 2 and turns == (steps if "each step" in frame.sentence else read(frame, "and # of the"))
    else:
        covered = 1 - np.linalg.norm(path[-1] - lr * gradients[-1] - best) / np.linalg.norm(path[-1] - best)
        assert turns <= 1 and ("safely" not in frame.sentence or lr < 0.8 * limit)
        if verdict == "Crawling":
            assert covered < 0.05 and read(frame, "only #%") == digits(100 * lr * np.linalg.norm(H, -2), 2)
        else:
            assert verdict == "Descending" and (np.diff(excess) < 0).all()


@oracle(descent.race_lab, "SGD diverges", "ends about", "ends within", "its last ones")
def race(frame, lr, batch, N, condition, seed):
    X, y = descent.stretched_problem(N, condition, seed)
    paths = [mark.xy for mark in frame.panels[0].marks if mark.kind == "line"][1:]
    noisy, steady, newton = (np.mean(((path - np.linalg.lstsq(X, y)[0]) @ X.T) ** 2, axis=1) / 2 for path in paths)
    solver = sgd(SQUARED, X, y, lr=lr, steps=min(2000 // batch, len(noisy) - 1), batch_size=batch, seed=seed).path
    assert np.allclose(paths[0][: len(solver)], solver, rtol=1e-5, atol=1e-7)
    assert read(frame, "needs # step, after reading #") == [1, N] and newton[1] < 1e-12

    if "descent diverges" in frame.sentence:
        assert steady[-1] > steady[-2] and lr * np.linalg.norm(X.T @ X / N, 2) > 2
    else:
        assert read(frame, "descent makes #") == len(steady) - 1 == 2000 // N and steady[-1] < steady[0]
        assert steady[-1] < 1e-6 if "ends within" in frame.sentence else read(frame, "about #") == digits(steady[-1], 1)
    late = np.median(noisy[-len(noisy) // 4 :])
    if "SGD diverges" in frame.sentence:
        assert late > 10 * noisy[0]
    else:
        assert read(frame, "SGD makes #") == len(noisy) - 1 == 2000 // batch
        assert late < 1e-6 if "typically within" in frame.sentence else read(frame, "are about #") == digits(late, 1)


@oracle(learning_curves.many_fits_lab, "For 100%")
def many_fits(frame, N, sigma, seed):
    errors = sigma**2 * np.vstack([drawn(frame.panels[1], name) for name in ("first fit", "other fits")])
    x, y = drawn(frame.panels[0], "first training set").T
    assert errors[0, 0] == approx(rms(np.interp(x, *drawn(frame.panels[0], "first fit").T) - y) ** 2, abs=1e-9)
    assert read(frame, "Eᵢₙ = #") == places(errors[:, 0].mean(), 3)
    assert read(frame, "and Eₒᵤₜ = #") == digits(errors[:, 1].mean(), 3)
    said, smaller = read(frame, "For #%"), errors[:, 0] < errors[:, 1]
    assert said == approx(100 * smaller.mean(), abs=0.7) and (said == 100) == smaller.all()


@oracle(learning_curves.learning_curve_lab, "The gap is", "varies too much", "infinite")
def learning_curve(frame, d, N, sigma, inputs, seed):
    X, noise = learning_curves.data_sets(seed)
    X, y = X[:, :N, : d + 1], sigma * noise[:, :N]
    Q, R = np.linalg.qr(X)
    w = np.linalg.solve(R, Q.mT @ y)
    E_in = np.mean((X @ w - y) ** 2, axis=(1, 2))
    E_out = sigma**2 + (np.mean((X @ w) ** 2, axis=(1, 2)) if inputs == "same" else np.sum(w**2, axis=(1, 2)))
    clouds = [mark.xy[:, 1] for mark in frame.panels[1].marks if mark.kind == "points"]
    assert np.allclose(clouds, [E_in[:200], E_out[:200]], rtol=1e-3, atol=1e-9)
    assert read(frame, "Eᵢₙ = # (theory #)") == places([E_in.mean(), sigma**2 * (N - d - 1) / N], 3)
    if "varies too much" in frame.sentence:
        assert read(frame, "above #, and the largest is #") == digits([np.median(E_out), E_out.max()], 2)
        moments = stats.invgamma((N - d) / 2).stats()  # E_out has the tail of 1/χ², with N − d degrees of freedom
        assert inputs == "fresh" and not np.isfinite(moments[1])
        assert ("infinite" in frame.sentence) == (moments[0] == np.inf)
    else:
        simulated, theory = read(frame, "Eₒᵤₜ = # (theory #)")
        assert simulated == places(E_out.mean(), 3)
        assert read(frame, "gap is #") == approx(simulated - read(frame, "Eᵢₙ = #"))
        assert simulated == approx(theory, abs=6 * E_out.std() / 1000**0.5 + 1e-3)


@oracle(likelihood.summed_effects_lab, "1 effect,")
def summed_effects(frame, count, shape, seed):
    totals, bars = frame.facts["totals"], drawn(frame.panels[1], "10,000 sums").reshape(-1, 4, 2)
    centres, heights = bars[..., 0].mean(axis=1), bars[:, 2, 1]
    step = centres[1] - centres[0]
    assert heights * step == approx(np.mean(np.abs(totals - centres[:, None]) < step / 2, axis=1)) and max(heights) < 1
    tails = 100 * np.array([np.mean(totals < -2 - 1e-9), np.mean(totals > 2 + 1e-9), stats.norm.sf(2)])
    assert read(frame, ", #% of the sums are below −2 and #% are above 2. A Gaussian has #%") == places(tails, 1)
    assert read(frame, "of a sum is #") == digits(max(abs(totals)), 2)


@oracle(likelihood.likelihood_lab, "the same as", "times that of", "about 10")
def bells(frame, slope, sigma, N, seed):
    x, y = np.vstack([mark.xy for mark in frame.panels[0].marks if mark.kind == "points"]).T
    best = x @ y / (x @ x)
    yours, highest = (stats.norm.logpdf(y, w * x, sigma).sum() for w in (slope, best))
    assert len(x) == N and read(frame, "ℓ = #") == digits(yours, 3)
    assert drawn(frame.panels[1], "your w")[0] == approx([slope, yours / N])
    assert [read(frame, "J = #"), read(frame, "at w = #")] == places([rms(y - slope * x) ** 2 / 2, best], 2)
    if "the same" in frame.sentence:
        assert np.exp(highest - yours) < 1.11
    elif power := re.search("about 10(.+) times", frame.sentence):
        assert int(power[1].translate(PLAIN)) == round((highest - yours) / np.log(10))
    else:
        assert read(frame, "is # times") == digits(np.exp(highest - yours), 2)


@oracle(likelihood.outlier_lab, "no outliers", "labels are raised")
def outliers(frame, size, count, where, seed):
    x, y = np.vstack([mark.xy for mark in frame.panels[0].marks if mark.kind == "points"]).T
    truth, gaussian, laplace = (
        np.interp(x, *drawn(frame.panels[0], name).T) for name in ("true line", "Gaussian", "Laplace")
    )
    least = -linprog(-y, A_eq=ones(x).T, b_eq=[0, 0], bounds=(-1, 1)).fun
    assert gaussian == approx(np.polyval(np.polyfit(x, y, 1), x)) and np.abs(y - laplace).sum() == approx(least)
    assert [read(frame, "RMSE is #"), read(frame, "loss) and #")] == places(
        [rms(gaussian - truth), rms(laplace - truth)], 2
    )
    assert ("no outliers" in frame.sentence) == (size * count == 0)
    for panel, most in zip(frame.panels[1:], (np.inf, 1), strict=True):
        pulls = np.concatenate([mark.xy[2::4, 1] for mark in panel.marks])
        assert pulls @ ones(x) == approx(0, abs=1e-6) and np.abs(pulls).max() <= most + 1e-6


@oracle(logistic.coin_lab, "1 patient in", "patients in")
def coins(frame, N, steepness, groups, seed):
    panel = frame.panels[0]
    x, ill = np.vstack([mark.extra["actual"] for mark in panel.marks if mark.extra.get("actual") is not None]).T
    sizes, centres, shares = (
        stats.binned_statistic(x, values, kind, groups, (-3, 3)).statistic
        for values, kind in [(x, "count"), (x, "mean"), (ill, "mean")]
    )
    sizes, centres, shares = (values[sizes > 0] for values in (sizes, centres, shares))
    assert drawn(panel, "mean label in a group") == approx(np.column_stack([centres, shares]))
    assert read(frame, "probability is #") == places(rms(ill - expit(steepness * x)), 2)
    assert read(frame, "about # patient") == places(sizes.mean(), 0)
    assert read(frame, "it is #") == places(rms((shares - expit(steepness * centres)).repeat(sizes.astype(int))), 2)


@oracle(logistic.probability_lab, "w = 0", "The line separates", "Some line", "within", "Overshooting", "still")
def probability(frame, lr, steps, N, overlap, seed):
    signed = np.vstack([ones(drawn(frame.panels[0], "y = +1")), -ones(drawn(frame.panels[0], "y = −1"))])
    costs, w = drawn(frame.panels[1], "descent")[:, 1], frame.facts["fit"].w

    def cost(w):
        return np.logaddexp(0, -signed @ w).mean()

    assert len(costs) == steps + 1 and costs[-1] == approx(cost(w))
    assert read(frame, "J = # and ‖w‖ = #") == digits([cost(w), np.linalg.norm(w)], 3)
    separable = linprog(np.zeros(3), -signed, -np.ones(N), bounds=(None, None)).success
    best = minimize(cost, np.zeros(3), jac=lambda w: -expit(-signed @ w) @ signed / N, tol=1e-10).x
    floor = 0 if separable else cost(best)
    unstable = lr * np.linalg.norm(signed.T * stats.logistic.pdf(signed @ best) @ signed / N, 2) > 2
    assert drawn(frame.panels[1], "lowest J")[0, 1] == approx(floor, rel=1e-3)
    assert ("The line separates" in frame.sentence) == (signed @ w > 0).all()
    assert ("separates" in frame.sentence) == (separable and steps > 0)
    assert ("within" in frame.sentence) == (not (separable or unstable) and steps > 0 and cost(w) < floor + 1e-3)
    if "within" in frame.sentence:
        later = gradient_descent(CROSS_ENTROPY, signed, np.ones(N), lr=lr, steps=100, w0=w, tol=0).path
        assert max(map(cost, later)) < floor + 2e-3
    elif "Overshooting" in frame.sentence:
        assert np.diff(costs).max() > 0 and read(frame, "minimum cost is #") == digits(floor, 3)
    elif "still falling" in frame.sentence:
        assert not unstable
        assert np.diff(costs).max() < 0 and read(frame, "minimum of #") == digits(floor, 3)


@oracle(logistic.penalty_lab, "penalty grows", "two examples", "always lowers J")
def penalty(frame, slope, lam, swapped):
    signed = np.r_[drawn(frame.panels[0], "label 1")[:, 0], -drawn(frame.panels[0], "label 0")[:, 0]]
    slopes = np.r_[slope, np.linspace(0, 20, 20_001)]
    costs = np.logaddexp(0, -np.outer(slopes, signed)).mean(axis=1) + lam * slopes**2 / 8
    yours = costs[0]
    assert read(frame, "J = #") == digits(yours, 3) and drawn(frame.panels[1], "your w₁")[0] == approx([slope, yours])
    assert ("always lowers J" in frame.sentence) == (np.diff(costs[1:]) < 0).all()
    if "minimum" in frame.sentence:
        assert float(frame.sentence.split()[-1][:-1]) == approx(slopes[costs.argmin()], abs=0.006)
    assert "two examples" not in frame.sentence or (signed < 0).sum() == 2


@oracle(logistic.threshold_lab, "negatives: 0 of", "positives: 0 of")
def threshold(frame, threshold):
    ill, healthy = (mark.xy[:, 0] for mark in frame.panels[0].marks if mark.kind == "points")
    line = drawn(frame.panels[0], "threshold")[0, 0]
    missed, alarms = (ill <= line).sum(), (healthy > line).sum()
    assert read(frame, "negatives: # of the # ill") == [missed, len(ill)]
    assert read(frame, "positives: # of the # healthy") == [alarms, len(healthy)]
    assert read(frame, "accuracy is #") == places(1 - (missed + alarms) / (len(ill) + len(healthy)), 2)
    table = [int(mark.extra["text"]) for mark in frame.panels[1].marks if mark.kind == "text"]
    assert table == [len(healthy) - alarms, alarms, missed, len(ill) - missed]


def settings(lab, count, seeds=3):
    """Every control at random, at one of its ends a quarter of the time."""
    rng = np.random.default_rng(0)
    for k in range(count):
        options = {name: c.extremes() if rng.random() < 0.25 else c.values for name, c in lab.controls.items()}
        values = {name: some[rng.integers(len(some))] for name, some in options.items()}
        yield values | ({"seed": k * seeds // count} if lab.random else {})


RARE = {  # what random settings seldom reach
    descent.learning_rate_lab: [
        {"lr": 2},
        {"lr": 2, "start0": 23.5, "start1": -6},
        *({"lr": lr, "scaled": False, "start0": 40, "start1": -16, "steps": 5} for lr in (0.01, 0.8, 0.95)),
        *({"lr": lr, "scaled": False, "start0": 50, "start1": -25.5, "steps": 5} for lr in (0.85, 1)),
    ],
    descent.race_lab: [{"lr": 1.5, "batch": 1}, {"lr": 1, "batch": 50, "N": 50, "condition": 1}],
    likelihood.likelihood_lab: [{"slope": 1.62}],
    logistic.coin_lab: [{"N": 20, "groups": 30}],
    logistic.probability_lab: [{"overlap": 0.5, "steps": 1, "N": 20}, {"lr": 15, "steps": 31, "N": 12, "overlap": 1.3}],
}
each_lab = pytest.mark.parametrize("lab", ORACLES, ids=lambda lab: lab.draw.__name__)


def landmarks(lab):
    return [*map(lab.values, (None, *lab.presets)), *(lab.values(**changes) for changes in RARE.get(lab, ()))]


@each_lab
def test_every_sentence_is_true_of_its_picture(lab):
    (check, verdicts), heard = ORACLES[lab], set()
    for values in *landmarks(lab), *settings(lab, 200 if lab is descent.learning_rate_lab else 30):
        frame = lab.frame(**values)
        check(frame, **values)
        heard.update(verdict for verdict in verdicts if verdict in frame.sentence)
    assert heard == set(verdicts)


def test_every_lab_has_an_oracle():
    assert {it for module in MODULES for it in vars(module).values() if isinstance(it, Lab)} == {*ORACLES}


@each_lab
def test_a_handle_lies_on_something_drawn_and_moves_one_way_with_each_slider(lab):
    for values in landmarks(lab):
        for panel in lab.frame(**values).panels:
            for handle in panel.handles:
                assert any(touches(mark, handle.at[0]) for mark in panel.marks)
                for track in handle.tracks.values():
                    assert any((moves > 0).all() for moves in np.diff(track, axis=0).T)


def touches(mark, point):
    if (across := mark.extra.get("across")) is not None:
        return mark.xy[0, 1 - across] == point[1 - across]
    if mark.kind == "line":
        return np.interp(point[0], *mark.xy.T) == approx(point[1], abs=1e-3) and len(mark.extra["starts"]) == 1
    return np.isclose(mark.xy, point).all(axis=1).any()


def words(data):
    """The texts in a frame or a description that are shown."""
    if isinstance(data, dict):
        unseen = {"kind", "name", "looks", "swatch", "at"}
        return " ".join(words(value) for key, value in data.items() if key not in unseen)
    return " ".join(map(words, data)) if isinstance(data, list) else data if isinstance(data, str) else ""


def test_every_word_is_looked_up(pseudo_language):
    shown = [start.learning_diagram().to_dict(), learning_curves.projection_picture().to_dict()]
    for lab in ORACLES:
        ends = [{name: value} for name, control in lab.controls.items() for value in control.extremes()]
        shown += [description(lab), *(lab.frame(**values).to_dict() for values in landmarks(lab) + ends)]
    assert english(words(shown), ["Hy", "Xw*", "{controls}"]) == []


def test_the_labs_need_only_numpy_and_contourpy():
    script = f"""
import importlib, json, sys
for name in {[module.__name__ for module in MODULES]}:
    for it in vars(importlib.import_module(name)).values():
        if hasattr(it, "presets"):
            it.frame().to_dict()
print(json.dumps([*sys.modules]))"""
    loaded = json.loads(subprocess.check_output([sys.executable, "-c", script], cwd=DATA.parent))
    assert not {"pandas", "scipy", "matplotlib", "sklearn"} & set(loaded)
