"""What every study refuses when newer files are joined to a workspace's data."""

from collections.abc import Iterable, Mapping

from reprodesk.engine.core.errors import Refusal
from reprodesk.engine.core.fields import Field
from reprodesk.engine.core.language import tr
from reprodesk.engine.core.text import loosely
from reprodesk.engine.study.interface import Data


def refuse_simulated_with_real(held: Data, new: Data) -> None:
    if held.simulated != new.simulated:
        raise Refusal(tr("Real data cannot be added to simulated data."))


def refuse_rows_without_ids(needed: str, *numbered_by_row: bool) -> None:
    """`needed` names the ID, such as "Sample ID". Each flag says whether one side's IDs were made from its rows."""
    if any(numbered_by_row):
        raise Refusal(tr("Rows without a {label} cannot be matched with those of another file.", label=needed))


def refuse_changed_own_columns(held: Mapping[str, Field], own_fields: Iterable[Field]) -> None:
    for field in own_fields:
        if held.get(field.name, field) != field:
            message = tr('"{name}" is not the same kind of column as the one already in the workspace.')
            raise Refusal(message.format(name=field.name))


def refuse_lost_zeros(label: str, held: Iterable[str], given: Iterable[str]) -> None:
    """Excel turns 00017 into 17 when a CSV passes through it. Taking that for a new ID would double the record."""
    held_ids = set(held)
    given_ids = set(given)
    spellings = {loosely(each): each for each in sorted(held_ids - given_ids)}
    alike = sorted(each for each in given_ids - held_ids if loosely(each) in spellings)
    if alike:
        raise Refusal(
            tr(
                'The {label} "{now}" in the file and "{was}" in the workspace differ only in capitals or leading '
                "zeros ({count:,} in all). Export the IDs as before.",
                label=label,
                now=alike[0],
                was=spellings[loosely(alike[0])],
                count=len(alike),
            )
        )
