"""Every exercise in the course, gathered from the modules of `course_utils.exercises.chapters`."""

import pkgutil
from collections.abc import Iterator
from difflib import get_close_matches
from importlib import import_module
from itertools import chain

from course_utils.exercises import chapters
from course_utils.exercises.exercise import Exercise
from course_utils.locale import say, sentences

OWN: dict[str, Exercise] = {}  # those that a lecturer's notebook, or a homework, has defined in this kernel


def each_exercise() -> Iterator[Exercise]:
    for module in pkgutil.iter_modules(chapters.__path__):
        yield from import_module(f"{chapters.__name__}.{module.name}").EXERCISES


def exercises() -> dict[str, Exercise]:
    return {exercise.name: exercise for exercise in each_exercise()}


def find(name: str) -> Exercise:
    """Imports no chapter after the one that has it."""
    if not isinstance(name, str):
        raise TypeError(say('check takes the name of the exercise and then your function: check("name", my_function).'))
    for exercise in chain(OWN.values(), each_exercise()):
        if exercise.name == name:
            return exercise
    similar = [say("Did you mean {name!r}?", name=match) for match in get_close_matches(name, OWN | exercises(), n=1)]
    unloaded = say("If it is homework, first run the cells above, from the top.")
    raise ValueError(sentences(say("There is no exercise called {name!r}.", name=name), *similar, unloaded))
