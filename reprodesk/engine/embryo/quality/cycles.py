"""The cycles behind a figure."""

import numpy as np
import pandas as pd

from reprodesk.engine.core.language import tr
from reprodesk.engine.embryo.data.fields import FIELDS
from reprodesk.engine.embryo.data.tables import words_of
from reprodesk.engine.embryo.quality.review import Summary
from reprodesk.engine.embryo.quality.tally import Tally


def cycles_behind(summary: Summary, cases: Tally, with_counts: bool = True) -> pd.DataFrame:
    """The latest first, with the cycle's ID in the first column."""
    cases = cases.part(np.argsort(-cases.day, kind="stable"))
    retrievals = summary.review.lab.record.retrievals
    dates = np.nan_to_num(cases.day).astype("datetime64[D]").astype(str)
    columns = [
        (tr("Cycle ID"), words_of(retrievals, "cycle_id")[cases.retrieval]),
        (tr("Patient ID"), words_of(retrievals, "patient_id")[cases.retrieval]),
        (tr("Date"), np.where(np.isnan(cases.day), "", dates)),
    ]
    if with_counts:
        states = np.select([cases.not_due, cases.missing], [tr("Not due yet"), tr("Missing##result")], tr("Counted"))
        states = states.astype(object)
        for name in set(cases.placed_by[cases.unplaced]):
            states[cases.unplaced & (cases.placed_by == name)] = tr(
                'Missing: needs "{label}"', label=FIELDS[name].label
            )
        columns += [
            (tr("Count##numerator"), cases.events),
            (tr("Of##denominator"), cases.cases),
            (tr("State##of a result"), states),
        ]
    for grouping in summary.watch.groupings.values():
        columns.append((grouping.field.label, np.array([*grouping.names, ""], object)[grouping.of(cases)]))
    return pd.concat([pd.Series(values, name=str(heading)) for heading, values in columns], axis=1)
