"""An outcome that is entered by hand: the answers to each rung, the cells that they fill, and the checks."""

import pandas as pd

from reprodesk.engine.core.errors import Refusal
from reprodesk.engine.core.fields import Field
from reprodesk.engine.core.language import tr
from reprodesk.engine.embryo.data.fields import FIELDS, NO, YES
from reprodesk.engine.embryo.data.notations import NEGATIVE, POSITIVE, hcg_is_positive
from reprodesk.engine.embryo.data.outcomes import HCG, LADDER, SAC, Outcomes
from reprodesk.engine.embryo.data.tables import Row
from reprodesk.engine.embryo.records.cell_reading import read_cell

# The answer to a rung is a count in digits, YES or NO where nothing is counted, this, or a blank.
ECTOPIC = "ectopic"


def answers_of(transfer: Row) -> list[str]:
    """For each rung, with what the others imply."""
    outcomes = Outcomes.of(pd.DataFrame([transfer]))
    answers = [
        f"{count:.0f}" if rung.counted and count >= 0 else {0: NO, 1: YES}.get(reached, "")
        for rung, reached, count in zip(LADDER, outcomes.reached[0], outcomes.counts[0], strict=True)
    ]
    if outcomes.ectopic[0]:
        answers[SAC] = ECTOPIC
    return answers


def cells_for(place: int, answer: str, transfer: Row) -> dict[Field, str]:
    """All the cells of that rung, so that none is left to say otherwise. A blank answer clears them."""
    rung = LADDER[place]
    if place == HCG:
        return {FIELDS[rung.reached]: answer} | ({} if answer else {FIELDS["hcg"]: ""})
    cells = {rung.counted: answer if answer.isdigit() else "", rung.reached: YES if answer == YES else ""}
    if answer.isdigit() and rung.reached in transfer:
        cells[rung.reached] = YES if int(answer) else NO
    if place == SAC and ECTOPIC in (answer, transfer.get("pregnancy_outcome")):
        cells["pregnancy_outcome"] = ECTOPIC if answer == ECTOPIC else ""
    return {FIELDS[name]: text for name, text in cells.items()}


def is_written(place: int, transfer: Row) -> bool:
    """Whether the rung has an answer of its own, and not only one that is implied."""
    return any(field.name in transfer for field in cells_for(place, "", transfer))


def cells_for_hcg(answer: str, level: str) -> dict[Field, str]:
    """Positive or negative, with the level as it is typed beside that."""
    value = read_cell(FIELDS["hcg"], level)
    if value in (None, POSITIVE, NEGATIVE):
        return {FIELDS["hcg"]: "", FIELDS["hcg_positive"]: answer}
    if hcg_is_positive(value) is (answer == NO):
        raise Refusal(tr("An hCG of {value} says otherwise. Correct the level, or clear it.", value=level.strip()))
    return {FIELDS["hcg"]: level, FIELDS["hcg_positive"]: answer}


def meaning_of_hcg(value: str, transfer: Row) -> str:
    """Yes or no. Where the value alone cannot tell, the transfer must say so already."""
    positive = hcg_is_positive(value)
    if positive is not None:
        return YES if positive else NO
    if "hcg_positive" not in transfer:
        raise Refusal(
            tr("An hCG of {value} is positive in some labs and negative in others. Say which it is.", value=value)
        )
    return transfer["hcg_positive"]


def refuse_contradiction(transfer: pd.DataFrame, typed: Row) -> None:
    """`transfer` is its one row, as the `typed` values would leave it."""
    outcomes = Outcomes.of(transfer)
    # A count has the last word on its rung, so a yes or a no against it would be taken and never shown.
    against_a_count = any(
        typed.get(rung.reached) == (NO if reached else YES)
        for rung, reached in zip(LADDER, outcomes.reached[0], strict=True)
    )
    if against_a_count or outcomes.contradictory.any():
        raise Refusal(tr("Those outcomes contradict each other, as a sac after a negative hCG does."))
