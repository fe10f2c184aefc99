"""Each scan's chance of a viable pregnancy, or the reason why it has none."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from reprodesk.engine.core.errors import Refusal
from reprodesk.engine.core.fields import is_missing
from reprodesk.engine.core.jobs import Job
from reprodesk.engine.core.language import tr
from reprodesk.engine.core.text import listed, percent
from reprodesk.engine.scan.assessing import caveats
from reprodesk.engine.scan.data.cohort import Cohort
from reprodesk.engine.scan.data.fields import column
from reprodesk.engine.scan.model.description import CHOICES
from reprodesk.engine.scan.model.fit import AVERAGE, REGRESSION, TREES
from reprodesk.engine.scan.model.trained import Model

COLUMNS = ["scan_id", "patient_id", "chance", "regression", "regression_low", "regression_high", "trees", "note"]
CRITERION, OUTSIDE = tr("Meets a criterion for miscarriage"), tr("Outside what the model was trained on")
_ROWS_A_BATCH = 1000
_FAR_APART = 0.2
_DISAGREEMENT = tr("The regression and the trees are far apart here, so the figure is rough.")


@dataclass(frozen=True, eq=False)
class Assessment:
    model: Model
    cohort: Cohort
    table: pd.DataFrame  # row for row with the cohort's scans; `withheld` is CRITERION, OUTSIDE or nothing

    @property
    def simulated(self) -> bool:
        return self.model.card.simulated or self.cohort.simulated

    def headline(self, row: int) -> str:
        scan = self.table.loc[row]
        return scan["withheld"] or tr(
            "{chance} chance of a viable pregnancy at 11 to 14 weeks", chance=percent(scan["chance"])
        )

    def detail(self, row: int) -> str:
        """Where the number comes from, or why there is none."""
        scan = self.table.loc[row]
        choice = self.model.fit.choice
        if scan["withheld"]:
            return str(scan["why"])
        parts = [tr("boosted trees {trees}", trees=percent(scan["trees"]))] if not is_missing(scan["trees"]) else []
        if not is_missing(scan["regression"]):
            middle, low, high = (percent(scan[f"regression{end}"]) for end in ("", "_low", "_high"))
            parts.insert(0, tr("regression {middle} (95% interval {low} to {high})", middle=middle, low=low, high=high))
        if choice == AVERAGE:
            return tr("The average of {chances}. A model never diagnoses.", chances=listed(parts))
        return tr("From {learner}: {chances}. A model never diagnoses.", learner=CHOICES[choice], chances=listed(parts))

    def row_of(self, scan_id: str) -> int:
        """Where women share scan IDs, such as visit numbers, PATIENT/SCAN tells them apart."""
        scans = self.cohort.scans
        pregnancy = (column(scans, "pregnancy_id") + "/").fillna("")
        full = scans["patient_id"] + "/" + pregnancy + scans["scan_id"]
        rows = np.flatnonzero((scans["scan_id"] == scan_id) | (full == scan_id))
        if not len(rows):
            some = listed(scans["scan_id"][:3])
            raise Refusal(tr('There is no scan "{id}". The IDs are such as {some}.', id=scan_id, some=some))
        if len(rows) > 1:
            values = {"count": len(rows), "id": scan_id, "full": full[rows[0]]}
            raise Refusal(tr('{count:,} scans have the ID "{id}". Say whose, as in "{full}".', **values))
        return int(rows[0])


def assess(model: Model, cohort: Cohort, job: Job) -> Assessment:
    job.report(tr("Assessing the scans"))
    cohort = cohort.completed
    scans = cohort.scans
    fit = model.fit
    criteria = cohort.criteria
    beyond = caveats.outside(model, cohort)
    table = scans[["scan_id", "patient_id"]].reindex(columns=COLUMNS)
    # With twins, one row may describe either embryo.
    table["withheld"] = np.select([(criteria != "") & ~cohort.multiple, beyond != ""], [CRITERION, OUTSIDE], "")
    by_rule = tr("The scan shows {finding}. The model gives no figure: the diagnosis is for a clinician to confirm.")
    by_scope = tr("The model gives no figure, because {reason}.")
    table["why"] = [
        by_rule.format(finding=finding) if withheld == CRITERION else by_scope.format(reason=reason)
        for withheld, finding, reason in zip(table["withheld"], criteria, beyond, strict=True)
    ]
    table["cautions"] = [" ".join(each) for each in caveats.cautions(model, cohort)]
    answered = table["withheld"] == ""
    table.loc[answered, "why"], table.loc[~answered, "cautions"] = "", ""
    for start in range(0, answered.sum(), _ROWS_A_BATCH):
        job.report(tr("Assessing the scans"), start / answered.sum())
        rows = scans.index[answered][start : start + _ROWS_A_BATCH]
        chances = fit.chances(scans.loc[rows])
        for name, source in (("chance", fit.choice), ("regression", REGRESSION), ("trees", TREES)):
            table.loc[rows, name] = chances.get(source, np.nan)
        if fit.regression:
            interval = fit.regression_interval(scans.loc[rows])
            table.loc[rows, ["regression_low", "regression_high"]] = np.column_stack(interval)
    apart = (table["regression"] - table["trees"]).abs() >= _FAR_APART
    table.loc[apart, "cautions"] = (_DISAGREEMENT + " " + table["cautions"][apart]).str.strip()
    table["note"] = table["cautions"].where(answered, table["withheld"] + ". " + table["why"])
    return Assessment(model, cohort, table)
