"""A declaration is all that a field needs: it is imported, kept, typed over and learned from at its own level."""

import numpy as np
import pytest

from reprodesk.engine.core.fields import Field, Kind, Role
from reprodesk.engine.core.jobs import Job
from reprodesk.engine.embryo.data.fields import EMBRYO, FIELDS, RETRIEVAL, TRANSFER
from reprodesk.engine.embryo.data.tables import KEY
from reprodesk.engine.embryo.model.training import train
from reprodesk.engine.embryo.records.typed_index import record_name
from reprodesk.engine.embryo.study import STUDY
from reprodesk.engine.studies import open_store
from tests.engine.embryo.lab import lab_in

# One retrieval with two transfers and a third embryo, and another retrieval. `{}` is the field under test.
SHEETS = {
    RETRIEVAL: "cycle_id,{}\nA,{}\nB,\n",
    EMBRYO: "cycle_id,embryo_id,{}\nA,1,{}\nA,2,\nA,3,\n",
    TRANSFER: "cycle_id,transfer_id,embryo_ids,{}\nA,1,1,{}\nA,2,2,\n",
}
LINKING = ("cycle_id", "embryo_id", "transfer_id", "transferred", "n_transferred")  # these make the rows above
SPELLED = {
    "gardner": "4AB",
    "hcg": "246",
    "pgt": "euploid",
    "pgt_m": "unaffected",
    "status": "frozen",
    "asebir_d2": "A",
}


def example(field):
    if field.kind is Kind.NUMBER:
        return float(max(2, np.ceil(field.low))) if field.high > 1 else 1.0
    by_kind = {Kind.DATE: "2025-01-20", Kind.CHOICE: next(iter(field.choices), "")}
    return SPELLED.get(field.name.removesuffix("_d5").removesuffix("_d6").removesuffix("_d7")) or by_kind.get(
        field.kind, "x1"
    )


def files(field, value):
    """A blank column beside the others gives each sheet something to be recognised by."""
    filler = {
        RETRIEVAL: "amh" if field.name == "bmi" else "bmi",
        EMBRYO: "t3" if field.name == "t2" else "t2",
        TRANSFER: "note",
    }
    texts = {
        level: text.format(field.name, value) if level == field.level else text.format(filler[level], "")
        for level, text in SHEETS.items()
    }
    if field.name.startswith("asebir_"):
        texts[EMBRYO] = f"cycle_id,embryo_id,asebir,{field.name}\nA,1,B,{value}\nA,2,,\nA,3,,\n"
    if field.name.startswith("gardner_"):
        texts[EMBRYO] = f"cycle_id,embryo_id,gardner,{field.name}\nA,1,5AA,{value}\nA,2,,\nA,3,,\n"
    return texts.values()


def check_at_its_level(lab, field):
    value = example(field)
    lab.load(*files(field, value), answers={"blank-outcome": "pending"})
    for record in (lab.data, open_store("embryo", lab.store.database, Job()).data):
        assert [level for level, table in record.by_level.items() if field.name in table] == [field.level], field.name
        values = record.by_level[field.level][field.name]
        assert values[0] == value and values[1:].isna().all(), field.name
    second = record_name(field.level, lab.data.by_level[field.level][KEY].iloc[-1 if field.name == "status" else 1])
    changes = STUDY.changes_for(lab.store.snapshot, second, field.name, field.cell_text(value))
    assert changes and {change.record for change in changes} == {second}, field.name
    return changes


@pytest.mark.parametrize("level", SHEETS)
def test_every_declared_field_stays_at_its_level(tmp_path, level):
    for field in FIELDS.values():
        if field.level == level and field.stored and field.name not in LINKING:
            (folder := tmp_path / field.name).mkdir()
            with lab_in(folder) as lab:
                check_at_its_level(lab, field)


@pytest.mark.parametrize("level", SHEETS)
def test_a_field_that_is_only_declared_is_read_typed_and_learned(lab, monkeypatch, level):
    field = Field("marker", "Marker", Kind.NUMBER, level, Role.FEATURE, low=0, high=9)
    monkeypatch.setitem(FIELDS, "marker", field)
    changes = check_at_its_level(lab, field)
    rows = "".join(f"C{n},1,yes,{n % 2},{int(n % 2 and n % 7 > 0)}\n" for n in range(80))
    lab.store.write(changes)
    assert lab.data.by_level[level]["marker"].tolist()[:2] == [2, 2]
    lab.load("cycle_id,embryo_id,transferred,marker,sacs\n" + rows)
    fit = train(lab.data, Job()).fit
    assert "marker" in (fit.viability if level == EMBRYO else fit.receptivity).encoder.names
