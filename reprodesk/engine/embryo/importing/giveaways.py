"""Asking about a feature that seems to have been filled in after the outcome was known."""

import numpy as np
import pandas as pd
import scipy

from reprodesk.engine.core.arrays import Flags
from reprodesk.engine.core.fields import Field, Kind
from reprodesk.engine.core.language import tr
from reprodesk.engine.embryo.data.fields import EMBRYO, FIELDS, TRANSFER
from reprodesk.engine.embryo.data.record import Record
from reprodesk.engine.embryo.data.tables import column, picked
from reprodesk.engine.sheets.problems import Question
from reprodesk.engine.sheets.reading import Reading

# No feature known before a transfer comes near this (Cramér's V with the outcome; age reaches about 0.25).
_GIVEAWAY_STRENGTH = 0.5
_LEAST_IN_A_GROUP = 5
# A patient's history may have been brought up to date since, so that it includes this very transfer.
_HISTORY = ("previous_pregnancy", "previous_miscarriage")


def ask_about_giveaways(record: Record, reading: Reading) -> None:
    success = record.results["success"].to_numpy()[record.with_outcome]
    columns = {field.name: typed for typed in reading.used for field in typed.features}
    for name, typed in columns.items():
        field = record.fields.get(name)
        if field and _all_but_states(_telling_groups(record, field), success):
            message = tr(
                '"{name}" all but gives the outcome away. If it is known only after the transfer, '
                "ignore it, or the model will look far better than it is.",
                name=typed.header(name),
            )
            key = f"known-{typed.table.keys[typed.column_of(name)]}"
            question = Question(key, {"before": tr("it was known before the transfer")})
            reading.ask(message, question, typed.place(name, []))


def _telling_groups(record: Record, field: Field) -> np.ndarray:
    """A number for each transfer with an outcome. An age or a grade can tell too much only by being left blank."""
    values = _by_transfer(record, field).iloc[record.with_outcome]
    if field.name in FIELDS and field.name not in _HISTORY:
        return values.notna().to_numpy(int)
    if field.kind is Kind.NUMBER and values.nunique() > 10:
        values = np.ceil(values.rank(pct=True) * 10)
    groups = pd.Series(pd.factorize(values)[0])
    return groups.where(groups.map(groups.value_counts()) >= _LEAST_IN_A_GROUP, -2).to_numpy()


def _by_transfer(record: Record, field: Field) -> pd.Series:
    values = column(record.by_level[field.level], field.name)
    if field.level == EMBRYO:
        return values.groupby(record.transfer_of_embryo).first().reindex(record.transfers.index)
    return values if field.level == TRANSFER else picked(values, record.retrieval_of_transfer)


def _all_but_states(groups: np.ndarray, success: Flags) -> bool:
    if len(np.unique(groups)) < 2 or len(np.unique(success)) < 2:
        return False
    test = scipy.stats.chi2_contingency(pd.crosstab(groups, success), correction=False)
    return bool((test.statistic - test.dof) / len(groups) > _GIVEAWAY_STRENGTH**2 and test.pvalue < 0.001)
