import datetime as dt

import pytest


def table(header, cells):
    return [["Cycle", "Embryo", header], *([f"C{n}", 1, cell] for n, cell in enumerate(cells))]


@pytest.mark.parametrize(
    ("header", "field", "readings"),
    [
        ("AMH", "amh", {"1,5": "1.5", "2.25": "2.25", "1,234": "1.234", ",5": "0.5", "3 ng/ml": "3", "<0,1": "0.05"}),
        ("AMH", "amh", {"ND": "", "-": "", "?": "", "n/a": "", "7.14 pmol/L": "1"}),
        ("AMH (pmol/L)", "amh", {"14,28": "2"}),
        ("Age", "age", {"35-37": "36", "38 – 39": "38.5", "33 años": "33", ">42": "43", "40+": "40", "29y": "29"}),
        ("Endometrium", "endometrium", {"9,5mm": "9.5", "1.1 cm": "11"}),
        ("Estradiol", "estradiol", {"1.234,5": "1234.5", "1,234.5": "1234.5", "2 100": "2100"}),
        ("Estradiol", "estradiol", {"1,234": "1234", "850.5": "850.5"}),
        ("Estradiol", "estradiol", {"850.125": "850.125", "1.500": "1.5"}),
        ("FSH dose", "fsh_dose", {"2.250": "2250", "1,800 IU": "1800", "1.500E+03": "1500", "937.5": "937.5"}),
        ("Oocytes", "oocytes", {"12+5": "17", "8.0": "8", "6-10": "8"}),
        ("Cells D3", "cells_d3", {"8c": "8", "6 cells": "6", "7 Células": "7"}),
        ("Frag+2", "fragmentation_d2", {"10%": "10", "<10%": "5", "10-20 %": "15", "25": "25", "0,5%": "0.5"}),
        ("Frag+2", "fragmentation_d2", {"0.1": "10", "0": "0", "0.35": "35"}),
        ("Fertilisation rate", "fertilisation_rate", {"50%": "0.5", "0,75": "0.75", "80": "0.8"}),
        ("Symmetry D2", "symmetric_d2", {"Y": "yes", "SÍ": "yes", "TRUE": "yes", "0": "no", "n": "no", "x": "yes"}),
        ("Multinucleation D2", "multinucleation_d2", {"+": "yes", "-": "no"}),
        ("Gardner", "gardner", {"4aa": "4AA", "4 A B": "4AB", "Bl 3-B-C": "3BC", "5(AB)": "5AB", "Mórula": "morula"}),
        ("Grade", "day", {"D5 4AB": "5", "4AB (día 6)": "6", "2": ""}),
        ("Grade", "asebir", {"a": "A", "D": "D"}),
        ("Patient ID", "patient_id", {"007": "007", "12345678901234567890": "12345678901234567890", "N/A": ""}),
        ("Patient ID", "patient_id", {"7.0": "7", "12.0": "12", "": ""}),
        ("Patient ID", "patient_id", {"7.0": "7.0", "7.1": "7.1"}),
        ("Date", "date", {"25/03/2024": "2024-03-25", "1.2.24": "2024-02-01", "2024-03-04T10:30:00": "2024-03-04"}),
        ("Date", "date", {"3/25/2024 1:05 PM": "2024-03-25", "2/1/2024": "2024-02-01", "45355": "2024-03-04"}),
        ("Fecha", "date", dict.fromkeys(["4 de marzo de 2024", "Monday, March 4th, 2024", "04-Mar-24"], "2024-03-04")),
    ],
)
def test_cells(read, header, field, readings):
    assert read(table(header, readings)).table[field].tolist() == list(readings.values())


@pytest.mark.parametrize(
    ("header", "cell", "cause"),
    [
        ("Age", 340, "outside the possible range, 14 to 60"),
        ("Age", 999, "outside the possible range"),
        ("Age", "thirty", "not a number"),
        ("Age", "37-35", "not a number"),
        ("AMH", "-1", "outside the possible range"),
        ("AMH", "1,2,3", "not a number"),
        ("AMH", "2 mm", "not a number in ng/mL"),
        ("AMH", "inf", "not a number"),
        ("Fragmentation D2", "120%", "outside the possible range"),
        ("Cells D2", 4.5, "not a whole number"),
        ("Cells D2", dt.date(2024, 5, 4), "is a date"),
        ("Sacs", "0-2", "not a number"),
        ("Sacs", "<2", "not a number"),
        ("Pregnant", "not yet pregnant", "the words accepted are yes and no"),
        ("Pregnant", "biochemical pregnancy", "not understood"),
        ("Gardner", "7AA", "not a blastocyst's grade"),
        ("Date", "31/02/2024", "not a date"),
        ("Date", "1/1/" + "9" * 30, "not a date"),
        ("Patient ID", "1.23457E+15", "digits Excel has dropped"),
        ("Patient ID", 12345678901234567890, "digits Excel has dropped"),
        ("Protocol", "x" * 300, "longer than"),
    ],
)
def test_impossible_cells_are_named(refused, header, cell, cause):
    refused(table(header, ["", cell]), suffix=".xlsx", saying=["sheet Lab, cell C3", cause])


@pytest.mark.parametrize(
    ("header", "cells", "answer", "expected"),
    [
        ("date", ["03/04/2024"], "date-order=day-first", ["2024-04-03"]),
        ("date", ["03/04/2024"], "date-order=month-first", ["2024-03-04"]),
        ("date", [dt.date(2024, 4, 3), "25/03/2024"], "swapped-dates=swap", ["2024-03-04", "2024-03-25"]),
        ("estradiol", ["1.234", "900"], "mark-estradiol=thousands", ["1234", "900"]),
        ("estradiol", ["1,234", "900"], "mark-estradiol=decimal", ["1.234", "900"]),
        ("fragmentation_d2", [0.1, 20], "scale-fragmentation_d2=fractions", ["10", "20"]),
        ("fragmentation_d2", [0.5, 20], "scale-fragmentation_d2=percent", ["0.5", "20"]),
        ("amh", ["Jän.26", "08.Mai", "10-sep", 2], "dates-amh=repair", ["1.26", "8.5", "10.9", "2"]),
        ("amh", [dt.date(2024, 9, 10), dt.date(1983, 2, 1)], "dates-amh=repair", ["10.9", "2.83"]),
        ("amh", [dt.date(2024, 9, 10), 2], "dates-amh=unknown", ["", "2"]),
    ],
)
def test_questions(read, refused, header, cells, answer, expected):
    rows = table(header, cells)
    refused(rows, suffix=".xlsx", saying=["cell C2", f"--answer {answer}"])
    refused(rows, "--answer", f"{answer}x", suffix=".xlsx", saying=[f"--answer {answer}"])
    assert read(rows, "--answer", answer, suffix=".xlsx").table[header].tolist() == expected


def test_a_repair_is_previewed(refused):
    refused(table("AMH", ["10.Sep"]), saying=["10.Sep → 10.9"])


def test_dates_in_both_orders(refused):
    refused(table("Date", ["25/03/2024", "26/03/2024", "03/27/2024"]), saying=["cell C4", "not a date"])


def test_an_id_that_became_a_date(refused):
    refused(table("Patient ID", ["13-40", dt.date(2024, 3, 12)]), suffix=".xlsx", saying=["cell C3", "into a date"])


def test_a_fraction_past_one_is_not_a_small_percentage(refused):
    rows = table("Frag D2", [0.1, 1.2])
    refused(rows, "--answer", "scale-fragmentation_d2=fractions", saying=["cell C3", "outside the possible range"])


@pytest.mark.parametrize("cells", [["✓", "x", "no"], ["yes", "x"]])
def test_an_x_that_may_be_a_cross(read, refused, cells):
    refused(table("Pregnant", cells), saying=["cell C3", "a tick or a cross"])
    assert read(table("Pregnant", cells), "--value", "Pregnant:x=no").table["pregnant"][1] == "no"


@pytest.mark.parametrize(("meaning", "expected"), [("?", ""), ("99", "99")])
def test_a_missing_value_code_within_the_possible_range(read, refused, meaning, expected):
    rows = table("Oocytes", [99, 3, 8, 12, 15, 21])
    refused(rows, saying=["cell C2", "code for not recorded"])
    assert read(rows, "--value", f"Oocytes:99={meaning}").table["oocytes"][0] == expected


def test_codes_must_not_run_together(read, refused):
    rows = table("Expansion", [0, 1, 2])
    refused(rows, "--value=Expansion:0=1", saying=["cell C3", 'the same as the code "0"'])
    refused(table("Pregnant", [1, 2]), "--value=Pregnant:2=yes", saying=["cell C2", 'the same as the code "2"'])
    options = [f"--value=Expansion:{code}={code + 1}" for code in range(3)]
    assert read(rows, *options).table["expansion"].tolist() == ["1", "2", "3"]


def test_added_columns_keep_their_kind(read):
    def added(*cells):
        return read(table("Lab: score", cells), "--column", "lab score=embryo_feature").table["Lab: score"].tolist()

    assert added("45%", "1.234", "ND") == ["45", "1.234", ""]
    assert added("Incubator 1", "incubator  1", "2") == ["incubator 1", "incubator 1", "2"]


def test_colons_in_a_header_and_in_a_cell(read):
    run = read(table("Lab: method", ["a:b"]), "--column=Lab: method=technique", "--value=Lab: method:a:b=ICSI")
    assert run.table["technique"].tolist() == ["ICSI"]


@pytest.mark.parametrize(
    ("option", "cause"),
    [("--column=Age=years", "not a field"), ("--column=Height=age", "no column"), ("--value=Height:1=2", "no column")],
)
def test_mistaken_options(refused, option, cause):
    refused(table("Age", [30]), option, saying=[cause])


def test_an_added_column_of_yes_and_no_has_one_spelling(read):
    run = read("cycle_id,age,Smoker\n1,30,Y\n2,30,sí\n3,30,No\n", "--column=Smoker=cycle_feature")
    assert [line.rpartition(",")[2] for line in run.out.splitlines()[1:]] == ["yes", "yes", "no"]


def test_a_count_of_pronuclei_is_not_their_pattern(read):
    assert "pronuclei" in read("cycle_id,embryo_id,PN\n1,1,2\n1,2,3\n").out
    assert "pronuclear_pattern" in read("cycle_id,embryo_id,PN,Z\n1,1,2,Z1\n1,2,3,Z2\n").out
