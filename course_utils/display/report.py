"""Lines of text with a figure below them, as the result of one cell."""

from IPython.display import display

from course_utils.scene.frame import Frame


def show(text: str, figure: Frame) -> None:
    print(text)
    display(figure)
