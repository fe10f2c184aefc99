"""Whether a model can give an embryo a chance, and if not, why. This is decided here and nowhere else."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from enum import Enum

import numpy as np
import pandas as pd

from reprodesk.engine.core.arrays import Flags, Floats, looked_up
from reprodesk.engine.core.fields import band_of
from reprodesk.engine.core.language import tr
from reprodesk.engine.core.text import listed
from reprodesk.engine.embryo.data.features import (
    EARLIER_LOOKS,
    EUPLOID,
    FINAL_GRADES,
    FROM_TIMINGS,
    STAGE_NAMES,
    VENDORS_SCORES,
    grades_an_embryo,
    is_graded_blastocyst,
    shown_value,
)
from reprodesk.engine.embryo.data.fields import EMBRYO, FIELDS, YES
from reprodesk.engine.embryo.data.tables import any_recorded, column, holds, numbers_of
from reprodesk.engine.embryo.model import grade_order, kinds, priors
from reprodesk.engine.embryo.model.gaps import TIE, with_early_letters
from reprodesk.engine.embryo.model.trained import Model
from reprodesk.engine.learners.linear import Linear

_LEAST_OF_A_KIND = 30  # transferred euploid embryos, or untested ones among more euploid
_BIOPSIES_FOR_EITHER_KIND = 100  # with these, the chance of each kind follows from the other's
_YEARS_BEYOND_TRAINING = 3  # the chance falls too steeply with age to be carried further
_SKEWED = ("amh", "estradiol", "estradiol_transfer")  # ordinary patients have several times the usual level
_TIMES_THE_HIGHEST = 3
_AVERAGE_AGES = (32, 38)  # those for which a lab's average can stand, if the model has not learned age
_OLDER_MODEL = tr("this older model may rate a worse grade above a better one. Train it again.")


class NoChance(Enum):
    """The reasons for which an embryo is given no chance."""

    FAILED_CHECK = "failed_check"
    NO_GRADES_LEARNED = "no_grades_learned"
    OTHER_STAGE = "other_stage"
    NOT_GRADED = "not_graded"
    UNLIKE_EMBRYO = "unlike_embryo"
    AGAINST_THE_GRADE = "against_the_grade"
    DAY_NOT_LEARNED = "day_not_learned"
    PGT_RESULT = "pgt_result"
    NO_AGE = "no_age"
    AGE_NOT_LEARNED = "age_not_learned"
    UNLIKE_CYCLE = "unlike_cycle"


@dataclass(frozen=True, eq=False)
class _Objection:
    reason: NoChance
    applies: Flags
    words: Callable[[int], str]  # for a row: the reason, and what would mend it
    leaves_order: Flags | bool  # where only the level of the chance is unknown


class Support:
    """The decision for each of some embryos, given as rows with their derived columns.

    A model without grades learned from whole transfers, so it answers only if the question is `of_transfers`.
    """

    def __init__(self, model: Model, rows: pd.DataFrame, of_transfers: bool = False) -> None:
        self.excess = _excess(model, rows)
        objections = [  # the first that applies is the one given
            *_of_the_model(model, rows),
            *_of_grades(model, rows, of_transfers),
            *_of_kinds(model, rows),
            *_of_embryo_values(model, rows),
            *_of_the_order(model, rows, self.excess),
            *_of_pgt(model, rows),
            *_of_age(model, rows),
            *_of_cycle_values(model, rows),
        ]
        self._objections = [each for each in objections if each.applies.any()]
        self.withheld = np.full(len(rows), None, object)
        self.comparable = np.ones(len(rows), bool)
        for objection in reversed(self._objections):
            self.withheld[objection.applies] = objection.reason
            self.comparable &= ~objection.applies | objection.leaves_order
        self.has_ploidy_chance = pd.isna(self.withheld) & _like_those_biopsied(model, rows)

    def why(self, row: int) -> str:
        """Empty for an embryo that has a chance."""
        first = next((each for each in self._objections if each.applies[row]), None)
        return tr("No chance is given: {why}", why=first.words(row)) if first else ""


def objections_to_women(model: Model, women: pd.DataFrame) -> dict[int, str]:
    """By row, why it could give no chance to an ordinary untested embryo of hers, before there is any."""
    found: dict[int, str] = {}
    for objections in (_of_the_model, _of_pgt, _of_age, _of_cycle_values):
        for each in objections(model, women):
            found |= {row: each.words(row) for row in np.flatnonzero(each.applies).tolist() if row not in found}
    return found


def _like_those_biopsied(model: Model, rows: pd.DataFrame) -> Flags:
    """The graded blastocysts with no result, at an age that the lab's biopsies reach."""
    if not model.card.biopsy_ages or "age" not in model.fields:
        return np.zeros(len(rows), bool)
    youngest, oldest = model.card.biopsy_ages
    age = np.fmax(numbers_of(rows, "age"), priors.PRIME_AGE)
    within = (age >= youngest - _YEARS_BEYOND_TRAINING) & (age <= oldest + _YEARS_BEYOND_TRAINING)
    return within & is_graded_blastocyst(rows) & ~holds(rows, "pgt", "euploid", "aneuploid", "mosaic")


def _no_level(reason: NoChance, applies: Flags, words: str) -> _Objection:
    return _Objection(reason, applies, lambda _: words, leaves_order=True)


def _no_order(reason: NoChance, applies: Flags, words: str) -> _Objection:
    return _Objection(reason, applies, lambda _: words, leaves_order=False)


def _unlike(model: Model, rows: pd.DataFrame, name: str, applies: Flags, leaves_order: Flags | bool) -> _Objection:
    field = model.fields.get(name) or FIELDS[name]

    def words(row: int) -> str:
        is_donors = name == "age" and rows["donated"].iloc[row] == YES
        return tr(
            "the model saw too few transfers like this one ({label}: {value}). Check the value, or train again "
            "once there are more.",
            label=FIELDS["donor_age"].label if is_donors else field.label,
            value=shown_value(field, rows[name].iloc[row], column(rows, band_of(name)).iloc[row]),
        )

    reason = NoChance.UNLIKE_EMBRYO if field.level == EMBRYO else NoChance.UNLIKE_CYCLE
    return _Objection(reason, applies, words, leaves_order)


def _of_the_model(model: Model, rows: pd.DataFrame) -> Iterator[_Objection]:
    everyone = np.ones(len(rows), bool)
    viability = model.fit.viability
    if model.verdict and model.verdict.unfit:
        words = tr("the model failed its check. See the evidence, and train another.")
        yield _no_order(NoChance.FAILED_CHECK, everyone, words)
    is_unchecked = not (model.fit.conventions.keeps_grade_order or isinstance(viability.learner, Linear))
    if is_unchecked and any(map(grade_order.is_ordered, viability.encoder.names)):
        yield _no_order(NoChance.AGAINST_THE_GRADE, everyone, _OLDER_MODEL)


def _of_grades(model: Model, rows: pd.DataFrame, of_transfers: bool) -> Iterator[_Objection]:
    if stages := model.card.stages:
        words = tr(
            "the model was trained on {stages} only. Train it with transfers at this stage too.",
            stages=listed(STAGE_NAMES[stage] for stage in stages),
        )
        yield _no_order(NoChance.OTHER_STAGE, any_recorded(rows, ["stage"]) & ~holds(rows, "stage", *stages), words)
    grades = [name for name, field in model.fields.items() if grades_an_embryo(field)]
    ungraded = ~_is_graded(rows, grades, model.card.unused.get("blastocyst", []))
    if grades:
        words = tr("the embryo has none of the grades that the model uses at its stage. Record them.")
        yield _no_order(NoChance.NOT_GRADED, ungraded, words)
    elif not of_transfers:
        words = tr("the model was trained without embryo grades. Train it on data that has them.")
        yield _no_order(NoChance.NO_GRADES_LEARNED, ungraded, words)


def _is_graded(rows: pd.DataFrame, grades: list[str], unused_in_blastocysts: list[str]) -> Flags:
    """Where a model has grades of morphology, a timing cannot stand in for them, nor day 3 for a blastocyst's."""
    final = [name for name in grades if name in (*FINAL_GRADES, *VENDORS_SCORES)]
    of_blastocysts = [name for name in final if name not in unused_in_blastocysts]
    of_others = final + [name for name in grades if name in EARLIER_LOOKS]
    return np.where(
        holds(rows, "stage", "blastocyst"),
        any_recorded(rows, of_blastocysts or grades),
        any_recorded(rows, of_others or grades),
    )


def _outgrown(model: Model, rows: pd.DataFrame, name: str) -> Flags:
    """Where the field hardly counts, and so cannot make an embryo unlike the others."""
    is_discounted = name in EARLIER_LOOKS and model.fit.conventions.earlier_looks < 1
    return is_graded_blastocyst(rows) if is_discounted else np.zeros(len(rows), bool)


def _of_kinds(model: Model, rows: pd.DataFrame) -> Iterator[_Objection]:
    """A grade, a day or a stage of expansion that was never transferred. Only the poorest lose their order too."""
    learned = {name: seen for name, seen in model.kinds.items() if name in model.fields or name in ("day", "expansion")}
    for name, seen in ({"expansion": [kinds.FULL]} | learned).items():
        if name not in rows:
            continue
        kind = kinds.kind_of(name, rows[name].values)
        unseen = pd.notna(kind) & np.isnan(looked_up(kind, dict.fromkeys(seen, 0)))
        if unseen.any():
            is_better = priors.worth(name, kind) > priors.worth(name, seen).min()
            yield _unlike(model, rows, name, unseen & ~_outgrown(model, rows, name), leaves_order=is_better)


def _of_embryo_values(model: Model, rows: pd.DataFrame) -> Iterator[_Objection]:
    """A number far from those transferred, or a grade in a word that the model did not learn."""
    for term in model.fit.viability.encoder.terms:
        if (
            term.name in kinds.FIELDS_OF_A_KIND
            or term.name in FROM_TIMINGS  # the timings themselves are checked
            or term.name not in rows
            or not grades_an_embryo(model.fields[term.name])
        ):
            continue
        values = np.asarray(rows[term.name].values)
        positions = term.positions(values)
        unknown_word = np.isnan(positions) & pd.notna(values)
        unlike = term.far_outside(positions) | unknown_word
        if unlike.any():
            is_better = grade_order.is_towards_the_best(term, positions)
            yield _unlike(model, rows, term.name, unlike & ~_outgrown(model, rows, term.name), leaves_order=is_better)


def _excess(model: Model, rows: pd.DataFrame) -> Floats:
    """The log-odds by which the model puts each embryo above a better one. Only formats 1 and 2 can have any."""
    module, conventions = model.fit.viability, model.fit.conventions
    encoder, learner = module.encoder, module.learner
    if conventions.keeps_grade_order or not isinstance(learner, Linear):
        return np.zeros(len(rows))
    design = conventions.design(encoder, rows, module.training_fill)
    for_no_letters = learner.output(design) - learner.output(with_early_letters(encoder, rows, design))
    return grade_order.excess(encoder, learner, encoder.positions(rows)) + for_no_letters.clip(0)


def _of_the_order(model: Model, rows: pd.DataFrame, excess: Floats) -> Iterator[_Objection]:
    """Both of these are corrected for in the order, but not well enough for a figure."""
    yield _no_level(NoChance.AGAINST_THE_GRADE, excess > TIE, _OLDER_MODEL)
    if "day" not in model.kinds:
        words = tr("the model has not learned what a day after the fifth costs. Train it on data with the days.")
        yield _no_level(NoChance.DAY_NOT_LEARNED, numbers_of(rows, "day") > 5, words)


def _of_pgt(model: Model, rows: pd.DataFrame) -> Iterator[_Objection]:
    """A PGT result changes the chance, so one is given only for kinds that the model saw enough of."""
    card = model.card
    euploid = holds(rows, "pgt", "euploid")
    knows_both = card.biopsies >= _BIOPSIES_FOR_EITHER_KIND
    if card.euploid < _LEAST_OF_A_KIND and not knows_both:
        words = tr(
            "the model saw too few transfers of euploid embryos. Train it again once there are {least}.",
            least=_LEAST_OF_A_KIND,
        )
        yield _no_level(NoChance.PGT_RESULT, euploid, words)
    words = tr("the model gives none for a mosaic embryo, whose chance depends on more than the lab records.")
    yield _no_level(NoChance.PGT_RESULT, holds(rows, "pgt", "mosaic"), words)
    words = tr("the model does not learn the chance of an embryo with this PGT result.")
    yield _no_level(NoChance.PGT_RESULT, holds(rows, "pgt", "aneuploid", "affected"), words)
    if card.embryos - card.euploid < min(card.euploid, _LEAST_OF_A_KIND) and not knows_both:
        words = tr(
            "the model saw too few transfers of untested embryos. Train it again once there are {least}.",
            least=_LEAST_OF_A_KIND,
        )
        yield _no_level(NoChance.PGT_RESULT, ~euploid, words)


def _of_age(model: Model, rows: pd.DataFrame) -> Iterator[_Objection]:
    age, donated = numbers_of(rows, "age"), holds(rows, "donated", YES)
    too_old_to_carry = numbers_of(rows, "own_age") > (model.card.oldest_woman or np.inf) + _YEARS_BEYOND_TRAINING
    words = tr("the model saw too few transfers to women of her age. Check it, or train again once there are more.")
    yield _no_level(NoChance.UNLIKE_CYCLE, donated & too_old_to_carry, words)
    term = next((each for each in model.fit.receptivity.encoder.terms if each.name == "age"), None)
    if term is None:
        youngest, oldest = _AVERAGE_AGES
        unusual = np.where(donated, "donated" not in model.fields, (age < youngest) | (age > oldest))
        words = tr("the model has not learned age, and this one is far from average. Train it on data with ages.")
        yield _no_level(NoChance.AGE_NOT_LEARNED, unusual, words)
        return
    yield _no_level(NoChance.NO_AGE, np.isnan(age) & ~donated, tr("the patient's age is not recorded. Enter it."))
    if model.fit.conventions.donor_age is None:
        yield _no_level(NoChance.NO_AGE, np.isnan(age) & donated, tr("the donor's age is not recorded. Enter it."))
    too_old = age > max(term.seen, default=np.inf) + _YEARS_BEYOND_TRAINING
    too_young = term.far_outside(np.maximum(age, priors.PRIME_AGE))
    yield _unlike(model, rows, "age", too_old | too_young, leaves_order=True)


def _of_cycle_values(model: Model, rows: pd.DataFrame) -> Iterator[_Objection]:
    """A rare word is no objection: it counts as average, exactly as the rare words did in training."""
    for term in model.fit.receptivity.encoder.terms:
        if term.seen and term.name not in ("age", *EUPLOID):
            values = numbers_of(rows, term.name)
            unlike = term.far_outside(values)
            if term.name in _SKEWED:
                unlike &= (values < min(term.seen)) | (values > _TIMES_THE_HIGHEST * max(term.seen))
            yield _unlike(model, rows, term.name, unlike, leaves_order=True)
