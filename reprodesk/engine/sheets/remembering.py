"""The plan that a workspace or a model file keeps. It has the headers of the columns that are read, and short codes.

Any other text may be about a patient: what looked like a header may be a row of data, and what was given a meaning
may be a note. Such text is kept as a mark, or not at all.
"""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

from reprodesk.engine.core.fields import Kind, Schema
from reprodesk.engine.core.text import fold
from reprodesk.engine.sheets.grids import Grid, cell_text
from reprodesk.engine.sheets.headers import Recogniser
from reprodesk.engine.sheets.marks import is_mark, mark_of, tag_of
from reprodesk.engine.sheets.plan import IGNORE, OF_A_COLUMN, Plan, parts_of_words_key
from reprodesk.engine.sheets.reading import Reading

_LONGEST_CODE = 3
Saved = dict[str, Any]  # see Plan.to_remember


def to_keep(reading: Reading) -> Saved:
    read = {
        key
        for typed in reading.used
        for key, assignment in zip(typed.table.keys, typed.assignments, strict=True)
        if assignment.field
    }
    return _only_of(read, reading.plan.to_remember(), reading.schema)


def cleaned(former: Saved, schema: Schema) -> Saved:
    """A plan of format 1 or 2, still in its format. It does not say which columns were read, so that is worked out."""
    recogniser = Recogniser(schema)
    choices = [former.get("columns", {}), *former.get("by_layout", {}).values()]
    known = {key for key in former.get("layout", ()) if recogniser.candidates(key)}
    chosen = {key for each in choices for key, target in each.items() if target != IGNORE}
    coded = {parts_of_words_key(key)[0] for part in ("words", "confirmed") for key in former.get(part, {})}
    ignored = {key for each in choices for key in each} - chosen
    return _only_of(known | chosen | (coded - ignored), former, schema)


def recalled(saved: Saved, grids: Sequence[Grid]) -> Plan:
    """The plan, with the text back in place of each mark that stands for a cell of these files."""
    plan = Plan.remembered(saved)
    if not any(is_mark(word) for words in (*plan.words.values(), *plan.confirmed.values()) for word in words):
        return plan
    texts = {mark_of(text): text for grid in grids for text in map(fold, map(cell_text, grid.values))}
    for key, meanings in plan.words.items():
        plan.words[key] = {texts.get(word, word): meaning for word, meaning in meanings.items()}
    for key, words in plan.confirmed.items():
        plan.confirmed[key] = [texts.get(word, word) for word in words]
    return plan


def _only_of(read: Collection[str], saved: Saved, schema: Schema) -> Saved:
    def of_columns_read(part: str) -> dict[str, Any]:
        return {key: each for key, each in saved.get(part, {}).items() if parts_of_words_key(key)[0] in read}

    kept = {
        "columns": _choices(saved.get("columns", {}), read),
        "by_layout": {signature: _choices(each, read) for signature, each in saved.get("by_layout", {}).items()},
        "words": {key: _meanings(key, each, schema) for key, each in of_columns_read("words").items()},
        "confirmed": {key: list(map(_code_or_mark, each)) for key, each in of_columns_read("confirmed").items()},
        "answers": {
            mark_of(key) if key.startswith(OF_A_COLUMN) else key: each for key, each in saved.get("answers", {}).items()
        },
        "own_kinds": {key: each for key, each in saved.get("own_kinds", {}).items() if key in read},
        "layout": sorted({key if key in read else tag_of(key) for key in saved.get("layout", ())}),
    }
    return {part: kept[part] for part in saved if part in kept}


def _choices(targets: Mapping[str, str], read: Collection[str]) -> dict[str, str]:
    """Where a column is there both by its mark and by its key, the key's choice is the newer."""
    outdated = {mark_of(key) for key in targets if not is_mark(key)}
    return {key if key in read else mark_of(key): target for key, target in targets.items() if key not in outdated}


def _meanings(key: str, meanings: Mapping[str, str], schema: Schema) -> dict[str, str]:
    """A meaning that is itself an ID or a date corrects one patient's cell, and is no code."""
    field = schema.fields.get(parts_of_words_key(key)[1])
    if field and field.kind is Kind.ID:
        return {}
    if field and field.kind is Kind.DATE:
        meanings = {word: meaning for word, meaning in meanings.items() if not any(map(str.isdigit, meaning))}
    return {_code_or_mark(word): meaning for word, meaning in meanings.items()}


def _code_or_mark(word: str) -> str:
    return word if len(word) <= _LONGEST_CODE else mark_of(word)
