"""Each scan's chance of a viable pregnancy, or the reason why it has none."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from reprodesk.engine.core.errors import Refusal
from reprodesk.engine.core.fields import is_missing
from reprodesk.engine.core.jobs import Job
from reprodesk.engine.core.language import tr
from reprodesk.engine.core.text import listed, percent
from reprodesk.engine.scan.assessing import notes, withholding
from reprodesk.engine.scan.data.cohort import Cohort
from reprodesk.engine.scan.data.fields import column
from reprodesk.engine.scan.model.fit import REGRESSION, TREES
from reprodesk.engine.scan.model.likeness import Tally, kinds_of
from reprodesk.engine.scan.model.trained import Model

_CHANCE = ["chance", "chance_low", "chance_high"]
_REGRESSION = ["regression", "regression_low", "regression_high"]
_FIGURES = [*_CHANCE, *_REGRESSION, "trees"]
COLUMNS = ["scan_id", "patient_id", *_FIGURES, "reason", "like_viable", "like_scans", "repeat_date", "note"]
_ROWS_A_BATCH = 1000


@dataclass(frozen=True, eq=False)
class Assessment:
    """The answer for every scan of a cohort, which the window, the command line and the reports all show."""

    model: Model | None
    cohort: Cohort
    # Row for row with the cohort's scans. `reason` is a `withholding.Reason`, or is empty beside a figure.
    # The note is the `headline` of a scan with no figure, then `detail`, `warnings`, `advice` and `gaps`.
    table: pd.DataFrame

    @property
    def simulated(self) -> bool:
        return self.cohort.simulated or bool(self.model and self.model.card.simulated)

    def has_figure(self, row: int) -> bool:
        return not self.table.at[row, "reason"]

    def shows_warning_sign(self, row: int) -> bool:
        """In place of a figure, so that the headline is the finding."""
        scan = self.table.loc[row]
        return bool(scan["reason"]) and scan["headline"] != withholding.HEADLINES[scan["reason"]]

    def headline(self, row: int) -> str:
        scan = self.table.loc[row]
        if scan["reason"]:
            return str(scan["headline"])
        return tr("{chance} chance of a viable pregnancy at 11 to 14 weeks", chance=percent(scan["chance"]))

    def detail(self, row: int) -> str:
        """The interval, or why there is no figure; and what became of scans like this one."""
        scan = self.table.loc[row]
        if is_missing(scan["chance_low"]):
            return str(scan["detail"])
        ends = {"low": percent(scan["chance_low"]), "high": percent(scan["chance_high"])}
        return " ".join(filter(None, [tr("95% interval {low} to {high}.", **ends), scan["detail"], scan["gaps"]]))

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


def assess(model: Model | None, cohort: Cohort, job: Job) -> Assessment:
    """With no model, there are still the rules."""
    job.report(tr("Assessing the scans"))
    cohort = cohort.completed
    kinds = kinds_of(cohort, model.fields if model else ["ga_lmp"])
    alike = _tallies(model, kinds)
    decided = withholding.first_that_applies(withholding.before_the_figure(model, cohort, alike), kinds.index)
    figures = pd.DataFrame(np.nan, kinds.index, _FIGURES)
    table = pd.concat([cohort.scans[["scan_id", "patient_id"]], figures, decided, alike], axis=1)
    if model:
        _add_figures(table, model, cohort, job)
    table.loc[~table["reason"].isin(["", *withholding.FOR_WANT_OF_EVIDENCE]), list(alike)] = np.nan
    table["detail"] = notes.sentences(table.pop("why"), notes.scans_alike(kinds, table))
    table["headline"] = notes.headlines(cohort, table["reason"])
    table["warnings"] = notes.warnings(cohort, table["reason"], table["headline"])
    table = table.join(notes.repeat_scans(cohort, table["reason"], kinds))
    table["gaps"] = notes.gaps(model, cohort.scans).where(table["reason"] == "", "") if model else ""
    headlines = table["headline"].map(lambda headline: headline and headline + ".")
    table["note"] = notes.sentences(headlines, *(table[name] for name in ("detail", "warnings", "advice", "gaps")))
    return Assessment(model, cohort, table)


def _tallies(model: Model | None, kinds: pd.Series) -> pd.DataFrame:
    names = [f"like_{name}" for name in Tally._fields]
    if model is None or model.tallies is None:
        return pd.DataFrame(np.nan, kinds.index, names)
    return pd.DataFrame([model.tallies.get(kind, Tally()) for kind in kinds], kinds.index, names, float)


def _add_figures(table: pd.DataFrame, model: Model, cohort: Cohort, job: Job) -> None:
    open_rows = table.index[table["reason"] == ""]
    for start in range(0, len(open_rows), _ROWS_A_BATCH):
        job.report(tr("Assessing the scans"), start / len(open_rows))
        rows = open_rows[start : start + _ROWS_A_BATCH]
        answers = model.fit.answers(cohort.scans.loc[rows])
        table.loc[rows, _CHANCE] = answers[model.fit.choice].T
        if REGRESSION in answers:
            table.loc[rows, _REGRESSION] = answers[REGRESSION].T
        if TREES in answers:
            table.loc[rows, "trees"] = answers[TREES][0]
    refused = withholding.first_that_applies(withholding.of_the_figure(model, cohort, table), table.index)
    rows = refused.index[refused["reason"] != ""]
    table.loc[rows, list(refused)] = refused.loc[rows]
    table.loc[rows, _FIGURES] = np.nan
