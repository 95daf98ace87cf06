"""A lab or a verdict is computed with numpy and contourpy alone, so that it can run in a web page."""

import subprocess
import sys

from tests.labs.every_lab import LABS
from tools.browser import ROOT

PROGRAM = """
import sys

sys.modules.update(dict.fromkeys("matplotlib pandas scipy sklearn IPython ipywidgets anywidget PIL babel".split()))

import importlib
from course_utils.exercises import diagnose
from course_utils.exercises.catalogue import exercises
from course_utils.exercises.watch import watched
from course_utils.scene.lab import Lab

labs = [one for name in sys.argv[1:] for one in vars(importlib.import_module(name)).values() if isinstance(one, Lab)]
for name, exercise in exercises().items():
    assert diagnose(name, exercise.solution).status == "passed"
    labs += [watched(exercise, exercise.lab, exercise.solution)] if exercise.lab else []
print(len([lab.frame(preset).to_dict() for lab in labs for preset in lab.presets]))
"""


def test_labs_and_verdicts_need_no_large_library():
    labs = {name: lab for name, lab in LABS.items() if not name.startswith("own_data")}
    modules = {f"course_utils.labs.{name.split('.')[0]}" for name in labs if not name.startswith("exercise")}
    done = subprocess.run([sys.executable, "-c", PROGRAM, *modules], cwd=ROOT, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stderr
    assert int(done.stdout) == sum(len(lab.presets) for lab in labs.values())
