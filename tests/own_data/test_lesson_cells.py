"""The lesson's cells on other people's tables."""

import ast
import re
from contextlib import nullcontext

import nbformat
import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm

from course_utils import read_table, split_rows
from course_utils.files import NOTEBOOKS
from course_utils.labs.own_data import Task, choose_table, upload
from course_utils.scene.frame import Frame
from tests.labs.sweep import cut_off, frame_faults
from tests.own_data.lesson import run, steps, untidy


@pytest.fixture
def saved(tmp_path):
    def save(table):
        table.to_csv(tmp_path / "mine.csv", index=False, encoding="utf-8")
        return str(tmp_path / "mine.csv")

    return save


def assert_pictures_are_sound(space):
    figures = [getattr(one, "figure", one) for one in space["shown"]]
    for figure in (one for one in figures if isinstance(one, Frame)):
        assert cut_off(figure.to_dict()) == []
        assert not any(np.isnan(mark.xy).any() for panel in figure.panels for mark in panel.marks)
    assert space["results"]["validation"][1] < space["ax"].get_ylim()[1] < np.inf
    lab = space["table_lab"]
    measured = set()
    assert [fault for preset in lab.presets for fault in frame_faults(lab, lab.values(preset), measured)] == []


@pytest.mark.parametrize("kind", ["number", "two", "many"])
def test_an_untidy_table_gets_an_honest_result(saved, kind):
    table = untidy(600, kind)
    space = run(path=saved(table), ready=True)
    task, verdict, train, test = space["task"], space["verdict"], space["train"], space["test"]
    assert task.features == ["a", "b", "town"] and len(task.classes) == {"number": 0, "two": 2, "many": 4}[kind]
    assert space["Q"] in ([2, 3, 4, 5] if kind == "many" else [2])  # one-versus-all needs more for a middle class
    assert verdict.interval[1] < 0.6 * verdict.baseline
    for words in "row (identifier", "name (identifier", "planet (constant", f"no target: {train.y.isna().sum()}.":
        assert words in repr(task)
    assert f"missing feature: {train[train.y.notna()].isna().any(axis=1).sum()}, all kept" in repr(task)
    assert f"with no target: {test.y.isna().sum()}." in verdict.text
    assert len(task.rows) + len(verdict.predicted) == table.y.count()
    assert space["answer"].filter(regex="^pr").notna().all(axis=None)
    assert_pictures_are_sound(space)


@pytest.mark.parametrize("kind", ["number", "many"])
def test_nothing_in_the_test_rows_reaches_a_fit_a_choice_or_the_lab(saved, kind):
    table = untidy(300, kind)
    train, test = split_rows(len(table), held_out=0.2)

    def learnt(table):
        space = run(path=saved(table), ready=True)
        weights = [model.weights().to_dict() for model in space["models"].values()]
        lab = [space["table_lab"].frame(preset) for preset in ("linear", "few rows")]
        seen = [(frame.sentence, frame.to_dict()) for frame in lab]
        return [repr(space["task"]), space["results"].to_dict(), space["Q"], weights, seen], space["verdict"].error

    spoilt = table.copy()
    spoilt.loc[test, ["row", "name", "planet", "a", "b", "town"]] = [7, "twin", "Mars", None, 1e6, "Atlantis"]
    spoilt.loc[test, "y"] = 1e6 if kind == "number" else "unheard of"
    (before, error), (after, spoilt_error) = learnt(table), learnt(spoilt)
    assert before == after and error != spoilt_error

    table.loc[table.loc[train].dropna().index[0], "a"] += 1  # whereas one training cell does show
    assert learnt(table)[0] != before


def test_only_the_split_and_the_final_test_name_the_test_rows():
    users = [cell for cell in steps() if any(getattr(n, "id", "") == "test" for n in ast.walk(ast.parse(cell)))]
    assert len(users) == 2 and "split_rows" in users[0] and "final_test" in users[1]


def test_an_upload_is_used_and_its_test_waits_to_be_asked_for(capsys):
    try:
        upload.take("mine.csv", untidy(100, "two").to_csv(index=False).encode())
        assert run()["verdict"] is None and "still unseen" in capsys.readouterr().out
        upload.take("mine.csv", b"x;y\n1;1,200\n2;2,400\n")
        with pytest.raises(ValueError, match=r"mine.csv could not be read.*decimal"):
            run()
    finally:
        upload.take("", b"")
    assert run()["verdict"] is not None


SMALL = {
    "four rows": {"area": [50.5, 80, 120, 65], "rooms": [2, 3, 4, 2], "price": [1200, 1850.5, 2900, 1500]},
    "three rows": {"x": [1.5, 2.5, 4], "y": [3.0, 1, 2]},
    "a class of one": {"x": [1.5, 2, 3, 4, 5, 6], "y": [*"aabaaa"]},
    "text only": {"colour": [*"rgb"] * 10, "y": [1.5, 2.5, 4] * 10},
    "wide": dict(zip([*"abcdefghijklmnopqrsty"], np.random.default_rng(0).normal(size=(21, 8)), strict=True)),
    "huge and tiny units": {"x": np.arange(30) ** 1.5 * 1e-12, "y": np.arange(30) * 1e15},
    "many long classes": {
        "x": np.arange(200) % 20 + 0.5,
        "y": [f"a rather long class name {k % 20}" for k in range(200)],
    },
}


@pytest.mark.parametrize("name", SMALL)
def test_small_and_odd_tables(saved, name):
    space = run(path=saved(pd.DataFrame(SMALL[name])), ready=True)
    assert not re.search(r"\b(nan|inf)\b", repr(space["shown"][3:]).lower())
    assert ("very uncertain" in space["verdict"].text) == (len(space["test"]) < 20)
    assert_pictures_are_sound(space)


def test_an_exact_line_on_1_2_3_is_found_as_a_line(saved):
    space = run(path=saved(pd.DataFrame({"x": range(1, 41), "y": range(3, 83, 2)})))
    assert space["Q"] == 1 and np.allclose(space["model"].weights()["y"], [1, 2])


def test_standard_errors_follow_a_log_target_and_are_refused_for_dependent_columns(saved, capsys):
    a, b, noise = np.random.default_rng(0).normal(size=(3, 40))
    space = run(path=saved(pd.DataFrame({"a": a, "b": b, "y": np.exp(a + noise)})), log=True)
    assert np.allclose(space["errors"], sm.OLS(np.log(space["task"].y), space["Z"]).fit().bse)
    assert "errors" not in run(path=saved(pd.DataFrame({"a": a, "b": 2 * a, "y": noise})))
    assert "This formula needs" in capsys.readouterr().out


def test_noise_is_not_taken_for_a_pattern(saved, capsys):
    space = run(path=saved(pd.DataFrame(np.random.default_rng(0).normal(size=(200, 4)), columns=[*"abcy"])), ready=True)
    assert "No model is clearly better than the baseline" in capsys.readouterr().out
    assert space["Q"] == 1 and "does not show that the model is better" in space["verdict"].text


def test_a_rare_class_still_gets_probabilities_that_tell_rows_apart(saved):
    rng = np.random.default_rng(0)
    x = rng.normal(size=2000)
    table = pd.DataFrame({"x": x, "y": np.where(rng.random(2000) < 1 / (1 + np.exp(4 - x)), "fraud", "fair")})
    space = run(path=saved(table), ready=True, new=pd.DataFrame({"x": [-1.5, 1.5]}))
    low, high = space["answer"]["probability of fraud"]
    assert space["simplest"] == 0 and high > 10 * low
    assert "Few rows are of class fraud" in repr(space["task"])
    assert "never predicted: class fraud" in space["verdict"].text


def test_a_guessed_target_is_announced_and_a_named_one_may_stand_anywhere(saved, capsys):
    path = saved(untidy(100, "number")[["y", "a", "b"]])
    assert run(path=path)["task"].target == "b" and "'b' is a guess" in capsys.readouterr().out
    assert run(path=path, target="y")["task"].features == ["a", "b"] and "is a guess" not in capsys.readouterr().out


def test_the_lines_for_dates_and_scales_work_as_printed():
    cells = nbformat.read(NOTEBOOKS / "11_your_own_data.ipynb", as_version=4).cells
    lines = re.findall(r"```python\n(.*?)```", "".join(cell.source for cell in cells), flags=re.DOTALL)
    days = pd.date_range("2020-12-01", periods=60).astype(str)
    table = pd.DataFrame({"date": days, "answer": ["agree", "neutral", "disagree"] * 20})
    exec("\n".join(lines), {"table": table, "pd": pd, "np": np})
    assert table.date.diff().dropna().gt(0).all() and table.iloc[31].tolist() == pytest.approx([2021, 0])
    assert Task(table, "answer").features == ["date"]


def test_a_derived_column_and_a_log_target_go_from_file_to_file(saved, tmp_path):
    def derive(table):
        table["age"] = 2025 - table.pop("built")
        return table

    built = np.random.default_rng(0).integers(1950, 2020, 200)
    path = saved(pd.DataFrame({"built": built, "price": 4e5 * np.exp(-0.01 * (2025 - built))}))
    (tmp_path / "new.csv").write_text("built\n2000\n1975\n", encoding="utf-8")
    space = run(path=path, ready=True, derive=derive, log=True, new=tmp_path / "new.csv", save_as=tmp_path / "out.xlsx")
    expected = pytest.approx(4e5 * np.exp([-0.25, -0.5]))
    assert read_table(tmp_path / "out.xlsx").to_dict("list") == {"predicted price": expected, "built": [2000, 1975]}
    assert space["table_lab"].frame().facts["validation"] < 1e-3
    assert_pictures_are_sound(space)


def test_names_and_labels_stay_text(saved):
    names = {"a": "<b>", "b": r"$\frac{$", "town": "面积", "y": "$5 to $10"}
    table = untidy(200, "two").replace({"yes": "<i>是", "no": "$1 or $2", "Bath": "<script>"}).rename(columns=names)
    space = run(path=saved(table), ready=True)
    assert "&lt;b&gt;" in space["html"] and not re.search("<(b|i|script)>", space["html"])
    assert space["html"].count("<table") == space["html"].count("mathjax_ignore") > 4
    axis = space["verdict"].figure.panels[0].stage().x
    assert axis.label == "predicted $5 to $10" and [name for _, name in axis.ticks] == ["$1 or $2", "<i>是"]
    space["fig"].draw_without_rendering()  # which fails on bad mathematics, and warns of a missing letter
    assert_pictures_are_sound(space)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("cell", ["7", "seven"])
def test_a_row_left_out_of_a_file_is_reported_as_a_plain_line_even_if_reading_then_fails(tmp_path, capsys, cell):
    rows = [f"{k},{k * k % 11}" for k in range(30)]
    (path := tmp_path / "mine.csv").write_text("\n".join(["a,b", f"40,{cell}", *rows, "", "Source: our own survey"]))
    with nullcontext() if cell == "7" else pytest.raises(ValueError, match="seven"):
        choose_table(path, upload)
    assert "Warning: Row 34 of the file ('Source: our own survey')" in capsys.readouterr().out
