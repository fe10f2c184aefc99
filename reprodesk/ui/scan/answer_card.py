"""The answer for one scan, as the largest thing on the page: its chance, or the reason for none."""

from reprodesk.engine.core.language import tr
from reprodesk.engine.scan.assessing.assessment import Assessment
from reprodesk.engine.scan.assessing.withholding import Reason
from reprodesk.ui.pieces import ChanceCard
from reprodesk.ui.tokens import Tone

_GRAVE = (Reason.ECTOPIC, Reason.NOT_IN_UTERUS, Reason.CRITERION)


def tone_of(assessment: Assessment, row: int) -> Tone:
    if assessment.has_figure(row):
        return "info"
    is_grave = assessment.table.at[row, "reason"] in _GRAVE or assessment.shows_warning_sign(row)
    return "problem" if is_grave else "warning"


class AnswerCard(ChanceCard):
    """The card that gives the chosen scan's chance, or the reason for none."""

    def show_scan(self, assessment: Assessment, row: int) -> None:
        scan = assessment.table.loc[row]
        if assessment.has_figure(row):
            name = tr("Chance that it is viable at 11 to 14 weeks")
            self.show_chance(name, scan["chance"], scan["chance_low"], scan["chance_high"])
            self.explain(f"{scan['detail']} {scan['gaps']}".strip())
        else:
            self.show_reason(scan["headline"], tone_of(assessment, row))
            self.explain(scan["detail"])
