"""A letter in the ASEBIR manner, derived from morphology by an editable rule file. It is only a cross-check."""

import math
import tomllib
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from reprodesk.engine.core import resources
from reprodesk.engine.core.arrays import Flags
from reprodesk.engine.core.errors import Refusal
from reprodesk.engine.core.fields import Kind
from reprodesk.engine.core.files import write_whole
from reprodesk.engine.core.language import number, tr, translated
from reprodesk.engine.core.text import listed
from reprodesk.engine.embryo.data.features import are_blastocysts, expansions
from reprodesk.engine.embryo.data.fields import CLEAVAGE, FIELDS
from reprodesk.engine.embryo.data.tables import any_recorded, as_text, cell_of, numbers_of
from reprodesk.engine.workspace.places import data_folder

_FILE = "asebir-rules.toml"
STAGES = {"day 2": tr("day 2"), "day 3": tr("day 3"), "blastocyst": tr("blastocyst")}
# Those of the built-in rules. A lab's own wording is shown as it is.
STANDINGS = {
    "secondary sources": tr("secondary sources"),  # as written
    "seen in graded rows": tr("seen in graded rows"),  # as written
    "unverified": tr("unverified"),
}
_STAGES = tuple(STAGES)
_LETTERS = ("A", "B", "C", "D")
_BOUNDS = {"from": tr("from##a bound"), "over": tr("over##a bound"), "to": tr("up to")}


@dataclass(frozen=True)
class Rule:
    """One rule of the grading file: when it applies, and the best letter that it allows."""

    stage: str
    at_best: str
    when: dict[str, Any]  # field -> a list of words, or bounds: from, over, to
    standing: str

    @property
    def wording(self) -> str:
        def condition(name: str, test: Any) -> str:
            if isinstance(test, list):
                return f"{FIELDS[name].heading}: {listed(map(translated, test), joint='or')}"
            exact = test.get("from", math.nan) == test.get("to")
            bounds = " ".join(f"{_BOUNDS[bound]} {number(value)}" for bound, value in test.items())
            return f"{FIELDS[name].heading}: {number(test['to']) if exact else bounds}"

        return "; ".join(condition(*each) for each in self.when.items())


def own_rule_file() -> Path:
    """The lab's copy, made from the built-in rules the first time."""
    path = data_folder() / _FILE
    if not path.exists():
        write_whole(path, resources.read_bytes(_FILE))
    return path


def load_rules() -> list[Rule]:
    path = data_folder() / _FILE
    try:
        content = path.read_bytes() if path.exists() else resources.read_bytes(_FILE)
        return list(_rules_in(content))
    except (OSError, ValueError, TypeError, AttributeError) as error:
        message = tr(
            "The rule file {path} cannot be used: {why}. Mend it, or delete it to start again.", path=path, why=error
        )
        raise Refusal(message) from error


@lru_cache(1)
def _rules_in(content: bytes) -> tuple[Rule, ...]:
    stages = tomllib.loads(content.decode("utf-8-sig"))
    return tuple(_checked(Rule(stage, **rule)) for stage, rules in stages.items() for rule in rules)


def _checked(rule: Rule) -> Rule:
    if rule.stage not in _STAGES or rule.at_best not in _LETTERS or not rule.when:
        stages = listed(_STAGES, joint="or")
        raise ValueError(tr("a rule needs a condition, a letter from A to D, and to be under {stages}", stages=stages))
    for name, test in rule.when.items():
        if name not in FIELDS:
            raise ValueError(tr('there is no field "{name}"', name=name))
        if FIELDS[name].kind is not Kind.NUMBER:
            if not isinstance(test, list) or set(test) - set(FIELDS[name].choices):
                raise ValueError(
                    tr("{name} takes a list of the words {words}", name=name, words=", ".join(FIELDS[name].choices))
                )
        elif not isinstance(test, dict) or not all(
            k in ("from", "over", "to") and math.isfinite(v) for k, v in test.items()
        ):
            raise ValueError(tr("{name} takes the bounds from, over and to", name=name))
    return rule


def derive(embryos: pd.DataFrame, rules: list[Rule]) -> pd.DataFrame:
    """Each embryo's `letter`, its `limit`, whether that was seen `earlier`, and whether inputs were `complete`."""
    found = _derived(embryos, rules)
    return pd.DataFrame(found | {"letter": as_text(found["letter"])}, embryos.index)


def _derived(rows: pd.DataFrame, rules: list[Rule]) -> dict[str, np.ndarray]:
    seen_on_day_3 = any_recorded(rows, (name for name in CLEAVAGE if name.endswith("3")))
    stage = np.where(are_blastocysts(rows), 2, seen_on_day_3 | (numbers_of(rows, "day") >= 3))
    cells = {
        name: np.asarray(rows[name].values) for name in {name for rule in rules for name in rule.when} if name in rows
    }
    worst, feared = np.zeros((2, len(rows)), int)
    limit = np.full(len(rows), "", object)
    (described, limited_earlier) = np.zeros((2, len(rows)), bool)
    cells["expansion"] = expansions(rows)
    stages = set(stage.tolist())
    relevant = (
        rule for rule in rules if _STAGES.index(rule.stage) in stages or (rule.stage == _STAGES[0] and 1 in stages)
    )
    for rule in sorted(relevant, key=lambda rule: rule.at_best, reverse=True):
        earlier = (stage == 1) & (rule.stage == _STAGES[0])  # what was seen on day 2 still counts on day 3
        may_hold = stage == _STAGES.index(rule.stage)
        holds = may_hold | earlier
        for name, test in rule.when.items():
            recorded = pd.notna(cells[name]) if name in cells else np.zeros(len(rows), bool)
            described |= (stage == _STAGES.index(rule.stage)) & recorded & (name != "day")
            passes = _passes(cells[name], test) if recorded.any() else recorded
            holds, may_hold = holds & passes, may_hold & (passes | ~recorded)
        letter = _LETTERS.index(rule.at_best)
        limits = holds & (letter > worst)
        limit[limits] = FIELDS[next(iter(rule.when))].label
        limited_earlier[limits] = earlier[limits]
        worst, feared = np.maximum(worst, letter * holds), np.maximum(feared, letter * (may_hold | holds))
    letters = np.where(described, np.array(_LETTERS, object)[worst], np.nan)
    return {"letter": letters, "limit": limit, "earlier": limited_earlier, "complete": feared == worst}


def _passes(values: np.ndarray, test: Any) -> Flags:
    if isinstance(test, list):
        return np.isin(values, np.array(test, object))
    numbers = values.astype(float)
    within = (numbers >= test.get("from", -math.inf)) & (numbers <= test.get("to", math.inf))
    return within & (numbers > test.get("over", -math.inf))


def letter_text(derived: pd.DataFrame) -> pd.Series:
    at_best = {letter: tr("at best {letter}", letter=letter) for letter in _LETTERS}
    return derived["letter"].where(derived["complete"], derived["letter"].replace(at_best))


def cross_check(embryos: pd.DataFrame) -> list[str]:
    """Each embryo's letter by rule, with the feature that limits it."""
    try:
        derived = _derived(embryos, load_rules())
    except Refusal:  # the Evidence page says what is wrong with the file
        return [tr("rule file faulty")] * len(embryos)
    return list(map(_in_words, derived["letter"], derived["limit"], derived["earlier"], derived["complete"]))


def second_opinion(embryo: pd.DataFrame) -> str:
    """A sentence on one embryo's letter by rule, unless that is the letter that the lab gave it."""
    by_rule = cross_check(embryo)[0]
    if not by_rule or by_rule.split()[0] == cell_of(embryo, 0, "asebir"):
        return ""
    return tr(
        "ReproDesk's estimate of its ASEBIR letter, from its morphology: {letter}. That does not affect the order.",
        letter=by_rule,
    )


def _in_words(letter: str | float, limit: str, earlier: bool, complete: bool) -> str:
    if not isinstance(letter, str):
        return ""
    text = letter if complete else tr("at best {letter}", letter=letter)
    feature = limit if earlier else limit.partition(",")[0]
    return tr("{letter} (limited by {feature})", letter=text, feature=feature.lower()) if limit else text
