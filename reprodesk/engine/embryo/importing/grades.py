"""Putting morphology in its one form: Gardner grades in parts, and cleavage features under their day."""

import pandas as pd

from reprodesk.engine.core.fields import band_of
from reprodesk.engine.core.language import tr
from reprodesk.engine.core.text import listed
from reprodesk.engine.embryo.data.fields import ASEBIR_BY_DAY, BLASTOCYST, EMBRYO, FIELDS, GARDNER_BY_DAY, UNDATED, YES
from reprodesk.engine.embryo.data.gardner import ARRESTED, MORULA, parts_of
from reprodesk.engine.embryo.data.tables import any_recorded, column, holds, picked
from reprodesk.engine.embryo.importing.joining import Joined
from reprodesk.engine.sheets.problems import Question


def settle_grades(joined: Joined) -> None:
    if not len(joined.embryos):
        return
    _inherit(joined)
    _latest_gardner(joined)
    if {"gardner", *BLASTOCYST} & set(joined.embryos):
        _split_gardner(joined)
    _final_letter(joined)
    _date_morphology(joined)


def _inherit(joined: Joined) -> None:
    """What was given once for a cycle or a transfer is each of its embryos'."""
    embryos, retrievals = joined.embryos, joined.retrievals
    fields = joined.reading.fields
    for name in [name for name, field in fields.items() if field.level == EMBRYO]:
        if name in joined.transfers:
            of_transfer = joined.per_embryo(joined.transfers[name])
            # A cycle's only transfer dates all its embryos, but one of several dates only its own.
            its_own = (embryos["transferred"] == YES) | joined.per_embryo(_is_only_and_fresh(joined.transfers))
            embryos[name] = column(embryos, name).fillna(of_transfer.where(its_own))
        if name in retrievals:
            embryos[name] = column(embryos, name).fillna(
                embryos["cycle_id"].map(retrievals.set_index("cycle_id")[name])
            )


def _is_only_and_fresh(transfers: pd.DataFrame) -> pd.Series:
    return ~transfers["cycle_id"].duplicated(keep=False) & (column(transfers, "frozen_transfer") != YES)


def _complete(joined: Joined, name: str, values: pd.Series, source: str) -> None:
    recorded = column(joined.embryos, name)
    differing = recorded.notna() & values.notna() & (recorded != values)
    message = tr("{label} disagrees with the column {other}.", label=FIELDS[source].label, other=FIELDS[name].label)
    joined.say_of_embryos(source, differing, message)
    joined.embryos[name] = recorded.fillna(values)


def _latest_gardner(joined: Joined) -> None:
    """Of a column a day, the last that is filled, up to the embryo's own day. The others stay where they are."""
    embryos = joined.embryos
    for day, name in reversed(GARDNER_BY_DAY.items()):
        if name in embryos:
            graded_already = column(embryos, "gardner").notna() | holds(embryos, "arrested", YES)
            grades = embryos[name].mask(graded_already | (column(embryos, "day") < day))
            embryos[name] = embryos[name].mask(grades.notna())
            embryos["gardner"] = column(embryos, "gardner").fillna(grades)
            embryos["day"] = column(embryos, "day").fillna(grades.mask(grades == ARRESTED).notna().map({True: day}))


def _split_gardner(joined: Joined) -> None:
    embryos = joined.embryos
    codes, distinct = pd.factorize(column(embryos, "gardner"))
    names = ["gardner", "day", "arrested", *BLASTOCYST]
    parts = pd.DataFrame([*map(parts_of, distinct), {}], columns=names)
    for name in names[1:]:
        if parts[name].notna().any():
            values = picked(parts[name].astype(column(embryos, name).dtype), codes, embryos.index)
            _complete(joined, name, values, "gardner")
    expansion = column(embryos, "expansion").dropna().astype(int).astype("str").reindex(embryos.index).fillna("")
    grade = expansion + (column(embryos, "icm") + column(embryos, "te")).fillna("")
    embryos["gardner"] = grade.mask(grade == "").mask((parts["gardner"] == MORULA).to_numpy()[codes], MORULA)


def _final_letter(joined: Joined) -> None:
    """An earlier day's letter is the final one of an embryo that was not cultured further."""
    embryos = joined.embryos
    stops_early = "asebir" not in embryos and column(embryos, "gardner").isna().all()
    for day, name in reversed(ASEBIR_BY_DAY.items()):
        if name not in embryos:
            continue
        later = [each for other, each in ASEBIR_BY_DAY.items() if other > day]
        went_on = any_recorded(embryos, ["gardner", *BLASTOCYST, "arrested", *later]) | (column(embryos, "day") > 4)
        embryos["asebir"] = column(embryos, "asebir").fillna(embryos[name].mask(went_on & (not stops_early)))
        if stops_early:  # the lab's last letter is its only final one, and need not be kept twice
            del embryos[name]
            stops_early = False


def _date_morphology(joined: Joined) -> None:
    embryos = joined.embryos
    names = [name for name in UNDATED if name in embryos]
    if not names:
        return
    day = column(embryos, "day").where(lambda days: days.isin([2, 3]))
    if (any_recorded(embryos, names) & day.isna()).any():
        labels = listed(FIELDS[name].label for name in names)
        message = tr("The headers do not say on which day these were assessed: {labels}.", labels=labels)
        answer = joined.reading.ask(message, Question("morphology-day", {"2": tr("day 2"), "3": tr("day 3")}))
        day = day.fillna(float(answer or "nan"))
    for name in names:
        for each in (2, 3):
            _complete(joined, f"{name}_d{each}", embryos[name].where(day == each), name)
            if band_of(name) in embryos:
                bands = embryos[band_of(name)].where(day == each)
                embryos[band_of(f"{name}_d{each}")] = embryos.get(band_of(f"{name}_d{each}"), bands).fillna(bands)
