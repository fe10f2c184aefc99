"""One cycle's order in words."""

import numpy as np
import pandas as pd

from reprodesk.engine.core.language import tr
from reprodesk.engine.core.phrase import joined
from reprodesk.engine.core.text import listed, ordinal
from reprodesk.engine.embryo.data.fields import YES
from reprodesk.engine.embryo.data.grading import grade_tier
from reprodesk.engine.embryo.data.tables import Row, numbers_of
from reprodesk.engine.embryo.ranking.caveats import tag
from reprodesk.engine.embryo.ranking.order import ABOVE, Ranking

ORDER_MARKS = tr("= marks a tie, and ≈ embryos that are too close to the first to call.")
ON_HOLD = tr("Hold##in place of a rank")


def _place_text(place: float, mark: str) -> str:
    return "–" if np.isnan(place) else ordinal(int(place)) + mark


def order_texts(table: pd.DataFrame) -> list[str]:
    """1st, 2nd and so on, with the marks of ORDER_MARKS."""
    places = numbers_of(table, "rank")
    held = table["on_hold"].tolist()
    marks = np.where(pd.Index(places).duplicated(keep=False), " =", np.where(table["close_to_first"].values, " ≈", ""))
    return [
        ON_HOLD if on_hold else _place_text(place, str(mark))
        for place, mark, on_hold in zip(places, marks, held, strict=True)
    ]


def headline(ranking: Ranking) -> str:
    if not ranking.embryos:
        return tr("This cycle lists no embryos.")
    ranked = list(ranking.ranked.values())
    held = [each for each in ranking.embryos.values() if each["on_hold"]]
    sentences = [_first_choice(ranked) if ranked else tr("No embryo can be proposed.")]
    if ranking.model and any(each["rank"] == 1 and each["against_grade"] == ABOVE for each in ranked):
        sentences.append(tr("The model and the recorded grade disagree on the first choice."))
    if held:
        sentences.append(tr("On hold: {tags}.", tags=_tags(held)))
    sentence = joined(" ", sentences)
    is_past = ranking.view.look_back or any(each.get("transferred") == YES for each in ranked)
    return tr("Looking back: {sentence}", sentence=sentence) if is_past else sentence


def against_the_grade(ranking: Ranking) -> str:
    """That the lab's own grade agrees on the first choice, where it had any say."""
    ranked = ranking.ranked
    first = [each for each in ranked.values() if each["rank"] == 1]
    is_close = any(each["close_to_first"] for each in ranked.values())
    if len(ranked) < 2 or len(first) > 1 or not first[0]["by_model"] or is_close:
        return ""
    tiers = grade_tier(ranking.record.embryos)[list(ranked)]
    is_best = (tiers[0] < tiers[1:]).all()
    return tr("Your own grade chooses the same embryo.") if is_best else ""


def _first_choice(ranked: list[Row]) -> str:
    first = [each for each in ranked if each["rank"] == 1]
    close = [each for each in ranked if each["close_to_first"]]
    by_model = all(each["by_model"] for each in first)
    if len(ranked) == 1:
        return tr("{tags} is the only embryo that is ranked.", tags=_tags(first))
    if len(close) > len(first):
        return tr("{tags} are too close to call.", tags=_tags(close))
    if len(first) > 1 and by_model:
        return tr("{tags} tie for first: nothing that the model uses tells them apart.", tags=_tags(first))
    if len(first) > 1:
        return tr("{tags} tie for first by grade.", tags=_tags(first))
    return (
        tr("{tags} comes first.", tags=_tags(first))
        if by_model
        else tr("{tags} comes first by grade.", tags=_tags(first))
    )


def _tags(embryos: list[Row]) -> str:
    return listed(tag(each["embryo_id"]) for each in embryos)
