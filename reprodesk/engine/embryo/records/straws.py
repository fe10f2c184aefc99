"""Where frozen embryos are kept, in words, and whether a place is somebody else's."""

from collections.abc import Iterable, Mapping

import pandas as pd

from reprodesk.engine.core.language import tr
from reprodesk.engine.core.text import listed
from reprodesk.engine.embryo.data.courses import women_of
from reprodesk.engine.embryo.data.fields import YES
from reprodesk.engine.embryo.data.grading import morphologies
from reprodesk.engine.embryo.data.record import Record
from reprodesk.engine.embryo.data.tables import KEY, Row, any_recorded, column, holds, rows_of
from reprodesk.engine.embryo.ranking.caveats import tag


def lines_to_witness(embryos: pd.DataFrame) -> list[str]:
    """Each embryo with its grade and its straw."""
    lines = []
    for embryo, looks in zip(rows_of(embryos), morphologies(embryos), strict=True):
        grade = f"ASEBIR {embryo['asebir']}" if "asebir" in embryo else ""
        place = f"{tr('Stored at')} {embryo['stored_at']}" if "stored_at" in embryo else ""
        lines.append("  ·  ".join(filter(None, [tag(embryo["embryo_id"]), looks, grade, place])))
    return lines


def places_in_store(embryos: Iterable[Row]) -> list[str]:
    """A sentence for each that has a place."""
    return [_is_stored(tag(each["embryo_id"]), each["stored_at"]) for each in embryos if "stored_at" in each]


def _is_stored(embryo: str, place: str) -> str:
    return tr("{embryo} is stored at {place}.", embryo=embryo, place=place)


def whereabouts(patient: Record, transfer: float | None) -> str:
    """Of the embryos of the transfer with that key. A fresh one has no straw to speak of."""
    is_it = (patient.transfers[KEY] == transfer).to_numpy()
    if not is_it.any():
        return ""
    is_frozen = (is_it & holds(patient.transfers, "frozen_transfer", YES)).any()
    sentences = []
    for embryo in rows_of(patient.embryos[patient.transfer_of_embryo == is_it.argmax()]):
        name = tag(embryo["embryo_id"]) + (f" ({embryo['cycle_id']})" if len(patient.retrievals) > 1 else "")
        if "stored_at" in embryo:
            sentences.append(_is_stored(name, embryo["stored_at"]))
        elif is_frozen:
            sentences.append(tr("No place in store is recorded for {embryo}.", embryo=name))
    return " ".join(sentences)


def places_of_others(lab: Record, cycle_id: str, places: Mapping[str, str]) -> list[str]:
    """A sentence for each of these, by embryo ID, that one other patient has to herself. Several may share a tank."""
    owners = women_of(lab)
    she = owners[lab.cycle_ids.get_loc(cycle_id)]
    is_placed = holds(lab.embryos, "status", "frozen") & any_recorded(lab.embryos, ["stored_at"])
    in_store = is_placed & (lab.transfer_of_embryo < 0)
    stored = lab.embryos[in_store].assign(owner=owners[lab.retrieval_of_embryo[in_store]])
    taken = column(stored, "stored_at").map(_plain)
    sentences = []
    for embryo_id, place in places.items():
        there = stored[taken == _plain(place)]
        if there["owner"].nunique() == 1 and there["owner"].iloc[0] != she:
            sentences.append(
                tr(
                    "{place}, given to {embryo}, already holds another patient's {others}.",
                    place=place.strip(),
                    embryo=tag(embryo_id),
                    others=listed(f"{tag(each['embryo_id'])} ({each['cycle_id']})" for each in rows_of(there)),
                )
            )
    return sentences


def _plain(place: str) -> str:
    return "".join(place.casefold().split())
