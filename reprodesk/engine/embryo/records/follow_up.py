"""What came of transfers: those that await an outcome, and the track record of the decisions."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from reprodesk.engine.core.language import tr
from reprodesk.engine.core.text import counted
from reprodesk.engine.embryo.data.cohort import Cohort, Entry, column
from reprodesk.engine.embryo.data.fields import YES
from reprodesk.engine.embryo.model.trained import Model
from reprodesk.engine.embryo.ranking.caveats import tag
from reprodesk.engine.embryo.ranking.search import excluded_since
from reprodesk.engine.embryo.records.decisions import Recorded
from reprodesk.engine.embryo.records.entries import with_entries
from reprodesk.engine.reports.evidence import Listing, Measure, Section, Value, with_interval
from reprodesk.engine.reports.plots import Axis, Plot, series
from reprodesk.engine.stats.intervals import clustered_share, wilson

_LEAST_NEW, _LEAST_NEW_SHARE = 10, 0.05
_MOST_PERIODS, _MOST_ALARMS = 8, 5


@dataclass(frozen=True)
class Transfer:
    cycle_id: str
    transfer_id: str | None
    patient_id: str
    date: str
    size: int
    embryos: tuple[str, ...]
    outcome: str  # empty while it is awaited
    failed: bool = False

    @property
    def described(self) -> str:
        return ", ".join(map(tag, self.embryos)) or counted(self.size, "embryo")


def _transfers(cohort: Cohort, which: pd.Series) -> list[Transfer]:
    part = cohort.part(which.to_numpy())
    sent = part.embryos[part.embryos["transferred"] == YES]
    embryos = sent["embryo_id"].groupby(part.cycle_of_embryo[sent.index]).agg(tuple).to_dict()
    cycles, found = part.cycles, []
    implanted = cycles["n_implanted"].map(lambda sacs: tr("{sacs:.0f} implanted", sacs=sacs), na_action="ignore")
    failed = (cycles["n_implanted"] == 0).tolist()
    outcome = implanted.astype(object).fillna(cycles["pregnant"].map({YES: tr("pregnant")})).fillna("")
    texts = (column(cycles, name).fillna("") for name in ("cycle_id", "transfer_id", "patient_id", "date"))
    for row, (cycle_id, name, patient, date, size, result) in enumerate(
        zip(*texts, cycles["n_transferred"], outcome, strict=True)
    ):
        sent = embryos.get(row, ())
        found.append(Transfer(cycle_id, name or None, patient, date, int(size), sent, result, failed[row]))
    return found


def to_follow_up(cohort: Cohort, entries: Mapping[str, Entry]) -> list[Transfer]:
    """Those awaited, the oldest first; then those entered by hand, which can still be corrected."""
    cycles = cohort.cycles
    entered = [name for name, entry in entries.items() if any("pregnant" in t["values"] for t in entry["transfers"])]
    found = _transfers(
        cohort, (cycles["n_transferred"] > 0) & (cycles["pregnant"].isna() | cycles["cycle_id"].isin(entered))
    )
    by_date = sorted(found, key=lambda each: each.date)
    return [each for each in by_date if not each.outcome] + [each for each in reversed(by_date) if each.outcome]


def excluded_choices(imported: Cohort, entries: Mapping[str, Entry]) -> dict[tuple[str, int], str]:
    """Warnings for decisions with no outcome yet whose embryos are now barred, by cycle and place in its record."""
    places = {
        (name, frozenset(each["embryos"])): each["place"]
        for name, entry in entries.items()
        for each in entry["transfers"]
        if each["decided"] and "pregnant" not in each["values"]
    }
    theirs = {name: entries[name] for name, _ in places}
    if not theirs:
        return {}
    cohort = with_entries(imported.part(imported.cycles["cycle_id"].isin(list(theirs)).to_numpy()), theirs)
    warning = excluded_since(cohort)
    return {
        (each.cycle_id, places[key]): text
        for each in reversed(to_follow_up(cohort, {}))
        if (key := (each.cycle_id, frozenset(each.embryos))) in places
        and (text := warning(each.cycle_id, each.embryos))
    }


def alarm_lines(barred: Mapping[tuple[str, int], str]) -> list[str]:
    return [f"{cycle_id}: {text}" for (cycle_id, _), text in barred.items()][:_MOST_ALARMS]


def worth_retraining(cohort: Cohort, model: Model) -> str:
    """A sentence, if enough outcomes have come in since the model was trained."""
    new = len(cohort.taught) - model.card.transfers
    enough = new >= max(_LEAST_NEW, _LEAST_NEW_SHARE * model.card.transfers)
    return tr("There are {new:,} more outcomes than the model in use learned from.", new=new) if enough else ""


def track_record(cohort: Cohort, recorded: Sequence[Recorded]) -> Section:
    """From what was predicted at the time, which no retraining changes."""
    standing = [each for each in recorded if not each.withdrawal]
    decisions = [each.decision for each in standing]
    if not decisions:
        return Section(tr("Track record"), tr("No decision has been recorded yet. Record one on the Rank page."))
    done = _transfers(
        cohort,
        cohort.cycles["cycle_id"].isin([each.cycle_id for each in decisions]) & (cohort.cycles["n_transferred"] > 0),
    )
    outcome = {(each.cycle_id, frozenset(each.embryos)): not each.failed for each in done if each.outcome}
    rows = pd.DataFrame(
        {
            "when": pd.to_datetime([each.made_at[:10] for each in decisions]),
            "patient": pd.factorize(pd.Series([each.patient_id or each.cycle_id for each in decisions]))[0],
            "followed": [each.followed for each in decisions],
            "predicted": [each.predicted for each in decisions],
            "outcome": [outcome.get((each.decision.cycle_id, frozenset(each.embryos))) for each in standing],
        }
    ).astype({"followed": float, "predicted": float})
    scales = (rows["when"].dt.to_period(scale) for scale in "MQY")
    periods = next((each for each in scales if each.nunique() <= _MOST_PERIODS), rows["when"].dt.year).astype(str)
    table = [_period(name, part) for name, part in rows.groupby(periods)]
    names, _, followed, _, predicted, seen, low, high = (list(each) for each in zip(*table, strict=True))
    places, when = np.arange(len(names)), Axis(names=[str(name) for name in names])
    plots = [
        Plot(
            tr("Predicted and observed"),
            when,
            Axis(tr("Pregnant"), True, least=0),
            [
                series("points", places - 0.08, seen, tr("Observed"), low=low, high=high),
                series("points", places + 0.08, predicted, tr("Predicted"), 1),
            ],
            tr("The chance shown when each decision was made, and what happened, with its 95% interval."),
        ),
        Plot(
            tr("The first choice was followed"),
            when,
            Axis(tr("Of decisions"), True, least=0, most=1),
            [series("columns", places, np.nan_to_num(followed))],
        ),
    ]
    measures = [
        Measure(tr("Period")),
        Measure(tr("Decisions"), ","),
        Measure(tr("Followed"), ".0%"),
        Measure(tr("With an outcome"), ","),
    ]
    measures += [Measure(tr("Predicted"), ".0%"), *with_interval(tr("Pregnant"), ".0%")]
    total = _period(tr("All##periods"), rows)
    kept, ordered = rows["followed"].sum(), counted(rows["followed"].count(), "decision")
    sentence = tr("The model's first choice was followed in {kept:,.0f} of {decisions}.", kept=kept, decisions=ordered)
    if total[3]:
        sentence += " " + tr(
            "Of the {known:,} with an outcome, {observed:.0%} were pregnant; {predicted:.0%} was predicted.",
            known=total[3],
            observed=total[5],
            predicted=total[4],
        )
    return Section(
        tr("Track record"), sentence, plots[not total[3] :], [Listing(tr("By period"), measures, [*table, total])]
    )


def _period(name: str, rows: pd.DataFrame) -> list[Value]:
    known = rows.dropna(subset=["outcome", "predicted"])
    seen = clustered_share(known["outcome"].to_numpy(float), known["patient"].to_numpy())
    followed = wilson(rows["followed"].sum(), rows["followed"].count()).value
    return [name, len(rows), followed, len(known), float(known["predicted"].mean()), *seen]
