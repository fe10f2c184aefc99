"""A made-up clinic, and what a workspace should show of it, in plain dictionaries. It uses none of the product.

A cycle is named by its ID, an embryo by (cycle, ID), and a transfer by a number that only the clinic knows.
Each of those is a "thing", and a state is a dictionary of things and their cells.
"""

from collections import Counter
from copy import deepcopy
from datetime import date, timedelta
from itertools import count


def cycles(state):
    return [thing for thing in state if isinstance(thing, str)]


def embryos(state):
    return [thing for thing in state if isinstance(thing, tuple)]


def transfers(state):
    return [thing for thing in state if isinstance(thing, int)]


def cycle_of(state, thing):
    if isinstance(thing, int):
        return state[thing]["cycle"]
    return thing if isinstance(thing, str) else thing[0]


def patient_of(state, thing):
    return state[cycle_of(state, thing)]["patient_id"]


def transfer_of(state, embryo):
    return next((each for each in transfers(state) if embryo in state[each]["embryos"]), None)


def of_patients(state, patients):
    return {thing: deepcopy(cells) for thing, cells in state.items() if patient_of(state, thing) in patients}


class Clinic:
    """What really happened, which its exports tell."""

    def __init__(self, random):
        self.random, self.state, self.numbers = random, {}, count(101)

    def add_cycle(self, patient, size):
        cycle = f"Cycle{next(self.numbers)}"
        self.state[cycle] = {"patient_id": patient, "age": self.random.randint(25, 42)}
        for _ in range(size):
            self.add_embryo(cycle)
        return cycle

    def add_embryo(self, cycle):
        embryo = (cycle, str(next(self.numbers)))
        self.state[embryo] = {"asebir": self.random.choice("ABC")}
        return embryo

    def add_transfer(self, sent):
        number = next(self.numbers)
        self.state[number] = {"cycle": sent[0][0], "embryos": frozenset(sent)}
        return number

    def in_hand(self, patient):
        theirs = of_patients(self.state, [patient])
        return [each for each in embryos(theirs) if not transfer_of(theirs, each)]


def as_csv(rows, random):
    """In any order, and without the columns that hold nothing."""
    names = list(dict.fromkeys(name for row in rows for name in row))
    lines = [",".join(f'"{row.get(name, "")}"' for name in names) for row in rows]
    return "\n".join([",".join(names), *random.sample(lines, len(lines))]) + "\n"


def export(state, random):
    """Three files. Each export may number the transfers its own way, and give or leave out dates and statuses."""
    prefix, has_dates, has_status = random.choice(["", "T", "ET"]), random.random() < 0.6, random.random() < 0.5
    of_cycles = [{"cycle_id": each} | state[each] for each in cycles(state)]
    of_embryos, of_transfers = [], []
    for embryo in embryos(state):
        row = {"cycle_id": embryo[0], "embryo_id": embryo[1]} | state[embryo]
        if has_status:
            row["status"] = "transferred" if transfer_of(state, embryo) else "frozen"
        of_embryos.append(row)
    shuffled = random.sample(transfers(state), len(transfers(state)))
    for place, number in enumerate(shuffled, 1):
        cells = state[number]
        names = [name if cycle == cells["cycle"] else f"{cycle}-{name}" for cycle, name in sorted(cells["embryos"])]
        row = {"cycle_id": cells["cycle"], "embryo_ids": ", ".join(names)}
        if has_dates:
            row["transfer_date"] = date(2000, 1, 1) + timedelta(10 * number)
        if prefix or not has_dates:
            row["transfer_id"] = f"{prefix}{place if has_dates else number}"
        of_transfers.append(row | {"n_implanted": cells.get("n_implanted", "pending")})
    return [as_csv(rows, random) for rows in (of_cycles, of_embryos, of_transfers) if rows]


class Expected:
    """What the workspace should hold."""

    def __init__(self):
        self.filed = {}  # the state that the files have told
        self.for_undo = None  # and the one before the last import
        self.typed = {}  # by thing and field: the value, and the file's value then
        self.added = set()  # the cycles and embryos that were typed in
        self.decisions = {}  # those that stand, by transfer: the embryos chosen
        self.touched = set()  # the patients for whom anything was ever typed

    @property
    def shown(self):
        state = {thing: {} for thing in sorted(self.added, key=str)} | deepcopy(self.filed)
        for number, chosen in self.decisions.items():
            cells = state.setdefault(number, {"cycle": chosen[0][0], "embryos": frozenset()})
            cells["embryos"] |= set(chosen)
        for (thing, field), (value, in_file_then) in self.typed.items():
            in_file = state[thing].get(field)
            if in_file != "aneuploid" or in_file_then == "aneuploid":
                state[thing][field] = value
        return state

    def type(self, thing, field, value):
        in_file = self.filed.get(thing, {}).get(field)
        self.typed[thing, field] = (value, in_file)
        if value == in_file:
            del self.typed[thing, field]

    def update(self, told):
        before = self.shown
        for thing, cells in told.items():
            self.filed[thing] = self.filed.get(thing, {}) | cells
            if thing in transfers(before):
                self.filed[thing]["cycle"] = before[thing]["cycle"]

    def replace(self, told, remaining):
        """Of what the files lack, all that was typed on must be `remaining`, and nothing of an untouched patient."""
        before = self.shown
        absent = [thing for thing in self.filed if thing not in told]
        needed = {thing for thing, field in self.typed if field != "endometrium"}
        needed |= {embryo for chosen in self.decisions.values() for embryo in chosen}
        needed -= self.added  # these need no file
        kept = {thing: self.filed[thing] for thing in absent if thing in needed or thing in remaining}
        assert {patient_of(before, thing) for thing in kept} <= self.touched
        for embryo in embryos(kept):
            assert transfer_of(self.filed, embryo) in {None, *kept, *told}, "it would be offered again"
        self.filed = deepcopy(told) | kept

    def forget(self, things):
        self.filed = {thing: cells for thing, cells in self.filed.items() if thing not in things}
        self.typed = {key: entry for key, entry in self.typed.items() if key[0] not in things}
        self.decisions = {number: chosen for number, chosen in self.decisions.items() if number not in things}
        self.added -= set(things)


def on_offer(state, cycle):
    return {
        name
        for owner, name in embryos(state)
        if owner == cycle and not transfer_of(state, (owner, name)) and state[owner, name].get("pgt") != "aneuploid"
    }


def lessons(state):
    """What a model learns from: the transfers with an outcome, and the embryos that were passed over for them."""

    def described(embryo):
        return state[embryo].get("asebir"), state[embryo].get("pgt") == "euploid", state[embryo[0]].get("age")

    known = [state[each] for each in transfers(state) if "n_implanted" in state[each]]
    sent = {embryo for each in known for embryo in each["embryos"]}
    teaching = {each["cycle"] for each in known} | {cycle for cycle, _ in sent}
    results = Counter(
        (each["n_implanted"], state[each["cycle"]].get("age"), str(sorted(map(described, each["embryos"]), key=str)))
        for each in known
    )
    return results, Counter(described(each) for each in embryos(state) if each[0] in teaching and each not in sent)
