import json
from dataclasses import replace
from functools import cache, partial

import numpy as np
import pandas as pd
import pytest
from scipy.special import expit

from reprodesk.engine.core.errors import Refusal, TooFewToCheck
from reprodesk.engine.core.fields import own_field
from reprodesk.engine.core.jobs import Job
from reprodesk.engine.embryo import evidence
from reprodesk.engine.embryo.data.courses import places_in_course
from reprodesk.engine.embryo.data.tables import IN_TRANSFER
from reprodesk.engine.embryo.evidence import held_out
from reprodesk.engine.embryo.evidence.arms import GRADE, MODEL, arms_of
from reprodesk.engine.embryo.evidence.verdict import verdict_by_gain, verdict_of
from reprodesk.engine.embryo.evidence.worth import comparisons, worth_section
from reprodesk.engine.embryo.model.anchored import AnchoredProblem
from reprodesk.engine.embryo.model.assessment import Assessment
from reprodesk.engine.embryo.model.description import describe
from reprodesk.engine.embryo.model.published_em import Effort
from reprodesk.engine.embryo.model.training import train, train_on
from reprodesk.engine.embryo.model.training_set import training_set_of
from reprodesk.engine.embryo.ranking import asebir
from reprodesk.engine.embryo.ranking.order import rank
from reprodesk.engine.reports.evidence import Evidence
from reprodesk.engine.stats.intervals import UNKNOWN, Estimate
from tests.clinics import clinic, trained
from tests.records import cycles_of, record_from, record_of


def with_outcomes(record, chance_of):
    """New outcomes, in which embryos implant independently with the chance given."""
    rows, rng = record.embryo_rows(), np.random.default_rng(0)
    takes = (rng.random(len(rows)) < chance_of(rows)) & (rows["transferred"] == "yes")
    count = np.bincount(record.retrieval_of_embryo, takes)
    return record_from(
        cycles_of(record).assign(n_implanted=count, pregnant=np.where(count, "yes", "no")),
        record.embryos,
        record.own_fields,
    )


def with_column(record, values):
    return record_from(
        cycles_of(record), record.embryos.assign(Marker=values), [own_field("Marker", "number", "embryo")]
    )


def verdict(record, method="anchored"):
    arms = arms_of(record, training_set_of(record))
    card = replace(trained().card, method=method)
    return verdict_of(held_out.cross_validate(record, arms, card, 1, Job()), arms, UNKNOWN)


def test_a_feature_that_the_grade_ignores_wins_the_verdict():
    record = with_column(clinic(500), np.random.default_rng(1).integers(0, 2, len(clinic(500).embryos)))
    assert verdict(with_outcomes(record, lambda rows: 0.08 + 0.45 * rows["Marker"])).finding == "better"


def test_neither_age_nor_a_column_constant_within_cycles_can_win_it():
    record = with_column(clinic(500), clinic(500).retrieval_of_embryo % 2)
    record = with_outcomes(record, lambda rows: (0.1 + 0.5 * rows["Marker"]) * np.where(rows["age"] < 36, 1, 0.3))
    assert {"Marker", "age"} <= arms_of(record, training_set_of(record)).features[GRADE]
    assert verdict(record).finding != "better"


@pytest.mark.parametrize("graded, said", [(400, "the graded ones"), (30, "Too few transfers have a grade")])
def test_transfers_that_had_no_grade_to_beat_do_not_win_it(graded, said):
    record = with_outcomes(clinic(1200), lambda rows: rows["asebir"].map({"A": 0.6, "B": 0.3, "C": 0.1, "D": 0.02}))
    letters = record.embryos["asebir"].where(record.retrieval_of_embryo < graded)
    found = verdict(replace(record, embryos=record.embryos.assign(asebir=letters)))
    assert found.finding != "better" and said in found.sentence


@pytest.mark.parametrize(
    ("gain", "finding", "unfit", "said"),
    [
        ((-0.11, -0.2, -0.02), "worse", False, "by too little to matter"),
        ((-0.3, -0.55, -0.05), "worse", True, "go by the grade"),
        ((-0.3, -0.7, 0.1), "no_difference", False, "about as well"),
    ],
)
def test_only_a_sure_loss_that_matters_takes_the_chances_away(gain, finding, unfit, said):
    found = verdict_by_gain(Estimate(*gain), "Gardner", "")
    assert (found.finding, found.unfit) == (finding, unfit) and said in describe(trained().with_verdict(found)).plain


def test_a_model_that_fits_noise_is_found_worse():
    record, noise = clinic(150), np.random.default_rng(2)
    columns = {f"Noise {number}": noise.normal(size=len(record.embryos)) for number in range(40)}
    record = record_from(
        cycles_of(record), record.embryos.assign(**columns), [own_field(name, "number", "embryo") for name in columns]
    )
    found = verdict(record, "em-logistic")
    assert found.finding == "worse" and found.unfit and found.headline == "Worse than the ASEBIR grade."


@pytest.mark.parametrize(
    "kept, said", [(["asebir"], "No different from the ASEBIR grade"), (["cells_d3"], "no recorded grade")]
)
def test_with_only_a_grade_or_with_none_nothing_is_claimed(kept, said):
    found = verdict(
        replace(clinic(), embryos=clinic().embryos[[IN_TRANSFER, "cycle_id", "embryo_id", "transferred", *kept]])
    )
    assert found.finding == "no_difference" and said in found.headline


def test_a_held_out_prediction_knows_only_that_patients_earlier_outcomes():
    record = clinic()
    test = held_out.splits(record, 1, 0)[0]
    assert not set(record.patients[test]) & set(record.patients[~test])
    failed = record.transfers.copy()
    failed.loc[test & failed["pregnant"].notna(), ["pregnant", "n_implanted"]] = "no", 0
    arms = arms_of(record, training_set_of(record))
    chances = [
        held_out.try_split(each, ~test, test, arms, trained().card, Job()).of(MODEL, "chance")
        for each in (record, replace(record, transfers=failed))
    ]
    is_her_first = places_in_course(record)[np.intersect1d(np.flatnonzero(test), record.with_outcome)] == 0
    assert chances[0][is_her_first].tolist() == chances[1][is_her_first].tolist()
    assert (chances[0] >= chances[1]).all() and (chances[0] > chances[1]).any()


def test_too_few_patients_train_but_cannot_be_checked():
    with pytest.raises(TooFewToCheck, match="At least 40"):
        evidence.check(clinic(45), train(clinic(45), Job()), Job())


@cache
def findings():
    return evidence.check(clinic(), trained(), Job(), repeats=1)


def listing(title, sections=None):
    return next(each for section in sections or findings().sections for each in section.listings if each.title == title)


def test_implantation_by_grade_accounts_for_every_embryo_and_every_sac():
    known, rows = clinic().transfers.iloc[clinic().with_outcome], listing("Implantation by grade").to_records()
    assert sum(row["Transferred"] for row in rows) == known["n_transferred"].sum()
    assert sum(row["Transferred"] * row["Implanted"] for row in rows) == pytest.approx(known["n_implanted"].sum())


def test_findings_survive_storage_and_name_no_patient():
    text = json.dumps(findings().to_json())
    assert json.dumps(Evidence.from_json(json.loads(text), "embryo").to_json()) == text
    assert "SIM-" not in text


def test_the_cycles_listed_are_those_whose_first_choice_is_not_the_best_graded():
    cohort = with_column(clinic(), np.random.default_rng(1).integers(0, 2, len(clinic().embryos)))
    cohort = with_outcomes(cohort, lambda rows: 0.05 + 0.6 * rows["Marker"])  # so that the model must overrule grades
    model = train(cohort, Job())
    table = rank(model, cohort, Job()).table
    expected = {
        name
        for name, rows in table.groupby("cycle_id")
        if rows.query("rank == 1")["asebir"].min() > rows["asebir"].min()
    }
    found = listing("Cycles where they differ", evidence.current_sections(cohort, model, Job()))
    assert expected and {row[0] for row in found.rows} == expected


def test_the_profile_of_theta_rules_out_the_impossible():
    """No group of embryos can implant more often than θ."""
    cohort = clinic(1500)
    theta = AnchoredProblem(training_set_of(cohort), Job()).theta_profile()
    known = cohort.transfer_rows(cohort.with_outcome)
    assert known["n_implanted"].sum() / known["n_transferred"].sum() < theta.low < theta.value < theta.high


def test_theta_is_within_its_range_whatever_the_method(monkeypatch):
    monkeypatch.setattr(held_out, "train_on", partial(train_on, effort=Effort(1, 3)))
    figures = evidence.check(clinic(), trained("em-logistic"), Job(), repeats=1).figures
    assert figures["theta_low"] <= figures["theta"] <= figures["theta_high"]
    assert figures["theta"] == trained().fit.theta and figures["theta_em"] == trained("em-logistic").fit.theta


def test_thetas_range_reaches_an_estimate_that_its_prior_holds_back():
    cohort = with_outcomes(clinic(600), lambda rows: np.full(len(rows), 0.995))
    counts = cohort.transfers["n_implanted"].mask(cohort.transfers.index < 6, 0)
    cohort = replace(cohort, transfers=cohort.transfers.assign(n_implanted=counts))
    theta = AnchoredProblem(training_set_of(cohort), Job()).theta_profile()
    assert theta.low == theta.value < theta.high


def test_a_model_that_is_too_good_to_be_true_is_unfit():
    cohort = with_column(clinic(), np.random.default_rng(1).random(len(clinic().embryos)) < 0.3)
    cohort = with_outcomes(cohort, lambda rows: rows["Marker"])
    verdict = evidence.check(cohort, train(cohort, Job()), Job(), repeats=1).verdict
    assert verdict.unfit and verdict.finding != "better" and "too good to be true" in verdict.detail


def letters(text):
    derived = asebir.derive(record_of(text).embryos, asebir.load_rules())
    return list(zip(asebir.letter_text(derived), derived["limit"], strict=True))


DAY_2 = "embryo_id, cells_d2, fragmentation_d2, symmetric_d2, multinucleation_d2, vacuoles_d2, zona_d2\n"


def test_the_rules_give_the_letters_of_real_graded_rows():
    seen = ["4,10,yes", "4,5,yes", "4,10,no", "2,20,yes", "4,30,no"]
    found = letters(DAY_2 + "\n".join(f"{number},{row},no,no,normal" for number, row in enumerate(seen)))
    assert [letter for letter, _ in found] == ["A", "A", "C", "B", "C"]
    assert found[2][1] == "Symmetry, day 2"


def test_a_day_3_embryo_answers_for_what_was_seen_on_day_2():
    record = record_of("embryo_id, fragmentation_d2, cells_d3, fragmentation_d3\n1,40,8,5\n2,,8,40\n3,5,8,5")
    assert asebir.cross_check(record.embryos) == [
        "D (limited by fragmentation, day 2)",
        "D (limited by fragmentation)",
        "at best A",
    ]


def test_missing_inputs_give_only_a_limit():
    assert letters(DAY_2 + "1,5,,,,,\n2,4,50,,,,") == [("at best B", "Cells, day 2"), ("D", "Fragmentation, day 2")]
    found = letters("embryo_id, day, expansion, icm, te\n1,5,4,C,A\n2,6,4,A,A\n3,5,2,,\n4,6,1,,")
    assert [letter for letter, _ in found] == ["A", "B", "C", "D"]


def test_the_labs_own_rules_are_used_and_a_mistake_in_them_is_named(data_folder):
    data_folder.mkdir()
    path = asebir.own_rule_file()
    path.write_text(
        path.read_text("utf-8").replace("fragmentation_d2 = { over = 10 }", "fragmentation_d2 = { over = 2 }"), "utf-8"
    )
    assert letters(DAY_2 + "1,4,5,yes,no,no,normal")[0][0] == "B"
    path.write_text(path.read_text("utf-8").replace("cells_d3", "cels_d3"), "utf-8")
    with pytest.raises(Refusal, match='no field "cels_d3"'):
        asebir.load_rules()


def worth_in(world):
    """Four embryos a cycle, one of them transferred at random. `world` gives the chances from letters and scores."""
    rng, cycles = np.random.default_rng(2), 1500
    letter, score = rng.integers(3, size=(cycles, 4)), rng.uniform(1, 9, (cycles, 4)).round(1)
    chance = world(letter, score)
    embryos = pd.DataFrame(
        {
            "cycle_id": np.repeat(np.arange(cycles), 4),
            "embryo_id": np.tile(list("1234"), cycles),
            "asebir": np.array(list("ABC"))[letter.ravel()],
            "kidscore": score.ravel(),
            "transferred": np.tile(["yes", "no", "no", "no"], cycles),
        }
    )
    sacs = (rng.random(cycles) < chance[:, 0]).astype(int)
    record = record_from(pd.DataFrame({"cycle_id": range(cycles), "n_transferred": 1, "n_implanted": sacs}), embryos)
    model, arms = train(record, Job()), arms_of(record, training_set_of(record))
    found = comparisons(record, model, held_out.cross_validate(record, arms, model.card, 1, Job()), arms)

    def picked_by(merit):
        first = merit == merit.max(axis=1, keepdims=True)
        return 100 * ((chance * first).sum(axis=1) / first.sum(axis=1)).mean()

    own = picked_by(Assessment(model, record).chance.reshape(cycles, 4))
    return found, {"grade": own - picked_by(-letter), "kidscore": own - picked_by(score)}


def test_the_worth_of_the_order_is_near_its_true_worth_beside_the_grade_and_a_vendors_score():
    found, truth = worth_in(lambda letter, score: 0.7 * expit(0.45 * (score - 5)))
    assert truth["grade"] > 10 and truth["kidscore"] <= 0
    for arm, each in found.items():
        assert each.worth.value == pytest.approx(truth[arm], abs=4)
    assert found["grade"].worth.low > 0 and found["grade"].gain.low > 0 > found["kidscore"].gain.low
    assert "not the result of a trial" in worth_section(found)[0].sentence
