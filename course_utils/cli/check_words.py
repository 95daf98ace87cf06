"""Words of `check` that have two readers: the terminal gets the learner's language, and the CSV file English."""

from typing import Self

from course_utils.locale import Phrase

# Translators: the result of an exercise, and the heading of the column that counts them
STATUSES = PASSED, WRONG, NOT_ATTEMPTED = Phrase("passed"), Phrase("wrong"), Phrase("not attempted")


class Note(str):
    """A phrase with its fields filled in. Like a phrase, it equals its English, and `str` gives the translation."""

    shown: str

    def __new__(cls, phrase: Phrase, **fields: object) -> Self:
        note = super().__new__(cls, str.__str__(phrase).format(**fields))
        note.shown = str(phrase).format(**fields)
        return note

    def __str__(self) -> str:
        return self.shown
