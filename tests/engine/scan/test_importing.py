from dataclasses import replace

import numpy as np
import openpyxl
import pytest

from reprodesk.engine.core.errors import Refusal
from reprodesk.engine.core.jobs import Job
from reprodesk.engine.scan.records.updating import updated, without_patient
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
        ("Weeks,Days", "7,3"),
        ("EGA", "7 3/7"),
        ("GA at scan", "52"),
        ("Semanas de gestación", "7+3"),
        ("Transfer date,Embryo day,Scan date", "2024-02-08,blastocyst,2024-03-12"),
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
        ("patient_id,GA\nA,52\nB,7 days", "B3", "under 3 weeks"),
        ("patient_id,GA\nA,52\nB,8 days", "B3", "under 3 weeks"),
        ("patient_id,LMP,Scan date\nA,2024-03-01,2024-03-13", "C2", "under 3 weeks"),
        ("patient_id,crl,FH\nA,N/A,no\nB,4,yes", "B2", "What does blank mean"),
        ("patient_id,crl,Outcome\nA,4,lost", "C2", "not understood"),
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
    text = "patient_id,crl,FH\nA,,no\nB,,yes\nC,?,no\nD,5,yes\nE,N/A,no"
    assert values(read(text, blank_crl="no-embryo"), "crl") == [0, None, None, 5, 0]
    assert values(read("patient_id,crl,Embryo seen\nA,,no\nB,,yes\nC,5,yes"), "crl") == [0, None, 5]


def test_centimetres_are_caught_and_an_old_answer_does_not_spoil_millimetres(read):
    text = "patient_id,GA,CRL\nA,52,1.1\nB,60,1.9\nC,66,2.6\nD,56,14 mm"
    assert "a tenth" in said(read(text))
    assert values(read(text, crl_unit="cm"), "crl") == [11, 19, 26, 14]
    in_mm = "patient_id,GA,CRL\nA,52,11\nB,60,19"
    assert "could be in mm" in said(read(in_mm, remembered=True, crl_unit="cm"))
    assert values(read(in_mm, remembered=True, crl_unit="cm", sheet_1_crl_unit="mm"), "crl") == [11, 19]
    assert "b.csv, cell C2" in said(read(text, in_mm, crl_unit="cm"))
    assert values(read("patient_id,GA,CRL (cm)\nA,52,1.1"), "crl") == [11]
    assert "cell C3" in said(read("patient_id,GA,CRL,FH\nA,52,11,y\nB,60,1.9,y\nC,66,26,y"), blocking=False)


def test_for_one_scan_the_sac_tells_whether_centimetres_still_hold(read):
    def old(cells, **more):
        return read(f"patient_id,GA,MSD,CRL\nA,{cells}", remembered=True, crl_unit="cm", msd_unit="cm", **more)

    assert values(old("46,2.6,1.1"), "msd") + values(old("46,2.6,1.1"), "crl") == [26, 11]
    assert "cell D2" in said(old("60,28,3", sheet_1_msd_unit="mm"))
    assert "cell C2" in said(old("38,2.8,0"))


def test_a_unit_given_for_these_files_always_holds(read):
    assert values(read("patient_id,GA,MSD\nA,38,2.8", msd_unit="cm"), "msd") == [28]
    assert values(read("patient_id,GA,CRL\nA,45,1.2", crl_unit="cm"), "crl") == [12]


def test_whole_weeks_in_shorthand(read):
    assert values(read("patient_id,GA\nA,7+\nB,8/52\nC,6+ wks\nD,8+2"), "ga_lmp") == [49, 56, 42, 58]


def test_under_three_weeks_is_no_dating(read):
    imported = read("patient_id,GA (weeks)\nA,2.43\nB,7.43")
    assert values(imported, "ga_lmp") == [None, 52]
    assert "cell B2: this is under 3 weeks" in said(imported, blocking=False)


def test_one_odd_cell_does_not_turn_weeks_and_days_into_decimals(read):
    text = "patient_id,GA\nA,7.3\nB,8.6\nC,6.8"
    assert "tenths of a week" in said(read(text))
    assert "cell B4: as weeks and days" in said(read(text, weeks="days"))
    assert "cell B4 (and 1 more row)" in said(read(text + "\nD,7.9", weeks="days"))
    assert values(read(text + "\nD,7.9"), "ga_lmp") == [51, 60, 48, 55]


@pytest.mark.parametrize(
    ("header", "cells", "name", "meant"),
    [
        ("Fetal heart rate", ["0", "150"], "fetal_heart", ["no", "yes"]),
        ("FHR (bpm)", ["0", "150.0"], "fetal_heart", ["no", "yes"]),
        ("FCF", ["0 lpm", "150"], "fetal_heart", ["no", "yes"]),
        ("Frecuencia cardíaca fetal", ["0", "150"], "fetal_heart", ["no", "yes"]),
        ("FHA", ["FH-", "FH+", "0 bpm"], "fetal_heart", ["no", "yes", "no"]),
        ("FH,FHR", ["no,", "yes,150"], "fetal_heart", ["no", "yes"]),
        ("Fetal pole", ["0", "1"], "crl", [0, None]),
        ("Fetal pole", ["0", "1", "6"], "crl", [0, 1, 6]),
        ("Fetal pole,CRL", ["0,", "1,6"], "crl", [0, 6]),
        ("Yolk sac", ["not seen", "no", "4.5"], "mysd", [0, 0, 4.5]),
        ("YS", ["0", "1"], "yolk_sac_seen", ["no", "yes"]),
        ("VV", ["3.5"], "mysd", [3.5]),
        ("GS", ["14", "2"], "msd", [14, 2]),
        ("GS", ["1", "2"], "sacs", [1, 2]),
        ("SG (mm)", ["14"], "msd", [14]),
        ("Previous miscarriage", ["2"], "previous_miscarriages", [2]),
        ("Abortos", ["2"], "previous_miscarriages", [2]),
        ("Vaginal bleeding", ["2"], "bleeding", [2]),
        ("Final outcome", ["Viable IUP", "Complete miscarriage"], "viable", ["yes", "no"]),
        ("Outcome at 12 weeks", ["early pregnancy loss", "anembryonic"], "viable", ["no", "no"]),
        ("12 week outcome", ["Ectopic"], "viable", ["ectopic"]),
        ("Evolución", ["evolutivo"], "viable", ["yes"]),
        ("Miscarriage", ["yes", "no", "LTFU"], "viable", ["no", "yes", "lost to follow-up"]),
        ("Miscarriage", ["missed miscarriage", "ongoing"], "viable", ["no", "yes"]),
    ],
)
def test_ordinary_wording(read, header, cells, name, meant):
    rows = [f"P{number},{cell}" for number, cell in enumerate(cells)]
    imported = read("\n".join([f"patient_id,{header}", *rows]))
    assert values(imported, name) == meant
    assert not imported.reading.plan.to_remember()["columns"]


def test_doubtful_headers_are_not_guessed(read):
    assert set(read("patient_id,crl,SG,Weeks,Pulse\nA,4,7,7,80").data.scans) == {
        *("patient_id", "scan_id", "viable", "crl")
    }
    assert "Choose one" in said(read("patient_id,Viability,Final outcome\nA,not viable,ongoing"))


def test_an_ectopic_pregnancy_is_left_out_and_is_no_loss(read):
    assert read("patient_id,crl,Outcome\nA,4,ectopic").data.tally().index[0] == "Not learned from: ectopic pregnancy"


def test_blanks_among_miscarriages_are_asked_about(read):
    marked, cleared = (f"patient_id,crl,Miscarriage\nA,4,{word}\nB,4," for word in ("yes", "no"))
    assert all("blank for 1 pregnancy" in said(read(text)) for text in (marked, cleared))
    assert values(read(marked, unmarked="viable"), "viable") == ["no", "yes"]
    assert values(read(marked, blank_outcome="pending"), "viable") == ["no", None]
    assert values(read(cleared, blank_outcome="failed"), "viable") == ["yes", "no"]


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
    merged, _ = updated(old, read("patient_id,scan_date,crl\nA,2024-03-19,18").data)
    assert merged.scans["ga_lmp"].tolist() == [52, 59]
    with pytest.raises(Refusal, match="before her last period"):
        updated(old, read("patient_id,scan_date,crl\nA,2024-01-15,18").data)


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


def test_the_template_is_read_back_whole(tmp_path):
    STUDY.write_template(tmp_path / "a.xlsx", Job())
    book = openpyxl.load_workbook(tmp_path / "a.xlsx")
    book["Scans"].append(
        ["P1", "1", "2024-03-12", "2024-01-20", None, None, 24, 11, "yes", 140, 4, "IUP", 0, 5, 33, 1, "yes"]
    )
    book.save(tmp_path / "a.xlsx")
    imported = STUDY.understand(read_grids([tmp_path / "a.xlsx"], Job()), Plan(), Job())
    assert all(each.field for each in imported.reading.tables[0].assignments)
    assert (values(imported, "ga_lmp"), values(imported, "previous_miscarriages")) == ([52], [1])


def test_an_update_adds_scans_and_carries_the_outcome_back(read):
    old = read("patient_id,scan_date,GA,crl\nA,2024-03-13,50,9\nB,2024-03-14,50,8").data
    new = read("patient_id,scan_date,GA,crl,viable\nA,2024-03-23,60,19,yes").data
    merged, (changes,) = updated(old, new)
    assert merged.scans["viable"].fillna("").tolist() == ["yes", "yes", ""]
    assert (changes.added, changes.changed, changes.absent) == (1, 1, 1)
    assert STUDY.from_tables(STUDY.to_tables(merged)).fingerprint == merged.fingerprint
    for text, cause in (
        ("patient_id,scan_date,GA,crl\nA,2024-09-23,50,9", "two pregnancies"),
        ("patient_id,GA,crl\nA,66,25", "a Scan ID"),
        ("patient_id,scan_id,scan_date,GA\nA,77,2024-03-13,50", "another Scan ID"),
        ("patient_id,scan_date,GA,crl\na,2024-03-30,67,25", "as before"),
    ):
        with pytest.raises(Refusal, match=cause):
            updated(merged, read(text).data)
    rest, erased = without_patient(merged, "A")
    assert (rest.scans["patient_id"].tolist(), erased) == (["B"], "2 scans")


def test_a_reporting_systems_export_is_read_with_no_help(read):
    header = "Patient ID,Exam date,DOB,Conception,LMP,Pregnancy site,GS D1 (mm),GS D2 (mm),GS D3 (mm),Embryo,CRL (mm)"
    imported = read(f"""{header},Cardiac activity,FHR (bpm),PV bleeding
        A,24/03/2025,25/03/1990,IVF,01/02/2025,intrauterine,20,22,27,visualized,9,present,141,Spotting
        B,24/03/2025,24/03/1990,spontaneous,01/02/2025,left tube,10,11,,not visualized,,,,None""")
    assert values(imported, "age") == [34, 35]
    assert values(imported, "msd") == [23, None]
    assert values(imported, "crl") == [9, 0]
    assert values(imported, "heart_rate") == [141, None]
    assert values(imported, "bleeding") == [1, 0]
    assert values(imported, "pregnancy_site") == ["intrauterine", "ectopic"]
    assert values(imported, "dates_certain") == ["yes", "no"]
    assert not {"birth_date", "msd_1"} & set(imported.data.scans)


@pytest.mark.parametrize("header", ["FH", "FHR"])
def test_a_rate_is_kept_under_either_header(read, header):
    imported = read(f"patient_id,{header}\nA,58\nB,present\nC,absent\nD,142 bpm")
    assert values(imported, "fetal_heart") == ["yes", "yes", "no", "yes"]
    assert [each or None for each in values(imported, "heart_rate")] == [58, None, None, 142]


def test_a_reversed_outcome_stops_with_a_question_and_the_answer_turns_it_back(read, unit):
    right = unit.scans.head(120)
    wrong = right.assign(viable=right["viable"].replace({"yes": "no", "no": "yes"}))
    assert "wrong way round" in said(read(wrong.to_csv(index=False)))
    assert (
        read(wrong.to_csv(index=False), outcome_order="reversed")
        .data.scans["viable"]
        .equals(read(right.to_csv(index=False)).data.scans["viable"])
    )
    assert "Turned round" in said(read(right.to_csv(index=False), outcome_order="reversed", remembered=True))
    held = replace(unit, scans=unit.scans.assign(viable=unit.scans["viable"].replace({"yes": "no", "no": "yes"})))
    with pytest.raises(Refusal, match="wrong way round"):
        STUDY.train(held, Job(), "logistic", 0, {})


@pytest.mark.parametrize("formula", [lambda crl: 8.052 * crl**0.5 + 23.73, lambda crl: crl + 42])
def test_dates_from_the_embryos_own_length_stop_with_a_question(read, unit, formula):
    scans = unit.scans.query("crl > 0").head(120)[["patient_id", "scan_id", "crl", "viable"]]
    text = scans.assign(ga_lmp=formula(scans["crl"]).round()).to_csv(index=False)
    assert "worked out from the scan?" in said(read(text))
    assert "ga_lmp" not in read(text, dated_from="scan").data.scans


def test_the_tally_counts_each_pregnancy_and_each_scan_once(read):
    rows = ["A,1,50,9,viable", "A,2,90,70,viable", "B,1,50,4,miscarriage", "C,1,92,70,viable"]
    tally = read("\n".join(["patient_id,scan_id,ga_lmp,crl,Outcome", *rows])).data.tally()
    assert tally.to_numpy().tolist() == [[1, 1], [1, 1], [1, 2], [3, 4]]


@pytest.mark.parametrize("ids", ["patient_id,pregnancy_id", "unit,pregnancy_id"])
def test_a_blank_outcome_is_judged_pregnancy_by_pregnancy(read, ids):
    scans = f"{ids},ga_lmp,crl,viable\nA,1,50,9,miscarriage\nA,2,50,9,\nB,3,50,9,\nB,3,57,15,pending"
    assert values(read(scans, unmarked="viable"), "viable") == ["no", "yes", None, None]


def test_a_measurement_that_is_a_band_is_refused_and_an_age_is_not(read):
    header = "patient_id,scan_id,age,ga_lmp,msd,mysd,crl,heart_rate\nA,1,30,52,22,4,9,150\n"
    assert values(read(header + "B,1,35-37,52,22,4,9,150"), "age") == [30, 36]
    refused = said(read(header + "B,1,35-37,>10 weeks,<25,>7,<7,90-110"))
    assert all(f"cell {letter}3: this is a range or a limit" in refused for letter in "DEFGH")
