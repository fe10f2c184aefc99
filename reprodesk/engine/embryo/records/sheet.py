"""A decision's one-page sheet, as rich text for PDF and print, and as Excel. Both show the record unchanged."""

from html import escape
from pathlib import Path
from typing import Any

from reprodesk.engine.core.jobs import Job
from reprodesk.engine.core.language import date_text, tr
from reprodesk.engine.core.text import disclaimer, simulated_warning
from reprodesk.engine.embryo.records.decisions import Decision, Withdrawal

SIGNERS = (tr("Operator"), tr("Witness"), tr("Doctor"))
_SIGNING = (tr("Name"), tr("Signature"), tr("Time##of day"))
_BY_HAND = tr("Her name, or her label")
_WIDTHS = (12, 8, 14, 20, 9, 16, 19)
_LONGEST_UNBROKEN = 36  # characters; a longer cell wraps, or it would push the others off the page


def _warnings(withdrawal: Withdrawal | None, exclusion: str) -> list[str]:
    withdrawn = withdrawal and tr(
        "WITHDRAWN {made_at} by {made_by}: {reason}",
        made_at=date_text(withdrawal.made_at[:16]),
        made_by=withdrawal.made_by,
        reason=withdrawal.reason,
    )
    return [text for text in (withdrawn, exclusion) if text]


def _names(decision: Decision) -> tuple[str, str, str]:
    """Of the signers. A sheet that was made without a witness stays as it was, with no names."""
    return decision.made_by if decision.witness else "", decision.witness, ""


def _identity_html(sheet: dict[str, Any]) -> str:
    """What the witness checks, in the largest type. No name is stored, so there is room to add it by hand."""
    large = "font-size: 28px; font-weight: bold"
    ruled = "padding-top: 44px; border-bottom: 1px solid #000"
    hers = "".join(
        f"<tr><td width=45% valign=bottom style='{large}'>{escape(whose)}</td><td style='{ruled}'>{_BY_HAND}</td></tr>"
        for whose in sheet.get("whose", [])  # a sheet that was made without it stays as it was
    )
    choice = f"<tr><td colspan=2 style='{large}'>{escape(sheet['choice'])}</td></tr>"
    return f"<table width=100% cellspacing=0 style='margin: 6px 0'>{hers}{choice}</table>"


def _wrapping(text: str) -> str:
    return "white-space: nowrap" if len(text) <= _LONGEST_UNBROKEN else ""  # as written


def sheet_html(decision: Decision, withdrawal: Withdrawal | None, exclusion: str = "") -> str:
    """Black on white, with no meaning in colour. `exclusion` warns of a result that came after the decision."""
    sheet = decision.sheet

    def lines(texts: list[str], style: str = "") -> str:
        return "".join(f"<p style='margin: 3px 0; {style}'>{escape(text)}</p>" for text in texts)

    def table(rows: list[list[str]], ticks: bool = False) -> str:
        body = ""
        for number, row in enumerate(rows):
            style = "font-weight: bold; background: #e4e4e4;" if not number or (ticks and row[0]) else ""  # as written
            cells = [f"<td style='{style} {_wrapping(text)}'>{escape(text)}</td>" for text in row]
            if not row[-2]:  # the reason that an embryo has no chance takes that column too
                cells[-2:] = [cells[-1].replace("<td", "<td colspan=2", 1)]
            body += f"<tr>{''.join(cells)}</tr>"
        frame = "border-collapse: collapse; border-color: #777; margin: 8px 0"
        return f"<table width=100% border=1 cellpadding=3 style='{frame}'>{body}</table>"

    def signing_line(signer: str, name: str) -> str:
        ruled = "padding-top: 26px; border-bottom: 1px solid #000"
        blanks = "".join(
            f"<td width=29% style='{ruled}'>{escape(each)}</td>" for each in (name or _SIGNING[0], *_SIGNING[1:])
        )
        return f"<tr><td style='padding-top: 26px'><b>{signer}</b></td>{blanks}</tr>"

    signing = "".join(map(signing_line, SIGNERS, _names(decision)))
    return "".join(
        [
            lines(sheet.get("clinic", []), "font-size: large"),
            lines([sheet["title"]], "font-size: x-large; font-weight: bold"),
            lines([simulated_warning()] if decision.simulated else [], "font-weight: bold"),
            lines(_warnings(withdrawal, exclusion), "font-weight: bold"),
            lines(sheet["above"]),
            _identity_html(sheet),
            lines(sheet.get("holds", []), "font-size: large; font-weight: bold"),
            lines(sheet["about_choice"]),
            table(sheet["embryos"], ticks=True),
            lines([sheet["footnotes"]]),
            table(sheet["options"]) if sheet["options"] else "",
            lines([*sheet["below"], disclaimer()]),
            f"<table width=100% cellspacing=6>{signing}</table>",
        ]
    )


def write_sheet(decision: Decision, withdrawal: Withdrawal | None, path: Path, job: Job, exclusion: str = "") -> None:
    from reprodesk.engine.reports.workbook import PERCENT, TITLE, Column, Sheet, workbook_at

    printed = decision.sheet
    (*headings, _, note), *embryos = printed["embryos"]
    chances = [Column(tr("Chance"), 9, PERCENT), Column(tr("90% from"), 8, PERCENT), Column(tr("to"), 8, PERCENT)]
    columns = [*map(Column, headings, _WIDTHS), *chances, Column(note, _WIDTHS[-1])]
    with workbook_at(path, job) as book:
        sheet = Sheet(book, tr("Transfer##sheet"), columns, decision.simulated, upright=True)
        sheet.cells.page_setup.fitToHeight = 1
        sheet.title(printed["title"])
        for warning in _warnings(withdrawal, exclusion):
            sheet.warning(warning)
        for text in (*printed.get("clinic", []), *printed["above"]):
            sheet.line(text)
        for whose in printed.get("whose", []):
            sheet.line(whose, TITLE)
            sheet.gap()
            sheet.line(f"{_BY_HAND} {'_' * 50}")
        sheet.line(printed["choice"], TITLE)
        for text in printed.get("holds", []):
            sheet.warning(text)
        for text in printed["about_choice"]:
            sheet.line(text)
        sheet.gap()
        sheet.header()
        for row, exact in zip(embryos, decision.order, strict=True):
            numbers = [exact.get(name) for name in ("chance", "chance_low", "chance_high")]
            sheet.values([*row[:-2], *numbers, row[-1]], bold=bool(row[0]), ruled=True)
        sheet.footnote(printed["footnotes"])
        sheet.gap()
        for label, *texts in printed["options"][1:]:
            outcomes = printed["options"][0][1:]
            sheet.line(
                f"{label}: " + "; ".join(f"{name.lower()} {text}" for name, text in zip(outcomes, texts, strict=True))
            )
        for text in (*printed["below"], disclaimer()):
            sheet.footnote(text)
        for signer, name in zip(SIGNERS, _names(decision), strict=True):
            sheet.gap()
            sheet.gap()
            blanks = [f"{each} {'_' * 22}" for each in _SIGNING]
            sheet.line("   ".join([f"{signer}:", name or blanks[0], *blanks[1:]]))
