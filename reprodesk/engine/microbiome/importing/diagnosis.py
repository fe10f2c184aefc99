"""Which diagnoses are cases."""

import json
from dataclasses import replace

from reprodesk.engine.core.fields import Unreadable
from reprodesk.engine.core.language import tr
from reprodesk.engine.core.text import fold, listed, natural_key, shortened
from reprodesk.engine.microbiome.data.fields import FIELDS, NO, WORDS, YES
from reprodesk.engine.microbiome.importing.columns import texts_of
from reprodesk.engine.sheets import preview
from reprodesk.engine.sheets.layout import Table
from reprodesk.engine.sheets.plan import words_key
from reprodesk.engine.sheets.problems import Problem, warning
from reprodesk.engine.sheets.reading import Reading
from reprodesk.engine.sheets.typed import TypedTable
from reprodesk.engine.sheets.words import read_choice, says_nothing, word_set

_WHICH = tr("is neither yes nor no. Read it as yes for a case or no for a control")


def answered_list(reading: Reading, key: str) -> list[str]:
    """An option that can be repeated, as the command line keeps it."""
    answer = reading.plan.answers.get(key, "")
    if not answer.startswith("["):
        return [answer] if answer else []
    try:
        return [each if isinstance(each, str) else "=".join(each) for each in json.loads(answer)]
    except (TypeError, ValueError):
        return [answer]


def _word(text: str) -> str:
    return fold(text).removesuffix(".0")


def give_meanings(columns: list[tuple[Table, int]], reading: Reading) -> None:
    """Once the cases are named, every other diagnosis is a control."""
    if not (cases := answered_list(reading, "case")):
        return
    if not columns:
        message = tr('--case needs a diagnosis column. Name it with --column "HEADER=diagnosis".')
        reading.problems.append(Problem(message))
        return
    seen: set[str] = set()
    controls: list[str] = []
    for table, column in columns:
        texts = texts_of(table, column)
        seen |= texts
        meanings = reading.plan.words.setdefault(words_key(table.keys[column], "diagnosis"), {})
        controls += _add_meanings(meanings, texts, cases)
    _doubt_controls(controls, cases, reading)
    _refuse_absent_cases(cases, seen, reading)


def _add_meanings(meanings: dict[str, str], texts: set[str], cases: list[str]) -> list[str]:
    """Returns the texts that it made controls."""
    controls = []
    for text in texts:
        word = fold(text)
        if _word(text) in map(_word, cases):
            meanings[word] = YES
        elif any(part.strip() in WORDS["undiagnosed"] for part in word.split(":")):
            meanings.setdefault(word, "?")
        elif not says_nothing(word) and word not in {*word_set("pending"), *meanings}:
            meanings[word] = NO
            controls.append(text)
    return controls


def _doubt_controls(controls: list[str], cases: list[str], reading: Reading) -> None:
    beginnings = tuple(_word(case) for case in cases if len(case) > 3)
    if alike := [text for text in controls if fold(text).startswith(beginnings)]:
        named = listed(f'"{shortened(text)}"' for text in sorted(alike))
        message = tr("{values} read as a control, though named like a case. If it is one, add a --case.", values=named)
        reading.problems.append(warning(message))


def _refuse_absent_cases(cases: list[str], seen: set[str], reading: Reading) -> None:
    if absent := [f'"{case}"' for case in cases if _word(case) not in map(_word, seen)]:
        values = listed((f'"{shortened(text)}"' for text in sorted(seen, key=natural_key)), most=20)
        message = tr(
            "--case: no diagnosis is {absent}. They are {values}.", absent=listed(absent, joint="or"), values=values
        )
        reading.problems.append(Problem(message))


def ask_for_cases(problems: list[Problem]) -> None:
    """In place of what is said of any unknown word."""
    try:
        read_choice("", FIELDS["diagnosis"])
    except Unreadable as usual:
        for place, each in enumerate(problems):
            if str(usual) in each.message:
                problems[place] = replace(each, message=each.message.replace(str(usual), _WHICH), option="--case VALUE")


def condition_of(tables: list[TypedTable]) -> str:
    """What makes a case, such as: Dx_Bin = Cancer or adv Adenoma. It is data, so the same in any language."""
    for typed in tables:
        if "diagnosis" in typed.frame:
            meanings = preview.meanings(typed, typed.column_of("diagnosis"))
            yes = FIELDS["diagnosis"].show(YES)
            if cases := [shortened(each.text) for each in meanings if each.understood == yes]:
                either = " or ".join(filter(None, [", ".join(cases[:-1]), cases[-1]]))
                return f"{typed.header('diagnosis')} = {either}"
    return ""
