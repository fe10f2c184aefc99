"""What bars an embryo must never be lost in the import, whichever column it was written in."""

import numpy as np
import pandas as pd

from reprodesk.engine.embryo.cohort import column
from reprodesk.engine.embryo.fields import BARRING
from reprodesk.engine.embryo.pgt import read_result
from reprodesk.engine.fields import Unreadable
from reprodesk.engine.language import tr
from reprodesk.engine.sheets.problems import Place, Question, warning
from reprodesk.engine.sheets.reading import Reading
from reprodesk.engine.sheets.typed import TypedTable
from reprodesk.engine.sheets.words import meanings
from reprodesk.engine.text import fold, shortened

_MOST_WORDS_TRIED = 200
_IGNORING = {"ignore": tr("ignore it: it is not a PGT result")}


def settle_bars(reading: Reading) -> None:
    for typed in reading.used:
        if "embryo_id" in typed.frame:
            _fold_in_pgt_m(typed.frame)
            _status_from_marks(typed)
            _doubt_ignored_columns(typed, reading)


def _fold_in_pgt_m(frame: pd.DataFrame) -> None:
    """Of two tests, the worse result counts."""
    if "pgt_m" in frame:
        second, first = frame.pop("pgt_m"), column(frame, "pgt")
        unsettled = second.isin(["pending", "no result"])  # as written
        unsettled &= ~first.isin([*BARRING["pgt"], "mosaic"])
        frame["pgt"] = first.mask(unsettled | (second == "affected"), second)


def _barring_status(cell: object) -> str | None:
    status = meanings("status").get(fold(cell)) if isinstance(cell, str) else None
    return status if status in BARRING["status"] and status != "transferred" else None


def _status_from_marks(typed: TypedTable) -> None:
    """Under Transferred, "discarded" says more than no."""
    if "transferred" in typed.frame and "transferred" in typed.blank:
        cells, inverse = typed.table.distinct(typed.column_of("transferred"))
        if any(statuses := list(map(_barring_status, cells))):
            typed.frame["status"] = column(typed.frame, "status").fillna(
                pd.Series(pd.array(statuses, "str").take(inverse))
            )


def _barring_result(cell: object) -> bool:
    """Not "abnormal" or "-3", which columns about anything may hold."""
    if not isinstance(cell, str) or not ("ploid" in cell.lower() or "·" in cell or fold(cell).startswith("af")):
        return False
    try:
        return read_result(cell) in BARRING["pgt"]
    except Unreadable:
        return False


def _doubt_ignored_columns(typed: TypedTable, reading: Reading) -> None:
    for index, assignment in enumerate(typed.assignments):
        if assignment.field or assignment.chosen:
            continue
        cells, inverse = typed.table.distinct(index)
        for bars, field in ((_barring_result, "pgt"), (_barring_status, "status")):
            if (
                found := next((at for at, cell in enumerate(cells[:_MOST_WORDS_TRIED]) if bars(cell)), None)
            ) is not None:
                where, header = typed.table.address(int(np.argmax(inverse == found)), index), typed.table.headers[index]
                message = tr(
                    '{where}: "{cell}" would bar an embryo, but the column "{header}" is not read. Read it '
                    "as {label} ({field}), or choose to ignore it.",
                    where=where,
                    cell=shortened(str(cells[found])),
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
