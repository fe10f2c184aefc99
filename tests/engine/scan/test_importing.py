import numpy as np
import openpyxl
import pytest

from reprodesk.engine.errors import Refusal
from reprodesk.engine.jobs import Job
from reprodesk.engine.scan.study import STUDY
from reprodesk.engine.sheets.grids import read_grids
from reprodesk.engine.sheets.plan import Plan
from reprodesk.engine.sheets.reading import reconcile
from tests.engine.scan.shared import said


def values(imported, name):
    assert imported.data, said(imported)
    return [None if each != each else each for each in imported.data.flat[name]]


@pytest.mark.parametrize(
    ("headers", "cells"),
    [
        ("GA", "52"),
        ("GA", "7+3"),
        ("GA (weeks)", "7 + 3"),
        ("Gestational age", "7w3d"),
        ("Edad gestacional", "7 semanas y 3 días"),
        ("GA", "7.43"),
        ("GA (weeks)", "7.428571"),
        ("GA weeks,GA days", "7,3"),
        ("LMP,Scan date", "2024-01-20,2024-03-12"),  # across a leap day
        ("Transfer date,Embryo day,Scan date", "2024-02-08,5,2024-03-12"),
        ("Transfer date,Embryo day,Scan date", "2024-02-08,D5,2024-03-12"),
        ("LMP,Transfer date,Embryo day,Scan date", "2024-01-02,2024-02-06,3,2024-03-12"),
    ],
)
def test_every_way_of_writing_52_days(read, headers, cells):
    assert values(read(f"patient_id,msd,{headers}\nP1,20,{cells}"), "ga_lmp") == [52]


def test_a_decimal_that_could_be_days_is_asked_about(read):
    text = "patient_id,GA (weeks)\nA,7.3\nB,8.6\nC,6"
    assert "cell B2" in said(read(text))
    assert values(read(text, weeks="days"), "ga_lmp") == [52, 62, 42]
    assert values(read(text, weeks="decimal"), "ga_lmp") == [51, 60, 42]


@pytest.mark.parametrize(
    ("text", "cell", "cause"),
    [
        ("patient_id,GA\nA,52\nB,8\nC,60", "B3", "too early to be days"),
        ("patient_id,GA\nA,7\nB,8\nC,44", "B4", "may be days"),
        ("patient_id,GA\nA,7+9", "B2", "not a number"),
        ("patient_id,LMP,Scan date\nA,2024-03-20,2024-03-13", "C2", "before the last period"),
        ("patient_id,Transfer date,Scan date\nA,2024-02-20,2024-03-23", "B2", "embryo's day"),
        ("patient_id,crl,viable\nA,4,yes\nA,9,no", "C2", "Pregnancy ID"),
        ("patient_id,Scan date,GA\nA,2024-03-20,50\nA,2024-08-20,55", "B2", "Pregnancy ID"),
        ("patient_id,scan_id,crl\nA,1,4\nA,1,9", "C2", "two rows that differ"),
        ("patient_id,scan_id,crl\nA,1,4\n,2,9", "A3", "Patient ID is blank"),
        ("patient_id,scan_id,crl\n007,1,4\n7,2,9", "A2", "leading zeros"),
        ("patient_id,crl,Embryo seen\nA,4,no", "B2", "disagree"),
        ("patient_id,crl,Outcome\nA,4,1", "C2", "which outcome"),
        ("patient_id,crl,FH\nA,,no\nB,4,yes", "B2", "What does blank mean"),
    ],
)
def test_a_doubt_names_its_cell_and_its_cause(read, text, cell, cause):
    imported = read(text)
    assert imported.data is None
    assert f"cell {cell}" in said(imported)
    assert cause in said(imported)


def test_derived_gestations_follow_the_formulas(read):
    imported = read("patient_id,ga_lmp,msd,crl\nA,60,10x12x14,no embryo seen\nB,60,3 cm,16\nC,60,30,")
    assert values(imported, "crl") == [0, 16, None]
    assert values(imported, "ga_msd") == [42, 60, 60]
    assert values(imported, "lag_msd") == [18, 0, 0]
    assert values(imported, "ga_crl") == [None, pytest.approx(8.052 * 4 + 23.73, abs=0.01), None]


def test_a_blank_length_is_no_embryo_only_when_that_is_said(read):
    text = "patient_id,crl,FH\nA,,no\nB,,yes\nC,?,no\nD,5,yes"
    assert values(read(text, blank_crl="no-embryo"), "crl") == [0, None, None, 5]
    assert values(read("patient_id,crl,Embryo seen\nA,,no\nB,,yes\nC,5,yes"), "crl") == [0, None, 5]


def test_centimetres_are_caught_and_an_old_answer_does_not_spoil_millimetres(read):
    text = "patient_id,GA,CRL\nA,52,1.1\nB,60,1.9\nC,66,2.6\nD,56,14 mm"
    assert "a tenth" in said(read(text))
    assert values(read(text, crl_unit="cm"), "crl") == [11, 19, 26, 14]
    assert values(read("patient_id,GA,CRL\nA,52,11\nB,60,19", crl_unit="cm"), "crl") == [11, 19]
    assert values(read("patient_id,GA,CRL (cm)\nA,52,1.1"), "crl") == [11]
    assert "cell C3" in said(read("patient_id,GA,CRL,FH\nA,52,11,y\nB,60,1.9,y\nC,66,26,y"), blocking=False)


@pytest.mark.parametrize(("cells", "lengths"), [("46,2.6,1.1", [26, 11]), ("60,28,3", [28, 3])])
def test_for_one_scan_the_sac_tells_whether_centimetres_still_hold(read, cells, lengths):
    imported = read(f"patient_id,GA,MSD,CRL\nA,{cells}", crl_unit="cm", msd_unit="cm")
    assert values(imported, "msd") + values(imported, "crl") == lengths


def test_a_heart_rate_is_a_heartbeat_and_a_fetal_pole_is_read_by_its_cells(read):
    imported = read("Hospital No,GA,Fetal pole,FH\nA,7/40,8,142\nB,7+1,4,0\nC,8/40,15,160 bpm")
    assert values(imported, "patient_id") == ["A", "B", "C"]
    assert values(imported, "ga_lmp") == [49, 50, 56]
    assert values(imported, "crl") == [8, 4, 15]
    assert values(imported, "fetal_heart") == ["yes", "no", "yes"]
    assert values(read("patient_id,Fetal pole,CRL\nA,yes,8\nB,no,"), "crl") == [8, 0]
    assert all("B2" in said(read(f"patient_id,FH\nA,{code}")) for code in (2, 99, 999))


def test_a_sheet_of_symptoms_adds_no_scans(read):
    scans = "patient_id,scan_date,GA,crl,FH\nA,2024-03-01,42,,no\nA,2024-03-11,52,11,yes"
    once = "patient_id,age,worst_bleeding\nA,33,2"
    assert "later days" in said(read(scans, once, blank_crl="no-embryo"))
    assert values(read(scans, once, blank_crl="no-embryo", symptoms="first-scan"), "worst_bleeding") == [2, 2]
    by_scan = read(scans, "patient_id,scan_date,worst_bleeding\nA,2024-03-11,2", blank_crl="no-embryo")
    assert (values(by_scan, "crl"), values(by_scan, "worst_bleeding")) == ([0, 11], [None, 2])


def test_an_update_is_dated_by_the_last_period_already_known(read):
    old = read("patient_id,LMP,scan_date,crl\nA,2024-01-20,2024-03-12,11").data
    merged, _ = STUDY.update(old, read("patient_id,scan_date,crl\nA,2024-03-19,18").data)
    assert merged.scans["ga_lmp"].tolist() == [52, 59]
    with pytest.raises(Refusal, match="before her last period"):
        STUDY.update(old, read("patient_id,scan_date,crl\nA,2024-01-15,18").data)


def test_real_lengths_in_cm_and_weeks_come_to_agree_with_robinson(shared):
    grids = read_grids([shared / "data/pregnancy/garbhini-crl.tsv"], Job())
    assert "a tenth" in said(STUDY.understand(grids, Plan(), Job()))
    flat = STUDY.understand(grids, Plan(answers={"crl-unit": "cm"}), Job()).data.flat
    assert len(flat) == 2562
    assert abs(flat["lag_crl"].median()) < 3


def test_outcomes_are_never_turned_round(read):
    assert values(read("patient_id,crl,Miscarriage\nA,4,1\nB,4,0"), "viable") == ["no", "yes"]
    assert values(read("patient_id,crl,Outcome\nA,4,1\nB,4,0", outcome_yes="miscarried"), "viable") == ["no", "yes"]
    words = read("patient_id,crl,Outcome\nA,4,Miscarriage\nB,4,Ongoing\nC,4,TOP\nD,4,pending")
    assert values(words, "viable") == ["no", "yes", "terminated", None]
    only_viable = "patient_id,crl,viable\nA,4,yes\nB,4,\nC,4,pending"
    assert "blank for 1 pregnancy" in said(read(only_viable))
    assert values(read(only_viable, blank_outcome="failed"), "viable") == ["yes", "no", None]


def test_one_table_and_two_files_read_alike(read):
    flat = read("""patient_id,scan_date,lmp_date,crl,age,viable
                   B,2024-03-28,2024-01-25,22,31,no
                   A,2024-03-23,,19,,
                   A,2024-03-13,2024-01-20,10,40,yes""")
    linked = read(
        "NHC;Edad;FUR;Resultado\nA;40;20/01/2024;evolutivo\nB;31;25/01/2024;aborto\nZ;22;26/01/2024;aborto",
        "NHC;Fecha;LCC\nA;13/03/2024;10,0\nA;23/03/2024;19\nB;28/03/2024;22\nB;28/03/2024;22",
    )
    assert linked.data.fingerprint == flat.data.fingerprint
    assert values(flat, "ga_lmp") == [53, 63, 63]
    assert list(map(reconcile, linked.reading.tables)) == [
        {"used": 2, "no scan has this ID": 1},
        {"used": 3, "the same scan again": 1},
    ]


def test_a_column_that_gives_the_outcome_away_is_warned_of(tmp_path, unit):
    scans = unit.scans.assign(Later=np.where(unit.scans["viable"] == "yes", 40, np.nan), Room=unit.patients % 7)
    scans.to_csv(tmp_path / "a.csv", index=False)
    plan = Plan(columns={"later": "feature", "room": "feature"})
    notes = said(STUDY.understand(read_grids([tmp_path / "a.csv"], Job()), plan, Job()), blocking=False)
    assert '"Later" all but gives' in notes
    assert '"Room"' not in notes


def test_a_gestation_worked_out_from_the_embryo_is_warned_of(read):
    for jitter, warned in ((0, True), (3, False)):
        rows = [
            f"P{crl},{round(8.052 * (1.037 * crl) ** 0.5 + 23.73) + jitter * (crl % 2)},{crl}" for crl in range(5, 25)
        ]
        assert ("must come from dates" in said(read("\n".join(["patient_id,GA,CRL", *rows])), False)) == warned


def test_the_template_is_read_back_whole(tmp_path):
    STUDY.write_template(tmp_path / "a.xlsx", Job())
    book = openpyxl.load_workbook(tmp_path / "a.xlsx")
    book["Scans"].append(["P1", "1", "2024-03-12", "2024-01-20", None, None, 24, 11, "yes", 4, 0, 5, 33, 1, "yes"])
    book.save(tmp_path / "a.xlsx")
    imported = STUDY.understand(read_grids([tmp_path / "a.xlsx"], Job()), Plan(), Job())
    assert all(each.field for each in imported.reading.tables[0].assignments)
    assert (values(imported, "ga_lmp"), values(imported, "previous_miscarriages")) == ([52], [1])


def test_an_update_adds_scans_and_carries_the_outcome_back(read):
    old = read("patient_id,scan_date,GA,crl\nA,2024-03-13,50,9\nB,2024-03-14,50,8").data
    new = read("patient_id,scan_date,GA,crl,viable\nA,2024-03-23,60,19,yes").data
    merged, (changes,) = STUDY.update(old, new)
    assert merged.scans["viable"].fillna("").tolist() == ["yes", "yes", ""]
    assert (changes.added, changes.absent) == (1, 2)
    assert STUDY.from_tables(STUDY.to_tables(merged)).fingerprint == merged.fingerprint
    for text, cause in (
        ("patient_id,scan_date,GA,crl\nA,2024-09-23,50,9", "two pregnancies"),
        ("patient_id,GA,crl\nA,66,25", "Scan ID or a scan date"),
        ("patient_id,scan_id,scan_date,GA\nA,77,2024-03-13,50", "another Scan ID"),
        ("patient_id,scan_date,GA,crl\na,2024-03-30,67,25", "as before"),
    ):
        with pytest.raises(Refusal, match=cause):
            STUDY.update(merged, read(text).data)
    rest, erased = STUDY.without(merged, "A")
    assert (rest.scans["patient_id"].tolist(), erased) == (["B"], "2 scans")
