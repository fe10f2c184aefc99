"""The imported record as a workspace keeps it."""

from reprodesk.engine.core.fields import own_field
from reprodesk.engine.embryo.data.record import TABLE_NAMES, Record
from reprodesk.engine.workspace.stored import Tables


def to_tables(record: Record) -> Tables:
    record = record.imported
    facts = {
        "own_fields": [[field.name, field.kind.value, field.level] for field in record.own_fields],
        "simulated": record.simulated,
        "numbered_by_row": record.numbered_by_row,
    }
    return Tables({name: record.by_level[level] for name, level in TABLE_NAMES.items()}, facts)


def from_tables(tables: Tables) -> Record:
    frames = tables.frames
    facts = tables.facts
    return Record(
        frames["retrievals"],
        frames["embryos"],
        frames["transfers"],
        tuple(own_field(*each) for each in facts["own_fields"]),
        facts["simulated"],
        facts["numbered_by_row"],
    )
