"""Whether a model can give an embryo a chance, and if not, why. This is decided here and nowhere else."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from enum import Enum

import numpy as np
import pandas as pd

from reprodesk.engine.core.arrays import Flags
from reprodesk.engine.core.fields import band_of
from reprodesk.engine.core.language import tr
from reprodesk.engine.core.text import listed
from reprodesk.engine.embryo.data.features import EUPLOID, STAGE_NAMES, grades_an_embryo
from reprodesk.engine.embryo.data.fields import EMBRYO, YES
from reprodesk.engine.embryo.data.tables import column, holds
from reprodesk.engine.embryo.model.trained import Model

_LEAST_OF_A_KIND = 30  # transferred euploid embryos, or untested ones among more euploid


class NoChance(Enum):
    NO_GRADES_LEARNED = "no_grades_learned"
    OTHER_STAGE = "other_stage"
    NOT_GRADED = "not_graded"
    UNLIKE_EMBRYO = "unlike_embryo"
    PGT_RESULT = "pgt_result"
    NO_AGE = "no_age"
    UNLIKE_CYCLE = "unlike_cycle"


# With any other reason only the level of the chance is unknown, and the model can still order a cycle's embryos.
_NO_ORDER = (NoChance.NO_GRADES_LEARNED, NoChance.OTHER_STAGE, NoChance.NOT_GRADED, NoChance.UNLIKE_EMBRYO)


@dataclass(frozen=True, eq=False)
class _Objection:
    reason: NoChance
    applies: Flags
    words: Callable[[int], str]  # for a row: the reason, and what would mend it


class Support:
    """The decision for each of some embryos, given as rows with their derived columns.

    A model without grades learned from whole transfers, so it answers only if the question is `of_transfers`.
    """

    def __init__(self, model: Model, rows: pd.DataFrame, of_transfers: bool = False) -> None:
        objections = [
            *_of_grades(model, rows, of_transfers),
            *_of_values(model, rows, of_embryo=True),
            *_of_pgt(model, rows),
            *_of_age(model, rows),
            *_of_values(model, rows, of_embryo=False),
        ]
        self._objections = [each for each in objections if each.applies.any()]
        self.withheld = np.full(len(rows), None, object)
        self.comparable = np.ones(len(rows), bool)
        for objection in reversed(self._objections):
            self.withheld[objection.applies] = objection.reason
            if objection.reason in _NO_ORDER:
                self.comparable &= ~objection.applies

    def why(self, row: int) -> str:
        """Empty for an embryo that has a chance."""
        first = next((each for each in self._objections if each.applies[row]), None)
        return tr("No chance is given: {why}", why=first.words(row)) if first else ""


def _for_all(reason: NoChance, applies: Flags | pd.Series, words: str) -> _Objection:
    return _Objection(reason, np.asarray(applies, bool), lambda _: words)


def _of_grades(model: Model, rows: pd.DataFrame, of_transfers: bool) -> Iterator[_Objection]:
    if stages := model.card.stages:
        words = tr(
            "the model was trained on {stages} only. Train it with transfers at this stage too.",
            stages=listed(STAGE_NAMES[stage] for stage in stages),
        )
        yield _for_all(NoChance.OTHER_STAGE, rows["stage"].notna() & ~rows["stage"].isin(stages), words)
    encoder = model.fit.viability.encoder
    grading = [grades_an_embryo(model.fields[name]) for name in encoder.names]
    ungraded = np.isnan(encoder.positions(rows)[:, np.array(grading, bool)]).all(axis=1)
    if any(grading):
        words = tr("the embryo has none of the grades that the model uses. Record them.")
        yield _for_all(NoChance.NOT_GRADED, ungraded, words)
    elif not of_transfers:
        words = tr("the model was trained without embryo grades. Train it on data that has them.")
        yield _for_all(NoChance.NO_GRADES_LEARNED, ungraded, words)


def _of_pgt(model: Model, rows: pd.DataFrame) -> Iterator[_Objection]:
    """A PGT result changes the chance, so one is given only for kinds that the model saw enough of."""
    card = model.card
    euploid = holds(rows, "pgt", "euploid")
    if card.euploid < _LEAST_OF_A_KIND:
        words = tr(
            "the model saw too few transfers of euploid embryos. Train it again once there are {least}.",
            least=_LEAST_OF_A_KIND,
        )
        yield _for_all(NoChance.PGT_RESULT, euploid, words)
    words = tr("the model does not learn the chance of an embryo with this PGT result.")
    yield _for_all(NoChance.PGT_RESULT, holds(rows, "pgt", "mosaic", "aneuploid", "affected"), words)
    if card.embryos - card.euploid < min(card.euploid, _LEAST_OF_A_KIND):
        words = tr(
            "the model saw too few transfers of untested embryos. Train it again once there are {least}.",
            least=_LEAST_OF_A_KIND,
        )
        yield _for_all(NoChance.PGT_RESULT, ~euploid, words)


def _of_age(model: Model, rows: pd.DataFrame) -> Iterator[_Objection]:
    if "age" not in model.fields:
        return
    donated = holds(rows, "donated", YES)
    unknown = rows["age"].isna().to_numpy()
    yield _for_all(NoChance.NO_AGE, unknown & ~donated, tr("the patient's age is not recorded. Enter it."))
    yield _for_all(NoChance.NO_AGE, unknown & donated, tr("the donor's age is not recorded. Enter it."))


def _of_values(model: Model, rows: pd.DataFrame, of_embryo: bool) -> Iterator[_Objection]:
    reason = NoChance.UNLIKE_EMBRYO if of_embryo else NoChance.UNLIKE_CYCLE
    for term in (*model.fit.viability.encoder.terms, *model.fit.receptivity.encoder.terms):
        if term.name in rows and term.name not in EUPLOID and (model.fields[term.name].level == EMBRYO) == of_embryo:
            yield _unlike(reason, term.far_outside(term.positions(rows[term.name])), model, rows, term.name)


def _unlike(reason: NoChance, applies: Flags, model: Model, rows: pd.DataFrame, name: str) -> _Objection:
    def words(row: int) -> str:
        field = model.fields[name]
        return tr(
            "the model saw too few transfers like this one ({label}: {value}). Check the value, or train again "
            "once there are more.",
            label=field.label,
            value=field.show(rows[name].iloc[row], column(rows, band_of(name)).iloc[row]),
        )

    return _Objection(reason, applies, words)
