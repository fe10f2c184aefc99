"""The fields of the embryo study, in the order in which they are printed. Each says which level it belongs to."""

from collections.abc import Mapping
from dataclasses import replace

from reprodesk.engine.core.fields import Field, Kind, Role, Schema
from reprodesk.engine.core.language import tr
from reprodesk.engine.embryo.data.gardner import spell_gardner
from reprodesk.engine.embryo.data.notations import HCG_UNITS, spell_embryo_list, spell_hcg
from reprodesk.engine.embryo.data.pgt import read_pgt_m, read_result

RETRIEVAL, EMBRYO, TRANSFER = "retrieval", "embryo", "transfer"
YES, NO = "yes", "no"
YEARS = {"y": 1, "yr": 1, "yrs": 1, "year": 1, "anos": 1, "a": 1}
_ESTRADIOL_UNITS = {"ng/L": 1, "pmol/L": 1 / 3.671}
_PROGESTERONE_UNITS = {"µg/L": 1, "nmol/L": 1 / 3.18}
_EARLIEST_BIRTH_YEAR = 1930


def _number(
    name: str, label: str, level: str, low: float, high: float, unit: str = "", units: Mapping[str, float] | None = None
) -> Field:
    return Field(name, label, Kind.NUMBER, level, unit=unit, low=low, high=high, units=units or {})


def _count(name: str, label: str, level: str, low: int, high: int, *suffixes: str) -> Field:
    return Field(name, label, Kind.NUMBER, level, low=low, high=high, whole=True, units=dict.fromkeys(suffixes, 1))


def _choice(name: str, label: str, level: str, vocabulary: str, role: Role = Role.FEATURE, note: str = "") -> Field:
    return Field(name, label, Kind.CHOICE, level, role, vocabulary=vocabulary, note=note)


def _id(name: str, label: str, level: str, note: str = "") -> Field:
    return Field(name, label, Kind.ID, level, Role.IDENTITY, note=note)


def _date(name: str, label: str, level: str, note: str = "") -> Field:
    return Field(name, label, Kind.DATE, level, Role.IDENTITY, note=note)


def _for_the_record(field: Field) -> Field:
    return replace(field, role=Role.RECORD)


def _converted(field: Field, note: str) -> Field:
    """A way of writing that the import turns into other fields."""
    return replace(field, stored=False, note=note)


def _outcome_count(name: str, label: str, note: str, *suffixes: str) -> Field:
    return replace(_count(name, label, TRANSFER, 0, 20, *suffixes), role=Role.OUTCOME, note=note)


_LATEST_COUNTS = tr("The latest gives the grade and the day, and the others are kept.")
_COMPOUND = tr("Such as 2417_3 or 2417-3.png. Split at its last separator.")
_IDENTITIES = [
    _id("patient_id", tr("Patient ID"), RETRIEVAL, tr("A code, never a name.")),
    _id("cycle_id", tr("Cycle ID"), RETRIEVAL, tr("Names a retrieval, and links it to its embryos and transfers.")),
    _id("transfer_id", tr("Transfer ID"), TRANSFER, tr("Unique within its cycle.")),
    _id("embryo_id", tr("Embryo ID"), EMBRYO, tr("Unique within its cycle.")),
    _id("other_id", tr("Embryo's other ID"), EMBRYO, tr("What another system calls it. Later files may use either.")),
    _id("well", tr("Well"), EMBRYO, tr("Stands for the Embryo ID where there is none, or where only it matches.")),
    _converted(_id("cycle_embryo_id", tr("Cycle and embryo ID in one"), EMBRYO), _COMPOUND),
    _converted(_id("patient_embryo_id", tr("Patient and embryo ID in one"), EMBRYO), _COMPOUND),
    replace(
        _date("date", tr("Date"), RETRIEVAL, tr("Of the cycle, where the file does not say which day it is.")),
        at_transfer="transfer_date",
    ),
    _date("retrieval_date", tr("Retrieval date"), RETRIEVAL),
    _date("transfer_date", tr("Transfer date"), TRANSFER, tr("Beside an embryo, it says which transfer that was in.")),
    _converted(
        replace(_date("birth_date", tr("Date of birth"), RETRIEVAL), low=_EARLIEST_BIRTH_YEAR),
        tr("The patient's. It gives her age at retrieval, and is not stored."),
    ),
]

_BEFORE_THE_TRANSFER = [
    _number("age", tr("Age at retrieval"), RETRIEVAL, 14, 60, "years", YEARS),
    replace(
        _number("donor_age", tr("Donor age"), RETRIEVAL, 14, 60, "years", YEARS),
        note=tr("Only for donated oocytes. The model then uses it as the age at retrieval."),
    ),
    _choice(
        "donated", tr("Donated oocytes"), RETRIEVAL, "donated", note=tr("If so, the patient's own age is not used.")
    ),
    _number("bmi", tr("BMI"), RETRIEVAL, 10, 80, "kg/m²"),
    _number("amh", tr("AMH"), RETRIEVAL, 0, 60, "ng/mL", {"µg/L": 1, "ug/L": 1, "pmol/L": 1 / 7.14}),
    _number("fsh", tr("Basal FSH"), RETRIEVAL, 0, 200, "IU/L", {"UI/L": 1, "mIU/mL": 1, "mUI/mL": 1, "U/L": 1}),
    _count("antral_follicles", tr("Antral follicles"), RETRIEVAL, 0, 150),
    replace(
        _number("estradiol", tr("Estradiol at trigger"), RETRIEVAL, 0, 50_000, "pg/mL", _ESTRADIOL_UNITS),
        at_transfer="estradiol_transfer",
    ),
    replace(
        _number("progesterone", tr("Progesterone at trigger"), RETRIEVAL, 0, 200, "ng/mL", _PROGESTERONE_UNITS),
        at_transfer="progesterone_transfer",
    ),
    _number("estradiol_transfer", tr("Estradiol at transfer"), TRANSFER, 0, 50_000, "pg/mL", _ESTRADIOL_UNITS),
    _number("progesterone_transfer", tr("Progesterone at transfer"), TRANSFER, 0, 200, "ng/mL", _PROGESTERONE_UNITS),
    _number("endometrium", tr("Endometrium"), TRANSFER, 2, 35, "mm", {"cm": 10}),
    replace(
        _number("infertility_duration", tr("Time infertile"), RETRIEVAL, 0, 360, units=YEARS | {"years": 1}),
        note=tr("Years or months, as long as it is always the same."),
    ),
    Field("indication", tr("Indication"), Kind.CATEGORY, RETRIEVAL),
    _choice("previous_pregnancy", tr("Previous pregnancy"), RETRIEVAL, "yes_no"),
    _choice("previous_miscarriage", tr("Previous miscarriage"), RETRIEVAL, "yes_no"),
    _count("previous_cycles", tr("Previous cycles"), RETRIEVAL, 0, 40),
    Field("semen_quality", tr("Semen quality"), Kind.CATEGORY, RETRIEVAL),
    _number("motile_sperm", tr("Motile sperm recovered"), RETRIEVAL, 0, 2000, "million", {"M": 1, "millones": 1}),
    Field("protocol", tr("Stimulation protocol"), Kind.CATEGORY, RETRIEVAL, at_transfer="preparation"),
    Field("stimulation", tr("Stimulation drugs"), Kind.CATEGORY, RETRIEVAL),
    _count("stimulation_days", tr("Days of stimulation"), RETRIEVAL, 0, 60, "d", "days", "dias"),
    _number("fsh_dose", tr("FSH dose"), RETRIEVAL, 0, 20_000, "IU", {"UI": 1, "U": 1}),
    _number("lh_dose", tr("LH dose"), RETRIEVAL, 0, 20_000, "IU", {"UI": 1, "U": 1}),
    _count("oocytes", tr("Oocytes retrieved"), RETRIEVAL, 0, 120),
    _count("mature_oocytes", tr("Mature oocytes"), RETRIEVAL, 0, 120),
    replace(_count("embryos_obtained", tr("Embryos obtained"), RETRIEVAL, 0, 120), at_transfer="n_transferred"),
    _number("fertilisation_rate", tr("Fertilisation rate"), RETRIEVAL, 0, 1, units={"%": 0.01}),
    _choice("frozen_transfer", tr("Frozen transfer"), TRANSFER, "frozen_transfer"),
    Field("preparation", tr("Endometrial preparation"), Kind.CATEGORY, TRANSFER),
]

_IN_THE_LAB = [
    _count("inseminated", tr("Oocytes inseminated"), RETRIEVAL, 0, 120),
    _converted(
        _count("injected", tr("Oocytes injected"), RETRIEVAL, 0, 120),
        tr("Becomes part of Oocytes inseminated. Beside that column, it also gives the technique."),
    ),
    _count("damaged", tr("Oocytes damaged"), RETRIEVAL, 0, 120),
    _count("fertilised", tr("Fertilised, 2PN"), RETRIEVAL, 0, 120),
    _count("fertilised_1pn", tr("Fertilised, 1PN"), RETRIEVAL, 0, 120),
    _count("fertilised_3pn", tr("Fertilised, 3PN"), RETRIEVAL, 0, 120),
    _count("fertilised_any", tr("Fertilised, any pronuclei"), RETRIEVAL, 0, 120),
    _count("embryos_cleaved", tr("Embryos cleaved, day 2"), RETRIEVAL, 0, 120),
    _count("blastocysts", tr("Blastocysts"), RETRIEVAL, 0, 120),
    _count("day5_blastocysts", tr("Blastocysts by day 5"), RETRIEVAL, 0, 120),
    replace(
        _count("good_blastocysts", tr("Good blastocysts"), RETRIEVAL, 0, 120),
        note=tr("As the lab counts them. The published limits are for day 5."),
    ),
    _count("usable_blastocysts", tr("Usable blastocysts"), RETRIEVAL, 0, 120),
    _count("embryos_frozen", tr("Embryos frozen"), RETRIEVAL, 0, 120),
    _count("embryos_warmed", tr("Embryos warmed"), TRANSFER, 0, 120),
    _count("embryos_survived", tr("Embryos that survived warming"), TRANSFER, 0, 120),
    _choice("pgt_planned", tr("PGT cycle"), RETRIEVAL, "yes_no"),
    _choice("freeze_all", tr("Freeze-all"), RETRIEVAL, "yes_no"),
    Field("embryologist", tr("Embryologist"), Kind.ID, RETRIEVAL, at_transfer="transferred_by"),
    Field("incubator", tr("Incubator"), Kind.ID, RETRIEVAL),
    Field("media_lot", tr("Media lot"), Kind.ID, RETRIEVAL),
    Field("transferred_by", tr("Transferred by"), Kind.ID, TRANSFER),
]

ASEBIR_BY_DAY = {2: "asebir_d2", 3: "asebir_d3"}
GARDNER_BY_DAY = {5: "gardner_d5", 6: "gardner_d6", 7: "gardner_d7"}
_GARDNER_LABELS = (tr("Gardner grade, day 5"), tr("Gardner grade, day 6"), tr("Gardner grade, day 7"))
_EARLIER_LETTER = tr("Also the final letter, for an embryo that was not cultured further.")
_GRADES = [
    _choice("asebir", tr("ASEBIR grade"), EMBRYO, "asebir", note=tr("The letter that the lab recorded.")),
    _choice("asebir_d2", tr("ASEBIR grade, day 2"), EMBRYO, "asebir", note=_EARLIER_LETTER),
    _choice("asebir_d3", tr("ASEBIR grade, day 3"), EMBRYO, "asebir", note=_EARLIER_LETTER),
    replace(
        _count("day", tr("Day"), EMBRYO, 1, 8, "d", "d+", "day", "dia", "+"),
        shared=True,
        zero_means=tr("no day, as when nothing was transferred"),
        note=tr("Day of development. May be given once for the cycle."),
    ),
    replace(
        _choice("technique", tr("Technique"), EMBRYO, "technique", note=tr("May be given once for the cycle.")),
        shared=True,
    ),
    Field(
        "gardner",
        tr("Gardner grade"),
        Kind.CATEGORY,
        EMBRYO,
        spell=spell_gardner,
        note=tr("Such as 4AB, D5 4AB, BE AB, AB, 2 or morula. Split into expansion, ICM and TE."),
    ),
    *(
        Field(name, label, Kind.CATEGORY, EMBRYO, Role.RECORD, spell=spell_gardner, note=_LATEST_COUNTS)
        for name, label in zip(GARDNER_BY_DAY.values(), _GARDNER_LABELS, strict=True)
    ),
    _count("expansion", tr("Expansion"), EMBRYO, 1, 6),
    _choice("icm", tr("Inner cell mass"), EMBRYO, "blastocyst_letter"),
    _choice("te", tr("Trophectoderm"), EMBRYO, "blastocyst_letter"),
    _choice("lab_grade", tr("Lab's own grade"), EMBRYO, "lab_grade", note=tr("A scale of the lab's own, best first.")),
]

_OOCYTE_AND_ZYGOTE = [
    _choice("maturity", tr("Maturity"), EMBRYO, "maturity", Role.USE, tr("An immature oocyte is not an embryo.")),
    _choice("oocyte_vacuoles", tr("Oocyte vacuoles"), EMBRYO, "amount"),
    _choice("oocyte_ser", tr("Oocyte SER clusters"), EMBRYO, "present"),
    _choice("perivitelline_space", tr("Perivitelline space"), EMBRYO, "space"),
    _choice("polar_body", tr("First polar body"), EMBRYO, "normal"),
    _count("pronuclear_pattern", tr("Pronuclear pattern"), EMBRYO, 0, 9),
    _count("pronuclei", tr("Pronuclei"), EMBRYO, 0, 9, "pn"),
    _choice("fertilisation", tr("Fertilisation check"), EMBRYO, "fertilisation", Role.USE, tr("Gives the pronuclei.")),
    _count("polar_bodies", tr("Polar bodies, day 1"), EMBRYO, 0, 4),
    _choice("z_score", tr("Pronuclear Z score"), EMBRYO, "z_score"),
]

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


_CLEAVAGE = [*_cleavage_day(2), *_cleavage_day(3)]
_UNDATED = [_converted(field, tr("Filed under day 2 or day 3, by the Day column.")) for field in _cleavage("")]

_HOURS = {"hours": 1, "hpi": 1, "horas": 1}
_FIRST_TIMINGS = {"tpb2": tr("Time to second polar body"), "tpna": tr("Time to pronuclear appearance")}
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
    "tsc": tr("Time to start of compaction"),
    "tm": tr("Time to morula"),
    "tsb": tr("Time to start of blastulation"),
    "tb": tr("Time to blastocyst"),
    "teb": tr("Time to expanded blastocyst"),
    "thb": tr("Time to hatching"),
}


def _timing(name: str, label: str, low: float, high: float) -> Field:
    return replace(_number(name, label, EMBRYO, low, high, "h", _HOURS), zero_means=tr("not reached"))


_TIME_LAPSE = [
    _for_the_record(Field("slide", tr("Slide ID"), Kind.ID, EMBRYO, note=tr("The dish that holds the wells."))),
    *(_timing(name, label, 0.1, 60) for name, label in _FIRST_TIMINGS.items()),
    *(_timing(name, label, 5, 200) for name, label in _TIMINGS.items()),
    _number("kidscore", tr("KIDScore"), EMBRYO, 0, 10),
    replace(_number("idascore", tr("iDAScore"), EMBRYO, 0, 10), zero_means=tr("not scored")),
]

_OWN_WORDS = tr("Filled in from a result that says more, such as which chromosome.")
_PLACE_PARTS = [  # from the outside in
    _converted(Field(name, label, Kind.ID, EMBRYO, Role.RECORD), tr("Becomes part of Stored at."))
    for name, label in (
        ("tank", tr("Tank")),
        ("canister", tr("Canister")),
        ("goblet", tr("Goblet")),
        ("cane", tr("Cane")),
        ("visotube", tr("Visotube")),
        ("straw", tr("Straw")),
    )
]
_TESTS_AND_FATE = [
    _choice("biopsied", tr("Biopsied"), EMBRYO, "biopsied", Role.USE, tr("It is on hold until its result comes.")),
    _date("biopsy_date", tr("Biopsy date"), EMBRYO, tr("Also says that it was biopsied.")),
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
    _choice("mosaic_level", tr("Mosaic level"), EMBRYO, "mosaic_level", Role.USE, tr("May be part of the result.")),
    Field("pgt_words", tr("PGT result as reported"), Kind.ID, EMBRYO, Role.RECORD, note=_OWN_WORDS),
    Field(
        "pgt_m",
        tr("PGT-M result"),
        Kind.CATEGORY,
        EMBRYO,
        Role.USE,
        vocabulary="pgt_m",
        spell=read_pgt_m,
        note=tr("In a cycle that has any, only an unaffected embryo is proposed."),
    ),
    Field("pgt_m_words", tr("PGT-M result as reported"), Kind.ID, EMBRYO, Role.RECORD, note=_OWN_WORDS),
    _choice("pgt_m_planned", tr("PGT-M cycle"), RETRIEVAL, "pgt_m_cycle", Role.USE, tr("Or say so in the Indication.")),
    _choice("held", tr("On hold"), EMBRYO, "yes_no", Role.USE, tr("The lab's own word that it must wait.")),
    _choice("transferable", tr("Suitable for transfer"), EMBRYO, "yes_no", Role.USE, tr("If not, it is on hold.")),
    _choice("arrested", tr("Arrested"), EMBRYO, "yes_no", Role.USE, tr("May be written in place of a grade.")),
    _choice("status", tr("Status"), EMBRYO, "status", Role.USE, tr("Where the embryo is now.")),
    _for_the_record(Field("stored_at", tr("Stored at"), Kind.ID, EMBRYO, note=tr("Such as tank, canister and straw."))),
    *_PLACE_PARTS,
    _date("freezing_date", tr("Freezing date"), EMBRYO),
    _date("discard_date", tr("Discard date"), EMBRYO, tr("Also says that it was discarded.")),
    _date("warming_date", tr("Warming date"), EMBRYO),
    _date("booked_for", tr("Booked for transfer on"), EMBRYO, tr("Filled in from a transfer that is still to come.")),
    _choice("transferred", tr("Transferred"), EMBRYO, "transferred", Role.USE, tr("Teaches the model.")),
    replace(_count("n_transferred", tr("Embryos transferred"), TRANSFER, 0, 20), role=Role.USE),
    _converted(
        Field("embryo_ids", tr("IDs of the embryos"), Kind.CATEGORY, TRANSFER, Role.USE, spell=spell_embryo_list),
        tr("Those transferred, such as 1, 7. One of another cycle is written with that cycle's ID, as 2417-3."),
    ),
]

_OUTCOMES = [
    _choice("hcg_positive", tr("Positive hCG"), TRANSFER, "hcg_positive", Role.OUTCOME),
    Field(
        "hcg",
        tr("hCG"),
        Kind.CATEGORY,
        TRANSFER,
        Role.OUTCOME,
        units=HCG_UNITS,
        spell=spell_hcg,
        note=tr("A value in IU/L, a bound such as <5, or a word."),
    ),
    _choice(
        "pregnant", tr("Pregnant"), TRANSFER, "pregnant", Role.OUTCOME, tr("Yes means that at least one implanted.")
    ),
    _outcome_count(
        "n_implanted",
        tr("Embryos implanted"),
        tr("The number of sacs. Leave it blank until it is known."),
        *("sac", "sacs", "saco", "sacos"),
    ),
    _outcome_count("heartbeats", tr("Heartbeats"), tr("The number seen.")),
    _choice("heartbeat", tr("Heartbeat seen"), TRANSFER, "seen", Role.OUTCOME, tr("Where they are not counted.")),
    _outcome_count("live_births", tr("Live births"), tr("The number of babies.")),
    _choice("live_birth", tr("Live birth"), TRANSFER, "yes_no", Role.OUTCOME, tr("Where they are not counted.")),
    _choice("pregnancy_outcome", tr("Outcome in words"), TRANSFER, "pregnancy_outcome", Role.OUTCOME),
    _converted(
        replace(_number("success_rate", tr("Success rate"), TRANSFER, 0, 4, units={"%": 0.01}), role=Role.OUTCOME),
        tr("Implanted divided by transferred, as 0.5 or 50%."),
    ),
    _converted(
        _choice("embryo_outcome", tr("This embryo implanted"), EMBRYO, "pregnant", Role.OUTCOME),
        tr("Summed over the transfer."),
    ),
]

FIELDS = {
    field.name: field
    for field in (
        *_IDENTITIES,
        *_BEFORE_THE_TRANSFER,
        *map(_for_the_record, _IN_THE_LAB),
        *_GRADES,
        *_OOCYTE_AND_ZYGOTE,
        *_CLEAVAGE,
        *_UNDATED,
        *_TIME_LAPSE,
        *_TESTS_AND_FATE,
        *_OUTCOMES,
    )
}
SCHEMA = Schema("embryo", FIELDS, {"cycle_feature": RETRIEVAL, "embryo_feature": EMBRYO, "transfer_feature": TRANSFER})

PLACE_PARTS = tuple(field.name for field in _PLACE_PARTS)
UNDATED = tuple(field.name for field in _UNDATED)
CLEAVAGE = tuple(field.name for field in _CLEAVAGE)
TIMINGS = (*_FIRST_TIMINGS, *_TIMINGS)
BEFORE_CLEAVAGE = (*(field.name for field in _OOCYTE_AND_ZYGOTE), *_FIRST_TIMINGS, "tpnf")
BLASTOCYST = ("expansion", "icm", "te")
EGG_FREEZING = "egg freezing"  # as written
LOST_AT_WARMING = "lost at warming"  # as written
ENDED = ("arrested", "discarded", LOST_AT_WARMING)  # the statuses of an embryo that will never be transferred
