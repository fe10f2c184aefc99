"""Which columns are taxa, and which unlabelled ones are IDs or sites."""

import math
import re
from collections.abc import Sequence

import numpy as np

from reprodesk.engine.microbiome import taxa
from reprodesk.engine.microbiome.fields import FIELDS, SITES, TAXON, WORDS, keys_of
from reprodesk.engine.microbiome.importing.amounts import number_in
from reprodesk.engine.sheets.grids import BLANK, cell_text
from reprodesk.engine.sheets.layout import Table
from reprodesk.engine.sheets.mapping import Assignment
from reprodesk.engine.sheets.words import says_nothing
from reprodesk.engine.text import fold

_NOT_TAXA = frozenset(WORDS["not_taxa"])
_ROW_NAMES = re.compile(r"column[a-z]{1,3}|index|id|x|rowname|rownames|unnamed0")
_ENDS, _ROWS_LOOKED_AT = 40, 200


def texts_of(table: Table, column: int) -> set[str]:
    return set(map(cell_text, table.distinct(column)[0])) - {""}


def is_free(assignment: Assignment) -> bool:
    return assignment.field is None and not assignment.chosen


def guess_fields(tables: Sequence[Table], assignments: Sequence[list[Assignment]]) -> None:
    """A column of sample IDs is known by matching another sheet's, and a column of sites by its words."""
    for table, assigned in zip(tables, assignments, strict=True):
        free = [column for column, each in enumerate(assigned) if is_free(each)]
        ends = [column for column in free if column < _ENDS or column >= len(assigned) - _ENDS]
        taken, guesses = {each.target for each in assigned}, {}
        if "numotus" in table.keys and "group" in table.keys:  # mothur
            guesses["sample_id"] = table.keys.index("group")
        elif "sample_id" not in taken:
            theirs = {
                text
                for other, others in zip(tables, assignments, strict=True)
                if other is not table
                for column, each in enumerate(others)
                if each.target == "sample_id" or (column == 0 and is_free(each))
                for text in texts_of(other, column)
            }
            unique = {c: texts for c in ends if len(texts := texts_of(table, c)) == np.count_nonzero(table.codes[:, c])}
            shared = {c: len(theirs & texts) for c, texts in unique.items() if c == 0 or not _is_numeric(table, c)}
            best = max(shared, key=shared.__getitem__, default=0)
            if 2 * shared.get(best, 0) >= min(len(table.rows), len(theirs)) > 0:
                guesses["sample_id"] = best
            elif (
                0 in free
                and _ROW_NAMES.fullmatch(table.keys[0])
                and not ("patient_id" in taken and _is_numeric(table, 0))
            ):
                guesses["sample_id"] = 0
        for column in ends:
            if table.keys[column] in keys_of("site_headers") and SITES.keys() & map(fold, texts_of(table, column)):
                guesses.setdefault("sample_type", column)
        for name, column in guesses.items():
            if name not in taken and column in free:
                assigned[column] = Assignment(name, FIELDS[name])


def _is_numeric(table: Table, column: int) -> bool:
    cells = [table.grid.values[code] for code in table.codes[:_ROWS_LOOKED_AT, column].tolist() if code != BLANK]
    words = [cell for cell in cells if math.isnan(number_in(cell)) and not says_nothing(cell)]
    return 2 * len(words) <= len(cells)


def _is_named(table: Table, column: int) -> bool:
    return bool(table.grid.codes[table.header_row, table.columns[0, column]])


def _is_metadata_word(header: str) -> bool:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z][a-z])", " ", header)
    return not _NOT_TAXA.isdisjoint([*re.findall(r"[^\W_]+", fold(spaced)), re.sub(r"[\W_]", "", fold(header))])


def taxon_columns(
    table: Table, assigned: Sequence[Assignment], features: set[str], turned: bool
) -> tuple[list[int], bool]:
    """The columns that are taxa if this is a table of abundances, and whether their names make it sure that it is."""
    headers = table.headers
    chosen = [column for column, each in enumerate(assigned) if each.target == TAXON]
    free = [column for column, each in enumerate(assigned) if is_free(each) and _is_named(table, column)]
    sure = {
        c for c in free if headers[c] in features or taxa.is_lineage(headers[c]) or taxa.is_feature_code(headers[c])
    }
    unplaced = {column for column in free if column not in sure and taxa.is_unplaced(headers[column])}
    plain = [c for c in free if c not in sure and c not in unplaced and not _is_metadata_word(headers[c])]
    if turned:
        return sorted({*chosen, *sure, *unplaced, *plain}), True
    if len(sure) > max(1, len(plain)) or sum(taxa.is_lineage(headers[column]) for column in sure) > 2:
        # A pipeline's own columns stand together, and whatever is beside them is metadata.
        inside = [
            column for column in plain if min(sure) < column < max(sure) and taxa.looks_like_taxon(headers[column])
        ]
        return sorted({*chosen, *sure, *unplaced, *inside}), True
    numeric = [column for column in sorted({*sure, *plain}) if _is_numeric(table, column)]
    likely = [column for column in numeric if taxa.looks_like_taxon(headers[column])]
    named_well = len(likely) > max(1, len(numeric) / 2)
    if named_well:
        numeric = [
            c for c in numeric if likely[0] <= c <= likely[-1] or _has_a_kin(headers[c], [headers[i] for i in likely])
        ]
    found = _without_misfits(table, numeric)
    return sorted({*chosen, *unplaced, *found}), named_well or bool(chosen)


def _has_a_kin(header: str, taxon_names: Sequence[str]) -> bool:
    """Names such as "BVAB1" or "TM7 F16" have no Latin ending, but are not ordinary words either."""
    first = re.split(r"[\s_]", header)[0]
    return bool(re.match(r"(BVAB|TM7|SR1|CAG|UCG|Other)", header)) or any(
        name.startswith(f"{first} ") for name in taxon_names
    )


def _without_misfits(table: Table, columns: list[int]) -> list[int]:
    """Takes from either end the columns that break what the others have in common: a total, or whole numbers."""
    if len(columns) < 4:
        return columns
    codes = table.codes[: max(5, min(_ROWS_LOOKED_AT, 200_000 // len(columns))), columns]
    distinct, which = np.unique(codes, return_inverse=True)
    values = np.nan_to_num([number_in(table.grid.values[code]) for code in distinct.tolist()])[which]
    values = values[values.any(axis=1)]
    running = np.pad(values.cumsum(axis=1), ((0, 0), (1, 0)))
    reach = min(_ENDS // 4, len(columns) // 2)
    for start, cut in sorted(np.ndindex(reach, reach), key=sum) if len(values) > 2 else ():
        totals = running[:, len(columns) - cut] - running[:, start]
        if any(np.allclose(totals, whole, rtol=0.01) for whole in (1, 100, 1e6)):
            return columns[start : len(columns) - cut]
    fractional = (values % 1 != 0).any(axis=0)
    if fractional[reach:-reach].any() or fractional.mean() > 0.2:
        return columns
    return [
        c
        for c, odd in zip(columns, fractional, strict=True)
        if not odd or (" " in table.headers[c] and taxa.looks_like_taxon(table.headers[c]))
    ]
