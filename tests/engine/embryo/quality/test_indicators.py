"""Each indicator against a count made from the lines of a small file."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

FILES = Path(__file__).parents[3] / "files"
RETRIEVALS = """cycle_id,retrieval_date,age,donor_age,technique,oocytes
A,2024-01-10,30,,ICSI,7
B,2024-02-10,34,,IVF,5
C,2024-03-10,41,,ICSI,4
D,2024-04-10,44,25,IVF,2
E,2024-05-10,36,,ICSI,3
"""
# E had its transfer on day 3, and froze the rest that day. D had nothing fertilised.
OOCYTES = """cycle_id,embryo_id,maturity,fertilisation,cells_d2,cells_d3,day,gardner,pgt,status,warming_date
A,1,GV,,,,,,,discarded,
A,2,MII,degenerated,,,,,,discarded,
A,3,MII,1PN,,,,,,discarded,
A,4,MII,2PN,4,8,5,4AA,,transferred,
A,5,MII,2PN,4,7,6,4BB,,lost at warming,2024-06-01
A,6,MII,2PN,1,,,,,arrested,
A,7,MII,2PN,4,8,5,3BC,,transferred,2024-06-01
B,1,MII,3PN,,,,,,discarded,
B,2,MII,not fertilised,,,,,,discarded,
B,3,MII,2PN,2,6,5,morula,,discarded,
B,4,MII,2PN,4,8,5,2,,discarded,
B,5,MII,2PN,4,8,5,4AB,,transferred,
C,1,MII,2PN,4,8,5,5AA,euploid,transferred,2024-07-01
C,2,MII,2PN,5,9,6,4BC,aneuploid,discarded,
C,3,MII,2PN,4,8,6,4BB,no result,frozen,
C,4,MI,,,,,,,discarded,
D,1,MII,not fertilised,,,,,,discarded,
D,2,MII,1PN,,,,,,discarded,
E,1,MII,2PN,4,8,3,,,transferred,
E,2,MII,2PN,3,6,3,,,transferred,
E,3,MII,2PN,4,7,3,,,frozen,
"""
TRANSFERS = """cycle_id,transfer_date,embryo_ids,frozen_transfer,hcg_positive,n_implanted,live_births
A,2024-01-15,4,no,no,,
A,2024-06-01,7,yes,yes,1,0
B,2024-02-15,5,no,yes,1,1
C,2024-07-01,1,yes,yes,1,1
E,2024-05-13,"1, 2",no,yes,2,2
"""
COUNTED = {
    "maturity": (12, 14),
    "icsi_damage": (1, 12),
    "icsi_fertilisation": (10, 12),
    "ivf_fertilisation": (3, 7),
    "icsi_1pn": (1, 12),
    "ivf_1pn": (1, 7),
    "ivf_polyspermy": (1, 7),
    "failed_fertilisation": (1, 2),
    "cleavage": (12, 13),
    "day2_development": (9, 13),
    "day3_development": (7, 13),
    "day5_blastocysts": (5, 10),
    "good_blastocysts": (3, 10),
    "blastocysts": (8, 10),
    "usable_blastocysts": (7, 10),
    "biopsy_success": (2, 3),
    "euploidy": (1, 2),
    "warming_survival": (2, 3),
    "implantation_cleavage": (2, 2),
    "implantation_blastocyst": (3, 4),
    "clinical_pregnancy": (4, 5),
    "miscarriage": (1, 4),
    "live_birth": (3, 5),
    "single_transfer": (4, 5),
    "multiple_pregnancy": (1, 4),
}


@pytest.fixture
def quality(cli, tmp_path):
    def run(*tables, options=("--everyone",)):
        paths = [tmp_path / f"{number}.csv" for number in range(len(tables))]
        for path, text in zip(paths, tables, strict=True):
            path.write_text(text)
        done = cli("quality", *paths, *options)
        assert done.code == 0, done.err
        return {each["name"]: each for each in json.loads(done.out)["indicators"]}

    return run


def counts(indicators, *names):
    return [(indicators[name]["numerator"], indicators[name]["denominator"]) for name in names]


def test_every_indicator_from_rows_of_oocytes(quality):
    found = quality(RETRIEVALS, OOCYTES, TRANSFERS)
    assert dict(zip(found, counts(found, *found), strict=True)) == COUNTED
    for each in found.values():
        assert each["low"] <= each["value"] == each["numerator"] / each["denominator"] <= each["high"] + 1e-12


def test_the_reference_population_and_a_period(quality):
    found = quality(RETRIEVALS, OOCYTES, TRANSFERS, options=())
    names = ("icsi_fertilisation", "ivf_fertilisation", "biopsy_success", "warming_survival")
    assert counts(found, *names) == [(7, 9), (3, 5), (2, 3), (2, 3)]
    found = quality(RETRIEVALS, OOCYTES, TRANSFERS, options=("--everyone", "--from=2024-02-10", "--to=2024-05-13"))
    assert counts(found, "blastocysts", "clinical_pregnancy") == [(5, 6), (2, 2)]


def test_counts_on_a_retrieval_and_the_columns_that_are_needed(quality):
    found = quality(
        """cycle_id,retrieval_date,technique,oocytes,mature_oocytes,fertilised,blastocysts,day,n_transferred,hcg_positive
1,2024-01-10,ICSI,10,8,6,3,5,1,yes
2,2024-02-10,ICSI,6,5,4,0,,0,
3,2024-03-10,IVF,9,,5,0,3,2,no
4,2024-04-10,ICSI,8,7,6,2,3,1,yes
5,2024-05-10,ICSI,5,4,3,,5,1,no
6,2024-09-10,ICSI,4,4,2,1,5,1,no
"""
    )
    names = ("maturity", "icsi_fertilisation", "ivf_fertilisation", "blastocysts")
    assert counts(found, *names) == [(28, 33), (21, 28), (5, 9), (6, 6 + 4 + 5 + 2)]
    assert found["blastocysts"]["missing"] == 1
    needed = {
        "icsi_damage": "damaged",
        "ivf_polyspermy": "fertilised_3pn",
        "day3_development": "cells_d3",
        "day5_blastocysts": "gardner",
        "warming_survival": "status",
        "clinical_pregnancy": "n_implanted",
        "live_birth": "live_births",
    }
    for name, column in needed.items():
        assert (found[name]["value"], found[name]["denominator"], found[name]["needs"][0]) == (None, None, column)
        assert "Needs the column" in found[name]["note"]


def test_rows_for_only_the_blastocysts_are_counted_against_every_zygote(quality):
    retrievals = "cycle_id,retrieval_date,fertilised\n1,2024-01-10,5\n2,2024-02-10,3\n3,2024-03-10,4\n"
    rows = "cycle_id,embryo_id,day,gardner,status\n1,1,5,4AA,frozen\n1,2,6,3CC,discarded\n3,1,5,4BB,frozen\n"
    assert counts(quality(retrievals, rows), "blastocysts", "usable_blastocysts") == [(3, 12), (2, 12)]
    only_those_kept = quality(retrievals, rows.replace("1,2,6,3CC,discarded\n", ""))
    assert only_those_kept["blastocysts"]["needs"] == ["blastocysts"]
    assert counts(only_those_kept, "usable_blastocysts") == [(2, 12)]


def test_a_blastocysts_day_and_quality_are_not_guessed(quality):
    retrievals = "cycle_id,fertilised\n1,3\n"
    rows = "cycle_id,embryo_id,expansion,icm,status\n1,1,4,A,transferred\n1,2,4,B,transferred\n1,3,,,arrested\n"
    assert quality(retrievals, rows)["day5_blastocysts"]["needs"] == ["day"]
    with_days = quality("cycle_id,fertilised,day\n1,3,5\n", rows)
    assert counts(with_days, "day5_blastocysts", "good_blastocysts") == [(2, 3), (None, None)]


def test_an_old_export_leaves_out_early_failures_and_counts_missing_follow_up(quality):
    found = quality(
        """cycle_id,transfer_date,n_transferred,hcg_positive,n_implanted,live_births
1,2020-01-10,1,yes,1,1
2,2020-02-10,1,no,,
3,2020-03-10,1,yes,1,
4,2020-04-10,1,yes,1,1
5,2021-06-10,1,no,,
6,2021-07-10,1,yes,1,
7,2021-11-10,1,no,,
8,2021-11-20,1,yes,,
"""
    )
    assert counts(found, "live_birth", "clinical_pregnancy") == [(2, 3), (4, 6)]
    names = ("live_birth", "miscarriage", "clinical_pregnancy", "multiple_pregnancy", "single_transfer")
    assert [found[name]["counts_until"] for name in names] == [*["2020-04-10"] * 2, *["2021-07-10"] * 2, None]
    assert [(found[name]["not_due"], found[name]["missing"]) for name in ("live_birth", "clinical_pregnancy")] == [
        (4, 1),
        (2, 0),
    ]


@pytest.mark.parametrize(
    "results",
    [["no,,"] * 20 + ["yes,1,"] * 8 + ["yes,1,1"], ["no,,"] + [",,"] * 8 + ["yes,1,1"] * 8],
    ids=["births", "failures"],
)
def test_a_rate_is_withheld_when_one_kind_of_result_may_not_have_been_written_down(quality, results):
    lines = [f"{number},2020-01-10,1,{result}" for number, result in enumerate(results)]
    header = "cycle_id,transfer_date,n_transferred,hcg_positive,n_implanted,live_births"
    births = quality("\n".join([header, *lines, "99,2023-01-10,1,no,,"]), options=["--blank-outcome=pending"])[
        "live_birth"
    ]
    assert (births["value"], births["missing"], births["note"]) == (None, 8, "Too many results are missing.")


def left_out(indicator):
    return indicator["numerator"], indicator["denominator"], indicator["missing"], indicator["needs"]


def fresh_and_frozen(frozen_days):
    """Six fresh blastocysts of which two implanted, and frozen transfers that all did."""
    retrievals = ["cycle_id,retrieval_date,oocytes", *(f"{each},2024-01-10,9" for each in range(6))]
    transfers = ["cycle_id,transfer_date,n_transferred,n_implanted,day"]
    transfers += [f"{each},2024-01-15,1,{int(each < 2)}," for each in range(6)]
    transfers += [f"{each},2024-04-15,1,1,{day}" for each, day in enumerate(frozen_days)]
    return "\n".join(retrievals), "\n".join(transfers)


def test_the_fresh_transfers_alone_do_not_pass_for_implantation(quality):
    found = quality(*fresh_and_frozen([""] * 6))
    for name in ("implantation_blastocyst", "implantation_cleavage"):
        assert (found[name]["value"], found[name]["missing"], found[name]["needs"]) == (None, 6, ["day"])
        assert '"Day"' in found[name]["note"]
    one_has_no_day = quality(*fresh_and_frozen([5, 5, 5, 5, 5, ""]))["implantation_blastocyst"]
    assert left_out(one_has_no_day) == (7, 11, 1, ["day"]) and one_has_no_day["value"] == 7 / 11


def test_a_case_that_cannot_be_placed_is_missing_and_names_its_column(quality):
    cycles = """cycle_id,retrieval_date,age,technique,inseminated,fertilised
1,2024-01-10,30,ICSI,8,6
2,2024-01-10,30,,5,4
3,2024-01-10,30,mixed,9,5
4,2024-01-10,30,IVF,7,3
"""
    found = quality(cycles)
    assert left_out(found["icsi_fertilisation"]) == (6, 8, 2, ["technique"])
    assert left_out(found["ivf_fertilisation"]) == (3, 7, 2, ["technique"])
    assert left_out(found["failed_fertilisation"]) == (0, 1, 1, ["technique"])
    cycles = cycles.split("2,2024")[0] + "2,2024-01-10,,ICSI,5,4\n3,,30,ICSI,3,1\n"
    assert left_out(quality(cycles, options=())["icsi_fertilisation"]) == (7, 11, 1, ["age"])
    in_a_period = quality(cycles, options=("--everyone", "--from=2024-01-01"))
    assert left_out(in_a_period["icsi_fertilisation"]) == (10, 13, 1, ["retrieval_date"])


def test_a_pregnancy_with_no_scan_and_a_warming_with_no_day_are_missing(quality):
    no_scan = TRANSFERS.replace("no,yes,1,1\n", "no,yes,,\n")
    long_after = RETRIEVALS + "F,2025-12-01,30,,ICSI,0\n"
    found = quality(long_after, OOCYTES.replace("4,7,6,4BB,,lost", ",,,,,lost"), no_scan)
    assert left_out(found["multiple_pregnancy"]) == (1, 3, 1, ["n_implanted"])
    assert left_out(found["miscarriage"]) == (1, 3, 1, ["n_implanted"])
    assert left_out(found["warming_survival"]) == (2, 2, 1, ["day"])


def test_a_cycle_with_nothing_to_record_is_not_missing(quality):
    found = quality(
        """cycle_id,retrieval_date,technique,oocytes,mature_oocytes,inseminated,fertilised,blastocysts
1,2024-01-10,ICSI,10,8,8,6,3
2,2024-01-11,ICSI,0,,,,
3,2024-01-12,IVF,0,,,,
4,2024-01-13,Freeze eggs,9,7,,,
5,2024-01-14,,9,,0,,
6,2024-01-15,ICSI,2,0,,,
7,2024-01-16,ICSI,6,5,5,,
8,2024-06-10,IVF,4,,4,2,1
"""
    )
    assert left_out(found["icsi_fertilisation"]) == (6, 8, 1, [])
    assert left_out(found["ivf_fertilisation"]) == (2, 4, 0, [])
    assert left_out(found["blastocysts"]) == (4, 8, 1, [])


def test_counts_of_cleavage_blastocysts_and_warming(quality):
    found = quality(
        """cycle_id,retrieval_date,fertilised,embryos_cleaved,day5_blastocysts,good_blastocysts
1,2024-01-10,6,6,3,2
2,2024-02-10,5,4,1,0
""",
        """cycle_id,transfer_date,n_transferred,embryos_warmed,embryos_survived
1,2024-01-15,1,,
1,2024-04-15,1,2,1
1,2024-06-15,1,,
2,2024-05-15,0,1,0
""",
    )
    assert counts(found, "cleavage", "day5_blastocysts", "good_blastocysts") == [(10, 11), (4, 11), (2, 11)]
    assert left_out(found["warming_survival"]) == (1, 3, 1, [])


def test_a_period_that_ends_before_it_begins_is_refused(cli, tmp_path):
    done = cli("quality", tmp_path / "lab.csv", "--from=2024-02-01", "--to=2024-01-01")
    assert (done.code, done.err) == (2, "The period ends before it begins.\n")


def test_the_spanish_workbook_has_its_bad_lot(cli):
    found = json.loads(cli("quality", FILES / "laboratorio.xlsx", "--everyone").out)
    assert [(each["by"], each["group"]) for each in found["alarms"]] == [("media_lot", "GTL-2605")]
    assert counts({each["name"]: each for each in found["indicators"]}, "blastocysts") == [(1568, 2891)]


def test_the_pdf_is_written_with_no_screen(tmp_path):
    (tmp_path / "lab.csv").write_text(
        "cycle_id,retrieval_date,technique,inseminated,fertilised\n1,2024-01-10,ICSI,8,6\n"
    )
    screenless = {name: value for name, value in os.environ.items() if "DISPLAY" not in name and "QT_" not in name}
    command = [sys.executable, "-m", "reprodesk", "quality", tmp_path / "lab.csv", "--out", tmp_path / "report.pdf"]
    subprocess.run(command, env=screenless, check=True, capture_output=True)
    content = (tmp_path / "report.pdf").read_bytes()
    assert len(re.findall(rb"/Type /Page\b", content)) == 5 and b"/Image" in content
