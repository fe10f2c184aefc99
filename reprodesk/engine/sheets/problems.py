"""What the importer has to say about a file."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from reprodesk.engine.core.errors import Refusal
from reprodesk.engine.core.fields import Field
from reprodesk.engine.core.language import tr
from reprodesk.engine.core.text import counted

_MOST_LISTED = 20


@dataclass(frozen=True)
class Question:
    """A choice that the importer needs the user to make."""

    key: str
    choices: Mapping[str, str]  # answer -> what it means
    default: str = ""  # for one that need not be answered; it is not remembered as the user's word


@dataclass(frozen=True)
class Place:
    """Cells of one column of one table, by position in that table."""

    sheet: int
    column: int
    rows: Sequence[int]
    has_column: bool = True  # False for whole rows or a whole sheet, where `column` is only somewhere to look


@dataclass(frozen=True)
class Proposal:
    """A column that is not read may be this field."""

    sheet: int
    column: int
    field: Field


@dataclass(frozen=True)
class Problem:
    """Something to tell the user of a file: a fault that blocks the import, or a notice of what was done."""

    message: str
    place: Place | None = None
    question: Question | None = None
    word: str | None = None  # the cell text that the user may give a meaning to
    blocking: bool = True
    warning: bool = False  # a notice that must not be overlooked
    other_words: tuple[str, ...] = ()  # the column's further texts that need a meaning
    proposals: tuple[Proposal, ...] = ()  # that a note offers
    option: str = ""  # that mends it on the command line, which alone shows this

    @property
    def for_the_terminal(self) -> str:
        hint = f" The option for that is {self.option}." if self.option else ""  # as written
        return self.message + hint

    @property
    def words(self) -> tuple[str, ...]:
        return () if self.word is None else (self.word, *self.other_words)


def notice(message: str, place: Place | None = None, question: Question | None = None) -> Problem:
    return Problem(message, place, question, blocking=False)


def warning(message: str, place: Place | None = None, option: str = "") -> Problem:
    return Problem(tr("Warning: {message}", message=message), place, blocking=False, warning=True, option=option)


def refuse_if_blocked(problems: Iterable[Problem]) -> None:
    blocking = [problem for problem in problems if problem.blocking]
    lines = [each.for_the_terminal + (_how_to_answer(each.question) if each.question else "") for each in blocking]
    if len(lines) > _MOST_LISTED:
        lines[_MOST_LISTED:] = [tr("…and {problems}.", problems=counted(len(lines) - _MOST_LISTED, "more problem"))]
    if any(each.words for each in blocking):
        lines.append('To give a text a meaning, add --value "HEADER:TEXT=MEANING".')  # as written
    if lines:
        raise Refusal("\n".join(lines))


def _how_to_answer(question: Question) -> str:
    """On the command line, which is in English."""
    option = "--blank-outcome " if question.key == "blank-outcome" else f"--answer {question.key}="  # as written
    typed = {answer: f'"{answer}"' if re.search(r"[\s;|()]", answer) else answer for answer in question.choices}
    ways = [f"{option}{typed[answer]} ({meaning})" for answer, meaning in question.choices.items()]
    return f" Say so with {' or '.join(ways)}."  # as written
