"""The recorded letters beside those that the rule file gives."""

import pandas as pd

from reprodesk.engine.core.errors import Refusal
from reprodesk.engine.core.language import tr
from reprodesk.engine.embryo.data.cohort import Cohort, column
from reprodesk.engine.embryo.ranking import asebir
from reprodesk.engine.reports.evidence import Listing, Measure, Section, Value

TITLE = tr("Letter by rule")
_CAUTION = tr(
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
    sentences = []
    if complete.any():
        same = (derived["letter"] == recorded)[complete].mean()
        sentences.append(
            tr(
                "The rules give the recorded letter for {same:.0%} of {count:,} fully described embryos.",
                same=same,
                count=complete.sum(),
            )
        )
    if partial.any():
        within = (recorded >= derived["letter"])[partial].mean()
        sentences.append(
            tr(
                "For {count:,} with inputs missing they give only a limit, which {within:.0%} respect.",
                count=partial.sum(),
                within=within,
            )
        )
    shown = asebir.letter_text(derived)[known]
    table = pd.crosstab(shown, recorded[known].fillna(tr("none##no letter")))
    counts: list[list[Value]] = [[name, *row.tolist()] for name, row in table.iterrows()]
    limiting = derived.loc[known & (derived["limit"] != ""), "limit"].value_counts()
    return [
        Section(
            TITLE,
            " ".join([*sentences, _CAUTION]),
            [],
            [
                Listing(
                    tr("Embryos"),
                    [Measure(tr("By rule")), *(Measure(tr("Recorded: {letter}", letter=name), ",") for name in table)],
                    counts,
                ),
                Listing(
                    tr("What limited the letter"),
                    [Measure(tr("Feature")), Measure(tr("Embryos"), ",")],
                    [[*each] for each in limiting.items()],
                ),
                Listing(
                    tr("The rules, and how far each is verified"),
                    [Measure(tr("When")), Measure(tr("Stage")), Measure(tr("At best")), Measure(tr("Standing"))],
                    [
                        [
                            rule.wording,
                            asebir.STAGES[rule.stage],
                            rule.at_best,
                            asebir.STANDINGS.get(str(rule.standing), rule.standing),
                        ]
                        for rule in rules
                    ],
                ),
            ],
        )
    ]
