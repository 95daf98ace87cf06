"""Chapter 11 in another language: nothing English is left but the learner's own names."""

import pytest

from course_utils import least_squares
from course_utils.display.upload import UploadView
from course_utils.labs.own_data import Model, Task, choose_table, column_report, final_test, make_lab
from course_utils.labs.own_data.workbench import logistic
from course_utils.tabular.uploaded import Upload
from tests.own_data.lesson import untidy
from tests.words.pseudo import english

NAMES = {"row": "行", "name": "名", "planet": "星", "town": "镇"}


@pytest.mark.parametrize(("kind", "learner"), [("number", least_squares), ("many", logistic)])
def test_every_word_is_looked_up(kind, learner, pseudo_language, capsys):
    upload = Upload()
    upload.take("表", untidy(200, kind).rename(columns=NAMES).to_csv(index=False).encode())
    view, table = UploadView(upload), choose_table("", upload)
    task = Task(table.iloc[:150], "y")
    model, lab = Model(task, task.rows, 2, learner), make_lab(task)
    result, answer = final_test(model, table.iloc[150:]), model.predictions(table, probabilities=True)
    shown = [column_report(table).to_string(), task, model, result, model.weights().to_string(), *answer.columns, lab]
    shown += [*map(str, lab.presets), view.forget.description, *view.choices["sep"], *view.choices["header"]]
    shown += [text for control in lab.controls.values() for text in (control.label, *control.names)]
    for frame in result.figure, lab.frame(), lab.frame(features=[]), lab.frame(features=["镇"], Q=2):
        stages = [panel.stage() for panel in frame.panels]
        shown += [frame.sentence, *(text for s in stages for text in (s.title, s.x.label, s.y.label))]
        shown += [name or "" for s in stages for _, name in s.x.ticks or ()] + [
            key[0] for s in stages for key in s.legend
        ]
    assert english(" ".join([*map(str, shown), capsys.readouterr().out]), table["镇"].dropna()) == []
