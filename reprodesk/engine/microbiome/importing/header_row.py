"""Finding a sheet's header, as R and the pipelines write it."""

import math
import re
from dataclasses import replace

import numpy as np

from reprodesk.engine.core.errors import Refusal
from reprodesk.engine.core.language import tr
from reprodesk.engine.core.text import shortened
from reprodesk.engine.microbiome.data import taxa
from reprodesk.engine.microbiome.data.fields import keys_of
from reprodesk.engine.microbiome.importing.amounts import number_in
from reprodesk.engine.microbiome.importing.arranged import (
    LOOKED_AT,
    Arranged,
    counts_up,
    fields_named,
    has_two_words,
    not_read,
    share_of,
)
from reprodesk.engine.sheets.grids import BLANK, Grid, cell_text
from reprodesk.engine.sheets.headers import header_key


def with_its_header(grid: Grid) -> Arranged:
    return _without_comments(_with_row_names(_with_header(grid)))


def _with_header(grid: Grid) -> Arranged:
    """The first row that is nearly as wide as any. Sample IDs may be numbers, so its text proves nothing."""
    start = int(grid.codes.any(axis=1).argmax())
    widths = np.count_nonzero(grid.codes[start : start + LOOKED_AT], axis=1)
    known = [len(fields_named([cell_text(grid.values[c]) for c in row[:20]])) for row in grid.codes[start:][:20]]
    row = int((widths >= min(0.8 * widths.max(), max(2, widths.max() - 1))).argmax())
    if row and widths[row - 1] == widths.max() - 1 == 1:  # over one column, with no header for the names of the rows
        above, here = ([cell_text(grid.values[c]) for c in grid.codes[start + at] if c] for at in (row - 1, row))
        is_data = not math.isnan(number_in(here[1])) and not _heads_names(here[0]) and not above[0].startswith("#")
        no_corner = not grid.codes[start + row - 1, grid.codes[start + row].nonzero()[0][0]]
        if fields_named(above) or is_data or (no_corner and not _heads_taxa(here[0])):
            row -= 1
    elif max(known) > 1:
        row = known.index(max(known))
    return replace(Arranged(**vars(grid)), header_row=start + row)


def _heads_names(text: str) -> bool:
    words = (text, *re.split(r"[\s_]+", text)) if not taxa.is_pipelines_name(text) else ()
    return text.startswith("#") or bool(fields_named([text])) or any(map(_heads_taxa, words))


def _heads_taxa(text: str) -> bool:
    return header_key(text) in keys_of("taxon_headers") | {"name"}


def refuse_without_header(sheet: Arranged) -> None:
    """Its first taxon would be lost, and that taxon's abundances taken for the samples' IDs."""
    corner, *across = sheet.across()[sheet.name_column :]
    below = share_of(sheet.down(sheet.name_column), has_two_words)
    is_named_like_the_rest = has_two_words(corner) and below > 0.5 and not _heads_names(corner)
    is_taxon = is_named_like_the_rest or taxa.is_pipelines_name(corner)
    if is_taxon and not any(math.isnan(number_in(cell)) for cell in across if cell):
        message = tr(
            '{name} starts with the abundances of "{taxon}". Add a first row that names the samples.',
            name=sheet.name,
            taxon=shortened(corner),
        )
        raise Refusal(message)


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
    if counts_up(list(filter(None, sheet.down(0)))) or np.array_equal(body[:, 0], body[:, 1]):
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
    remark = not_read(rows, tr("comment"))
    return replace(sheet, codes=codes, remarks=(*sheet.remarks, remark))
