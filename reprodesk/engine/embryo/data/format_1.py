"""What format 1's names for columns have become, in its workspaces, its models and its remembered import plans."""

import re
from typing import Any

from reprodesk.engine.core.fields import Field, Role, own_field
from reprodesk.engine.core.text import fold
from reprodesk.engine.embryo.data.fields import FIELDS, SCHEMA, TRANSFER, YES
from reprodesk.engine.sheets.headers import Recogniser
from reprodesk.engine.sheets.plan import IGNORE, words_key

# Among the answers of a plan that began in format 1, which let a BMI, say, differ between a cycle's transfers.
MAY_DIFFER = "differs-by-transfer"
NEVER_DIFFERED = ("age", "donor_age", "donated", "oocytes", "mature_oocytes", "embryos_obtained", "fertilisation_rate")
# In the order of its columns.
FORMER_FIELDS = (
    "patient_id", "cycle_id", "transfer_id", "embryo_id", "cycle_embryo_id", "patient_embryo_id", "date", "age",
    "donor_age", "donated", "bmi", "amh", "fsh", "antral_follicles", "estradiol", "progesterone", "endometrium",
    "infertility_duration", "indication", "previous_pregnancy", "previous_miscarriage", "previous_cycles",
    "semen_quality", "motile_sperm", "protocol", "stimulation", "stimulation_days", "fsh_dose", "lh_dose", "oocytes",
    "mature_oocytes", "embryos_obtained", "fertilisation_rate", "frozen_transfer", "asebir", "day", "technique",
    "gardner", "gardner_d5", "gardner_d6", "gardner_d7", "expansion", "icm", "te", "oocyte_vacuoles", "oocyte_ser",
    "perivitelline_space", "polar_body", "pronuclear_pattern", "pronuclei", "polar_bodies", "z_score", "cells_d2",
    "fragmentation_d2", "symmetric_d2", "multinucleation_d2", "zona_d2", "vacuoles_d2", "cells_d3",
    "fragmentation_d3", "symmetric_d3", "multinucleation_d3", "zona_d3", "vacuoles_d3", "cells", "fragmentation",
    "symmetric", "multinucleation", "tpnf", "t2", "t3", "t4", "t5", "t6", "t7", "t8", "t9", "tm", "tsb", "tb", "pgt",
    "pgt_m", "status", "transferred", "n_transferred", "pregnant", "n_implanted", "success_rate", "embryo_outcome",
)  # fmt: skip
# Today's fields whose headers format 1 read as another field.
_ONCE_READ_AS = {"asebir_d2": "asebir", "asebir_d3": "asebir", "retrieval_date": "date"}


def own_name_today(name: str) -> str:
    """A user's own column stays apart from a field that has since taken its name, and may mean something else."""
    return f"{name} (own)" if name in FIELDS else name  # as written


def at_each_transfer(field: Field) -> Field:
    """What holds the values of a retrieval's field where those differ between the retrieval's transfers."""
    if field.at_transfer:
        return FIELDS[field.at_transfer]
    return own_field(f"{field.name} (at transfer)", field.kind, TRANSFER)  # as written


def plan_today(saved: dict[str, Any]) -> dict[str, Any]:
    """A remembered plan that reads its files as they were read then. Later formats' have `by_layout`."""
    if not saved or "by_layout" in saved:
        return saved
    plan = {part: dict(saved.get(part, {})) for part in ("columns", "words", "answers", "own_kinds")}
    plan["answers"][MAY_DIFFER] = YES
    for key, (name, kind) in saved.get("own_kinds", {}).items():
        today = own_name_today(name)
        plan["own_kinds"][key] = [today, kind]
        plan["words"] = _renamed(plan["words"], words_key(key, name), words_key(key, today))
        plan["answers"] = _renamed(plan["answers"], _question_ending(name), _question_ending(today))
    plan["columns"] |= _former_meanings(saved)
    return saved | plan | {"by_layout": {}}


def model_plan_today(saved: dict[str, Any]) -> dict[str, Any]:
    """A column that the model never saw must not hold up its answers, unless it can exclude an embryo."""
    if not saved or "by_layout" in saved:
        return saved
    unseen = [key for key, fields in _recognised(saved).items() if fields and all(map(_is_new_and_idle, fields))]
    plan = plan_today(saved)
    return plan | {"columns": dict.fromkeys(unseen, IGNORE) | plan["columns"]}


def _is_new_and_idle(field: Field) -> bool:
    return field.name not in FORMER_FIELDS and field.role not in (Role.IDENTITY, Role.USE)


def _recognised(saved: dict[str, Any]) -> dict[str, list[Field]]:
    """For each column that was left to its header, the fields that the header can mean today."""
    recogniser = Recogniser(SCHEMA)
    unchosen = [key for key in saved.get("layout", ()) if key not in saved.get("columns", {})]
    return {key: list(recogniser.candidates(key)) for key in unchosen}


def _former_meanings(saved: dict[str, Any]) -> dict[str, str]:
    """Such as "Quality+2", which was the one ASEBIR letter unless another column was."""
    recognised = _recognised(saved)
    found = {}
    for former in set(_ONCE_READ_AS.values()) - set(saved.get("columns", {}).values()):
        rivals = [
            (key, field.name)
            for key, fields in recognised.items()
            for field in fields
            if _ONCE_READ_AS.get(field.name, field.name) == former
        ]
        if len(rivals) == 1 and rivals[0][1] != former:
            found[rivals[0][0]] = former
    return found


def _question_ending(name: str) -> str:
    """Of the key of a question about a column's numbers."""
    return "-" + re.sub(r"[^a-z0-9_]+", "_", fold(name))


def _renamed(by_key: dict[str, Any], ending: str, new_ending: str) -> dict[str, Any]:
    return {
        key.removesuffix(ending) + new_ending if key.endswith(ending) else key: value for key, value in by_key.items()
    }
