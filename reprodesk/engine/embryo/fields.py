"""The fields of the embryo study, in the order in which they are printed."""

from collections.abc import Mapping
from dataclasses import replace

from reprodesk.engine.embryo.gardner import spell_gardner
from reprodesk.engine.embryo.pgt import read_result
from reprodesk.engine.fields import Field, Kind, Role, Schema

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


def _cleavage(suffix: str, when: str) -> list[Field]:
    return [
        _count(f"cells{suffix}", f"Cells{when}", EMBRYO, 1, 32, "c", "cel", "cell", "cells", "celulas"),
        _number(f"fragmentation{suffix}", f"Fragmentation{when}", EMBRYO, 0, 100, "%"),
        _choice(f"symmetric{suffix}", f"Even cells{when}", EMBRYO, "symmetric"),
        _choice(f"multinucleation{suffix}", f"Multinucleation{when}", EMBRYO, "present"),
    ]


def _cleavage_day(day: int) -> list[Field]:
    return [
        *_cleavage(f"_d{day}", f", day {day}"),
        _choice(f"zona_d{day}", f"Zona, day {day}", EMBRYO, "normal"),
        _choice(f"vacuoles_d{day}", f"Vacuoles, day {day}", EMBRYO, "amount"),
    ]


_TIMINGS = {
    "tpnf": "pronuclear fading",
    **{f"t{cells}": f"{cells} cells" for cells in range(2, 10)},
    "tm": "morula",
    "tsb": "start of blastulation",
    "tb": "blastocyst",
}

_COMPOUND = "Such as 2417_3 or 2417-3.png. Split at its last separator."

_FIELDS = [
    Field("patient_id", "Patient ID", Kind.ID, CYCLE, Role.IDENTITY, note="A code, never a name."),
    Field("cycle_id", "Cycle ID", Kind.ID, CYCLE, Role.IDENTITY, note="Links a cycle to its embryos."),
    Field("transfer_id", "Transfer ID", Kind.ID, CYCLE, Role.IDENTITY, note="Needed where a cycle has several."),
    Field("embryo_id", "Embryo ID", Kind.ID, EMBRYO, Role.IDENTITY, note="Unique within its cycle."),
    Field("cycle_embryo_id", "Cycle and embryo ID in one", Kind.ID, EMBRYO, Role.IDENTITY, note=_COMPOUND),
    Field("patient_embryo_id", "Patient and embryo ID in one", Kind.ID, EMBRYO, Role.IDENTITY, note=_COMPOUND),
    Field("date", "Date", Kind.DATE, CYCLE, Role.IDENTITY),
    _number("age", "Age at retrieval", CYCLE, 14, 60, "years", YEARS),
    replace(
        _number("donor_age", "Donor age", CYCLE, 14, 60, "years", YEARS),
        note="Only for donated oocytes. The model then uses it as the age at retrieval.",
    ),
    _number("bmi", "BMI", CYCLE, 10, 80, "kg/m²"),
    _number("amh", "AMH", CYCLE, 0, 60, "ng/mL", {"µg/L": 1, "ug/L": 1, "pmol/L": 1 / 7.14}),
    _number("fsh", "Basal FSH", CYCLE, 0, 200, "IU/L", {"UI/L": 1, "mIU/mL": 1, "mUI/mL": 1, "U/L": 1}),
    _count("antral_follicles", "Antral follicles", CYCLE, 0, 150),
    _number("estradiol", "Estradiol", CYCLE, 0, 50_000, "pg/mL", {"ng/L": 1, "pmol/L": 1 / 3.671}),
    _number("progesterone", "Progesterone", CYCLE, 0, 200, "ng/mL", {"µg/L": 1, "nmol/L": 1 / 3.18}),
    _number("endometrium", "Endometrium", CYCLE, 2, 35, "mm", {"cm": 10}),
    replace(
        _number("infertility_duration", "Time infertile", CYCLE, 0, 360, units=YEARS | {"years": 1}),
        note="Years or months, as long as it is always the same.",
    ),
    Field("indication", "Indication", Kind.CATEGORY, CYCLE),
    _choice("previous_pregnancy", "Previous pregnancy", CYCLE, "yes_no"),
    _choice("previous_miscarriage", "Previous miscarriage", CYCLE, "yes_no"),
    _count("previous_cycles", "Previous cycles", CYCLE, 0, 40),
    Field("semen_quality", "Semen quality", Kind.CATEGORY, CYCLE),
    _number("motile_sperm", "Motile sperm recovered", CYCLE, 0, 2000, "million", {"M": 1, "millones": 1}),
    Field("protocol", "Stimulation protocol", Kind.CATEGORY, CYCLE),
    Field("stimulation", "Stimulation drugs", Kind.CATEGORY, CYCLE),
    _count("stimulation_days", "Days of stimulation", CYCLE, 0, 60, "d", "days", "dias"),
    _number("fsh_dose", "FSH dose", CYCLE, 0, 20_000, "IU", {"UI": 1, "U": 1}),
    _number("lh_dose", "LH dose", CYCLE, 0, 20_000, "IU", {"UI": 1, "U": 1}),
    _count("oocytes", "Oocytes retrieved", CYCLE, 0, 120),
    _count("mature_oocytes", "Mature oocytes", CYCLE, 0, 120),
    _count("embryos_obtained", "Embryos obtained", CYCLE, 0, 120),
    _number("fertilisation_rate", "Fertilisation rate", CYCLE, 0, 1, units={"%": 0.01}),
    _choice("frozen_transfer", "Frozen transfer", CYCLE, "yes_no"),
    _choice("asebir", "ASEBIR grade", EMBRYO, "asebir", note="The letter that the lab recorded."),
    replace(
        _count("day", "Day", EMBRYO, 1, 8, "d", "d+", "day", "dia", "+"),
        note="Day of development. May be given once for the cycle.",
    ),
    _choice("technique", "Technique", EMBRYO, "technique", note="May be given once for the cycle."),
    Field(
        "gardner",
        "Gardner grade",
        Kind.CATEGORY,
        EMBRYO,
        spell=spell_gardner,
        note="Such as 4AB, D5 4AB, 2 or morula. Split into expansion, ICM and TE.",
    ),
    _count("expansion", "Expansion", EMBRYO, 1, 6),
    _choice("icm", "Inner cell mass", EMBRYO, "blastocyst_letter"),
    _choice("te", "Trophectoderm", EMBRYO, "blastocyst_letter"),
    _choice("oocyte_vacuoles", "Oocyte vacuoles", EMBRYO, "amount"),
    _choice("oocyte_ser", "Oocyte SER clusters", EMBRYO, "present"),
    _choice("perivitelline_space", "Perivitelline space", EMBRYO, "space"),
    _choice("polar_body", "First polar body", EMBRYO, "normal"),
    _count("pronuclear_pattern", "Pronuclear pattern", EMBRYO, 0, 9, "pn"),
    _count("polar_bodies", "Polar bodies, day 1", EMBRYO, 0, 4),
    _choice("z_score", "Pronuclear Z score", EMBRYO, "z_score"),
    *_cleavage_day(2),
    *_cleavage_day(3),
    *(replace(field, note="Filed under day 2 or day 3, by the Day column.") for field in _cleavage("", "")),
    *(
        _number(name, f"Time to {event}", EMBRYO, 5, 200, "h", {"hours": 1, "hpi": 1, "horas": 1})
        for name, event in _TIMINGS.items()
    ),
    Field(
        "pgt",
        "PGT result",
        Kind.CATEGORY,
        EMBRYO,
        Role.USE,
        vocabulary="pgt",
        spell=read_result,
        note="Or a karyotype, such as 47,XY,+21. The sex is dropped.",
    ),
    _choice("pgt_m", "PGT-M result", EMBRYO, "pgt_m", Role.USE, "Combined with the PGT result; the worse counts."),
    _choice("status", "Status", EMBRYO, "status", Role.USE, "Where the embryo is now."),
    _choice("transferred", "Transferred", EMBRYO, "transferred", Role.USE, "Teaches the model."),
    replace(_count("n_transferred", "Embryos transferred", CYCLE, 0, 20), role=Role.USE),
    _choice("pregnant", "Pregnant", CYCLE, "pregnant", Role.OUTCOME, "Yes means that at least one implanted."),
    replace(
        _count("n_implanted", "Embryos implanted", CYCLE, 0, 20, "sac", "sacs", "saco", "sacos"),
        role=Role.OUTCOME,
        note="The number of sacs. Leave it blank until it is known.",
    ),
    replace(
        _number("success_rate", "Success rate", CYCLE, 0, 4, units={"%": 0.01}),
        role=Role.OUTCOME,
        note="Implanted divided by transferred, as 0.5 or 50%.",
    ),
    _choice("embryo_outcome", "This embryo implanted", EMBRYO, "pregnant", Role.OUTCOME, "Summed over the transfer."),
]

BARRING = {"pgt": ("aneuploid", "affected"), "status": ("transferred", "arrested", "discarded")}
FIELDS = {field.name: field for field in _FIELDS}
SCHEMA = Schema("embryo", FIELDS, {"cycle_feature": CYCLE, "embryo_feature": EMBRYO})

# Embryo fields that labs often record once for the whole cycle. They describe an embryo but do not grade it.
SHARED = ("day", "technique")
UNDATED = tuple(field.name for field in _cleavage("", ""))
CLEAVAGE = tuple(field.name for day in (2, 3) for field in _cleavage_day(day))
BLASTOCYST = ("expansion", "icm", "te")
