"""Small notebooks for the browser tests."""

import nbformat
from nbformat.v4 import new_notebook

from course_utils.saving import MARK

LAB = f"""
import ipywidgets as w
from IPython.display import display
slider, button, sentence = w.IntSlider(5, 0, 10), w.Button(description="Add ten"), w.HTML("value 5")
slider.observe(lambda change: setattr(sentence, "value", f"value {{change.new}}"), "value")
button.on_click(lambda _: setattr(sentence, "value", f"value {{int(sentence.value[6:]) + 10}}"))
lab = w.VBox([sentence.add_class("hml-sentence"), slider, button]).add_class("hml-lab")
display({{**lab._repr_mimebundle_(), "text/plain": "a still"}}, metadata={{"{MARK}": True}}, raw=True)
"""


def write(path, *cells):
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    nbformat.write(new_notebook(cells=list(cells), metadata={"kernelspec": kernel}), path)
    return path


def on(slide_type, cell, **metadata):
    cell.metadata.update(slideshow={"slide_type": slide_type}, **metadata)
    return cell
