from itertools import zip_longest

import pytest

from reprodesk.engine.core.jobs import Job
from reprodesk.engine.embryo.importing import understand
from reprodesk.engine.sheets.grids import read_grids
from reprodesk.engine.sheets.plan import Plan
from reprodesk.engine.sheets.reading import reconcile
from tests.engine.sheets.writing import HEADER, LAB, ROWS, changed, write, write_xlsx

TITLE = [["Fertility unit: embryo log"], ["Date", "2024-03-01", "Protocol", "all"], []]
CYCLES = [HEADER[:4], ROWS[0][:4], ROWS[3][:4], ROWS[5][:4]]
EMBRYOS = [[row[0], *row[4:]] for row in LAB]
WRITTEN_ONCE = [HEADER, *(row if row[4] == 1 else ["", "", "", "", *row[4:]] for row in ROWS)]
LAYOUTS = {
    "titles": [*TITLE, *LAB],
    "banner": [["Cycle", "", "", "", "Embryo"], *LAB],
    "away from A1": [[], [], *(["", "", *row] for row in LAB)],
    "blank rows and columns": [each for row in LAB for each in ([*row[:2], "", *row[2:]], [])],
    "padding": [[f" {cell}\u00a0" for cell in row] for row in LAB],
    "pages": [*TITLE, *LAB[:4], ["Page 1 of 2"], *TITLE, *LAB[:1], *LAB[4:]],
    "a header typed again": [*LAB[:4], [HEADER[0], *map(str.upper, HEADER[1:])], *LAB[4:]],
    "sections": [HEADER, ["January"], *ROWS[:3], ["Enero 2024"], *ROWS[3:], ["--------"]],
    "totals": [*LAB, ["TOTAL", "", "", 1, 7], ["Mean:", 34, 6.1], ["", "Total", "", 1]],
    "subtotals": [*LAB[:4], ["007 Total", "", "", 1], *LAB[4:], ["Total enero", "", "", 1], ["n = 7"]],
    "footnotes": [*LAB, ["* AMH is in ng/mL"], ["Confidential"], ["Exported by:", "LIS"]],
    "cycles written once": WRITTEN_ONCE,
    "a repeated column": [[*row, row[1]] for row in LAB],
    "columns reversed": [row[::-1] for row in LAB],
    "rows reversed": [HEADER, *ROWS[::-1]],
    "Spanish": [
        [
            *("CÓDIGO  CICLO", "edad (años)", "HAM ng/ml", "Nº de sacos"),
            *("n.º embrión", "Día 2: células", "% Fragmentación D+2", "¿Transferido?"),
        ],
        *ROWS,
    ],
    "a day over its columns": [
        ["", "", "", "", "", "Day 2", "", "Fate"],
        [*HEADER[:5], "Cells", "Fragmentation", "Transferred"],
        *ROWS,
    ],
}


@pytest.mark.parametrize("suffix", [".csv", ".xlsx"])
@pytest.mark.parametrize("name", LAYOUTS)
def test_layouts(same, name, suffix):
    same(LAYOUTS[name], suffix=suffix)


def test_merged_cells(same, tmp_path):
    def merge(sheet):
        for top, bottom in ((2, 4), (5, 6), (7, 8)):
            for column in "ABCD":
                sheet.merge_cells(f"{column}{top}:{column}{bottom}")

    same(write_xlsx(tmp_path / "lab.xlsx", WRITTEN_ONCE, merge))


def blocks(filler):
    rows = [[*cycle, *(cell for row in ROWS if row[0] == cycle[0] for cell in row[5:])] for cycle in CYCLES[1:]]
    return [row + [filler] * (13 - len(row)) for row in rows]


@pytest.mark.parametrize("filler", ["", "-", "N/A"])
@pytest.mark.parametrize("form", ["Embryo {n} {name}", "E{n}_{name}", "{name} (embrión {n})", "{name} {n}"])
def test_a_block_of_columns_for_each_embryo(same, form, filler):
    same([[*HEADER[:4], *(form.format(n=n, name=name) for n in (1, 2, 3) for name in HEADER[5:])], *blocks(filler)])


def test_blocks_under_banners_name_the_true_cell(same, refused):
    banner = ["", "", "", "", "Embryo 1", "", "", "Embryo 2", "", "", "Embryo 3", "", ""]
    table = [banner, HEADER[:4] + HEADER[5:] * 3, *blocks("")]
    same(table)
    refused(changed(table, I4=120), saying=["cell I4", '"120"'])


def test_numbered_columns_that_are_not_embryos(read):
    table = read([["Cycle", "Age", "Cells 2", "Cells 3"], [1, 30, 4, 8]]).table
    assert table["embryo_id"].tolist() == [""]


def test_two_sheets_or_two_files_among_others(same):
    notes, lists = [["Read me"], ["Kept by the lab"]], [["Cycle ID", "Invoice"], ["555", 80]]
    same({"Notes": notes, "Embryos": EMBRYOS, "Empty": [], "Cycles": CYCLES, "Bills": lists}, suffix=".xlsx")
    same(CYCLES, EMBRYOS)


def test_a_sheet_a_month_or_a_sheet_a_day(same):
    same(LAB[:4], [HEADER, *ROWS[3:]])
    same([row[:6] for row in LAB], [[row[0], row[4], *row[6:]] for row in LAB])


@pytest.mark.parametrize("name", ["Max", "Sum", "Media", "Mean"])
def test_a_name_does_not_make_a_row_a_total(same, name):
    same([["Surname", *HEADER], *([name, *row] for row in ROWS)])


def test_a_category_does_not_make_a_row_a_total(read):
    table = [["Semen quality", "Age", "Pregnant"], ["media", 30, "no"], ["alta", 31, "yes"], ["media", 32, "no"]]
    assert read([*table, ["Total", "", 1]], "--answer=transfer-size=single").table["age"].tolist() == ["30", "31", "32"]


def test_a_cycle_with_only_its_id_is_not_a_note(read):
    table = [["Cycle", "Age", "BMI"], ["IVF case 1", 30, 22], ["IVF case 2", "", ""]]
    assert read(table).table["cycle_id"].tolist() == ["IVF case 1", "IVF case 2"]


@pytest.mark.parametrize(
    "header", [["Cycle", "Age", "BMI", "AFC", "AMH"], ["Cycle", "Age", "BMI", "AMH pmol/L", "AFC"]]
)
def test_a_second_export_with_other_columns_is_not_read_under_the_first_header(refused, header):
    refused([["Cycle", "Age", "BMI", "AMH", "AFC"], [1, 30, 22, 2, 9], header, [2, 31, 23, 8, 3]], saying=["cell B3"])


def test_two_tables_on_one_sheet(refused):
    refused([*CYCLES, [], *EMBRYOS], saying=["two tables, at rows 1 and 6"])
    refused([["Cycle", "Age"], [1, 30], ["Cycle", "Age", "BMI"], [2, 31, 22]], saying=["two tables, at rows 1 and 3"])


def test_a_total_with_no_label(same):
    table = [["Age", "Transferred", "Sacs"], [30, 2, 1], [31, 1, 0], [32, 1, 1]]
    assert "row 5 not read as data (totals)" in same([*table, ["", 4, 2]], clean=table).err


@pytest.mark.parametrize("header", ["Embryo ", "Grade", "Embrión "])
def test_a_column_for_each_embryos_grade(read, header):
    table = read([["Cycle", f"{header}1", f"{header}2"], [1, "4AA", "4AA"], [2, "3BB", ""]]).table
    assert table[["embryo_id", "gardner"]].to_numpy().tolist() == [["1", "4AA"], ["2", "4AA"], ["1", "3BB"]]


def test_two_different_columns_of_one_name(same, refused):
    table = [[*HEADER, "Age"], *([*row, 50] for row in ROWS)]
    refused(table, saying=['"Age" (B) and "Age#2" (I)'])
    same(table, "--column", "Age#2=ignore")


def test_a_banner_tells_repeated_columns_apart(read):
    table = read([["", "Patient", "Donor"], ["Cycle", "Age", "Age"], [1, 44, 25], [2, 45, 26]]).table
    assert table.loc[0, ["age", "donor_age"]].tolist() == ["44", "25"]


def test_headers_are_matched_whole_and_other_columns_are_not_kept(same):
    run = same([[*HEADER, "Partner age", "Name"], *([*row, 50, "Ann Example"] for row in ROWS)])
    assert '"Partner age" and "Name"' in run.err


def test_every_row_is_accounted_for_after_corrections(tmp_path):
    table = [*TITLE, *changed(LAB, F2=99), ROWS[1], ["Total", "", "", 1]]
    plan = Plan(edits={0: {(4, 5): "4"}}, left_out={0: {6}})
    imported = understand(read_grids([write(tmp_path / "lab.csv", table)], Job()), plan, Job())
    assert imported.data.embryos["cells_d2"].tolist() == [4, 5, 4, 2, 3, 4]
    assert reconcile(imported.reading.tables[0]) == {
        "used": 6,
        "above the header": 2,
        "totals": 1,
        "left out by you": 1,
        "the same embryo again": 1,
    }


KEY = [["Key to the codes", ""], ["", ""], *([code, f"Meaning of it, {code}"] for code in range(9))]


def beside(table, other):
    blank = [""] * len(table[0])
    return [[*(left or blank), "", *(right or [])] for left, right in zip_longest(table, other)]


@pytest.mark.parametrize("suffix", [".csv", ".xlsx"])
@pytest.mark.parametrize(
    ("table", "listed"),
    [
        (beside(LAB, KEY), "the key beside the table, in J and K"),
        (beside(LAB, [["", ""], *KEY[2:]]), "rows 9 and 10 not read as data (beside the table)"),
        ([*LAB, [], ["Legend"], [1, "yes"], [0, "no"]], "rows 10, 11 and 12 not read as data (note)"),
        ([*LAB, [], ["Fates"], [1, "Transferred"], [2, "Frozen"]], "rows 10, 11 and 12 not read as data (note)"),
        ([*LAB, [], ["Source: a simulated lab", 2024]], "row 10 not read as data (note)"),
        (
            [HEADER, ["Cycle number", "Age of the woman", "Anti-Mullerian hormone", "Sacs at the scan"], *ROWS],
            "row 2 not read as data (labels of the columns)",
        ),
    ],
)
def test_what_explains_a_table_is_listed_and_not_read(same, table, listed, suffix):
    assert listed in same(table, suffix=suffix).err


def test_a_short_row_under_a_heading_at_the_foot_is_still_data(read):
    table = read([*(row[:3] for row in CYCLES), [], ["February"], ["131", 35]], suffix=".xlsx").table
    assert table["age"].tolist() == ["33", "41", "28", "35"]


def test_labels_that_name_another_unit_are_not_passed_over(refused):
    refused([HEADER, ["Cycle number", "Maternal age", "Serum AMH, pmol/L"], *ROWS], suffix=".xlsx", saying=["cell C2"])


def test_a_column_called_key_is_a_column(read):
    table = read([["Age", "BMI", "", "Key"], [30, 22, "", "K1"], [31, 23, "", "K2"]], "--column", "Key=cycle_id").table
    assert table["cycle_id"].tolist() == ["K1", "K2"]


@pytest.mark.parametrize("headers", [HEADER[:3], ["Folder", "Years", "Reserve"]])
def test_a_header_that_is_mostly_numbers(same, headers):
    table = [[*headers, *range(1, 23), "XY"], *([f"C{row[0]}", *row[1:3], *["G"] * 23] for row in CYCLES[1:])]
    options = [f"--column={header}={name}" for header, name in zip(headers, ("cycle_id", "age", "amh"), strict=True)]
    same(table, *options, clean=[HEADER[:3], *(row[:3] for row in table[1:])])


def test_row_names_as_r_writes_them(same):
    same([HEADER, *([number, *row] for number, row in enumerate(ROWS, 1))])


@pytest.mark.parametrize(
    "text", ["Cycle,AMH,Age\n1,2,5,30\n2,1,7,31\n", "Cycle,Name,Age\n1,Quux,Ann,30\n2,Nix,Bea,31\n"]
)
def test_a_stray_comma_in_every_row_is_not_taken_for_row_names(refused, text):
    refused(text, saying=["has 4 cells, but the header has 3"])


@pytest.mark.parametrize("banner", ["Male partner", "Varón", "Previous cycle"])
def test_what_stands_under_anothers_banner_is_neither_read_nor_proposed(same, banner):
    table = [["", "Woman", banner, ""], ["Cycle", "AMH", "Age", "Latest BMI"], [1, 2.5, 47, 29], [2, 1.5, 52, 31]]
    run = same(table, clean=[["Cycle", "AMH"], [1, 2.5], [2, 1.5]])
    assert f'"{banner} Age"' in run.err and "proposed" not in run.err


def test_his_semen_is_read_under_his_banner(same):
    table = [["Cycle", "Age", "REM"], [1, 30, 12], [2, 31, 40]]
    same([["", "Woman", "Male partner"], *table], clean=table)
