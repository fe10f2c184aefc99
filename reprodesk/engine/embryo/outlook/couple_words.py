"""What the page for the couple says, with no jargon. Where there is no chance to give, there is no page."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from reprodesk.engine.core.language import tr
from reprodesk.engine.core.phrase import joined
from reprodesk.engine.core.text import counted
from reprodesk.engine.embryo.model.yields.retrievals import BLASTOCYSTS, EUPLOID, OOCYTES, USABLE
from reprodesk.engine.embryo.outlook.forecast import Chance, Forecast
from reprodesk.engine.embryo.outlook.in_turn import Chances
from reprodesk.engine.embryo.outlook.left_out import LeftOut
from reprodesk.engine.embryo.outlook.per_embryo import BIRTH, POSITIVE_TEST, PREGNANCY
from reprodesk.engine.embryo.outlook.prospects import Prospect
from reprodesk.engine.embryo.outlook.under_way import UnderWay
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
_NO_FIGURE = tr("no figure##for the couple")
_FEWEST, _MOST = 1, 99  # of 100 women, since nothing is certain either way


class CoupleTable(NamedTuple):
    headings: Sequence[str]
    rows: Sequence[Sequence[str]]
    note: str = ""


@dataclass(frozen=True)
class CoupleWords:
    """All that one page says. Every text is a phrase, so that it can be worded again in the couple's language."""

    title: str
    chance: Chance | Estimate
    goal: str  # as it ends "would have"
    condition: str  # what the chance is from
    tables: Sequence[CoupleTable]
    assumptions: Sequence[str]
    left_out: str = ""  # her embryos that the chance is not from
    under_way: UnderWay | None = None

    @property
    def caution(self) -> str:
        """Comes first, or she would take the figure for that of the transfer that she has had."""
        if self.under_way is None:
            return ""
        if self.under_way.is_pregnancy:
            return tr(
                "This page says nothing about the pregnancy from your latest transfer{when}. Its figures are only for "
                "a later transfer.",
                when=self.under_way.when,
            )
        return tr(
            "This page says nothing about your latest transfer{when}, whose result we do not have yet. Its figures "
            "are only for a later transfer.",
            when=self.under_way.when,
        )

    @property
    def filled(self) -> int:
        """Of the 100 women in the picture."""
        return min(max(_of_100(self.chance.value), _FEWEST), _MOST)

    @property
    def headline(self) -> str:
        goal = tr("{goal} from a later transfer", goal=self.goal) if self.under_way else self.goal
        parts = {"amount": _about(self.chance.value), "goal": goal}
        if self.filled == 1:
            return tr("Of 100 women like you, {amount} would have {goal}.##one woman", **parts)
        return tr("Of 100 women like you, {amount} would have {goal}.", **parts)

    @property
    def doubt(self) -> str:
        if open_ended := _open_ended(self.chance):
            return tr("This is an estimate. The true number is probably {amount}.", amount=open_ended)
        low, high = _ends(self.chance)
        return tr("This is an estimate. The true number is probably between {low} and {high}.", low=low, high=high)


def of_her_embryos(prospect: Prospect) -> CoupleWords | None:
    if (chances := prospect.chances) is None:
        return None
    goal = _GOALS[prospect.goal]
    count = prospect.embryos
    assumptions = _about_the_goal(prospect.goal)
    if prospect.allows_for_warming:
        assumptions.append(tr("A frozen embryo may not survive thawing. That is allowed for."))
    if prospect.earlier:
        assumptions.append(tr("The results of your earlier transfers are taken into account."))
    if count == 1:
        condition = tr("This is from one embryo of yours that is ready for transfer.")
    else:
        condition = tr("This is from {count} embryos of yours, transferred one at a time.", count=count)
        assumptions.insert(0, tr("You go on until a transfer works or no embryo is left, starting with the best."))
    tables = [] if count == 1 else [_in_turn(chances, goal, bool(prospect.left_out)), *_one_or_two(chances, goal)]
    title = tr("Your chances with the embryos that you have")
    left_out = _left_out(prospect.left_out)
    return CoupleWords(title, chances.after[-1], goal, condition, tables, assumptions, left_out, prospect.under_way)


def _left_out(counts: dict[LeftOut, int]) -> str:
    parts = [_those_left_out(reason, counted(count, "embryo")) for reason, count in counts.items()]
    return tr("Not counted here: {embryos}.", embryos=joined("; ", parts)) if parts else ""


def _those_left_out(reason: LeftOut, embryos: str) -> str:
    return {
        LeftOut.AWAITED: tr("{embryos} still waiting for a test result", embryos=embryos),
        LeftOut.ON_HOLD: tr("{embryos} that the laboratory has put on hold", embryos=embryos),
        LeftOut.MOSAIC: tr("{embryos} with a mixed (mosaic) test result, for which we have no figure", embryos=embryos),
        LeftOut.NO_FIGURE: tr("{embryos} for which we have too little data to give a figure", embryos=embryos),
        LeftOut.UNSUITABLE: tr("{embryos} with a test result that rules out a transfer", embryos=embryos),
    }[reason]


def of_a_retrieval(forecast: Forecast, is_donated: bool, donated: Forecast | None = None) -> CoupleWords | None:
    """`donated` is shown beside a forecast for her own eggs."""
    if not forecast.chances:
        return None
    own_eggs = tr("Your own eggs")
    donated_eggs = tr("Donated eggs##for the couple")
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
    if of_donors := columns.get(donated_eggs):
        assumptions.append(
            tr("The figures for donated eggs come from {count:,} collections.", count=of_donors.retrievals)
        )
    goal = _GOALS[forecast.goal]
    tables = [_collections(columns, goal), _counts(columns), _nothing(columns)]
    return CoupleWords(
        tr("Your chances before an egg collection"), forecast.chances[0], goal, condition, tables, assumptions
    )


def _about_the_goal(goal: str) -> list[str]:
    return [] if goal == BIRTH else [_NOT_EVERY_PREGNANCY]


def _in_turn(chances: Chances, goal: str, has_others: bool) -> CoupleTable:
    count = len(chances.after)
    rows = [(tr("With the first embryo"), _with_range(chances.after[0]))]
    if count > 2:
        rows.append((tr("With the first two"), _with_range(chances.after[1])))
    rows.append((_with_them_all(count, has_others), _with_range(chances.after[-1])))
    note = tr("On average, women like you would have {transfers:.1f} transfers.", transfers=chances.transfers)
    return CoupleTable((tr("One embryo at a time"), _how_many(goal)), rows, note)


def _with_them_all(count: int, has_others: bool) -> str:
    if has_others:
        return tr("With the {count} that are counted", count=count)
    return tr("With both") if count == 2 else tr("With all {count}", count=count)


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
        if count.low == count.high:
            return tr("usually {count}", count=count.low)
        return tr("{low} to {high}", low=count.low, high=count.high)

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
    return tr("{count} or fewer", count=_FEWEST) if count < _FEWEST else tr("about {count}", count=min(count, _MOST))


def _ends(chance: Chance | Estimate) -> tuple[int, int]:
    """Ends that round alike would look certain, so are moved apart."""
    low, high = _of_100(chance.low), _of_100(chance.high)
    return (low, high) if low < high else (low - 1, high + 1)


def _open_ended(chance: Chance | Estimate) -> str:
    """The range in words that name neither 0 nor 100, or nothing if it reaches neither."""
    low, high = _ends(chance)
    if high > _MOST:
        return tr("{count} or more", count=min(max(low, _FEWEST), _MOST - 1))
    return tr("{count} or fewer", count=max(high, _FEWEST + 1)) if low < _FEWEST else ""


def _with_range(chance: Chance | Estimate) -> str:
    low, high = _ends(chance)
    ends = _open_ended(chance) or tr("{low} to {high}", low=low, high=high)
    return joined("", [_about(chance.value), " (", ends, ")"])
