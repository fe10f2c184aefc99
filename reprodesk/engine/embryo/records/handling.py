"""The steps around a transfer: planning it, an embryo that does not survive warming, and the fate of the rest."""

from collections.abc import Mapping
from typing import NamedTuple

from reprodesk.engine.core.errors import Refusal
from reprodesk.engine.core.jobs import Job
from reprodesk.engine.core.language import tr
from reprodesk.engine.core.text import listed
from reprodesk.engine.embryo.data.courses import are_planned
from reprodesk.engine.embryo.data.fields import FIELDS, LOST_AT_WARMING, YES
from reprodesk.engine.embryo.data.grading import morphologies
from reprodesk.engine.embryo.data.record import Record
from reprodesk.engine.embryo.data.tables import IN_TRANSFER, column, holds
from reprodesk.engine.embryo.ranking.caveats import tag
from reprodesk.engine.embryo.records.decisions import Recorded
from reprodesk.engine.embryo.records.store import EmbryoStore
from reprodesk.engine.embryo.records.straws import places_of_others


class Fate(NamedTuple):
    """What becomes of an embryo that is not transferred."""

    status: str
    stored_at: str = ""


def plan_transfer(store: EmbryoStore, cycle_id: str, date: str) -> None:
    """A patient has one next transfer, so any plan under her other cycles moves here. An empty date cancels it."""
    patient = store.patient(cycle_id)
    planned = patient.transfers["cycle_id"][are_planned(patient)]
    changes = store.editor(cycle_id).cycle_cells({FIELDS["transfer_date"]: date})
    for other in set(planned) - {cycle_id}:
        changes += store.editor(other).cycle_cells({FIELDS["transfer_date"]: ""})
    store.write(changes)


def lose_at_warming(store: EmbryoStore, cycle_id: str, embryo_id: str, today: str, decided: Recorded | None) -> None:
    """If it had been chosen, that decision is withdrawn, so that the next one can be."""
    editor = store.editor(cycle_id)
    if IN_TRANSFER in editor.in_file.get(editor.embryos[embryo_id], {}):  # which no withdrawal would change
        message = tr("The lab's file has embryo #{embryo_id} as transferred. Correct the file, and import it again.")
        raise Refusal(message.format(embryo_id=embryo_id))
    changes = []
    if decided:
        withdrawal = store.withdrawal(decided, store.operator, tr("An embryo did not survive warming."))
        changes.append(withdrawal)
        editor = store.editor_after(withdrawal, cycle_id)
    cells = {FIELDS["status"]: LOST_AT_WARMING, FIELDS["warming_date"]: today}
    store.write([*changes, *editor.embryo_cells([(embryo_id, cells)])])


def without_a_fate(record: Record, cycle_id: str) -> dict[str, str]:
    """By its ID, the morphology of each embryo that was not transferred and is not known to be frozen or gone."""
    embryos = record.embryos
    untold = column(embryos, "status").isna().to_numpy() | holds(embryos, "status", "in culture")  # as written
    in_the_lab = holds(embryos, "cycle_id", cycle_id) & (record.transfer_of_embryo < 0)
    left = embryos[untold & in_the_lab & ~holds(embryos, "arrested", YES)]
    return dict(zip(left["embryo_id"], morphologies(left), strict=True))


def doubts_about_places(store: EmbryoStore, cycle_id: str, places: Mapping[str, str]) -> list[str]:
    """`places` are by embryo ID."""
    places = {name: place for name, place in places.items() if place.strip()}
    if not places:
        return []
    store.settle(Job())
    lab = store.snapshot.data
    return places_of_others(lab, cycle_id, places) if lab else []


def doubts_about_fates(store: EmbryoStore, cycle_id: str, fates: Mapping[str, Fate]) -> list[str]:
    """What to confirm before they are saved."""
    places = {name: fate.stored_at for name, fate in fates.items() if fate.status == "frozen"}
    doubts = doubts_about_places(store, cycle_id, places)
    if discarded := [tag(name) for name, fate in fates.items() if fate.status == "discarded"]:
        doubts.append(tr("To be recorded as discarded: {embryos}.", embryos=listed(discarded, most=len(discarded))))
    return doubts


def give_fates(store: EmbryoStore, cycle_id: str, fates: Mapping[str, Fate]) -> None:
    rows = []
    for embryo_id, fate in fates.items():
        cells = {FIELDS["status"]: fate.status}
        if fate.status == "frozen" and fate.stored_at.strip():
            cells[FIELDS["stored_at"]] = fate.stored_at
        rows.append((embryo_id, cells))
    store.write(store.editor(cycle_id).embryo_cells(rows))
