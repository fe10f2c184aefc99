"""The recorded letters beside those that the rule file gives."""

from collections.abc import Iterable

import pandas as pd

from reprodesk.engine.core.errors import Refusal
from reprodesk.engine.core.language import tr
from reprodesk.engine.core.phrase import joined
from reprodesk.engine.embryo.data.record import Record
from reprodesk.engine.embryo.data.tables import column
from reprodesk.engine.embryo.ranking import asebir
from reprodesk.engine.reports.evidence import Listing, Measure, Section, Value

TITLE = tr("Letter by rule")
_CAUTION = tr(
    "This is a cross-check from an editable rule file, not from the official ASEBIR tables. It replaces no letter."
)


def rule_section(record: Record) -> list[Section]:
    try:
        rules = asebir.load_rules()
    except Refusal as refusal:
        return [Section(TITLE, str(refusal))]
    derived = asebir.derive(record.embryos, rules)
    recorded = column(record.embryos, "asebir")
    known = derived["letter"].notna()
    if not known.any():
        return []
    sentences = _agreement(derived[known], recorded[known])
    listings = [_letters(derived[known], recorded[known]), _limits(derived[known]), _rules_listing(rules)]
    return [Section(TITLE, joined(" ", [*sentences, _CAUTION]), [], listings)]


def _agreement(derived: pd.DataFrame, recorded: pd.Series) -> list[str]:
    complete, partial = (recorded.notna() & (derived["complete"] == state) for state in (True, False))
    sentences = []
    if complete.any():
        sentences.append(
            tr(
                "The rules give the recorded letter for {same:.0%} of {count:,} fully described embryos.",
                same=(derived["letter"] == recorded)[complete].mean(),
                count=complete.sum(),
            )
        )
    if partial.any():
        sentences.append(
            tr(
                "For {count:,} with inputs missing they give only a limit, which {within:.0%} respect.",
                count=partial.sum(),
                within=(recorded >= derived["letter"])[partial].mean(),
            )
        )
    return sentences


def _letters(derived: pd.DataFrame, recorded: pd.Series) -> Listing:
    table = pd.crosstab(asebir.letter_text(derived), recorded.fillna(tr("none##no letter")))
    measures = [Measure(tr("By rule")), *(Measure(tr("Recorded: {letter}", letter=name), ",") for name in table)]
    return Listing(tr("Embryos"), measures, [[name, *row.tolist()] for name, row in table.iterrows()])


def _limits(derived: pd.DataFrame) -> Listing:
    counts = derived.loc[derived["limit"] != "", "limit"].value_counts()
    measures = [Measure(tr("Feature")), Measure(tr("Embryos"), ",")]
    return Listing(tr("What limited the letter"), measures, [[*each] for each in counts.items()])


def _rules_listing(rules: Iterable[asebir.Rule]) -> Listing:
    measures = [Measure(tr("When")), Measure(tr("Stage")), Measure(tr("At best")), Measure(tr("Standing"))]
    rows: list[list[Value]] = [
        [rule.wording, asebir.STAGES[rule.stage], rule.at_best, asebir.STANDINGS.get(str(rule.standing), rule.standing)]
        for rule in rules
    ]
    return Listing(tr("The rules, and how far each is verified"), measures, rows)
