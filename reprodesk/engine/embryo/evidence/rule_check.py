"""The recorded letters beside those that the rule file gives."""

import pandas as pd

from reprodesk.engine.embryo import asebir
from reprodesk.engine.embryo.cohort import Cohort, column
from reprodesk.engine.errors import Refusal
from reprodesk.engine.reports.findings import Listing, Measure, Section, Value

TITLE = "Letter by rule"
_CAUTION = (
    "This is a cross-check from an editable rule file, not from the official ASEBIR tables. It replaces no letter."
)


def rule_section(cohort: Cohort) -> list[Section]:
    try:
        rules = asebir.load_rules()
    except Refusal as refusal:
        return [Section(TITLE, str(refusal))]
    derived = asebir.derive(cohort.embryos, rules)
    known = derived["letter"].notna()
    if not known.any():
        return []
    recorded = column(cohort.embryos, "asebir")
    complete, partial = (known & recorded.notna() & (derived["complete"] == state) for state in (True, False))
    sentence = ""
    if complete.any():
        same = (derived["letter"] == recorded)[complete].mean()
        sentence += f"The rules give the recorded letter for {same:.0%} of {complete.sum():,} fully described embryos. "
    if partial.any():
        within = (recorded >= derived["letter"])[partial].mean()
        sentence += f"For {partial.sum():,} with inputs missing they give only a limit, which {within:.0%} respect. "
    shown = asebir.letter_text(derived)[known]
    table = pd.crosstab(shown, recorded[known].fillna("none"))
    counts: list[list[Value]] = [[name, *row.tolist()] for name, row in table.iterrows()]
    limiting = derived.loc[known & (derived["limit"] != ""), "limit"].value_counts()
    return [
        Section(
            TITLE,
            sentence + _CAUTION,
            [],
            [
                Listing(
                    "Embryos", [Measure("By rule"), *(Measure(f"Recorded: {name}", ",") for name in table)], counts
                ),
                Listing(
                    "What limited the letter",
                    [Measure("Feature"), Measure("Embryos", ",")],
                    [[*each] for each in limiting.items()],
                ),
                Listing(
                    "The rules, and how far each is verified",
                    [Measure("When"), Measure("Stage"), Measure("At best"), Measure("Standing")],
                    [[rule.wording, rule.stage, rule.at_best, rule.standing] for rule in rules],
                ),
            ],
        )
    ]
