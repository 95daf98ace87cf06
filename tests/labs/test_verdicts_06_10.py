"""Whatever a lab of chapters 06-10 says is true of what it draws, at settings from the whole range of its controls.

Each `check_NAME` reads the sentence, and works the same thing out again from the marks.
"""

import math
import re
from itertools import product

import numpy as np
import pytest
from pytest import approx
from scipy.optimize import linprog
from sklearn.svm import SVC

from course_utils.labs import multiclass, one_idea, overfitting, three_models, transform
from course_utils.labs.overfitting.degree import PENALTIES
from course_utils.scene.lab import Lab
from course_utils.scene.looks import look
from course_utils.scene.protocol import description
from tests.words.pseudo import english

MODULES = (three_models, multiclass, transform, overfitting, one_idea)
LABS = {name: it for module in MODULES for name, it in vars(module).items() if isinstance(it, Lab)}
RAISED = str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹−", "-0123456789-", ",")


def settings(lab, count, seed=0):
    """The presets, and then any combination, with the ends of each control more often than the rest."""
    rng = np.random.default_rng(seed)
    yield from map(lab.values, (None, *lab.presets))
    for _ in range(count):
        options = {name: c.extremes() if rng.random() < 0.25 else c.values for name, c in lab.controls.items()}
        values = {name: some[rng.integers(len(some))] for name, some in options.items()}
        yield values | ({"seed": int(rng.integers(1000))} if lab.random else {})


def said(frame, pattern):
    """The numbers that stand in the sentence where the pattern has a #."""
    found = re.search(pattern.replace("#", r"(−?[\d,]*\d(?:\.\d+)?(?:×10)?[⁻⁰¹²³⁴⁵⁶⁷⁸⁹]*)"), frame.sentence)
    texts = [re.sub("^10(?=[⁻⁰¹²³⁴⁵⁶⁷⁸⁹])|×10", lambda m: "e" if m[0][0] == "×" else "1e", t) for t in found.groups()]
    return [float(text.translate(RAISED)) for text in texts]


def drawn(panel, label, kind="line"):
    return next(mark.xy for mark in panel.marks if mark.kind == kind and mark.extra.get("label") == label)


def examples(panel):
    """The design matrix and the labels of the markers of the two classes."""
    plus, minus = (
        next(m.xy for m in panel.marks if m.kind == "points" and m.look.marker == look(name).marker)
        for name in ("positive", "negative")
    )
    return np.c_[np.ones(len(plus) + len(minus)), np.r_[plus, minus]], np.repeat([1, -1], [len(plus), len(minus)])


def mistakes(X, y, w):
    return int((y * (X @ w) <= 0).sum())


def separable(X, y):
    return linprog(np.zeros(X.shape[1]), -y[:, None] * X, -np.ones(len(y)), bounds=(None, None)).success


def says(frame, claims):
    """Each of these phrases is said exactly where it is true."""
    assert {words: words in frame.sentence for words in claims} == {words: bool(it) for words, it in claims.items()}


def check_errors_lab(frame, ys, scaled):
    squared, entropy = (ys - 1) ** 2 / (1 if scaled else 2), math.log(1 + math.exp(-ys), 2 if scaled else math.e)
    assert [m.xy[0, 1] for m in frame.panels[0].marks if m.kind == "points"] == approx(
        [float(ys <= 0), squared, entropy]
    )
    wrong = ys <= 0
    claims = {"A mistake": wrong, "Correct": not wrong, "squared loss rises": ys > 1, "at its minimum": ys == 1}
    claims["both smooth losses are below"] = wrong and max(squared, entropy) < 1
    claims["the cross-entropy loss is below"] = wrong and entropy < 1 <= squared
    says(frame, claims | {"are at least 1": wrong and min(squared, entropy) >= 1})


def check_perceptron_lab(frame, update, N, **_):
    X, y = examples(frame.panels[0])
    wrong = [mistakes(X, y, w) for w in frame.facts["fit"].visited]
    assert drawn(frame.panels[1], "PLA", "points")[:, 1] * N == approx(wrong[1:])
    assert frame.last == (wrong[-1] == 0 or update == 60)
    if wrong[-1] == 0:
        assert said(frame, "stopped after # update") == [len(wrong) - 1]
        return
    assert said(frame, "After # updates?, PLA misclassifies # of the # examples") == [update, wrong[-1], len(y)]
    assert said(frame, "of update #, which misclassify #") == [np.argmin(wrong), min(wrong)]
    worse = sum(np.diff(wrong) > 0)
    says(frame, {f"So far, {worse} update": worse})


def check_far_cluster_lab(frame, distance, N, seed):
    X, y = examples(frame.panels[0])
    weights = np.linalg.lstsq(X, y)[0], frame.facts["weights"]["logistic"], frame.facts["weights"]["pocket"]
    wrong = [mistakes(X, y, w) for w in weights]
    assert said(frame, "Of # examples, least squares misclassifies #, logistic regression # and the pocket #") == [
        N,
        *wrong,
    ]
    for label, w in zip(("least squares", "logistic", "pocket"), weights, strict=True):
        assert w[0] + drawn(frame.panels[0], label) @ w[1:] == approx(0, abs=1e-6)
    X, y = examples(LABS["far_cluster_lab"].frame(distance=0, N=N, seed=seed).panels[0])
    extra = wrong[0] - mistakes(X, y, np.linalg.lstsq(X, y)[0])
    says(frame, {f"Least squares makes {extra} more": extra > 0})


def check_cost_lab(frame, K, N, p, setup):
    ova, ovo = (drawn(frame.panels[0], name)[K - 2, 1] for name in ("OVA", "OVO"))
    assert ovo == approx(math.comb(K, 2) * ((2 * N / K) ** p + setup) / (N**p + setup))
    assert said(frame, r"does # times OVA's work \(# against #") == approx([ovo / ova, ovo, ova], rel=0.006)
    assert said(frame, "stores # weights against #") == [drawn(frame.panels[1], n)[K - 2, 1] for n in ("OVO", "OVA")]


def check_matches_lab(frame, K, **_):
    won = np.array([m.xy[0] for m in frame.panels[1].marks if m.extra.get("text") == "won"], dtype=int)
    votes = np.bincount(won[:, 1], minlength=K)
    leaders = ["ABCDEF"[k] for k in np.flatnonzero(votes == votes.max())]
    assert said(frame, "# classes make # pairs") == [K, len(won)]
    if len(leaders) == 1:
        unbeaten = votes.argmax() not in won[:, 0]
        says(frame, {f"{leaders[0]} wins all": unbeaten, f"{leaders[0]} has the most": not unbeaten})
        return
    assert f"{', '.join(leaders[:-1])} and {leaders[-1]} tie with {votes.max()} vote" in frame.sentence
    goals = np.array(said(frame, ", ".join(rf"{name} \(#\)" for name in leaders)))
    assert (goals == goals.max()).sum() == 1 and f"So {leaders[goals.argmax()]} wins" in frame.sentence


def check_schemes_lab(frame, scheme, K, N, **_):
    model, plane = frame.facts["model"], frame.panels[0]
    classes = [np.c_[np.ones(len(m.xy)), m.xy] for m in plane.marks if m.kind == "points"][:K]
    right = [
        (model.claims(X) == np.eye(K)[k]).all(axis=1) if scheme == "hard OVA" else model.predict(X) == k
        for k, X in enumerate(classes)
    ]
    assert said(frame, "Of the # training examples, # ") == [N, sum(map(sum, right))]
    lost = {name: own.any() for name, own in zip("ABCDEF", right, strict=False) if own.mean() < 0.5}
    assert re.findall(r"\b[A-F]\b", frame.sentence) == [*lost]
    says(frame, {"Most of the": any(lost.values()), "All the": lost and not any(lost.values())})
    grid = np.c_[np.ones(6000), np.random.default_rng(0).uniform(-1, 1, (6000, 2)) * (6, 3.6)]
    if scheme == "hard OVA":
        claims = model.claims(grid).sum(axis=1)
        shares = [100 * np.mean(claims == 0), 100 * np.mean(claims > 1)]
        assert said(frame, "#% of the map is unclaimed, and [<>]?#%") == approx(shares, abs=3)
    elif scheme == "OVO":
        tied = 100 * np.mean(np.diff(np.sort(model.votes(grid)))[:, -1] == 0)
        assert tied == 0 if "No part" in frame.sentence else said(frame, "#% of the map") == approx([tied], abs=3)


def check_circle_lab(frame, N, shift, **_):
    (X, y), (Z, _) = map(examples, frame.panels)
    says(frame, {"nothing to separate": np.ptp(y) == 0})
    if np.ptp(y):
        wrong = mistakes(Z, y, frame.facts["w"])
        assert said(frame, "of the # points. A line fitted in z-space misclassifies #") == [N, wrong]
        says(frame, {"is a curve": not wrong, "loses the sign": wrong and shift, "exists": wrong and not shift})
        assert shift or separable(Z, y)


def check_conic_lab(frame, **weights):
    w, (x1, x2) = [*weights.values()], frame.panels[0].grid(201).T
    scores = np.dot(w, [x1**0, x1, x2, x1**2, x1 * x2, x2**2])
    if "no solution" in frame.sentence:
        assert (scores * (1 if "label +1" in frame.sentence else -1) > 0).all()
    elif "outside the picture" in frame.sentence:
        assert min(np.mean(scores > 0), np.mean(scores < 0)) < 0.001
    else:
        assert scores.min() < 0.01 and scores.max() > -0.01
    if "does not change its sign" in frame.sentence:
        assert scores.min() > -1e-9 or scores.max() < 1e-9
    if any(w[3:]):
        (discriminant,) = said(frame, "w₅ is #")
        assert discriminant == approx(-np.linalg.det([[2 * w[3], w[4]], [w[4], 2 * w[5]]]))
        signs = {"circle": -1, "ellipse": -1, "point": -1, "parabola": 0, "parallel": 0, "hyperbola": 1, "crossing": 1}
        assert all(np.sign(discriminant) == sign for name, sign in signs.items() if name in frame.sentence)


def check_shapes_lab(frame, Q, **_):
    X, y = examples(frame.panels[0])
    Z = np.column_stack([X[:, 1] ** (d - k) * X[:, 2] ** k for d in range(Q + 1) for k in range(d + 1)])
    E_in, E_out = (drawn(frame.panels[1], name, "area")[-1, 1] for name in ("Eᵢₙ", "Eₒᵤₜ"))
    assert (
        E_in == approx(100 * mistakes(Z, y, frame.facts["w"]) / len(y)) and 5 <= E_out <= frame.panels[1].limits(1)[1]
    )
    assert said(frame, "makes # columns. The fit misclassifies #% .*, and #%") == approx(
        [Z.shape[1], E_in, E_out], abs=0.051
    )


def check_degree_lab(frame, Q, N, sigma, lam, seed):
    ins, outs = (drawn(frame.panels[1], name, "points")[:, 1] for name in ("Eᵢₙ", "Eₒᵤₜ"))
    E_in, E_out, verdict = ins[Q], outs[Q], frame.sentence.split(":")[0]
    x, curve = drawn(frame.panels[0], "fit").T
    assert E_out == approx(sigma**2 + np.trapezoid((curve - np.sin(np.pi * x)) ** 2, x) / 2, rel=0.05, abs=1e-9)
    assert said(frame, "Eᵢₙ = # and Eₒᵤₜ = #") == approx([E_in, E_out], rel=0.05, abs=1e-10)
    assert outs[int(said(frame, "lowest at Q = #")[0])] <= max(outs.min(), 1e-10)
    says(frame, {"top of the chart": E_out > frame.panels[1].limits(1)[1]})
    assert "exactly" not in frame.sentence or E_in == 0
    if verdict.startswith("Underfitting"):
        assert sigma**2 < E_in and E_out < 3 * E_in
    if "λ" in verdict:
        lighter = (
            LABS["degree_lab"].frame(Q=Q, N=N, sigma=sigma, lam=less, seed=seed)
            for less in PENALTIES[::-1]
            if less < lam
        )
        assert any(other.facts["E_out"] < E_out / 1.2 for other in lighter)
    elif verdict.startswith(("Underfitting", "A higher")):
        assert outs[Q:].min() < E_out / 1.2
    elif verdict.startswith("Overfitting"):
        assert E_out > 1.2 * E_in and E_out > 1.2 * outs.min()
        assert ((outs < E_out) & (ins >= E_in))[:Q].any() or E_in <= sigma**2
    elif verdict.startswith("A lower"):
        assert outs[:Q].min() < E_out / 1.2
    else:
        assert E_out <= (0.001 if "target" in verdict else 1.25 * outs.min())
    assert "a little" not in verdict or (E_out <= 1.6 * outs.min() and E_out < 3 * E_in)


def check_columns_lab(frame, Q, d, N):
    D = drawn(frame.panels[0], "your d")[Q - 1, 1]
    assert said(frame, "makes # columns") == approx([D], rel=0.05)
    unit = re.search(r"needs \S+ (\w+)", frame.sentence)[1]
    size = said(frame, "needs # ")[0] * 1000 ** ["bytes", "kB", "MB", "GB", "TB", "PB"].index(unit)
    assert size == approx(8 * N * D, rel=0.05)
    says(frame, {"enough weights": D >= N})
    assert D >= N or 1 < said(frame, "are # examples")[0] == approx(N / D, rel=0.05)


def check_shatter_lab(frame, N, labelling, Q, **_):
    X, y = examples(frame.panels[0])
    Z = np.column_stack([X[:, 1] ** (d - k) * X[:, 2] ** k for d in range(Q + 1) for k in range(d + 1)])
    assert frame.sentence.startswith("A " if separable(Z, y) else "No ")
    possible = len(drawn(frame.panels[1], "possible", "area")) // 5
    says(frame, {f"All {2**N} ": possible == 2**N, f"{possible} of the {2**N} ": possible < 2**N})
    says(frame, {"not shattered": possible < 2**N, f"has {Z.shape[1]} weights": True})
    numbered = [m.xy[0] for m in frame.panels[0].marks if m.extra.get("text", "").isdigit()]
    labels = ["+" if y[np.abs(X[:, 1:] - at).sum(axis=1).argmin()] > 0 else "−" for at in numbered]
    names = frame.names["labelling"]
    assert len(set(names)) == 2**N and names[labelling % 2**N].split() == labels
    assert frame.last == (labelling % 2**N == 2**N - 1)


def check_snooping_lab(frame, M, **_):
    x, y = drawn(frame.panels[0], "training", "points").T
    line = np.polyfit(x, y, 1)
    assert np.polyval(line, (ends := drawn(frame.panels[0], "fit"))[:, 0]) == approx(ends[:, 1])
    assert said(frame, "explain #%") == approx([100 * np.corrcoef(x, y)[0, 1] ** 2], abs=0.501)
    assert said(frame, "Eᵢₙ = #") == approx([np.mean((np.polyval(line, x) - y) ** 2)], rel=0.05)
    assert said(frame, "Eₒᵤₜ = #") == approx([1 + line @ line], abs=0.0051)
    says(frame, {f"best of {M:,} ": M > 1})


def check_margin_lab(frame, lam, N, **_):
    (X, y), w = examples(frame.panels[0]), frame.facts["fit"].w
    theirs = SVC(kernel="linear", C=1 / lam, tol=1e-6).fit(X[:, 1:], y)
    corners = w[0] + frame.panels[0].grid(2) @ w[1:]
    says(frame, {"whole picture": np.abs(corners).max() <= 1})
    if "margin is" in frame.sentence:
        assert said(frame, "margin is #") == approx([1 / np.linalg.norm(theirs.coef_)], rel=0.06)
    (count,), ys = said(frame, "examples, # are support"), y * (X @ w)
    assert count == len(drawn(frame.panels[1], "support vector", "points"))
    assert max(2, (ys < 0.99).sum()) <= count <= (ys < 1.01).sum() and abs(count - len(theirs.support_)) <= 2
    says(frame, {f"Misclassified examples: {mistakes(X, y, w)}.": mistakes(X, y, w), "Every example": count == N})


def check_methods_lab(frame, method, **_):
    bars = [m.xy[:, 0].max() for m in frame.panels[1].marks if m.kind == "area"]
    errors = dict(zip(("logistic", "SVM", "GDA", "naive Bayes"), bars, strict=True))
    best, own = frame.panels[1].marks[-1].xy[0, 0], errors.pop(method)
    assert said(frame, "is #%; the best possible is #%") == approx([own, best], abs=0.051)
    assert best <= min(bars) and max(bars) <= frame.panels[1].limits(0)[1]
    rival = min(errors, key=errors.get)
    lead = errors[rival] - own
    says(frame, {f"better than {rival}": lead >= 1, f"worse than {rival}": lead <= -1})
    says(frame, {"within one": abs(lead) < 1})
    if "straight" in frame.sentence and len(boundary := drawn(frame.panels[0], "fitted")) > 2:
        assert np.linalg.svd(boundary - boundary.mean(axis=0), compute_uv=False)[1] < 1e-6


def check_posterior_lab(frame, width, N, **_):
    prior, laplace = (drawn(frame.panels[1], name)[:-1] for name in ("prior", "Laplace"))
    w, errors = laplace.mean(axis=0), laplace.std(axis=0) / 2**0.5
    assert said(frame, "w₁ = # ± # and w₂ = # ± #") == approx(np.c_[w, errors].ravel(), abs=0.0051)
    left = laplace.var(axis=0).sum() / prior.var(axis=0).sum()
    X, y = examples(frame.panels[0])
    says(frame, {"over half": left > 0.5, "separable": left <= 0.5 and separable(X[:, 1:], y)})
    if "%" in frame.sentence:
        assert left < 0.01 if "under 1%" in frame.sentence else said(frame, "has #%") == approx([100 * left], abs=0.501)


def check(name, values):
    try:
        globals()[f"check_{name}"](frame := LABS[name].frame(**values), **values)
    except AssertionError as error:
        error.add_note(f"{values}: {frame.sentence}")
        raise


@pytest.mark.parametrize("name", LABS)
def test_what_is_said_is_true_of_what_is_drawn(name):
    for values in settings(LABS[name], {"degree_lab": 250, "errors_lab": 150, "matches_lab": 80}.get(name, 25)):
        check(name, values)


def test_few_examples_and_a_tiny_training_error_are_not_underfitting():
    for N, Q, seed in product((6, 7, 8), (4, 5, 6), range(4)):
        check("degree_lab", LABS["degree_lab"].values(N=N, Q=Q, seed=seed))
    assert LABS["degree_lab"].frame(N=7, Q=5).sentence.startswith("Overfitting:")


def words(data):
    if isinstance(data, dict):
        shown = ("sentence", "title", "label", "text", "names", "labelling", "ticks")
        inner = ("panels", "x", "y", "legend", "marks", "controls", "presets")
        return words([data[key] for key in shown + inner if key in data])
    return " ".join(map(words, data)) if isinstance(data, list) else data if isinstance(data, str) else ""


def test_every_word_goes_through_the_catalogue(pseudo_language):
    for name, lab in LABS.items():
        ends = [lab.values(**{key: end}) for key, control in lab.controls.items() for end in control.extremes()]
        frames = [lab.frame(**values).to_dict() for values in [*ends, *settings(lab, 4)]]
        assert english(words([description(lab), *frames])) == [], name


@pytest.mark.parametrize(
    ("name", "panel", "label", "kind"),
    [
        ("matches_lab", 0, "your point", "points"),
        ("cost_lab", 0, "OVO", "line"),
        ("cost_lab", 1, "OVO", "line"),
        ("degree_lab", 1, "Eₒᵤₜ", "points"),
        ("columns_lab", 0, "your d", "line"),
        ("columns_lab", 1, "your Q", "points"),
        ("snooping_lab", 1, "Eᵢₙ", "line"),
        ("shatter_lab", 1, "chosen", "line"),
        ("posterior_lab", 1, "prior", "line"),
    ],
)
def test_a_handle_stands_on_what_it_moves(name, panel, label, kind):
    for preset in None, next(iter(LABS[name].presets)):
        shown = LABS[name].frame(preset).panels[panel]
        assert np.isclose(drawn(shown, label, kind), shown.handles[0].at).all(axis=1).any()


def test_the_handles_of_a_cluster_a_score_and_a_circle():
    cluster = LABS["far_cluster_lab"].frame("more data").panels[0]
    X, _ = examples(cluster)
    assert cluster.handles[0].at[0] == approx(X[X[:, 1] > 8, 1:].mean(axis=0), abs=0.15)
    curves = LABS["errors_lab"].frame("very right").panels[0]
    assert curves.handles[0].at[0, 0] == curves.marks[-1].xy[0, 0]
    plane = LABS["circle_lab"].frame("off centre").panels[0]
    centre, rim = (handle.at for handle in plane.handles)
    assert np.linalg.norm(drawn(plane, "true circle") - centre, axis=1) == approx(np.linalg.norm(rim - centre))
    cut = LABS["conic_lab"].frame("ellipse").panels[1]
    assert cut.handles[0].at[0] == approx([0, drawn(cut, "hyperplane")[:, 1].mean()])
