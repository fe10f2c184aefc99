import pytest

from tests.engine.sheets.writing import HEADER, LAB, ROWS, changed


def with_outcome(header, *cells):
    return [[*HEADER[:3], header, *HEADER[4:]], *([*r[:3], c, *r[4:]] for r, c in zip(ROWS, cells, strict=True))]


def transfers(*outcomes, header="Pregnant"):
    return [["Age", "Embryos transferred", header], *([30, 1, each] for each in outcomes)]


@pytest.mark.parametrize(
    "table",
    [
        with_outcome("Nº sacos", "1 saco", "", "", 0, "", "", 0),
        with_outcome("TasaExito", "0,5", "0,5", "0,5", 0, 0, 0, 0),
        with_outcome("Implantation rate (%)", 50, "50%", 50, 0, 0, "0%", 0),
        with_outcome("KID", 1, 0, "", 0, "", "", 0),
    ],
    ids=["count", "rate", "percentage", "each embryo"],
)
def test_ways_of_writing_an_outcome(same, table):
    same(table)


def test_pregnant_does_not_say_how_many(read):
    table = read(with_outcome("Pregnant", *["positive"] * 3, *["not pregnant"] * 4)).table
    assert table.loc[[0, 3], ["pregnant", "n_implanted"]].to_numpy().tolist() == [["yes", ""], ["no", "0"]]


def test_a_rate_must_fit_the_number_transferred(refused):
    refused(with_outcome("Success rate", 0.3, 0.3, 0.3, 0, 0, 0, 0), saying=["cell D2", "no whole number"])


def test_twinning_is_kept_and_said(read):
    run = read(transfers(2, 0, header="Sacs"))
    assert run.table["n_implanted"].tolist() == ["2", "0"]
    assert "identical twinning" in run.err


def test_nothing_transferred_is_not_a_failure(read):
    assert read(changed(LAB, H5="no")).table.loc[3, ["n_transferred", "pregnant"]].tolist() == ["0", ""]


@pytest.mark.parametrize("blank", ["", "-"])
def test_many_blank_outcomes_are_asked_about(read, refused, blank):
    table = transfers("yes", "no", blank, "pending", "?", blank)
    refused(table, saying=["blank for 2 of 6 transfers", "--blank-outcome failed"])
    assert read(table, "--blank-outcome=failed").table["pregnant"].tolist() == ["yes", "no", "no", "", "", "no"]
    assert read(table, "--blank-outcome=pending").table["pregnant"].tolist() == ["yes", "no", "", "", "", ""]


def test_a_fifth_blank_is_pending(read):
    assert read(transfers("yes", "no", "no", "no", "")).table["pregnant"][4] == ""


def test_a_dash_beside_a_plus_is_negative(read):
    assert read(transfers("+", "-", "–")).table["pregnant"].tolist() == ["yes", "no", "no"]


def test_blank_failures_are_asked_about_when_nothing_marks_the_transfer(read, refused):
    table = [["Cycle", "Gardner", "Pregnant"], [1, "4AA", "yes"], [2, "3BB", ""], [3, "4BC", ""]]
    refused(table, saying=["blank for 2 of 3 transfers"])
    failed = read(table, "--blank-outcome=failed").table
    assert failed.loc[2, ["transferred", "n_transferred", "pregnant"]].tolist() == ["yes", "1", "no"]
    assert read(table, "--blank-outcome=pending").table["transferred"].tolist() == ["yes", "", ""]


def test_a_sheet_with_no_outcome_column_has_no_failures(read):
    current = [["Cycle", "Embryo", "Transferred"], ["999", 1, "yes"]]
    assert read(LAB, current, "--blank-outcome=failed").table["pregnant"].iloc[-1] == ""


def test_a_sheet_of_only_the_pregnancies(refused):
    refused([[*r[:3], *r[4:]] for r in LAB], [["Cycle", "Sacs"], ["007", 1]], saying=["blank for 2 of 3"])


def test_only_the_transferred_are_marked(same):
    rows = [*ROWS, ["200", 30, "", "", 1, 4, 0, "no"]]
    same([HEADER, *([*row[:7], "x" * (row[7] == "yes")] for row in rows)], clean=[HEADER, *rows])


def test_a_doubtful_transfer_is_not_a_no(refused):
    refused(changed(LAB, H3="?"), saying=["cell H3", "not known whether"])


def test_marks_must_add_up_to_the_number_transferred(refused):
    table = [["Cycle", "Number transferred", "Embryo", "Transferred"], [1, 2, 1, "yes"], [1, 2, 2, "no"]]
    refused(table, saying=["cell B2", "2 transferred, but 1"])


def test_no_transferred_column(read, refused):
    table = [row[:7] for row in LAB]
    refused(table, saying=["--answer transferred=all"])
    assert read(table, "--answer=transferred=all").table["n_transferred"].tolist() == list("3332222")
    assert set(read(table, "--answer=transferred=unknown").table["transferred"]) == {""}


def test_yes_and_no_in_one_cycle(read, refused):
    table = with_outcome("Pregnant", "no", "yes", "", "no", "no", "no", "no")
    refused(table, saying=["cell D2", "cell D3", "cycle 007", "embryo_outcome"])
    assert read(table, "--answer=mixed-outcome=pregnant").table["pregnant"][0] == "yes"
    assert read(table, "--answer=mixed-outcome=unknown").table["pregnant"][0] == ""


def test_hindsight_cannot_be_a_feature(refused):
    refused([["Cycle", "Live birth"], [1, 1]], "--column=Live birth=cycle_feature", saying=["cannot be a feature"])
