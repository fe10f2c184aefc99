"""Warning of a user's column that was filled in after the outcome was known."""

import numpy as np
import pandas as pd
from scipy.stats import chi2_contingency

from reprodesk.engine.core.fields import Kind
from reprodesk.engine.core.language import tr
from reprodesk.engine.embryo.data.fields import NO, TRANSFER
from reprodesk.engine.embryo.data.record import Record
from reprodesk.engine.sheets.problems import Problem, warning

# No feature known before a transfer comes near this (Cramér's V with the outcome; age reaches about 0.25).
_GIVEAWAY_STRENGTH = 0.5
_TRANSFER = " row of the transfer"  # as written


def warn_of_giveaways(record: Record) -> list[Problem]:
    """Notices for added columns whose values, or whose being filled in at all, all but state the outcome."""
    if not record.own_fields:
        return []
    transfer = record.flat_rows[TRANSFER]
    rows = record.flat.assign(**{_TRANSFER: transfer})[np.isin(transfer, record.with_outcome)]
    rows = rows[rows["transferred"] != NO].drop_duplicates(_TRANSFER)
    success = record.results["success"].to_numpy()[rows[_TRANSFER]]
    notices = []
    for field in record.own_fields:
        values = rows[field.name]
        if field.kind is Kind.NUMBER and values.nunique() > 10:
            values = np.ceil(values.rank(pct=True) * 10)
        groups = pd.Series(pd.factorize(values)[0], rows.index)
        groups = groups.where(groups.map(groups.value_counts()) >= 5, -2)
        counts = pd.crosstab(groups, success)
        if min(counts.shape) > 1:
            test = chi2_contingency(counts, correction=False)
            if (test.statistic - test.dof) / len(rows) > _GIVEAWAY_STRENGTH**2 and test.pvalue < 0.001:
                message = tr(
                    '"{name}" all but gives the outcome away. If it is known only after the transfer, '
                    "ignore it, or the model will look far better than it is.",
                    name=field.name,
                )
                notices.append(warning(message))
    return notices
