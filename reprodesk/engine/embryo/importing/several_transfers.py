"""Cycles that had more than one transfer. Each is checked as a cycle of its own, and then they are rejoined."""

import numpy as np
import pandas as pd

from reprodesk.engine.core.language import tr
from reprodesk.engine.core.text import counted, listed
from reprodesk.engine.embryo.data.cohort import EMBRYO_KEY, OF_RETRIEVAL, OF_TRANSFER, column
from reprodesk.engine.embryo.data.fields import FIELDS, NO, SHARED, YES
from reprodesk.engine.embryo.importing.joining import Joined
from reprodesk.engine.sheets.problems import Problem, notice
from reprodesk.engine.sheets.reading import Reading
from reprodesk.engine.sheets.typed import TypedTable
from reprodesk.engine.study.browsing import natural_rank

_JOINT = f", {tr('transfer')}\N{NO-BREAK SPACE}"  # reads well in messages, and is in no ID that people type
_RESULTS = ("n_transferred", "pregnant", "n_implanted", "success_rate")
_KEY = ["cycle_id", "transfer_id"]


def split_transfers(reading: Reading) -> None:
    tables = [typed for typed in reading.used if "transfer_id" in typed.frame]
    if not tables:
        return
    for typed in tables:
        _mark_by_id(typed, reading)
    named = pd.concat([typed.frame.loc[typed.kept].reindex(columns=[*_KEY, "date"]) for typed in tables]).dropna(
        subset=_KEY
    )
    named = named.groupby(_KEY, as_index=False)["date"].first()
    named = named[named["cycle_id"].duplicated(keep=False)]
    in_order = named.iloc[np.lexsort([natural_rank(named[name].astype("str")) for name in ("transfer_id", "date")])]
    ends = in_order.groupby("cycle_id")["transfer_id"].agg(["first", "last"])
    lists = [typed.frame[_KEY] for typed in tables if "embryo_id" not in typed.frame]
    for typed in reading.used if len(ends) else ():
        _check_named(typed, ends.index, lists, reading)
    for typed in reading.used if len(ends) else ():
        frame, of_embryos = typed.frame, "embryo_id" in typed.frame
        several, given = frame["cycle_id"].isin(ends.index), column(frame, "transfer_id")
        if of_embryos:  # beside an embryo that was not transferred, these only repeat another row's
            for name in {*OF_TRANSFER, *_RESULTS} & set(frame):
                frame[name] = frame[name].mask(several & given.isna())
        given = given.fillna(frame["cycle_id"].map(ends["last" if of_embryos else "first"]))
        frame["cycle_id"] = frame["cycle_id"].mask(several, frame["cycle_id"] + _JOINT + given)


def _mark_by_id(typed: TypedTable, reading: Reading) -> None:
    frame = typed.frame
    told = any("transferred" in other.frame for other in reading.used)
    if "embryo_id" in frame and not told and frame["transfer_id"].isna().any() and frame["transfer_id"].notna().any():
        status = column(frame, "status")
        sent = frame["transfer_id"].notna() & ~status.isin(["frozen", "arrested", "discarded"])
        frame["transferred"] = pd.Series(np.where(sent | (status == "transferred"), YES, NO), dtype="str")
        reading.problems.append(
            notice(tr("{name}: the embryos with a Transfer ID are taken as transferred.", name=typed.table.grid.name))
        )


def _check_named(typed: TypedTable, several: pd.Index, lists: list[pd.DataFrame], reading: Reading) -> None:
    frame = typed.frame
    theirs, given = frame["cycle_id"].isin(several) & typed.kept, column(frame, "transfer_id")
    if "embryo_id" in frame:
        needs_one = column(frame, "transferred").fillna(column(frame, "status")).isin([YES, "transferred"])
    else:
        needs_one = frame.reindex(columns=_RESULTS).notna().any(axis=1)
    faults = {tr("has several transfers, and this row does not say which it belongs to"): needs_one & given.isna()}
    if lists and "embryo_id" in frame and "transfer_id" in frame:
        known = pd.MultiIndex.from_frame(frame[_KEY]).isin(pd.MultiIndex.from_frame(pd.concat(lists)))
        faults[tr("has no such Transfer ID on the sheet that lists its transfers")] = given.notna() & ~known
    for fault, which in faults.items():
        if len(rows := np.flatnonzero(theirs & which)):
            name = "transfer_id" if "transfer_id" in frame else "cycle_id"
            message = tr(
                "{address}: cycle {cycle_id} {fault} ({rows} in all).",
                address=typed.address(name, rows[0]),
                cycle_id=frame["cycle_id"][rows[0]],
                fault=fault,
                rows=counted(len(rows), "row"),
            )
            reading.problems.append(Problem(message, typed.place(name, rows)))


def rejoin_transfers(joined: Joined) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The cycles and the embryos, as a cohort holds them."""
    cycles, embryos = joined.cycles.reset_index(), joined.embryos
    several = cycles["cycle_id"].str.contains(_JOINT, regex=False)
    if not several.any():
        return cycles, embryos
    parts = cycles["cycle_id"].str.partition(_JOINT)
    cycles = cycles.assign(cycle_id=parts[0], transfer_id=parts[2].where(several, column(cycles, "transfer_id")))
    for name in [name for name in cycles if name not in (*OF_TRANSFER, *SHARED, "cycle_id")]:
        first = cycles.groupby("cycle_id")[name].transform("first")
        if name in OF_RETRIEVAL and (differs := cycles[name].notna() & (cycles[name] != first)).any():
            row, field = differs.idxmax(), FIELDS[name]
            message = tr(
                "cycle {cycle_id} has two values of {label}, {values}. It is the same for all of a cycle's transfers.",
                cycle_id=parts[0][row],
                label=field.label,
                values=listed(map(field.show, (first[row], cycles[name][row]))),
            )
            joined.say_of_cycles(name, joined.cycles.index[differs], message)
        cycles[name] = cycles[name].fillna(first)
    return cycles, _each_embryo_once(joined, cycles)


def _each_embryo_once(joined: Joined, cycles: pd.DataFrame) -> pd.DataFrame:
    """Some labs list all of a cycle's embryos again at each transfer."""
    owner = joined.cycles.index.get_indexer(joined.embryos["cycle_id"])
    embryos = joined.embryos.assign(**{name: cycles[name].to_numpy()[owner] for name in _KEY})
    again = embryos.duplicated(EMBRYO_KEY, keep=False)
    if not again.any():
        return embryos
    sent = embryos["transferred"] == YES
    result = column(embryos, "pgt").replace(["pending", "untested", "no result"], None)  # as written
    by_embryo = [embryos[name] for name in EMBRYO_KEY]
    twice = sent & (sent.groupby(by_embryo).transform("sum") > 1)
    joined.say_of_embryos(
        "embryo_id", twice, tr("this embryo is in two transfers. Its ID must be unique within its cycle.")
    )
    joined.say_of_embryos(
        "pgt", result.groupby(by_embryo).transform("nunique") > 1, tr("this embryo has two PGT results.")
    )
    lateness = [natural_rank(column(cycles, name))[owner] for name in ("transfer_id", "date")]
    preferred = embryos.assign(pgt=result.groupby(by_embryo).transform("first").fillna(column(embryos, "pgt")))
    message = tr("embryos listed at several transfers count once, as they were at their own transfer or at the latest.")
    joined.say_of_embryos("embryo_id", again, message, blocking=False)
    return preferred.iloc[np.lexsort((*lateness, sent))[::-1]].groupby(EMBRYO_KEY, as_index=False).first()
