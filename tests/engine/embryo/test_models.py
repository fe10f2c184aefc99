"""What every method must satisfy."""

import io
import json
import zipfile
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
import shap

from reprodesk.engine.core.errors import Refusal
from reprodesk.engine.core.jobs import Cancelled, Job
from reprodesk.engine.embryo.model.trained import METHODS, Model
from reprodesk.engine.embryo.model.training import train
from reprodesk.engine.embryo.ranking.explanation import explain
from reprodesk.engine.embryo.ranking.order import rank
from reprodesk.engine.embryo.ranking.prediction import predict
from tests.clinics import clinic, trained
from tests.records import cycles_of, record_from

every_method = pytest.mark.parametrize("method", METHODS)


def with_gaps(record):
    rng, embryos = np.random.default_rng(0), record.embryos.copy()
    for name in ("cells_d3", "asebir", "symmetric_d3"):
        embryos[name] = embryos[name].mask(rng.random(len(embryos)) < 0.2)
    return replace(record, embryos=embryos)


@every_method
def test_waterfalls_add_up_to_the_chance_and_to_the_gap_between_two(method):
    ranking = rank(trained(method), with_gaps(clinic(14, seed=5)), Job())
    for _, cycle in ranking.table.groupby("cycle_id"):
        first = cycle.index[0]
        for row, chance in cycle["chance"].items():
            alone, compared = explain(ranking, row), explain(ranking, row, first)
            assert alone.base + sum(each.shap for each in alone.contributions) == pytest.approx(chance, abs=1e-9)
            assert sum(each.shap for each in compared.contributions) == pytest.approx(
                chance - cycle["chance"][first], abs=1e-9
            )
            assert alone.bars(most=3)[-2].end == pytest.approx(chance, abs=1e-9)


@every_method
def test_a_saved_model_gives_the_same_answers_and_holds_no_identifier(method):
    content = trained(method).to_bytes()
    loaded = Model.from_bytes(content, "model")
    pd.testing.assert_frame_equal(*(rank(each, clinic(14, seed=5), Job()).table for each in (loaded, trained(method))))
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        assert sorted(archive.namelist()) == ["arrays.npz", "manifest.json"]
        assert b"SIM-" not in archive.read("manifest.json")


@every_method
def test_the_same_data_and_seed_give_the_same_model(method):
    assert trained.__wrapped__(method).to_bytes() == trained(method).to_bytes()


@every_method
def test_predictions_sum_to_one_and_agree_with_the_ranking(method):
    record = clinic(60, seed=5)
    predicted = predict(trained(method), record, Job()).set_index("cycle_id")
    assert predicted[["p_none", "p_single", "p_multiple"]].sum(axis=1).tolist() == pytest.approx([1] * len(predicted))
    ranked = rank(trained(method), record, Job()).table.query("transferred == 'yes'")
    implanting = ranked.groupby("cycle_id")["chance"].sum()
    of_several = predicted["p_multiple"] * (predicted["n_transferred"] > 1)  # a single embryo's twins are identical
    assert (1 - predicted["p_none"] + of_several).to_dict() == pytest.approx(implanting.to_dict())


@every_method
def test_training_stops_when_cancelled(method):
    job = Job(lambda _, fraction: fraction is not None and job.cancel())
    with pytest.raises(Cancelled):
        train(clinic(), job, method)


def test_ids_the_choice_and_its_own_outcome_never_move_a_chance():
    record = clinic(30, seed=5)
    record = replace(record, retrievals=record.retrievals.drop(columns="patient_id"))  # so none has a history
    renamed = record.embryos.assign(
        embryo_id=(99 - record.embryos["embryo_id"].astype(int)).astype(str), transferred="no"
    )
    changed = record_from(
        cycles_of(record).assign(n_transferred=0, n_implanted=np.nan, pregnant=None, patient_id="X"), renamed
    )
    before, after = (
        rank(trained(), each, Job()).table[["cycle_id", "rank", "chance", "p_best"]] for each in (record, changed)
    )
    pd.testing.assert_frame_equal(before.reset_index(drop=True), after.reset_index(drop=True))


def test_untransferred_embryos_and_pending_outcomes_teach_nothing():
    record = clinic()
    known = record.of_transfers(record.with_outcome)
    bare = replace(known, embryos=known.embryos.query("transferred == 'yes'").reset_index(drop=True))
    fit = train(bare, Job()).fit
    assert fit.viability.learner.coefficients == pytest.approx(trained().fit.viability.learner.coefficients)
    assert fit.theta == pytest.approx(trained().fit.theta)


@pytest.mark.parametrize(
    "change, said",
    [
        (lambda cycles: cycles.assign(pregnant="no", n_implanted=0), "0 pregnancies"),
        (lambda cycles: cycles.assign(pregnant="yes", n_implanted=1), "0 failures"),
        (lambda cycles: cycles.assign(pregnant=None, n_implanted=cycles["n_implanted"].head(12)), "12 transfers"),
    ],
)
def test_too_little_data_is_refused_with_what_is_needed(change, said):
    with pytest.raises(Refusal, match=f"{said}.*At least 20"):
        train(replace(clinic(), transfers=change(clinic().transfers)), Job())


def repacked(content, change):
    packed = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(content)) as old, zipfile.ZipFile(packed, "w") as new:
        manifest = json.loads(old.read("manifest.json"))
        change(manifest)
        new.writestr("manifest.json", json.dumps(manifest))
        new.writestr("arrays.npz", old.read("arrays.npz"))
    return packed.getvalue()


def test_a_newer_altered_or_cut_model_is_refused():
    content = trained().to_bytes()
    with pytest.raises(Refusal, match="newer ReproDesk"):
        Model.from_bytes(repacked(content, lambda manifest: manifest.update(format=99)), "model")
    altered = repacked(content, lambda manifest: manifest["viability"]["terms"].reverse())
    for damaged in (altered, content[:-40], content[:200] + b"x" * 50 + content[250:], b"", b"cycle_id\n1\n"):
        with pytest.raises(Refusal, match="damaged"):
            Model.from_bytes(damaged, "model")


def test_a_linear_models_shap_values_are_those_of_the_shap_library():
    module = trained().fit.viability
    learner, design = module.learner, module.encoder.design(module.encoder.probes(20))
    masker = shap.maskers.Independent(module.reference[None, :])
    theirs = shap.LinearExplainer((learner.coefficients, learner.intercept), masker).shap_values(design)
    assert learner.shap_values(design, module.reference) == pytest.approx(theirs, abs=1e-12)
