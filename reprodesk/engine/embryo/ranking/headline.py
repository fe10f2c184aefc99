"""One cycle's order in words."""

import numpy as np
import pandas as pd

from reprodesk.engine.core.language import tr
from reprodesk.engine.core.phrase import joined
from reprodesk.engine.core.text import listed, ordinal
from reprodesk.engine.embryo.data.fields import YES
from reprodesk.engine.embryo.data.grading import grade_tier
from reprodesk.engine.embryo.ranking.caveats import tag
from reprodesk.engine.embryo.ranking.order import ABOVE, Ranking

ORDER_MARKS = tr("= marks a tie, and ≈ embryos that are too close to the first to call.")
ON_HOLD = tr("Hold##in place of a rank")


def order_texts(table: pd.DataFrame) -> list[str]:
    """1st, 2nd and so on, with the marks of ORDER_MARKS."""
    marks = np.where(table["rank"].duplicated(keep=False), " =", np.where(table["close_to_first"], " ≈", ""))
    return [
        ON_HOLD if on_hold else "–" if np.isnan(place) else ordinal(int(place)) + str(mark)
        for place, mark, on_hold in zip(table["rank"], marks, table["on_hold"], strict=True)
    ]


def headline(ranking: Ranking) -> str:
    table = ranking.table
    if table.empty:
        return tr("This cycle lists no embryos.")
    ranked, held = table[table["rank"].notna()], table[table["on_hold"]]
    sentences = [_first_choice(ranked) if len(ranked) else tr("No embryo can be proposed.")]
    if (ranked.loc[ranked["rank"] == 1, "against_grade"] == ABOVE).any() and ranking.model:
        sentences.append(tr("The model and the recorded grade disagree on the first choice."))
    if len(held):
        sentences.append(tr("On hold: {tags}.", tags=_tags(held)))
    sentence = joined(" ", sentences)
    is_past = ranking.view.look_back or (ranked["transferred"] == YES).any()
    return tr("Looking back: {sentence}", sentence=sentence) if is_past else sentence


def against_the_grade(ranking: Ranking) -> str:
    """That the lab's own grade agrees on the first choice, where it had any say."""
    table = ranking.table
    ranked = table[table["rank"].notna()]
    first = ranked[ranked["rank"] == 1]
    if len(ranked) < 2 or len(first) > 1 or not first["by_model"].all() or ranked["close_to_first"].any():
        return ""
    tiers = grade_tier(ranking.record.embryos)[ranked.index]
    is_best = tiers.notna().all() and tiers.iloc[0] < tiers.iloc[1:].min()
    return tr("Your own grade chooses the same embryo.") if is_best else ""


def _first_choice(ranked: pd.DataFrame) -> str:
    first, close = ranked[ranked["rank"] == 1], ranked[ranked["close_to_first"]]
    by_model = first["by_model"].all()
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


def _tags(rows: pd.DataFrame) -> str:
    return listed(map(tag, rows["embryo_id"]))
