"""Each tested scan's chance beside its outcome, for analysis elsewhere."""

from collections.abc import Sequence

import pandas as pd

from reprodesk.engine.core.language import tr
from reprodesk.engine.reports.evidence import Listing, Measure, Section, Value
from reprodesk.engine.scan.data.cohort import Cohort
from reprodesk.engine.scan.evidence.held_out import LABELS, HeldOut
from reprodesk.engine.scan.model.fit import AVERAGE


def predictions_section(scans: Cohort, held: Sequence[HeldOut], reasons: pd.Series | None = None) -> Section:
    """`reasons` says why a scan would get no figure."""
    names = [name for name in held[0].chances if name != AVERAGE]
    measures = [Measure(tr("Patient")), Measure(tr("Scan")), Measure(tr("Repeat"), ","), Measure(tr("Day"), ",")]
    measures += [Measure(tr("Viable"), ","), *(Measure(LABELS[name], ".4f") for name in names)]
    rows: list[list[Value]] = []
    for repeat, each in enumerate(held, 1):
        table = scans.scans.loc[each.rows, ["patient_id", "scan_id"]]
        table = table.assign(repeat=repeat, day=each.gestation, viable=each.viable.astype(int))
        table = table.assign(**{name: each.chances[name] for name in names})
        rows += (table if reasons is None else table.assign(reason=reasons)).to_numpy().tolist()
    if reasons is not None:
        measures.append(Measure(tr("Reason for no figure")))
    sentence = tr(
        "Each tested scan's chance, from a model that did not learn from that woman. Viable is 1 or 0. "
        "These are for judging the model, and not for any patient: Assess would withhold some of them."
    )
    return Section(tr("Predictions"), sentence, [], [Listing(tr("Held-out predictions"), measures, rows)])
