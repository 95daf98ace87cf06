"""Puts the methods of diagnosis in order, from the surest to the least sure."""

import warnings
from contextlib import suppress
from dataclasses import replace
from itertools import islice

import numpy as np

from course_utils.exercises.compare import shaped_like
from course_utils.exercises.diagnosis import errors, symptoms
from course_utils.exercises.diagnosis.behaviour import observed
from course_utils.exercises.diagnosis.edits.site import Edit
from course_utils.exercises.diagnosis.finding import Finding
from course_utils.exercises.diagnosis.limits import Refused
from course_utils.exercises.diagnosis.program import Program
from course_utils.exercises.diagnosis.purity import keeps_to_numbers
from course_utils.exercises.diagnosis.recording import Recording
from course_utils.exercises.diagnosis.search import Search, repaired
from course_utils.exercises.diagnosis.trees import names
from course_utils.exercises.diagnosis.values import shape_problem
from course_utils.exercises.trial import Trial
from course_utils.locale import say, sentences

USUAL = 1.85  # an edit that costs less mends one slip of the hand
# Causes whose sentence tells how Python reads the code. Any other may contradict a listed idea, so it is left out.
READINGS = {
    *("precedence", "caret", "floor division", "elementwise product", "elementwise inverse", "wrong order"),
    *("joining", "list", "broadcast", "keepdims", "no axis", "shape axis", "nan comparison"),
    *("alias", "in place", "discarded", "overwritten", "indentation", "reset", "never reset"),
    *("quoted name", "mask length", "separate if", "never advanced", "zip"),
}


def explain(trial: Trial, search: bool) -> Finding:
    program = Program.of(trial.function)
    if trial.stopped:
        return symptoms.endless(trial, program)
    if not trial.failed:
        return symptoms.changed_argument(trial, program)
    if trial.first.value is None and not trial.first.error:
        return symptoms.missing_return(program)
    with warnings.catch_warnings(action="ignore"), np.errstate(all="ignore"):
        recording, edit = _searched(trial, program) if search and program else (None, None)
        idea = _listed(trial)
        if trial.hidden:
            return _without_values(trial, recording, edit, idea)
        if recording and edit:
            return _with_repair(trial, recording, edit, idea)
        if idea and idea.cause == "overflow" and (nan := symptoms.undefined(trial, recording)) and nan.line:
            return replace(nan, cause=idea.cause, message=sentences(nan.message, idea.message))
        if idea:
            limit = symptoms.clipped(trial, recording) if recording else None
            return replace(limit, cause=idea.cause, message=sentences(limit.message, idea.message)) if limit else idea
        found = _from_results(trial, recording, search)
        if outside := symptoms.notebook_variable(trial, program):
            return replace(outside, message=sentences(outside.message, found.message))
        if found.cause or trial.first.error:
            return found
        unknown = say(
            "The cause was not found. Work the input below through by hand, and compare each step with your code."
        )
        return replace(found, message=sentences(found.message, unknown))


def _searched(trial: Trial, program: Program) -> tuple[Recording | None, Edit | None]:
    """Nothing, unless the source may be run again, and then ends as the function did or can be repaired."""
    recording = None
    with suppress(Exception):  # a learner's code can hold anything, and the verdict must still come
        if keeps_to_numbers(program):
            rerun = Recording(program, trial.arguments)
            if type(rerun.result.error) is type(trial.first.error):
                search = Search(trial, recording := rerun)
                return recording, search.best()
            # The rerun stops where NaN would reach linear algebra. A repair before that place still holds.
            if isinstance(rerun.result.error, Refused) and rerun.undefined and (edit := Search(trial, rerun).best()):
                return rerun, edit
    return recording, None


def _with_repair(trial: Trial, recording: Recording, edit: Edit, idea: Finding | None) -> Finding:
    program = recording.program
    found = Finding(edit.cause, edit.message, program.line(edit.at), repaired(program, edit))
    unneeded = program.outside.keys() - names(program.changed(edit.changes))
    if outside := symptoms.notebook_variable(trial, program, unneeded):
        return replace(outside, repair=found.repair)
    if not edit.sure:
        found = replace(found, line=None)
    if idea:
        fact = edit.message if edit.cause in READINGS and edit.cost < USUAL else ""
        return replace(found, cause=idea.cause, message=sentences(fact, idea.message))
    vague = edit.vague or not edit.sure  # it may only make up for the slip, so what the results show is said too
    if vague or trial.first.error:
        seen = _from_results(trial, recording, True)
        repeats = trial.first.error and seen.cause == edit.cause
        if (vague and not repeats) or seen.cause == "shapes":
            more = seen.message if vague else errors.operands(recording)
            return replace(found, message=sentences(edit.message, more))
    return found


def _without_values(trial: Trial, recording: Recording | None, edit: Edit | None, idea: Finding | None) -> Finding:
    """For a hidden input: only the methods that speak of the learner's code, or of all results alike."""
    line = recording.program.line(edit.at) if recording and edit and edit.sure else None
    if idea:
        return replace(idea, line=line)
    if edit:
        return Finding(edit.cause, edit.message, line)
    if trial.first.error:
        return errors.explained_blind(trial)
    if shaped_like(trial.first.value, trial.want) is None:
        return Finding("shape", say("There, your result does not have the right shape."))
    unknown = Finding(None, say("The cause was not found. Look for a case that the visible inputs do not cover."))
    seen = () if any(one.error for one in trial.attempts) else observed(trial)
    return symptoms.undefined(trial, recording) or next(iter(seen), unknown)


def _listed(trial: Trial) -> Finding | None:
    for mistake in trial.exercise.mistakes:
        if trial.behaves_like(mistake.wrong):
            return Finding(mistake.name, str(mistake.diagnosis))
    if len(trial.failed) < len(trial.cases) and all(trial.attempts[k].overflowed for k in trial.failed):
        start = say(
            "Your function is right on ordinary inputs. On extreme ones, a value is too large or too small for a float."
        )
        return Finding("overflow", sentences(start, trial.exercise.overflow))
    return None


def _from_results(trial: Trial, recording: Recording | None, search: bool) -> Finding:
    if trial.first.error:
        return errors.explained(trial, recording)
    if shaped_like(trial.first.value, trial.want) is None:
        return Finding("shape", shape_problem(trial.first.value, trial.want))
    if nan := symptoms.undefined(trial, recording):
        return nan
    if recording and (limit := symptoms.clipped(trial, recording)):
        return limit
    seen = list(islice(observed(trial), 2)) if search and not any(one.error for one in trial.attempts) else []
    return Finding(next((one.cause for one in seen if one.cause), None), sentences(*(one.message for one in seen)))
