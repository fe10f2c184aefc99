"""One embryo or two? The chances of no pregnancy, a singleton and twins, for each way of using those ticked."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np
from scipy.special import expit, logit

from reprodesk.engine.core.arrays import Floats
from reprodesk.engine.core.language import tr
from reprodesk.engine.core.text import listed, percent_range
from reprodesk.engine.embryo.data.tables import holds, words_of
from reprodesk.engine.embryo.model import woman
from reprodesk.engine.embryo.model.likelihood import chance_of_count
from reprodesk.engine.embryo.model.transfer_chances import chance_of_splitting
from reprodesk.engine.embryo.ranking.caveats import tag
from reprodesk.engine.embryo.ranking.order import Ranking
from reprodesk.engine.embryo.ranking.prediction import LEAST_COUNTED_MULTIPLES, NO_TWIN_FIGURE
from reprodesk.engine.stats.intervals import UNKNOWN, Estimate

OUTCOMES = (tr("No pregnancy"), tr("Singleton"), tr("Twins or more"))
TWINS_OF_ONE = tr("Twins from one embryo are at the published rate.")
ASSUMED = tr("Twins from one embryo are at the published rate. One after the other assumes that each survives warming.")
_STEP = 2**-26  # the square root of a float's precision
# Given a row of each embryo's chance to take for each receptivity: that no embryo implants, and that just one does.
Chances = Callable[[Floats, Floats], tuple[Floats, Floats]]


@dataclass(frozen=True)
class Option:
    """One way of transferring the ticked embryos, with its chances or the reason for none."""

    label: str
    chances: Sequence[Estimate]  # of each of OUTCOMES
    note: str = ""

    @property
    def texts(self) -> list[str]:
        return ["–" if math.isnan(each.value) else percent_range(*each) for each in self.chances]


def options_for(ranking: Ranking, ticked: Sequence[int]) -> list[Option]:
    """The first is the transfer of those ticked, which are rows of one cycle's ranking."""
    embryos = ranking.embryos
    rows = [row for row in embryos if row in ticked]
    if not rows:
        return []
    best = next(iter(embryos))
    names = [tag(embryos[row]["embryo_id"]) for row in rows]
    label = tr("{embryos} together", embryos=listed(names)) if len(names) > 1 else tr("{embryo} alone", embryo=names[0])
    options = [_option(ranking, rows, label, _together)]
    if rows != [best] and embryos[best].get("rank") == 1:
        label = tr("The first, {embryo}, alone", embryo=tag(embryos[best]["embryo_id"]))
        options.append(_option(ranking, [best], label, _together))
    if len(rows) > 1:
        options.append(_option(ranking, rows, tr("One after the other"), partial(_in_turn, ranking, rows[0])))
    return options


def _together(takes: Floats, receptivity: Floats) -> tuple[Floats, Floats]:
    sizes = np.full(len(takes), takes.shape[1])
    none, one = (chance_of_count(sizes, count, takes.ravel(), receptivity, theta=1) for count in (0, 1))
    return none, one


def _in_turn(ranking: Ranking, row: int, takes: Floats, receptivity: Floats) -> tuple[Floats, Floats]:
    """The transfers share only the woman's own factor, and they stop at the first pregnancy."""
    assessment = ranking.assessment
    likely = woman.beliefs(assessment.history[row])
    by_factor = woman.given_factor(assessment.usual_receptivity[row], assessment.model.fit.spread)
    receptive = receptivity[:, None] * by_factor / (by_factor @ likely)
    none = np.prod(1 - takes[:, :, None] * receptive[:, None, :], axis=1) @ likely
    return none, 1 - none


def _option(ranking: Ranking, rows: list[int], label: str, chances_of: Chances) -> Option:
    assessment = ranking.assessment
    if any("chance" not in ranking.embryos[row] for row in rows):
        why = next(filter(None, map(assessment.why_withheld, rows)), "")
        return Option(label, [UNKNOWN] * 3, why or tr("No chance is given for an embryo that is not ranked."))
    # Receptivity differs only between euploid and untested embryos. Each keeps its own chance.
    cycle = rows[int(assessment.receptivity[rows].argmax())]
    own = assessment.receptivity[rows] / assessment.receptivity[cycle]
    point = np.append(assessment.viability[rows], [assessment.receptivity[cycle], assessment.model.fit.theta])
    # The counts learned from several embryos at once include their identical twins already.
    several_at_once = chances_of is _together and len(rows) > 1
    splits = 0 if several_at_once else chance_of_splitting(words_of(assessment.rows, "stage")[rows]).mean()
    # The point itself, and then a small step from it in the log-odds of each of its parts, to find the slopes.
    odds = logit(point.clip(1e-12, 1 - 1e-12))
    points = expit(np.vstack([odds, odds + _STEP * np.eye(len(odds))]))
    none, one = chances_of(points[:, -1:] * (own * points[:, :-2]), points[:, -2])
    singleton = one * (1 - splits)
    found = np.column_stack([none, singleton, 1 - none - singleton])
    chances = found[0]
    slopes = (found[1:] - found[0]) / _STEP
    ends = assessment.interval_of(
        chances, np.tile(rows, (3, 1)), np.full(3, cycle), slopes[:-2], slopes[-2], slopes[-1]
    )
    estimates = [Estimate(*map(float, each)) for each in zip(chances, *ends, strict=True)]
    if several_at_once and assessment.model.card.counted_multiples < LEAST_COUNTED_MULTIPLES:
        return Option(label, [estimates[0], UNKNOWN, UNKNOWN], NO_TWIN_FIGURE)
    return Option(label, estimates)


def next_in_line(ranking: Ranking, ticked: Sequence[int]) -> str:
    waiting = {row: embryo for row, embryo in ranking.ranked.items() if row not in ticked}
    if not waiting:
        return tr("No other ranked embryo is left, should one not survive warming.")
    is_mosaic = holds(ranking.record.embryos, "pgt", "mosaic")
    next_rank = min(embryo["rank"] for embryo in waiting.values())
    tied = [
        tag(embryo["embryo_id"]) + " (" + embryo["pgt"] + ")" if is_mosaic[row] else tag(embryo["embryo_id"])
        for row, embryo in waiting.items()
        if embryo["rank"] == next_rank
    ]
    return tr("Next in line, should one not survive warming: {tied}.", tied=listed(tied, most=4, joint="or"))
