"""Finding the cycles of a file that has no cycle IDs by what their rows say."""

import numpy as np
import pandas as pd

from reprodesk.engine.core.arrays import Ints
from reprodesk.engine.core.fields import Role
from reprodesk.engine.embryo.data.record import Record
from reprodesk.engine.embryo.data.tables import places


def same_content(new: Record, old: Record) -> Ints:
    """For each new retrieval, its row in `old`, or -1.

    That is one that says all the same; or else the only one that does but for the outcome; or else the only one with
    that patient and those dates.
    """
    found = np.full(len(new.retrievals), -1)
    if not len(old.retrievals):
        return found
    names = [name for name in new.flat if name in old.flat and name in new.fields and name != "cycle_id"]
    before_the_outcome = [name for name in names if new.fields[name].role is not Role.OUTCOME]
    identity = [name for name in names if new.fields[name].role is Role.IDENTITY]
    attempts = [(names, True), (before_the_outcome, False)]
    if "patient_id" in identity:
        attempts.append((identity, False))
    theirs = _first_rows(new)
    ours = _first_rows(old)
    for columns, interchangeable in attempts:
        if columns:
            wanted = _signatures(theirs.loc[found < 0, columns], interchangeable)
            among = _signatures(ours.drop(index=found[found >= 0])[columns], interchangeable)
            found[wanted.index] = np.append(among.index, -1)[places(wanted, among)]
    return found


def _first_rows(record: Record) -> pd.DataFrame:
    return record.flat.drop_duplicates("cycle_id").reset_index(drop=True)


def _signatures(rows: pd.DataFrame, interchangeable: bool) -> pd.DataFrame:
    """Rows that are alike are told apart by their order if nothing else could tell, and otherwise left out."""
    digests = pd.util.hash_pandas_object(rows, index=False)
    signatures = pd.DataFrame({"digest": digests, "repeat": digests.groupby(digests).cumcount()})
    return signatures if interchangeable else signatures[~digests.duplicated(keep=False)]
