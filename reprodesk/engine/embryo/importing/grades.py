"""Putting morphology in its one form: Gardner grades in parts, and cleavage features under their day."""

import pandas as pd

from reprodesk.engine.core.language import tr
from reprodesk.engine.core.text import listed
from reprodesk.engine.embryo.data.cohort import column
from reprodesk.engine.embryo.data.fields import FIELDS, GARDNER_BY_DAY, UNDATED
from reprodesk.engine.embryo.data.gardner import MORULA, PARTS
from reprodesk.engine.embryo.importing.joining import Joined
from reprodesk.engine.sheets.problems import Question


def settle_grades(joined: Joined) -> None:
    _latest_gardner(joined)
    _split_gardner(joined)
    _date_morphology(joined)


def _complete(joined: Joined, name: str, values: pd.Series, source: str) -> None:
    recorded = column(joined.embryos, name)
    differing = recorded.notna() & values.notna() & (recorded != values)
    message = tr("{label} disagrees with the column {other}.", label=FIELDS[source].label, other=FIELDS[name].label)
    joined.say_of_embryos(source, differing, message)
    joined.embryos[name] = recorded.fillna(values)


def _latest_gardner(joined: Joined) -> None:
    """Of a column a day, the last that is filled, up to the embryo's own day if that is given."""
    embryos = joined.embryos
    for day, name in reversed(GARDNER_BY_DAY.items()):
        if name in embryos:
            grades = embryos.pop(name).mask(column(embryos, "day") < day).mask(column(embryos, "gardner").notna())
            embryos["gardner"] = column(embryos, "gardner").fillna(grades)
            embryos["day"] = column(embryos, "day").mask(grades.notna() & column(embryos, "day").isna(), day)


def _split_gardner(joined: Joined) -> None:
    embryos = joined.embryos
    codes, distinct = pd.factorize(column(embryos, "gardner"), use_na_sentinel=False)
    parts = pd.Series(distinct, dtype="str").str.extract(PARTS).iloc[codes].set_axis(embryos.index)
    for name in ("day", "expansion"):
        _complete(joined, name, parts[name].astype(float), "gardner")
    for name in ("icm", "te"):
        _complete(joined, name, parts[name], "gardner")
    expansion = embryos["expansion"].dropna().astype(int).astype("str")
    letters = (embryos["icm"] + embryos["te"]).fillna("")
    embryos["gardner"] = (expansion + letters).mask(parts["gardner"] == MORULA, MORULA)


def _date_morphology(joined: Joined) -> None:
    embryos = joined.embryos
    names = [name for name in UNDATED if name in embryos]
    if not names:
        return
    described = embryos[names].notna().any(axis=1)
    day = embryos["day"].where(embryos["day"].isin([2, 3]))
    if (described & day.isna()).any():
        labels = listed(FIELDS[name].label for name in names)
        message = tr("The headers do not say on which day these were assessed: {labels}.", labels=labels)
        answer = joined.reading.ask(message, Question("morphology-day", {"2": tr("day 2"), "3": tr("day 3")}))
        day = day.fillna(float(answer or "nan"))
    for name in names:
        for each in (2, 3):
            _complete(joined, f"{name}_d{each}", embryos[name].where(day == each), name)
        del embryos[name]
