"""What is due on Monday 15 June 2026, in cases worked out by hand."""

import datetime as dt

import pandas as pd
import pytest

from reprodesk.engine.core.errors import Refusal
from reprodesk.engine.core.jobs import Job
from reprodesk.engine.embryo.data.demo import LAST_DAY
from reprodesk.engine.embryo.data.outcomes import BIRTH, HCG, HEARTBEAT, SAC
from reprodesk.engine.embryo.data.record import Record
from reprodesk.engine.embryo.data.tables import IN_TRANSFER, KEY
from reprodesk.engine.embryo.ranking.as_of import AsOf
from reprodesk.engine.embryo.ranking.order import rank
from reprodesk.engine.embryo.records.agenda import Agenda
from reprodesk.engine.embryo.records.outcomes_due import Schedule, Standing
from reprodesk.engine.embryo.records.readiness import Readiness, State, readiness
from reprodesk.engine.embryo.records.typed_outcomes import answers_of, cells_for, cells_for_hcg
from reprodesk.engine.embryo.study import STUDY

TODAY = dt.date(2026, 6, 15)
GOOD = {"gardner": "4AA", "expansion": 4, "icm": "A", "te": "A", "day": 5}
FAIR = {"gardner": "3BC", "expansion": 3, "icm": "B", "te": "C", "day": 5}


def ago(days):
    return str(TODAY - dt.timedelta(days))


def cycle(embryos=({},), transfer=None, sent=False, **facts):
    return facts, embryos, transfer, sent


def transferred(days, day=5, **outcome):
    return cycle([{"day": day}], {"transfer_date": ago(days), **outcome}, sent=True)


def lab(**cycles):
    retrievals, embryos, transfers = [], [], []
    for key, (name, (facts, own, transfer, sent)) in enumerate(cycles.items(), 1):
        retrievals.append({"cycle_id": name, **facts})
        for number, embryo in enumerate(own, 1):
            link = {IN_TRANSFER: key} if sent and number == 1 else {}
            embryos.append({"cycle_id": name, "embryo_id": str(number), **embryo, **link})
        if transfer is not None:
            transfers.append({KEY: key, "cycle_id": name, **transfer})
    return Record.of(*map(pd.DataFrame, (retrievals, embryos, transfers)))


@pytest.mark.parametrize(
    ("case", "standing", "rung", "due", "overdue"),
    [
        (transferred(10), Standing.TO_COME, HCG, "2026-06-16", False),
        (transferred(11), Standing.DUE, HCG, "2026-06-15", False),
        (transferred(11, day=6), Standing.DUE, HCG, "2026-06-15", False),
        (transferred(11, day=None), Standing.DUE, HCG, "2026-06-15", False),
        (transferred(11, day=3), Standing.TO_COME, HCG, "2026-06-17", False),
        (transferred(18), Standing.DUE, HCG, "2026-06-08", False),
        (transferred(19), Standing.DUE, HCG, "2026-06-07", True),
        (transferred(19, hcg_positive="yes"), Standing.TO_COME, SAC, "2026-06-26", False),
        (transferred(45, hcg_positive="yes"), Standing.DUE, SAC, "2026-05-31", True),
        (transferred(40, n_implanted=1), Standing.DUE, HEARTBEAT, "2026-06-12", False),
        (transferred(261, heartbeats=1), Standing.DUE, BIRTH, "2026-06-15", False),
        (transferred(191), Standing.DUE, HCG, "2025-12-17", True),
        (transferred(192), Standing.LEFT_OPEN, HCG, "2025-12-16", False),
        (cycle(transfer={}, sent=True, retrieval_date=ago(16)), Standing.DUE, HCG, "2026-06-15", False),
    ],
)
def test_when_each_outcome_is_due(case, standing, rung, due, overdue):
    schedule = Schedule(lab(A=case), TODAY)
    found = (schedule.standing[0], schedule.rung[0], str(schedule.due_on(0)), schedule.overdue[0])
    assert found == (standing, rung, due, overdue)


@pytest.mark.parametrize(
    ("case", "standing"),
    [
        (transferred(20, hcg_positive="no"), Standing.SETTLED),
        (transferred(40, hcg_positive="yes", n_implanted=0), Standing.SETTLED),
        (transferred(40, pregnancy_outcome="ectopic"), Standing.SETTLED),
        (transferred(90, hcg_positive="yes", live_births=0), Standing.SETTLED),
        (transferred(280, live_births=1), Standing.SETTLED),
        (transferred(40, hcg_positive="no", n_implanted=1), Standing.CONTRADICTORY),
        (cycle(transfer={}, sent=True), Standing.LEFT_OPEN),
        (cycle(transfer={"frozen_transfer": "yes"}, sent=True, retrieval_date=ago(16)), Standing.LEFT_OPEN),
        (cycle(transfer={"transfer_date": ago(20)}), Standing.SETTLED),
    ],
)
def test_what_is_never_due(case, standing):
    assert Schedule(lab(A=case), TODAY).standing.tolist() == [standing]


def test_a_lab_is_asked_only_for_the_rungs_that_it_follows():
    history = {f"H{n}": transferred(400 + n, n_implanted=n % 2) for n in range(20)}
    schedule = Schedule(lab(A=transferred(20), B=transferred(265, n_implanted=1), **history), TODAY)
    assert (schedule.standing[0], schedule.rung[0]) == (Standing.TO_COME, SAC)
    assert set(schedule.standing[1:]) == {Standing.SETTLED}


def test_the_list_has_the_work_first_and_the_history_last():
    record = lab(
        A=transferred(900, hcg_positive="no"),
        B=transferred(900),
        C=transferred(270, heartbeats=1),
        D=transferred(2),
        E=transferred(12),
        F=transferred(30),
        G=transferred(9),
        H=transferred(30, hcg_positive="no"),
    )
    assert "".join(record.transfers["cycle_id"][Schedule(record, TODAY).order]) == "FECGDBHA"


def test_the_transfers_that_are_coming():
    agenda = Agenda(
        lab(
            later=cycle(transfer={"transfer_date": ago(-9)}, retrieval_date=ago(100)),
            fresh=cycle(transfer={"transfer_date": ago(-1)}, retrieval_date=ago(4)),
            chosen=cycle(transfer={"transfer_date": ago(0), "frozen_transfer": "yes"}, sent=True),
            day_2=cycle(retrieval_date=ago(2)),
            day_7=cycle(retrieval_date=ago(7)),
            day_8=cycle(retrieval_date=ago(8)),
            freeze_all=cycle(retrieval_date=ago(3), freeze_all="yes"),
            none_left=cycle([{"status": "frozen"}, {"status": "arrested"}], retrieval_date=ago(6)),
            had_one=cycle([{}, {}], {"transfer_date": ago(1)}, sent=True, retrieval_date=ago(6)),
            lining_only=cycle(transfer={"endometrium": 9}),
            missed=cycle(transfer={"transfer_date": ago(1)}, retrieval_date=ago(6)),
            long_ago=cycle(transfer={"transfer_date": ago(31)}),
        ),
        TODAY,
    )
    assert [(each.cycle_id, each.date and each.date.day, each.frozen, each.day) for each in agenda.transfers()] == [
        ("chosen", 15, True, None),
        ("day_7", None, False, 7),
        ("fresh", 16, False, 5),
        ("day_2", None, False, 2),
        ("later", 24, True, None),
    ]
    assert [each.cycle_id for each in agenda.missed()] == ["missed"]


def test_the_results_that_are_awaited():
    pending = {"pgt": "pending"}
    record = lab(
        two=cycle([pending, pending, {"pgt": "euploid"}, pending | {"status": "discarded"}], retrieval_date=ago(12)),
        rebiopsied=cycle([{"biopsy_date": ago(3)}], retrieval_date=ago(500)),
        pgt_m=cycle([{"pgt": "euploid"}, {"cells_d3": 8}], retrieval_date=ago(20), pgt_m_planned="yes"),
        old=cycle([pending], retrieval_date=ago(91)),
        old_but_planned=cycle([pending], {"transfer_date": ago(-2)}, retrieval_date=ago(200)),
        undated=cycle([pending]),
        undated_history=cycle([{"biopsied": "yes"}]),
    )
    assert [(each.cycle_id, each.embryos, each.days) for each in Agenda(record, TODAY).results_awaited()] == [
        ("old_but_planned", 1, 200),
        ("pgt_m", 1, 20),
        ("two", 2, 12),
        ("rebiopsied", 1, 3),
        ("undated", 1, None),
    ]


@pytest.mark.parametrize(
    ("embryos", "expected"),
    [
        ([FAIR, GOOD], Readiness(State.READY, "#2 · 4AA")),
        ([FAIR | {"pgt": "euploid"}, GOOD | {"pgt": "aneuploid"}], Readiness(State.READY, "#1 · 3BC", "euploid")),
        ([GOOD, GOOD], Readiness(State.READY, "#1 or #2")),
        ([{}, {}, {"status": "arrested"}], Readiness(State.NOT_GRADED, "2 embryos")),
        ([GOOD | {"pgt": "pending"}], Readiness(State.ON_HOLD, "1 embryo", "pending")),
        ([GOOD | {"pronuclei": 1}], Readiness(State.ON_HOLD, "1 embryo")),
        ([GOOD | {"pgt": "aneuploid"}], Readiness(State.NOTHING)),
        ([], Readiness(State.NOT_GRADED, "None listed")),
    ],
)
def test_the_state_of_a_coming_transfer(embryos, expected):
    assert readiness(rank(None, lab(A=cycle(embryos)), Job(), AsOf(look_back=False))) == expected


def test_an_answer_leaves_no_cell_of_its_rung_to_say_otherwise():
    def by_name(cells):
        return {field.name: text for field, text in cells.items()}

    held = {"pregnant": "yes", "pregnancy_outcome": "ectopic"}
    assert by_name(cells_for(SAC, "0", held)) == {"n_implanted": "0", "pregnant": "no", "pregnancy_outcome": ""}
    assert by_name(cells_for(BIRTH, "yes", {"live_births": 0})) == {"live_births": "", "live_birth": "yes"}
    assert answers_of({"live_births": 2.0}) == ["yes", "yes", "yes", "2"]
    assert by_name(cells_for_hcg("no", "20")) == {"hcg": "20", "hcg_positive": "no"}
    for answer, level in (("no", "246"), ("yes", "<5")):
        with pytest.raises(Refusal, match="says otherwise"):
            cells_for_hcg(answer, level)


def test_the_demo_has_a_mornings_work():
    demo = STUDY.demo()
    agenda, schedule = Agenda(demo, LAST_DAY), Schedule(demo, LAST_DAY)
    orders = [rank(None, demo.cycle(each.cycle_id), Job(), AsOf(look_back=False)) for each in agenda.transfers()]
    assert {readiness(each).state for each in orders} == {State.READY, State.NOT_GRADED, State.ON_HOLD}
    assert agenda.results_awaited() and schedule.overdue.any()
    assert set(schedule.rung[schedule.rows(Standing.DUE)]) == {HCG, SAC, BIRTH}
