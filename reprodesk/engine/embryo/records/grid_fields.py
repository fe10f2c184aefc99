"""Which fields the grid of one cycle offers for typing."""

from reprodesk.engine.core.fields import Field
from reprodesk.engine.embryo.data.fields import BLASTOCYST, EMBRYO, FIELDS
from reprodesk.engine.embryo.data.record import Record
from reprodesk.engine.embryo.data.tables import column
from reprodesk.engine.embryo.model.format_1 import HORMONES
from reprodesk.engine.embryo.model.trained import Model


def grid_fields(model: Model, cycle: Record) -> tuple[list[Field], list[Field]]:
    """Of the cycle with its coming transfer, and of its embryos: what the model uses, and what gates or identifies."""
    fields = FIELDS | {field.name: field for field in model.own_fields}
    used = set(model.fields) | {"patient_id", "age", "donor_age", "asebir", "day"}
    if used & set(BLASTOCYST) or column(cycle.embryos, "gardner").notna().any():
        used = used - set(BLASTOCYST) | {"gardner"}
    if not model.card.rung and cycle.done.any():  # a format-1 model takes a later transfer's own hormones
        used = {FIELDS[name].at_transfer if name in HORMONES else name for name in used}
    shown = [field for name, field in fields.items() if name in used]
    of_embryo = [field for field in shown if field.level == EMBRYO]
    of_cycle = [field for field in shown if field.level != EMBRYO]
    return of_cycle, [FIELDS["embryo_id"], *of_embryo, FIELDS["pgt"], FIELDS["status"]]
