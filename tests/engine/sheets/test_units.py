from pathlib import Path

import pytest

from reprodesk.engine.sheets.number_formats import unit_in_format
from tests.engine.sheets.writing import write, write_ods, write_xlsx

NAMES = ["Cycle ID", "Age", "AMH", "Estradiol", "Progesterone", "Oocytes"]
ROWS = [["C1", 31, 14.28, 7342, 3.18, 9], ["C2", 36, 7.14, 3671, 1.59, 4]]
CONVERTED = [NAMES, ["C1", 31, 2, 2000, 1, 9], ["C2", 36, 1, 1000, 0.5, 4]]
UNITS = [
    ["", "years", "pmol/L", "pmol/L", "nmol/L", ""],
    ["", "(años)", "[pmol/l]", "(en pmol/L)", "(nM)", "(n)"],
    ["text", "-", "pM", "in pmol/L", "nmol / L", "n"],
]
AMH = [["Cycle", "Age", "AMH"], ["C1", 31, 14.28], ["C2", 36, 7.14], ["C3", 38, 3.57]]
PMOL = '0.0" pmol/L"'
NG = '0.0" ng/mL"'


def formatted(folder, rows, *formats):
    """With a format for each cell of column C."""

    def finish(sheet):
        for cell, each in zip(sheet["C"][1:], formats, strict=True):
            cell.number_format = each

    return write_xlsx(folder / "lab.xlsx", rows, finish)


def amh(run):
    assert run.code == 0, run.err
    return run.table["amh"].astype(float).tolist()


@pytest.mark.parametrize("suffix", [".csv", ".xlsx"])
@pytest.mark.parametrize("units", UNITS, ids=str)
def test_a_row_of_units_above_or_below(same, units, suffix):
    same([units, NAMES, *ROWS], clean=CONVERTED, suffix=suffix)
    same([NAMES, units, *ROWS], clean=CONVERTED, suffix=suffix)


def test_units_with_banners_and_names_merged_down(same, tmp_path):
    def merge(sheet):
        for cells in ("A1:A3", "B1:B3", "C1:E1", "C3:D3", "F1:F3"):
            sheet.merge_cells(cells)

    top = [["Cycle ID", "Age", "Hormones", "", "", "Oocytes"], ["", "", *NAMES[2:5]], ["", "", "pmol/L", "", "nmol/L"]]
    same(write_xlsx(tmp_path / "lab.xlsx", [*top, *ROWS], merge), clean=CONVERTED)


def test_a_banner_may_give_the_unit(same):
    same([["", "", "Hormones (pmol/L)", "", "Serum, nmol/L", "Lab"], NAMES, *ROWS], clean=CONVERTED)


@pytest.mark.parametrize("unit", ["ng/dL", "(scruples)", "mg"])
@pytest.mark.parametrize("row", [0, 1])
def test_an_unknown_unit_is_a_question(read, unit, row):
    table = [*AMH[:row], ["", "", unit], *AMH[row:]]
    run = read(table)
    assert run.code == 2 and f'"AMH" is given in "{unit.strip("()")}"' in run.err
    answer = next(word for word in run.err.split() if word.endswith("=pmol/L"))
    assert amh(read(table, "--answer", answer)) == [2, 1, 0.5]


def test_units_that_disagree_are_a_question(refused):
    refused([["", "", "pmol/L"], ["Cycle", "Age", "AMH (ng/mL)"], *AMH[1:]], saying=['"ng/mL" and "pmol/L"'])


def test_an_unknown_unit_in_a_chosen_header_is_a_question(refused):
    refused([["Cycle", "AMH (ng/dL)"], [1, 50]], "--column", "AMH (ng/dL)=amh", saying=['is given in "ng/dL"'])


def test_a_percentage_is_not_a_count(refused):
    refused(
        [["Cycle", "Age", "Blastocysts"], ["", "years", "%"], [1, 30, 50]], saying=['"Blastocysts" is given in "%"']
    )


@pytest.mark.parametrize("row", [0, 1])
def test_a_unit_typed_once_may_be_meant_for_the_next_column(refused, row):
    table = [NAMES, *ROWS]
    table.insert(row, ["", "", "pmol/L", "", "nmol/L", ""])
    refused(table, saying=['"Estradiol" has no unit', "column-estradiol-in-pmoll=pmol/L"])


@pytest.mark.parametrize(
    "table",
    [[["# Age: years; AMH: pmol/L"], *AMH], [*AMH, [], ["* Hormones are in pmol/L"]]],
    ids=["title", "footnote"],
)
def test_a_unit_in_a_note_is_a_question(read, refused, table):
    refused(table, saying=['"AMH" has no unit, but "pmol/L"'])
    assert amh(read(table, "--answer", "column-amh-in-pmoll=pmol/L")) == [2, 1, 0.5]


def test_a_column_chosen_by_hand_has_its_unit_too(read):
    assert amh(read([["Cycle", "Age", "Reserve"], ["", "", "pmol/L"], *AMH[1:]], "--column", "Reserve=amh")) == [
        2,
        1,
        0.5,
    ]


@pytest.mark.parametrize(
    ("code", "unit"),
    [
        (PMOL, "pmol/L"),
        ('General" pmol/L"', "pmol/L"),
        (r"0.0\ \p\m\o\l\/\L", "pmol/L"),
        ('[Red]#,##0.00_)" pmol/L";-0.0', "pmol/L"),
        ('"cm "0.0', "cm"),
        ('0"%"', "%"),
        ("0.0%", ""),
        ("0.00E+00", ""),
        ("General", ""),
        ('_-* #,##0.00 "€"_-', ""),
        ('"Yes";;"No"', ""),
        ('dd" de "mmmm', ""),
        ("[h]:mm", ""),
        ("mm:ss.0", ""),
    ],
)
def test_the_unit_of_a_format(code, unit):
    assert unit_in_format(code) == unit


def test_a_unit_in_the_format(read, tmp_path):
    assert amh(read(formatted(tmp_path, AMH, PMOL, PMOL, '0.00" pmol/l"'))) == [2, 1, 0.5]


def test_each_cell_has_the_unit_of_its_own_format(read, tmp_path):
    table = [*AMH[:3], ["C3", 38, 14.28]]
    assert amh(read(formatted(tmp_path, table, PMOL, PMOL, NG))) == [2, 1, 14.28]


def test_plain_cells_among_converted_ones_are_a_question(read, refused, tmp_path):
    path = formatted(tmp_path, AMH, PMOL, PMOL, "General")
    refused(path, saying=["some cells in pmol/L, and others with no unit"])
    assert amh(read(path, "--answer", "sheet-1-unit-amh=pmol/L")) == [2, 1, 0.5]
    assert amh(read(path, "--answer", "sheet-1-unit-amh=ng/mL")) == [2, 1, 3.57]
    assert amh(read(formatted(tmp_path, AMH, NG, NG, "General"))) == [14.28, 7.14, 3.57]


def test_an_unknown_unit_in_the_format_stops_the_import(refused, tmp_path):
    unknown = '0.0" ng/dL"'
    refused(formatted(tmp_path, AMH, unknown, unknown, unknown), saying=['"AMH" is given in "ng/dL"'])
    refused(formatted(tmp_path, AMH, NG, unknown, NG), saying=["cell C3", '"7.14 ng/dL"'])


def test_a_users_own_column_may_have_any_one_unit(read, refused, tmp_path):
    table = [["Cycle", "Age", "Weight"], *AMH[1:]]
    option = "--column=Weight=cycle_feature"
    run = read(formatted(tmp_path, table, '0" kg"', '0" kg"', "General"), option)
    assert run.table["Weight"].tolist() == ["14.28", "7.14", "3.57"]
    refused(formatted(tmp_path, table, '0" kg"', '0" kg"', '0" lb"'), option, saying=['"3.57 lb"'])


def test_a_unit_in_the_format_of_an_open_document(read, tmp_path):
    cell = '<table:table-cell office:value-type="float" office:value="{}"><text:p>{}</text:p></table:table-cell>'
    row = cell.format(1, 1) + cell.format(31, 31) + cell.format(14.28, "14,3 pmol/L")
    assert amh(read(write_ods(tmp_path / "lab.ods", AMH[:1], f"<table:table-row>{row}</table:table-row>"))) == [2]


def test_a_unit_in_any_format_of_an_xls_is_a_question(refused, tmp_path):
    content = (Path(__file__).parent / "saved" / "lab.xls").read_bytes()
    assert b"\x07\x00\x00General" in content
    (tmp_path / "lab.xls").write_bytes(content.replace(b"\x07\x00\x00General", b'\x07\x00\x000.0"pM"'))
    refused(tmp_path / "lab.xls", saying=['"AMH" has no unit, but "pM"'])


def test_a_scans_lengths_and_weeks(cli, tmp_path):
    rows = [["Patient ID", "GA", "CRL", "MSD"], ["", "weeks", "cm", "cm"], ["P1", 8, 1.6, 3]]
    table = cli("read", "scan", write(tmp_path / "scans.csv", rows)).table
    assert table.loc[0, ["ga_lmp", "crl", "msd"]].tolist() == ["56", "16", "30"]
