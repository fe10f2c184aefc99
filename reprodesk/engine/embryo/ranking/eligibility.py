"""The one rule for who may be proposed. No model has a say in it.

An excluded embryo cannot be chosen. One on hold has no rank and no chance, and can be chosen only with a reason.
"""

from dataclasses import dataclass, replace
from enum import IntEnum
from functools import cache, cached_property

import numpy as np
import pandas as pd

from reprodesk.engine.core.arrays import Flags, Ints, in_any_of_its_group
from reprodesk.engine.core.fields import Role
from reprodesk.engine.core.language import tr
from reprodesk.engine.embryo.data.features import grades_an_embryo
from reprodesk.engine.embryo.data.fields import BEFORE_CLEAVAGE, BLASTOCYST, LOST_AT_WARMING, NO, YES
from reprodesk.engine.embryo.data.oocytes import immature, unfertilised
from reprodesk.engine.embryo.data.pgt import CARRIER, HARMLESS_CARRIER, NO_RESULT
from reprodesk.engine.embryo.data.record import Record
from reprodesk.engine.embryo.data.tables import any_recorded, holds, numbers_of

# Statuses that no file has: looking back gives the first, and a choice among several retrievals the second.
NOT_AT_THAT_STAGE = "not at that stage"  # as written
NOT_KNOWN_FROZEN = "not known frozen"  # as written
_SAYS_PGT_M = r"\b(?:pgt|dgp)[ -]?(?:a ?[+/] ?)?m\b|monogen"
_PGT_A_RESULTS = ("euploid", "mosaic", "aneuploid", NO_RESULT)


class Effect(IntEnum):
    """What a reason does to an embryo's place in the order."""

    NONE = 0
    LAST = 1  # ranked after the others, or excluded if the lab says so
    ON_HOLD = 2
    EXCLUDED = 3


@dataclass(frozen=True)
class Reason:
    """Why an embryo is excluded, on hold or placed last."""

    words: str
    effect: Effect
    fields: tuple[str, ...]  # the cells that say so


_PGT_A = ("pgt", "mosaic_level", "pgt_words")
_PGT_M = ("pgt_m", "pgt_m_words")
_FATE = ("status", "arrested", "discard_date")
_FERTILISATION = ("fertilisation", "pronuclei")

AFFECTED = Reason(tr("affected on PGT"), Effect.EXCLUDED, _PGT_M)
ANEUPLOID = Reason(tr("aneuploid on PGT"), Effect.EXCLUDED, _PGT_A)
TRANSFERRED = Reason(tr("already transferred"), Effect.EXCLUDED, _FATE)
IMMATURE = Reason(tr("immature oocyte"), Effect.EXCLUDED, ("maturity", *_FERTILISATION))
UNFERTILISED = Reason(tr("not fertilised"), Effect.EXCLUDED, _FERTILISATION)
THREE_PN = Reason(tr("3PN or more"), Effect.EXCLUDED, _FERTILISATION)
ARRESTED = Reason(tr("arrested"), Effect.EXCLUDED, _FATE)
DISCARDED = Reason(tr("discarded"), Effect.EXCLUDED, _FATE)
LOST = Reason(tr("lost at warming"), Effect.EXCLUDED, _FATE)
BEHIND = Reason(tr("not seen at that stage on that day"), Effect.EXCLUDED, _FATE)
UNACCOUNTED = Reason(tr("not recorded as frozen"), Effect.EXCLUDED, _FATE)
MOSAIC_NOT_RANKED = Reason(tr("mosaic, which this lab does not rank"), Effect.EXCLUDED, _PGT_A)
CARRIES = Reason(tr("a carrier on PGT-M, which is harmless only if the condition is recessive"), Effect.ON_HOLD, _PGT_M)
AWAITED = Reason(tr("awaiting its PGT result"), Effect.ON_HOLD, ("pgt", "biopsied", "biopsy_date"))
NOT_CLEARED = Reason(tr("no PGT-M result says that it is unaffected"), Effect.ON_HOLD, _PGT_M)
HELD = Reason(tr("the lab's record says that it is not to be transferred"), Effect.ON_HOLD, ("held", "transferable"))
ONE_PN = Reason(tr("1PN"), Effect.ON_HOLD, _FERTILISATION)
NO_PN = Reason(tr("0PN, though it developed"), Effect.ON_HOLD, _FERTILISATION)
GRADE_D = Reason(tr("grade D inner cell mass or trophectoderm"), Effect.ON_HOLD, ("gardner", *BLASTOCYST))
NOT_GRADED = Reason(tr("not graded"), Effect.ON_HOLD, ())
HIGH_MOSAIC = Reason(tr("high mosaic"), Effect.LAST, _PGT_A)
MOSAIC = Reason(tr("mosaic"), Effect.LAST, _PGT_A)
ABNORMAL = (GRADE_D, NO_PN, ONE_PN, THREE_PN, UNFERTILISED, IMMATURE, AFFECTED)
ORDINARY_HOLDS = (AWAITED, NOT_CLEARED, NOT_GRADED)  # which typing in a result or a grade is meant to end


def _by_its_own_cells(embryos: pd.DataFrame) -> dict[Reason, Flags]:
    pronuclei = numbers_of(embryos, "pronuclei")
    mosaic = holds(embryos, "pgt", "mosaic")
    return {
        AFFECTED: holds(embryos, "pgt_m", "affected") | holds(embryos, "pgt", "affected"),
        ANEUPLOID: holds(embryos, "pgt", "aneuploid"),
        TRANSFERRED: holds(embryos, "status", "transferred"),
        IMMATURE: immature(embryos),
        UNFERTILISED: unfertilised(embryos),
        THREE_PN: pronuclei > 2,
        ARRESTED: holds(embryos, "status", "arrested") | holds(embryos, "arrested", YES),
        DISCARDED: holds(embryos, "status", "discarded") | any_recorded(embryos, ["discard_date"]),
        LOST: holds(embryos, "status", LOST_AT_WARMING),
        BEHIND: holds(embryos, "status", NOT_AT_THAT_STAGE),
        UNACCOUNTED: holds(embryos, "status", NOT_KNOWN_FROZEN),
        CARRIES: holds(embryos, "pgt_m", CARRIER),
        HELD: holds(embryos, "held", YES) | holds(embryos, "transferable", NO),
        ONE_PN: pronuclei == 1,
        NO_PN: pronuclei == 0,
        GRADE_D: holds(embryos, "icm", "D") | holds(embryos, "te", "D"),
        HIGH_MOSAIC: mosaic & holds(embryos, "mosaic_level", "high"),
        MOSAIC: mosaic,
    }


@cache
def effect_of(name: str, value: object) -> Effect:
    """What one cell would do to an embryo, whatever else is recorded."""
    if value is None:
        return Effect.NONE
    reasons = _by_its_own_cells(pd.DataFrame({name: [value]}))
    return max((reason.effect for reason, which in reasons.items() if which[0]), default=Effect.NONE)


def needs_pgt_m(record: Record) -> Flags:
    """The PGT-M cycles, and their patients' other cycles, since it is the couple who carry the condition."""
    retrievals = record.retrievals
    embryos = record.embryos
    found = holds(retrievals, "pgt_m_planned", YES).copy()
    if "indication" in retrievals:
        found |= retrievals["indication"].str.contains(_SAYS_PGT_M, case=False, na=False).to_numpy()
    # A lab that has the column writes "untested" in all its other cycles, so that is no sign of one.
    tested = any_recorded(embryos, ["pgt_m"]) & ~holds(embryos, "pgt_m", "untested")
    found[record.retrieval_of_embryo[tested | holds(embryos, "pgt", "affected")]] = True
    if found.any() and "patient_id" in retrievals:
        found |= holds(retrievals, "patient_id", *retrievals["patient_id"][found].dropna())
    return found


def cycle_alone(record: Record, cycle_id: str) -> Record:
    """One cycle, which still knows if another of its patient's shows that she needs PGT-M."""
    cycle = record.cycle(cycle_id)
    if needs_pgt_m(record)[record.cycle_ids.get_loc(cycle_id)] and not needs_pgt_m(cycle)[0]:
        return replace(cycle, retrievals=cycle.retrievals.assign(pgt_m_planned=YES))
    return cycle


class Eligibility:
    """Whether each embryo of a record may be proposed, and if not why. Arrays are in the record's order."""

    def __init__(self, record: Record, rank_mosaics: bool = True) -> None:
        self._record = record
        self._embryos = record.embryos
        found = _by_its_own_cells(record.embryos)
        found[MOSAIC_NOT_RANKED] = found[MOSAIC] & (not rank_mosaics)
        found[AWAITED] = self._awaits_a_result()
        found[NOT_CLEARED] = self._of_its_retrieval(needs_pgt_m(record)) & ~self.has_pgt_m_clearance & ~found[CARRIES]
        found[NOT_GRADED] = ~self._observed()
        # The gravest first, which is the one that is given.
        self.reasons = dict(sorted(found.items(), key=lambda each: -each[0].effect))
        self.effect = np.max([int(reason.effect) * which for reason, which in found.items()], axis=0)
        self.excluded: Flags = self.effect == Effect.EXCLUDED
        self.on_hold: Flags = self.effect == Effect.ON_HOLD
        self.candidate: Flags = self.effect < Effect.ON_HOLD

    @cached_property
    def why(self) -> np.ndarray:
        """The reason that each embryo is no candidate, or None."""
        found = np.full(len(self.effect), None, object)
        for reason, which in reversed(self.reasons.items()):
            found[which & ~self.candidate] = reason
        return found

    def holds_on(self, row: int) -> list[Reason]:
        """All of them, since someone who overrides one must see the others."""
        return [reason for reason, which in self.reasons.items() if which[row] and reason.effect == Effect.ON_HOLD]

    @cached_property
    def precedence(self) -> Ints:
        """Before any chance, with 0 first: euploid; untested; then mosaics of a low, an unknown and a high level."""
        embryos = self._embryos
        mosaic = self.reasons[MOSAIC]
        kinds = [holds(embryos, "pgt", "euploid"), ~mosaic, holds(embryos, "mosaic_level", "low")]
        return np.select([*kinds, ~self.reasons[HIGH_MOSAIC]], range(4), 4)

    @cached_property
    def has_pgt_m_clearance(self) -> Flags:
        return holds(self._embryos, "pgt_m", "unaffected", HARMLESS_CARRIER)

    @cached_property
    def has_pgt_a_result(self) -> Flags:
        return holds(self._embryos, "pgt", *_PGT_A_RESULTS)

    def _in_its_cycle(self, flags: Flags) -> Flags:
        return in_any_of_its_group(flags, self._record.retrieval_of_embryo)

    def _of_its_retrieval(self, flags: Flags) -> Flags:
        return flags[self._record.retrieval_of_embryo]

    def _awaits_a_result(self) -> Flags:
        embryos = self._embryos
        biopsied = holds(embryos, "biopsied", YES) | any_recorded(embryos, ["biopsy_date"])
        pending = holds(embryos, "pgt", "pending")
        for_pgt_m_alone = self.has_pgt_m_clearance & ~self._in_its_cycle(self.has_pgt_a_result | pending)
        # In a PGT cycle of which nothing more is said, every embryo is waiting.
        is_told = self._in_its_cycle(any_recorded(embryos, ["pgt", "pgt_m", "biopsied", "biopsy_date"]))
        planned = self._of_its_retrieval(holds(self._record.retrievals, "pgt_planned", YES)) & ~is_told
        return pending | planned | (biopsied & ~self.has_pgt_a_result & ~for_pgt_m_alone)

    def _observed(self) -> Flags:
        """Seen to develop: graded in any way, or grown far enough to be tested."""
        fields = self._record.fields.values()
        grades = {field.name for field in fields if field.role is Role.FEATURE and grades_an_embryo(field)}
        tested = self.has_pgt_a_result | self.has_pgt_m_clearance
        return any_recorded(self._embryos, grades - set(BEFORE_CLEAVAGE)) | tested
