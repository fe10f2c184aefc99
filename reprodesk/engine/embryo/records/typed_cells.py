"""What typing in a cycle changes, as lines for the edit log. Either all of an entry is taken, or none of it."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import count

from reprodesk.engine.core.errors import Refusal
from reprodesk.engine.core.fields import Field, Role
from reprodesk.engine.core.language import tr
from reprodesk.engine.embryo.data.fields import BLASTOCYST, EMBRYO, FIELDS, RETRIEVAL, TRANSFER
from reprodesk.engine.embryo.data.record import MOST_EMBRYOS, Record
from reprodesk.engine.embryo.data.tables import IN_TRANSFER, KEY, Row, rows_of
from reprodesk.engine.embryo.ranking.search import CycleIndex
from reprodesk.engine.embryo.records.cell_reading import read_cell, read_embryo_id, read_parts
from reprodesk.engine.embryo.records.edits import as_logged, cycle_with_edits
from reprodesk.engine.embryo.records.typed_index import OF_RETRIEVAL, index_of, level_and_key, record_name
from reprodesk.engine.embryo.records.typed_outcomes import meaning_of_hcg, refuse_contradiction
from reprodesk.engine.study.update_guards import refuse_changed_own_columns
from reprodesk.engine.workspace.edit_log import Change, EditLog, signed

EmbryoCells = tuple[str | None, Mapping[Field, str]]  # of the embryo with that ID or, with None, of a new one
# These say which record a row is, or which transfer it is in, so that no cell can be typed over to change them.
NOT_TYPED = ("cycle_id", "embryo_id", "transferred", "n_transferred")
_ONE_GRADE = ("gardner", *BLASTOCYST)
# One cell fills all the fields of a group, so they are taken back together.
_TYPED_TOGETHER = (
    _ONE_GRADE,
    ("pgt", "mosaic_level", "pgt_words"),
    ("pgt_m", "pgt_m_words"),
    ("fertilisation", "pronuclei"),
    ("hcg", "hcg_positive"),
)


def new_cycle(cycle_id: str, patient_id: str, known: CycleIndex | None, log: EditLog) -> tuple[str, list[Change]]:
    """Its ID as it will be stored, and the changes that make it."""
    name = read_cell(FIELDS["cycle_id"], cycle_id)
    if name is None:
        raise Refusal(tr("Give the cycle an ID."))
    if alike := known and known.lookalike(name):
        raise Refusal(tr('There is already a cycle "{alike}". Find it, and edit its grades.', alike=alike))
    record = index_of(log).new_record(RETRIEVAL)
    changes = [Change(record, "cycle_id", name)]
    if patient := read_cell(FIELDS["patient_id"], patient_id):
        changes.append(Change(record, "patient_id", patient))
    return name, changes


class CycleEditor:
    """One cycle as it stands, and the changes that would edit its cells. It stores nothing itself.

    A `record` is the log's name for the retrieval, an embryo or a transfer, such as "embryo 17".
    """

    def __init__(self, cycle: Record, log: EditLog) -> None:
        self.cycle = cycle
        self.log = log
        self.index = index_of(log)
        self.rows = _by_record(cycle)  # as they are now
        self.in_file = _by_record(cycle.imported)
        self.retrieval = record_name(RETRIEVAL, cycle.retrievals[KEY][0])
        self.embryos = {  # their records, by their IDs
            name: record_name(EMBRYO, key)
            for key, name in zip(cycle.embryos[KEY], cycle.embryos["embryo_id"], strict=True)
        }

    @property
    def coming_transfer(self) -> str | None:
        """The one that is still to be decided, if anything is known of it."""
        cycle = self.cycle
        waits = len(cycle.done) > 0 and not cycle.done[-1] and not cycle.outcomes.begun[-1]
        return record_name(TRANSFER, cycle.transfers[KEY].iloc[-1]) if waits else None

    def coming_or_new(self) -> tuple[str, list[Change]]:
        """The next transfer, and the changes that make it if there is none yet."""
        if record := self.coming_transfer:
            return record, []
        record = self.index.new_record(TRANSFER)
        return record, [Change(record, OF_RETRIEVAL, self.retrieval)]

    def record_for(self, field: Field, embryo_id: str | None = None) -> str | None:
        """Behind a cell of the grid."""
        if field.level == EMBRYO:
            return self.embryos.get(embryo_id or "")
        return self.retrieval if field.level == RETRIEVAL else self.coming_transfer

    def after(self, changes: Sequence[Change]) -> Record:
        """The cycle as the changes would leave it."""
        log = self.log.extended(signed(changes, "", ""))
        return cycle_with_edits(self.cycle.imported, log, self.cycle.cycle_ids[0])

    def cycle_cells(self, cells: Mapping[Field, str]) -> list[Change]:
        """A transfer's fields are those of the one to come."""
        changes = self.type_in(self.retrieval, _at_level(cells, RETRIEVAL))
        transfer, making = self.coming_or_new()
        if of_transfer := self.type_in(transfer, _at_level(cells, TRANSFER)):
            changes += making + of_transfer
        return changes

    def embryo_cells(self, rows: Sequence[EmbryoCells]) -> list[Change]:
        """A new embryo with no ID gets the next number."""
        changes: list[Change] = []
        seen: set[str] = set()
        made = 0
        highest = max((int(each) for each in self.embryos if each.isdecimal()), default=0)
        free_numbers = (each for each in map(str, count(highest + 1)) if each not in seen)
        for embryo_id, cells in rows:
            name = self._id_for(embryo_id, cells) or next(free_numbers)
            if name in seen:
                raise Refusal(tr("Embryo #{embryo_id} is there twice.", embryo_id=name))
            seen.add(name)
            if (record := self.embryos.get(name)) is None:
                record = self.index.new_record(EMBRYO, made)
                changes += [Change(record, OF_RETRIEVAL, self.retrieval), Change(record, "embryo_id", name)]
                made += 1
            others = {field: text for field, text in cells.items() if field.name != "embryo_id"}
            changes += self.type_in(record, others, f"{tr('Embryo')} #{name}: ")
        if len(self.embryos) + made > MOST_EMBRYOS:
            raise Refusal(tr("A cycle can have at most {most} embryos.", most=MOST_EMBRYOS))
        return changes

    def _id_for(self, embryo_id: str | None, cells: Mapping[Field, str]) -> str | None:
        typed_id = read_embryo_id(cells.get(FIELDS["embryo_id"], ""))
        if embryo_id is None and typed_id in self.embryos:
            raise Refusal(tr("There is already an embryo #{typed_id} in this cycle.", typed_id=typed_id))
        if embryo_id is not None and typed_id not in (None, embryo_id):
            raise Refusal(
                tr("That row is embryo #{embryo_id}, not #{typed_id}.", embryo_id=embryo_id, typed_id=typed_id)
            )
        return embryo_id or typed_id

    def type_in(self, record: str, cells: Mapping[Field, str], where: str = "") -> list[Change]:
        """Reads and checks the texts typed for one record. `where` opens any message about them."""
        refuse_changed_own_columns(self.cycle.imported.fields, cells)
        row = self.rows.get(record, {})
        values: Row = {}
        for field, text in cells.items():
            values |= read_parts(field, text, row | values, where)
        if values.get("hcg") and "hcg_positive" not in values:
            values["hcg_positive"] = meaning_of_hcg(values["hcg"], row)
        if IN_TRANSFER in row and values.get("status") not in (None, "transferred"):
            message = tr("Embryo #{embryo_id} was transferred. If it was not, withdraw that decision.")
            raise Refusal(message.format(embryo_id=row["embryo_id"]))
        changes = self.set_values(record, values)
        if any(field.role is Role.OUTCOME for field in cells):
            if not row.get("n_transferred"):
                raise Refusal(tr("No embryo was transferred there, so it can have no outcome."))
            transfers = self.after(changes).transfers
            refuse_contradiction(transfers[transfers[KEY] == level_and_key(record)[1]], values)
        return changes

    def set_values(self, record: str, values: Row) -> list[Change]:
        """What only repeats the file takes the entry back, so that the file's later word is heard."""
        typed = self.log.standing.get(record, {})
        differing = {name for name, value in values.items() if value != self._value_in_file(record, name)}
        if differing & set(_ONE_GRADE):  # or a later file could change one part of a grade that was typed whole
            differing |= set(_ONE_GRADE)
        changes = []
        for name, value in values.items():
            if name not in differing:
                changes += self.taken_back(record, [name])
            elif name not in typed or value != as_logged(self.rows.get(record, {}), name):
                changes.append(Change(record, name, value, self._value_in_file(record, name)))
        return changes

    def _value_in_file(self, record: str, name: str) -> object:
        return as_logged(self.in_file.get(record, {}), name)

    def typed_over(self) -> dict[str, list[str]]:
        """By record, the fields in which an entry differs from a value in the imported file."""
        found: dict[str, list[str]] = {}
        for record in self.in_file:
            for name, edit in self.log.standing.get(record, {}).items():
                if self._value_in_file(record, name) not in (None, edit.value):
                    found.setdefault(record, []).append(name)
        return found

    def use_the_files_values(self) -> list[Change]:
        return [change for record, names in self.typed_over().items() for change in self.take_back(record, names)]

    def take_back(self, record: str, names: Sequence[str]) -> list[Change]:
        """Those cells, and the others that were filled with them."""
        cells = set(names)
        cells.update(*(group for group in _TYPED_TOGETHER if set(group) & set(names)))
        return self.taken_back(record, cells)

    def taken_back(self, record: str, names: Iterable[str] | None = None) -> list[Change]:
        """Cancels just those entries of a record, or all."""
        typed = self.log.standing.get(record, {})
        wanted = set(typed if names is None else names)
        return [
            Change(record, name, in_file=self._value_in_file(record, name), takes_back=True)
            for name in typed
            if name in wanted
        ]


def _by_record(cycle: Record) -> dict[str, Row]:
    return {record_name(level, row[KEY]): row for level, table in cycle.by_level.items() for row in rows_of(table)}


def _at_level(cells: Mapping[Field, str], level: str) -> dict[Field, str]:
    return {field: text for field, text in cells.items() if field.level == level}
