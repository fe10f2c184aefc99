"""Naming the decisions that a copy of the workspace holds, and the workspace does not."""

import datetime as dt
from pathlib import Path

from reprodesk.engine.core.language import tr
from reprodesk.engine.core.text import listed
from reprodesk.engine.embryo.ranking.caveats import tag
from reprodesk.engine.embryo.ranking.search import whose
from reprodesk.engine.embryo.records.typed_index import Choice, index_of
from reprodesk.engine.workspace.edit_log import EditLog
from reprodesk.engine.workspace.stored import edits_in_file

_TIME_TO_SAVE = dt.timedelta(minutes=1)


def decisions_only_in(copy: Path, parted_at: str, log: EditLog) -> str:
    """As a sentence, or nothing. A decision drops out of it once it has been recorded again in `log`."""
    since = dt.datetime.fromisoformat(parted_at) - _TIME_TO_SAVE
    ours = index_of(log).choices
    known = {(each.made.when, _described(each)) for each in ours}
    recorded_again = {_described(each) for each in ours if not each.withdrawn}
    theirs = index_of(EditLog().extended(edits_in_file(copy, "embryo"))).standing_choices
    later = [each for each in theirs if _made_at(each) >= since and (each.made.when, _described(each)) not in known]
    missing = [words for words in map(_described, later) if words not in recorded_again]
    return tr("Decisions that are missing: {decisions}.", decisions=listed(missing)) if missing else ""


def _made_at(choice: Choice) -> dt.datetime:
    return dt.datetime.fromisoformat(choice.made.when).astimezone()


def _described(choice: Choice) -> str:
    decision = choice.made.value["decision"]
    embryos = ", ".join(map(tag, decision["chosen"])).replace(f" ({decision['cycle_id']})", "")
    return f"{whose(decision['patient_id'], decision['cycle_id'])} ({decision['cycle_id']} {embryos})"
