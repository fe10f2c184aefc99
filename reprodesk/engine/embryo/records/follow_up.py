"""What came of transfers: how far each has got, and the track record of the decisions."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from reprodesk.engine.core.fields import is_missing
from reprodesk.engine.core.language import tr
from reprodesk.engine.core.text import counted
from reprodesk.engine.embryo.data.outcomes import BIRTH, HEARTBEAT, RUNGS, SAC, STAGES
from reprodesk.engine.embryo.data.record import Record
from reprodesk.engine.embryo.data.tables import EMBRYO_ID, KEY, rows_of
from reprodesk.engine.embryo.model.trained import Model
from reprodesk.engine.embryo.ranking.caveats import tag
from reprodesk.engine.embryo.ranking.search import excluded_since
from reprodesk.engine.embryo.records.decisions import Recorded
from reprodesk.engine.reports.evidence import Listing, Measure, Section, Value, with_interval
from reprodesk.engine.reports.plots import Axis, Plot, series
from reprodesk.engine.stats.intervals import clustered_share, wilson

_LEAST_NEW = 10
_LEAST_NEW_SHARE = 0.05
_MOST_PERIODS = 8
_MOST_ALARMS = 5
_COUNTED_AT = {"clinical": SAC, "ongoing": HEARTBEAT, "born": BIRTH}


@dataclass(frozen=True)
class Transfer:
    """One transfer, as staff see it when they enter its outcome."""

    key: float
    cycle_id: str  # that of its embryos
    filed_under: str  # the cycle that holds its row, which is another of hers if it was planned there
    patient_id: str
    date: str
    size: int
    embryos: tuple[str, ...]
    stage: str  # a key of STAGES; empty while nothing is known
    count: float  # of the sacs, heartbeats or babies of that stage

    @property
    def described(self) -> str:
        return ", ".join(map(tag, self.embryos)) or counted(self.size, "embryo")

    @property
    def outcome(self) -> str:
        if not self.count > 0:
            return self.stage and STAGES[self.stage]
        count = int(self.count)
        return {
            "clinical": counted(count, "sac"),
            "ongoing": counted(count, "heartbeat"),
            "born": counted(count, "baby born", "babies born"),
        }[self.stage]


def cycles_shown(record: Record) -> pd.Series:
    """For each transfer, the cycle that its embryos came from. Of several, the one that it is filed under."""
    is_sent = record.transfer_of_embryo >= 0
    transfer = record.transfer_of_embryo[is_sent]
    source = record.retrieval_of_embryo[is_sent]
    retrieval = record.retrieval_of_transfer.copy()
    is_own = source == retrieval[transfer]
    retrieval[transfer] = source
    retrieval[transfer[is_own]] = source[is_own]
    return record.retrievals["cycle_id"].iloc[retrieval]


def transfer_at(record: Record, row: int) -> Transfer:
    """Of one that took place."""
    filed_under = record.transfers["cycle_id"].iloc[row]
    stage = str(record.outcomes.stages[row])
    retrieval = rows_of(record.retrievals.iloc[[record.retrieval_of_transfer[row]]])[0]
    sent = record.embryos[EMBRYO_ID].iloc[np.flatnonzero(record.transfer_of_embryo == row)].to_numpy()
    sources = [cycle for cycle, _ in sent]
    cycle_id = sources[-1] if sources and filed_under not in sources else filed_under
    date = record.transfer_dates.iloc[row]
    return Transfer(
        float(record.transfers[KEY].iloc[row]),
        cycle_id,
        filed_under,
        retrieval.get("patient_id", ""),
        "" if is_missing(date) else date,
        int(record.transfers["n_transferred"].iloc[row]),
        tuple(name if cycle == cycle_id else f"{name} ({cycle})" for cycle, name in sent),
        stage,
        record.outcomes.counts[row, _COUNTED_AT[stage]] if stage in _COUNTED_AT else np.nan,
    )


def excluded_choices(record: Record, recorded: Sequence[Recorded]) -> dict[int, str]:
    """By its number, a warning for each decision with no outcome yet whose embryos are now excluded."""
    awaited = set(record.transfers.loc[~record.outcomes.begun, KEY])
    pending = [each for each in recorded if not each.withdrawal and each.transfer in awaited]
    if not pending:
        return {}
    pending.reverse()
    return {each.number: text for each, text in zip(pending, warnings_on(record, pending), strict=True) if text}


def warnings_on(record: Record, recorded: Sequence[Recorded]) -> list[str]:
    """For each decision, a warning if it stands and its embryos are now excluded, or else a blank."""
    decided = record.cycle_ids.isin([name for each in recorded for name in (each.cycle_id, *each.other_cycles)])
    warning = excluded_since(record.of_retrievals(decided))
    return ["" if each.withdrawal else warning(each.cycle_id, each.embryos) for each in recorded]


def alarm_lines(excluded: Mapping[int, str], recorded: Sequence[Recorded]) -> list[str]:
    cycles = {each.number: each.cycle_id for each in recorded}
    lines = [f"{cycles[number]}: {text}" for number, text in excluded.items()]
    if len(lines) > _MOST_ALARMS:
        return [*lines[:_MOST_ALARMS], tr("{count:,} more", count=len(lines) - _MOST_ALARMS)]
    return lines


def worth_retraining(record: Record, model: Model) -> str:
    """A sentence, if enough outcomes have come in since the model was trained."""
    new = len(record.with_outcome) - model.card.transfers
    enough = new >= max(_LEAST_NEW, _LEAST_NEW_SHARE * model.card.transfers)
    return tr("There are {new:,} more outcomes than the model in use learned from.", new=new) if enough else ""


def track_record(record: Record, recorded: Sequence[Recorded]) -> Section:
    """From what was predicted at the time, which no retraining changes."""
    standing = [each for each in recorded if not each.withdrawal]
    decisions = [each.decision for each in standing]
    if not decisions:
        return Section(tr("Track record"), tr("No decision has been recorded yet. Record one on the Rank page."))
    rows = pd.DataFrame(
        {
            "when": pd.to_datetime([each.made_at[:10] for each in decisions]),
            "patient": pd.factorize(pd.Series([each.patient_id or each.cycle_id for each in decisions]))[0],
            "followed": [each.followed for each in decisions],
            "predicted": [each.predicted for each in decisions],
            "outcome": _outcomes(record, standing),
        }
    ).astype({"followed": float, "predicted": float})
    scales = (rows["when"].dt.to_period(scale) for scale in "MQY")
    periods = next((each for each in scales if each.nunique() <= _MOST_PERIODS), rows["when"].dt.year).astype(str)
    table = [_period(name, part) for name, part in rows.groupby(periods)]
    names, _, followed, _, predicted, seen, low, high = (list(each) for each in zip(*table, strict=True))
    places = np.arange(len(names))
    when = Axis(names=[str(name) for name in names])
    against_prediction = Plot(
        tr("Predicted and observed"),
        when,
        Axis(tr("Pregnant"), True, least=0),
        [
            series("points", places - 0.08, seen, tr("Observed"), low=low, high=high),
            series("points", places + 0.08, predicted, tr("Predicted"), 1),
        ],
        tr("The chance shown when each decision was made, and what happened, with its 95% interval."),
    )
    following = Plot(
        tr("The first choice was followed"),
        when,
        Axis(tr("Of decisions"), True, least=0, most=1),
        [series("columns", places, np.nan_to_num(followed))],
    )
    measures = [
        Measure(tr("Period")),
        Measure(tr("Decisions"), ","),
        Measure(tr("Followed"), ".0%"),
        Measure(tr("With a chance and an outcome"), ","),
    ]
    measures += [Measure(tr("Predicted"), ".0%"), *with_interval(tr("Pregnant"), ".0%")]
    total = _period(tr("All##periods"), rows)
    kept = rows["followed"].sum()
    ordered = counted(rows["followed"].count(), "decision")
    sentence = tr("The first choice was followed in {kept:,.0f} of {decisions}.", kept=kept, decisions=ordered)
    if by_grade := sum(not each.model["identity"] for each in decisions):
        sentence += " " + tr("Made by grade, with no chance to compare: {count:,}.", count=by_grade)
    _, _, _, known, all_predicted, all_seen, _, _ = total
    if known:
        sentence += " " + tr(
            "Of the {known:,} with a chance and an outcome, {observed:.0%} were pregnant; "
            "{predicted:.0%} was predicted.",
            known=known,
            observed=all_seen,
            predicted=all_predicted,
        )
    plots = [against_prediction, following] if known else [following]
    return Section(tr("Track record"), sentence, plots, [Listing(tr("By period"), measures, [*table, total])])


def _outcomes(record: Record, recorded: Sequence[Recorded]) -> list[float]:
    """Each at the rung that its chance was of. A transfer of other embryos than were chosen is no test of it."""
    rows = pd.Index(record.transfers[KEY]).get_indexer(pd.Index([each.transfer for each in recorded], dtype=float))
    reached = np.where(record.outcomes.contradictory[:, None], np.nan, record.outcomes.reached)
    sizes = record.transfers["n_transferred"].to_numpy()
    rungs = list(RUNGS)
    return [
        reached[row, rungs.index(each.decision.rung or "sac")]
        if row >= 0 and sizes[row] == len(each.embryos)
        else np.nan
        for row, each in zip(rows, recorded, strict=True)
    ]


def _period(name: str, rows: pd.DataFrame) -> list[Value]:
    known = rows.dropna(subset=["outcome", "predicted"])
    seen = clustered_share(known["outcome"].to_numpy(float), known["patient"].to_numpy())
    followed = wilson(rows["followed"].sum(), rows["followed"].count()).value
    return [name, len(rows), followed, len(known), float(known["predicted"].mean()), *seen]
