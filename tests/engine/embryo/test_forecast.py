"""Forecasts, against a simulated lab whose rules are known."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from reprodesk.engine.core.errors import Refusal
from reprodesk.engine.core.jobs import Job
from reprodesk.engine.embryo.model.trained import Model
from reprodesk.engine.embryo.model.training import train
from reprodesk.engine.embryo.model.yields.counting import are_usable
from reprodesk.engine.embryo.outlook import forecast_woman as module_of_woman
from reprodesk.engine.embryo.outlook.forecast import forecast_record
from reprodesk.engine.embryo.outlook.forecast_report import forecast_table
from reprodesk.engine.embryo.outlook.forecast_support import FIGURES, NoForecast
from reprodesk.engine.embryo.outlook.forecast_woman import Earlier, Woman, earlier_retrievals, forecast_woman
from reprodesk.engine.embryo.outlook.per_embryo import BIRTH, PerEmbryo
from tests.clinics import clinic
from tests.records import record_from, record_of
from tests.yielding_lab import QUALITY, RESPONSE, draw_counts, tables, yielding_lab, yielding_model


def table_of(record, model=None):
    return forecast_table(record, forecast_record(model or yielding_model(), record, Job())).set_index("cycle_id")


def reasons_of(found):
    return {name: each.reason for name, each in found.withheld.items()}


def women_alike(size=200_000):
    """Of 38, with an AMH of 1.5: the generator, and their own factors."""
    rng = np.random.default_rng(0)
    return rng, (38, 1.5, rng.normal(0, RESPONSE, size), rng.normal(0, QUALITY, size))


def test_ranges_hold_nine_in_ten_fresh_cases_and_narrow_once_she_has_a_history():
    table, truth = table_of(yielding_lab(1000, 1)).reset_index(), tables(1000, 1)[2]
    given = table["oocytes"].notna()
    assert given.mean() > 0.99
    table, truth = table[given], truth[given]
    for name in ("oocytes", "blastocysts", "usable"):
        held = truth[name].between(table[f"{name}_low"], table[f"{name}_high"]).groupby(table.index % 2).mean()
        assert held.between(0.88, 0.96).all()
        assert table[name].mean() == pytest.approx(truth[name].mean(), rel=0.08)
    first, second = (table["oocytes"] - truth["oocytes"]).abs().groupby(table.index % 2).mean()
    assert second < 0.92 * first
    assert table["p_nothing"].mean() == pytest.approx(truth["nothing"].mean(), abs=0.04)


def test_an_earlier_retrieval_moves_the_forecast_as_it_does_in_truth():
    rng, women = women_alike()
    first, second = draw_counts(rng, *women), draw_counts(rng, *women)
    for oocytes, blastocysts in ((4, 0), (16, 7)):
        alike = (first[0] == oocytes) & (first[1] == blastocysts)
        found = forecast_woman(yielding_model(), Woman(38, 1.5, earlier=(Earlier(oocytes, blastocysts),))).own
        assert found.counts["oocytes"].mean == pytest.approx(second[0][alike].mean(), rel=0.12)
        assert found.counts["blastocysts"].mean == pytest.approx(second[1][alike].mean(), rel=0.2)
        assert found.basis == "Based on age, AMH and an earlier retrieval."


def test_the_chances_allow_for_what_her_retrievals_share(monkeypatch):
    chances, weights = np.array([0.05, 0.45]), np.array([0.4, 0.6])
    known = PerEmbryo(
        np.tile(chances, (2, 1)), np.tile(weights, (2, 1)), np.full(2, 0.1), np.tile(chances, (2, 1)), BIRTH
    )
    monkeypatch.setattr(module_of_woman, "chance_per_embryo", lambda *_: known)
    found = forecast_woman(yielding_model(), Woman(38, 1.5)).own
    rng, women = women_alike()
    retrievals = [draw_counts(rng, *women) for _ in range(3)]
    embryos = np.cumsum([usable for _, _, usable, _ in retrievals], axis=0)
    truth = 1 - ((1 - rng.choice(chances, embryos.shape[1], p=weights)) ** embryos).mean(axis=1)
    assert [each.value for each in found.chances] == pytest.approx(truth, abs=0.03)
    assert all(
        each.value - 0.06 < each.low < each.value - 0.01 < each.value + 0.01 < each.high for each in found.chances
    )
    assert found.nothing.untested == pytest.approx((retrievals[0][2] == 0).mean(), abs=0.04)
    assert found.nothing.tested == pytest.approx((retrievals[0][3] == 0).mean(), abs=0.05)
    assert "pregnancy" not in found.note

    monkeypatch.setattr(module_of_woman, "chance_per_embryo", lambda *_: replace(known, chances=known.chances * np.nan))
    found = forecast_woman(yielding_model(), Woman(38, 1.5)).own
    assert not found.chances and reasons_of(found) == {"chance": NoForecast.NO_CHANCE_PER_EMBRYO}


def test_a_plan_to_test_changes_nothing_to_transfer_and_not_the_chance():
    usual, tested, untested = (
        forecast_woman(yielding_model(), Woman(40, plans_pgt=plan)).own for plan in (None, True, False)
    )
    assert untested.nothing.as_treated < usual.nothing.as_treated < tested.nothing.as_treated
    assert tested.nothing.as_treated == pytest.approx(usual.nothing.tested) and tested.chances == untested.chances
    assert usual.nothing.share_tested == pytest.approx(0.4, abs=0.1)
    assert "after PGT-A" in tested.note and "without PGT-A" in untested.note


def test_nothing_from_the_same_day_or_later_is_used():
    header = "cycle_id, patient_id, retrieval_date, age, amh, oocytes, blastocysts, fsh_dose\n"
    known = "first, P, 2025-01-10, 36, 2, 20, 9, 900\n"
    blank = table_of(record_of(header + known + "then, P, 2025-06-01, 36, 2"))
    later = """
        then, P, 2025-06-01, 36, 2, 1, 0, 4000
        same week, P, 2025-05-29, 36, 2, 1, 0,
        after, P, 2025-09-01, 36, 2, 1, 0,
        undated, P, , 36, 2, 1, 0,
        another's, Q, 2025-02-01, 36, 2, 1, 0,
    """
    whole = table_of(record_of(header + known + later))
    pd.testing.assert_frame_equal(whole.loc[blank.index], blank)
    assert whole["oocytes"]["after"] < whole["oocytes"]["first"] < whole["oocytes"]["then"]
    assert whole["oocytes"]["undated"] == pytest.approx(whole["oocytes"]["first"])


def test_a_typed_woman_gets_what_the_record_gives_her():
    record = yielding_lab()
    first, second = earlier_retrievals(record, "7")
    typed = forecast_woman(yielding_model(), Woman(second.age, second.amh, earlier=(first,)), record.cycle("14")).own
    row = table_of(record.of_retrievals(np.arange(40))).loc["15"]
    figures = [typed.counts["blastocysts"].mean, typed.nothing.as_treated, typed.chances[1].value]
    assert figures == pytest.approx(row[["blastocysts", "p_nothing", "chance_2"]].tolist())


def test_a_blank_marker_widens_the_range_and_one_that_the_lab_lacks_is_not_claimed():
    measured, blank = (forecast_woman(yielding_model(), Woman(36, amh, 12)).own for amh in (1.6, None))
    assert np.ptp(blank.counts["oocytes"][1:]) > np.ptp(measured.counts["oocytes"][1:])
    assert (measured.basis, blank.basis) == ("Based on age and AMH.", "Based on age.")


@pytest.mark.parametrize(
    ("woman", "reason", "words"),
    [
        (
            Woman(47, 1),
            NoForecast.OUT_OF_RANGE,
            "Figures are given from 24 to 44, which is its usual range with a margin",
        ),
        (Woman(35, 0.01), NoForecast.OUT_OF_RANGE, "AMH is 0.01"),
        (Woman(35, 40), NoForecast.OUT_OF_RANGE, "AMH is 40"),
        (Woman(None, 2), NoForecast.NO_AGE, "Fill it in"),
    ],
)
def test_beyond_the_data_there_is_a_reason_and_no_figure(woman, reason, words):
    own, donated = forecast_woman(yielding_model(), woman)
    assert reasons_of(own) == dict.fromkeys(FIGURES, reason) and words in own.note
    assert reasons_of(donated) == dict.fromkeys(FIGURES, NoForecast.TOO_FEW_DONATED)
    assert not (own.counts or own.nothing or own.chances or donated.counts)


@pytest.mark.parametrize("woman", [Woman(35, -1), Woman(350), Woman(35, earlier=(Earlier(3, 5),)), Woman(np.nan)])
def test_impossible_values_are_refused(woman):
    with pytest.raises(Refusal, match=r"must be between|more embryos than oocytes"):
        forecast_woman(yielding_model(), woman)


def test_donated_eggs_go_by_the_donor_and_not_by_the_recipient():
    cycles, embryos, truth = tables()
    donors = cycles["age"] <= 30
    cycles = cycles.assign(donor_age=cycles["age"].where(donors), age=cycles["age"].mask(donors, 43))
    model = train(record_from(cycles, embryos), Job())
    poor = Woman(43, 0.5, earlier=(Earlier(1, 0),))
    found = forecast_woman(model, replace(poor, donor_age=29)).donated
    assert found.counts["usable"].mean == pytest.approx(truth["usable"][donors].mean(), rel=0.1)
    assert found.counts == forecast_woman(model, Woman(39, 5, donor_age=29)).donated.counts
    assert found.counts["euploid"].mean > 5 * forecast_woman(model, poor).own.counts["euploid"].mean
    assert forecast_woman(model, poor).donated.counts
    assert found.basis == f"Based on this lab's {donors.sum()} retrievals with donated eggs."
    assert found.retrievals == donors.sum()
    assert "Donor age is 40" in forecast_woman(model, replace(poor, donor_age=40)).donated.note


def test_a_lab_of_transfers_alone_gives_counts_and_no_chances():
    cycles, embryos, truth = tables()
    cycles = cycles[~truth["nothing"]]
    model = train(record_from(cycles, embryos[embryos["cycle_id"].isin(cycles["cycle_id"])]), Job())
    found = forecast_woman(model, Woman(35)).own
    assert reasons_of(found) == dict.fromkeys(("nothing", "chance"), NoForecast.ONLY_TRANSFERS)
    assert len(found.counts) == 4 and found.nothing is None and not found.chances


def test_a_lab_that_lists_only_usable_blastocysts_is_not_told_to_culture_longer():
    cycles, embryos, _ = tables()
    usable = embryos[are_usable(record_from(cycles, embryos).embryos)]
    model = train(record_from(cycles.drop(columns="blastocysts", errors="ignore"), usable), Job())
    found = forecast_woman(model, Woman(35)).own
    assert "count them all, the unusable included" in found.note and "day 5" not in found.note and found.chances


def test_her_chance_is_withheld_with_the_models_own_objection(monkeypatch):
    unknown = np.full((2, 2), np.nan)
    unlike = PerEmbryo(unknown, unknown, unknown[0], unknown, BIRTH, {0: "too few like this one (BMI: 48)."})
    monkeypatch.setattr(module_of_woman, "chance_per_embryo", lambda *_: unlike)
    found = forecast_woman(yielding_model(), Woman(38, bmi=48)).own
    assert found.reasons == ["No figure for the chances: too few like this one (BMI: 48)."]


def test_a_small_lab_has_a_reason_and_an_older_model_must_be_trained_again():
    found = forecast_woman(train(clinic(45), Job()), Woman(35)).own
    assert reasons_of(found) == dict.fromkeys(FIGURES, NoForecast.TOO_FEW_RETRIEVALS)
    older = Model.from_bytes(replace(yielding_model(), yields=None).to_bytes(), "older")
    with pytest.raises(Refusal, match="Train it again"):
        forecast_woman(older, Woman(35))


def test_a_saved_model_gives_the_same_forecast():
    woman = Woman(37, 2, earlier=(Earlier(5, 1),))
    saved = Model.from_bytes(yielding_model().to_bytes(), "saved")
    assert forecast_woman(saved, woman) == forecast_woman(yielding_model(), woman)
