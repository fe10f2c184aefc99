"""Two pages to print: the record of a scan for her notes, and a plain page for the woman herself."""

import base64
import datetime as dt
from collections.abc import Iterable, Iterator
from html import escape

import pandas as pd

from reprodesk.engine.core.language import date_text, number, tr
from reprodesk.engine.core.text import counted, disclaimer, simulated_warning, weeks_and_days
from reprodesk.engine.scan.assessing.assessment import Assessment
from reprodesk.engine.scan.assessing.charts import GROWTH_NOTE, growth_charts
from reprodesk.engine.scan.assessing.scan_rows import scan_rows
from reprodesk.engine.scan.assessing.withholding import Reason, ectopic_not_excluded
from reprodesk.engine.scan.data.criteria import heartbeat, suspicious_findings
from reprodesk.engine.scan.data.fields import FIELDS, NO, YES, column, shown
from reprodesk.engine.scan.model.description import describe
from reprodesk.engine.scan.model.trained import Model

_FACTS = (
    *("age", "previous_miscarriages", "lmp_date", "lmp_certain", "transfer_date", "embryo_day", "dates_certain"),
    *("pregnancy_site", "sacs", "fetuses", "amnion", "bleeding", "worst_bleeding", "pain", "puqe", "viable"),
)
_LINE = "_" * 28
_NO_FIGURE = tr("We cannot yet tell how likely this pregnancy is to continue. We will talk it through with you.")
_SLOW_HEART = tr("The heartbeat was slower than we would expect at this stage.")
_LITTLE_GROWTH = tr("The pregnancy has not grown as much as we would hope since your last scan.")
_SIGNS_FOR_HER = {
    "slow": _SLOW_HEART,
    "very_slow": _SLOW_HEART,
    "stalled": _LITTLE_GROWTH,
    "shrunk": _LITTLE_GROWTH,
    "stalled_and_still": _LITTLE_GROWTH,
}
_FOR_HER = {
    Reason.ECTOPIC: tr(
        "The pregnancy has been found outside its usual place in the womb. This is called an ectopic pregnancy. "
        "It needs prompt care, and your doctor will explain what happens next."
    ),
    Reason.MULTIPLE: tr("The scan suggests more than one baby. Our estimates are only for one, so we give none."),
    Reason.NOT_IN_UTERUS: tr(
        "We could not yet see for certain where the pregnancy is. It may be too early to see, it may have ended, or "
        "it may be outside the womb. You need further tests, and it is important that you come back for them."
    ),
    Reason.CRITERION: tr(
        "We are sorry. The scan suggests that the pregnancy has stopped growing. This page is not a diagnosis: your "
        "doctor or nurse will go through the findings with you, and may offer another scan to be sure. "
        "Miscarriage is common, and is very rarely caused by anything that you did."
    ),
    Reason.ENDED: tr("Our records say that this pregnancy has ended. We are here if you would like to talk."),
}
# These are slips in what was entered, which must be put right before anything is handed to her.
_TO_CORRECT_FIRST = (Reason.CONTRADICTION, Reason.BLANK, Reason.UNIT)


def record_html(assessment: Assessment, row: int, stale: bool = False) -> str:
    """Of the scan in `row`, with those before it. The assessment is of one pregnancy."""
    from reprodesk.engine.reports.pictures import plots_png

    result = assessment.table.loc[row]
    scan = assessment.cohort.scans.loc[row]
    facts = [f"{FIELDS[name].label}: {shown(FIELDS[name], scan[name])}" for name in _FACTS if pd.notna(scan.get(name))]
    parts = [
        _heading(assessment, row, tr("Early pregnancy scan"), 20),
        _paragraph(assessment.headline(row), 17, bold=True),
        _paragraph(assessment.detail(row)),
        _paragraph(result["warnings"], bold=True),
        _paragraph(result["advice"], bold=True),
        _table(scan_rows(assessment).loc[:row]),
        _paragraph("  ·  ".join(facts)),
    ]
    if charts := growth_charts(assessment.cohort, row):
        picture = base64.b64encode(plots_png(charts)).decode()
        parts += [f"<p><img width='760' src='data:image/png;base64,{picture}'></p>", _paragraph(GROWTH_NOTE, 10)]
    about = _about(assessment.model) if assessment.model else []
    if stale:
        about.append(tr("The data has changed since it was trained."))
    printed = tr("Printed on {date}.", date=date_text(dt.date.today().isoformat()))
    signing = tr("Scanned by {line}   Reviewed by {line}", line=_LINE)
    parts += ["<br>", _paragraph(signing), _paragraph(" ".join([*about, disclaimer(), printed]), 10)]
    return "".join(parts)


def _about(model: Model) -> list[str]:
    described = describe(model)
    return [tr("Model of {date}.", date=date_text(described.trained_on)), described.plain]


def can_be_handed_to_her(assessment: Assessment, row: int) -> bool:
    """Only her latest scan, and only once its entries make sense."""
    return row == assessment.table.index[-1] and assessment.table.at[row, "reason"] not in _TO_CORRECT_FIRST


def page_for_her_html(assessment: Assessment, row: int) -> str:
    sections = {
        tr("What we saw"): list(_seen(assessment, row)),
        tr("What it means"): list(_meaning(assessment, row)),
        tr("What happens next"): list(_next(assessment, row)),
        tr("Get help at once, day or night, if you have"): [
            tr("severe pain in your tummy, pain on one side, or pain at the tip of your shoulder"),
            tr("heavy bleeding, such as soaking a pad in an hour"),
            tr("dizziness, fainting or a fever"),
        ],
    }
    parts = [_heading(assessment, row, tr("Your early pregnancy scan"), 28)]
    for title, lines in sections.items():
        if lines:
            items = "".join(f"<li style='margin-top: 5px'>{escape(line)}</li>" for line in lines)
            parts += [_paragraph(title, 20, bold=True), f"<ul style='font-size: 17px; margin-top: 0'>{items}</ul>"]
    parts += ["<br>", _paragraph(tr("Our telephone: {line}", line=_LINE), 17), _paragraph(disclaimer(), 11)]
    return "".join(parts)


def _seen(assessment: Assessment, row: int) -> Iterator[str]:
    scans = assessment.cohort.scans
    gestation, sac, embryo = (column(scans, name)[row] for name in ("ga_lmp", "msd", "crl"))
    if gestation > 0:
        weeks, days = map(int, weeks_and_days(gestation).split("+"))
        span = {"weeks": counted(weeks, "week"), "days": counted(days, "day")}
        yield tr("By your dates, you were {weeks} and {days} pregnant.", **span)
    if assessment.table.at[row, "reason"] in (Reason.MULTIPLE, Reason.ECTOPIC, Reason.NOT_IN_UTERUS, Reason.ENDED):
        return
    if sac > 0:
        yield tr("The pregnancy sac measured {size} mm.", size=number(round(sac, 1)))
    if embryo > 0:
        yield tr("The embryo measured {size} mm.", size=number(round(embryo, 1)))
    if embryo == 0:
        yield tr("We did not see an embryo.")
    elif (heart := heartbeat(scans)[row]) in (YES, NO):
        yield tr("We saw a heartbeat.") if heart == YES else tr("We did not see a heartbeat.")
    yield from (words for key, words in _SIGNS_FOR_HER.items() if assessment.cohort.signs.at[row, key])


def _meaning(assessment: Assessment, row: int) -> Iterator[str]:
    result = assessment.table.loc[row]
    if result["reason"] in _FOR_HER:
        yield _FOR_HER[result["reason"]]
        return
    is_suspicious = any(found[row] for found in suspicious_findings(assessment.cohort.timeline).values())
    if assessment.cohort.signs.loc[row].any() or is_suspicious:
        yield tr("Something on this scan makes a miscarriage more likely than usual, but does not make it certain.")
    if result["reason"]:
        yield _NO_FIGURE
    else:
        chance, low, high = (_of_100(result[name]) for name in ("chance", "chance_low", "chance_high"))
        yield tr(
            "Of 100 pregnancies like yours, about {viable} are still growing at 11 to 14 weeks, and about {lost} "
            "are not.",
            viable=chance,
            lost=100 - chance,
        )
        if pd.notna(result["chance_low"]) and low < high:
            yield tr("That is an estimate: the true number is probably between {low} and {high}.", low=low, high=high)
        yield tr("It comes from other women's scans, and cannot say what will happen to you.")
    if ectopic_not_excluded(assessment.cohort)[row]:
        yield tr("It is too early to be certain that the pregnancy is in the womb, so please read the advice below.")


def _of_100(chance: float) -> int:
    """Never all, and never none."""
    return 0 if pd.isna(chance) else min(99, max(1, round(100 * chance)))


def _next(assessment: Assessment, row: int) -> Iterator[str]:
    result = assessment.table.loc[row]
    if pd.notna(result["repeat_date"]):
        yield tr("Another scan on or after {date} should tell us more.", date=date_text(result["repeat_date"]))
    elif pd.notna(result["repeat_days"]):
        yield tr("Another scan in {days} or more should tell us more.", days=counted(int(result["repeat_days"]), "day"))
    yield tr("Your next appointment: {line}", line=_LINE)


def _heading(assessment: Assessment, row: int, title: str, size: int) -> str:
    scan = assessment.cohort.scans.loc[row]
    about = [tr("Patient {name}", name=scan["patient_id"])]
    if pd.notna(scan.get("scan_date")):
        about.append(tr("scan of {date}", date=date_text(scan["scan_date"])))
    marked = _paragraph(simulated_warning(), 15, bold=True) if assessment.simulated else ""
    return marked + _paragraph(title, size, bold=True) + _paragraph(", ".join(about), 15) + "<hr>"


def _paragraph(text: str, size: int = 13, bold: bool = False) -> str:
    style = f"font-size: {size}px; font-weight: {700 if bold else 400}; margin-top: 8px; margin-bottom: 2px"
    return f"<p style='{style}'>{escape(text)}</p>" if text else ""


def _table(rows: pd.DataFrame) -> str:
    def line(cells: Iterable[str], tag: str) -> str:
        return "<tr>" + "".join(f"<{tag} align='left'>{escape(cell)}</{tag}>" for cell in cells) + "</tr>"

    body = "".join(line(cells, "td") for cells in rows.itertuples(index=False))
    opening = "<table width='100%' border='1' cellpadding='4' style='border-collapse: collapse; margin-top: 10px'>"
    return f"{opening}{line(rows, 'th')}{body}</table>"
