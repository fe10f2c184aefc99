"""What a decision's sheet says. It goes in the patient's file, so it is in clinical words."""

import hashlib
import math
from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from reprodesk import __version__
from reprodesk.engine.core.language import date_text, tr, translated
from reprodesk.engine.core.phrase import joined
from reprodesk.engine.core.text import listed, percent_range
from reprodesk.engine.embryo.data.fields import YES
from reprodesk.engine.embryo.data.record import Record
from reprodesk.engine.embryo.data.tables import Row, holds, rows_of, words_of
from reprodesk.engine.embryo.model.description import describe
from reprodesk.engine.embryo.model.trained import Model
from reprodesk.engine.embryo.ranking.caveats import tag
from reprodesk.engine.embryo.ranking.headline import ORDER_MARKS, headline, order_texts
from reprodesk.engine.embryo.ranking.options import ASSUMED, OUTCOMES, TWINS_OF_ONE, next_in_line, options_for
from reprodesk.engine.embryo.ranking.order import Ranking
from reprodesk.engine.embryo.ranking.search import cycle_line, whose
from reprodesk.engine.embryo.records.booking import Booking
from reprodesk.engine.embryo.records.straws import places_in_store

_HEADINGS = [
    tr("Chosen##embryo"),
    tr("Order"),
    tr("Embryo"),
    tr("Morphology"),
    "ASEBIR",
    "PGT",
    tr("Where it is"),
    tr("Chance (likely range)"),
    tr("Note"),
]


def identity_of(model: Model) -> str:
    return hashlib.sha256(model.to_bytes()).hexdigest()[:12]


def holds_among(ranking: Ranking, ticked: Sequence[int]) -> list[str]:
    chosen = ranking.table[ranking.table.index.isin(ticked) & ranking.table["on_hold"]]
    return [tag(embryo["embryo_id"]) + " – " + embryo["note"] for embryo in rows_of(chosen)]


def is_of_frozen_embryos(then: Record, chosen: pd.DataFrame) -> bool:
    """For a record as of its next transfer, and some of its embryos."""
    theirs = np.isin(words_of(then.transfers, "cycle_id"), words_of(chosen, "cycle_id"))
    return bool(holds(chosen, "status", "frozen").all() or holds(then.transfers, "frozen_transfer", YES)[theirs].all())


def sheet_of(
    ranking: Ranking,
    ticked: Sequence[int],
    clinic: str,
    made_at: str,
    operator: str,
    witness: str,
    reason: str,
    frozen: bool | None,
    booking: Booking | None,
) -> dict[str, Any]:
    table = ranking.table
    record = ranking.record
    model = ranking.model
    embryos = record.embryos.loc[table.index]
    chosen = embryos[embryos.index.isin(ticked)]
    footnotes = list(dict.fromkeys(text for texts in table.loc[table["rank"].notna(), "caveats"] for text in texts))
    cycles = listed(chosen["cycle_id"].unique())
    patient_id = rows_of(record.retrievals, ["patient_id"])[0].get("patient_id", "")
    if frozen is None and is_of_frozen_embryos(record, chosen):
        frozen = True
    titles = {
        True: tr("Frozen embryo transfer: cycle {cycle_id}", cycle_id=cycles),
        False: tr("Fresh embryo transfer: cycle {cycle_id}", cycle_id=cycles),
        None: tr("Embryo transfer: cycle {cycle_id}", cycle_id=cycles),
    }
    rows = zip(rows_of(table), rows_of(embryos), order_texts(table), table.index.isin(ticked), strict=True)
    return {
        "clinic": [clinic] if clinic else [],
        "title": titles[frozen],
        "above": [
            cycle_line(record.cycle(chosen["cycle_id"].iloc[0]), record),
            tr(
                "Decided {made_at} by {made_by}, and witnessed by {witness}.",
                made_at=date_text(made_at[:16]),
                made_by=operator,
                witness=witness,
            ),
        ],
        "whose": [whose(patient_id, cycles)],
        "choice": tr("To transfer: {chosen}", chosen=listed(map(tag, chosen["embryo_id"]))),
        "holds": holds_among(ranking, ticked),
        "about_choice": [
            *places_in_store(rows_of(chosen)),
            *([booking.note] if booking and booking.is_for(ticked) else []),
            *([tr("Reason: {reason}", reason=reason)] if reason else []),
            headline(ranking),
            *([next_in_line(ranking, ticked)] if frozen else []),
        ],
        "embryos": [_HEADINGS, *(_printed(*each, footnotes) for each in rows)],
        "footnotes": joined(" ", [ORDER_MARKS, *(f"({number}) " + text for number, text in enumerate(footnotes, 1))]),
        **(_chances(ranking, ticked, model) if model else {"options": [], "below": [ranking.why_no_model]}),
    }


def _chances(ranking: Ranking, ticked: Sequence[int], model: Model) -> dict[str, Any]:
    options = options_for(ranking, ticked)
    described = describe(model)
    assumed = ASSUMED if len(ticked) > 1 else TWINS_OF_ONE
    version = tr("Model {identity}, ReproDesk {version}.", identity=identity_of(model), version=__version__)
    return {
        "options": [[tr("Option"), *OUTCOMES], *([option.label, *option.texts] for option in options)],
        "below": [
            joined(" ", [*dict.fromkeys(option.note for option in options if option.note), assumed]),
            joined(" ", [described.plain, *described.warnings, version]),
        ],
    }


def _chance_text(ranked: Row) -> str:
    if "chance" in ranked:
        return percent_range(*(ranked.get(name, math.nan) for name in ("chance", "chance_low", "chance_high")))
    return tr("No figure") if "rank" in ranked else ""


def _printed(ranked: Row, embryo: Row, place: str, is_chosen: bool, footnotes: list[str]) -> list[str]:
    note = ranked["note"]
    if "rank" in ranked:
        note = joined(" ", [ranked["against_grade"], *(f"({footnotes.index(text) + 1})" for text in ranked["caveats"])])
    in_hand = embryo.get("status") in ("frozen", "in culture")  # as written; the note says where any other went
    whereabouts = [translated(embryo["status"]), *filter(None, [embryo.get("stored_at")])] if in_hand else []
    return [
        tr("TRANSFER") if is_chosen else "",
        place,
        tag(ranked["embryo_id"]),
        ranked["morphology"],
        ranked.get("asebir", ""),
        ranked["pgt"],
        joined(", ", whereabouts),
        _chance_text(ranked),
        note.strip(),
    ]
