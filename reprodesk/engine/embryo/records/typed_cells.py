"""What typing in a cycle changes, as lines for the edit log. Either all of an entry is taken, or none of it."""

from collections.abc import Mapping, Sequence
from itertools import count
from typing import Any

from reprodesk.engine.core.errors import Refusal
from reprodesk.engine.core.fields import Field, Role
from reprodesk.engine.core.language import tr
from reprodesk.engine.core.text import listed
from reprodesk.engine.embryo.data.fields import BLASTOCYST, EMBRYO, EXCLUDING, FIELDS, NO, RETRIEVAL, TRANSFER, YES
from reprodesk.engine.embryo.data.notations import hcg_is_positive
from reprodesk.engine.embryo.data.outcomes import LADDER, Outcomes
from reprodesk.engine.embryo.data.record import MOST_EMBRYOS, Record
from reprodesk.engine.embryo.data.tables import IN_TRANSFER, KEY, Row, column, rows_of
from reprodesk.engine.embryo.model.trained import Model
from reprodesk.engine.embryo.ranking.caveats import tag
from reprodesk.engine.embryo.ranking.eligibility import reason_excluded
from reprodesk.engine.embryo.ranking.search import CycleIndex
from reprodesk.engine.embryo.records.cell_reading import read_cell, read_parts
from reprodesk.engine.embryo.records.edits import as_logged, cycle_with_edits
from reprodesk.engine.embryo.records.typed_index import OF_RETRIEVAL, SAME_AS, index_of, level_and_key, record_name
from reprodesk.engine.study.update_guards import refuse_changed_own_columns
from reprodesk.engine.workspace.edit_log import Change, EditLog, signed

EmbryoCells = tuple[str | None, Mapping[Field, str]]  # of the embryo with that ID or, with None, of a new one
# These say which record a row is, or which transfer it is in, so that no cell can be typed over to change them.
NOT_TYPED = ("cycle_id", "embryo_id", "transferred", "n_transferred")
_ONE_GRADE = ("gardner", *BLASTOCYST)
# One cell fills all the fields of a group, so they are taken back together.
_TYPED_TOGETHER = (_ONE_GRADE, ("pgt", "mosaic_level"), ("fertilisation", "pronuclei"), ("hcg", "hcg_positive"))


def grid_fields(model: Model, cycle: Record) -> tuple[list[Field], list[Field]]:
    """Of the cycle with its coming transfer, and of its embryos: what the model uses, and what gates or identifies."""
    fields = FIELDS | {field.name: field for field in model.own_fields}
    used = set(model.fields) | {"patient_id", "age", "donor_age", "asebir", "day"}
    if used & set(BLASTOCYST) or column(cycle.embryos, "gardner").notna().any():
        used = used - set(BLASTOCYST) | {"gardner"}
    shown = [field for name, field in fields.items() if name in used]
    of_embryo = [field for field in shown if field.level == EMBRYO]
    of_cycle = [field for field in shown if field.level != EMBRYO]
    return of_cycle, [FIELDS["embryo_id"], *of_embryo, FIELDS["pgt"], FIELDS["status"]]


def new_cycle(cycle_id: str, patient_id: str, known: CycleIndex | None, log: EditLog) -> tuple[str, list[Change]]:
    name = read_cell(FIELDS["cycle_id"], cycle_id)
    if name is None:
        raise Refusal(tr("Give the cycle an ID."))
    if alike := known and known.lookalike(name):
        raise Refusal(tr('There is already a cycle "{alike}". Find it, and edit its grades.', alike=alike))
    record, values = (
        index_of(log).new_record(RETRIEVAL),
        {"cycle_id": name, "patient_id": read_cell(FIELDS["patient_id"], patient_id)},
    )
    return name, [Change(record, field, value) for field, value in values.items() if value]


class CycleEditor:
    """One cycle as it stands, and the changes that would edit it."""

    def __init__(self, cycle: Record, log: EditLog) -> None:
        self.cycle, self.log, self._index = cycle, log, index_of(log)
        self.retrieval = record_name(RETRIEVAL, cycle.retrievals[KEY][0])
        self.rows = _by_record(cycle)
        self.in_file = _by_record(cycle.imported)
        self.embryos = {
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
        if record := self.coming_transfer:
            return record, []
        record = self._index.new_record(TRANSFER)
        return record, [Change(record, OF_RETRIEVAL, self.retrieval)]

    def record_for(self, field: Field, embryo_id: str | None = None) -> str | None:
        """Behind a cell of the grid."""
        by_level = {
            RETRIEVAL: self.retrieval,
            TRANSFER: self.coming_transfer,
            EMBRYO: self.embryos.get(embryo_id or ""),
        }
        return by_level[field.level]

    def set_values(self, record: str, values: Mapping[str, Any]) -> list[Change]:
        """What only repeats the file takes the entry back, so that the file's later word is heard."""
        changes, typed = [], self.log.standing.get(record, {})
        differing = {name for name, value in values.items() if value != as_logged(self.in_file.get(record, {}), name)}
        if differing & set(_ONE_GRADE):  # or a later file could change one part of a grade that was typed whole
            differing |= set(_ONE_GRADE)
        for name, value in values.items():
            in_file = as_logged(self.in_file.get(record, {}), name)
            if name not in differing:
                changes += [Change(record, name, in_file=in_file, takes_back=True)] if name in typed else []
            elif name not in typed or value != as_logged(self.rows.get(record, {}), name):
                changes.append(Change(record, name, value, in_file))
        return changes

    def type_in(self, record: str, cells: Mapping[Field, str], where: str = "") -> list[Change]:
        refuse_changed_own_columns(self.cycle.imported.fields, cells)
        row, values = self.rows.get(record, {}), dict[str, Any]()
        for field, text in cells.items():
            values |= read_parts(field, text, row | values, where)
        if values.get("hcg") and "hcg_positive" not in values:
            values["hcg_positive"] = _meaning_of_hcg(values["hcg"], row)
        if IN_TRANSFER in row and values.get("status") not in (None, "transferred"):
            raise Refusal(
                tr(
                    "Embryo #{embryo_id} was transferred. If it was not, withdraw that decision.",
                    embryo_id=row["embryo_id"],
                )
            )
        changes = self.set_values(record, values)
        if any(field.role is Role.OUTCOME for field in cells):
            self._check_outcome(record, values, changes)
        return changes

    def _check_outcome(self, record: str, values: Row, changes: Sequence[Change]) -> None:
        if not self.rows.get(record, {}).get("n_transferred"):
            raise Refusal(tr("No embryo was transferred there, so it can have no outcome."))
        transfers = self.after(changes).transfers
        outcomes = Outcomes.of(transfers[transfers[KEY] == level_and_key(record)[1]])
        # A count has the last word on its rung, so a yes or a no against it would be taken and never shown.
        against_a_count = any(
            values.get(rung.reached) == (NO if reached else YES)
            for rung, reached in zip(LADDER, outcomes.reached[0], strict=True)
        )
        if against_a_count or outcomes.contradictory.any():
            raise Refusal(tr("Those outcomes contradict each other, as a sac after a negative hCG does."))

    def after(self, changes: Sequence[Change]) -> Record:
        log = self.log.extended(signed(changes, "", ""))
        return cycle_with_edits(self.cycle.imported, log, self.cycle.cycle_ids[0])

    def cycle_cells(self, cells: Mapping[Field, str]) -> list[Change]:
        """A transfer's fields are those of the one to come."""
        changes = self.type_in(self.retrieval, {f: text for f, text in cells.items() if f.level == RETRIEVAL})
        transfer, making = self.coming_or_new()
        of_transfer = self.type_in(transfer, {f: text for f, text in cells.items() if f.level == TRANSFER})
        return changes + (making + of_transfer if of_transfer else [])

    def embryo_cells(self, rows: Sequence[EmbryoCells]) -> list[Change]:
        changes, touched, made = list[Change](), set[str](), 0
        numbers = count(1 + max((int(each) for each in self.embryos if each.isdecimal()), default=0))
        for embryo_id, cells in rows:
            name = self._name_for(embryo_id, cells) or next(each for each in map(str, numbers) if each not in touched)
            if name in touched:
                raise Refusal(tr("Embryo #{embryo_id} is there twice.", embryo_id=name))
            touched.add(name)
            if (record := self.embryos.get(name)) is None:
                record = self._index.new_record(EMBRYO, made)
                changes += [Change(record, OF_RETRIEVAL, self.retrieval), Change(record, "embryo_id", name)]
                made += 1
            values = {field: text for field, text in cells.items() if field.name != "embryo_id"}
            changes += self.type_in(record, values, f"{tr('Embryo')} #{name}: ")
        if len(self.embryos) + made > MOST_EMBRYOS:
            raise Refusal(tr("A cycle can have at most {most} embryos.", most=MOST_EMBRYOS))
        return changes

    def _name_for(self, embryo_id: str | None, cells: Mapping[Field, str]) -> str | None:
        typed_id = _read_id(cells.get(FIELDS["embryo_id"], ""))
        if embryo_id is None and typed_id in self.embryos:
            raise Refusal(tr("There is already an embryo #{typed_id} in this cycle.", typed_id=typed_id))
        if embryo_id is not None and typed_id not in (None, embryo_id):
            raise Refusal(
                tr("That row is embryo #{embryo_id}, not #{typed_id}.", embryo_id=embryo_id, typed_id=typed_id)
            )
        return embryo_id or typed_id

    def rename(self, old: str, text: str) -> list[Change]:
        """To the ID of one of the file's embryos, it makes the two into one."""
        new, record = _read_id(text), self.embryos[old]
        if record in self.in_file:
            raise Refusal(tr("Embryo #{old} has its ID from an imported file, so it cannot be changed here.", old=old))
        other = self.embryos.get(new or "")
        if new is None or (other and (other not in self.in_file or other in self._decided_embryos())):
            raise Refusal(tr("Give the embryo an ID that no other embryo entered by hand has."))
        if other is None:
            return [Change(record, "embryo_id", new)]
        changes = [*self._moved(record, other), Change(record, SAME_AS, other)]
        ours, theirs = (self.rows[each].get(IN_TRANSFER) for each in (record, other))
        if (
            ours is not None
            and theirs not in (None, ours)
            and self.rows[record_name(TRANSFER, ours)]["n_transferred"] == 1
        ):
            changes += self._moved(record_name(TRANSFER, ours), record_name(TRANSFER, theirs))
        return changes

    def _decided_embryos(self) -> set[str]:
        return {record_name(EMBRYO, key) for choice in self._index.standing_choices for key in choice.embryos}

    def _moved(self, source: str, target: str) -> list[Change]:
        """An entry never hides an exclusion that the file has, as it was not made with that in view."""
        typed = {
            name: edit.value for name, edit in self.log.standing.get(source, {}).items() if name in self.cycle.fields
        }
        moved = [Change(target, name, value) for name, value in typed.items() if name != "embryo_id"]
        is_embryo = "embryo_id" in typed
        return self._taken_back(source, [*typed, *([OF_RETRIEVAL] if is_embryo else [])]) + moved

    def _taken_back(self, record: str, names: Sequence[str] | None = None) -> list[Change]:
        names = list(self.log.standing.get(record, {})) if names is None else names
        row = self.in_file.get(record, {})
        return [Change(record, name, in_file=as_logged(row, name), takes_back=True) for name in names]

    def typed_over(self) -> dict[str, list[str]]:
        """By record, the fields in which an entry differs from a value in the imported file."""
        found = {
            record: [
                name
                for name, edit in self.log.standing.get(record, {}).items()
                if as_logged(row, name) not in (None, edit.value)
            ]
            for record, row in self.in_file.items()
        }
        return {record: names for record, names in found.items() if names}

    def take_back(self, record: str, names: Sequence[str]) -> list[Change]:
        cells = {*names, *(name for group in _TYPED_TOGETHER if set(group) & set(names) for name in group)}
        return self._taken_back(record, [name for name in self.log.standing.get(record, {}) if name in cells])

    def use_the_files_values(self) -> list[Change]:
        return [change for record, names in self.typed_over().items() for change in self.take_back(record, names)]

    def remove_embryos(self, embryo_ids: Sequence[str]) -> list[Change]:
        for name in embryo_ids:
            if IN_TRANSFER in self.rows[self.embryos[name]]:
                raise Refusal(tr("Embryo #{embryo_id} was transferred, so it cannot be removed.", embryo_id=name))
            if self.embryos[name] in self.in_file:
                raise Refusal(
                    tr(
                        "Embryo #{embryo_id} is in an imported file, so it cannot be removed. "
                        "If it is gone, give it a status.",
                        embryo_id=name,
                    )
                )
        return [change for name in embryo_ids for change in self._taken_back(self.embryos[name])]

    @property
    def is_removable(self) -> bool:
        """Only typed in, and with no decision."""
        key = level_and_key(self.retrieval)[1]
        transfers = {each for level, each in self._index.typed_under.get(key, ()) if level == TRANSFER}
        return not self.in_file and not any(choice.transfer in transfers for choice in self._index.choices)

    def remove_cycle(self) -> list[Change]:
        under = self._index.typed_under.get(level_and_key(self.retrieval)[1], ())
        records = [*(record_name(*each) for each in under), self.retrieval]
        return [change for record in records for change in self._taken_back(record)]

    def overridden_exclusions(self, changes: Sequence[Change]) -> str:
        """A question, if the changes would take away what excludes an embryo, or says that it is mosaic."""
        if reason_excluded(self.cycle.embryos, rank_mosaics=False).isna().all():
            return ""
        tables, overridden = (
            [each.embryos.set_index(KEY) for each in (self.cycle, self.after(changes))],
            dict[float, str](),
        )
        for names in (*([name] for name in EXCLUDING), [name for name in self.cycle.fields if name not in EXCLUDING]):
            before, after = (reason_excluded(each.filter(names), rank_mosaics=False) for each in tables)
            overridden |= before[before.index.intersection(after.index[after.isna()])].dropna().to_dict()
        embryos = listed(f"{tag(tables[0]['embryo_id'][key])} ({reason})" for key, reason in overridden.items())
        return embryos and tr("This would lift the bar on {embryos}.", embryos=embryos)


def _by_record(cycle: Record) -> dict[str, Row]:
    return {record_name(level, row[KEY]): row for level, table in cycle.by_level.items() for row in rows_of(table)}


def _read_id(text: str) -> str | None:
    name: str | None = read_cell(FIELDS["embryo_id"], text.strip().removeprefix("#"))
    return name


def _meaning_of_hcg(value: str, transfer: Row) -> str:
    positive = hcg_is_positive(value)
    if positive is None and "hcg_positive" not in transfer:
        raise Refusal(
            tr("An hCG of {value} is positive in some labs and negative in others. Say which it is.", value=value)
        )
    return transfer["hcg_positive"] if positive is None else YES if positive else NO
