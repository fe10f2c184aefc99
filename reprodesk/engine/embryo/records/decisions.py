"""The record of a choice. It holds everything that was shown, so that nothing later can change it."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import pandas as pd

from reprodesk.engine.core.errors import Refusal
from reprodesk.engine.core.former_words import reworded
from reprodesk.engine.core.language import tr
from reprodesk.engine.core.phrase import joined
from reprodesk.engine.core.stored_text import from_stored, to_stored
from reprodesk.engine.core.text import counted, listed
from reprodesk.engine.embryo.data.record import Record
from reprodesk.engine.embryo.data.tables import IN_TRANSFER, KEY, rows_of
from reprodesk.engine.embryo.model.description import describe
from reprodesk.engine.embryo.ranking.caveats import tag
from reprodesk.engine.embryo.ranking.options import options_for
from reprodesk.engine.embryo.ranking.order import Ranking
from reprodesk.engine.embryo.records.booking import Booking
from reprodesk.engine.embryo.records.lab_settings import LabSettings
from reprodesk.engine.embryo.records.sheet_content import holds_among, identity_of, sheet_of
from reprodesk.engine.workspace.edit_log import now

LONGEST_REASON = 300
LONGEST_NAME = 80


class Signing(NamedTuple):
    """What staff give when they record a decision."""

    operator: str
    witness: str
    reason: str = ""
    frozen: bool | None = None  # whether it is a frozen transfer; None leaves that to the record


@dataclass(frozen=True)
class Decision:
    """A choice of embryos, with all that was shown when it was made."""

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
    witness: str = ""  # earlier formats had none
    frozen: bool | None = None  # as the operator said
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
    """A decision, with the cycle, the transfer and the embryos that it now belongs to."""

    decision: Decision
    number: int  # among the workspace's decisions
    cycle_id: str  # as it is now
    transfer: float | None  # the key of the transfer that its embryos are in
    embryos: list[str]  # those chosen, by the IDs that they have now
    withdrawal: Withdrawal | None
    other_cycles: tuple[str, ...] = ()  # that any of them came from. Such an embryo has that ID before its own.


def inputs_of(choice: Record) -> dict[str, Any]:
    """What an order was worked out from: one cycle, or several of a patient, as of one transfer."""

    def by_field(table: pd.DataFrame) -> list[dict[str, Any]]:
        return rows_of(table.drop(columns=[KEY, IN_TRANSFER], errors="ignore"))

    first, *others = (
        own | transfer for own, transfer in zip(*map(by_field, (choice.retrievals, choice.transfers)), strict=True)
    )
    return {"cycle": first, "embryos": by_field(choice.embryos)} | ({"other_cycles": others} if others else {})


def follows_order(ranking: Ranking, ticked: Sequence[int]) -> bool | None:
    """Whether no embryo that was passed over ranks above one that was ticked. Too close to call counts as a tie."""
    ranks = ranking.table["rank"].mask(ranking.table["close_to_first"], 1)
    if ranks.isna().all():
        return None
    return bool(ranks[list(ticked)].notna().all() and not ranks.drop(list(ticked)).min() < ranks[list(ticked)].max())


def reason_needed(ranking: Ranking, ticked: Sequence[int], booking: Booking | None = None) -> str:
    """Why this choice cannot be recorded without a reason, if it cannot. A booking is its own reason."""
    if holds := holds_among(ranking, ticked):
        return joined(" ", [*holds, tr("An embryo on hold can be chosen only with a reason, which the sheet prints.")])
    if follows_order(ranking, ticked) is False and not (booking and booking.is_for(ticked)):
        return tr("This choice differs from the order shown, so give a short reason.")
    return ""


def decide(
    ranking: Ranking, ticked: Sequence[int], signing: Signing, lab: LabSettings, booking: Booking | None = None
) -> Decision:
    signing = Signing(_tidied(signing.operator), _tidied(signing.witness), _tidied(signing.reason), signing.frozen)
    _check(ranking, ticked, signing, lab.most_transferred, booking)
    table = ranking.table
    model = ranking.model
    made_at = now()
    inputs = inputs_of(ranking.record)
    chosen = table[table.index.isin(ticked)]
    none = options_for(ranking, ticked)[0].chances[0].value if model else math.nan
    return Decision(
        cycle_id=chosen["cycle_id"].iloc[0],
        patient_id=inputs["cycle"].get("patient_id", ""),
        made_at=made_at,
        made_by=signing.operator,
        witness=signing.witness,
        frozen=signing.frozen,
        chosen=chosen["embryo_id"].tolist(),
        followed=follows_order(ranking, ticked),
        reason=signing.reason,
        predicted=None if math.isnan(none) else 1 - none,
        simulated=ranking.simulated,
        inputs=inputs,
        model=_model_used(ranking),
        order=rows_of(table[["embryo_id", "rank", "chance", "chance_low", "chance_high", "p_best", "note"]]),
        stored_sheet=to_stored(sheet_of(ranking, ticked, lab.clinic, made_at, *signing, booking)),
        rung=model.card.rung if model else "",
    )


def _tidied(text: str) -> str:
    return " ".join(text.split())


def _check(ranking: Ranking, ticked: Sequence[int], signing: Signing, most: int, booking: Booking | None) -> None:
    made_by, witness, reason, _ = signing
    if not 0 < len(ticked) <= most:
        raise Refusal(
            tr("Tick at least one embryo. This lab transfers at most {embryos}.", embryos=counted(most, "embryo"))
        )
    if ranking.table.loc[list(ticked), "excluded"].any():
        raise Refusal(tr("An embryo that is not eligible cannot be recorded as transferred. Correct its status first."))
    if not 0 < len(made_by) <= LONGEST_NAME:
        raise Refusal(tr("Say who made the decision."))
    if not 0 < len(witness) <= LONGEST_NAME or witness.casefold() == made_by.casefold():
        raise Refusal(tr("Say who witnessed it. That must be somebody else."))
    if not reason and (needed := reason_needed(ranking, ticked, booking)):
        raise Refusal(needed)
    if len(reason) > LONGEST_REASON:
        raise Refusal(tr("Keep the reason to {most} characters.", most=LONGEST_REASON))


def _model_used(ranking: Ranking) -> dict[str, str]:
    if ranking.model is None:
        return {"identity": "", "line": ranking.why_no_model, "verdict": ""}
    described = describe(ranking.model)
    return {"identity": identity_of(ranking.model), "line": described.line, "verdict": described.verdict}
