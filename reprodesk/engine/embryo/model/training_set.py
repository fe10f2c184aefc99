"""The transfers that teach a model, and the refusal when there are too few."""

from collections.abc import Collection
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from reprodesk.engine.core.arrays import Flags, Ints
from reprodesk.engine.core.errors import Refusal
from reprodesk.engine.core.fields import Field
from reprodesk.engine.core.language import tr
from reprodesk.engine.core.text import counted, listed
from reprodesk.engine.embryo.data.cohort import Cohort, column
from reprodesk.engine.embryo.data.features import EUPLOID, feature_fields, grades_an_embryo, with_derived
from reprodesk.engine.embryo.data.fields import CYCLE, EMBRYO, YES
from reprodesk.engine.embryo.model.likelihood import Transfers

LEAST_TRANSFERS = 20
LEAST_OF_EACH_OUTCOME = 5
LEAST_RECORDED = 10  # for a field, or a stage of embryo, to be learned from


@dataclass(frozen=True, eq=False)
class TrainingSet:
    transfers: Transfers
    counted: Flags  # whether a pregnancy would have come with its count
    cycles: pd.DataFrame  # a row a transfer
    embryos: pd.DataFrame  # a row a transferred embryo, with its cycle's columns
    ungraded: Flags
    siblings: pd.DataFrame  # those embryos, and the others of their cycles
    fields: dict[str, Field]  # the features recorded often enough to use

    def level(self, level: str) -> list[Field]:
        return [field for field in self.fields.values() if field.level == level]

    def only(self, names: Collection[str]) -> "TrainingSet":
        return replace(self, fields={name: field for name, field in self.fields.items() if name in names})


def transferred_embryos(cohort: Cohort, cycle_rows: Ints) -> tuple[Ints, Ints]:
    """Transfer by transfer: each embryo's cycle, and its row, which is -1 if the embryo is not listed."""
    sizes = cohort.cycles["n_transferred"].to_numpy()[cycle_rows].astype(np.intp)
    chosen = np.flatnonzero((cohort.embryos["transferred"] == YES) & np.isin(cohort.cycle_of_embryo, cycle_rows))
    owner = cohort.cycle_of_embryo[chosen]
    cycles = np.repeat(cycle_rows, sizes)
    rows = np.full(len(cycles), -1)
    rows[np.searchsorted(cycles, owner) + np.arange(len(owner)) - np.searchsorted(owner, owner)] = chosen
    return cycles, rows


def transferred_rows(cohort: Cohort, cycle_rows: Ints) -> pd.DataFrame:
    """Those embryos beside their cycles' columns."""
    owners, rows = transferred_embryos(cohort, cycle_rows)
    with_row = cohort.embryos_with_cycles().iloc[rows[rows >= 0]].set_axis(np.flatnonzero(rows >= 0))
    unlisted = cohort.cycles.iloc[owners[rows < 0]].set_axis(np.flatnonzero(rows < 0))
    return with_derived(pd.concat([with_row, unlisted]).sort_index(kind="stable"))


def transfer_rows(cohort: Cohort, cycle_rows: Ints) -> pd.DataFrame:
    """A transfer counts as euploid if all its embryos were."""
    cycles = cohort.cycles.iloc[cycle_rows].reset_index(drop=True)
    sent = (column(cohort.embryos, "pgt") == "euploid") & (cohort.embryos["transferred"] == YES)
    euploid = np.bincount(cohort.cycle_of_embryo, sent, len(cohort.cycles))[cycle_rows] == cycles["n_transferred"]
    return with_derived(cycles.assign(pgt=np.where(euploid, "euploid", "untested")))


def outcomes_of(cycles: pd.DataFrame) -> Transfers:
    sizes, implanted = cycles["n_transferred"].to_numpy().astype(np.intp), cycles["n_implanted"].to_numpy()
    exact = ~np.isnan(implanted)
    least, most = (np.where(exact, implanted, bound).astype(np.intp) for bound in (1, sizes))
    return Transfers(sizes, least, most)


def training_set_of(cohort: Cohort) -> TrainingSet:
    known = cohort.taught
    cycles = cohort.cycles.iloc[known].reset_index(drop=True)
    pregnant, exact = (cycles["pregnant"] == YES).to_numpy(), cycles["n_implanted"].notna().to_numpy()
    _refuse_if_too_few(len(known), int(pregnant.sum()))
    transfers = outcomes_of(cycles)

    everyone, embryos = cohort.embryos_with_cycles(), transferred_rows(cohort, known)
    passed_over = everyone[np.isin(cohort.cycle_of_embryo, known) & (everyone["transferred"] != YES)]
    siblings = pd.concat([embryos, with_derived(passed_over)], ignore_index=True)
    cycles = transfer_rows(cohort, known)

    frames = {CYCLE: cycles, EMBRYO: embryos}
    fields = {
        name: field
        for name, field in feature_fields(cohort.own_fields).items()
        if name in frames[field.level] and frames[field.level][name].count() >= LEAST_RECORDED
    }
    if not (embryos["euploid"] == YES).any():
        fields = {name: field for name, field in fields.items() if name not in EUPLOID}
    elif "age" not in fields:
        del fields["euploid_age"]
    ungraded = embryos[[name for name, field in fields.items() if grades_an_embryo(field)]].isna().all(axis=1)
    counts = np.where(pregnant, exact, exact[pregnant].mean() >= 0.5)
    return TrainingSet(transfers, counts, cycles, embryos, ungraded.to_numpy(), siblings, fields)


def _refuse_if_too_few(transfers: int, pregnancies: int) -> None:
    failures = transfers - pregnancies
    if transfers < LEAST_TRANSFERS or min(pregnancies, failures) < LEAST_OF_EACH_OUTCOME:
        message = tr(
            "Too little data to train: {transfers} with a known outcome ({found}). At least {least} are needed, "
            "with at least {each} pregnancies and {each} failures among them.",
            transfers=counted(transfers, "transfer"),
            found=listed([counted(pregnancies, "pregnancy", "pregnancies"), counted(failures, "failure")]),
            least=LEAST_TRANSFERS,
            each=LEAST_OF_EACH_OUTCOME,
        )
        hint = tr("Check that the outcome and the embryos transferred are among the columns read.")
        raise Refusal(message if transfers else f"{message} {hint}")
