"""A table with a row for each taxon of each sample, as phyloseq's psmelt writes it, made into the usual two."""

from dataclasses import replace

import numpy as np
import pandas as pd

from reprodesk.engine.core.errors import Refusal
from reprodesk.engine.core.language import tr
from reprodesk.engine.core.text import shortened
from reprodesk.engine.microbiome.data import taxa
from reprodesk.engine.microbiome.data.fields import keys_of
from reprodesk.engine.microbiome.importing.amounts import number_in
from reprodesk.engine.microbiome.importing.arranged import RANK_HEADERS, fields_named, lineage_from, recogniser
from reprodesk.engine.sheets.grids import BLANK, Codes, Grid
from reprodesk.engine.sheets.header_rows import find_header_row
from reprodesk.engine.sheets.headers import header_key
from reprodesk.engine.sheets.words import says_nothing

_MOST_COLUMNS = 200


def widened(grid: Grid) -> list[Grid]:
    """Its abundances and its metadata. Any other kind of table comes back as it is."""
    if grid.codes.shape[1] > _MOST_COLUMNS:
        return [grid]
    top = find_header_row(grid, recogniser())
    headers = [grid.text(top, column) for column in range(grid.codes.shape[1])]
    keys = list(map(header_key, headers))
    samples = [at for at, header in enumerate(headers) if "sample_id" in fields_named([header])]
    amounts = [at for at, key in enumerate(keys) if key in keys_of("amount_headers")]
    ranks = [at for at, key in enumerate(keys) if key in RANK_HEADERS]
    names = [at for at, key in enumerate(keys) if key in keys_of("taxon_headers") and at not in ranks]
    if not (samples and amounts and (names or ranks)):
        return [grid]
    rows = top + 1 + np.flatnonzero(grid.codes[top + 1 :].any(axis=1))
    body = grid.codes[rows]
    if len(np.unique(body[:, samples[0]])) == len(body):
        return [grid]
    _refuse_gaps_and_repeats(grid, rows, samples[0], names[:1] or ranks)
    lineage_columns = ranks or [at for at in names[1:] if keys[at] in keys_of("lineage_headers")][:1]
    _refuse_words(grid, rows, amounts[0])
    if names:
        _refuse_two_lineages(grid, rows, names[0], lineage_columns)
    abundances = _abundances(grid, headers, body, samples[0], amounts[0], names[:1], lineage_columns)
    about = [at for at, header in enumerate(headers) if header and at not in {amounts[0], *names, *ranks}]
    telling = [at for at in about if fields_named([headers[at]])]
    firsts = ~pd.DataFrame(body[:, telling]).duplicated().to_numpy()
    codes = np.vstack([grid.codes[[top]], body[firsts]])[:, about]
    metadata = Grid(tr("{name}, sample metadata", name=grid.name), codes, grid.values, grid.comma_separated)
    return [abundances, metadata] if len(about) > 1 else [abundances]


def _refuse_gaps_and_repeats(grid: Grid, rows: np.ndarray, sample: int, taxon: list[int]) -> None:
    pairs = grid.codes[rows][:, [sample, *taxon]]
    if (unnamed := (pairs[:, 0] == BLANK) | ~pairs[:, 1:].any(axis=1)).any():
        cell = grid.address(int(rows[unnamed.argmax()]), sample)
        raise Refusal(tr("{cell}: every row needs a sample and a taxon.", cell=cell))
    if (again := pd.DataFrame(pairs).duplicated().to_numpy()).any():
        cell = grid.address(int(rows[again.argmax()]), sample)
        raise Refusal(tr("{cell}: this sample already has a row for this taxon.", cell=cell))


def _refuse_words(grid: Grid, rows: np.ndarray, amount: int) -> None:
    """Here, while a cell can still be named by its place in the file."""
    codes, firsts = np.unique(grid.codes[rows, amount], return_index=True)
    for code, row in zip(codes.tolist(), rows[firsts].tolist(), strict=True):
        cell = grid.values[code]
        if not says_nothing(cell) and not any(number_in(cell, mark) >= 0 for mark in ("", ",", ".")):
            text = shortened(grid.text(row, amount))
            raise Refusal(tr('{cell}: "{text}" is not an abundance.', cell=grid.address(row, amount), text=text))


def _refuse_two_lineages(grid: Grid, rows: np.ndarray, name: int, lineage: list[int]) -> None:
    distinct = pd.DataFrame(grid.codes[rows][:, [name, *lineage]], rows).drop_duplicates()
    if len(again := distinct.index[distinct[0].duplicated()]):
        row = int(again[0])
        raise Refusal(tr('{cell}: "{id}" has two lineages.', cell=grid.address(row, name), id=grid.text(row, name)))


def _abundances(
    grid: Grid, headers: list[str], body: Codes, sample: int, amount: int, name: list[int], lineage: list[int]
) -> Grid:
    """As `biom convert` would write it. A taxon with no row for a sample is zero there."""
    values = list(grid.values)

    def coded(text: str) -> int:
        values.append(text)
        return len(values) - 1

    def lineage_in(row: Codes) -> int:
        found = lineage_from([headers[at] for at in lineage], [str(values[row[at]]) for at in lineage])
        return coded(taxa.spelled(found) or "Unassigned")  # as written

    sample_of_row, sample_codes = pd.factorize(body[:, sample])
    _, first_rows, taxon_of_row = np.unique(body[:, name or lineage], axis=0, return_index=True, return_inverse=True)
    codes = np.full((1 + len(first_rows), 1 + len(sample_codes)), BLANK, body.dtype)
    codes[0] = [coded("#OTU ID"), *sample_codes]
    codes[1:, 0] = [body[row, name[0]] if name else lineage_in(body[row]) for row in first_rows]
    codes[1 + taxon_of_row.ravel(), 1 + sample_of_row] = body[:, amount]
    if name and lineage:
        codes = np.column_stack([codes, [coded("taxonomy"), *(lineage_in(body[row]) for row in first_rows)]])
    title = tr("{name}, with a column a sample", name=grid.name)
    return replace(Grid(title, codes.astype(body.dtype), values), comma_separated=grid.comma_separated)
