import copy

from course_utils.saving import MARK, WIDGET, strip_live_views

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
