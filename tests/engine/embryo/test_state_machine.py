"""Days in a lab, made up from a seed. After each step the workspace must agree with the plain reference.

To try more of them: STATE_MACHINE_SEEDS=100-150 pytest tests/engine/embryo/test_state_machine.py
"""

import os
from contextlib import ExitStack, contextmanager
from copy import deepcopy
from random import Random

import pytest

from reprodesk.engine.core.errors import Refusal
from reprodesk.engine.core.jobs import Job
from reprodesk.engine.embryo.data.fields import FIELDS
from reprodesk.engine.embryo.data.tables import IN_TRANSFER, KEY, rows_of
from reprodesk.engine.embryo.ranking.as_of import AsOf, at_choice
from reprodesk.engine.embryo.ranking.eligibility import Eligibility
from reprodesk.engine.embryo.records.removing import remove_embryos
from reprodesk.engine.embryo.records.renaming import rename_embryo
from tests.engine.embryo import reference
from tests.engine.embryo.lab import lab_in
from tests.engine.embryo.reference import cycles, embryos, of_patients, patient_of, transfer_of, transfers

FIRST_SEED, LAST_SEED = map(int, os.environ.get("STATE_MACHINE_SEEDS", "0-0").split("-"))
PATIENTS = ["Patient-Ana", "Patient-Bea", "Patient-Cruz"]
PAST = "Patient-Past"  # has enough transfers, in every export, for a model to learn from grades and results
COMPARED = ("patient_id", "age", "asebir", "pgt", "n_implanted", "endometrium")
NEW_EMBRYOS = {f"sheet-{number}-embryo-ids": "new" for number in (1, 2, 3)}


class Impossible(Exception):
    """The step has nothing to work on."""


class Days:
    def __init__(self, seed, folder, closing):
        self.random, self.folder, self.closing = Random(seed), folder, closing
        self.lab = closing.enter_context(lab_in(folder))
        self.clinic, self.expected = reference.Clinic(self.random), reference.Expected()
        self.past = self.clinic.add_cycle(PAST, 12)
        for place, embryo in enumerate(self.clinic.in_hand(PAST)):
            self.clinic.state[embryo]["pgt"] = "euploid"
            self.clinic.state[self.clinic.add_transfer([embryo])]["n_implanted"] = place % 2
        for patient in [*PATIENTS, *PATIENTS[:2]]:
            self.clinic.add_cycle(patient, 3)
        self.older_export = deepcopy(self.clinic.state)
        self.lines = ()
        self.taught = None

    def pick(self, things):
        if not things:
            raise Impossible
        return self.random.choice(things)

    @property
    def shown(self):
        return of_patients(self.expected.shown, PATIENTS)

    def touch(self, thing):
        self.expected.touched.add(patient_of(self.expected.shown, thing))

    @contextmanager
    def refused(self):
        before = self.held()
        with pytest.raises(Refusal):
            yield
        assert self.held() == before

    def held(self):
        data, store = self.lab.data, self.lab.store
        tables = [] if data is None else [*data.by_level.values(), *data.imported.by_level.values()]
        return list(map(rows_of, tables)), store.log.lines, store.snapshot.can_undo, store.snapshot.learned_from

    # What happens in the clinic, and the files that tell of it.

    def time_passes(self):
        clinic, state = self.clinic, self.clinic.state
        for patient in PATIENTS:
            in_hand = clinic.in_hand(patient)
            if len(in_hand) < 2:
                clinic.add_cycle(patient, 3)
            elif self.random.random() < 0.4:
                clinic.add_transfer(self.random.sample(in_hand, self.random.randint(1, 2)))
        for number in transfers(state):
            if self.random.random() < 0.3:
                state[number].setdefault("n_implanted", self.random.randint(0, 1))
        state[self.pick(embryos(of_patients(state, PATIENTS)))]["asebir"] = self.random.choice("ABC")

    def some_export(self, state):
        return of_patients(state, [PAST, *self.random.sample(PATIENTS, self.random.choice([1, 2, 3, 3]))])

    def load(self, files, told, replacing=False):
        expected, before = self.expected, self.lab.store.snapshot.imported
        earlier = deepcopy(expected.filed)
        self.lab.load(*files, replacing=replacing, answers=NEW_EMBRYOS, lift=True)
        if replacing:
            expected.replace(told, self.remaining())
        else:
            expected.update(told)
        if self.lab.store.snapshot.imported is not before:
            expected.for_undo = earlier

    def remaining(self):
        """The things that the imported data still has."""
        state, filed = as_state(self.lab.store.imported), self.expected.filed
        there = [(state[each]["cycle"], state[each]["embryos"]) for each in transfers(state)]
        kept = [each for each in transfers(filed) if (filed[each]["cycle"], filed[each]["embryos"]) in there]
        return {*cycles(state), *embryos(state), *kept}

    def update(self):
        self.time_passes()
        told = self.some_export(self.clinic.state)
        self.load(reference.export(told, self.random), told)

    def replace(self):
        self.time_passes()
        told = self.some_export(self.random.choice([self.clinic.state, self.older_export]))
        self.load(reference.export(told, self.random), told, replacing=True)
        if self.random.random() < 0.3:
            self.older_export = deepcopy(self.clinic.state)

    def import_the_same_again(self):
        """With its rows in another order, and its transfers numbered another way."""
        filed = self.expected.filed
        told = {thing: cells for thing, cells in filed.items() if cells.get("embryos", True)}
        self.pick(embryos(told))
        self.load(reference.export(told, self.random), told)

    def import_a_pgt_result(self):
        embryo = self.pick([each for each in embryos(self.shown) if each in self.expected.filed])
        result = self.clinic.state[embryo].setdefault("pgt", self.random.choice(["euploid", "aneuploid"]))
        self.load([f"cycle_id,embryo_id,pgt\n{embryo[0]},{embryo[1]},{result}\n"], {embryo: {"pgt": result}})

    def import_an_outcome(self):
        """Of a cycle's only transfer, so that the cycle ID is enough."""
        shown = self.shown
        number = self.pick([each for each in transfers(shown) if shown[each]["cycle"] in self.expected.filed])
        cycle = shown[number]["cycle"]
        if [shown[each]["cycle"] for each in transfers(shown)].count(cycle) > 1:
            raise Impossible
        sacs = self.clinic.state[number].setdefault("n_implanted", self.random.randint(0, 1))
        told = self.expected.filed.get(number, {"cycle": cycle, "embryos": frozenset()}) | {"n_implanted": sacs}
        self.load([f"cycle_id,n_implanted\n{cycle},{sacs}\n"], {number: told})

    def give_a_cycle_id_to_another_patient(self):
        thing, _ = self.pick(list(self.expected.typed))
        cycle = reference.cycle_of(self.shown, thing)
        with self.refused():
            self.lab.load(f"cycle_id,patient_id,age\n{cycle},Stranger,30\n", replacing=self.random.random() < 0.5)

    def undo_the_import(self):
        if self.expected.for_undo is None:
            raise Impossible
        self.lab.undo(lift=True)
        self.expected.replace(self.expected.for_undo, self.remaining())
        self.expected.for_undo = None

    # What staff type.

    def type_of_an_embryo(self):
        embryo = self.pick(embryos(self.shown))
        field, values = self.random.choice([("asebir", ["A", "B", "C"]), ("pgt", ["euploid", "aneuploid"])])
        value = self.pick([each for each in values if each != self.shown[embryo].get(field)])
        self.lab.type(*embryo, **{field: value})
        self.expected.type(embryo, field, value)
        self.touch(embryo)

    def type_an_age(self):
        cycle, age = self.pick(cycles(self.shown)), self.random.randint(43, 50)
        self.lab.type_of_cycle(cycle, age=str(age))
        self.expected.type(cycle, "age", age)
        self.touch(cycle)

    def type_nonsense(self):
        embryo = self.pick(embryos(self.shown))
        with self.refused():
            self.lab.type(*embryo, asebir="A", cells_d3="many")

    def add_a_cycle(self):
        patient = self.random.choice(PATIENTS)
        cycle = self.clinic.add_cycle(patient, 0)
        self.lab.new_cycle(cycle, patient)
        self.expected.added.add(cycle)
        self.expected.type(cycle, "patient_id", patient)
        self.add_an_embryo(cycle)

    def add_an_embryo(self, cycle=None):
        cycle = cycle or self.pick(cycles(self.shown))
        embryo = self.clinic.add_embryo(cycle)
        self.lab.type(cycle, None, embryo_id=embryo[1], asebir="B")
        self.expected.added.add(embryo)
        self.expected.type(embryo, "asebir", "B")
        self.touch(embryo)

    def only_typed(self):
        """The embryos that no export has had, and that no transfer holds."""
        exported = {*self.expected.filed, *self.older_export}
        return [e for e in embryos(self.shown) if e not in exported and not transfer_of(self.clinic.state, e)]

    def one_only_typed(self):
        if not self.only_typed():
            self.add_an_embryo()
        return self.pick(self.only_typed())

    def drop(self, things):
        self.expected.forget(things)
        for state in (self.clinic.state, self.older_export):
            for thing in things:
                state.pop(thing, None)

    def remove_an_embryo(self):
        embryo = self.one_only_typed()
        self.lab.edit(embryo[0], lambda editor: remove_embryos(editor, [embryo[1]]))
        self.drop([embryo])

    def rename_an_embryo(self):
        """To a new ID, or to that of one of the file's embryos, which it then turns out to be."""
        old = self.one_only_typed()
        expected = self.expected
        taken = {thing for thing, _ in expected.typed} | {e for chosen in expected.decisions.values() for e in chosen}
        others = [each for each in embryos(expected.filed) if each[0] == old[0] and each not in taken]
        new = self.pick(others) if others and self.random.random() < 0.6 else self.clinic.add_embryo(old[0])
        self.lab.edit(old[0], lambda editor: rename_embryo(editor, old[1], new[1]))
        expected.typed |= {(new, field): entry for (thing, field), entry in expected.typed.items() if thing == old}
        if new not in others:
            expected.added.add(new)
        self.drop([old])

    def edit_and_undo(self):
        cycle, name = embryo = self.pick(embryos(self.shown))
        edits = [
            lambda editor: editor.embryo_cells([(name, {FIELDS["pgt"]: "mosaic"}), (None, {FIELDS["asebir"]: "D"})]),
            lambda editor: editor.cycle_cells({FIELDS["age"]: "20", FIELDS["endometrium"]: "5"}),
            lambda editor: editor.use_the_files_values(),
        ]
        if embryo in self.only_typed():
            edits.append(lambda editor: remove_embryos(editor, [name]))
        changes = self.random.choice(edits)(self.lab.store.editor(cycle))
        undoing = self.lab.store.log.undoing(changes)
        self.lab.store.write(changes)
        self.lab.store.write(undoing)
        self.touch(embryo)

    def decide(self):
        """The clinic carries it out, unless it has transferred that embryo already and no file has said so yet."""
        cycle = self.pick(cycles(self.shown))
        offered = [(cycle, name) for name in sorted(reference.on_offer(self.shown, cycle))]
        chosen = [self.pick(offered)]
        number = transfer_of(self.clinic.state, chosen[0])
        if number in self.shown:
            raise Impossible
        if number is None:
            spare = [each for each in self.clinic.in_hand(patient_of(self.shown, cycle)) if each not in chosen]
            beside = self.random.sample(spare, min(len(spare), self.random.randint(0, 1)))
            number = self.clinic.add_transfer([*beside, *chosen])
            chosen += [each for each in beside if each in offered]
        if self.random.random() < 0.3:
            self.lab.type_of_cycle(cycle, endometrium="9")
            self.expected.type(number, "endometrium", 9)
        self.lab.decide(cycle, *(name for _, name in chosen))
        self.expected.decisions[number] = chosen
        self.touch(cycle)

    def withdraw(self):
        expected = self.expected
        number = self.pick([each for each in expected.decisions if (each, "endometrium") not in expected.typed])
        names = {name for _, name in expected.decisions[number]}
        recorded = next(e for e in self.lab.store.decisions() if not e.withdrawal and set(e.embryos) == names)
        if "n_implanted" in self.shown[number] and not expected.filed.get(number, {}).get("embryos"):
            with self.refused():
                self.lab.store.withdraw(recorded, "CD", "Called off")
        else:
            self.lab.store.withdraw(recorded, "CD", "Called off")
            del expected.decisions[number]

    def enter_an_outcome(self):
        shown = self.shown
        number = self.pick([each for each in transfers(shown) if "n_implanted" not in shown[each]])
        ids = {name for _, name in shown[number]["embryos"]}
        awaited = self.lab.transfers()
        (transfer,) = (each for each in awaited if {name.partition(" (")[0] for name in each.embryos} == ids)
        sacs = self.random.randint(0, 1)
        self.lab.store.put_outcome(transfer, {FIELDS["n_implanted"]: str(sacs)})
        self.expected.type(number, "n_implanted", sacs)
        self.touch(number)

    # The workspace itself.

    def erase(self):
        patient = patient_of(self.shown, self.pick(cycles(self.shown)))
        theirs = of_patients(self.clinic.state, [patient])
        self.lab.store.erase(patient, Job())
        self.drop(theirs)
        self.expected.for_undo = None
        self.expected.touched.discard(patient)
        left = self.lab.store.log.lines
        assert list(left) == [line for line in self.lines if line in left]
        self.lines = left
        content = b"".join(path.read_bytes() for path in self.folder.glob("*lab.reprodesk*"))
        assert not [text for text in (patient, *cycles(theirs)) if text.encode() in content]

    def reopen(self):
        before = self.held()
        self.closing.close()
        self.lab = self.closing.enter_context(lab_in(self.folder))
        assert self.held() == before

    def take(self, step):
        """Whether it was possible."""
        try:
            print(step.__name__)  # shown if the test fails
            step(self)
        except Impossible:
            return False
        self.check()
        return True

    def check(self):
        data, store, expected = self.lab.data, self.lab.store, self.expected.shown
        assert store.log.lines[: len(self.lines)] == self.lines
        self.lines = store.log.lines
        assert store.snapshot.can_undo == (self.expected.for_undo is not None)
        assert comparable(as_state(data) if data else {}) == comparable(expected)
        assert sum(not each.withdrawal for each in store.decisions()) == len(self.expected.decisions)
        for cycle in cycles(self.shown):
            quick = store.cycle(cycle)
            for level, table in data.cycle(cycle).by_level.items():
                assert rows_of(quick.by_level[level]) == rows_of(table)
            now = at_choice(quick, AsOf(look_back=False))
            assert set(now.embryos["embryo_id"][~Eligibility(now).excluded]) == reference.on_offer(expected, cycle)
        self.check_staleness(expected)

    def check_staleness(self, expected):
        before, self.taught = self.taught, None
        if self.past in expected:
            self.taught = lessons, learned_from = reference.lessons(expected), self.lab.store.snapshot.learned_from
            if before:
                assert (learned_from == before[1]) == (lessons == before[0])


HOW_OFTEN = {
    Days.update: 5,
    Days.replace: 3,
    Days.import_the_same_again: 2,
    Days.import_a_pgt_result: 2,
    Days.import_an_outcome: 3,
    Days.give_a_cycle_id_to_another_patient: 1,
    Days.undo_the_import: 4,
    Days.type_of_an_embryo: 3,
    Days.type_an_age: 1,
    Days.type_nonsense: 1,
    Days.add_a_cycle: 1,
    Days.add_an_embryo: 2,
    Days.remove_an_embryo: 1,
    Days.rename_an_embryo: 3,
    Days.edit_and_undo: 2,
    Days.decide: 6,
    Days.withdraw: 3,
    Days.enter_an_outcome: 4,
    Days.erase: 1,
    Days.reopen: 1,
}


def as_state(record):
    """The product's tables in the reference's form, but with its own numbers for the transfers."""

    def cells(row):
        return {name: row[name] for name in COMPARED if name in row}

    state = {row["cycle_id"]: cells(row) for row in rows_of(record.retrievals)}
    rows = rows_of(record.embryos)
    state |= {(row["cycle_id"], row["embryo_id"]): cells(row) for row in rows}
    assert len(state) == len(record.retrievals) + len(rows), "a record is there twice"
    for row in rows_of(record.transfers):
        sent = frozenset((each["cycle_id"], each["embryo_id"]) for each in rows if each.get(IN_TRANSFER) == row[KEY])
        assert row.get("n_transferred", 0) == len(sent), "a transfer counts embryos that it does not hold"
        if sent or cells(row):
            state[int(row[KEY])] = cells(row) | {"cycle": row["cycle_id"], "embryos": sent}
    return state


def comparable(state):
    """With each transfer named by its embryos."""
    named = {thing: state[thing] for thing in (*cycles(state), *embryos(state))}
    return named | {state[each]["embryos"] or each: state[each] for each in transfers(state)}


@pytest.mark.parametrize("seed", range(FIRST_SEED, LAST_SEED + 1))
def test_the_workspace_agrees_with_the_reference_after_every_step(seed, tmp_path):
    with ExitStack() as closing:
        days = Days(seed, tmp_path, closing)
        waiting = [step for step, times in HOW_OFTEN.items() for _ in range(times)]
        days.random.shuffle(waiting)
        for _ in range(3):  # a step that had nothing to work on is tried again later
            waiting = [step for step in waiting if not days.take(step)]
        assert len(waiting) < sum(HOW_OFTEN.values()) / 4
