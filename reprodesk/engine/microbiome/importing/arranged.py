"""A sheet of a microbiome file, and what its headers and first column say of it."""

import math
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property

from reprodesk.engine.core.language import tr
from reprodesk.engine.core.text import listed
from reprodesk.engine.microbiome.data import taxa
from reprodesk.engine.microbiome.data.fields import SCHEMA, keys_of
from reprodesk.engine.microbiome.importing.amounts import number_in
from reprodesk.engine.sheets.grids import Grid, cell_text
from reprodesk.engine.sheets.headers import Recogniser, header_key
from reprodesk.engine.sheets.layout import Table
from reprodesk.engine.sheets.words import says_nothing

LOOKED_AT = 300  # rows or columns, to tell what a sheet holds
RANK_HEADERS = {"domain": 0, **{rank: depth for depth, rank in enumerate(taxa.RANKS)}}
_A_CODE = re.compile(r"otu|asv|feature|id$|index|number", re.IGNORECASE)


@dataclass(frozen=True)
class Arranged(Grid):
    """A sheet's grid, with its header found and a note of how it was laid out."""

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
        cells = [cell for cell in self.down(column, LOOKED_AT) if not says_nothing(cell)]
        return 2 * sum(math.isnan(number_in(cell)) for cell in cells) <= len(cells)

    @cached_property
    def name_column(self) -> int:
        """The first, unless it only numbers the rows, or is a sample and the taxa are named further on."""
        first = int(self.codes[self.header_row :].any(axis=0).argmax())
        headers = self.across()
        if not headers[first]:
            names_follow = first + 1 < len(headers) and not self.is_numeric(first + 1)
            return first + 1 if names_follow and counts_up(self.down(first)) else first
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


def has_two_words(name: str) -> bool:
    return bool(re.match(r"[^\W\d_]+\.?[ _][^\W\d_]", name))


def not_read(rows: Sequence[int], reason: str) -> str:
    """In the words used of any sheet. These rows are gone before there is a table to account for them."""
    where = {"rows": listed(row + 1 for row in rows), "reason": reason}
    one = tr("row {rows} not read as data ({reason}).", **where)
    return (tr("rows {rows} not read as data ({reason}).", **where) if len(rows) > 1 else one).removesuffix(".")


def counts_up(texts: Sequence[str]) -> bool:
    return any(list(texts) == list(map(str, range(first, first + len(texts)))) for first in (0, 1))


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


def annotation_columns(sheet: Arranged) -> list[int]:
    """In a table with a row a taxon, the columns that are not samples."""
    headers = sheet.across()
    names = sheet.name_column
    described = {names, *lineage_columns(headers, names)}
    twice = {header.removesuffix("num") + "frac" for header in headers if header.endswith("_num")}  # by Bracken
    middle = range(10, len(headers) - 10)  # where there are only samples
    return [
        column
        for column, header in enumerate(headers)
        if column in described
        or (column < names and not header)
        or header in twice
        or header_key(header) in keys_of("annotation_headers")
        or (column not in middle and not sheet.is_numeric(column))
    ]


def share_of(texts: Sequence[str], test: Callable[[str], bool]) -> float:
    sample = list(filter(None, texts[:: 1 + len(texts) // LOOKED_AT]))
    return sum(map(test, sample)) / max(1, len(sample))


def headers_say_rows_are_taxa(sheet: Arranged) -> bool:
    keys = list(map(header_key, sheet.across()))
    names_a_rank = keys[sheet.name_column] in RANK_HEADERS
    by_corner = names_a_rank or keys[sheet.name_column] in keys_of("taxon_headers")
    return by_corner or not (keys_of("taxid_headers") | keys_of("lineage_headers")).isdisjoint(keys)
