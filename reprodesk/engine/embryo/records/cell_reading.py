"""Text typed into one cell, checked as the importer would check it."""

from typing import Any

from reprodesk.engine.core.errors import Refusal
from reprodesk.engine.core.fields import Field
from reprodesk.engine.core.language import tr
from reprodesk.engine.core.text import shortened
from reprodesk.engine.embryo.data import gardner
from reprodesk.engine.embryo.data.embryo_sex import hidden
from reprodesk.engine.embryo.data.fields import BLASTOCYST, FIELDS
from reprodesk.engine.embryo.data.notations import NEGATIVE, POSITIVE
from reprodesk.engine.embryo.data.oocytes import PRONUCLEI
from reprodesk.engine.embryo.data.pgt import WORDS_OF, own_words, parts_of_result
from reprodesk.engine.embryo.data.tables import Row
from reprodesk.engine.sheets.columns import AS_FRACTION, parse_cells
from reprodesk.engine.sheets.plan import Plan


def read_cell(field: Field, text: str, where: str = "") -> Any:
    """The value as the log holds it: None for a blank, and a band as its text."""
    text = hidden(text.strip()) if field.name in (*WORDS_OF, *WORDS_OF.values()) else text.strip()
    parsed = parse_cells([text], field, "", Plan())
    # One cell has no column to settle a doubt, such as whether 0.1 is 10%.
    doubts = [remark.text for remark in parsed.remarks if remark.blocking or remark.text == AS_FRACTION]
    if parsed.errors or doubts:
        why = parsed.errors.get(0) or tr("is unclear; write it with its unit, as {example}", example=field.show(10.0))
        raise Refusal(f'{where}{field.label} "{shortened(text)}" {why}.')
    return parsed.bands.get(0, parsed.values[0])


def read_number(field: Field, text: str) -> float | None:
    """A band, such as <0.1, gives the value that stands for it."""
    read_cell(field, text)
    value = parse_cells([text.strip()], field, "", Plan()).values[0]
    return None if value is None else float(value)


def read_embryo_id(text: str) -> str | None:
    name: str | None = read_cell(FIELDS["embryo_id"], text.strip().removeprefix("#"))
    return name


def read_parts(field: Field, text: str, row: Row, where: str = "") -> Row:
    """Every field that the cell settles, given the rest of its record's `row`."""
    value = read_cell(field, text, where)
    if field.name == "gardner":
        if value and value.split()[-1] == gardner.STAGE_OR_LETTERS:
            why = tr("can be a stage or two letters; write 2, or the stage and its letters, as 3BC")
            raise Refusal(f'{where}{field.label} "{shortened(text)}" {why}.')
        if value not in (None, gardner.ARRESTED) and "arrested" in row:  # it has a grade, so it was not after all
            return gardner.parts_of(value) | {"arrested": None}
        return gardner.parts_of(value)
    if field.name in BLASTOCYST:
        parts = {name: row.get(name) for name in BLASTOCYST} | {field.name: value}
        return parts | {"gardner": _grade_from(parts)}
    if field.name in WORDS_OF:
        result = parts_of_result(value) if field.name == "pgt" else {field.name: value}
        return {**result, WORDS_OF[field.name]: own_words(field.name, text, value)}
    if field.name == "fertilisation":
        return {field.name: value, "pronuclei": PRONUCLEI.get(value)}
    if field.name == "hcg" and value in (POSITIVE, NEGATIVE):
        return {"hcg": None, "hcg_positive": "yes" if value == POSITIVE else "no"}
    return {field.name: value}


def _grade_from(parts: Row) -> str | None:
    expansion = f"{parts['expansion']:.0f}" if isinstance(parts.get("expansion"), float) else ""
    letters = parts["icm"] + parts["te"] if parts.get("icm") and parts.get("te") else ""
    return expansion + letters or None
