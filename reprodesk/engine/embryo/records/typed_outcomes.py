"""The checks on an outcome that is entered by hand."""

import pandas as pd

from reprodesk.engine.core.errors import Refusal
from reprodesk.engine.core.language import tr
from reprodesk.engine.embryo.data.fields import NO, YES
from reprodesk.engine.embryo.data.notations import hcg_is_positive
from reprodesk.engine.embryo.data.outcomes import LADDER, Outcomes
from reprodesk.engine.embryo.data.tables import Row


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
