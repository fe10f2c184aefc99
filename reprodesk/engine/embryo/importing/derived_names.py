"""A user's own column must not have the name of one that is worked out for the model, which would take its place."""

from reprodesk.engine.core.language import tr
from reprodesk.engine.embryo.data.features import clashes_with_derived
from reprodesk.engine.sheets.problems import Problem
from reprodesk.engine.sheets.reading import Reading


def refuse_derived_names(reading: Reading) -> None:
    for typed in reading.used:
        for field in filter(clashes_with_derived, typed.features):
            message = tr(
                '{name}: "{header}" is the name of something that ReproDesk works out itself. Give the column another '
                "header, or ignore it.",
                name=typed.table.grid.name,
                header=typed.header(field.name),
            )
            reading.problems.append(Problem(message, typed.place(field.name, [])))
