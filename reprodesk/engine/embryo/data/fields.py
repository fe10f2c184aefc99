"""The fields of the embryo study, in the order in which they are printed."""

from collections.abc import Mapping
from dataclasses import replace

from reprodesk.engine.core.fields import Field, Kind, Role, Schema
from reprodesk.engine.core.language import tr
from reprodesk.engine.embryo.data.gardner import spell_gardner
from reprodesk.engine.embryo.data.pgt import read_result

CYCLE, EMBRYO = "cycle", "embryo"
YES, NO = "yes", "no"
YEARS = {"y": 1, "yr": 1, "yrs": 1, "year": 1, "anos": 1, "a": 1}


def _number(
    name: str, label: str, level: str, low: float, high: float, unit: str = "", units: Mapping[str, float] | None = None
) -> Field:
    return Field(name, label, Kind.NUMBER, level, unit=unit, low=low, high=high, units=units or {})


def _count(name: str, label: str, level: str, low: int, high: int, *suffixes: str) -> Field:
    return Field(name, label, Kind.NUMBER, level, low=low, high=high, whole=True, units=dict.fromkeys(suffixes, 1))


def _choice(name: str, label: str, level: str, vocabulary: str, role: Role = Role.FEATURE, note: str = "") -> Field:
    return Field(name, label, Kind.CHOICE, level, role, vocabulary=vocabulary, note=note)


# Each label is a text of its own, so that a header can be recognised in any language.
_CLEAVAGE_LABELS = {
    "": (tr("Cell count"), tr("Fragmentation"), tr("Symmetry"), tr("Multinucleation")),
    "_d2": (tr("Cells, day 2"), tr("Fragmentation, day 2"), tr("Symmetry, day 2"), tr("Multinucleation, day 2")),
    "_d3": (tr("Cells, day 3"), tr("Fragmentation, day 3"), tr("Symmetry, day 3"), tr("Multinucleation, day 3")),
}


def _cleavage(suffix: str) -> list[Field]:
    cells, fragmentation, symmetric, multinucleation = _CLEAVAGE_LABELS[suffix]
    return [
        _count(f"cells{suffix}", cells, EMBRYO, 1, 32, "c", "cel", "cell", "cells", "celulas"),
        _number(f"fragmentation{suffix}", fragmentation, EMBRYO, 0, 100, "%"),
        _choice(f"symmetric{suffix}", symmetric, EMBRYO, "symmetric"),
        _choice(f"multinucleation{suffix}", multinucleation, EMBRYO, "present"),
    ]


def _cleavage_day(day: int) -> list[Field]:
    return [
        *_cleavage(f"_d{day}"),
        _choice(f"zona_d{day}", tr("Zona, day 2") if day == 2 else tr("Zona, day 3"), EMBRYO, "normal"),
        _choice(f"vacuoles_d{day}", tr("Vacuoles, day 2") if day == 2 else tr("Vacuoles, day 3"), EMBRYO, "amount"),
    ]


_TIMINGS = {
    "tpnf": tr("Time to pronuclear fading"),
    "t2": tr("Time to 2 cells"),
    "t3": tr("Time to 3 cells"),
    "t4": tr("Time to 4 cells"),
    "t5": tr("Time to 5 cells"),
    "t6": tr("Time to 6 cells"),
    "t7": tr("Time to 7 cells"),
    "t8": tr("Time to 8 cells"),
    "t9": tr("Time to 9 cells"),
    "tm": tr("Time to morula"),
    "tsb": tr("Time to start of blastulation"),
    "tb": tr("Time to blastocyst"),
}

GARDNER_BY_DAY = {day: f"gardner_d{day}" for day in (5, 6, 7)}
_GARDNER_LABELS = (tr("Gardner grade, day 5"), tr("Gardner grade, day 6"), tr("Gardner grade, day 7"))
_COMPOUND = tr("Such as 2417_3 or 2417-3.png. Split at its last separator.")

_FIELDS = [
    Field("patient_id", tr("Patient ID"), Kind.ID, CYCLE, Role.IDENTITY, note=tr("A code, never a name.")),
    Field("cycle_id", tr("Cycle ID"), Kind.ID, CYCLE, Role.IDENTITY, note=tr("Links a cycle to its embryos.")),
    Field(
        "transfer_id", tr("Transfer ID"), Kind.ID, CYCLE, Role.IDENTITY, note=tr("Needed where a cycle has several.")
    ),
    Field("embryo_id", tr("Embryo ID"), Kind.ID, EMBRYO, Role.IDENTITY, note=tr("Unique within its cycle.")),
    Field("cycle_embryo_id", tr("Cycle and embryo ID in one"), Kind.ID, EMBRYO, Role.IDENTITY, note=_COMPOUND),
    Field("patient_embryo_id", tr("Patient and embryo ID in one"), Kind.ID, EMBRYO, Role.IDENTITY, note=_COMPOUND),
    Field("date", tr("Date"), Kind.DATE, CYCLE, Role.IDENTITY),
    _number("age", tr("Age at retrieval"), CYCLE, 14, 60, "years", YEARS),
    replace(
        _number("donor_age", tr("Donor age"), CYCLE, 14, 60, "years", YEARS),
        note=tr("Only for donated oocytes. The model then uses it as the age at retrieval."),
    ),
    _choice("donated", tr("Donated oocytes"), CYCLE, "donated", note=tr("If so, the patient's own age is not used.")),
    _number("bmi", tr("BMI"), CYCLE, 10, 80, "kg/m²"),
    _number("amh", tr("AMH"), CYCLE, 0, 60, "ng/mL", {"µg/L": 1, "ug/L": 1, "pmol/L": 1 / 7.14}),
    _number("fsh", tr("Basal FSH"), CYCLE, 0, 200, "IU/L", {"UI/L": 1, "mIU/mL": 1, "mUI/mL": 1, "U/L": 1}),
    _count("antral_follicles", tr("Antral follicles"), CYCLE, 0, 150),
    _number("estradiol", tr("Estradiol"), CYCLE, 0, 50_000, "pg/mL", {"ng/L": 1, "pmol/L": 1 / 3.671}),
    _number("progesterone", tr("Progesterone"), CYCLE, 0, 200, "ng/mL", {"µg/L": 1, "nmol/L": 1 / 3.18}),
    _number("endometrium", tr("Endometrium"), CYCLE, 2, 35, "mm", {"cm": 10}),
    replace(
        _number("infertility_duration", tr("Time infertile"), CYCLE, 0, 360, units=YEARS | {"years": 1}),
        note=tr("Years or months, as long as it is always the same."),
    ),
    Field("indication", tr("Indication"), Kind.CATEGORY, CYCLE),
    _choice("previous_pregnancy", tr("Previous pregnancy"), CYCLE, "yes_no"),
    _choice("previous_miscarriage", tr("Previous miscarriage"), CYCLE, "yes_no"),
    _count("previous_cycles", tr("Previous cycles"), CYCLE, 0, 40),
    Field("semen_quality", tr("Semen quality"), Kind.CATEGORY, CYCLE),
    _number("motile_sperm", tr("Motile sperm recovered"), CYCLE, 0, 2000, "million", {"M": 1, "millones": 1}),
    Field("protocol", tr("Stimulation protocol"), Kind.CATEGORY, CYCLE),
    Field("stimulation", tr("Stimulation drugs"), Kind.CATEGORY, CYCLE),
    _count("stimulation_days", tr("Days of stimulation"), CYCLE, 0, 60, "d", "days", "dias"),
    _number("fsh_dose", tr("FSH dose"), CYCLE, 0, 20_000, "IU", {"UI": 1, "U": 1}),
    _number("lh_dose", tr("LH dose"), CYCLE, 0, 20_000, "IU", {"UI": 1, "U": 1}),
    _count("oocytes", tr("Oocytes retrieved"), CYCLE, 0, 120),
    _count("mature_oocytes", tr("Mature oocytes"), CYCLE, 0, 120),
    _count("embryos_obtained", tr("Embryos obtained"), CYCLE, 0, 120),
    _number("fertilisation_rate", tr("Fertilisation rate"), CYCLE, 0, 1, units={"%": 0.01}),
    _choice("frozen_transfer", tr("Frozen transfer"), CYCLE, "yes_no"),
    _choice("asebir", tr("ASEBIR grade"), EMBRYO, "asebir", note=tr("The letter that the lab recorded.")),
    replace(
        _count("day", tr("Day"), EMBRYO, 1, 8, "d", "d+", "day", "dia", "+"),
        note=tr("Day of development. May be given once for the cycle."),
    ),
    _choice("technique", tr("Technique"), EMBRYO, "technique", note=tr("May be given once for the cycle.")),
    Field(
        "gardner",
        tr("Gardner grade"),
        Kind.CATEGORY,
        EMBRYO,
        spell=spell_gardner,
        note=tr("Such as 4AB, D5 4AB, 2 or morula. Split into expansion, ICM and TE."),
    ),
    *(
        Field(
            name, label, Kind.CATEGORY, EMBRYO, spell=spell_gardner, note=tr("The latest gives the grade and the day.")
        )
        for name, label in zip(GARDNER_BY_DAY.values(), _GARDNER_LABELS, strict=True)
    ),
    _count("expansion", tr("Expansion"), EMBRYO, 1, 6),
    _choice("icm", tr("Inner cell mass"), EMBRYO, "blastocyst_letter"),
    _choice("te", tr("Trophectoderm"), EMBRYO, "blastocyst_letter"),
    _choice("oocyte_vacuoles", tr("Oocyte vacuoles"), EMBRYO, "amount"),
    _choice("oocyte_ser", tr("Oocyte SER clusters"), EMBRYO, "present"),
    _choice("perivitelline_space", tr("Perivitelline space"), EMBRYO, "space"),
    _choice("polar_body", tr("First polar body"), EMBRYO, "normal"),
    _count("pronuclear_pattern", tr("Pronuclear pattern"), EMBRYO, 0, 9),
    _count("pronuclei", tr("Pronuclei"), EMBRYO, 0, 9, "pn"),
    _count("polar_bodies", tr("Polar bodies, day 1"), EMBRYO, 0, 4),
    _choice("z_score", tr("Pronuclear Z score"), EMBRYO, "z_score"),
    *_cleavage_day(2),
    *_cleavage_day(3),
    *(replace(field, note=tr("Filed under day 2 or day 3, by the Day column.")) for field in _cleavage("")),
    *(
        _number(name, label, EMBRYO, 5, 200, "h", {"hours": 1, "hpi": 1, "horas": 1})
        for name, label in _TIMINGS.items()
    ),
    Field(
        "pgt",
        tr("PGT result"),
        Kind.CATEGORY,
        EMBRYO,
        Role.USE,
        vocabulary="pgt",
        spell=read_result,
        note=tr("Or a karyotype, such as 47,XY,+21. The sex is dropped."),
    ),
    _choice(
        "pgt_m", tr("PGT-M result"), EMBRYO, "pgt_m", Role.USE, tr("Combined with the PGT result; the worse counts.")
    ),
    _choice("status", tr("Status"), EMBRYO, "status", Role.USE, tr("Where the embryo is now.")),
    _choice("transferred", tr("Transferred"), EMBRYO, "transferred", Role.USE, tr("Teaches the model.")),
    replace(_count("n_transferred", tr("Embryos transferred"), CYCLE, 0, 20), role=Role.USE),
    _choice("pregnant", tr("Pregnant"), CYCLE, "pregnant", Role.OUTCOME, tr("Yes means that at least one implanted.")),
    replace(
        _count("n_implanted", tr("Embryos implanted"), CYCLE, 0, 20, "sac", "sacs", "saco", "sacos"),
        role=Role.OUTCOME,
        note=tr("The number of sacs. Leave it blank until it is known."),
    ),
    replace(
        _number("success_rate", tr("Success rate"), CYCLE, 0, 4, units={"%": 0.01}),
        role=Role.OUTCOME,
        note=tr("Implanted divided by transferred, as 0.5 or 50%."),
    ),
    _choice(
        "embryo_outcome", tr("This embryo implanted"), EMBRYO, "pregnant", Role.OUTCOME, tr("Summed over the transfer.")
    ),
]

EXCLUDING = {"pgt": ("aneuploid", "affected"), "status": ("transferred", "arrested", "discarded")}
FIELDS = {field.name: field for field in _FIELDS}
SCHEMA = Schema("embryo", FIELDS, {"cycle_feature": CYCLE, "embryo_feature": EMBRYO})

# Embryo fields that labs often record once for the whole cycle. They describe an embryo but do not grade it.
SHARED = ("day", "technique")
UNDATED = tuple(field.name for field in _cleavage(""))
CLEAVAGE = tuple(field.name for day in (2, 3) for field in _cleavage_day(day))
BLASTOCYST = ("expansion", "icm", "te")
