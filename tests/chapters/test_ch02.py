"""What chapter 02 derives and claims."""

import numpy as np
import sympy as sp
from pytest import approx
from scipy.optimize import minimize_scalar

from course_utils import SQUARED, add_intercept, descend, gradient_descent
from course_utils.labs import Panel
from course_utils.labs.descent import FLOOR, car_problem, eigenvector_picture, learning_rate_lab, race_lab, staircase
from course_utils.labs.regression import cars
from course_utils.scene.looks import look
from course_utils.scene.plain import UNIT


def test_each_axis_of_the_error_is_multiplied_by_its_own_factor():
    X, y = car_problem(392, scaled=False)
    curvatures, axes = np.linalg.eigh(X.T @ X / len(y))
    errors = (gradient_descent(SQUARED, X, y, lr=0.7, steps=6).path - np.linalg.lstsq(X, y)[0]) @ axes
    assert errors[1:] / errors[:-1] == approx(np.tile(1 - 0.7 * curvatures, (6, 1)))


def test_best_rate_on_paper():
    X, y = car_problem(392, scaled=False)
    low, high = np.linalg.eigvalsh(X.T @ X / len(y))
    best = minimize_scalar(lambda lr: max(abs(1 - lr * low), abs(1 - lr * high)), bounds=(0, 2))
    assert (best.x, best.fun) == approx((2 / (low + high), (high - low) / (high + low)), abs=1e-4)
    assert (round(high / low), round(best.x, 2), round(best.fun, 2)) == (32, 0.89, 0.94)


def test_newtons_step_is_the_bottom_of_the_matching_bowl():
    a, b, c = sp.symbols("a b c")
    H, g, v = sp.Matrix([[a, b], [b, c]]), sp.Matrix(sp.symbols("g:2")), sp.Matrix(sp.symbols("v:2"))
    model = (v.T * g + v.T * H * v / 2)[0]
    assert sp.simplify(v.subs(sp.solve([model.diff(part) for part in v], list(v))) + H.inv() * g).is_zero_matrix


def test_the_presets_do_what_their_names_say():
    words = [learning_rate_lab.frame(preset).sentence.split(":")[0] for preset in learning_rate_lab.presets]
    assert words == ["Crawling", "Converged", "Zigzagging", "Diverged"]
    assert learning_rate_lab.frame("diverges").facts["limit"] == approx(0.92, abs=5e-3)
    slopes = np.diff(learning_rate_lab.frame("zigzags").facts["fit"].path[:12, 1])
    assert (slopes[1:] * slopes[:-1] < 0).all()


def test_crawling_is_a_matter_of_pace_and_not_of_stopping_early():
    assert learning_rate_lab.frame("good", steps=1).sentence.startswith("Descending")
    frame = learning_rate_lab.frame(lr=0.4, steps=50, scaled=False)
    before, after = np.linalg.norm(frame.facts["fit"].path[-2:] - np.linalg.lstsq(*car_problem(392, False))[0], axis=1)
    assert frame.sentence.startswith(f"Crawling: along the valley, each step covers only {1 - after / before:.1%}")


def test_the_round_bowl_from_crawling_to_diverging():
    def excess(lr):
        return learning_rate_lab.frame("crawls", lr=lr).facts["excess"]

    assert excess(1)[1] < 1e-20
    assert excess(2) == approx(excess(2)[0])
    assert (np.diff(excess(2.2)) > 0).all()
    assert excess(0.5)[1:10] / excess(0.5)[:9] == approx(0.5**2)


def test_no_rate_converges_in_the_valley_and_the_sentence_agrees_with_the_solver():
    for lr in learning_rate_lab.controls["lr"].values:
        frame = learning_rate_lab.frame(lr=lr, steps=50, scaled=False)
        assert frame.facts["excess"][-1] > 0.01
        assert frame.sentence.startswith("Diverged") == (frame.facts["fit"].status == "diverged")


def test_a_start_on_the_valleys_floor_only_delays_divergence():
    early, late = (learning_rate_lab.frame("diverges", start0=50, start1=-25, steps=steps) for steps in (12, 50))
    assert early.sentence.startswith("Unstable") and early.facts["excess"][-1] < early.facts["excess"][0]
    assert late.sentence.startswith("Diverged") and not -14 < late.facts["fit"].w[0] < 62
    before, last = np.diff(late.facts["fit"].path[-3:], axis=0)
    assert (last / before).round(1).tolist() == [-1.2, -1.2]


def test_in_the_round_bowl_a_diverging_path_and_its_end_are_drawn_on_one_line():
    for lr in 2.6, 3:
        marks = learning_rate_lab.frame(lr=lr, steps=50).to_dict()["panels"][0]["marks"][1:]  # all but the contours
        places = np.concatenate([mark["xy"] for mark in marks]).reshape(-1, 2)
        assert np.ptp(places[:, 0]) >= UNIT
        assert places[:, 1] == approx(np.polyval(np.polyfit(*places.T, 1), places[:, 0]), abs=UNIT / 1000)


def test_the_start_may_be_left_out():
    assert learning_rate_lab.draw(0.1, 30, 392, True).sentence == learning_rate_lab.frame().sentence


def test_much_data_slows_all_but_sgd():
    few, many = race_lab.frame().facts, race_lab.frame("much data").facts
    assert many["fits"]["batch"].steps == 2 and many["ends"]["batch"] > 10 * few["ends"]["batch"]
    assert 1 / 4 < many["ends"]["SGD"] / few["ends"]["SGD"] < 4
    assert many["excess"]["SGD"][: 1000 // 5].min() < 0.01


def test_a_cost_is_drawn_level_until_its_step_is_paid_for():
    panel = Panel()
    staircase(panel, 1000, np.array([5, 2, FLOOR, FLOOR]), look("path"), "batch")
    assert panel.marks[0].xy.tolist() == [[0, 5], [1000, 5], [1000, 2], [2000, 2], [2000, FLOOR]]


def test_two_ways_to_calm_sgd():
    def hover_and_delay(**changes):
        facts = race_lab.frame("noisy", **changes).facts
        return facts["ends"]["SGD"], np.argmax(facts["excess"]["SGD"] < 0.1) * changes.get("batch", 1)

    hover, delay = hover_and_delay()
    for calmer, slower in hover_and_delay(batch=10), hover_and_delay(lr=0.03):
        assert calmer < hover / 10 and slower > delay


def test_batch_descent_can_win():
    ends = race_lab.frame("little data, long steps").facts["ends"]
    assert ends["batch"] < ends["SGD"] / 1000


def test_only_newton_travels_the_narrow_valley():
    facts = race_lab.frame("narrow valley").facts
    fits = facts["fits"]
    assert fits["Newton"].steps == 1
    assert all(
        np.linalg.norm(fits[name].w - fits["Newton"].w) > 1 and facts["ends"][name] < 0.2 for name in ("SGD", "batch")
    )


def test_the_pictured_arrows_are_eigenvectors_and_the_components_have_the_stated_factors():
    X, y = car_problem(392, scaled=False)
    weights, parts = eigenvector_picture().panels
    arrows = [mark.xy[1] - mark.xy[0] for mark in weights.marks if mark.kind == "arrow"]
    assert [X.T @ X @ u / len(y) / u for u in arrows] == [approx([0.068] * 2, abs=5e-4), approx([2.17] * 2, abs=5e-3)]
    components = [mark.xy[:, 1] for mark in parts.marks if mark.kind == "points"]
    assert [e[1:] / e[:-1] for e in components] == [approx([factor] * 12, abs=5e-3) for factor in (0.94, -0.85)]


def test_descent_can_converge_to_a_saddle_point():
    fit = descend(lambda w: w[0] ** 2 - w[1] ** 2, lambda w: [2 * w[0], -2 * w[1]], [3, 0], lr=0.2, steps=60)
    assert fit.w == approx([0, 0], abs=1e-9)


def test_with_unscaled_horsepower_the_step_is_small_and_the_gradient_is_not():
    X, y = add_intercept(cars()[0]), cars()[1]
    fit = gradient_descent(SQUARED, X, y, lr=0.00015, steps=1000)
    assert np.linalg.norm(fit.path[-1] - fit.path[-2]) == approx(0.0007, abs=5e-5)
    assert np.linalg.norm(SQUARED.gradient(X, y, fit.w)) == approx(4.7, abs=0.05)
