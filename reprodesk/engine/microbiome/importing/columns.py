"""Which columns are taxa, and which unlabelled ones are IDs or sites."""

import math
import re
from collections.abc import Mapping, Sequence

import numpy as np

from reprodesk.engine.core.arrays import Floats
from reprodesk.engine.core.text import fold
from reprodesk.engine.microbiome.data import taxa
from reprodesk.engine.microbiome.data.fields import FIELDS, SITES, TAXON, WORDS, keys_of
from reprodesk.engine.microbiome.importing.amounts import number_in
from reprodesk.engine.sheets.grids import BLANK, cell_text
from reprodesk.engine.sheets.layout import Table
from reprodesk.engine.sheets.mapping import Assignment
from reprodesk.engine.sheets.words import says_nothing

_NOT_TAXA = frozenset(WORDS["not_taxa"])
_ROW_NAMES = re.compile(r"column[a-z]{1,3}|index|id|x|rowname|rownames|unnamed0")
# Clinical words, many of which end as Latin names do. Genera also end in -oma and -uria, so those need a stem.
_CLINICAL = re.compile(
    r"\w*(metri|m[iy]|fibr|aden|carcin|terat|ha?emat|sarc|lymph|linf|papill?|cond[iy]l|melan|prolactin|lip|granul"
    r"|th?ec|blast|germin|angi|m[iy]el|glauc|neur|cyt)omas?"
    r"|\w{3,}(osis|itis|[nc]a?emia|algia|rrh?o?ea|chezia|eunia|sterone|diol|sterol)"
    r"|(d[iy]s|ha?emat|protein|albumin|bacteri|gl[uy]cos|noct|nict|pol[iy]|p[iy])uria"
    r"|(nulli|multi|primi)?(gravida|para|parous)|uterus|cervix|ovaries|polyps|fibroids|abortus|cortisol|vitamina?|glucose|insulina?"
)
_ENDS = 40
_ROWS_LOOKED_AT = 200
_ROWS_FOR_A_FLAG = 10


def texts_of(table: Table, column: int) -> set[str]:
    return set(map(cell_text, table.distinct(column)[0])) - {""}


def is_free(assignment: Assignment) -> bool:
    return assignment.field is None and not assignment.chosen


def guess_fields(tables: Sequence[Table], assignments: Sequence[list[Assignment]]) -> None:
    """A column of sample IDs is known by matching another sheet's, and a column of sites by its words."""
    sheets = list(zip(tables, assignments, strict=True))
    for table, assigned in sheets:
        others = [sheet for sheet in sheets if sheet[0] is not table]
        taken = {each.target for each in assigned}
        free = [column for column, each in enumerate(assigned) if is_free(each)]
        ends = [column for column in free if column < _ENDS or column >= len(assigned) - _ENDS]
        guesses = {}
        if "sample_id" not in taken:
            guesses["sample_id"] = _sample_id_column(table, ends, _sample_ids_in(others), "patient_id" in taken)
        if "sample_type" not in taken:
            guesses["sample_type"] = _site_column(table, ends)
        for name, column in guesses.items():
            if column is not None and column in free:
                assigned[column] = Assignment(name, FIELDS[name])


def _sample_ids_in(sheets: Sequence[tuple[Table, list[Assignment]]]) -> set[str]:
    """Those of a column that is known to hold them, and of a first column that may."""
    ids = set()
    for table, assigned in sheets:
        for column, each in enumerate(assigned):
            if each.target == "sample_id" or (column == 0 and is_free(each)):
                ids |= texts_of(table, column)
    return ids


def _sample_id_column(table: Table, columns: list[int], ids_elsewhere: set[str], has_patients: bool) -> int | None:
    if "numotus" in table.keys and "group" in table.keys:  # mothur
        return table.keys.index("group")
    matches = {}
    for column in columns:
        texts = texts_of(table, column)
        never_repeats = len(texts) == np.count_nonzero(table.codes[:, column])
        if never_repeats and (column == 0 or not _is_numeric(table, column)):
            matches[column] = len(ids_elsewhere & texts)
    best = max(matches, key=matches.__getitem__, default=0)
    if 2 * matches.get(best, 0) >= min(len(table.rows), len(ids_elsewhere)) > 0:
        return best
    if 0 in columns and _ROW_NAMES.fullmatch(table.keys[0]):
        only_counts_rows = has_patients and _is_numeric(table, 0)
        return None if only_counts_rows else 0
    return None


def _site_column(table: Table, columns: list[int]) -> int | None:
    for column in columns:
        if table.keys[column] in keys_of("site_headers") and SITES.keys() & map(fold, texts_of(table, column)):
            return column
    return None


def _is_numeric(table: Table, column: int) -> bool:
    cells = [table.grid.values[code] for code in table.codes[:_ROWS_LOOKED_AT, column].tolist() if code != BLANK]
    words = [cell for cell in cells if math.isnan(number_in(cell)) and not says_nothing(cell)]
    return 2 * len(words) <= len(cells)


def _is_named(table: Table, column: int) -> bool:
    return bool(table.grid.codes[table.header_row, table.columns[0, column]])


def _is_metadata_word(header: str) -> bool:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z][a-z])", " ", header)
    words = re.findall(r"[^\W_]+", fold(spaced))
    clinical = words and _CLINICAL.fullmatch(words[0])  # the first word, since a species may be named for a disease
    return bool(clinical) or not _NOT_TAXA.isdisjoint([*words, re.sub(r"[\W_]", "", fold(header))])


def taxon_columns(
    table: Table, assigned: Sequence[Assignment], features: set[str], turned: bool
) -> tuple[list[int], bool]:
    """The columns that are taxa if this is a table of abundances, and whether their names make it sure that it is."""
    chosen = {column for column, each in enumerate(assigned) if each.target == TAXON}
    coded, unplaced, plain = _by_kind_of_name(table, assigned, features)
    settled = chosen | unplaced
    if turned and sum(each.field is not None for each in assigned) < 2:  # no row of the file is metadata
        return sorted({*settled, *coded, *plain}), True
    coded |= _bare_genera(table, coded, plain)
    if block := _pipelines_block(table, coded, plain):
        return sorted(settled | block), True
    found, named_well = _by_names_and_values(table, sorted({*coded, *plain}))
    return sorted({*settled, *found}), named_well or bool(chosen) or turned


def _by_kind_of_name(
    table: Table, assigned: Sequence[Assignment], features: set[str]
) -> tuple[set[int], set[int], list[int]]:
    """The free columns with a pipeline's name, those of unplaced reads, and the others that could be taxa."""
    coded = set()
    unplaced = set()
    plain = []
    for column, header in enumerate(table.headers):
        if not (is_free(assigned[column]) and _is_named(table, column)):
            continue
        if header in features or taxa.is_pipelines_name(header):
            coded.add(column)
        if taxa.is_unplaced(header):
            unplaced.add(column)
        elif column not in coded and not _is_metadata_word(header):
            plain.append(column)
    return coded, unplaced, plain


def _bare_genera(table: Table, coded: set[int], plain: list[int]) -> set[int]:
    """Genera by their bare names, beside unresolved ones by their family's lineage."""
    genera = [column for column in plain if taxa.is_surely_taxon(table.headers[column])]
    if not coded or len(genera) <= 2:
        return set()
    return {column for column in genera if _is_numeric(table, column)}


def _pipelines_block(table: Table, coded: set[int], plain: list[int]) -> set[int]:
    """A pipeline's own columns stand together, and whatever is beside them is metadata. Empty if they are too few."""
    lineages = sum(taxa.is_lineage(table.headers[column]) for column in coded)
    if len(coded) <= max(1, len(plain)) and lineages <= 2:
        return set()
    first = min(coded)
    last = max(coded)
    return coded | {column for column in plain if first < column < last and _is_numeric(table, column)}


def _by_names_and_values(table: Table, candidates: list[int]) -> tuple[list[int], bool]:
    """The taxa among columns that no pipeline named, and whether most are named as taxa are."""
    headers = table.headers
    numeric = [column for column in candidates if _is_numeric(table, column)]
    likely = [column for column in numeric if taxa.looks_like_taxon(headers[column])]
    named_well = len(likely) > max(1, len(numeric) / 2)
    values = _first_rows(table, numeric)
    likely = _without_findings_at_the_ends(likely, dict(zip(numeric, values.T, strict=True)), headers)
    found = _sharing_a_total(numeric, values) or _alike(headers, numeric, likely if named_well else numeric, values)
    return found, named_well


def _first_rows(table: Table, columns: list[int]) -> Floats:
    codes = table.codes[: max(5, min(_ROWS_LOOKED_AT, 200_000 // max(1, len(columns)))), columns]
    distinct, which = np.unique(codes, return_inverse=True)
    values = np.nan_to_num([number_in(table.grid.values[code]) for code in distinct.tolist()])[which]
    return values[values.any(axis=1)]


def _without_findings_at_the_ends(likely: list[int], values: Mapping[int, Floats], headers: Sequence[str]) -> list[int]:
    """A flag, a score or a blood count may give the diagnosis away. Taxa vary far more between samples."""

    def is_finding(column: int) -> bool:
        cells = values[column]
        if len(cells) < _ROWS_FOR_A_FLAG or not headers[column].isalpha() or taxa.is_surely_taxon(headers[column]):
            return False
        is_score = np.isin(cells, range(11)).all() and (cells > 0).mean() >= 0.25
        return bool(is_score or cells.max() < 4 * cells.min())

    inner = [place for place, column in enumerate(likely) if not is_finding(column)]
    return likely[inner[0] : inner[-1] + 1] if inner else likely


def _sharing_a_total(columns: list[int], values: Floats) -> list[int]:
    """Fractions, percentages and ppm give themselves away: the taxa are the run of columns that adds up."""
    if len(values) <= 2:
        return []
    running = np.pad(values.cumsum(axis=1), ((0, 0), (1, 0)))
    reach = min(_ENDS, len(columns) // 2 + 1)
    for start, cut in sorted(np.ndindex(reach, reach), key=sum):
        totals = running[:, len(columns) - cut] - running[:, start]
        adds_up = any(np.abs(totals / whole - 1).max() < 0.003 for whole in (1, 100, 1e6))
        if adds_up and values[:, start : len(columns) - cut].any(axis=0).sum() > 1:  # not a column of ones
            return columns[start : len(columns) - cut]
    return []


def _alike(headers: Sequence[str], columns: list[int], likely: list[int], values: Floats) -> list[int]:
    """From the first likely taxon to the last, without a column of measurements among counts."""
    first_words = {headers[column].split()[0] for column in likely if " " in headers[column]}
    fractional = (values % 1 != 0).any(axis=0)
    counts = 5 * fractional.sum() <= len(columns)
    return [
        column
        for column, odd in zip(columns, fractional, strict=True)
        if (likely[0] <= column <= likely[-1] or headers[column].split()[0] in first_words)
        and not (odd and counts and headers[column].split()[0] not in first_words)
    ]
