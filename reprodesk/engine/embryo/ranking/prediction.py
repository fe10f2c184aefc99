"""The chances of no pregnancy, a singleton and a multiple for recorded transfers."""

import numpy as np
import pandas as pd

from reprodesk.engine.core.arrays import Ints
from reprodesk.engine.core.errors import Refusal
from reprodesk.engine.core.jobs import Job
from reprodesk.engine.core.language import tr
from reprodesk.engine.embryo.data.record import Record
from reprodesk.engine.embryo.model.support import Support
from reprodesk.engine.embryo.model.trained import Model
from reprodesk.engine.embryo.model.transfer_chances import TransferChances
from reprodesk.engine.embryo.ranking.eligibility import ABNORMAL, Eligibility
from reprodesk.engine.embryo.ranking.letters import within_their_morphology

LEAST_COUNTED_MULTIPLES = 15
NO_TWIN_FIGURE = tr("No twin figure: the model saw too few pregnancies of several embryos with the sacs counted.")


def predict(model: Model, record: Record, job: Job) -> pd.DataFrame:
    job.report(tr("Predicting"))
    transfers = np.flatnonzero(record.done)
    if not len(transfers):
        raise Refusal(tr("There is no transfer to predict: mark the embryos transferred, or give their number."))
    record = within_their_morphology(record)
    chances = TransferChances.of(model, record, transfers)
    cycles = record.transfer_rows(transfers)
    sizes = chances.sizes
    none = chances.chance_of_count(0)
    single = chances.chance_of_singleton()
    table = pd.DataFrame(
        {
            "cycle_id": cycles["cycle_id"],
            "p_none": none,
            "p_single": single,
            "p_multiple": (1 - none - single).clip(0),
            "n_transferred": cycles["n_transferred"],
            "note": "",
            **({"transfer_id": cycles["transfer_id"]} if cycles["transfer_id"].notna().any() else {}),
        }
    )
    if model.card.counted_multiples < LEAST_COUNTED_MULTIPLES:
        table.loc[sizes > 1, ["p_single", "p_multiple"]] = np.nan
        table.loc[sizes > 1, "note"] = NO_TWIN_FIGURE
    reasons = _reasons_for_no_figure(chances)
    reasons |= _of_abnormal_embryos(record, transfers)
    table.loc[list(reasons), ["p_none", "p_single", "p_multiple"]] = np.nan
    table.loc[list(reasons), "note"] = list(reasons.values())
    return table


def _of_abnormal_embryos(record: Record, transfers: Ints) -> dict[int, str]:
    """By transfer. A model learns from too few of these to tell them from the normal ones."""
    found: dict[int, str] = {}
    reasons = Eligibility(record).reasons
    for reason in ABNORMAL:
        words = tr("No chance is given for an embryo that is recorded as {reason}.", reason=reason.words)
        rows = np.flatnonzero(np.isin(transfers, record.transfer_of_embryo[reasons[reason]]))
        found |= dict.fromkeys(rows.tolist(), words)
    return found


def _reasons_for_no_figure(chances: TransferChances) -> dict[int, str]:
    """By transfer, for those that have an embryo without a chance."""
    support = Support(chances.model, chances.embryos, of_transfers=True)
    rows = np.flatnonzero(pd.notna(support.withheld))
    transfers, first = np.unique(chances.owner[rows], return_index=True)
    return {int(transfer): support.why(row) for transfer, row in zip(transfers, rows[first], strict=True)}
