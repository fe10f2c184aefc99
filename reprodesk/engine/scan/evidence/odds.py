"""The regression's table of odds ratios."""

from reprodesk.engine.reports.findings import Listing, Measure, Section, Value, with_interval
from reprodesk.engine.scan.evidence.scores import p_text
from reprodesk.engine.scan.fields import SAC_BY_HEART
from reprodesk.engine.scan.model import Model
from reprodesk.engine.text import listed, shortened


def odds_section(model: Model) -> list[Section]:
    regression, layout = model.fit.regression, model.fit.layout
    if regression is None:
        return []
    steps = [
        f"{shortened(word, 24)}, against {shortened(each.words[0], 24)}" if word else ""
        for each in layout.variables
        for word in each.words[1:] or [""]
    ]
    rows: list[list[Value]] = []
    left_out = []
    for index, (name, step) in enumerate(zip(layout.owners, steps + [""] * len(layout.derived), strict=True)):
        field = model.fields[name]
        if regression.used[index]:
            ratio, p = regression.odds_ratio(index)
            rows.append([field.label, step or f"1 {field.unit.removesuffix('s') or 'more'}", *ratio, p_text(p)])
        else:
            left_out.append(f"{field.label} ({step})" if step else field.label)
    notes = [f"Left out, as the other variables already fix the value: {listed(left_out)}."] if left_out else []
    if SAC_BY_HEART in layout.derived:
        notes.append(
            "The sac's own ratio holds with no heartbeat; with one, multiply it by that of sac × heartbeat. "
            "The heartbeat's own ratio is for a sac of 0 mm, so it means nothing alone."
        )
    if regression.steadied:
        notes.append("Some variable all but separates the outcomes, so a weak prior keeps the ratios finite.")
    meaning = "Above 1, the odds of a viable pregnancy are higher, with the other variables held the same."
    measures = [Measure("Variable"), Measure("For"), *with_interval("Odds ratio", ".2f", meaning), Measure("p", ".3f")]
    sentence = (
        "The logistic regression, fitted to all the scans. Gaps were imputed 20 times and pooled by Rubin's rules; "
        "the intervals allow for a woman's repeated scans."
    )
    return [
        Section("Odds ratios", sentence, [], [Listing("Odds of a viable pregnancy", measures, rows, " ".join(notes))])
    ]
