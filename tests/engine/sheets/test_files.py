import csv
import random
from pathlib import Path

import pytest

from tests.engine.sheets.writing import HEADER, LAB, ROWS, as_text, changed, rewrite_part, write, write_text, write_xlsx

# The simulated lab as LibreOffice saves it: from B3, cycle cells merged down, percent cells, a formula, a hidden sheet.
SAVED = Path(__file__).parent / "saved"
SHEET = "xl/worksheets/sheet1.xml"


def test_the_clean_table_reads_as_written(read):
    assert read(LAB).out.splitlines()[:5] == [
        "cycle_id,embryo_id,age,amh,cells_d2,fragmentation_d2,transferred,n_transferred,pregnant,n_implanted",
        "007,1,33,1.25,4,0,yes,2,yes,1",
        "007,2,33,1.25,5,10,yes,2,yes,1",
        "007,3,33,1.25,7,35,no,2,yes,1",
        "012,1,41,,4,5,yes,1,no,0",
    ]


@pytest.mark.parametrize("suffix", [".tsv", ".txt", ".xlsx", ".xlsm", ".ods", ".CSV"])
def test_kinds_of_file(same, suffix):
    same(LAB, suffix=suffix)


@pytest.mark.parametrize("name", ["lab.xls", "lab.ods", "lab.xlsx"])
def test_workbooks_saved_by_a_spreadsheet_program(same, name):
    same(SAVED / name)


@pytest.mark.parametrize("name", ["errors.xls", "errors.ods", "errors.xlsx"])
def test_an_error_cell_is_not_a_blank(refused, name):
    refused(SAVED / name, saying=["cell D5", "#DIV/0!", "spreadsheet error"])


def test_an_error_is_not_a_category_but_a_failed_lookup_is_not_recorded(read, refused):
    refused([["Cycle", "Protocol"], [1, "#REF!"]], suffix=".xlsx", saying=["cell B2", "spreadsheet error"])
    assert read([["Cycle", "Age"], [1, "#N/A"], [2, 30]], suffix=".xlsx").table["age"].tolist() == ["", "30"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("delimiter", ",;\t|")
def test_encodings_and_separators(same, tmp_path, encoding, delimiter):
    table = changed(LAB, A1="Código", H2="Sí")
    same(write_text(tmp_path / "lab.csv", table, delimiter, encoding))


@pytest.mark.parametrize(
    "text",
    [
        "sep=;\r\n" + as_text(LAB, ";"),
        as_text(LAB, ";").replace(".", ","),
        as_text(LAB, lineterminator="\r") + "\n",
        as_text(LAB, quoting=csv.QUOTE_ALL),
        as_text(LAB).rstrip(),
        as_text(LAB).replace(",", ", "),
        as_text([[*row, "", ""] for row in LAB]),
        as_text([HEADER, *([*row, ""] for row in ROWS)]),
        as_text([[*HEADER, "Notes"], *([*row, 'seen, "twice"\nby two'] for row in ROWS)]),
        as_text([HEADER, *([f'="{row[0]}"', *row[1:]] for row in ROWS)]),
    ],
    ids=range(10),
)
def test_forms_of_text(same, text):
    same(text)


def test_a_text_file_cut_short(refused):
    refused(as_text(LAB)[:-9], saying=["row 8 has 6 cells", "cut short"])
    refused(as_text(LAB, quoting=csv.QUOTE_ALL)[:-4], saying=["line 8", "cut short"])


def test_short_rows_are_read_once_the_user_says_that_they_end_in_blanks(same, refused):
    table = changed(LAB, H4="")
    text = as_text(table).replace(",\r", "\r")
    refused(text, saying=["row 4", "--answer sheet-1-short-rows=blank"])
    same(text, "--answer", "sheet-1-short-rows=blank")


@pytest.mark.parametrize("last", ["5", ""])
def test_an_unquoted_decimal_comma_does_not_shift_cells(refused, last):
    refused(f"Cycle,AMH,Oocytes,AFC\n1,2,8,9\n2,1,5,7,{last}\n", saying=["row 3 has 5 cells", "decimal comma"])


def test_unquoted_decimal_commas_in_every_row(refused):
    refused("Cycle,AMH,Oocytes\n1,2,5,9\n2,1,5,7\n", saying=["row 2 (and 1 more row) has 4 cells"])


def test_ditto_marks_do_not_swallow_rows(refused):
    refused('Cycle,Notes,Age\n1,",30\n2,x,31\n3,",32\n4,y,33\n', saying=["cell B2", "stray quotation mark"])


def test_a_formula_with_no_stored_result_is_not_a_blank(refused, tmp_path):
    path = write_xlsx(tmp_path / "lab.xlsx", changed(LAB, G3="=5+5"))
    refused(path, saying=["cell G3", "formula"])
    rewrite_part(path, SHEET, lambda xml: xml.replace(b"<v />", b"<v>0</v>").replace(b"<v></v>", b"<v>0</v>"))
    refused(path, saying=["cell G3", "formula"])


def test_formulas_that_are_not_read_do_no_harm(same):
    same([[*HEADER, "Check"], *([*row, "=1+1"] for row in ROWS), ["Total", "=SUM(B2:B8)"]], suffix=".xlsx")


def test_numbers_are_read_as_they_are_shown(same, refused, tmp_path):
    def formats(sheet):
        for row in (2, 3, 4, 5, 6):
            sheet.cell(row, 1).number_format = "000"
        sheet["G3"].number_format = "0%"
        sheet["G4"].number_format = '0"%"'

    table = changed(LAB, A2=7, A3=7, A4=7, A5=12, A6=12, G3=0.1)
    same(write_xlsx(tmp_path / "lab.xlsx", table, formats))
    refused(write_xlsx(tmp_path / "lab.xlsx", changed(table, G3=1.2), formats), saying=["cell G3", '"120%"', "range"])


def test_a_hidden_sheet_of_data_is_asked_about(read, same, refused, tmp_path):
    sheets = {"Lab": LAB, "Old": [HEADER, ["900", *ROWS[0][1:]]]}
    path = write_xlsx(tmp_path / "lab.xlsx", sheets, lambda sheet: setattr(sheet, "sheet_state", "hidden"))
    refused(path, saying=["sheet Old is hidden", "--answer sheet-2=skip"])
    same(path, "--answer", "sheet-2=skip")
    assert "900" in set(read(path, "--answer", "sheet-2=use").table["cycle_id"])


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("lab.csv", b"", "empty"),
        ("lab.csv", b" \n\n", "empty"),
        ("lab.csv", b"Cycle ID,Age\n", "no rows"),
        ("lab.xlsx", b"", "damaged"),
        ("lab.xls", bytes(600), "damaged"),
        ("lab.pdf", b"%PDF", "not a kind of file"),
        ("lab.csv", bytes(range(256)) * 4, "lab.csv"),
        ("lab.csv", b"Cycle ID,Age\n1,30\n2,\0\0\0\0", "lab.csv is"),
    ],
    ids=range(8),
)
def test_what_is_not_a_table(refused, tmp_path, name, content, cause):
    (tmp_path / name).write_bytes(content)
    refused(tmp_path / name, saying=[cause])


@pytest.mark.parametrize("name", ["lab.xls", "lab.xlsx"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize(
    "text", [as_text(LAB, "\t"), "<html><table></table></html>", '<?xml version="1.0"?><Workbook/>']
)
def test_text_named_like_a_workbook_is_not_called_damaged(read, tmp_path, name, encoding, text):
    run = read(write_text(tmp_path / name, text, encoding=encoding))
    assert run.code == 2 and "damaged" not in run.err
    assert "not a real workbook" in run.err and "save it as .xlsx" in run.err


@pytest.mark.parametrize(
    ("encoding", "text"),
    [
        ("cp1251", "Cycle ID;Age;Indication\nЦ1;34;трубный\nЦ2;39;мужской\n"),
        ("cp1251", "Cycle ID;Age\nЦ1;34\n"),
        ("cp1250", "Cycle ID;Age\nČerný-1;34\n"),
        ("cp1253", "Patient ID;Cycle ID;Age\nΔ7;1;34\n"),
        ("cp850", "Nº ciclo;Nº embrión;Edad;Células D3;Transferido\nC1;1;34;8;Sí\n"),
        ("cp850", "Cycle ID;Age\nMüller-1;34\n"),
        ("mac_roman", "Ciclo;Edad (años)\nPEÑA-1;34\n"),
    ],
)
def test_another_encoding_never_gives_garbled_ids(refused, tmp_path, encoding, text):
    refused(write_text(tmp_path / "lab.csv", text, encoding=encoding), saying=["encoding", "CSV UTF-8"])


@pytest.mark.parametrize(
    ("text", "options"),
    [
        ("Código;Edad\nPEÑA-1;34\n", []),
        ("Cycle;Age;Pregnant\nPEÑA-1;34;Sí\n", ["--answer=transfer-size=single"]),
        ("Cycle;Age\nPEÑA-1;34\n", ["--answer", "encoding=windows-1252"]),
    ],
)
def test_windows_1252_ids_are_borne_out_by_a_known_word_or_by_the_user(read, tmp_path, text, options):
    run = read(write_text(tmp_path / "lab.csv", text, encoding="cp1252"), *options)
    assert run.table["cycle_id"].tolist() == ["PEÑA-1"]


def test_other_windows_1252_accents_need_no_answer(read, tmp_path):
    text = "Cycle;AMH (µg/L);Indication;Embryologist;Temp °C\n1;2;Tubárico;Núñez;37\n"
    run = read(write_text(tmp_path / "lab.csv", text, encoding="cp1252"))
    assert run.table.loc[0, ["amh", "indication", "embryologist"]].tolist() == ["2", "tubarico", "Núñez"]


def test_a_missing_file(refused, tmp_path):
    refused(tmp_path / "gone.csv", saying=["Cannot open"])


@pytest.mark.parametrize("name", ["lab.xls", "lab.ods", "lab.xlsx"])
def test_a_workbook_cut_short_anywhere_is_refused(refused, tmp_path, name):
    content = (SAVED / name).read_bytes()
    for length in random.Random(0).sample(range(len(content) - 600), 10):
        (tmp_path / name).write_bytes(content[:length])
        refused(tmp_path / name, saying=["damaged or incomplete"])


def test_a_sheet_cut_short_inside_a_whole_workbook(refused, tmp_path):
    path = write(tmp_path / "lab.xlsx", LAB)
    refused(rewrite_part(path, SHEET, lambda xml: xml[: xml.index(b'<row r="6"')]), saying=["damaged or incomplete"])
