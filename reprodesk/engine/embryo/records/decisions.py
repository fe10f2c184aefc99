"""The record of a choice. It holds everything that was shown, so that nothing later can change it."""

import hashlib
import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import pandas as pd

from reprodesk import __version__
from reprodesk.engine.core.errors import Refusal
from reprodesk.engine.core.former_words import reworded
from reprodesk.engine.core.language import date_text, tr
from reprodesk.engine.core.phrase import joined
from reprodesk.engine.core.stored_text import from_stored, to_stored
from reprodesk.engine.core.text import counted, listed, percent_range
from reprodesk.engine.embryo.data.record import Record
from reprodesk.engine.embryo.data.tables import IN_TRANSFER, KEY, rows_of
from reprodesk.engine.embryo.model.description import INTERVAL_NAME, describe
from reprodesk.engine.embryo.model.trained import Model
from reprodesk.engine.embryo.ranking.caveats import tag
from reprodesk.engine.embryo.ranking.headline import ORDER_MARKS, headline, order_texts
from reprodesk.engine.embryo.ranking.options import ASSUMED, OUTCOMES, next_in_line, options_for
from reprodesk.engine.embryo.ranking.order import Ranking
from reprodesk.engine.embryo.ranking.search import cycle_line
from reprodesk.engine.workspace.edit_log import now

LONGEST_REASON, LONGEST_NAME = 300, 80
_HEADINGS = [
    *(tr("Chosen##embryo"), tr("Order"), tr("Embryo"), tr("Morphology"), "ASEBIR", "PGT"),
    *(tr("Chance ({interval})##narrow", interval=INTERVAL_NAME), tr("Note")),
]


@dataclass(frozen=True)
class Decision:
    cycle_id: str
    patient_id: str
    made_at: str
    made_by: str
    chosen: list[str]
    followed: bool | None  # whether it was the model's first choice; None if there was no order
    reason: str
    predicted: float | None  # the chance of pregnancy
    simulated: bool
    inputs: dict[str, Any]
    model: dict[str, str]
    order: list[dict[str, Any]]  # as ranked, at full precision
    stored_sheet: dict[str, Any]  # as keys and numbers
    rung: str = ""  # the outcome that `predicted` is the chance of
    in_finished_words: bool = False  # format 1 stored the sheet as sentences

    @cached_property
    def sheet(self) -> dict[str, Any]:
        """As printed, in today's language: lines above, tables, lines below."""
        if not self.in_finished_words:
            return from_stored(self.stored_sheet)
        dates = [self.made_at[:10], *filter(None, [self.inputs["cycle"].get("date")])]
        return reworded(self.stored_sheet, "decision", dates + re.findall(r"\d{4}-\d\d-\d\d", self.model["line"]))

    @property
    def choice(self) -> str:
        return listed(map(tag, self.chosen))


@dataclass(frozen=True)
class Withdrawal:
    """A decision that was not carried out stays in the record, with this after it."""

    made_at: str
    made_by: str
    reason: str


@dataclass(frozen=True)
class Recorded:
    decision: Decision
    number: int  # among the workspace's decisions
    cycle_id: str  # as it is now
    transfer: float | None  # the key of the transfer that its embryos are in
    embryos: list[str]  # those chosen, by the IDs that they have now
    withdrawal: Withdrawal | None


def inputs_of(choice: Record) -> dict[str, Any]:
    """What an order was worked out from: one cycle as of one transfer."""

    def by_field(table: pd.DataFrame) -> list[dict[str, Any]]:
        return rows_of(table.drop(columns=[KEY, IN_TRANSFER], errors="ignore"))

    return {
        "cycle": by_field(choice.retrievals)[0] | by_field(choice.transfers)[0],
        "embryos": by_field(choice.embryos),
    }


def follows_order(ranking: Ranking, ticked: Sequence[int]) -> bool | None:
    """Whether no embryo that was passed over ranks above one that was ticked. Too close to call counts as a tie."""
    ranks = ranking.table["rank"].mask(ranking.table["close_to_first"], 1)
    if ranks.isna().all():
        return None
    return bool(ranks[list(ticked)].notna().all() and not ranks.drop(list(ticked)).min() < ranks[list(ticked)].max())


def _holds(ranking: Ranking, ticked: Sequence[int]) -> list[str]:
    chosen = ranking.table[ranking.table.index.isin(ticked) & ranking.table["on_hold"]]
    return [tag(embryo["embryo_id"]) + " – " + embryo["note"] for embryo in rows_of(chosen)]


def reason_needed(ranking: Ranking, ticked: Sequence[int]) -> str:
    """Why this choice cannot be recorded without a reason, if it cannot."""
    if holds := _holds(ranking, ticked):
        return joined(" ", [*holds, tr("An embryo on hold can be chosen only with a reason, which the sheet prints.")])
    if follows_order(ranking, ticked) is False:
        return tr("This choice differs from the order shown, so give a short reason.")
    return ""


def decide(ranking: Ranking, ticked: Sequence[int], made_by: str, reason: str, most: int) -> Decision:
    made_by, reason = " ".join(made_by.split()), " ".join(reason.split())
    _check(ranking, ticked, made_by, reason, most)
    table, model, inputs, made_at = ranking.table, ranking.model, inputs_of(ranking.record), now()
    none = options_for(ranking, ticked)[0].chances[0].value if model else math.nan
    return Decision(
        cycle_id=inputs["cycle"]["cycle_id"],
        patient_id=inputs["cycle"].get("patient_id", ""),
        made_at=made_at,
        made_by=made_by,
        chosen=table.loc[table.index.isin(ticked), "embryo_id"].tolist(),
        followed=follows_order(ranking, ticked),
        reason=reason,
        predicted=None if math.isnan(none) else 1 - none,
        simulated=ranking.simulated,
        inputs=inputs,
        model=_model_used(ranking),
        order=rows_of(table[["embryo_id", "rank", "chance", "chance_low", "chance_high", "p_best", "note"]]),
        stored_sheet=to_stored(_sheet(ranking, ticked, made_at, made_by, reason)),
        rung=model.card.rung if model else "",
    )


def _check(ranking: Ranking, ticked: Sequence[int], made_by: str, reason: str, most: int) -> None:
    if not 0 < len(ticked) <= most:
        raise Refusal(
            tr("Tick at least one embryo. This lab transfers at most {embryos}.", embryos=counted(most, "embryo"))
        )
    if ranking.table.loc[list(ticked), "excluded"].any():
        raise Refusal(tr("An embryo that is not eligible cannot be recorded as transferred. Correct its status first."))
    if not 0 < len(made_by) <= LONGEST_NAME:
        raise Refusal(tr("Say who made the decision."))
    if not reason and (needed := reason_needed(ranking, ticked)):
        raise Refusal(needed)
    if len(reason) > LONGEST_REASON:
        raise Refusal(tr("Keep the reason to {most} characters.", most=LONGEST_REASON))


def _model_used(ranking: Ranking) -> dict[str, str]:
    if ranking.model is None:
        return {"identity": "", "line": ranking.why_no_model, "verdict": ""}
    described = describe(ranking.model)
    return {"identity": _identity(ranking.model), "line": described.line, "verdict": described.verdict}


def _identity(model: Model) -> str:
    return hashlib.sha256(model.to_bytes()).hexdigest()[:12]


def _sheet(ranking: Ranking, ticked: Sequence[int], made_at: str, made_by: str, reason: str) -> dict[str, Any]:
    table, model = ranking.table, ranking.model
    chosen = table.loc[table.index.isin(ticked), "embryo_id"].tolist()
    footnotes = list(dict.fromkeys(text for texts in table.loc[table["rank"].notna(), "caveats"] for text in texts))
    return {
        "title": tr("Embryo transfer: cycle {cycle_id}", cycle_id=ranking.record.cycle_ids[0]),
        "above": [
            cycle_line(ranking.record),
            tr("Decided {made_at} by {made_by}.", made_at=date_text(made_at[:16]), made_by=made_by),
        ],
        "choice": tr("To transfer: {chosen}", chosen=listed(map(tag, chosen))),
        "holds": _holds(ranking, ticked),
        "about_choice": [
            *([tr("Reason: {reason}", reason=reason)] if reason else []),
            tr("The model: {headline}", headline=headline(ranking)) if model else headline(ranking),
            next_in_line(ranking, ticked),
        ],
        "embryos": [
            _HEADINGS,
            *(
                _printed(each, place, chosen, footnotes)
                for each, place in zip(rows_of(table), order_texts(table), strict=True)
            ),
        ],
        "footnotes": joined(" ", [ORDER_MARKS, *(f"({number}) " + text for number, text in enumerate(footnotes, 1))]),
        **(_chances(ranking, ticked, model) if model else {"options": [], "below": [ranking.why_no_model]}),
    }


def _chances(ranking: Ranking, ticked: Sequence[int], model: Model) -> dict[str, Any]:
    options = options_for(ranking, ticked)
    version = tr("Model {identity}, ReproDesk {version}.", identity=_identity(model), version=__version__)
    return {
        "options": [[tr("Option"), *OUTCOMES], *([option.label, *option.texts] for option in options)],
        "below": [
            joined(" ", [*dict.fromkeys(option.note for option in options if option.note), ASSUMED]),
            describe(model).paragraph + " " + version,
        ],
    }


def _printed(embryo: dict[str, Any], place: str, chosen: list[str], footnotes: list[str]) -> list[str]:
    chance = [embryo.get(name, math.nan) for name in ("chance", "chance_low", "chance_high")]
    note = embryo["note"]
    if "rank" in embryo:
        note = joined(" ", [embryo["against_grade"], *(f"({footnotes.index(text) + 1})" for text in embryo["caveats"])])
    return [
        tr("TRANSFER") if embryo["embryo_id"] in chosen else "",
        place,
        tag(embryo["embryo_id"]),
        embryo["morphology"],
        embryo.get("asebir", ""),
        embryo["pgt"],
        percent_range(*chance) if "chance" in embryo else tr("No figure") if "rank" in embryo else "",
        note.strip(),
    ]
