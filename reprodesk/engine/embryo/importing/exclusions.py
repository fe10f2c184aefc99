"""What excludes an embryo must never be lost in the import, whichever column it was written in."""

import re
from collections.abc import Callable

import numpy as np
import pandas as pd

from reprodesk.engine.core.fields import Unreadable
from reprodesk.engine.core.language import tr
from reprodesk.engine.core.text import fold, shortened
from reprodesk.engine.embryo.data.fields import EXCLUDING
from reprodesk.engine.embryo.data.pgt import PGT_HEADER, read_result
from reprodesk.engine.embryo.data.tables import column
from reprodesk.engine.embryo.importing.gathering import cycle_tables, lists_embryos
from reprodesk.engine.sheets.grids import cell_text
from reprodesk.engine.sheets.problems import Place, Question, warning
from reprodesk.engine.sheets.reading import Reading
from reprodesk.engine.sheets.typed import TypedTable
from reprodesk.engine.sheets.words import meanings

_MOST_WORDS_TRIED = 200
_ADVERSE = (*EXCLUDING["pgt"], "mosaic")
_SURELY_PGT = re.compile(r"ploid|·|^af|mosaic|(tri|mono)som")
_NAMES_AN_EMBRYO = re.compile(r"\b(id|sample|tube|embryo|well|muestra|tubo|embrion)\b")
_IGNORING = {"ignore": tr("ignore it: it is not a PGT result")}


def settle_exclusions(reading: Reading) -> None:
    of_embryos = list(filter(lists_embryos, cycle_tables(reading)))
    for typed in of_embryos:
        _fold_in_pgt_m(typed.frame)
        _status_from_marks(typed)
        _doubt_ignored_columns(typed, reading)
    for typed in reading.tables:
        if (
            of_embryos
            and not typed.used
            and typed.table.sheet not in reading.plan.skipped_sheets
            and _lists_results(typed)
        ):
            reading.doubt_sheet(typed, tr("holds PGT results, but no Cycle ID and Embryo ID to match them by"))


def _lists_results(typed: TypedTable) -> bool:
    """As opposed to the words of a drop-down list, which have no IDs beside them."""
    headers = typed.table.headers
    return any(_NAMES_AN_EMBRYO.search(fold(header)) for header in headers) and any(
        _first_exclusion(typed, index, _excluding_result) is not None for index in range(len(headers))
    )


def _fold_in_pgt_m(frame: pd.DataFrame) -> None:
    """Of two tests, the worse result counts."""
    if "pgt_m" in frame:
        second, first = frame.pop("pgt_m"), column(frame, "pgt")
        unsettled = second.isin(["pending", "no result"])  # as written
        unsettled &= ~first.isin([*EXCLUDING["pgt"], "mosaic"])
        frame["pgt"] = first.mask(unsettled | (second == "affected"), second)


def _excluding_status(cell: object, _header: str = "") -> str | None:
    status = meanings("status").get(fold(cell)) if isinstance(cell, str) else None
    return status if status in EXCLUDING["status"] and status != "transferred" else None


def _status_from_marks(typed: TypedTable) -> None:
    """Under Transferred, "discarded" says more than no."""
    if "transferred" in typed.frame and "transferred" in typed.blank:
        cells, inverse = typed.table.distinct(typed.column_of("transferred"))
        if any(statuses := list(map(_excluding_status, cells))):
            typed.frame["status"] = column(typed.frame, "status").fillna(
                pd.Series(pd.array(statuses, "str").take(inverse))
            )


def _excluding_result(cell: object, header: str) -> bool:
    """Columns about anything may hold "abnormal" or "-3", so those count only under a header about PGT."""
    text = fold(cell_text(cell)) if isinstance(cell, str | float) else ""
    if re.fullmatch("(an)?euploid[ey]?", header):
        return text in meanings("yes_no")
    try:
        return bool(PGT_HEADER.search(header) or _SURELY_PGT.search(text)) and read_result(text).endswith(_ADVERSE)
    except Unreadable:
        return False


def _first_exclusion(typed: TypedTable, index: int, excludes: Callable[[object, str], object]) -> int | None:
    """The row of the first cell of a column that would exclude an embryo."""
    (cells, inverse), header = typed.table.distinct(index), fold(typed.table.headers[index].replace("_", " "))
    found = next((at for at, cell in enumerate(cells[:_MOST_WORDS_TRIED]) if excludes(cell, header)), None)
    return None if found is None else int(np.argmax(inverse == found))


def _doubt_ignored_columns(typed: TypedTable, reading: Reading) -> None:
    for index, assignment in enumerate(typed.assignments):
        if assignment.field or assignment.chosen:
            continue
        for excludes, field in ((_excluding_result, "pgt"), (_excluding_status, "status")):
            if (row := _first_exclusion(typed, index, excludes)) is not None:
                where, header = typed.table.address(row, index), typed.table.headers[index]
                message = tr(
                    '{where}: "{cell}" would bar an embryo, but the column "{header}" is not read. Read it '
                    "as {label} ({field}), or choose to ignore it.",
                    where=where,
                    cell=shortened(typed.table.text(row, index)),
                    header=header,
                    label=reading.schema.fields[field].label,
                    field=field,
                )
                place = Place(typed.table.sheet, index, ())
                if field == "pgt":  # a discarded embryo cannot be transferred by mistake, but an aneuploid one can
                    reading.ask(message, Question(f"column-{typed.table.keys[index]}", _IGNORING), place)
                else:
                    reading.problems.append(warning(message, place))
                break
