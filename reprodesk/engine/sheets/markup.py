"""What a workbook says that its cell values do not: how far its sheets reach, and how cells are shown."""

import io
import posixpath
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import chain, product
from xml.etree import ElementTree
from xml.parsers import expat
from zipfile import ZipFile

from reprodesk.engine.core.jobs import Job
from reprodesk.engine.sheets import limits
from reprodesk.engine.sheets.number_formats import PERCENT, percent_or_zeros, unit_in_format, unit_in_text

UNCALCULATED = "#FORMULA!"
Position = tuple[int, int]

_BLOCK = 2**20
_REFERENCE = re.compile(rb'\br="([A-Z]{1,3})(\d+)"')
_LAST_FILLED = re.compile(rb'.* r="([A-Z]{1,3})(\d+)"[^>/]*>\s*<[^/]', re.DOTALL)
_FORMULA = re.compile(rb"c ([^<>]*)>\s*<(?:\w+:)?f\b[^>]*(?:/>|>[^<]*</[\w:]+>)\s*(?:<(?:\w+:)?v>([^<]*))?")
_XLS_DIMENSIONS = re.compile(rb"\x00\x02\x0e\x00..\0\0(..[\0\1]\0).\0(.[\0\1])\0\0", re.DOTALL)
_XLS_FORMAT = re.compile(rb"\x1e\x04.\0.\0(.)\0([\0\1])", re.DOTALL)  # then the text, of that length and width


@dataclass
class Markup:
    """What a sheet's formatting says, such as merged, struck or percentage cells."""

    # Cells by how they are shown: as PERCENT, padded as "00000", or as an error such as UNCALCULATED.
    shown: dict[str, list[Position]] = field(default_factory=lambda: defaultdict(list))
    merged: list[tuple[Position, Position]] | None = None  # None where the reader of values knows them
    # The rows whose format writes a unit beside the number, by that unit and by column.
    units: dict[str, dict[int, list[int]]] = field(default_factory=dict)
    struck: list[Position] = field(default_factory=list)
    notes: dict[Position, str] = field(default_factory=dict)

    def add_unit(self, unit: str, row: int, column: int) -> None:
        self.units.setdefault(unit, {}).setdefault(column, []).append(row)


def read_markup(name: str, content: bytes, job: Job) -> dict[str, Markup]:
    """By sheet title. Refuses a workbook that would take memory out of all proportion to its data."""
    if not content.startswith(b"PK"):
        ranges = limits.Ranges(name, len(content))
        for found in _XLS_DIMENSIONS.finditer(content):
            ranges.claim(found.start(), *(int.from_bytes(end, "little") for end in found.groups()))
        return {}
    with ZipFile(io.BytesIO(content)) as archive:
        limits.check_unpacking(name, archive, len(content))
        ranges = limits.Ranges(name, sum(part.file_size for part in archive.infolist()))
        if "content.xml" in archive.namelist():
            return _OpenDocument(ranges).read(archive, job)
        return _read_excel(archive, ranges, job)


def units_in_xls(content: bytes) -> list[str]:
    """Those that any of its number formats shows. Which cells have which format is not read."""
    if content.startswith(b"PK"):
        return []
    codes = []
    for found in _XLS_FORMAT.finditer(content):
        width, encoding = (2, "utf-16-le") if found[2][0] else (1, "latin-1")
        codes.append(content[found.end() : found.end() + width * found[1][0]].decode(encoding, "replace"))
    return list(filter(None, map(unit_in_format, codes)))


def _blocks(archive: ZipFile, part: str, job: Job) -> Iterator[bytes]:
    with archive.open(part) as stream:
        while block := stream.read(_BLOCK):
            job.check()
            yield block


def _read_excel(archive: ZipFile, ranges: limits.Ranges, job: Job) -> dict[str, Markup]:
    parts = {part.lower().replace("\\", "/"): part for part in archive.namelist()}

    def find(part: str, path: str) -> list[ElementTree.Element]:
        return ElementTree.fromstring(archive.read(parts[part])).findall(path) if part in parts else []

    styles = _format_codes(find("xl/styles.xml", "{*}numFmts/*"), find("xl/styles.xml", "{*}cellXfs/*"))
    struck = _struck_styles(find("xl/styles.xml", "{*}fonts/*"), find("xl/styles.xml", "{*}cellXfs/*"))
    # Programs that cannot calculate store 0 for each formula, and ask Excel to work them out on opening.
    stale = any(each.get("fullCalcOnLoad") in ("1", "true") for each in find("xl/workbook.xml", "{*}calcPr"))
    links = find("xl/_rels/workbook.xml.rels", "*")
    targets = {each.attrib["Id"]: each.attrib["Target"] for each in links}  # as written
    sheets = {}
    for sheet in find("xl/workbook.xml", "{*}sheets/*"):
        link = next((link for key, link in sheet.items() if key.endswith("}id")), "")
        part = parts["xl/" + targets[link].lower().removeprefix("/").removeprefix("xl/")]
        markup = _sheet_markup(part, _blocks(archive, part, job), styles, struck, stale, ranges)
        folder, _, file = part.lower().rpartition("/")
        for related in find(f"{folder}/_rels/{file}.rels", "*"):
            if related.get("Type", "").endswith("/comments"):  # as written
                target = posixpath.normpath(posixpath.join(folder, related.attrib["Target"])).lstrip("/")  # as written
                markup.notes = _notes(find(target.lower(), "{*}commentList/*"))
        sheets[sheet.attrib["name"]] = markup
    return sheets


def _struck_styles(fonts: list[ElementTree.Element], styles: list[ElementTree.Element]) -> dict[bytes, str]:
    strikes = ((number, font.find("{*}strike")) for number, font in enumerate(fonts))
    struck = {str(number) for number, mark in strikes if mark is not None and mark.get("val") not in ("0", "false")}
    return {b"%d" % number: "" for number, style in enumerate(styles) if style.get("fontId") in struck}


def _notes(comments: list[ElementTree.Element]) -> dict[Position, str]:
    tagged = (("".join(each.itertext()), f'r="{each.get("ref")}"'.encode()) for each in comments)
    return {position: text for text, position in _placed(tagged)}


def _format_codes(formats: list[ElementTree.Element], styles: list[ElementTree.Element]) -> dict[bytes, str]:
    """Each style's number format, by the style's number."""
    codes = {"9": "0%", "10": "0.00%"} | {each.attrib["numFmtId"]: each.attrib["formatCode"] for each in formats}
    return {b"%d" % number: codes.get(style.get("numFmtId", ""), "") for number, style in enumerate(styles)}


def _sheet_markup(
    part: str,
    blocks: Iterator[bytes],
    styles: dict[bytes, str],
    struck: dict[bytes, str],
    stale: bool,
    ranges: limits.Ranges,
) -> Markup:
    markup = Markup()
    reach = (0, 0)
    rest = b""
    telling = {style: how for style, code in styles.items() if (how := percent_or_zeros(code))}
    units = {style: unit for style, code in styles.items() if (unit := unit_in_format(code))}
    for block in blocks:
        xml, _, rest = (rest[-4 * _BLOCK :] + block).rpartition(b"row>")
        reach = _reach(xml, *reach)
        ranges.claim(part, *reach)
        for how, position in _placed(chain(_in_styles(xml, telling), _uncalculated(xml, stale))):
            markup.shown[how].append(position)
        for unit, position in _placed(_in_styles(xml, units)):
            markup.add_unit(unit, *position)
        markup.struck += [position for _, position in _placed(_in_styles(xml, struck))]
    return markup


def _placed(tagged: Iterable[tuple[str, bytes]]) -> Iterator[tuple[str, Position]]:
    from openpyxl.utils import column_index_from_string

    for how, tag in tagged:
        if cell := _REFERENCE.search(tag):
            yield how, (int(cell[2]) - 1, column_index_from_string(cell[1].decode()) - 1)


def _reach(xml: bytes, rows: int, columns: int) -> Position:
    from openpyxl.utils import column_index_from_string

    for row in xml.split(b"row>"):
        if last := _LAST_FILLED.match(row):  # cells are stored in order
            rows, columns = max(rows, int(last[2])), max(columns, column_index_from_string(last[1].decode()))
        elif b"v>" in row or b"is>" in row:  # cells, and even rows, need not say where they are
            rows = max([rows + 1, *map(int, re.findall(rb' r="(\d+)"', row))])
            columns = max(columns, len(re.findall(rb"[<:]c[ />]", row)) - row.count(b":c>") // 2)
    return rows, columns


def _in_styles(xml: bytes, styles: dict[bytes, str]) -> Iterator[tuple[str, bytes]]:
    """How each cell in one of the styles is shown, and its tag."""
    if styles:
        for found in re.finditer(rb' s="(%b)"[^>]*(?<!/)>' % b"|".join(styles), xml):
            yield styles[found[1]], xml[xml.rfind(b"<", 0, found.start()) : found.end()]


def _uncalculated(xml: bytes, stale: bool) -> Iterator[tuple[str, bytes]]:
    if b"<f" in xml or b":f" in xml:
        for tag, value in _FORMULA.findall(xml):
            if (not value and b't="str"' not in tag) or (stale and value == b"0"):
                yield UNCALCULATED, tag


class _OpenDocument:
    def __init__(self, ranges: limits.Ranges) -> None:
        self._ranges = ranges
        self._sheets = dict[str, Markup]()
        self._title = ""
        self._rows = self._columns = range(0)  # of the element in hand, which may stand for many
        self._reach = (0, 0)
        self._awaited = ""  # the type of the cell whose text comes next, if that text matters

    def read(self, archive: ZipFile, job: Job) -> dict[str, Markup]:
        parser = expat.ParserCreate()
        parser.StartElementHandler = self._start
        parser.CharacterDataHandler = self._text
        parser.buffer_text = True
        for block in _blocks(archive, "content.xml", job):
            parser.Parse(block)
        parser.Parse(b"", True)
        return self._sheets

    def _start(self, tag: str, said: dict[str, str]) -> None:
        if tag in ("table:table-cell", "table:covered-table-cell"):
            self._columns = _next(self._columns, said.get("table:number-columns-repeated", "1"))
            self._cell(said)
        elif tag == "office:annotation":  # a comment's text comes before the cell's, and is no unit
            self._awaited = "" if self._awaited == "float" else self._awaited
        elif tag == "table:table-row":
            self._rows = _next(self._rows, said.get("table:number-rows-repeated", "1"))
            self._columns = range(0)
        elif tag == "table:table":
            self._title = said.get("table:name", "")
            self._rows = range(0)
            self._reach = (0, 0)
            self._sheets[self._title] = Markup(merged=[])

    def _cell(self, said: dict[str, str]) -> None:
        kind = self._awaited = said.get("calcext:value-type") or said.get("office:value-type", "")
        if not kind and "table:formula" not in said:
            return
        reach = self._rows.stop, max(self._reach[1], self._columns.stop)
        if reach != self._reach:
            self._reach = reach
            self._ranges.claim(self._title, *reach)
        if kind == "percentage":
            self._show(PERCENT)
        merged = self._sheets[self._title].merged
        down = int(said.get("table:number-rows-spanned", 1))
        across = int(said.get("table:number-columns-spanned", 1))
        if merged is not None and down * across > 1:
            top = self._rows.start
            left = self._columns.start
            merged.append(((top, left), (top + down - 1, left + across - 1)))

    def _text(self, text: str) -> None:
        if self._awaited == "error":
            self._show(text if text.startswith("#") else "#VALUE!")
        elif self._awaited == "float" and len(text) > 1 and text.startswith("0") and text.isdecimal():
            self._show("0" * len(text))
        elif self._awaited == "float" and (unit := unit_in_text(text)):
            for row, column in product(self._rows, self._columns):
                self._sheets[self._title].add_unit(unit, row, column)
        if re.search(r"[^\d\s.,]", text) or self._awaited != "float":  # a unit may follow its number as another text
            self._awaited = ""

    def _show(self, how: str) -> None:
        self._sheets[self._title].shown[how] += [(row, column) for row in self._rows for column in self._columns]


def _next(span: range, repeats: str) -> range:
    return range(span.stop, span.stop + int(repeats))
