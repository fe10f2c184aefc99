"""The transfers that teach a model, and the refusal when there are too few."""

import hashlib
from collections.abc import Collection
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from reprodesk.engine.core.arrays import Flags, Ints
from reprodesk.engine.core.errors import Refusal
from reprodesk.engine.core.fields import Field
from reprodesk.engine.core.language import tr
from reprodesk.engine.core.text import counted, listed
from reprodesk.engine.embryo.data.courses import women_of
from reprodesk.engine.embryo.data.features import (
    CYCLE,
    FROM_TIMINGS,
    feature_fields,
    grades_an_embryo,
    side_of,
    with_derived,
)
from reprodesk.engine.embryo.data.fields import EMBRYO, YES
from reprodesk.engine.embryo.data.oocytes import is_embryo
from reprodesk.engine.embryo.data.record import Record
from reprodesk.engine.embryo.data.tables import holds
from reprodesk.engine.embryo.model.likelihood import Transfers

LEAST_TRANSFERS = 20
LEAST_OF_EACH_OUTCOME = 5
LEAST_BIOPSIES = 40
LEAST_RECORDED = 10  # for a field, or a stage of embryo, to be learned from


@dataclass(frozen=True, eq=False)
class TrainingSet:
    """What a model learns from: the transfers with a known outcome, their embryos, and the biopsies."""

    transfers: Transfers
    counted: Flags  # whether a pregnancy would have come with its count
    cycles: pd.DataFrame  # a row a transfer
    embryos: pd.DataFrame  # a row a transferred embryo, with its cycle's columns
    ungraded: Flags
    siblings: pd.DataFrame  # those embryos, and the others of their cycles
    fields: dict[str, Field]  # the features recorded often enough to use
    women: Ints  # of each transfer
    biopsies: pd.DataFrame  # a row an embryo with a result, transferred or not; none if they are too few to teach

    @property
    def teaches_ploidy(self) -> bool:
        return len(self.biopsies) > 0 and "euploid" in self.fields

    @property
    def candidates(self) -> pd.DataFrame:
        """The siblings that reached a stage at which the lab transfers. They make up the average embryo."""
        return self.siblings[self.siblings["stage"].isin(self.embryos["stage"])]

    def side(self, side: str) -> list[Field]:
        return [field for field in self.fields.values() if side_of(field) == side]

    def only(self, names: Collection[str]) -> "TrainingSet":
        return replace(self, fields={name: field for name, field in self.fields.items() if name in names})


def transferred_embryos(record: Record, transfers: Ints) -> tuple[Ints, Ints]:
    """Transfer by transfer: each embryo's transfer, and its own row, which is -1 if the embryo is not listed."""
    sizes = record.transfers["n_transferred"].to_numpy()[transfers].astype(np.intp)
    chosen = np.flatnonzero(np.isin(record.transfer_of_embryo, transfers))
    chosen = chosen[np.argsort(record.transfer_of_embryo[chosen], kind="stable")]
    of_chosen = record.transfer_of_embryo[chosen]
    place_in_transfer = np.arange(len(chosen)) - np.searchsorted(of_chosen, of_chosen)
    owners = np.repeat(transfers, sizes)
    rows = np.full(len(owners), -1)
    rows[np.searchsorted(owners, of_chosen) + place_in_transfer] = chosen
    return owners, rows


def transferred_rows(record: Record, transfers: Ints) -> pd.DataFrame:
    """Those embryos beside the columns of their retrievals and transfers."""
    owners, rows = transferred_embryos(record, transfers)
    with_row = record.embryo_rows(rows[rows >= 0]).set_axis(np.flatnonzero(rows >= 0))
    unlisted = record.transfer_rows(owners[rows < 0]).set_axis(np.flatnonzero(rows < 0))
    return with_derived(pd.concat([with_row, unlisted]).sort_index(kind="stable"))


def transfer_rows(record: Record, transfers: Ints) -> pd.DataFrame:
    """A transfer counts as euploid if all its embryos were."""
    rows = record.transfer_rows(transfers)
    euploid = np.bincount(record.transfer_of_embryo + 1, holds(record.embryos, "pgt", "euploid"), len(record.done) + 1)
    return with_derived(
        rows.assign(pgt=np.where(euploid[transfers + 1] == rows["n_transferred"], "euploid", "untested"))
    )


def outcomes_of(results: pd.DataFrame) -> Transfers:
    """From rows of `Record.results`."""
    sizes, count = results["size"].to_numpy().astype(np.intp), results["count"].to_numpy()
    exact = ~np.isnan(count)
    least, most = (np.where(exact, count, bound).astype(np.intp) for bound in (1, sizes))
    return Transfers(sizes, least, most)


def biopsied_rows(record: Record) -> Ints:
    """The embryos whose ploidy is known. A mosaic one was not found euploid, and an arrested one is no candidate."""
    return np.flatnonzero(holds(record.embryos, "pgt", "euploid", "aneuploid", "mosaic") & _is_candidate(record))


def can_teach_ploidy(euploid: Flags) -> bool:
    """A lab that lists only the embryos that it kept has next to no other result."""
    fewer = min(euploid.sum(), (~euploid).sum())
    return bool(len(euploid) >= LEAST_BIOPSIES and fewer >= max(LEAST_RECORDED, len(euploid) / 10))


def _biopsies(record: Record) -> pd.DataFrame:
    rows = biopsied_rows(record)
    if not can_teach_ploidy(holds(record.embryos, "pgt", "euploid")[rows]):
        return pd.DataFrame()
    return with_derived(record.embryo_rows(rows))


def training_set_of(record: Record, with_biopsies: Record | None = None) -> TrainingSet:
    """`with_biopsies` is for a `record` cut down to some transfers, which has lost the retrievals that had none."""
    known = record.with_outcome
    _refuse_if_too_few(len(known), int(record.results["success"].iloc[known].sum()))
    return _gathered(record, with_biopsies or record)


def fingerprints_of_training_set(record: Record) -> tuple[str, str]:
    """The same for any two records that teach a model the same, whatever their IDs, and so their order.

    The first is of the transfers, as formats 2 and 3 have it. The second is of whose they are, and of the biopsies.
    """
    more = hashlib.sha256()
    digest = hashlib.sha256(repr((record.simulated, record.rung, len(record.with_outcome))).encode())
    if record.results["success"].iloc[record.with_outcome].any():
        found = _gathered(record, record)
        recorded = found.only(set(found.fields) - set(FROM_TIMINGS))
        names = {side: [field.name for field in recorded.side(side)] + ["age"] for side in (CYCLE, EMBRYO)}
        embryos = _row_hashes(found.siblings[names[EMBRYO]])  # those transferred come first
        sent = np.zeros(len(found.cycles), np.uint64)
        np.add.at(sent, found.transfers.of_embryo, embryos[: len(found.embryos)])
        transfers = {
            "result": _row_hashes(record.results.iloc[record.with_outcome]),
            "cycle": _row_hashes(found.cycles[names[CYCLE]]),
            "embryos": sent,
        }
        digest.update(repr(names).encode())
        of_transfers = _row_hashes(pd.DataFrame(transfers))
        courses = np.zeros(found.women.max() + 1, np.uint64)
        np.add.at(courses, found.women, of_transfers)
        biopsies = _row_hashes(found.biopsies.reindex(columns=[*names[EMBRYO], "pgt"]))
        digest.update(_in_any_order(of_transfers) + _in_any_order(embryos))
        more.update(_in_any_order(courses[courses > 0]) + _in_any_order(biopsies))
    return digest.hexdigest(), more.hexdigest()


def _in_any_order(hashes: np.ndarray) -> bytes:
    return np.sort(hashes, kind="stable").tobytes()


def _row_hashes(rows: pd.DataFrame) -> np.ndarray:
    return pd.util.hash_pandas_object(rows, index=False).to_numpy()


def _passed_over(record: Record) -> Ints:
    """The other embryos of the retrievals that teach."""
    teaching = np.isin(record.transfer_of_embryo, record.with_outcome)
    retrievals = np.union1d(record.retrieval_of_transfer[record.with_outcome], record.retrieval_of_embryo[teaching])
    return np.flatnonzero(np.isin(record.retrieval_of_embryo, retrievals) & ~teaching & _is_candidate(record))


def _is_candidate(record: Record) -> Flags:
    """An oocyte or an arrested embryo never was."""
    embryos = record.embryos
    return is_embryo(embryos) & ~holds(embryos, "arrested", YES) & ~holds(embryos, "status", "arrested")


def _gathered(record: Record, with_biopsies: Record) -> TrainingSet:
    known = record.with_outcome
    results = record.results.iloc[known]
    pregnant, exact = results["success"].to_numpy(), results["count"].notna().to_numpy()
    transfers = outcomes_of(results)
    embryos, cycles = transferred_rows(record, known), transfer_rows(record, known)
    siblings = pd.concat([embryos, with_derived(record.embryo_rows(_passed_over(record)))], ignore_index=True)
    frames = {CYCLE: cycles, EMBRYO: embryos}
    fields = {
        name: field
        for name, field in feature_fields(record.own_fields).items()
        if name in frames[side_of(field)] and frames[side_of(field)][name].count() >= LEAST_RECORDED
    }
    own_ages = cycles["age"][cycles["donated"] != YES]
    if own_ages.count() < LEAST_RECORDED <= len(own_ages):  # the donors' ages say nothing of the patients'
        fields.pop("age", None)
    biopsies = _biopsies(with_biopsies)
    any_euploid = holds(embryos, "euploid", YES).any()
    if not (any_euploid and "age" in fields):
        fields.pop("euploid_age", None)
    if not (any_euploid or len(biopsies)):
        fields.pop("euploid", None)
    ungraded = embryos[[name for name, field in fields.items() if grades_an_embryo(field)]].isna().all(axis=1)
    counts = np.where(pregnant, exact, exact[pregnant].mean() >= 0.5)
    women = women_of(record)[record.retrieval_of_transfer[known]]
    return TrainingSet(transfers, counts, cycles, embryos, ungraded.to_numpy(), siblings, fields, women, biopsies)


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
