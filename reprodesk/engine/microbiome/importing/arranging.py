"""Laying every sheet out with a row a sample, however its program wrote it."""

import math
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from pathlib import PurePath

import numpy as np

from reprodesk.engine.core.errors import Refusal
from reprodesk.engine.core.jobs import Job
from reprodesk.engine.core.language import tr
from reprodesk.engine.core.text import listed, shortened
from reprodesk.engine.microbiome.data import taxa
from reprodesk.engine.microbiome.data.fields import SCHEMA, keys_of
from reprodesk.engine.microbiome.importing.amounts import number_in
from reprodesk.engine.sheets.grids import BLANK, Grid, cell_text
from reprodesk.engine.sheets.headers import Recogniser, header_key
from reprodesk.engine.sheets.layout import ABOVE, Table
from reprodesk.engine.sheets.words import says_nothing

_LOOKED_AT = 300  # rows or columns, to tell what a sheet holds
RANK_HEADERS = {"domain": 0, **{rank: depth for depth, rank in enumerate(taxa.RANKS)}}
_A_CODE = re.compile(r"otu|asv|feature|id$|index|number", re.IGNORECASE)
_ONE_PROFILE = re.compile(r"relative[_ ]abundance|metaphlan\d?_analysis|new_est_reads", re.IGNORECASE)


@dataclass(frozen=True)
class Arranged(Grid):
    header_row: int = 0
    turned: bool = False  # the file has a row a taxon
    names_from: int = 0  # then the column that named the taxa, which changed places with the first
    undecided: bool = False  # nothing says which way round it is
    says_rows_are_taxa: bool = False  # by a pipeline's own headers, or by the user's word
    is_profile: bool = False  # of one sample, in a format that names every taxon found
    is_taxonomy: bool = False
    lineages: Mapping[str, taxa.Lineage] = field(default_factory=dict)  # by feature, from the sheet's own columns
    remarks: tuple[str, ...] = ()
    cut: tuple[int, ...] = ()  # the uneven lines of a file that was turned

    def address(self, row: int, column: int) -> str:
        if not self.turned:
            return super().address(row, column)
        return super().address(column, {0: self.names_from, self.names_from: 0}.get(row, row))

    def across(self) -> list[str]:
        return [cell_text(self.values[code]) for code in self.codes[self.header_row].tolist()]

    def down(self, column: int, most: int | None = None) -> list[str]:
        return [cell_text(self.values[code]) for code in self.codes[self.header_row + 1 :, column][:most].tolist()]

    def is_numeric(self, column: int) -> bool:
        """Mostly numbers, or blank."""
        cells = [cell for cell in self.down(column, _LOOKED_AT) if not says_nothing(cell)]
        return 2 * sum(math.isnan(number_in(cell)) for cell in cells) <= len(cells)

    @cached_property
    def name_column(self) -> int:
        """The first, unless it only numbers the rows, or is a sample and the taxa are named further on."""
        first = int(self.codes[self.header_row :].any(axis=0).argmax())
        headers = self.across()
        if not headers[first]:
            return first + (
                _counts_up(self.down(first)) and first + 1 < len(headers) and not self.is_numeric(first + 1)
            )
        if not self.is_numeric(first) or fields_named([headers[first]]) or _A_CODE.search(headers[first]):
            return first
        return next((at for at, header in enumerate(headers) if header_key(header) in keys_of("taxon_headers")), first)


def arranged(table: Table) -> Arranged:
    assert isinstance(table.grid, Arranged)
    return table.grid


@cache
def recogniser() -> Recogniser:
    return Recogniser(SCHEMA)


def fields_named(headers: Sequence[str]) -> set[str]:
    return {each.name for header in headers if len(header) < 40 for each in recogniser().candidates(header)}


def arrange(grids: Sequence[Grid], job: Job) -> list[Grid]:
    sheets = [_without_comments(_with_row_names(_with_header(grid))) for grid in grids]
    laid_out: list[Grid] = []
    for sheet in sheets:
        job.report(tr("Finding the samples in {name}", name=sheet.name))
        if _is_taxonomy(sheet):
            laid_out.append(replace(sheet, is_taxonomy=True))
        else:
            in_rows = _has_taxa_in_rows(sheet, [each for each in sheets if each is not sheet])
            if in_rows:
                _refuse_without_header(sheet)
            laid_out.append(turn(sheet) if in_rows else replace(sheet, undecided=in_rows is None))
    return laid_out


def _with_header(grid: Grid) -> Arranged:
    """The first row that is nearly as wide as any. Sample IDs may be numbers, so its text proves nothing."""
    start = int(grid.codes.any(axis=1).argmax())
    widths = np.count_nonzero(grid.codes[start : start + _LOOKED_AT], axis=1)
    known = [len(fields_named([cell_text(grid.values[c]) for c in row[:20]])) for row in grid.codes[start:][:20]]
    row = int((widths >= min(0.8 * widths.max(), max(2, widths.max() - 1))).argmax())
    if row and widths[row - 1] == widths.max() - 1 == 1:  # over one column, with no header for the names of the rows
        above, here = ([cell_text(grid.values[c]) for c in grid.codes[start + at] if c] for at in (row - 1, row))
        is_data = not math.isnan(number_in(here[1])) and not _heads_names(here[0]) and not above[0].startswith("#")
        no_corner = not grid.codes[start + row - 1, grid.codes[start + row].nonzero()[0][0]]
        row -= bool(fields_named(above) or is_data or (no_corner and not _heads_taxa(here[0])))
    elif max(known) > 1:
        row = known.index(max(known))
    return replace(Arranged(**vars(grid)), header_row=start + row)


def _heads_names(text: str) -> bool:
    words = (text, *re.split(r"[\s_]+", text)) if not taxa.is_pipelines_name(text) else ()
    return text.startswith("#") or bool(fields_named([text])) or any(map(_heads_taxa, words))


def _heads_taxa(text: str) -> bool:
    return header_key(text) in keys_of("taxon_headers") | {"name"}


def _refuse_without_header(sheet: Arranged) -> None:
    """Its first taxon would be lost, and that taxon's abundances taken for the samples' IDs."""
    corner, *across = sheet.across()[sheet.name_column :]
    below = _share(sheet.down(sheet.name_column), _has_two_words)
    is_named_like_the_rest = _has_two_words(corner) and below > 0.5 and not _heads_names(corner)
    is_taxon = is_named_like_the_rest or taxa.is_pipelines_name(corner)
    if is_taxon and not any(math.isnan(number_in(cell)) for cell in across if cell):
        message = tr(
            '{name} starts with the abundances of "{taxon}". Add a first row that names the samples.',
            name=sheet.name,
            taxon=shortened(corner),
        )
        raise Refusal(message)


def _has_two_words(name: str) -> bool:
    return bool(re.match(r"[^\W\d_]+\.?[ _][^\W\d_]", name))


def _not_read(rows: Sequence[int], reason: str) -> str:
    """In the words used of any sheet. These rows are gone before there is a table to account for them."""
    where = {"rows": listed(row + 1 for row in rows), "reason": reason}
    one = tr("row {rows} not read as data ({reason}).", **where)
    return (tr("rows {rows} not read as data ({reason}).", **where) if len(rows) > 1 else one).removesuffix(".")


def _counts_up(texts: Sequence[str]) -> bool:
    return any(list(texts) == list(map(str, range(first, first + len(texts)))) for first in (0, 1))


def _with_row_names(sheet: Arranged) -> Arranged:
    """R writes no header over the names of the rows, so every other header stands one column early."""
    row = sheet.header_row
    codes = sheet.codes
    body = codes[row + 1 :][codes[row + 1 :].any(axis=1)]
    if not (len(body) and codes[row, :-1].all() and not codes[row, -1] and body[:, 0].all()):
        return sheet
    lengths = sheet.line_lengths
    short = lengths is not None and lengths[row] == codes.shape[1] - 1 and body[:, -1].any()
    if not (short or body[:, -1].all()):
        return sheet
    if _names_rows(sheet.text(row, 0)) and not (short and _first_column_is_spare(sheet, body)):
        return sheet
    codes = codes.copy()
    codes[row] = np.roll(codes[row], 1)
    if lengths is not None:
        lengths = np.where(np.arange(len(lengths)) == row, codes.shape[1], lengths)
    remark = tr("the header is one cell short, as R writes it, so the first column was read as the names of the rows")
    return replace(sheet, codes=codes, line_lengths=lengths, remarks=(*sheet.remarks, remark))


def _names_rows(header: str) -> bool:
    return bool(fields_named([header]) & {"sample_id", "patient_id"}) or header_key(header) in keys_of("taxon_headers")


def _first_column_is_spare(sheet: Arranged, body: np.ndarray) -> bool:
    """Whether it holds R's names for the rows, though the header above it could be its own."""
    if _counts_up(list(filter(None, sheet.down(0)))) or np.array_equal(body[:, 0], body[:, 1]):
        return True
    # A table whose rows are named by sample often opens with the patient. With commas, it may be a decimal one.
    opens_with_patient = "patient_id" in fields_named([sheet.text(sheet.header_row, 0)])
    return opens_with_patient and not sheet.comma_separated and len(set(body[:, 0])) == len(body)


def _without_comments(sheet: Arranged) -> Arranged:
    """QIIME 2's row of column types, and MetaPhlAn 2's second header."""
    rows = [sheet.header_row + 1 + at for at, text in enumerate(sheet.down(0, 3)) if re.match("#(q2:|SampleID)", text)]
    if not rows:
        return sheet
    codes = sheet.codes.copy()
    codes[rows] = BLANK
    remark = _not_read(rows, tr("comment"))
    return replace(sheet, codes=codes, remarks=(*sheet.remarks, remark))


def lineage_columns(headers: Sequence[str], name_column: int) -> list[int]:
    """One column of whole lineages, or one for each rank."""
    keys = list(map(header_key, headers))
    whole = [column for column, key in enumerate(keys) if key in keys_of("lineage_headers") and column != name_column]
    ranks = [column for column, key in enumerate(keys) if key in RANK_HEADERS]
    return whole[:1] or (ranks if len(ranks) > 1 else [])


def lineage_from(headers: Sequence[str], cells: Sequence[str]) -> taxa.Lineage:
    if header_key(headers[0]) not in RANK_HEADERS:
        return taxa.lineage_of(cells[0])
    by_rank = {header_key(header): cell for header, cell in zip(headers, cells, strict=True)}
    by_depth = {depth: by_rank[rank] for rank, depth in reversed(RANK_HEADERS.items()) if rank in by_rank}
    return taxa.lineage_of(";".join(by_depth.get(depth, "") for depth in range(len(taxa.RANKS))))


def _annotations(sheet: Arranged) -> list[int]:
    """In a table with a row a taxon, the columns that are not samples."""
    headers = sheet.across()
    names = sheet.name_column
    described = {names, *lineage_columns(headers, names)}
    twice = {header.removesuffix("num") + "frac" for header in headers if header.endswith("_num")}  # by Bracken
    return [
        column
        for column, header in enumerate(headers)
        if column in described
        or (column < names and not header)
        or header in twice
        or header_key(header) in keys_of("annotation_headers")
        or not (sheet.is_numeric(column) if column < 10 or column >= len(headers) - 10 else True)
    ]


def _is_taxonomy(sheet: Arranged) -> bool:
    headers = sheet.across()
    if len(headers) > 30 or not lineage_columns(headers, sheet.name_column) or fields_named(headers):
        return False
    return {column for column, header in enumerate(headers) if header} <= set(_annotations(sheet))


def _share(texts: Sequence[str], test: Callable[[str], bool]) -> float:
    sample = list(filter(None, texts[:: 1 + len(texts) // _LOOKED_AT]))
    return sum(map(test, sample)) / max(1, len(sample))


def _has_taxa_in_rows(sheet: Arranged, others: Sequence[Arranged]) -> bool | None:
    """The surest sign first. None if there is no sign."""
    across = sheet.across()[sheet.name_column + 1 :]
    down = sheet.down(sheet.name_column)
    if "sample_id" in fields_named(down[:5]):  # under a row of groups, one of which may be called Endometriosis
        return True
    if fields_named(across[:_LOOKED_AT] + across[-20:]):
        return False
    if fields_named(down[:20] + down[-20:]):
        return True
    samples = len(sheet.across()) - len(_annotations(sheet))
    if not samples or _share(across, taxa.is_lineage) > 0.5:
        return False
    if _share(down, taxa.is_lineage) > 0.5 or lineage_columns(sheet.across(), sheet.name_column):
        return True
    if not keys_of("taxid_headers").isdisjoint(map(header_key, sheet.across()[:20])):
        return True
    ids = {text for other in others for text in _possible_ids(other)}
    return _seems_to_have_taxa_in_rows(sheet, samples, ids)


def _seems_to_have_taxa_in_rows(sheet: Arranged, samples: int, ids: set[str]) -> bool | None:
    """With no field and no lineage to go by: which side has the other sheets' `ids`, and which has taxa's codes."""
    corner, *across = sheet.across()[sheet.name_column :]
    down = sheet.down(sheet.name_column)
    matched_across, matched_down = (len(ids.intersection(side)) for side in (across, down))
    if matched_across > matched_down and 2 * matched_across >= min(samples, 6):
        return True
    likeness = _share(down, _is_named_as_taxon) - _share(across, _is_named_as_taxon)
    if abs(likeness) > 0.5 and not (likeness > 0 and fields_named([corner]) and matched_down):
        return likeness > 0
    if matched_down or fields_named([corner]):
        return False
    if _says_rows_are_taxa(sheet):
        return True
    return None if samples > 1 or _mostly_numbers_beside_the_names(sheet) else False


def _is_named_as_taxon(name: str) -> bool:
    return taxa.is_pipelines_name(name) or _has_two_words(name)


def _mostly_numbers_beside_the_names(sheet: Arranged) -> bool:
    return len(sheet.down(sheet.name_column, 2)) > 1 and sheet.is_numeric(sheet.name_column + 1)


def _says_rows_are_taxa(sheet: Arranged) -> bool:
    keys = list(map(header_key, sheet.across()))
    names_a_rank = keys[sheet.name_column] in RANK_HEADERS
    by_corner = names_a_rank or keys[sheet.name_column] in keys_of("taxon_headers")
    return by_corner or not (keys_of("taxid_headers") | keys_of("lineage_headers")).isdisjoint(keys)


def _possible_ids(sheet: Arranged) -> list[str]:
    if _is_taxonomy(sheet):
        return []
    headers = sheet.across()[:50]
    named = [column for column, header in enumerate(headers) if fields_named([header]) & {"sample_id", "patient_id"}]
    texts = [column for column in range(len(headers)) if not sheet.is_numeric(column)]
    columns = (sheet.down(column) for column in {sheet.name_column, *named, *texts})
    return [text for cells in columns if _share(cells, taxa.is_lineage) < 0.5 for text in cells if text]


def turn(sheet: Arranged) -> Arranged:
    """Rows become columns. What describes the taxa is taken out first."""
    headers = sheet.across()
    names = sheet.name_column
    top = sheet.header_row
    described = lineage_columns(headers, names)
    skipped = [column for column in _annotations(sheet) if column != names]
    if fields_named(sheet.down(names, 20)):  # rows of metadata, whose words must not make a sample look like a note
        skipped = [column for column in skipped if column in described]
    codes = sheet.codes.T.copy()
    values = list(sheet.values)

    def write(row: int, column: int, text: str) -> None:
        codes[row, column] = len(values)
        values.append(text)

    lineages = {}
    for row, name, lineage in _lineages_by_row(sheet, described):
        if names in described:
            write(names, row, taxa.spelled(lineage) or "Unassigned")  # as written
        else:
            lineages[name] = lineage
    if header_key(headers[names]) in keys_of("taxid_headers") and "0" in (numbers := sheet.down(names)):
        write(names, top + 1 + numbers.index("0"), "Unclassified")  # as written
    codes[skipped] = BLANK
    codes[:, :top] = BLANK
    for column, header in _new_headers(sheet):
        write(column, top, header)
    codes[[0, names]] = codes[[names, 0]]
    return replace(
        sheet,
        codes=codes,
        values=values,
        header_row=0,
        names_from=names,
        line_lengths=None,
        turned=True,
        undecided=False,
        says_rows_are_taxa=_says_rows_are_taxa(sheet),
        is_profile=any(map(_ONE_PROFILE.fullmatch, headers)),
        lineages=lineages,
        remarks=(*sheet.remarks, *_remarks_on_turning(sheet, skipped, described)),
        cut=_cut(sheet, skipped),
    )


def _lineages_by_row(sheet: Arranged, columns: list[int]) -> Iterator[tuple[int, str, taxa.Lineage]]:
    """Each row that has a lineage in those columns, with its taxon's name."""
    across = sheet.across()
    headers = [across[column] for column in columns]
    rows = zip(*map(sheet.down, [sheet.name_column, *columns]), strict=True)
    for row, (name, *cells) in enumerate(rows, sheet.header_row + 1):
        if any(cells):
            yield row, " ".join(name.split()), lineage_from(headers, cells)


def _new_headers(sheet: Arranged) -> Iterator[tuple[int, str]]:
    """Once turned, the corner heads the samples' IDs, and a file of one profile gives its name to its sample."""
    headers = sheet.across()
    names = sheet.name_column
    if not fields_named([headers[names]]) - {"sample_id"} and "sample_id" not in fields_named(sheet.down(names, 5)):
        yield names, "Sample ID"  # as written
    for column, header in enumerate(headers):
        if _ONE_PROFILE.fullmatch(header):
            yield column, PurePath(sheet.name).stem


def _remarks_on_turning(sheet: Arranged, skipped: list[int], described: list[int]) -> Iterator[str]:
    headers = sheet.across()
    yield tr("each row is a taxon and each column a sample, so the table is shown turned")
    if unused := [f'"{shortened(headers[each])}"' for each in skipped if each not in described and headers[each]]:
        yield tr("{columns} not read as a sample", columns=listed(unused))
    if above := np.flatnonzero(sheet.codes[: sheet.header_row].any(axis=1)).tolist():
        yield _not_read(above, ABOVE)


def _cut(sheet: Arranged, skipped: Sequence[int]) -> tuple[int, ...]:
    """The lines of a text file that end before the last sample, or run on past the header."""
    if sheet.line_lengths is None:
        return ()
    named = np.flatnonzero(sheet.codes[sheet.header_row])
    last = max(set(named.tolist()) - set(skipped), default=0)
    rows = sheet.header_row + 1 + np.flatnonzero(np.count_nonzero(sheet.codes[sheet.header_row + 1 :], axis=1) > 1)
    uneven = (sheet.line_lengths[rows] <= last) | sheet.codes[rows, named.max() + 1 :].any(axis=1)
    return tuple(rows[uneven].tolist())
