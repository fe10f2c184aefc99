"""Turning a table with a row a taxon into one with a row a sample."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import PurePath

import numpy as np

from reprodesk.engine.core.language import tr
from reprodesk.engine.core.text import listed, shortened
from reprodesk.engine.microbiome.data import taxa
from reprodesk.engine.microbiome.data.fields import keys_of
from reprodesk.engine.microbiome.importing.arranged import (
    Arranged,
    annotation_columns,
    fields_named,
    headers_say_rows_are_taxa,
    lineage_columns,
    lineage_from,
    not_read,
)
from reprodesk.engine.sheets.grids import BLANK
from reprodesk.engine.sheets.headers import header_key
from reprodesk.engine.sheets.layout import ABOVE

_ONE_PROFILE = re.compile(r"relative[_ ]abundance|metaphlan\d?_analysis|new_est_reads", re.IGNORECASE)


def turn(sheet: Arranged) -> Arranged:
    """Rows become columns. What describes the taxa is taken out first."""
    headers = sheet.across()
    names = sheet.name_column
    top = sheet.header_row
    described = lineage_columns(headers, names)
    skipped = [column for column in annotation_columns(sheet) if column != names]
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
        says_rows_are_taxa=headers_say_rows_are_taxa(sheet),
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
        yield not_read(above, ABOVE)


def _cut(sheet: Arranged, skipped: Sequence[int]) -> tuple[int, ...]:
    """The lines of a text file that end before the last sample, or run on past the header."""
    if sheet.line_lengths is None:
        return ()
    named = np.flatnonzero(sheet.codes[sheet.header_row])
    last = max(set(named.tolist()) - set(skipped), default=0)
    rows = sheet.header_row + 1 + np.flatnonzero(np.count_nonzero(sheet.codes[sheet.header_row + 1 :], axis=1) > 1)
    uneven = (sheet.line_lengths[rows] <= last) | sheet.codes[rows, named.max() + 1 :].any(axis=1)
    return tuple(rows[uneven].tolist())
