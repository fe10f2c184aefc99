"""What would make every chance wrong if it were so, and must therefore be asked before any training."""

from collections.abc import Mapping

from reprodesk.engine.core.errors import Refusal
from reprodesk.engine.core.language import tr
from reprodesk.engine.scan.data.cohort import Cohort
from reprodesk.engine.scan.data.plausibility import dated_by_length, looks_reversed
from reprodesk.engine.sheets.problems import Question

REVERSED = tr(
    "Is the outcome the wrong way round? As it is read, most embryos with a heartbeat were lost, or most diagnosed "
    "miscarriages were viable."
)
OUTCOME_ORDER = Question(
    "outcome-order", {"reversed": tr("it is the wrong way round"), "as-read": tr("it is right as it is read")}
)
BY_LENGTH = tr(
    "Was the gestation worked out from the scan? It follows the embryo's length almost exactly, so a model could "
    "not tell a small embryo from an early one."
)
DATED_FROM = Question(
    "dated-from",
    {"scan": tr("it is from the scan, so leave it out"), "dates": tr("it is from the last period or the transfer")},
)


def refuse_unanswered(cohort: Cohort, answers: Mapping[str, str]) -> None:
    """An import asks these of its own files. Data may also have come in small parts, or from an older workspace."""
    how = tr("To answer, import the whole spreadsheet again.")
    if answers.get(OUTCOME_ORDER.key) != "as-read" and looks_reversed(cohort.scans, cohort.criteria != ""):
        raise Refusal(f"{REVERSED} {how}")
    if answers.get(DATED_FROM.key) != "dates" and dated_by_length(cohort.scans):
        raise Refusal(f"{BY_LENGTH} {how}")
