"""Telling a cycle's transfers apart, and saying which embryos were in each: by ID, by date, or by a list.

A "mention" is any row that says something of a transfer. Mentions and embryo rows are given the NAME of their
transfer, and the cycle that it is FILED under. A cycle's only transfer needs no name.
"""

import datetime as dt

import numpy as np
import pandas as pd

from reprodesk.engine.core.fields import Role
from reprodesk.engine.core.language import tr
from reprodesk.engine.core.text import counted, loosely
from reprodesk.engine.embryo.data.fields import ENDED, FIELDS, NO, YES
from reprodesk.engine.embryo.data.record import Record
from reprodesk.engine.embryo.data.tables import EMBRYO_ID, any_recorded, column, holds, picked, places
from reprodesk.engine.embryo.importing.gathering import ROW, SHEET, say
from reprodesk.engine.embryo.importing.levels import NAMING_A_TRANSFER
from reprodesk.engine.sheets.problems import notice
from reprodesk.engine.sheets.reading import Reading

NAME, FILED = " name", " filed"
OWN_NAME, OWN_MARK = " named", " marked"  # what an embryo's row itself says: its transfer, and Transferred
TRANSFER_NAME = [FILED, NAME]
BY_ID, BY_DATE, BY_LIST, ONLY = "id:", "date:", "list:", "only"
_OUTCOMES = [name for name, field in FIELDS.items() if field.role is Role.OUTCOME]
_RESULTS = ["n_transferred", *_OUTCOMES]


class Linker:
    """Works out which embryos were in which transfer.

    It changes the gathered `mentions` and `embryos`, which have a row for each row of a sheet.
    """

    def __init__(
        self, reading: Reading, mentions: pd.DataFrame, embryos: pd.DataFrame, patients: pd.Series, held: Record | None
    ) -> None:
        self._reading = reading
        self._patients = patients
        self._held = held
        self.mentions = mentions
        self.embryos = embryos
        for rows in (mentions, embryos):
            rows[FILED], rows[NAME] = rows["cycle_id"], pd.Series(np.nan, rows.index, "str")

    def link(self, today: dt.date) -> None:
        if any_recorded(self.mentions, NAMING_A_TRANSFER).any():
            self.embryos[OWN_MARK] = column(self.embryos, "transferred")
            listed = self._listed_embryos()
            self._borrow_from_embryos(listed)
            self._name()
            beside_those_sent = self._names_stand_beside_those_sent()
            if beside_those_sent:
                self._name_from_other_sheets()
            self._overlook_not_yet(listed, today)
            self._mark(listed, beside_those_sent)
            self._check_strays()
            if beside_those_sent or not self._names_on_first_rows_only():
                self.embryos[OWN_NAME] = self.embryos[NAME]
        self._name_the_rest()

    @property
    def _on_own_sheet(self) -> pd.Series:
        """The mentions that are rows of transfers or of cycles, and not cells beside an embryo."""
        return column(self.mentions, "embryo_id").isna()

    def _listed_embryos(self) -> pd.DataFrame:
        """A row for each embryo that a list names, indexed by the mention."""
        names = column(self.mentions, "embryo_ids").dropna().str.split(", ").explode().astype("str")
        listed = self.mentions.loc[names.index, ["cycle_id", SHEET, ROW]].assign(embryo_id=names)
        if not len(listed):
            return listed
        known = self.embryos[EMBRYO_ID]
        if self._held:
            known = pd.concat([known, self._held.embryos[EMBRYO_ID]])
        known = known.drop_duplicates().reset_index(drop=True)
        found = places(listed[EMBRYO_ID], known)
        if (found < 0).any():
            found = np.where(found < 0, self._found_loosely(listed, known), found)
        lost = listed[(found < 0) & listed["cycle_id"].isin(known["cycle_id"]).to_numpy()]
        if len(lost):
            message = tr(
                "cycle {cycle_id} has no embryo {embryo_id} ({rows} in all).",
                rows=_rows(lost),
                **lost.iloc[0][EMBRYO_ID],
            )
            say(self._reading, "embryo_ids", lost, message)
        for name in EMBRYO_ID:
            listed[name] = np.where(found >= 0, picked(known[name], found), listed[name])
        return listed.astype(dict.fromkeys(EMBRYO_ID, "str"))

    def _found_loosely(self, listed: pd.DataFrame, known: pd.DataFrame) -> np.ndarray:
        """But for zeros or capitals, or as an embryo of the same patient after its cycle's ID."""
        plain = [rows.assign(embryo_id=rows["embryo_id"].map(loosely))[EMBRYO_ID] for rows in (listed, known)]
        patients = self._patients
        if self._held:
            patients = patients.combine_first(
                column(self._held.retrievals, "patient_id").set_axis(self._held.cycle_ids)
            )
        owners = [rows["cycle_id"].map(patients).fillna(rows["cycle_id"]) for rows in (listed, known)]
        parts = listed["embryo_id"].str.extract(r"^(.+)[-_#.:]([^-_#.:]+)$")
        compound = places(pd.concat([owners[0], parts], axis=1), pd.concat([owners[1], known], axis=1))
        in_cycle = places(*plain)
        return np.where(in_cycle >= 0, in_cycle, compound)

    def _borrow_from_embryos(self, listed: pd.DataFrame) -> None:
        """A row that only lists its embryos is the transfer whose ID or date stands beside those."""
        for name in ("transfer_id", "transfer_date"):
            if name in self.embryos and len(listed):
                told = self.embryos.dropna(subset=name)
                values = picked(told[name], places(listed[EMBRYO_ID], told[EMBRYO_ID]))
                self.mentions[name] = column(self.mentions, name).fillna(values.groupby(listed.index).first())

    def _name(self) -> None:
        mentions = self.mentions
        self._complete_single_transfers()
        dated = mentions.reindex(columns=["cycle_id", "transfer_date", "transfer_id"]).astype("str").dropna()
        dated = dated.drop_duplicates().drop_duplicates(["cycle_id", "transfer_date"], keep=False)
        for rows in (mentions, self.embryos):
            dates = column(rows, "transfer_date")
            on_that_day = places(pd.concat([rows["cycle_id"], dates], axis=1), dated[["cycle_id", "transfer_date"]])
            ids = column(rows, "transfer_id").fillna(picked(dated["transfer_id"], on_that_day, rows.index))
            rows[NAME] = (BY_ID + ids).fillna(BY_DATE + dates)
        mentions[NAME] = mentions[NAME].fillna(BY_LIST + column(mentions, "embryo_ids"))

    def _complete_single_transfers(self) -> None:
        """Where one sheet gives a cycle's only transfer an ID and another gives it a date, they are the same."""
        mentions = self.mentions
        if {"transfer_id", "transfer_date"} <= set(mentions):
            by_cycle = mentions.groupby("cycle_id")[["transfer_id", "transfer_date"]]
            rows_a_sheet = mentions[self._on_own_sheet].groupby(["cycle_id", SHEET]).size().groupby(level=0).max()
            single = (by_cycle.transform("nunique") == 1).all(axis=1) & ~(mentions["cycle_id"].map(rows_a_sheet) > 1)
            dated = single & mentions["transfer_date"].notna()
            mentions["transfer_id"] = mentions["transfer_id"].mask(dated, by_cycle.transform("first")["transfer_id"])

    def _name_from_other_sheets(self) -> None:
        """An embryo that one sheet puts in a transfer is in that transfer on the sheets that name none."""
        embryos = self.embryos
        if embryos[SHEET].nunique() < 2:
            return
        told = embryos.dropna(subset=NAME).drop_duplicates([*EMBRYO_ID, NAME]).drop_duplicates(EMBRYO_ID, keep=False)
        for rows in (embryos, self.mentions):
            found = places(rows.reindex(columns=EMBRYO_ID).astype("str"), told[EMBRYO_ID])
            silent = rows[NAME].isna() & (found >= 0) & ~rows[SHEET].isin(told[SHEET])
            for name in {NAME, "transfer_id", "transfer_date"} & set(told) & set(rows):
                rows[name] = rows[name].mask(silent, picked(told[name], found, rows.index))

    def _overlook_not_yet(self, listed: pd.DataFrame, today: dt.date) -> None:
        """A no under Transferred does not contradict the list of a transfer that is still to come."""
        mentions, embryos = self.mentions, self.embryos
        is_ahead = (column(mentions, "transfer_date") >= today.isoformat()) & ~any_recorded(mentions, _OUTCOMES)
        booked = listed[is_ahead[listed.index].to_numpy()]
        if len(booked) and "transferred" in embryos:
            not_yet = (places(embryos[EMBRYO_ID], booked[EMBRYO_ID]) >= 0) & (embryos["transferred"] == NO)
            embryos["transferred"] = embryos["transferred"].mask(not_yet, YES)

    def _mark(self, listed: pd.DataFrame, beside_those_sent: bool) -> None:
        """Says which embryos were transferred, where only a list, an ID or a date tells."""
        embryos = self.embryos
        marks, status = column(embryos, "transferred"), column(embryos, "status")
        if len(listed) or (marks.isna().all() and beside_those_sent):
            sent = embryos[NAME].notna() & ~status.isin(ENDED) & beside_those_sent
            by_name = pd.Series(np.where(sent | (status == "transferred"), YES, NO), embryos.index, "str")
            embryos["transferred"] = marks.fillna(by_name) if marks.isna().all() else marks
        if len(listed):
            self._mark_listed(listed.assign(**{name: self.mentions[name] for name in TRANSFER_NAME}), marks)
        elif marks.isna().all() and "transferred" in embryos and embryos["transferred"].notna().any():
            name = "transfer_id" if column(embryos, "transfer_id").notna().any() else "transfer_date"
            message = tr("The embryos with a {label} are taken as transferred.", label=FIELDS[name].label)
            self._reading.problems.append(notice(message))

    def _names_stand_beside_those_sent(self) -> bool:
        """As opposed to a cycle's own date, repeated on all its rows or written on the first."""
        embryos = self.embryos
        named = self.embryos[NAME].notna()
        if not (named.groupby(embryos["cycle_id"]).nunique() > 1).any():
            return bool(named.any() and not named.all() and self._on_own_sheet.any() and "status" not in embryos)
        first_rows_only = self._names_on_first_rows_only()
        listed_elsewhere = self.mentions.loc[self._on_own_sheet, NAME].notna().any()
        return bool(listed_elsewhere or not first_rows_only or column(embryos, "transfer_id").notna().any())

    def _names_on_first_rows_only(self) -> bool:
        return not (self.embryos[NAME].notna() & self.embryos["cycle_id"].duplicated()).any()

    def _mark_listed(self, listed: pd.DataFrame, marks: pd.Series) -> None:
        embryos = self.embryos
        listed = listed.reset_index(drop=True)
        listed = listed.drop_duplicates([*EMBRYO_ID, *TRANSFER_NAME]).reset_index(drop=True)
        twice = listed[listed.duplicated(EMBRYO_ID)]
        if len(twice):
            say(self._reading, "embryo_ids", twice, _in_two_transfers(twice))
        found = places(embryos[EMBRYO_ID], listed[EMBRYO_ID])
        in_list = pd.Series(found >= 0, embryos.index)
        by_embryo = [embryos[name] for name in EMBRYO_ID]
        denied = in_list & ((marks == NO).groupby(by_embryo).transform("all") | holds(embryos, "status", *ENDED))
        message = tr(
            "a transfer lists this embryo, but here it was not transferred ({rows} in all).",
            rows=_rows(embryos[denied]),
        )
        say(self._reading, "transferred" if (marks[denied] == NO).any() else "status", embryos[denied], message)
        self._check_dates_agree(listed, found)
        for name in TRANSFER_NAME:
            theirs = picked(listed[name], found, embryos.index)
            embryos[name] = embryos[name].mask(in_list, theirs)
        embryos["transferred"] = column(embryos, "transferred").mask(in_list, YES)
        unseen = listed[places(listed[EMBRYO_ID], embryos[EMBRYO_ID]) < 0].assign(transferred=YES)
        self.embryos = pd.concat([embryos, unseen], ignore_index=True)
        # What stands beside a listed embryo describes the transfer that lists it.
        beside = places(self.mentions.reindex(columns=EMBRYO_ID).astype("str"), listed[EMBRYO_ID])
        for name in TRANSFER_NAME:
            self.mentions.loc[beside >= 0, name] = listed[name].to_numpy()[beside[beside >= 0]]
        sizes = column(self.mentions, "embryo_ids").str.count(",") + 1
        self.mentions["n_transferred"] = column(self.mentions, "n_transferred").fillna(sizes.astype(float))

    def _check_dates_agree(self, listed: pd.DataFrame, found: np.ndarray) -> None:
        embryos = self.embryos
        theirs = listed[TRANSFER_NAME].reindex(found).set_axis(embryos.index)
        elsewhere = (theirs[FILED] == embryos[FILED]) & embryos[NAME].notna() & (theirs[NAME] != embryos[NAME])
        if len(wrong := embryos[elsewhere & self._names_stand_beside_those_sent()]):
            say(self._reading, _naming_field(wrong), wrong, _in_two_transfers(wrong))

    def _check_strays(self) -> None:
        """An embryo may name a transfer that its cycle does not list: one of the patient's others, or a slip."""
        listed = self.mentions[self._on_own_sheet].dropna(subset=NAME)
        if not len(listed):
            return
        for rows in (self.embryos, self.mentions):
            self._refile(rows, listed)
        embryos = self.embryos
        sent = embryos[holds(embryos, "transferred", YES) & embryos[NAME].notna()]
        vacant = listed[places(listed[TRANSFER_NAME], sent[TRANSFER_NAME]) < 0]
        strays = sent[(places(sent[TRANSFER_NAME], listed[TRANSFER_NAME]) < 0) & sent[FILED].isin(vacant[FILED])]
        if len(strays):
            name = _naming_field(strays)
            message = tr(
                "cycle {cycle_id} has no such {label} on the sheet that lists its transfers ({rows} in all).",
                cycle_id=strays["cycle_id"].iloc[0],
                label=FIELDS[name].label,
                rows=_rows(strays),
            )
            say(self._reading, name, strays, message)

    def _refile(self, rows: pd.DataFrame, listed: pd.DataFrame) -> None:
        """To the patient's transfer of that day or, if no other transfer in the lab has that ID, of that ID."""
        stray = rows[NAME].notna() & (places(rows[TRANSFER_NAME], listed[TRANSFER_NAME]) < 0)
        for name in ("transfer_date", "transfer_id"):
            if not stray.any() or name not in rows:
                continue
            ours, theirs = (
                pd.concat([each["cycle_id"].map(self._patients), column(each, name)], axis=1) for each in (rows, listed)
            )
            found = places(
                ours, theirs.mask(theirs.duplicated(None if name == "transfer_date" else [name], keep=False), axis=0)
            )
            moved = (stray & (found >= 0)).to_numpy()
            rows.loc[moved, TRANSFER_NAME] = listed[TRANSFER_NAME].to_numpy()[found[moved]]
            stray &= ~moved

    def _name_the_rest(self) -> None:
        """Rows that name no transfer mean their cycle's only one. Among several, they must not need one."""
        mentions, embryos = self.mentions, self.embryos
        names = [*TRANSFER_NAME, "transfer_date"]
        named = pd.concat([rows.reindex(columns=names).dropna(subset=NAME) for rows in (mentions, embryos)])
        named = named.groupby(TRANSFER_NAME, as_index=False)["transfer_date"].first()
        several = named.loc[named[FILED].duplicated(), FILED]
        if len(several):
            self._place_among_several(named[named[FILED].isin(several)])
        only = named[~named[FILED].isin(several)].set_index(FILED)[NAME]
        for rows in (self.mentions, self.embryos):
            if len(only):
                rows[NAME] = rows[NAME].fillna(rows[FILED].map(only).astype("str"))
            rows[NAME] = rows[NAME].fillna(ONLY)

    def _place_among_several(self, transfers: pd.DataFrame) -> None:
        mentions, embryos = self.mentions, self.embryos
        in_time = transfers.assign(place=transfers[NAME].str.zfill(40)).sort_values(
            ["transfer_date", "place"], kind="stable"
        )
        first, last = (in_time.groupby(FILED)[NAME].agg(end) for end in ("first", "last"))
        sent = marked_as_transferred(embryos)
        # A fresh embryo often has no date beside it, and is then in the one transfer that has no other.
        vacant = transfers[places(transfers[TRANSFER_NAME], embryos.loc[sent, TRANSFER_NAME]) < 0]
        vacant = vacant.drop_duplicates(FILED, keep=False).set_index(FILED)[NAME]
        embryos[NAME] = embryos[NAME].fillna(embryos[FILED].map(vacant).where(sent).astype("str"))
        beside = places(mentions[[SHEET, ROW]], embryos.loc[sent, [SHEET, ROW]])
        mentions[NAME] = mentions[NAME].fillna(picked(embryos.loc[sent, NAME], beside, mentions.index))
        unplaced = mentions[FILED].isin(first.index) & mentions[NAME].isna()
        for rows in (
            embryos[sent & embryos[FILED].isin(first.index) & embryos[NAME].isna()],
            mentions[unplaced & self._on_own_sheet & any_recorded(mentions, _RESULTS)],
        ):
            if len(rows):
                message = tr(
                    "cycle {cycle_id} has several transfers, and this row does not say which it belongs to "
                    "({rows} in all).",
                    cycle_id=rows["cycle_id"].iloc[0],
                    rows=_rows(rows),
                )
                say(self._reading, _naming_field(rows), rows, message + self._why_of_a_transfer(rows.iloc[0]))
        # Beside an embryo that was not transferred, a transfer's cells only repeat another row's.
        self.mentions = mentions[~unplaced | self._on_own_sheet].copy()
        self.mentions[NAME] = self.mentions[NAME].fillna(self.mentions[FILED].map(first).astype("str"))
        embryos[NAME] = embryos[NAME].fillna(embryos[FILED].map(last).astype("str"))

    def _why_of_a_transfer(self, row: pd.Series) -> str:
        """The column may be one that was read as the wrong field."""
        typed = self._reading.tables[int(row[SHEET])]
        for field in typed.fields:
            if field.name in (*_RESULTS, "transferred", "status") and pd.notna(row.get(field.name)):
                reason = tr('"{header}" is read as {label}.', header=typed.header(field.name), label=field.label)
                return f" {reason}"
        return ""


def _rows(rows: pd.DataFrame) -> str:
    return counted(len(rows), "row")


def _naming_field(rows: pd.DataFrame) -> str:
    by_date = rows[NAME].str.startswith(BY_DATE).any() or "transfer_id" not in rows
    return "transfer_date" if by_date and "transfer_date" in rows else "transfer_id"


def _in_two_transfers(rows: pd.DataFrame) -> str:
    return tr(
        "embryo {embryo_id} of cycle {cycle_id} is in two transfers ({rows} in all).",
        rows=_rows(rows),
        **rows.iloc[0][EMBRYO_ID],
    )


def marked_as_transferred(embryos: pd.DataFrame) -> pd.Series:
    """By the Transferred column or, where that is blank, by the status."""
    return column(embryos, "transferred").fillna(column(embryos, "status")).isin([YES, "transferred"])
