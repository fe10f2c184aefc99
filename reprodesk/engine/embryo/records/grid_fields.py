"""Which fields the grid of one cycle offers for typing."""

from reprodesk.engine.core.fields import Field
from reprodesk.engine.embryo.data.fields import BLASTOCYST, CLEAVAGE, EMBRYO, FIELDS
from reprodesk.engine.embryo.data.record import Record
from reprodesk.engine.embryo.data.tables import column, holds
from reprodesk.engine.embryo.model.format_1 import HORMONES
from reprodesk.engine.embryo.model.trained import Model

_ALWAYS = ("patient_id", "age", "donor_age", "asebir", "day")
_WITHOUT_A_MODEL = ("gardner", "cells_d3", "fragmentation_d3")
# What excludes an embryo or holds it comes last: these always, and those where the cycle has them.
_GATES = ("pgt", "status", "pgt_m", "fertilisation")
_OTHER_GATES = ("pronuclei", "maturity", "arrested", "biopsied", "held", "transferable", "discard_date")


def grid_fields(model: Model | None, cycle: Record) -> tuple[list[Field], list[Field]]:
    """Of the cycle with its coming transfer, and of its embryos: what orders them, and what gates or identifies."""
    own_fields = model.own_fields if model else ()
    fields = FIELDS | {field.name: field for field in own_fields}
    grades = {name for name in (*CLEAVAGE, "lab_grade") if name in cycle.embryos}
    used = set(_ALWAYS)
    used.update(model.fields if model else [*_WITHOUT_A_MODEL, *grades])
    if used & set(BLASTOCYST) or column(cycle.embryos, "gardner").notna().any():
        used = used - set(BLASTOCYST) | {"gardner"}
    if model and not model.card.rung and cycle.done.any():  # a format-1 model takes a later transfer's own hormones
        used = {FIELDS[name].at_transfer if name in HORMONES else name for name in used}
    if "pgt_m_planned" in cycle.retrievals:
        used.add("pgt_m_planned")
    shown = [field for name, field in fields.items() if name in used]
    of_embryo = [field for field in shown if field.level == EMBRYO]
    of_cycle = [field for field in shown if field.level != EMBRYO]
    told_already = used | ({"pronuclei"} if "fertilisation" in cycle.embryos else set())
    gates = [*_GATES, *(name for name in _OTHER_GATES if name in cycle.embryos and name not in told_already)]
    if "stored_at" in cycle.embryos or holds(cycle.embryos, "status", "frozen").any():
        gates.append("stored_at")
    return of_cycle, [FIELDS["embryo_id"], *of_embryo, *(FIELDS[name] for name in gates)]
