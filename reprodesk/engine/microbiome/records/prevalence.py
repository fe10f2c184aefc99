"""The prevalence that staff have set, which the workspace keeps for each diagnosis."""

from reprodesk.engine.microbiome.data.cohort import Cohort
from reprodesk.engine.microbiome.model.trained import Model
from reprodesk.engine.microbiome.records.updating import BETWEEN_CONDITIONS
from reprodesk.engine.study.store import Store

_KIND = "prevalence"


def prevalence_for(store: Store[Cohort, Model], model: Model) -> float:
    """Until one is set for its diagnosis, the share of cases that the model learned from."""
    return store.stored.record(_KIND, _diagnosis_of(model)) or model.scorer.base_rate


def keep_prevalence(store: Store[Cohort, Model], model: Model, prevalence: float) -> None:
    store.stored.put_record(_KIND, _diagnosis_of(model), prevalence)


def _diagnosis_of(model: Model) -> str:
    """In the words of the first import, to which later ones may have added their own."""
    return model.card.condition.partition(BETWEEN_CONDITIONS)[0]
