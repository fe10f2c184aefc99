"""Text typed or pasted into a cycle's grid, checked as the importer would check it."""

import copy
import csv
import io
import re
from collections.abc import Mapping, Sequence
from itertools import count
from typing import Any

from reprodesk.engine.core.errors import Refusal
from reprodesk.engine.core.fields import Field
from reprodesk.engine.core.language import tr
from reprodesk.engine.core.text import listed, shortened
from reprodesk.engine.embryo.data.cohort import AT_TRANSFER, MOST_EMBRYOS, Cohort, Entry, column
from reprodesk.engine.embryo.data.fields import BLASTOCYST, CYCLE, EMBRYO, EXCLUDING, FIELDS, SCHEMA, YES
from reprodesk.engine.embryo.data.gardner import MORULA, PARTS
from reprodesk.engine.embryo.data.pgt import hidden
from reprodesk.engine.embryo.model.trained import Model
from reprodesk.engine.embryo.ranking.caveats import tag
from reprodesk.engine.embryo.ranking.eligibility import reason_excluded
from reprodesk.engine.embryo.ranking.search import CycleIndex
from reprodesk.engine.embryo.records.entries import (
    blank_entry,
    empty_cohort,
    file_prevails,
    lifting,
    records,
    with_entries,
)
from reprodesk.engine.sheets.columns import AS_FRACTION, parse_cells
from reprodesk.engine.sheets.headers import Recogniser
from reprodesk.engine.sheets.plan import Plan


def grid_fields(model: Model, cycle: Cohort) -> tuple[list[Field], list[Field]]:
    """Of the cycle, and of its embryos: what the model uses, and what gates or identifies."""
    fields = FIELDS | {field.name: field for field in model.own_fields}
    used = set(model.fields) | {"patient_id", "age", "donor_age", "asebir", "day"}
    if used & set(BLASTOCYST) or column(cycle.embryos, "gardner").notna().any():
        used = used - set(BLASTOCYST) | {"gardner"}
    of_cycle, of_embryo = (
        [f for name, f in fields.items() if name in used and f.level == level] for level in (CYCLE, EMBRYO)
    )
    return of_cycle, [FIELDS["embryo_id"], *of_embryo, FIELDS["pgt"], FIELDS["status"]]


def read_cell(field: Field, text: str, where: str) -> Any:
    """None for a blank."""
    text = hidden(text.strip()) if field.name == "pgt" else text.strip()
    parsed = parse_cells([text], field, "", Plan())
    # One cell has no column to settle a doubt, such as whether 0.1 is 10%.
    doubts = [remark.text for remark in parsed.remarks if remark.blocking or remark.text == AS_FRACTION]
    if parsed.errors or doubts:
        why = parsed.errors.get(0) or tr("is unclear; write it with its unit, as {example}", example=field.show(10.0))
        raise Refusal(f'{where}{field.label} "{shortened(text)}" {why}.')
    return parsed.values[0]


def new_cycle(cycle_id: str, patient_id: str, index: CycleIndex | None) -> tuple[str, Entry]:
    name = read_cell(FIELDS["cycle_id"], cycle_id, "")
    if name is None:
        raise Refusal(tr("Give the cycle an ID."))
    if alike := index and index.lookalike(name):
        raise Refusal(tr('There is already a cycle "{alike}". Find it, and edit its grades.', alike=alike))
    return name, with_cycle_cells(
        blank_entry(), empty_cohort(), {FIELDS["patient_id"]: patient_id} if patient_id.strip() else {}
    )


def with_pasted_cycle(entry: Entry, cycle: Cohort, text: str, fields: Sequence[Field], start: int) -> Entry:
    rows = pasted_rows(text, fields, start, [], 0)
    if len(rows) > 1:
        raise Refusal(tr("A cycle has one row. Paste embryos into the grid below it."))
    return with_cycle_cells(entry, cycle, rows[0][1])


def with_cycle_cells(entry: Entry, cycle: Cohort, cells: Mapping[Field, str]) -> Entry:
    entry = copy.deepcopy(entry)
    if entry["coming_after"] != cycle.transfers_done and any(field.name in AT_TRANSFER for field in cells):
        entry["coming"], entry["coming_after"] = {}, cycle.transfers_done
    in_file = next(iter(records(cycle.imported.cycles)), {})
    for field, text in cells.items():
        if field.name in AT_TRANSFER:
            entry["coming"][field.name] = read_cell(field, text, "")
        else:
            _enter(entry["cycle"], field.name, read_cell(field, text, ""), in_file.get(field.name))
    return entry


def with_embryo_cells(entry: Entry, cycle: Cohort, rows: Sequence[tuple[str | None, Mapping[Field, str]]]) -> Entry:
    """Each row is of the embryo with that ID or, with None, of a new one. Either all are taken or none."""
    entry, known = copy.deepcopy(entry), set(cycle.embryos["embryo_id"])
    in_file = {each["embryo_id"]: each for each in records(cycle.imported.embryos)}
    transferred = set(cycle.embryos.loc[cycle.embryos["transferred"] == YES, "embryo_id"])
    numbers = count(1 + max((int(each) for each in known if each.isdecimal()), default=0))
    touched: set[str] = set()
    for embryo_id, cells in rows:
        typed_id = read_cell(FIELDS["embryo_id"], cells.get(FIELDS["embryo_id"], "").strip().removeprefix("#"), "")
        if embryo_id is None and typed_id in known:
            raise Refusal(tr("There is already an embryo #{typed_id} in this cycle.", typed_id=typed_id))
        if embryo_id is not None and typed_id not in (None, embryo_id):
            raise Refusal(
                tr(
                    "That row is embryo #{embryo_id}, not #{typed_id}.",
                    embryo_id=embryo_id,
                    typed_id=typed_id,
                )
            )
        embryo_id = embryo_id or typed_id or next(name for name in map(str, numbers) if name not in known)
        if embryo_id in touched:
            raise Refusal(tr("Embryo #{embryo_id} is there twice.", embryo_id=embryo_id))
        known, touched = known | {embryo_id}, touched | {embryo_id}
        values = entry["embryos"].get(embryo_id) or {}
        for field, text in cells.items():
            if field.name != "embryo_id":
                value = read_cell(field, text, f"{tr('Embryo')} #{embryo_id}: ")
                if field.name == "status" and embryo_id in transferred and value not in (None, "transferred"):
                    raise Refusal(
                        tr(
                            "Embryo #{embryo_id} was transferred. If it was not, withdraw that decision.",
                            embryo_id=embryo_id,
                        )
                    )
                for name, part in (_gardner_parts(value) if field.name == "gardner" else {field.name: value}).items():
                    _enter(values, name, part, in_file.get(embryo_id, {}).get(name))
        entry["embryos"][embryo_id] = values
    if len(known) > MOST_EMBRYOS:
        raise Refusal(tr("A cycle can have at most {most} embryos.", most=MOST_EMBRYOS))
    return entry


def _enter(values: dict[str, Any], name: str, value: Any, in_file: Any) -> None:
    """What only repeats the file is not kept, so that the file's later word is heard."""
    for key in (name, lifting(name)):
        values.pop(key, None)
    if value != in_file:
        values[name] = value
        values |= {lifting(name): in_file} if file_prevails(name, in_file, value) else {}


def with_embryo_renamed(entry: Entry, cycle: Cohort, old: str, text: str) -> Entry:
    """To the ID of one of the file's embryos, it makes the two into one."""
    new, entry = read_cell(FIELDS["embryo_id"], text.strip().removeprefix("#"), ""), copy.deepcopy(entry)
    if old in set(cycle.imported.embryos["embryo_id"]):
        raise Refusal(tr("Embryo #{old} has its ID from an imported file, so it cannot be changed here.", old=old))
    if new is None or new in entry["embryos"]:
        raise Refusal(tr("Give the embryo an ID that no other embryo entered by hand has."))
    entry["embryos"][new] = entry["embryos"].pop(old)
    for transfer in entry["transfers"]:
        transfer["embryos"] = [new if each == old else each for each in transfer["embryos"]]
    return entry


def with_the_files_values(entry: Entry, cycle: Cohort) -> Entry:
    """Wherever an entry differs from a value in the imported file."""
    entry, imported = copy.deepcopy(entry), cycle.imported
    pairs = [(entry["embryos"].get(each["embryo_id"]) or {}, each) for each in records(imported.embryos)]
    for values, theirs in (*pairs, *((entry["cycle"], row) for row in records(imported.cycles))):
        for name in theirs:
            _enter(values, name, theirs[name], theirs[name])
    return entry


def _gardner_parts(grade: str | None) -> dict[str, Any]:
    found = re.match(PARTS, grade or "")
    if not found:
        return dict.fromkeys(("gardner", *BLASTOCYST))
    expansion = None if found["gardner"] == MORULA else float(found["expansion"])
    parts = {"gardner": found["gardner"], "expansion": expansion, "icm": found["icm"], "te": found["te"]}
    return parts | ({"day": float(found["day"])} if found["day"] else {})


def without_embryos(entry: Entry, cycle: Cohort, embryo_ids: Sequence[str]) -> Entry:
    transferred = set(cycle.embryos.loc[cycle.embryos["transferred"] == YES, "embryo_id"])
    for embryo_id in transferred.intersection(embryo_ids):
        raise Refusal(tr("Embryo #{embryo_id} was transferred, so it cannot be removed.", embryo_id=embryo_id))
    for embryo_id in set(cycle.imported.embryos["embryo_id"]).intersection(embryo_ids):
        raise Refusal(
            tr(
                "Embryo #{embryo_id} is in an imported file, so it cannot be removed. If it is gone, give it a status.",
                embryo_id=embryo_id,
            )
        )
    return {**entry, "embryos": {name: each for name, each in entry["embryos"].items() if name not in embryo_ids}}


def exclusions_overridden(entry: Entry, cycle: Cohort) -> str:
    """A question, if the entry would take away a status or a result that bars an embryo, or says that it is mosaic."""
    if reason_excluded(cycle.embryos, False).isna().all():
        return ""
    changed = with_entries(cycle.imported, {cycle.cycles["cycle_id"][0]: entry})
    tables, lifted = [each.embryos.set_index("embryo_id") for each in (cycle, changed)], list[str]()
    for name in EXCLUDING:
        before, after = (reason_excluded(each.filter([name]), rank_mosaics=False) for each in tables)
        reasons = before[before.index.intersection(after.index[after.isna()])].dropna()
        lifted += [f"{tag(embryo_id)} ({reason})" for embryo_id, reason in reasons.items()]
    return tr("This would lift the bar on {embryos}.", embryos=listed(lifted)) if lifted else ""


def pasted_rows(
    text: str, fields: Sequence[Field], start: int, ids: Sequence[str], first: int
) -> list[tuple[str | None, dict[Field, str]]]:
    """Cells from Excel, laid from the column `start` and the row `first`, or by their headers if they have them."""
    lines = list(csv.reader(io.StringIO(text), delimiter="\t"))
    while lines and not any(cell.strip() for cell in lines[-1]):
        lines.pop()
    if not lines:
        raise Refusal(tr("There are no cells on the clipboard."))
    targets: list[Field | None] = list(fields[start:])
    if headed := _by_header(lines[0], fields) if len(lines) > 1 else None:
        targets, lines = headed, lines[1:]
    if max(map(len, lines)) > len(targets):
        raise Refusal(
            tr(
                "The clipboard has {given} columns, and there is room for {room} from here.",
                given=max(map(len, lines)),
                room=len(targets),
            )
        )
    rows = [{field: cell for field, cell in zip(targets, line, strict=False) if field} for line in lines]
    if FIELDS["embryo_id"] in targets:  # embryos go by their own IDs, wherever the paste starts
        named = [(row.get(FIELDS["embryo_id"], "").strip().removeprefix("#"), row) for row in rows if any(row.values())]
        return [(name if name in ids else None, row) for name, row in named]
    return [(ids[first + offset] if first + offset < len(ids) else None, row) for offset, row in enumerate(rows)]


def _by_header(headers: Sequence[str], fields: Sequence[Field]) -> list[Field | None] | None:
    recogniser = Recogniser(SCHEMA)
    found = [
        next((f for f in fields if header == f.heading or recogniser.candidates(header).get(f) == 1), None)
        for header in headers
    ]
    if not any(found):
        return None
    for header, field in zip(headers, found, strict=True):
        if field is None or found.count(field) > 1:
            raise Refusal(
                tr(
                    'The pasted column "{header}" is not one of this grid\'s, or is there twice.',
                    header=shortened(header),
                )
            )
    return found
