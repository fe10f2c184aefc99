"""What a model that format 1 saved needs, so that it gives the figures that it gave then."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

import numpy as np

from reprodesk.engine.core.arrays import Flags
from reprodesk.engine.core.fields import Field, Role
from reprodesk.engine.embryo.data.features import CYCLE
from reprodesk.engine.embryo.data.fields import FIELDS, RETRIEVAL, YES
from reprodesk.engine.embryo.data.format_1 import at_each_transfer, model_plan_today, own_name_today
from reprodesk.engine.embryo.data.record import Record
from reprodesk.engine.embryo.data.tables import column, holds, picked

HORMONES = ("estradiol", "progesterone")


def in_todays_names(manifest: dict[str, Any]) -> dict[str, Any]:
    """A retrieval was called a cycle, and a user's own column may have a name that has since become a field's."""
    names = {name: own_name_today(name) for name, _, _ in manifest["own_fields"]}
    own = [[names[name], kind, RETRIEVAL if level == CYCLE else level] for name, kind, level in manifest["own_fields"]]
    card = manifest["card"]
    unused = {stage: [names.get(name, name) for name in fields] for stage, fields in card["unused"].items()}
    renamed = {"own_fields": own, "card": card | {"unused": unused}, "mapping": model_plan_today(manifest["mapping"])}
    for side in ("viability", "receptivity"):
        terms = [term | {"name": names.get(term["name"], term["name"])} for term in manifest[side]["terms"]]
        renamed[side] = manifest[side] | {"terms": terms}
    return manifest | renamed


def with_values_by_transfer(record: Record, features: Iterable[Field]) -> Record:
    """Format 1 took a retrieval's features from each transfer's own row, where a later one had no trigger hormones."""
    is_later = _follows_another(record)
    by_transfer = {}
    for field in features:
        if field.level != RETRIEVAL or field.name not in FIELDS:
            continue
        counterpart = at_each_transfer(field)
        if field.name in HORMONES or (counterpart.name in record.transfers and counterpart.role is Role.FEATURE):
            shared = picked(column(record.retrievals, field.name), record.retrieval_of_transfer)
            own = column(record.transfers, counterpart.name)
            later = own if field.name in HORMONES else own.fillna(shared)
            by_transfer[field.name] = later.where(is_later, shared.fillna(own))
    retrievals = record.retrievals.drop(columns=list(by_transfer), errors="ignore")
    return replace(record, retrievals=retrievals, transfers=record.transfers.assign(**by_transfer))


def _follows_another(record: Record) -> Flags:
    """A record as of one transfer has the earlier ones only as embryos that were transferred, and are in none."""
    gone = holds(record.embryos, "transferred", YES) & (record.transfer_of_embryo < 0)
    has_had_one = np.isin(record.retrieval_of_transfer, record.retrieval_of_embryo[gone])
    return has_had_one | record.transfers["cycle_id"].duplicated().to_numpy()
