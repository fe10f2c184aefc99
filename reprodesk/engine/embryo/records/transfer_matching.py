"""Finding a file's transfers in the workspace: by an embryo, then a date, and only then an ID, which may change."""

import numpy as np
import pandas as pd

from reprodesk.engine.core.arrays import Flags, Ints
from reprodesk.engine.core.errors import Refusal
from reprodesk.engine.core.language import tr
from reprodesk.engine.embryo.data.fields import NO
from reprodesk.engine.embryo.data.record import Record
from reprodesk.engine.embryo.data.tables import KEY, any_recorded, column, holds, taken
from reprodesk.engine.embryo.records.keys import looked_up

_NEAR_DAYS = 3  # a decision may be recorded a little before or after its transfer


def match_transfers(held: Record, new: Record, retrievals: Ints, embryos: Ints, found: Ints, at_stake: Flags) -> Ints:
    """Each new transfer's row in `held`, or -1, given the same for retrievals and embryos, and those `found` so far."""
    found = found.copy()
    shared = pd.DataFrame({"row": new.transfer_of_embryo, "row_held": np.append(held.transfer_of_embryo, -1)[embryos]})
    shared = shared[(shared >= 0).all(axis=1)]
    _accept(found, shared)
    pairs = _candidates(held, new, retrievals, embryos, found)
    _accept(found, pairs[pairs["same_day"] & ~(pairs["both_listed"] & pairs["other_id"])])
    _accept(found, pairs[pairs["same_id"] & ~(pairs["both_listed"] & pairs["other_day"])])
    _accept(found, _told_before(held, new, _still_open(found, pairs)))
    nothing_against = ~pairs["other_day"] & ~pairs["other_id"] & _could_be(pairs)
    doubtful = _accept_the_only_one(found, pairs[nothing_against | ~pairs["done_held"]])
    if not column(new.transfers, "transfer_id").isin(column(held.transfers, "transfer_id").dropna()).any():
        # The file numbers them another way, so that another ID does not show another transfer.
        only_ids_differ = pairs["other_id"] & ~pairs["other_day"] & ~pairs["both_listed"]
        doubtful = pd.concat(
            [doubtful, _still_open(found, pairs[only_ids_differ & pairs["done"] & pairs["done_held"]])]
        )
    if len(doubtful := doubtful[at_stake[doubtful["row_held"]]]):
        raise Refusal(
            tr(
                "Nothing tells which transfer of cycle {cycle_id} the file means ({count:,} in all). Add the transfer "
                "dates, the embryos or the Transfer IDs as they were imported before.",
                cycle_id=new.transfers["cycle_id"][doubtful["row"].iloc[0]],
                count=doubtful["row"].nunique(),
            )
        )
    _refuse_merged_transfers(held, shared[~shared["row_held"].isin(found)], at_stake)
    return found


def _candidates(held: Record, new: Record, retrievals: Ints, embryos: Ints, found: Ints) -> pd.DataFrame:
    """A row for each pair of one retrieval's transfers that are not matched yet. The held one's columns say `_held`."""
    theirs = _described(new).assign(retrieval=retrievals[new.retrieval_of_transfer])[found < 0]
    ours = _described(held).assign(retrieval=held.retrieval_of_transfer, **_against_the_file(held, new, embryos))
    pairs = theirs.merge(ours.drop(index=found[found >= 0]), on="retrieval", suffixes=("", "_held"))
    days_apart = (pairs["date"] - pairs["date_held"]).abs().dt.days
    pairs = pairs.assign(
        both_listed=pairs["listed"] & pairs["listed_held"],  # each names its embryos, and they share none
        same_day=days_apart == 0,
        other_day=days_apart > _NEAR_DAYS,
        same_id=pairs["id"] == pairs["id_held"],
        other_id=pairs["id"].notna() & pairs["id_held"].notna() & (pairs["id"] != pairs["id_held"]),
    )
    # A decision for one embryo is never taken for the transfer of another.
    return pairs[~(pairs["both_listed"] & pairs["decided"])]


def _told_before(held: Record, new: Record, pairs: pd.DataFrame) -> pd.DataFrame:
    """A row for a transfer to come that only repeats an earlier file's is that one, whatever has happened since."""
    pairs = pairs[~pairs["retrieval"].isin(pairs.loc[pairs["done"], "retrieval"])]
    says_something = any_recorded(new.transfers, _details(new))[pairs["row"]]
    pairs = pairs[says_something & only_repeats(held, new, pairs["row"].to_numpy(), pairs["row_held"].to_numpy())]
    return pairs.sort_values("row_held", ascending=False, kind="stable")


def only_repeats(held: Record, new: Record, rows: Ints, rows_held: Ints) -> Flags:
    """Whether all that each new transfer says, but for its size, had been imported for that held one."""
    theirs = taken(new.transfers, rows)
    ours = taken(held.transfers, rows_held)
    repeats = np.ones(len(rows), bool)
    for name in _details(new):
        repeats &= (theirs[name].isna() | (theirs[name] == looked_up(ours, held.imported.transfers, name))).to_numpy()
    return repeats


def _details(record: Record) -> list[str]:
    return [name for name in record.transfers if name in record.fields and name not in ("cycle_id", "n_transferred")]


def _refuse_merged_transfers(held: Record, left_behind: pd.DataFrame, at_stake: Flags) -> None:
    """A transfer whose embryo the file puts in another would be counted as well, and its outcome with it."""
    would_remain = at_stake & (done_in_file(held) | held.outcomes.begun)
    rows = np.unique(left_behind["row_held"])
    if len(rows := rows[would_remain[rows]]):
        raise Refusal(
            tr(
                "The file has one transfer of cycle {cycle_id} where the workspace has several ({count:,} in all). "
                "Add the transfer dates or the Transfer IDs, or leave that cycle's rows out.",
                cycle_id=held.transfers["cycle_id"][rows[0]],
                count=len(rows),
            )
        )


def done_in_file(held: Record) -> Flags:
    """The transfers that a file, and not only a decision, says took place."""
    imported = held.imported
    return held.transfers[KEY].isin(imported.transfers.loc[imported.done, KEY]).to_numpy()


def _described(record: Record) -> pd.DataFrame:
    transfers = record.transfers
    described = {
        "row": transfers.index,
        "id": column(transfers, "transfer_id"),
        "date": pd.to_datetime(column(transfers, "transfer_date"), format="%Y-%m-%d"),
        "listed": np.isin(transfers.index, record.transfer_of_embryo),
        "done": record.done | record.outcomes.begun,
        "cancelled": transfers["n_transferred"] == 0,
        "stage": record.outcomes.stages,
    }
    return pd.DataFrame(described).assign(named=lambda rows: rows["id"].notna() | rows["date"].notna())


def _against_the_file(held: Record, new: Record, embryos: Ints) -> dict[str, Flags]:
    """Of each held transfer: whether it is only decided, and whether the file denies its embryos."""
    in_file = done_in_file(held)
    not_denied = np.ones(len(held.embryos), bool)
    not_denied[embryos[(embryos >= 0) & holds(new.embryos, "transferred", NO)]] = False
    denied = ~np.isin(held.transfers.index, held.transfer_of_embryo[not_denied])
    return {"decided": held.done & ~in_file, "done_in_file": in_file, "denied": denied}


def _could_be(pairs: pd.DataFrame) -> pd.Series:
    """For pairs that no date and no ID tells apart."""
    other_embryos = pairs["both_listed"] & (pairs["named"] | pairs["named_held"])
    # A row with no embryo transferred is the next transfer, unless it takes back the last one's embryos.
    the_next = ~pairs["done"] & pairs["done_in_file"] & (pairs["named"] | (pairs["cancelled"] & ~pairs["denied"]))
    return ~other_embryos & ~the_next


def _accept_the_only_one(found: Ints, pairs: pd.DataFrame) -> pd.DataFrame:
    """Returns the pairs of the transfers that are left with several candidates."""
    pairs = _still_open(found, pairs)
    pairs = _preferring(pairs, pairs["done"] == pairs["done_held"].where(pairs["done"], pairs["done_in_file"]))
    # An outcome is that of the transfer which awaits one, unless it may be an earlier one's over again.
    repeated = (pairs["stage"] == pairs["stage_held"]).groupby(pairs["row"]).transform("any")
    pairs = _preferring(pairs, (pairs["stage_held"] == "") & ~repeated)
    # Of several that are still to come, the last is the one that staff see and type into.
    last = pairs["row_held"] == pairs.groupby("row")["row_held"].transform("max")
    pairs = _preferring(pairs, pairs["done_held"] | last)
    several = pairs["row"].duplicated(keep=False)
    _accept(found, pairs[~several])
    return pairs[several & pairs["done"]]


def _preferring(pairs: pd.DataFrame, better: pd.Series) -> pd.DataFrame:
    return pairs[better | ~better.groupby(pairs["row"]).transform("any").astype(bool)]


def _still_open(found: Ints, pairs: pd.DataFrame) -> pd.DataFrame:
    return pairs[(found[pairs["row"]] < 0) & ~pairs["row_held"].isin(found)]


def _accept(found: Ints, pairs: pd.DataFrame) -> None:
    """The first pair of each, so that no two are matched to one."""
    pairs = _still_open(found, pairs).drop_duplicates("row").drop_duplicates("row_held")
    found[pairs["row"]] = pairs["row_held"]
