from argparse import Namespace

import pytest

from reprodesk.cli.options import apply_options
from reprodesk.engine.core.jobs import Job
from reprodesk.engine.embryo.data.fields import SCHEMA
from reprodesk.engine.embryo.importing import understand
from reprodesk.engine.sheets.grids import read_grids
from reprodesk.engine.sheets.plan import Plan
from reprodesk.engine.sheets.remembering import cleaned
from tests.engine.sheets.writing import write, write_xlsx

NAMES = ["Cycle ID", "Embryo ID", "Age", "BMI", "Grade", "Transferred", "Pregnant"]
ROWS = [["C1", 1, 47, 29, "4AA", "yes", "yes"], ["C2", 1, 52, 31, "3BB", "yes", "no"]]
PLAIN = [NAMES, *ROWS]
WITHOUT_AGE_AND_BMI = [[*row[:2], *row[4:]] for row in PLAIN]
ANOTHERS = ["Male partner", "Husband", "Varón", "Datos de la pareja", "Él", "Previous cycle", "Ciclo anterior (2023)"]


def merged(path, rows, *ranges):
    def merge(sheet):
        for each in ranges:
            sheet.merge_cells(each)

    return write_xlsx(path, rows, merge)


def over_age_and_bmi(banner, form, folder):
    """The ways in which a banner over two columns is saved."""
    with_names = [[*NAMES[:2], banner, "", *NAMES[4:]], ["", "", "Age", "BMI", "", "", ""], *ROWS]
    if form == "merged":
        return merged(folder / "lab.xlsx", [["", "", banner], *PLAIN], "C1:D1")
    if form == "merged, the others down":
        return merged(folder / "lab.xlsx", with_names, "C1:D1", *(f"{each}1:{each}2" for each in "ABEFG"))
    tables = {
        "names in both rows": with_names,
        "typed once": [["", "", banner, "", "Embryo", "", ""], *PLAIN],
        "typed over each": [["Cycle", "Cycle", banner, banner, "Embryo", "Embryo", "Outcome"], *PLAIN],
        "over another": [["", "", banner, "", "Embryo", "", ""], ["", "", "Details", "", "", "", "Outcome"], *PLAIN],
        "under a title": [["Embryo log 2024"], [], ["", "", banner, "", "Embryo", "", ""], *PLAIN],
    }
    return write(folder / "lab.csv", tables[form])


FORMS = [
    *("merged", "merged, the others down", "names in both rows"),
    *("typed once", "typed over each", "over another", "under a title"),
]


@pytest.mark.parametrize(
    ("banner", "form"), [*((ANOTHERS[0], form) for form in FORMS), *zip(ANOTHERS[1:], FORMS, strict=False)]
)
def test_anothers_columns_are_neither_read_nor_proposed(same, tmp_path, banner, form):
    run = same(over_age_and_bmi(banner, form, tmp_path), clean=WITHOUT_AGE_AND_BMI)
    assert f'the banner "{banner}"' in run.err and "proposed" not in run.err


@pytest.mark.parametrize("form", FORMS)
def test_under_an_unknown_banner_a_header_is_only_proposed(same, tmp_path, form):
    path = over_age_and_bmi("At referral", form, tmp_path)
    options = ["--column", "At referral Age=age", "--column", "At referral BMI=bmi"]
    run = same(path, clean=WITHOUT_AGE_AND_BMI)
    assert '--column "At referral Age=age" --column "At referral BMI=bmi"' in run.err
    same(path, *options, clean=PLAIN)


@pytest.mark.parametrize(
    ("banner", "form"),
    list(
        zip(
            ["Patient", "Datos de la paciente", "Female", "This cycle", "Recipient", "Mujer", "Cycle"],
            FORMS,
            strict=True,
        )
    ),
)
def test_a_harmless_banner_changes_nothing(same, tmp_path, banner, form):
    same(over_age_and_bmi(banner, form, tmp_path), clean=PLAIN)


@pytest.mark.parametrize(
    "title",
    [
        ["Quuxton IVF"],
        ["Male factor cycles"],
        ["Donor cycles"],
        ["Previous cycles"],
        ["", "", "Quuxton, spring 2024"],
        ["", "", "Hospital Quux"],
        ["Quuxton", " second floor"],
        ["Exported by:", "Quux", "", "", "", "", ""],
        ["# Grade = Gardner", "Transferred = yes/no"],
        ["Quux clinic", "", "", "", "Dr Nix", "", ""],
        ["Folder", "Which one", "Her years", "Her build", "As judged", "Was it put back", "Did it work"],
    ],
    ids=str,
)
def test_a_title_just_above_the_header_is_no_banner(same, title):
    same([title, *PLAIN], clean=PLAIN)


@pytest.mark.parametrize(("banner", "gap"), [("Male partner", []), ("Male partner", [[]]), ("Previous cycle", [])])
def test_a_lone_banner_at_the_left_is_no_title(read, banner, gap):
    table = read([[banner], *gap, ["Age", "BMI", "Cycle ID"], [47, 29, "C1"]]).table
    assert table["cycle_id"].tolist() == ["C1"] and {"age", "bmi"}.isdisjoint(table)


@pytest.mark.parametrize(
    "banner", ["Previous cycle 2023", "As measured in her previous IVF cycle", "Partner (clinic B)"]
)
def test_anothers_banner_that_reads_like_a_title(same, tmp_path, banner):
    same(over_age_and_bmi(banner, "merged", tmp_path), clean=WITHOUT_AGE_AND_BMI)


def test_what_a_banner_may_have_run_on_over_is_proposed(read):
    run = read([["", "", "Partner", "", "", "", ""], *PLAIN])
    assert '"Partner Grade" → Gardner grade; "Partner Transferred" → Transferred' in run.err
    assert '"Partner Age" →' not in run.err


@pytest.mark.parametrize(("banner", "name"), [("Donor", "Age"), ("Egg donor", "Age"), ("Datos de la donante", "Edad")])
def test_a_donors_age_is_the_donors(read, banner, name):
    table = read([["", banner, ""], ["Cycle", name, "BMI"], [1, 25, 21]]).table
    assert table["donor_age"].tolist() == ["25"] and {"age", "bmi"}.isdisjoint(table)


def test_one_name_under_two_unknown_banners_is_not_proposed(read):
    run = read([["", "M", "F"], ["Cycle", "Age", "Age"], [1, 47, 31]])
    assert "age" not in run.table and "proposed" not in run.err


def test_a_sperm_donors_age_is_nobodys(read):
    assert {"age", "donor_age"}.isdisjoint(read([["", "Sperm donor"], ["Cycle", "Age"], [1, 25]]).table)


def test_an_earlier_cycles_outcome_is_not_this_ones(same):
    banners = ["", "Previous cycle", "", "", "This cycle", "", ""]
    names = ["Cycle", "Oocytes", "Pregnant", "Sacs", "Oocytes", "Transferred", "Pregnant"]
    clean = [["Cycle", "Oocytes", "Transferred", "Pregnant"], [1, 9, 1, "no"]]
    same([banners, names, [1, 4, "yes", 2, 9, 1, "no"]], clean=clean)


def test_names_under_a_banner_that_is_itself_a_header(same):
    table = [["Cycle ID", "Age", "", "BMI", "AMH"], ["", "Man", "Woman", "", ""], ["C1", 47, 31, 22, 2]]
    same(table, clean=[["Cycle ID", "Age", "BMI", "AMH"], ["C1", 31, 22, 2]])


@pytest.mark.parametrize("banner", ["Day 3", "D+3", "Día 3", "Cleavage, day 3", "Day 3 embryo"])
def test_a_day_dates_what_stands_under_it(same, banner):
    row = [1, 1, 8, 10, "B", "yes"]
    table = [["", "", banner, "", "", ""], ["Cycle", "Embryo", "Cells", "Fragmentation", "Grade", "Transferred"], row]
    same(table, clean=[["Cycle", "Embryo", "Cells D3", "Fragmentation D3", "ASEBIR D3", "Transferred"], row])


@pytest.mark.parametrize(
    ("banner", "name", "cell"),
    [
        ("Day 4", "Cells", 16),
        ("Day 3", "E2", 40),
        ("Baseline", "E2", 40),
        ("Endometrium", "Grade", "B"),
        ("Oocyte", "Grade", "A"),
    ],
)
def test_a_banner_may_make_it_another_measurement(same, banner, name, cell):
    table = [["", "", "", banner], ["Cycle", "Embryo", "ICM", name], [1, 1, "A", cell]]
    same(table, clean=[row[:3] for row in table[1:]])


@pytest.mark.parametrize(
    ("banner", "name", "cell", "field"),
    [
        ("Transfer", "Date", "2024-03-25", "transfer_date"),
        ("Transfer", "P4", 12, "progesterone_transfer"),
        ("Baseline", "FSH", 7, "fsh"),
        ("Day 5", "TE", "B", "te"),
        ("Ovarian reserve", "AMH", 2, "amh"),
        ("Previous", "Pregnancy", "yes", "previous_pregnancy"),
        ("Previous history", "Previous cycles", 2, "previous_cycles"),
        ("Time-lapse", "t2", 26, "t2"),
    ],
)
def test_a_banner_may_say_which_field_it_is(read, banner, name, cell, field):
    table = read([["", "", "", banner], ["Cycle", "Embryo", "Transferred", name], [1, 1, "yes", cell]]).table
    assert table[field].tolist() == [str(cell)]


def test_three_levels(same):
    table = [
        ["Cycle ID", "Age", "BMI", "Embryo 1", "", "Embryo 2", ""],
        ["", "", "", "Day 2", "Day 3", "Day 2", "Day 3"],
        ["", "", "", "Cells", "Cells", "Cells", "Cells"],
        ["C1", 31, 22, 4, 8, 3, 6],
    ]
    names = ["Cycle ID", "Age", "BMI", "Embryo ID", "Cells D2", "Cells D3"]
    same(table, clean=[names, ["C1", 31, 22, 1, 4, 8], ["C1", 31, 22, 2, 3, 6]])


def test_a_first_row_of_words_is_still_data(read):
    table = [["Cycle ID", "Age", "BMI", "Notes"], ["C1", "", "", "Donor"], ["C2", 31, 22, ""]]
    assert read(table).table["cycle_id"].tolist() == ["C1", "C2"]


def test_scans_have_banners_too(cli, tmp_path):
    rows = [
        ["Patient ID", "Partner", "Gestation", "", "Previous scan", "This scan", "Heartbeat", "MSD"],
        ["", "Age", "Weeks", "Days", "CRL", "CRL", "", ""],
        ["P1", 47, 7, 3, 4, 12, "yes", 24],
    ]
    table = cli("read", "scan", write(tmp_path / "scans.csv", rows)).table
    assert table.loc[0, ["ga_lmp", "crl"]].tolist() == ["52", "12"] and "age" not in table


def test_samples_have_banners_too(cli, tmp_path):
    rows = [
        ["", "Partner", "Woman", "Abundances", ""],
        ["Sample ID", "Endometriosis", "Endometriosis", "g__Lactobacillus", "g__Prevotella"],
        ["S1", "no", "yes", 900, 100],
        ["S2", "yes", "no", 200, 800],
    ]
    plain = write(tmp_path / "plain.csv", [[row[0], *row[2:]] for row in rows[1:]])
    run = cli("read", "microbiome", write(tmp_path / "samples.csv", rows))
    assert run.code == 0 and run.out == cli("read", "microbiome", plain).out


@pytest.mark.parametrize(
    ("banner", "chosen"),
    [
        ("Male partner", {"age": "age", "age#2": "ignore"}),
        ("Male partner", {"age": "ignore", "age#2": "age"}),
        ("Donor", {"age": "donor_age"}),
    ],
)
def test_choices_made_when_banners_were_not_read_go_to_no_other_column(tmp_path, banner, chosen):
    rows = [["", banner, "Her cycle"], ["Cycle", "Age", "Age"], [1, 24, 41]]
    grids = read_grids([write(tmp_path / "lab.csv", rows)], Job())
    plan = Plan.remembered(cleaned({"columns": chosen, "layout": ["age", "age#2", "cycle"]}, SCHEMA))
    options = Namespace(column=[], value=[], answer=[], blank_outcome=None, case=None, rank=None, merge=None, site=None)
    apply_options(plan, options, grids, SCHEMA, Job())
    assert understand(grids, plan, Job()).data.retrievals["age"].tolist() == [41]
