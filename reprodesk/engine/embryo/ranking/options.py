"""One embryo or two? The chances of no pregnancy, a singleton and twins, for each way of using those ticked."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from scipy.optimize import approx_fprime
from scipy.special import expit, logit

from reprodesk.engine.core.arrays import Floats
from reprodesk.engine.core.language import tr
from reprodesk.engine.core.text import listed, percent_range
from reprodesk.engine.embryo.data.tables import holds
from reprodesk.engine.embryo.model.likelihood import chance_of_count
from reprodesk.engine.embryo.ranking.caveats import tag
from reprodesk.engine.embryo.ranking.order import Ranking
from reprodesk.engine.embryo.ranking.prediction import LEAST_COUNTED_MULTIPLES, NO_TWIN_FIGURE, chance_of_splitting
from reprodesk.engine.stats.intervals import UNKNOWN, Estimate

OUTCOMES = (tr("No pregnancy"), tr("Singleton"), tr("Twins or more"))
ASSUMED = tr("Twins from one embryo are at the published rate. One after the other assumes that each survives warming.")
Chances = Callable[[Floats, float, float], tuple[float, float]]  # that no embryo implants, and that just one does


@dataclass(frozen=True)
class Option:
    label: str
    chances: Sequence[Estimate]  # of each of OUTCOMES
    note: str = ""

    @property
    def texts(self) -> list[str]:
        return ["–" if math.isnan(each.value) else percent_range(*each) for each in self.chances]


def options_for(ranking: Ranking, ticked: Sequence[int]) -> list[Option]:
    """The first is the transfer of those ticked, which are rows of one cycle's ranking."""
    table = ranking.table
    rows = [row for row in table.index if row in ticked]
    if not rows:
        return []
    best, names = int(table.index[0]), [tag(each) for each in table.loc[rows, "embryo_id"]]
    label = tr("{embryos} together", embryos=listed(names)) if names[1:] else tr("{embryo} alone", embryo=names[0])
    options = [_option(ranking, rows, label, _together)]
    if rows != [best] and table.at[best, "rank"] == 1:
        label = tr("The first, {embryo}, alone", embryo=tag(table.at[best, "embryo_id"]))
        options.append(_option(ranking, [best], label, _together))
    if len(rows) > 1:
        options.append(_option(ranking, rows, tr("One after the other"), _in_turn))
    return options


def _together(viability: Floats, receptivity: float, theta: float) -> tuple[float, float]:
    sizes = np.array([len(viability)])
    none, one = (chance_of_count(sizes, count, viability, np.array([receptivity]), theta)[0] for count in (0, 1))
    return none, one


def _in_turn(viability: Floats, receptivity: float, theta: float) -> tuple[float, float]:
    """Each transfer has a receptivity of its own, and they stop at the first pregnancy."""
    none = float(np.prod(1 - theta * viability * receptivity))
    return none, 1 - none


def _option(ranking: Ranking, rows: list[int], label: str, chances_of: Chances) -> Option:
    assessment = ranking.assessment
    if ranking.table.loc[rows, "chance"].isna().any():
        why = next(filter(None, map(assessment.why_withheld, rows)), "")
        return Option(label, [UNKNOWN] * 3, why or tr("No chance is given for an embryo that is not ranked."))
    # Receptivity differs only between euploid and untested embryos. Each keeps its own chance.
    cycle = rows[int(assessment.receptivity[rows].argmax())]
    own = assessment.receptivity[rows] / assessment.receptivity[cycle]
    point = np.append(assessment.viability[rows], [assessment.receptivity[cycle], assessment.model.fit.theta])
    # The counts learned from several embryos at once include their identical twins already.
    several_at_once = chances_of is _together and len(rows) > 1
    splits = 0 if several_at_once else chance_of_splitting(assessment.rows["stage"].iloc[rows]).mean()

    def at(odds: Floats) -> Floats:
        none, one = chances_of(own * expit(odds[:-2]), float(expit(odds[-2])), float(expit(odds[-1])))
        singleton = one * (1 - splits)
        return np.array([none, singleton, 1 - none - singleton])

    odds = logit(point.clip(1e-12, 1 - 1e-12))
    chances, slopes = at(odds), approx_fprime(odds, at).T
    ends = assessment.interval_of(
        chances, np.tile(rows, (3, 1)), np.full(3, cycle), slopes[:-2], slopes[-2], slopes[-1]
    )
    estimates = [Estimate(*map(float, each)) for each in zip(chances, *ends, strict=True)]
    if several_at_once and assessment.model.card.counted_multiples < LEAST_COUNTED_MULTIPLES:
        return Option(label, [estimates[0], UNKNOWN, UNKNOWN], NO_TWIN_FIGURE)
    return Option(label, estimates)


def next_in_line(ranking: Ranking, ticked: Sequence[int]) -> str:
    waiting = ranking.table[ranking.table["rank"].notna() & ~ranking.table.index.isin(ticked)]
    if waiting.empty:
        return tr("No other ranked embryo is left, should one not survive warming.")
    rows = waiting[waiting["rank"] == waiting["rank"].iloc[0]]
    is_mosaic = holds(ranking.record.embryos, "pgt", "mosaic")[rows.index]
    tied = [
        tag(name) + " (" + result + ")" if mosaic else tag(name)
        for name, result, mosaic in zip(rows["embryo_id"], rows["pgt"], is_mosaic, strict=True)
    ]
    return tr("Next in line, should one not survive warming: {tied}.", tied=listed(tied, most=4, joint="or"))
