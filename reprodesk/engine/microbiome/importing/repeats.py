"""Unread columns that group the samples, with one diagnosis in each group: a patient or a batch by another name."""

from collections.abc import Collection, Iterator

import numpy as np
import pandas as pd

from reprodesk.engine.core.language import tr
from reprodesk.engine.core.text import shortened
from reprodesk.engine.microbiome.data.fields import FIELDS, YES
from reprodesk.engine.microbiome.importing.columns import is_free
from reprodesk.engine.sheets.layout import Table
from reprodesk.engine.sheets.mapping import Assignment
from reprodesk.engine.sheets.plan import IGNORE, OF_A_COLUMN, Plan
from reprodesk.engine.sheets.problems import Problem, Question
from reprodesk.engine.sheets.typed import TypedTable
from reprodesk.engine.sheets.words import says_nothing

_TOO_UNLIKELY = 0.005  # for the groups to be so pure by luck
_MOST_COLUMNS = 300
# Groups this small, or this many, are like patients. A few large ones may be the diagnosis again, in other words.
_FEW_SAMPLES = 30
_MANY_GROUPS = 12
_CHOICES = {"patient_id": tr("it is the patient"), "batch": tr("it is a batch"), IGNORE: tr("it is something else")}


def _key(table: Table, column: int) -> str:
    return f"{OF_A_COLUMN}{table.keys[column]}-repeats"


def apply_answers(table: Table, assigned: list[Assignment], plan: Plan) -> None:
    for column, each in enumerate(assigned):
        answer = plan.answer(_key(table, column)) if plan.answers and is_free(each) else ""
        if answer == IGNORE:
            assigned[column] = Assignment(chosen=True)
        elif answer in _CHOICES and all(other.target != answer for other in assigned):
            assigned[column] = Assignment(answer, FIELDS[answer], chosen=True)


def questions(typed: TypedTable, patients: pd.DataFrame, read: Collection[str]) -> Iterator[Problem]:
    """`patients` has the patient and the diagnosis of the table's rows. `read` names the fields that have a column."""
    table = typed.table
    patients = patients.dropna(subset="diagnosis")
    choices = {name: text for name, text in _CHOICES.items() if name not in read}
    for column in [column for column, each in enumerate(typed.assignments) if is_free(each)][:_MOST_COLUMNS]:
        cells, cell_of_row = table.distinct(column)
        rows = patients.assign(cell=cell_of_row[patients.index])
        rows = rows[~rows["cell"].isin([at for at, cell in enumerate(cells) if says_nothing(cell)])]
        rows = rows.drop_duplicates(["patient_id", "cell"])
        is_case = rows["diagnosis"] == YES
        groups = is_case.groupby(rows["cell"]).agg(["size", "mean"])
        if not _are_too_pure(groups, is_case.mean()):
            continue
        in_both_diagnoses = groups["mean"].value_counts().min() > 1
        like_patients = in_both_diagnoses and (groups["size"].mean() <= _FEW_SAMPLES or len(groups) >= _MANY_GROUPS)
        message = tr(
            '{name}: "{header}" is not read, but it puts the samples in {count:,} groups, each with one diagnosis. '
            "If they are patients or batches, a model could learn to tell them apart instead of the diagnosis.",
            name=table.grid.name,
            header=shortened(table.headers[column]),
            count=len(groups),
        )
        must_answer = bool(like_patients) and len(choices) > 1
        question = Question(_key(table, column), choices, "" if must_answer else IGNORE)
        yield Problem(message, question=question, blocking=must_answer, warning=not must_answer)


def _are_too_pure(groups: pd.DataFrame, share_of_cases: float) -> bool:
    if groups.empty or not groups["mean"].isin((0, 1)).all():
        return False
    sizes = groups["size"].to_numpy()
    return bool(np.prod(share_of_cases**sizes + (1 - share_of_cases) ** sizes) < _TOO_UNLIKELY)
