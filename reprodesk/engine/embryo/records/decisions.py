"""The record of a choice. It holds everything that was shown, in words, so that nothing later can change it."""

import datetime as dt
import hashlib
import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import pandas as pd

from reprodesk import __version__
from reprodesk.engine.core.errors import Refusal
from reprodesk.engine.core.language import date_text, tr, translated
from reprodesk.engine.core.text import counted, listed, percent_range
from reprodesk.engine.embryo.model.description import INTERVAL_NAME, describe
from reprodesk.engine.embryo.ranking.caveats import tag
from reprodesk.engine.embryo.ranking.eligibility import reason_excluded
from reprodesk.engine.embryo.ranking.options import ASSUMED, OUTCOMES, next_in_line, options_for
from reprodesk.engine.embryo.ranking.order import ORDER_MARKS, Ranking, headline, order_texts
from reprodesk.engine.embryo.ranking.search import cycle_line
from reprodesk.engine.embryo.records.entries import records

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
    sheet: dict[str, Any]  # as printed: lines above, tables, lines below

    @property
    def choice(self) -> str:
        return listed(map(tag, self.chosen))


@dataclass(frozen=True)
class Withdrawal:
    """A decision that was not carried out stays in the record, with this after it."""

    decision: int  # its place among the cycle's decisions
    cycle_id: str
    made_at: str
    made_by: str
    reason: str


@dataclass(frozen=True)
class Recorded:
    decision: Decision
    place: int  # among its cycle's decisions
    embryos: list[str]  # those chosen, by the IDs that they have now
    withdrawal: Withdrawal | None


def now() -> str:
    return dt.datetime.now().astimezone().isoformat(" ", "seconds")


def follows_order(ranking: Ranking, ticked: Sequence[int]) -> bool | None:
    """Whether no embryo that was passed over ranks above one that was ticked."""
    ranks = ranking.table["rank"]
    if ranks.isna().all():
        return None
    return bool(ranks[list(ticked)].notna().all() and not ranks.drop(list(ticked)).min() < ranks[list(ticked)].max())


def may_be_chosen(ranking: Ranking, rank_mosaics: bool) -> pd.Series:
    """An embryo that the model cannot rank may still be chosen; one that is barred may not."""
    return reason_excluded(ranking.assessment.rows, rank_mosaics).isna()


def decide(
    ranking: Ranking, ticked: Sequence[int], made_by: str, reason: str, most: int, rank_mosaics: bool
) -> Decision:
    table, assessment, followed = ranking.table, ranking.assessment, follows_order(ranking, ticked)
    made_by, reason = " ".join(made_by.split()), " ".join(reason.split())
    if not 0 < len(ticked) <= most:
        raise Refusal(
            tr("Tick at least one embryo. This lab transfers at most {embryos}.", embryos=counted(most, "embryo"))
        )
    if not may_be_chosen(ranking, rank_mosaics)[list(ticked)].all():
        raise Refusal(tr("An embryo that is not eligible cannot be recorded as transferred. Correct its status first."))
    if not 0 < len(made_by) <= LONGEST_NAME:
        raise Refusal(tr("Say who made the decision."))
    if (followed is False and not reason) or len(reason) > LONGEST_REASON:
        raise Refusal(tr("Give a short reason, as the choice differs from the order shown."))
    model, cycle = assessment.model, records(assessment.cohort.cycles)[0]
    described, options, made_at = describe(model), options_for(ranking, ticked), now()
    chosen = table.loc[table.index.isin(ticked), "embryo_id"].tolist()
    identity = hashlib.sha256(model.to_bytes()).hexdigest()[:12]
    footnotes = list(dict.fromkeys(text for texts in table.loc[table["rank"].notna(), "caveats"] for text in texts))
    sheet = {
        "title": tr("Embryo transfer: cycle {cycle_id}", cycle_id=cycle["cycle_id"]),
        "above": [
            cycle_line(assessment.cohort),
            tr("Decided {made_at} by {made_by}.", made_at=date_text(made_at[:16]), made_by=made_by),
        ],
        "choice": tr("To transfer: {chosen}", chosen=listed(map(tag, chosen))),
        "about_choice": [
            *([tr("Reason: {reason}", reason=reason)] if reason else []),
            tr("The model: {headline}", headline=headline(ranking)),
            next_in_line(ranking, ticked),
        ],
        "embryos": [
            _HEADINGS,
            *(
                _printed(each, place, chosen, footnotes)
                for each, place in zip(records(table), order_texts(table), strict=True)
            ),
        ],
        "footnotes": " ".join([ORDER_MARKS, *(f"({number}) {text}" for number, text in enumerate(footnotes, 1))]),
        "options": [[tr("Option"), *OUTCOMES], *([option.label, *option.texts] for option in options)],
        "below": [
            " ".join([*dict.fromkeys(option.note for option in options if option.note), ASSUMED]),
            f"{described.paragraph} "
            + tr("Model {identity}, ReproDesk {version}.", identity=identity, version=__version__),
        ],
    }
    none = options[0].chances[0].value
    return Decision(
        cycle["cycle_id"],
        cycle.get("patient_id", ""),
        made_at,
        made_by,
        chosen,
        followed,
        reason,
        None if math.isnan(none) else 1 - none,
        model.card.simulated or assessment.cohort.simulated,
        {"cycle": cycle, "embryos": records(assessment.cohort.embryos)},
        {"identity": identity, "line": described.line, "verdict": described.verdict},
        records(table[["embryo_id", "rank", "chance", "chance_low", "chance_high", "p_best", "note"]]),
        sheet,
    )


def _printed(embryo: dict[str, Any], place: str, chosen: list[str], footnotes: list[str]) -> list[str]:
    chance = [embryo.get(name, math.nan) for name in ("chance", "chance_low", "chance_high")]
    note = embryo["note"]
    if "rank" in embryo:
        note = " ".join([embryo["against_grade"], *(f"({footnotes.index(text) + 1})" for text in embryo["caveats"])])
    return [
        tr("TRANSFER") if embryo["embryo_id"] in chosen else "",
        place,
        tag(embryo["embryo_id"]),
        embryo["morphology"],
        embryo.get("asebir", ""),
        translated(embryo["pgt"]) if "pgt" in embryo else "",
        percent_range(*chance) if "chance" in embryo else tr("No figure") if "rank" in embryo else "",
        note.strip(),
    ]
