"""Where a value may be wrong, the import asks."""

import pytest


@pytest.mark.parametrize(
    "headers, cells, peak",
    [
        ("FSH,E2", "6.2,41", None),
        ("E2", "41", None),
        ("LH,Estradiol", "5,180", None),
        ("Peak E2,E2", "1730,41", "1730"),
        ("E2 trigger,Oestradiol", "1730,600", "1730"),
        ("FSH,P4", "6.2,0.4", None),
    ],
)
def test_a_bare_hormone_that_may_be_basal_is_asked_about(read, refused, headers, cells, peak):
    table, bare = f"Cycle ID,{headers}\nC1,{cells}\n", headers.split(",")[-1]
    refused(table, saying=[f'"{bare}" does not say when', f"--answer basal-{bare.lower()}=ignore"])
    row = read(table, f"--answer=basal-{bare.lower()}=ignore").table.iloc[0]
    assert row.filter(regex="estradiol|progesterone").to_dict() == ({"estradiol": peak} if peak else {})


def test_a_column_said_to_be_basal_stays_out_whatever_its_values_and_is_not_proposed(read):
    run = read("Cycle ID,Age,E2\nC1,33,620\n", "--answer=basal-e2=ignore")
    assert "estradiol" not in run.table and "proposed" not in run.err


@pytest.mark.parametrize("header", ["Basal E2", "E2 baseline", "E2 day 3", "Estradiol basal", "P4 basal"])
def test_a_level_headed_as_basal_is_neither_read_nor_proposed(read, header):
    run = read(f"Cycle ID,Age,{header}\nC1,33,41\nC2,35,52\n")
    assert run.table.filter(regex="estradiol|progesterone").empty and "proposed" not in run.err


def test_a_stimulated_level_beside_basal_ones_is_the_triggers(read):
    row = read("Cycle ID,FSH,E2,P4\nC1,6.2,1730,0.9\n").table.iloc[0]
    assert row[["estradiol", "progesterone"]].tolist() == ["1730", "0.9"]


def test_of_two_columns_for_one_field_the_user_chooses(read, refused):
    table = "Cycle ID,FSH,E2,Peak E2\nC1,6.2,41,1730\n"
    refused(table, saying=['"E2" (C) and "Peak E2" (D)'])
    assert read(table, "--column=E2=ignore").table["estradiol"].tolist() == ["1730"]
    dates = "Cycle ID,Transfer date,FET date\nC1,2025-01-20,\nC2,,2025-03-20\n"
    refused(dates, saying=['"Transfer date" (B) and "FET date" (C)'])


def test_transfers_of_unknown_size_are_not_taken_for_singles(read, refused):
    table = "Cycle ID,Age,Pregnant\nC1,30,yes\nC2,40,no\n"
    refused(table, saying=["how many embryos", "--answer transfer-size=single"])
    names = ["n_transferred", "pregnant"]
    assert read(table, "--answer=transfer-size=single").table[names].values.tolist() == [["1", "yes"], ["1", "no"]]
    assert read(table, "--answer=transfer-size=unknown").table[names].values.tolist() == [["", "yes"], ["", "no"]]


def test_an_answer_about_sizes_does_not_overrule_the_workspace(lab):
    lab.load("Cycle ID,Embryos transferred\nC1,2\n")
    lab.load("Cycle ID,Pregnant\nC1,yes\nC2,no\n", answers={"transfer-size": "single"})
    assert lab.rows("transfers", "n_transferred", "pregnant") == [[2, "yes"], [1, "no"]]


def test_an_age_that_the_date_of_birth_contradicts(read, refused):
    table = "Cycle ID,Date of birth,Retrieval date,Age\nC1,1985-06-20,2020-06-19,41\n"
    refused(table, saying=["cell B2", "--answer age-from=birth-date"])
    assert read(table, "--answer=age-from=birth-date").table["age"][0] == "34"
    assert read(table, "--answer=age-from=age").table["age"][0] == "41"


def test_a_pregnancy_with_no_sac(read, refused):
    table = "Cycle ID,Embryos transferred,Pregnant,Sacs\nC1,1,yes,0\n"
    refused(table, saying=["cell C2", "--answer sac-from=count"])
    assert read(table, "--answer=sac-from=count").table["pregnant"][0] == "no"
    assert read(table, "--answer=sac-from=word").table["pregnant"][0] == "yes"


def test_an_outcome_in_codes_is_not_taken_for_a_run_of_identical_twins(read, refused):
    table = [["Cycle ID", "Embryos transferred", "Implanted"], *([n, 1, 1 + n % 2] for n in range(1, 11))]
    refused(table, saying=["far more often than embryos split"])
    decoded = read(table, "--value=Implanted:1=0", "--value=Implanted:2=1").table
    assert decoded["pregnant"].tolist() == ["yes", "no"] * 5


@pytest.mark.parametrize("header, options", [("Level", ["--column=Level=cycle_feature"]), ("Endometrium", [])])
def test_a_feature_that_gives_the_outcome_away(read, refused, header, options):
    rows = ([n, n % 7, "" if n % 3 else 7 + n % 5, 1, "no" if n % 3 else "yes"] for n in range(150))
    table = [["Cycle ID", "Room", header, "Embryos transferred", "Pregnant"], *rows]
    options = ["--column=Room=cycle_feature", *options]
    refused(table, *options, saying=[f'"{header}" all but gives the outcome away'])
    assert read(table, *options, f"--answer=known-{header.lower()}=before").code == 0
    assert read(table, *options, f"--column={header}=ignore").code == 0
