"""What the page for the couple says, with no jargon. Where there is no chance to give, there is no page."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from reprodesk.engine.core.language import number, tr
from reprodesk.engine.core.phrase import joined
from reprodesk.engine.embryo.model.yields.retrievals import BLASTOCYSTS, EUPLOID, OOCYTES, USABLE
from reprodesk.engine.embryo.outlook.forecast import Chance, Forecast
from reprodesk.engine.embryo.outlook.in_turn import Chances
from reprodesk.engine.embryo.outlook.per_embryo import BIRTH, NOT_OF_A_BIRTH, POSITIVE_TEST, PREGNANCY
from reprodesk.engine.embryo.outlook.prospects import Prospect
from reprodesk.engine.stats.intervals import Estimate

_GOALS = {
    BIRTH: tr("a baby"),
    PREGNANCY: tr("a pregnancy##for the couple"),
    POSITIVE_TEST: tr("a positive pregnancy test##for the couple"),
}
_STAGES = {
    OOCYTES: tr("Eggs collected"),
    BLASTOCYSTS: tr("Embryos that grow for five or six days"),
    USABLE: tr("Embryos good enough to transfer or freeze"),
    EUPLOID: tr("Embryos with the usual number of chromosomes, if tested"),
}
_COLLECTIONS = (tr("One egg collection"), tr("Up to two egg collections"), tr("Up to three egg collections"))
_NOT_EVERY_PREGNANCY = tr("These figures are not of babies born: some pregnancies end in a miscarriage.")
_LEFT_OUT = tr(
    "Not counted here: any embryo that is on hold or too unusual for a figure, and any transfer whose result is not "
    "known yet."
)
_NO_FIGURE = tr("no figure##for the couple")


class CoupleTable(NamedTuple):
    headings: Sequence[str]
    rows: Sequence[Sequence[str]]
    note: str = ""


@dataclass(frozen=True)
class CoupleWords:
    """Every text is a phrase, so that it can be worded again in the couple's language."""

    title: str
    chance: Chance | Estimate
    goal: str  # as it ends "would have"
    condition: str  # what the chance is from
    tables: Sequence[CoupleTable]
    assumptions: Sequence[str]

    @property
    def filled(self) -> int:
        """Of the 100 women in the picture. It is never all, as nothing is certain."""
        return min(_of_100(self.chance.value), 99)

    @property
    def headline(self) -> str:
        parts = {"amount": _about(self.chance.value), "goal": self.goal}
        if self.filled <= 1:
            return tr("Of 100 women like you, {amount} would have {goal}.##one woman", **parts)
        return tr("Of 100 women like you, {amount} would have {goal}.", **parts)

    @property
    def doubt(self) -> str:
        low, high = _ends(self.chance)
        return tr("This is an estimate. The true number is probably between {low} and {high}.", low=low, high=high)


def of_her_embryos(prospect: Prospect) -> CoupleWords | None:
    if (chances := prospect.chances) is None:
        return None
    goal, count = _GOALS[prospect.goal], prospect.embryos
    assumptions = [
        *_about_the_goal(prospect.goal),
        tr("A frozen embryo may not survive thawing. That is allowed for."),
        tr("Any transfers that you have already had are taken into account."),
    ]
    if set(prospect.notes) - set(NOT_OF_A_BIRTH.values()):  # each of the others tells of something left out
        assumptions.append(_LEFT_OUT)
    if count == 1:
        condition = tr("This is from one embryo of yours that is ready for transfer.")
    else:
        condition = tr("This is from {count} embryos of yours, transferred one at a time.", count=count)
        assumptions.insert(0, tr("You go on until a transfer works or no embryo is left, starting with the best."))
    tables = [] if count == 1 else [_in_turn(chances, goal), *_one_or_two(chances, goal)]
    return CoupleWords(
        tr("Your chances with the embryos that you have"), chances.after[-1], goal, condition, tables, assumptions
    )


def of_a_retrieval(forecast: Forecast, is_donated: bool, donated: Forecast | None = None) -> CoupleWords | None:
    """`donated` is shown beside a forecast for her own eggs."""
    if not forecast.chances:
        return None
    own_eggs, donated_eggs = tr("Your own eggs"), tr("Donated eggs##for the couple")
    columns = {donated_eggs if is_donated else own_eggs: forecast}
    if donated and donated.chances:
        columns[donated_eggs] = donated
    if is_donated:
        condition = tr("This is from one collection of donated eggs, with all the embryos that it gives.")
    else:
        condition = tr("This is from one collection of your own eggs, with all the embryos that it gives.")
    assumptions = [
        *_about_the_goal(forecast.goal),
        tr("Every embryo that is good enough is transferred, one at a time, until a transfer works."),
        tr("Further egg collections follow soon. With your own eggs, waiting lowers the chances."),
        tr("Testing embryos does not change the chance from a whole egg collection."),
        tr("A treatment that is stopped before the eggs are collected may not be counted."),
    ]
    goal = _GOALS[forecast.goal]
    tables = [_collections(columns, goal), _counts(columns), _nothing(columns)]
    return CoupleWords(
        tr("Your chances before an egg collection"), forecast.chances[0], goal, condition, tables, assumptions
    )


def _about_the_goal(goal: str) -> list[str]:
    return [] if goal == BIRTH else [_NOT_EVERY_PREGNANCY]


def _in_turn(chances: Chances, goal: str) -> CoupleTable:
    count = len(chances.after)
    rows = [(tr("With the first embryo"), _with_range(chances.after[0]))]
    if count > 2:
        rows.append((tr("With the first two"), _with_range(chances.after[1])))
    rows.append((tr("With all {count}", count=count), _with_range(chances.after[-1])))
    note = tr("On average, women like you would have {transfers:.1f} transfers.", transfers=chances.transfers)
    return CoupleTable((tr("One embryo at a time"), _how_many(goal)), rows, note)


def _one_or_two(chances: Chances, goal: str) -> list[CoupleTable]:
    if not (chances.together and chances.twins_together):
        return []
    headings = tr("Your two best embryos"), _how_many(goal), tr("Of 100, would be pregnant with twins")
    rows = [
        (tr("One at a time"), _with_range(chances.after[1]), _about(chances.twins_in_turn)),
        (tr("Two at once"), _with_range(chances.together), _with_range(chances.twins_together)),
    ]
    note = tr("A twin pregnancy carries more risk for the mother and the babies, above all of an early birth.")
    return [CoupleTable(headings, rows, note)]


def _collections(columns: dict[str, Forecast], goal: str) -> CoupleTable:
    rows = [
        (name, *(_with_range(each.chances[place]) for each in columns.values()))
        for place, name in enumerate(_COLLECTIONS)
    ]
    return CoupleTable((_how_many(goal), *columns), rows)


def _counts(columns: dict[str, Forecast]) -> CoupleTable:
    def cell(forecast: Forecast, stage: str) -> str:
        if (count := forecast.counts.get(stage)) is None:
            return _NO_FIGURE
        return number(count.low) if count.low == count.high else tr("{low} to {high}", low=count.low, high=count.high)

    rows = [
        (name, *(cell(each, stage) for each in columns.values()))
        for stage, name in _STAGES.items()
        if any(stage in each.counts for each in columns.values())
    ]
    return CoupleTable((tr("What 9 in 10 women get from one collection"), *columns), rows)


def _nothing(columns: dict[str, Forecast]) -> CoupleTable:
    found = [each.nothing for each in columns.values()]
    rows = [(tr("If the embryos are not tested"), *(_about(each.untested) if each else _NO_FIGURE for each in found))]
    tested = [_about(each.tested) if each and each.tested is not None else _NO_FIGURE for each in found]
    if set(tested) != {_NO_FIGURE}:
        rows.append((tr("If their chromosomes are tested first"), *tested))
    return CoupleTable((tr("Of 100, would have no embryo to transfer"), *columns), rows)


def _how_many(goal: str) -> str:
    return tr("Of 100, would have {goal}", goal=goal)


def _of_100(chance: float) -> int:
    return int(f"{chance:.0%}"[:-1])  # rounded as the window rounds it


def _about(chance: float) -> str:
    count = _of_100(chance)
    return {0: tr("fewer than 1"), 100: tr("more than 99")}.get(count) or tr("about {count}", count=count)


def _ends(chance: Chance | Estimate) -> tuple[int, int]:
    """Ends that round alike would look certain, so are moved apart."""
    low, high = _of_100(chance.low), _of_100(chance.high)
    return (low, high) if low < high else (max(low - 1, 0), min(high + 1, 100))


def _with_range(chance: Chance | Estimate) -> str:
    low, high = _ends(chance)
    return joined("", [_about(chance.value), " (", tr("{low} to {high}", low=low, high=high), ")"])
