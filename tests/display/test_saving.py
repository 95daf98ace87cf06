import copy

from course_utils.saving import MARK, WIDGET, restore_demos, strip_live_views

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
