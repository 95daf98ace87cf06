import copy
import json
from types import SimpleNamespace

import pytest

from course_utils.saving import MARK, WIDGET, before_save, restore_demos, strip_live_views

OURS = {"data": {WIDGET: {"model_id": "a"}, "image/png": "…"}, "metadata": {MARK: {"lab": "Toy"}}}
THEIRS = {"data": {WIDGET: {"model_id": "b"}, "text/plain": "IntSlider()"}, "metadata": {}}


def saved(*outputs):
    cells = [{"source": "Prose."}, {"outputs": copy.deepcopy([{"name": "stdout", "text": "1"}, *outputs])}]
    notebook = {"cells": cells, "metadata": {"widgets": {"state": 1}, "title": "Mine"}}
    strip_live_views(notebook)
    return notebook["cells"][1]["outputs"][1:], notebook["metadata"]


def test_a_lab_is_saved_as_its_picture():
    (lab,), metadata = saved(OURS)
    assert (lab["data"], metadata) == ({"image/png": "…"}, {"title": "Mine"})


def test_a_learners_own_widget_is_saved_whole():
    (_, theirs), metadata = saved(OURS, THEIRS)
    assert theirs == THEIRS and metadata["widgets"] == {"state": 1}


def test_a_demo_is_saved_as_the_picture_that_its_code_had():
    def cell(source, output, *tags):
        return {"source": source, "metadata": {"tags": tags}, "outputs": [output]}

    picture = {"data": {"image/png": "…"}}
    cells = [cell("same", THEIRS, "demo"), cell("edited", THEIRS, "demo"), cell("mine", THEIRS)]
    restore_demos({"cells": cells}, {"cells": [cell(source, picture) for source in ("same", "before", "mine")]})
    assert [cell["outputs"] for cell in cells] == [[picture], [], [THEIRS]]


def through_the_hook(folder, notebook):
    model = {"type": "notebook", "content": copy.deepcopy(notebook)}
    before_save(model=model, path="/talk.ipynb", contents_manager=SimpleNamespace(root_dir=folder))
    return model["content"]


def demo(source, *outputs):
    return {"cell_type": "code", "source": source, "metadata": {"tags": ["demo"]}, "outputs": list(outputs)}


@pytest.mark.parametrize("outputs", [[], [THEIRS]])
def test_a_notebook_that_is_not_ours_is_saved_as_it_is(tmp_path, outputs):
    notebook = {"cells": [demo("import course_utils_of_mine", *outputs)], "metadata": {"widgets": {"state": 1}}}
    assert through_the_hook(tmp_path, notebook) == notebook


def test_a_demos_picture_comes_from_the_file_that_is_being_replaced(tmp_path):
    lines, picture = ["from course_utils import sgd\n", "plot()"], {"data": {"image/png": "…"}}
    live = {"cells": [demo("".join(lines), THEIRS)]}
    assert through_the_hook(tmp_path, live)["cells"][0]["outputs"] == []
    (tmp_path / "talk.ipynb").write_text(json.dumps({"cells": [demo(lines, picture)]}), encoding="utf-8")
    assert through_the_hook(tmp_path, live)["cells"][0]["outputs"] == [picture]
