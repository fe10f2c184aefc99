"""What was made of the distinct cells of a column."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from reprodesk.engine.core.language import tr
from reprodesk.engine.sheets.plan import Plan
from reprodesk.engine.sheets.problems import Question

Value = float | str | None


@dataclass
class Remark:
    """Something to say about some of a column's distinct cells."""

    text: str
    cells: list[int]
    question: Question | None = None
    blocking: bool = False


@dataclass
class Parsed:
    """The reading of each distinct cell, by its position."""

    values: list[Value]
    blank: list[bool]  # empty, as opposed to marked unknown or pending
    errors: dict[int, str] = field(default_factory=dict)
    remarks: list[Remark] = field(default_factory=list)
    settled: dict[str, str] = field(default_factory=dict)  # answers that the column itself gave
    bands: dict[int, str] = field(default_factory=dict)  # such as 10–25, for the cells that held one

    def ask(self, question: Question, doubt: str, cells: Iterable[int], plan: Plan) -> str:
        answer = plan.answer(question.key)
        chosen = question.choices.get(answer)
        text = tr("{doubt}. Chosen: {choice}", doubt=doubt, choice=chosen) if chosen else doubt
        if asked := list(cells):
            self.remarks.append(Remark(text, asked, question, blocking=answer not in question.choices))
        return answer
