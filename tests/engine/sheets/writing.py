"""A simulated lab, and ways of saving a table."""

import csv
import io
import zipfile
from xml.sax.saxutils import escape

import openpyxl

HEADER = ["Cycle ID", "Age", "AMH", "Embryos implanted", "Embryo ID", "Cells D2", "Fragmentation D2", "Transferred"]
ROWS = [
    ["007", 33, 1.25, 1, 1, 4, 0, "yes"],
    ["007", 33, 1.25, 1, 2, 5, 10, "yes"],
    ["007", 33, 1.25, 1, 3, 7, 35, "no"],
    ["012", 41, "", 0, 1, 4, 5, "yes"],
    ["012", 41, "", 0, 2, 2, 20, "no"],
    ["130", 28, 10.9, 0, 1, 3, 15, "no"],
    ["130", 28, 10.9, 0, 2, 4, 1, "yes"],
]
LAB = [HEADER, *ROWS]


def changed(table, **cells):
    """A copy with cells replaced, as in `changed(LAB, B2=340)`."""
    table = [list(row) for row in table]
    for address, value in cells.items():
        table[int(address[1:]) - 1][ord(address[0]) - ord("A")] = value
    return table


def as_text(rows, delimiter=",", **dialect):
    stream = io.StringIO()
    csv.writer(stream, delimiter=delimiter, **dialect).writerows(rows)
    return stream.getvalue()


def write_text(path, rows, delimiter=",", encoding="utf-8", **dialect):
    path.write_bytes((rows if isinstance(rows, str) else as_text(rows, delimiter, **dialect)).encode(encoding))
    return path


def write_xlsx(path, sheets, finish=None):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in (sheets if isinstance(sheets, dict) else {"Lab": sheets}).items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append([None if cell == "" else cell for cell in row])
    if finish:
        finish(book.worksheets[-1])
    book.save(path)
    return path


def ods_cell(value, attributes=""):
    if value == "":
        return f"<table:table-cell {attributes}/>"
    kind = '"string"' if isinstance(value, str) else f'"float" office:value="{value}"'
    text = f"<text:p>{escape(str(value))}</text:p>"
    return f"<table:table-cell {attributes} office:value-type={kind}>{text}</table:table-cell>"


def write_ods(path, rows, extra_xml=""):
    body = "".join(f"<table:table-row>{''.join(map(ods_cell, row))}</table:table-row>" for row in rows)
    spaces = " ".join(f'xmlns:{n}="urn:oasis:names:tc:opendocument:xmlns:{n}:1.0"' for n in ("office", "table", "text"))
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr(
            "content.xml",
            f'<office:document-content {spaces}><office:body><office:spreadsheet><table:table table:name="Lab">'
            f"{body}{extra_xml}</table:table></office:spreadsheet></office:body></office:document-content>",
        )
    return path


def write(path, rows):
    if path.suffix in (".xlsx", ".xlsm"):
        return write_xlsx(path, rows)
    if path.suffix == ".ods":
        return write_ods(path, rows)
    if path.suffix == ".txt":
        return write_text(path, rows, "\t", "utf-16")
    return write_text(path, rows, "\t" if path.suffix == ".tsv" else ",")


def rewrite_part(path, part, change):
    with zipfile.ZipFile(path) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    before, parts[part] = parts[part], change(parts[part])
    assert parts[part] != before
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return path
