"""Which columns are taxa. What a table's structure proves is accepted; anything else is proposed, and asked once.

No name is judged by its spelling: "Ferritina" could be a genus, and "Dorea" a blood test.
"""

from collections import Counter
from collections.abc import Collection, Sequence
from functools import cached_property

import numpy as np

from reprodesk.engine.core.arrays import Floats
from reprodesk.engine.core.jobs import Job
from reprodesk.engine.core.language import tr
from reprodesk.engine.core.text import listed, shortened
from reprodesk.engine.microbiome.data import taxa
from reprodesk.engine.microbiome.data.fields import TAXON
from reprodesk.engine.microbiome.importing.amounts import number_in
from reprodesk.engine.microbiome.importing.arranged import arranged
from reprodesk.engine.microbiome.importing.columns import ENDS, ROWS_LOOKED_AT, is_free, is_numeric
from reprodesk.engine.sheets.problems import Question, warning
from reprodesk.engine.sheets.reading import Reading
from reprodesk.engine.sheets.typed import TypedTable

_PAPERS_HEADERS = ["patientid", "sampletype", "isendometriosis"]
_FEWEST_FOR_A_PATTERN = 10  # names, or rows
_ROUNDING = 0.003
_TRIMMINGS = ((0, 0), (1, 0), (0, 1), (1, 1))  # columns off each end, for the ranges on offer
_STEADY = 0.75  # of the median column's spread
_TO = ".."


class _Sheet:
    """The columns of one table that no field has taken."""

    def __init__(self, typed: TypedTable, features: Collection[str]) -> None:
        self.typed = typed
        self.table = table = typed.table
        self.headers = table.headers
        self.grid = arranged(table)
        self.chosen = {column for column, each in enumerate(typed.assignments) if each.target == TAXON}
        has_header = table.grid.codes[table.header_row, table.columns[0]] > 0
        self.free = [column for column, each in enumerate(typed.assignments) if is_free(each) and has_header[column]]
        self.coded = {c for c in self.free if self.headers[c] in features or taxa.is_pipelines_name(self.headers[c])}
        self.unplaced = {column for column in self.free if taxa.is_unplaced(self.headers[column])}
        self.is_papers = table.keys[:3] == _PAPERS_HEADERS
        self.has_only_abundances = self.grid.turned and len(typed.fields) < 2

    @cached_property
    def numeric(self) -> list[int]:
        """Without a column of totals."""
        found = [c for c in self.free if c in self.coded or c in self.unplaced or is_numeric(self.table, c)]
        totals = self._totals_among(found)
        return [column for column in found if column not in totals]

    def _values(self, columns: Sequence[int]) -> Floats:
        codes = self.table.codes[: max(10, min(ROWS_LOOKED_AT, 200_000 // max(1, len(columns)))), list(columns)]
        distinct, which = np.unique(codes, return_inverse=True)
        return np.nan_to_num([number_in(self.table.grid.values[code]) for code in distinct.tolist()])[which]

    def _totals_among(self, columns: list[int]) -> set[int]:
        """A first or last column that is the sum of the rest, unless it is a rank above them."""
        values = self._values(columns)
        if len(columns) < 3 or len(values) < 2 or not values.any():
            return set()
        ends = (end for end in (0, -1) if np.allclose(2 * values[:, end], values.sum(axis=1), rtol=1e-6))
        return {columns[end] for end in ends} - self.coded

    def spreads(self, columns: Sequence[int]) -> Floats:
        """How much each column varies between samples, on a log scale."""
        values = self._values(columns).clip(0)
        return np.log(values + values.min(where=values > 0, initial=1)).std(axis=0)

    def varies_as_taxa_do(self, column: int) -> bool:
        """A taxon is absent from some samples, or spans a power of ten. Few measurements do, and a flag is neither."""
        cells = self._values([column])[:, 0]
        is_flag = set(cells) == {0, 1} and cells.mean() >= 0.25
        return len(cells) < _FEWEST_FOR_A_PATTERN or bool(cells.max() >= 10 * cells.min() and not is_flag)

    @cached_property
    def named_by_parent(self) -> set[int]:
        """Names such as the paper's "Firmicutes Lactobacillus", proved by sharing their first halves."""
        parents = Counter(filter(None, (taxa.parent_in(self.headers[column]) for column in self.numeric)))
        shared = {parent: count for parent, count in parents.items() if count > 1}
        enough = max(_FEWEST_FOR_A_PATTERN, len(self.numeric) / 2)
        is_pattern = len(shared) > 1 and sum(shared.values()) >= enough
        if not is_pattern and not (self.is_papers and 2 * parents.total() > len(self.numeric)):
            return set()
        halves = {column: self.headers[column].partition(" ") for column in self.numeric}
        return {
            column
            for column, (first, _, rest) in halves.items()
            if rest and (first in parents or taxa.is_unplaced(rest))
        }

    @cached_property
    def adding_up(self) -> list[int]:
        """Fractions, percentages and ppm give themselves away: the taxa are the run of columns that adds up."""
        columns = self.numeric
        values = self._values(columns)
        values = values[values.any(axis=1)]
        if len(columns) < 2 or not len(values):
            return []
        running = np.pad(values.cumsum(axis=1), ((0, 0), (1, 0)))
        reach = min(ENDS, len(columns) // 2 + 1) if len(values) > 2 else 1  # in a row or two, some run would by luck
        errors = {}
        for start, cut in sorted(np.ndindex(reach, reach), key=sum):
            end = len(columns) - cut
            totals = running[:, end] - running[:, start]
            errors[start, end] = min(np.abs(totals / whole - 1).max() for whole in (1, 100, 1e6))
        # Among ppm, a blood test is within the rounding that percentages need, but it still spoils the fit.
        allowed = min(_ROUNDING, 2 * min(errors.values()) + 1e-12)
        for (start, end), error in errors.items():
            if error <= allowed and not np.isin(values[:, start:end], (0, 1)).all():
                return columns[start:end]
        return []

    def known_among(self, known: Sequence[str]) -> set[int]:
        plain = [column for column in self.numeric if column not in self.coded]
        if not known or not plain:
            return set()
        places = taxa.align([self.headers[column] for column in plain], known)
        return {column for column, place in zip(plain, places, strict=True) if place >= 0}

    def is_mostly(self, columns: Collection[int]) -> bool:
        return len(columns) + len(self.chosen) > 1 and 2 * len(columns) > len(set(self.numeric) - self.unplaced)

    def span(self, first: int, last: int) -> list[int]:
        return [column for column in self.numeric if first <= column <= last]

    @cached_property
    def proven(self) -> list[int]:
        """Empty unless the structure leaves no doubt."""
        if self.has_only_abundances and self.grid.says_rows_are_taxa:
            return sorted(set(self.free) - self._totals_among(self.free))
        named = self.coded | self.named_by_parent
        if self.adding_up and self.coded <= set(self.adding_up):
            return self.adding_up
        if not named or not self.is_mostly(named):
            return []
        block = self.span(min(named), max(named))
        ends_are_sure = all(end in self.coded or self.varies_as_taxa_do(end) for end in (block[0], block[-1]))
        return block if ends_are_sure and set(block) <= named | self.unplaced else []

    @property
    def claim(self) -> tuple[bool, float]:
        """To be the table of abundances. A diagnosis speaks for its being the metadata."""
        is_sure = bool(self.chosen or self.proven) or self.has_only_abundances
        return is_sure, len({*self.numeric, *self.chosen}) / (5 if "diagnosis" in self.typed.frame else 1)


def find_taxa(
    tables: Sequence[TypedTable],
    features: Collection[str],
    known: Sequence[str],
    only_to_score: bool,
    reading: Reading,
    job: Job,
) -> dict[int, list[int]]:
    """The columns of taxa, by sheet. `features` are a taxonomy's IDs, and `known` a model's or a workspace's taxa."""
    sheets = []
    for typed in tables:
        job.check()
        sheets.append(_Sheet(typed, features))
    found: dict[int, list[int]] = {}
    for sheet in sorted(sheets, key=lambda each: (each.is_mostly(each.known_among(known)), each.claim), reverse=True):
        job.check()
        familiar = sheet.known_among(known)
        if not _holds_taxa(sheet, familiar, is_first=not found):
            continue
        key = f"taxa-{sheet.table.sheet + 1}" if found else "taxa"
        columns = sheet.proven or _settled(sheet, familiar, only_to_score, key, reading)
        found[sheet.table.sheet] = sorted({*columns, *sheet.chosen, *sheet.unplaced})
        known = list(dict.fromkeys([*known, *(sheet.headers[column] for column in columns)]))
    return dict(sorted(found.items()))


def _holds_taxa(sheet: _Sheet, familiar: set[int], is_first: bool) -> bool:
    if sheet.chosen or sheet.is_mostly(sheet.coded | sheet.named_by_parent | familiar):
        return True
    return bool(sheet.free) if sheet.has_only_abundances else is_first and len(sheet.numeric) > 1


def _settled(sheet: _Sheet, familiar: set[int], only_to_score: bool, key: str, reading: Reading) -> list[int]:
    """By what is known of earlier files, or else by the user."""
    vouched_for = familiar | sheet.coded | sheet.named_by_parent
    if set(sheet.numeric) <= familiar | sheet.unplaced | sheet.coded:
        return sheet.numeric
    given = _range_named(reading.plan.answer(key), sheet)
    if not given and only_to_score and vouched_for and sheet.is_mostly(vouched_for):
        return sheet.span(min(vouched_for), max(vouched_for))  # a stranger among them counts for nothing
    if not given and sheet.is_papers and not vouched_for:
        message = tr(
            "{name} has the paper's headers, so every column of numbers after them is read as a taxon. "
            "Ignore any that is not one.",
            name=sheet.grid.name,
        )
        reading.problems.append(warning(message, option='--column "HEADER=ignore"'))
        return sheet.numeric
    return _asked(sheet, vouched_for, given, key, reading)


def _range_named(answer: str, sheet: _Sheet) -> tuple[int, int] | None:
    """From FIRST..LAST, where either name may have dots of its own."""
    places = {sheet.headers[column]: column for column in sheet.numeric}
    for at in range(len(answer)):
        if answer.startswith(_TO, at) and (first := answer[:at]) in places and (last := answer[at + 2 :]) in places:
            return (places[first], places[last]) if places[first] <= places[last] else None
    return None


def _ranges_on_offer(sheet: _Sheet, vouched_for: set[int]) -> list[tuple[int, int]]:
    """The likeliest first: without the columns at either end that vary much less than the others."""
    columns = sheet.numeric
    spreads = sheet.spreads(columns)
    least_spread = _STEADY * np.median(spreads)
    likely = [column for column, spread in zip(columns, spreads, strict=True) if spread >= least_spread]
    ranges = []
    if vouched_for and sheet.is_mostly(vouched_for):
        ranges.append((min(vouched_for), max(vouched_for)))
    if likely:
        ranges.append((min(likely), max(likely)))
    ranges += [(columns[start], columns[-1 - cut]) for start, cut in _TRIMMINGS if start + cut < len(columns)]
    return list(dict.fromkeys(ranges))


def _asked(
    sheet: _Sheet, vouched_for: set[int], given: tuple[int, int] | None, key: str, reading: Reading
) -> list[int]:
    def quoted(column: int) -> str:
        return f'"{shortened(sheet.headers[column], 30)}"'

    ranges = list(dict.fromkeys([*_ranges_on_offer(sheet, vouched_for), *filter(None, [given])]))
    choices = {
        sheet.headers[first] + _TO + sheet.headers[last]: tr(
            "from {first} to {last}", first=quoted(first), last=quoted(last)
        )
        for first, last in ranges
    }
    doubtful = sorted(set(sheet.numeric) - vouched_for - sheet.unplaced)
    message = tr(
        "{name}: which columns are the taxa? Nothing shows whether these are taxa or measurements, which could "
        "give the diagnosis away: {columns}. If no range fits, ignore the columns that are not taxa.",
        name=sheet.grid.name,
        columns=listed(map(quoted, doubtful or [sheet.numeric[0], sheet.numeric[-1]]), 20),
    )
    reading.ask(message, Question(key, choices))
    return sheet.span(*(given or ranges[0]))
