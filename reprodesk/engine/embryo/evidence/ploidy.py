"""How well an embryo's looks and the age of its egg foretell its biopsy's result, for patients held out."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from reprodesk.engine.core.arrays import Flags, Floats, Ints
from reprodesk.engine.core.fields import Field
from reprodesk.engine.core.jobs import Job
from reprodesk.engine.core.language import tr
from reprodesk.engine.embryo.data.courses import women_of
from reprodesk.engine.embryo.data.features import feature_fields, with_derived
from reprodesk.engine.embryo.data.fields import EMBRYO
from reprodesk.engine.embryo.data.record import Record
from reprodesk.engine.embryo.data.tables import holds
from reprodesk.engine.embryo.evidence.held_out import FOLDS, LEAST_PATIENTS
from reprodesk.engine.embryo.model import priors
from reprodesk.engine.embryo.model.gaps import Conventions
from reprodesk.engine.embryo.model.ploidy import chances_from_biopsies_alone
from reprodesk.engine.embryo.model.sides import Side
from reprodesk.engine.embryo.model.training_set import LEAST_RECORDED, biopsied_rows, can_teach_ploidy
from reprodesk.engine.reports import standard_plots as standard
from reprodesk.engine.reports.evidence import Listing, Measure, Section, Value, with_interval
from reprodesk.engine.stats.calibration import brier
from reprodesk.engine.stats.discrimination import auc_with_interval
from reprodesk.engine.stats.intervals import Estimate
from reprodesk.engine.stats.splits import folds_by_group


@dataclass(frozen=True, eq=False)
class HeldOutBiopsies:
    euploid: Flags
    women: Ints
    by_model: Floats
    by_age: Floats

    def auc(self, chances: Floats) -> Estimate:
        return auc_with_interval(self.euploid, chances, self.women)


def held_out_biopsies(record: Record, seed: int, job: Job) -> HeldOutBiopsies | None:
    """It needs no transfer. None if there are too few results."""
    rows = biopsied_rows(record)
    women = np.unique(women_of(record)[record.retrieval_of_embryo[rows]], return_inverse=True)[1]
    euploid = holds(record.embryos, "pgt", "euploid")[rows]
    if not can_teach_ploidy(euploid) or women.max() + 1 < LEAST_PATIENTS:
        return None
    biopsies = with_derived(record.embryo_rows(rows))
    every = feature_fields(record.own_fields)
    of_embryos = [field for field in every.values() if field.level == EMBRYO or field.name == "age"]
    folds = folds_by_group(women, euploid.astype(float), FOLDS, np.random.default_rng(seed))
    by_model, by_age = np.empty((2, len(rows)))
    for fold in range(FOLDS):
        step = job.step(tr("Checking the biopsies"), fold, FOLDS)
        test = folds == fold
        by_model[test] = _chances(of_embryos, biopsies[~test], biopsies[test], step)
        by_age[test] = _chances([every["age"], every["euploid"]], biopsies[~test], biopsies[test], step)
    return HeldOutBiopsies(euploid, women, by_model, by_age)


def _chances(fields: list[Field], training: pd.DataFrame, test: pd.DataFrame, job: Job) -> Floats:
    recorded = [field for field in fields if field.name in training and training[field.name].count() >= LEAST_RECORDED]
    conventions = Conventions.for_ranking(training, priors.SHARE_OF_EARLIER_LOOKS)
    return chances_from_biopsies_alone(
        Side.of(recorded, training, priors.IN_EACH_PART, conventions), training, test, job
    )


def ploidy_section(held: HeldOutBiopsies) -> Section:
    chances = {tr("Embryo and age"): held.by_model, tr("Age only"): held.by_age}
    sentence = tr(
        "In {count:,} biopsies, the AUC for being euploid is {both}, and {age} from age alone. Each patient was held "
        "out in turn, and only the other patients' biopsies taught. Looks cannot replace a biopsy.",
        count=len(held.euploid),
        both=held.auc(held.by_model).text(),
        age=held.auc(held.by_age).text(),
    )
    plots = [
        standard.roc_plot(held.euploid, chances, held.women, tr("Euploid##embryos"), tr("Not euploid")),
        standard.calibration_plot(held.euploid, {tr("Embryo and age"): held.by_model}, held.women, tr("share euploid")),
    ]
    rows: list[list[Value]] = [
        [name, *held.auc(each), brier(held.euploid, each, held.women).value] for name, each in chances.items()
    ]
    measures = [Measure(tr("Predicted from")), *with_interval("AUC", ".3f", standard.AUC)]
    measures.append(Measure(tr("Brier score"), ".4f", standard.BRIER))
    note = tr("A mosaic result counts as not euploid.")
    return Section(tr("Ploidy"), sentence, plots, [Listing(tr("Being euploid"), measures, rows, note)])
