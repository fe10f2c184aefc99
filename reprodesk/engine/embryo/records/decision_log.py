"""Reading the decisions back from the edit log."""

from collections.abc import Sequence
from dataclasses import fields
from typing import Any

import pandas as pd

from reprodesk.engine.core.language import tr
from reprodesk.engine.core.stored_text import from_stored, to_stored
from reprodesk.engine.embryo.data.record import Record
from reprodesk.engine.embryo.data.tables import IN_TRANSFER, KEY, rows_of
from reprodesk.engine.embryo.records.decisions import Decision, Recorded, Withdrawal
from reprodesk.engine.embryo.records.typed_index import Choice, index_of
from reprodesk.engine.workspace.edit_log import EditLog

FOLLOWED = {True: tr("Yes"), False: tr("No"), None: tr("No order")}
_MORPHOLOGY = 3  # its column in a stored sheet's table of embryos


def as_stored(decision: Decision) -> dict[str, Any]:
    return to_stored({each.name: getattr(decision, each.name) for each in fields(decision)})


def _restored(stored: dict[str, Any]) -> Decision:
    """The sheet is worded only when it is shown."""
    return Decision(**{name: value if name == "stored_sheet" else from_stored(value) for name, value in stored.items()})


def recorded_decisions(record: Record, log: EditLog, only: Sequence[Choice] | None = None) -> list[Recorded]:
    """The oldest first, in today's language. `record` has the log applied."""
    choices = index_of(log).choices if only is None else only
    chosen = record.embryos[record.embryos[KEY].isin([key for choice in choices for key in choice.embryos])]
    embryos = {row[KEY]: row for row in rows_of(chosen[[KEY, IN_TRANSFER, "cycle_id", "embryo_id"]])}
    found = []
    for choice in choices:
        decision = _restored(choice.made.value["decision"])
        taken_back = choice.withdrawn
        rows = [embryos[key] for key in choice.embryos if key in embryos]
        cycle_id = rows[0]["cycle_id"] if rows else decision.cycle_id
        names = [
            row["embryo_id"] if row["cycle_id"] == cycle_id else "{cycle_id}-{embryo_id}".format(**row) for row in rows
        ]
        found.append(
            Recorded(
                decision,
                choice.number,
                cycle_id,
                rows[0].get(IN_TRANSFER) if rows and not taken_back else None,
                names or decision.chosen,
                Withdrawal(taken_back.when, taken_back.who, taken_back.value) if taken_back else None,
                tuple(sorted({row["cycle_id"] for row in rows} - {cycle_id})),
            )
        )
    return found


def decisions_table(recorded: list[Recorded]) -> pd.DataFrame:
    """For export: a row for each embryo of each decision, with its place and chance as they were shown."""
    rows = [
        {
            tr("Decision"): each.number,
            tr("Cycle"): each.cycle_id,
            tr("Patient"): each.decision.patient_id,
            tr("When"): each.decision.made_at,
            tr("By##whom"): each.decision.made_by,
            tr("Witness"): each.decision.witness,
            tr("Embryo"): embryo["embryo_id"],
            tr("Chosen##embryo"): FOLLOWED[embryo["embryo_id"] in each.decision.chosen],
            tr("Order"): embryo.get("rank"),
            tr("Morphology"): printed[_MORPHOLOGY],
            tr("Chance"): embryo.get("chance"),
            tr("90% from"): embryo.get("chance_low"),
            tr("to"): embryo.get("chance_high"),
            tr("Note"): embryo.get("note", ""),
            tr("First choice followed"): FOLLOWED[each.decision.followed],
            tr("Reason"): each.decision.reason,
            tr("Model"): f"{each.decision.model['line']} {each.decision.model['identity']}",
            tr("Withdrawn on"): each.withdrawal.made_at if each.withdrawal else "",
            tr("Withdrawn by"): each.withdrawal.made_by if each.withdrawal else "",
            tr("Reason for withdrawing"): each.withdrawal.reason if each.withdrawal else "",
        }
        for each in recorded
        for embryo, printed in zip(
            each.decision.order, from_stored(each.decision.stored_sheet["embryos"][1:]), strict=True
        )
    ]
    return pd.DataFrame(rows)
