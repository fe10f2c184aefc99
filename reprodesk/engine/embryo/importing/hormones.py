"""A bare "E2" or "P4" may be the basal level, which is neither the trigger's nor the transfer's."""

import re

from reprodesk.engine.core.fields import Field
from reprodesk.engine.core.language import tr
from reprodesk.engine.core.text import fold
from reprodesk.engine.embryo.data.fields import FIELDS
from reprodesk.engine.embryo.importing.gathering import cycle_tables
from reprodesk.engine.embryo.importing.levels import ignore
from reprodesk.engine.sheets.headers import Recogniser
from reprodesk.engine.sheets.problems import Question
from reprodesk.engine.sheets.reading import Reading
from reprodesk.engine.sheets.typed import TypedTable

_BASAL_TEST = re.compile(r"\b(basal\w*|baseline|tsh|prl|prolactina?)\b|^(fsh|lh)\b(?!.*\b(dose|dosis|units|total))")
# Estradiol in pg/mL. The usual basal level is under 80, which is 300 in a column of pmol/L that names no unit.
_SURELY_BASAL = 100
_SURELY_STIMULATED = 500


def settle_bare_hormones(reading: Reading) -> None:
    recogniser = Recogniser(reading.schema)
    for typed in cycle_tables(reading):
        _settle_sheet(typed, reading, recogniser)


def _settle_sheet(typed: TypedTable, reading: Reading, recogniser: Recogniser) -> None:
    bare = [field for field in typed.features if _has_a_bare_header(typed, field, recogniser)]
    estradiol = next((typed.frame[each.name].median() for each in bare if each.name.startswith("estradiol")), None)
    among_basal = any(_BASAL_TEST.search(fold(header)) for header in typed.table.headers)
    if estradiol is not None:
        among_basal = estradiol < _SURELY_BASAL or (among_basal and estradiol < _SURELY_STIMULATED)
    for field in bare:
        has_a_rival = all(name in typed.frame for name in _at_trigger_and_transfer(field))
        if among_basal or has_a_rival or _question_key(typed, field) in reading.plan.answers:
            _ask(typed, field, reading)


def _at_trigger_and_transfer(field: Field) -> tuple[str, str]:
    hormone = field.name.removesuffix("_transfer")
    return hormone, FIELDS[hormone].at_transfer


def _has_a_bare_header(typed: TypedTable, field: Field, recogniser: Recogniser) -> bool:
    if field is not FIELDS.get(field.name) or not field.name.startswith(("estradiol", "progesterone")):
        return False
    if typed.header(field.name) == field.name:  # as ReproDesk itself prints it
        return False
    meanings = {each.name for each in recogniser.candidates(typed.header(field.name))}
    chosen = typed.assignments[typed.column_of(field.name)].chosen
    return not chosen and meanings >= set(_at_trigger_and_transfer(field)) and typed.frame[field.name].notna().any()


def _question_key(typed: TypedTable, field: Field) -> str:
    return f"basal-{typed.table.keys[typed.column_of(field.name)]}"


def _ask(typed: TypedTable, field: Field, reading: Reading) -> None:
    message = tr(
        '{name}: "{header}" does not say when it was measured, and may be the basal level.',
        name=typed.table.grid.name,
        header=typed.header(field.name),
    )
    choices = {"ignore": tr("ignore it: it is the basal level"), "later": tr("it is from the trigger or the transfer")}
    question = Question(_question_key(typed, field), choices)
    if reading.ask(message, question, typed.place(field.name, [])) == "ignore":
        ignore(typed, field.name, chosen=True)
