"""The indicators: what each counts, which way is worse, and its published limits."""

from dataclasses import dataclass
from enum import Enum, IntEnum, auto
from typing import NamedTuple

from reprodesk.engine.core.language import tr

VIENNA = tr("Vienna consensus (2017), as read in secondary copies and not in the paper")
MARIBOR = tr("Maribor consensus (2021), as read in one secondary copy")


class Stage(Enum):
    """One fault tends to show in several indicators of one stage."""

    FERTILISATION = auto()
    CULTURE = auto()
    BIOPSY = auto()
    WARMING = auto()
    TRANSFER = auto()


class Attention(IntEnum):
    """An indicator's part of the false alarms that are allowed. A larger part finds a fault sooner."""

    NONE = 0  # it follows the clinic's policy
    USUAL = 1
    CLOSE = 4


class Limits(NamedTuple):
    competency: float | None = None
    benchmark: float | None = None
    source: str = ""
    most: float | None = None  # where a range is expected, its top


@dataclass(frozen=True)
class Indicator:
    """One rate that a lab follows, such as fertilisation after ICSI."""

    name: str
    label: str
    definition: str
    stage: Stage
    limits: Limits
    lower_is_better: bool
    attention: Attention


def _more(
    name: str, label: str, definition: str, stage: Stage, limits: Limits, attention: Attention = Attention.USUAL
) -> Indicator:
    return Indicator(name, label, definition, stage, limits, False, attention)


def _fewer(
    name: str, label: str, definition: str, stage: Stage, limits: Limits, attention: Attention = Attention.USUAL
) -> Indicator:
    return Indicator(name, label, definition, stage, limits, True, attention)


def _vienna(competency: float, benchmark: float | None = None) -> Limits:
    return Limits(competency, benchmark, VIENNA)


_UNPUBLISHED = Limits()
_ALL = (
    _more(
        "maturity",
        tr("Oocyte maturity"),
        tr("MII oocytes, of those retrieved. Conventional IVF, mixed cycles and egg freezes are left out."),
        Stage.FERTILISATION,
        Limits(0.75, None, VIENNA, most=0.9),
    ),
    _fewer(
        "icsi_damage",
        tr("ICSI damage"),
        tr("Oocytes damaged, of those injected."),
        Stage.FERTILISATION,
        _vienna(0.1, 0.05),
        Attention.CLOSE,
    ),
    _more(
        "icsi_fertilisation",
        tr("ICSI fertilisation"),
        tr("2PN, of the oocytes injected. A mixed cycle counts only if each oocyte has its technique."),
        Stage.FERTILISATION,
        _vienna(0.65, 0.8),
        Attention.CLOSE,
    ),
    _more(
        "ivf_fertilisation",
        tr("IVF fertilisation"),
        tr("2PN, of the complexes inseminated. A mixed cycle counts only if each oocyte has its technique."),
        Stage.FERTILISATION,
        _vienna(0.6, 0.75),
        Attention.CLOSE,
    ),
    _more(
        "fertilisation",
        tr("Fertilisation, technique not stated"),
        tr("2PN, of the oocytes inseminated or else the mature ones, in cycles with no technique."),
        Stage.FERTILISATION,
        _UNPUBLISHED,
        Attention.CLOSE,
    ),
    _fewer("icsi_1pn", tr("1PN after ICSI"), tr("1PN, of the oocytes injected."), Stage.FERTILISATION, _vienna(0.03)),
    _fewer(
        "ivf_1pn", tr("1PN after IVF"), tr("1PN, of the complexes inseminated."), Stage.FERTILISATION, _vienna(0.05)
    ),
    _fewer(
        "ivf_polyspermy",
        tr("Polyspermy after IVF"),
        tr("3PN or more, of the complexes inseminated."),
        Stage.FERTILISATION,
        _vienna(0.06),
    ),
    _fewer(
        "failed_fertilisation",
        tr("Failed IVF fertilisation"),
        tr("IVF cycles with no 2PN, of all IVF cycles."),
        Stage.FERTILISATION,
        _vienna(0.05),
    ),
    _more("cleavage", tr("Cleavage##rate"), tr("Cleaved on day 2, of the 2PN."), Stage.CULTURE, _vienna(0.95, 0.99)),
    _more(
        "day2_development",
        tr("Day 2 development"),
        tr("With 4 cells on day 2, of the 2PN."),
        Stage.CULTURE,
        _vienna(0.5, 0.8),
    ),
    _more(
        "day3_development",
        tr("Day 3 development"),
        tr("With 8 cells on day 3, of the 2PN cultured to that day."),
        Stage.CULTURE,
        _vienna(0.45, 0.7),
    ),
    _more(
        "day5_blastocysts",
        tr("Blastocysts by day 5"),
        tr("Blastocysts on day 5, early ones included, of the 2PN cultured to that day."),
        Stage.CULTURE,
        _vienna(0.4, 0.6),
        Attention.CLOSE,
    ),
    _more(
        "good_blastocysts",
        tr("Good blastocysts"),
        tr("3BB or better on day 5, ASEBIR A or B, or the lab's own count, of the 2PN cultured to that day."),
        Stage.CULTURE,
        _vienna(0.3, 0.4),
    ),
    _more(
        "blastocysts",
        tr("Blastocysts, any day"),
        tr("Blastocysts on any day, of the 2PN cultured to day 5."),
        Stage.CULTURE,
        _UNPUBLISHED,
        Attention.CLOSE,
    ),
    _more(
        "usable_blastocysts",
        tr("Usable blastocysts"),
        tr("Blastocysts transferred, frozen or biopsied, of the 2PN cultured to day 5."),
        Stage.CULTURE,
        _UNPUBLISHED,
    ),
    _more(
        "biopsy_success",
        tr("Biopsy success"),
        tr("With a result, of the biopsies reported on. The reference population does not apply."),
        Stage.BIOPSY,
        _vienna(0.9, 0.95),
    ),
    _more(
        "euploidy",
        tr("Euploidy"),
        tr("Euploid, of the embryos with a PGT-A result. The reference population here includes PGT."),
        Stage.BIOPSY,
        _UNPUBLISHED,
    ),
    _more(
        "warming_survival",
        tr("Warming survival"),
        tr("Survived, of the blastocysts warmed. The reference population does not apply."),
        Stage.WARMING,
        _vienna(0.9, 0.99),
        Attention.CLOSE,
    ),
    _more(
        "implantation_cleavage",
        tr("Implantation, day 2 or 3"),
        tr("Sacs, of the embryos transferred on day 2 or 3."),
        Stage.TRANSFER,
        _vienna(0.25, 0.35),
        Attention.CLOSE,
    ),
    _more(
        "implantation_blastocyst",
        tr("Implantation, blastocysts"),
        tr("Sacs, of the blastocysts transferred."),
        Stage.TRANSFER,
        _vienna(0.35, 0.6),
        Attention.CLOSE,
    ),
    _more(
        "clinical_pregnancy",
        tr("Clinical pregnancy"),
        tr("Transfers with a sac, of all transfers."),
        Stage.TRANSFER,
        _UNPUBLISHED,
    ),
    _fewer(
        "miscarriage",
        tr("Miscarriage##rate"),
        tr("With no live birth, of the clinical pregnancies."),
        Stage.TRANSFER,
        _UNPUBLISHED,
    ),
    _more(
        "live_birth",
        tr("Live birth"),
        tr("Transfers with a live birth, of all transfers."),
        Stage.TRANSFER,
        _UNPUBLISHED,
    ),
    _more(
        "single_transfer",
        tr("Single transfers"),
        tr("Transfers of one embryo, of all transfers."),
        Stage.TRANSFER,
        _UNPUBLISHED,
        Attention.NONE,
    ),
    _fewer(
        "multiple_pregnancy",
        tr("Multiple pregnancy"),
        tr("With two sacs or more, of the clinical pregnancies."),
        Stage.TRANSFER,
        Limits(0.13, 0.075, MARIBOR),
        Attention.NONE,
    ),
)
INDICATORS = {each.name: each for each in _ALL}
# For each place on Today, the first of these that the lab records.
HEADLINES = (
    ("icsi_fertilisation", "ivf_fertilisation", "fertilisation", "maturity"),
    ("day5_blastocysts", "blastocysts", "usable_blastocysts", "day3_development", "day2_development"),
    ("warming_survival",),
    ("implantation_blastocyst", "implantation_cleavage", "clinical_pregnancy", "live_birth"),
)
