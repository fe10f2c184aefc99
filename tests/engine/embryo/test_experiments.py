from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from sklearn.linear_model import LogisticRegression

from reprodesk.engine.core.jobs import Cancelled, Job
from reprodesk.engine.embryo.data.tables import IN_TRANSFER
from reprodesk.engine.embryo.model.published_em import Effort
from reprodesk.engine.embryo.model.training_set import training_set_of
from reprodesk.engine.embryo.paper import experiments
from reprodesk.engine.embryo.paper.baselines import PESSIMISTIC, PROPORTIONS, SIMPLE_EM, fit_baseline
from reprodesk.engine.embryo.paper.experiments import Experiments, Setting
from reprodesk.engine.embryo.study import STUDY
from tests.clinics import clinic
from tests.records import cycles_of, record_from, record_of


def baseline_chances(view):
    examples = training_set_of(clinic(500))
    fitted = fit_baseline(examples, [examples.fields["cells_d3"]], view, "logistic", Effort(1, 100), 0, Job())
    return examples, fitted.chances(examples.embryos)


def test_the_pessimistic_baseline_is_a_plain_classifier_with_unknown_fates_as_failures():
    examples, chances = baseline_chances(PESSIMISTIC)
    rows = examples.siblings
    implanted = (rows["transferred"] == "yes") & (rows["n_implanted"] == rows["n_transferred"])
    cells = (rows[["cells_d3"]] - rows["cells_d3"].mean()) / rows["cells_d3"].std(ddof=0)
    assert chances == pytest.approx(
        LogisticRegression(tol=1e-9).fit(cells, implanted).predict_proba(cells)[: len(chances), 1], abs=1e-4
    )


def test_only_label_proportions_account_for_all_the_sacs():
    examples, chances = baseline_chances(PROPORTIONS)
    sacs = examples.cycles["n_implanted"].sum()
    assert chances.sum() == pytest.approx(sacs, rel=0.02)
    assert baseline_chances(SIMPLE_EM)[1].sum() < 0.9 * sacs


def test_a_cancelled_run_resumes_and_one_methods_failure_spares_the_rest(monkeypatch):
    record = replace(
        clinic(90), embryos=clinic(90).embryos[[IN_TRANSFER, "cycle_id", "embryo_id", "transferred", "cells_d3"]]
    )
    run, done, job, real = Experiments(record, Setting("Brief", 1, Effort(1, 2))), {}, Job(), experiments.run_trial

    def trial(record, test, method, *rest):
        if method.classifier == "forest":
            raise FloatingPointError
        return real(record, test, method, *rest)

    monkeypatch.setattr(experiments, "run_trial", trial)
    with pytest.raises(Cancelled):
        run.run({}, lambda key, outcome: (done.update({key: outcome}), len(done) == 4 and job.cancel()), job)
    kept, again = [key for key, outcome in done.items() if isinstance(outcome, list)], []
    run.run(dict(done), lambda key, outcome: (done.update({key: outcome}), again.append(key)), Job())
    assert kept and not set(kept) & set(again)

    rows = run.section(done).listings[0].to_records()
    assert len(rows) == 13 and rows[-1]["Method"] == "Anchored"
    for row in rows:
        failed = row["Classifier"] == "Random forest"
        assert row["Folds"].startswith("0 of 5; 5 failed" if failed else "5 of 5")
        assert np.isnan(row["AUC"]) == failed


def test_trials_are_run_again_once_two_patients_turn_out_to_be_one():
    lab = clinic(90)
    apart = cycles_of(lab).assign(patient_id=lambda cycles: cycles["cycle_id"])
    first, second = lab.transfers["cycle_id"].iloc[lab.with_outcome].unique()[:2]
    together = apart.replace({"patient_id": {second: first}})
    before, after = (STUDY.experiments(record_from(each, lab.embryos), "quick").trials for each in (apart, together))
    assert before and not before.keys() & after.keys()


def test_a_new_cycle_with_no_outcome_does_not_undo_the_trials():
    lab, today = clinic(90), record_of("cycle_id, amh, embryo_id, z_score\n0,2,1,Z1")
    later = record_from(
        *(pd.concat(pair) for pair in ((cycles_of(lab), cycles_of(today)), (lab.embryos, today.embryos)))
    )
    before, after, other = (
        STUDY.experiments(replace(each, simulated=True), "quick").remaining({}) for each in (lab, later, clinic(91))
    )
    assert before == after != other
