"""Any clean table, rewritten in any supported form, reads back equal."""

import datetime as dt

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from reprodesk.engine.core.fields import Kind, is_missing
from reprodesk.engine.core.jobs import Job
from reprodesk.engine.embryo.data.fields import FIELDS, SCHEMA
from reprodesk.engine.embryo.importing import understand
from reprodesk.engine.sheets.columns import parse_cells
from reprodesk.engine.sheets.grids import read_grids
from reprodesk.engine.sheets.headers import Recogniser
from reprodesk.engine.sheets.plan import Plan
from tests.engine.sheets.writing import write, write_text

IDS = st.from_regex(r"[A-Z]{0,2}[0-9]{1,20}", fullmatch=True)
CYCLE = {
    "transfer_date": st.none() | st.dates(dt.date(1990, 1, 1), dt.date(2060, 1, 1)),
    "age": st.none() | st.integers(18, 50),
    "amh": st.none() | st.integers(1, 30_000).map(lambda n: n / 1000),
    "pregnant": st.sampled_from(["yes", "no"]),
}
EMBRYO = {
    "cells_d3": st.integers(1, 16),
    "fragmentation_d3": st.none() | st.integers(0, 100),
    "gardner": st.none() | st.from_regex(r"[1-6][A-C][A-C]", fullmatch=True),
    "transferred": st.sampled_from(["yes", "no"]),
}
HEADERS = {
    "cycle_id": ["Cycle ID", "Código ciclo"],
    "embryo_id": ["Embryo #", "Nº embrión"],
    "transfer_date": ["Transfer date", "Fecha transferencia"],
    "age": ["Age (years)", "Edad"],
    "amh": ["AMH", "HAM (ng/mL)"],
    "pregnant": ["Clinical pregnancy", "Gestación"],
    "cells_d3": ["Day 3 cells", "nCel+3"],
    "fragmentation_d3": ["Fragmentation D3 (%)", "Fragmentación día 3"],
    "gardner": ["Gardner", "Calidad blastocisto"],
    "transferred": ["Transferred?", "Transferido"],
}


@st.composite
def labs(draw):
    rows = []
    for cycle_id in draw(st.lists(IDS, min_size=1, max_size=4, unique=True)):
        cycle = draw(st.fixed_dictionaries(CYCLE)) | {"cycle_id": cycle_id}
        embryos = draw(st.lists(st.fixed_dictionaries(EMBRYO), min_size=1, max_size=3))
        embryos[0]["transferred"] = "yes"
        rows += [cycle | embryo | {"embryo_id": str(number)} for number, embryo in enumerate(embryos, 1)]
    return rows


def spellings(name, value):
    if value is None:
        return ["", "ND", "-", "?", "n/a"]
    if isinstance(value, dt.date):
        return [value.strftime(form) for form in ("%Y-%m-%d", "%d %b %Y", "%B %d, %Y", "%Y/%m/%d 08:30")]
    if value in ("yes", "no"):
        return ["Yes", "Y", "sí", "TRUE", 1] if value == "yes" else ["No", "n", "FALSE", 0]
    if name == "gardner":
        return [value, value.lower(), " ".join(value), f"Bl {value}"]
    if isinstance(value, str):
        return [value, f" {value} "]
    return [value, str(value).replace(".", ","), f"{value} {FIELDS[name].unit or 'c'}"]


@st.composite
def rewritten(draw, rows):
    """The tables of one way of keeping the rows."""
    pick = draw(st.randoms(use_true_random=True))
    case = pick.choice([str, str.upper, str.lower])
    headers = {name: case(pick.choice(options)) for name, options in HEADERS.items()}

    def cells(row, names):
        return [pick.choice(spellings(name, row[name])) for name in names]

    def table(names, rows):
        names = pick.sample(names, len(names))
        return [[headers[name] for name in names], *(cells(row, names) for row in rows)]

    of_cycle, firsts = ["cycle_id", *CYCLE], [row for row in rows if row["embryo_id"] == "1"]
    layout = draw(st.sampled_from(["flat", "two tables", "written once", "blocks"]))
    if layout == "flat":
        tables = [table(list(HEADERS), pick.sample(rows, len(rows)))]
    elif layout == "two tables":
        tables = [table(of_cycle, firsts), table(["cycle_id", "embryo_id", *EMBRYO], rows)]
    elif layout == "written once":
        tables = [table(list(HEADERS), [row if row in firsts else row | dict.fromkeys(of_cycle, "") for row in rows])]
    else:
        lines = [[headers[n] for n in of_cycle] + [f"Embryo {i} {headers[n]}" for i in (1, 2, 3) for n in EMBRYO]]
        for first in firsts:
            own = [cell for row in rows if row["cycle_id"] == first["cycle_id"] for cell in cells(row, EMBRYO)]
            lines.append(cells(first, of_cycle) + own + [""] * (3 * len(EMBRYO) - len(own)))
        tables = [lines]
    for lines in tables:
        for extra in pick.sample([[], lines[0], ["Checked by the lab"]], pick.randrange(3)):
            lines.insert(pick.randint(2, len(lines)), extra)
        margin = [""] * pick.randrange(3)
        lines[:] = [margin + line for line in [["Embryo log"], []][: pick.randrange(3)] + lines]
    return tables


@pytest.mark.parametrize("form", [".csv", ".tsv", ".txt", ".xlsx", ".ods", "semicolons"])
@settings(max_examples=12)
@given(rows=labs(), data=st.data())
def test_any_table_in_any_form(tmp_path_factory, form, rows, data):
    folder = tmp_path_factory.mktemp("lab")
    paths = [
        write(folder / f"{n}{form}", table) if "." in form else write_text(folder / f"{n}.csv", table, ";", "cp1252")
        for n, table in enumerate(data.draw(rewritten(rows)))
    ]
    imported = understand(read_grids(paths, Job()), Plan(), Job())
    assert [problem.message for problem in imported.reading.problems if problem.blocking] == []
    found = {(row["cycle_id"], row["embryo_id"]): row for row in imported.data.flat.to_dict("records")}
    assert len(found) == len(rows)
    for row in rows:
        got = found[row["cycle_id"], row["embryo_id"]]
        expected = row | {"transfer_date": row["transfer_date"] and row["transfer_date"].isoformat()}
        assert {name: None if is_missing(got.get(name)) else got[name] for name in row} == expected


@given(st.lists(st.text("0123456789.,-+/<>% eEcdmayABx#²", max_size=9) | st.floats(allow_nan=False), max_size=5))
def test_any_cell_gives_a_possible_value_or_a_message(cells):
    for field in FIELDS.values():
        parsed = parse_cells(cells, field, "", Plan())
        for index, value in enumerate(parsed.values):
            if value is not None:
                assert index not in parsed.errors
                assert field.kind is not Kind.NUMBER or field.low <= value <= field.high


def test_every_known_header_in_any_case_and_spacing():
    recogniser = Recogniser(SCHEMA)
    for name, field in FIELDS.items():
        for header in (name, field.heading, *SCHEMA.synonyms.get(name, ())):
            for form in (header, header.upper(), f" {header.replace(' ', '_')} "):
                assert field in recogniser.candidates(form), form
