"""New patients who, taken together, are not of the population that the model learned from."""

import numpy as np
import pandas as pd
import pytest

from reprodesk.engine.core.jobs import Job
from reprodesk.engine.microbiome.data.demo import simulated_cohort
from reprodesk.engine.microbiome.scoring.population import drift
from reprodesk.engine.microbiome.scoring.scores import score
from reprodesk.engine.microbiome.study import STUDY
from tests.engine.microbiome.cohorts import cohort_of, listed_cohort, sequenced, trained, with_signal


@pytest.fixture(scope="module", params=["ridge", "forest"])
def model(request):
    return with_signal(trained(listed_cohort(sequenced(effect=2.5)), request.param))


def from_elsewhere(patients):
    """The commonest taxa are as usual, so no sample is strange alone. Forty rare ones are far commoner."""
    table = sequenced(patients, effect=2.5, seed=1)
    rare = [f"Taxon {number}" for number in range(40, 80)]
    table[rare] = 30 * table[rare] + 30
    return table


def reasons(model, table):
    return score(model, listed_cohort(table), Job()).table["reason"].tolist()


def test_patients_of_another_population_get_no_figure(model):
    scores = score(model, listed_cohort(from_elsewhere(12).drop(columns="diagnosis")), Job())
    assert set(scores.table["reason"]) == {"other_population"}
    assert scores.table["chance"].isna().all()


@pytest.mark.parametrize("rows", [slice(None), slice(0, None, 2), slice(1, None, 2)], ids=["all", "cases", "controls"])
def test_the_models_own_population_is_scored_whatever_its_share_of_cases(model, rows):
    assert set(reasons(model, sequenced(20, effect=2.5, seed=1)[rows])) == {""}


def test_training_patients_neither_hide_the_difference_nor_lose_their_scores(model):
    both = pd.concat([sequenced(effect=2.5), from_elsewhere(12)], ignore_index=True)
    assert reasons(model, both) == [""] * 60 + ["other_population"] * 12


def test_an_outside_test_still_measures_what_the_difference_costs(model):
    figures = STUDY.check_saved(listed_cohort(from_elsewhere(30)), model, Job()).figures
    assert figures["cases"] + figures["controls"] == 30


@pytest.mark.parametrize(("size", "shift"), [(5, 0.0), (5, 3.0), (40, 1.0)])
def test_drift_is_the_squared_shift_in_standard_deviations_for_a_group_of_any_size(size, shift):
    rng = np.random.default_rng(0)
    usual = np.tile([[-2.0], [2.0]], 20_000)
    assert drift(rng.normal(shift, 2, (size, 20_000)), usual) == pytest.approx((shift / 2) ** 2, abs=0.06)


def test_a_few_of_the_labs_own_new_patients_do_not_hide_another_population():
    own = STUDY.demo()
    others = simulated_cohort(seed=1, effect=2).flat.assign(diagnosis=None)
    others[["sample_id", "patient_id"]] = "OUT " + others[["sample_id", "patient_id"]]
    table = score(with_signal(trained(own)), cohort_of(pd.concat([own.flat, others], ignore_index=True)), Job()).table
    assert table.loc[table["patient_id"].str.startswith("OUT"), "chance"].isna().tolist() == [True] * 21
