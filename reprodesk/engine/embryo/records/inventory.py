"""What a lab's record holds, and what it lacks for a model or for the day's work."""

from reprodesk.engine.core.language import date_text, tr
from reprodesk.engine.core.text import counted
from reprodesk.engine.embryo.data.oocytes import is_embryo
from reprodesk.engine.embryo.data.record import Record
from reprodesk.engine.embryo.data.tables import any_recorded, column, holds
from reprodesk.engine.embryo.model.shortfalls import gaps_for_a_model
from reprodesk.engine.study.inventory import IMPORT_A_COLUMN, Count, Gap, Inventory


def inventory(record: Record) -> Inventory:
    return Inventory(_counts(record), [*gaps_for_a_model(record), *_other_gaps(record)])


def _counts(record: Record) -> list[Count]:
    patients = column(record.retrievals, "patient_id").nunique()
    transfers = int(record.done.sum())
    dates = record.transfer_dates[record.done].dropna()
    since = tr("since {date}", date=date_text(dates.min())) if len(dates) else ""
    return [
        Count(tr("Cycles"), len(record.retrievals), counted(patients, "patient") if patients else ""),
        Count(tr("Embryos"), int(is_embryo(record.embryos).sum())),
        Count(tr("Transfers"), transfers, since),
        Count(tr("Transfers with a known outcome"), len(record.with_outcome), tr("of {total:,}", total=transfers)),
    ]


def _other_gaps(record: Record) -> list[Gap]:
    found = []
    transfers = record.transfers[record.done]
    known = len(record.with_outcome)
    if known and (unknown := len(transfers) - known):
        found.append(
            Gap(
                tr("Transfers with no outcome yet: {count:,}", count=unknown),
                tr("The model cannot learn from them. They do not count as failures."),
                tr("Enter each outcome when it is known, or import a newer export."),
                matters_to_a_model=False,
            )
        )
    if known and not any_recorded(transfers, ["live_births", "live_birth", "pregnancy_outcome"]).any():
        cost = tr("The record cannot show how many transfers ended in a birth.")
        found.append(Gap(tr("No births"), cost, IMPORT_A_COLUMN, matters_to_a_model=False))
    if len(transfers) and record.transfer_dates[record.done].isna().all():
        cost = tr("Nothing can say when an outcome is due, or whether results have changed over time.")
        found.append(Gap(tr("No transfer dates"), cost, IMPORT_A_COLUMN, matters_to_a_model=False))
    in_store = holds(record.embryos, "status", "frozen") & (record.transfer_of_embryo < 0)
    if unplaced := int((in_store & ~any_recorded(record.embryos, ["stored_at"])).sum()):
        found.append(
            Gap(
                tr("Frozen embryos with no place in store: {count:,}", count=unplaced),
                tr("ReproDesk cannot show where the straw is."),
                tr('Import the cryostore list, with the Cycle ID, the Embryo ID and "Stored at".'),
                matters_to_a_model=False,
            )
        )
    return found
