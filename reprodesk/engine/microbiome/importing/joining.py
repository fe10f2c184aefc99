"""Giving each sample its patient, site and diagnosis, from its own row or from the metadata."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

import numpy as np
import pandas as pd

from reprodesk.engine.core.arrays import Flags, Floats
from reprodesk.engine.core.language import tr
from reprodesk.engine.core.text import counted, fold, listed, loosely, shortened
from reprodesk.engine.microbiome.data.depth import FEWEST_READS
from reprodesk.engine.microbiome.data.fields import FIELDS, SITES
from reprodesk.engine.microbiome.data.sites import MOST_SITES
from reprodesk.engine.sheets.problems import Problem, notice, warning
from reprodesk.engine.sheets.reading import Reading
from reprodesk.engine.sheets.typed import TypedTable

_IDS = ("sample_id", "patient_id")
_MOST_NAMED = 20


def _quoted(texts: Sequence[str], most: int = 8) -> str:
    return listed((f'"{shortened(text)}"' for text in texts), most)


def _unmangled(identifier: str) -> str:
    """R makes 12-a into X12.a, and MetaPhlAn, Bracken and DADA2 name a sample after its file."""
    endings = r"_profile|(\.bracken)?(_num)?|(_F_filt|_R?1(_001)?)?\.f(ast)?q(\.gz)?"
    return re.sub(rf"^X(?=\d)|({endings})$", "", re.sub(r"\W", ".", identifier))


def _respellings(own: list[str], ids: list[str]) -> dict[str, str]:
    uses = Counter(map(_unmangled, ids)) | Counter(map(_unmangled, own))
    spellings = {_unmangled(each): each for each in set(ids) - set(own) if uses[_unmangled(each)] == 1}
    return {each: spellings[_unmangled(each)] for each in own if _unmangled(each) in spellings}


def _without_shared_ending(own: list[str], ids: list[str]) -> dict[str, str]:
    """Where no name matches, and all end alike, as in S1_db1.metaphlan. The shortest ending that helps is dropped."""
    wanted = set(ids)
    if len(own) < 2 or not wanted.isdisjoint(own):
        return {}
    endings = [own[0][found.start() :] for found in re.finditer(r"[\W_]", own[0])]
    for ending in reversed([ending for ending in endings if all(each.endswith(ending) for each in own)]):
        stems = {each: each.removesuffix(ending) for each in own}
        if changes := {each: stem for each, stem in stems.items() if stem in wanted}:
            return changes
    return {}


def _site_named(sheet: str) -> str:
    words = re.findall(r"[^\W\d_]+", fold(sheet))
    phrases = [*words, *map(" ".join, pairwise(words))]
    found = {SITES[phrase] for phrase in phrases if phrase in SITES}
    return found.pop() if len(found) == 1 else ""


def _columns_to_join_by(abundances: pd.DataFrame, metadata: pd.DataFrame) -> tuple[str | None, str | None]:
    """An ID that both tables have or, failing that, the first that each has."""
    ours = [name for name in _IDS if name in abundances]
    theirs = [name for name in _IDS if name in metadata]
    shared = [name for name in ours if name in theirs]
    return next(iter(shared or ours), None), next(iter(shared or theirs), None)


class Samples:
    """The rows of the abundance tables, one under another, and the cell that each value came from."""

    def __init__(self, tables: Sequence[TypedTable], reading: Reading) -> None:
        self._tables = tables
        self._problems = reading.problems
        self.frame = pd.concat([typed.frame for typed in tables], ignore_index=True)
        self.kept: Flags = np.concatenate([typed.kept for typed in tables])
        self.unplaced = np.zeros(len(self.frame), bool)  # missing from metadata that gives patients or sites
        self._own = [(typed, row) for typed in tables for row in range(len(typed.frame))]
        self._sources: dict[tuple[str, int], tuple[TypedTable, int]] = {}

    def _name(self, row: int) -> str:
        given = [self.frame.at[row, name] for name in ("sample_id", "patient_id", "sample_type") if name in self.frame]
        given = given[:1] if "sample_id" in self.frame else given
        typed, at = self._own[row]
        return " ".join(filter(pd.notna, given)) or typed.table.address(at, 0)

    def _block(self, name: str, rows: Sequence[int], text: str) -> None:
        origins = [self._sources.get((name, row), self._own[row]) for row in rows]
        typed = origins[0][0]
        cells = listed(dict.fromkeys(each.address(name, row) for each, row in origins[:3]))
        place = typed.place(name, [row for each, row in origins if each is typed])
        self._problems.append(Problem(f"{cells}: {text}", place))

    def leave_out(self, which: Flags, reason: str, why: str) -> None:
        if rows := np.flatnonzero(which & self.kept).tolist():
            names = _quoted([self._name(row) for row in rows], _MOST_NAMED)
            samples = counted(len(rows), "sample")
            self._problems.append(
                warning(tr("left out {samples} {why}: {names}.", samples=samples, why=why, names=names))
            )
            for typed in self._tables:
                typed.drop(reason, [self._own[row][1] for row in rows if self._own[row][0] is typed])
            self.kept &= ~which

    def note_shallow(self, reads: Floats) -> None:
        if shallow := np.flatnonzero(self.kept & (reads < FEWEST_READS)).tolist():
            named = (f'"{shortened(self._name(row))}" ({reads[row]:.0f})' for row in shallow)
            message = tr(
                "{samples} with fewer than {fewest} reads, too few to learn from or to score: {names}.",
                samples=counted(len(shallow), "sample"),
                fewest=FEWEST_READS,
                names=listed(named, _MOST_NAMED),
            )
            self._problems.append(warning(message))

    def patients_in(self, typed: TypedTable) -> pd.DataFrame:
        """The patient and the diagnosis of each row of a table that gave a sample, by the row's place in it."""
        known = self.frame.loc[self.kept].reindex(columns=[*_IDS, "diagnosis"])
        if any(typed is each for each in self._tables):
            own = known.loc[[self._own[row][0] is typed for row in known.index]]
            return own.set_axis([self._own[row][1] for row in own.index])
        key = next((name for name in _IDS if name in typed.frame), None)
        if key is None:
            return known[:0]
        ids = typed.frame.loc[typed.kept, [key]].dropna()
        return ids.join(known.dropna(subset=key).drop_duplicates(key).set_index(key), on=key)

    def join(self, metadata: TypedTable) -> None:
        ours, theirs = _columns_to_join_by(self.frame, metadata.frame)
        sheet = metadata.table.grid.name
        if theirs is None or ours is None:
            lacking = sheet if theirs is None else tr("The table of abundances")
            message = tr("{table} has no sample ID to join the metadata by. Say which column it is.", table=lacking)
            self._problems.append(Problem(message, option='--column "HEADER=sample_id"'))
            return
        rows = metadata.frame[metadata.kept & metadata.frame[theirs].notna()]
        metadata.drop(tr("no ID"), np.flatnonzero(metadata.frame[theirs].isna()))
        given = [name for name in rows if name not in (ours, "sample_id")]
        self._respell(ours, rows[theirs].unique().tolist(), sheet)
        matched = self.frame[ours].isin(rows[theirs]).to_numpy()
        if not (matched & self.kept).any():
            there, here = (_quoted(ids.dropna().unique().tolist(), 3) for ids in (rows[theirs], self.frame[ours]))
            message = tr(
                "No ID in {sheet} ({there}) matches one in the abundances ({here}).",
                sheet=sheet,
                there=there,
                here=here,
            )
            self._problems.append(Problem(message))
            return
        rows = self._without_spare_rows(metadata, rows, theirs, ours)
        if {"patient_id", "sample_type"} & (set(given) - set(self.frame)):
            self.unplaced = self.unplaced | ~matched
        else:
            self._note_strangers(~matched & self.kept, sheet)
        for name in given:
            self._take(name, ours, metadata, rows.dropna(subset=name), theirs)

    def _without_spare_rows(self, metadata: TypedTable, rows: pd.DataFrame, theirs: str, ours: str) -> pd.DataFrame:
        spare = rows.loc[~rows[theirs].isin(self.frame[ours]), theirs]
        if len(spare):
            metadata.drop(tr("no abundances"), spare.index)
            message = tr(
                "{sheet} has {rows} with no abundances: {names}.",
                sheet=metadata.table.grid.name,
                rows=counted(len(spare), "row"),
                names=_quoted(spare.unique().tolist(), _MOST_NAMED),
            )
            self._problems.append(warning(message))
        return rows.drop(spare.index)

    def _note_strangers(self, which: Flags, sheet: str) -> None:
        if strangers := [self._name(row) for row in np.flatnonzero(which).tolist()]:
            message = tr(
                "{samples} not in {sheet}, and kept: {names}.",
                sheet=sheet,
                samples=counted(len(strangers), "sample"),
                names=_quoted(strangers, _MOST_NAMED),
            )
            self._problems.append(warning(message))

    def _respell(self, ours: str, ids: list[str], sheet: str) -> None:
        own = self.frame[ours].dropna().unique().tolist()
        if changes := _respellings(own, ids) or _without_shared_ending(own, ids):
            self.frame[ours] = self.frame[ours].map(changes).astype("str").fillna(self.frame[ours])
            pairs = listed((f"{old} → {new}" for old, new in changes.items()), most=3)
            message = tr(
                "IDs that a program had respelled were matched with {sheet}: {pairs}.", sheet=sheet, pairs=pairs
            )
            self._problems.append(notice(message))

    def _take(self, name: str, ours: str, metadata: TypedTable, rows: pd.DataFrame, theirs: str) -> None:
        field = next(each for each in metadata.fields if each.name == name)
        label = field.label.lower()
        distinct = rows.drop_duplicates([theirs, name])
        for each in distinct.loc[distinct[theirs].duplicated(), theirs].unique()[:_MOST_NAMED]:
            clash = distinct[distinct[theirs] == each]
            cells = listed(metadata.address(name, row) for row in clash.index)
            parts = {"id": each, "label": label, "values": _quoted(list(map(field.show, clash[name])))}
            message = f"{cells}: " + tr('"{id}" has more than one {label}: {values}.', **parts)
            self._problems.append(Problem(message, metadata.place(name, clash.index)))
        first = distinct.drop_duplicates(theirs)
        source = self.frame[ours].map(dict(zip(first[theirs], first.index, strict=True))).dropna().astype(int)
        values = pd.Series(metadata.frame[name].array.take(source.to_numpy()), source.index).reindex(self.frame.index)
        before = self.frame.get(name, values)
        for row in np.flatnonzero((before != values) & before.notna() & values.notna() & self.kept)[:_MOST_NAMED]:
            parts = {"label": label, "id": self._name(row), "here": before[row], "there": values[row]}
            parts["cell"] = metadata.address(name, source[row])
            self._block(name, [row], tr('the {label} of "{id}" is "{here}" here, but "{there}" in {cell}.', **parts))
        self._sources |= {(name, row): (metadata, at) for row, at in source.items()}
        self.frame[name] = before.fillna(values)

    def take_sites_from_sheets(self) -> None:
        """Without this, a sheet a site would pass for repeat samples of one."""
        if "sample_type" in self.frame or len(self._tables) < 2:
            return
        sites = [_site_named(typed.table.grid.name) for typed in self._tables]
        sheet_of_row = pd.Series(np.repeat(range(len(sites)), [len(typed.frame) for typed in self._tables]))
        if all(sites) and len(set(sites)) > 1:
            self.frame["sample_type"] = np.array(sites, object)[sheet_of_row]
            self._problems.append(notice(tr("The sample types were taken from the names of the sheets or files.")))
        elif "patient_id" in self.frame and sheet_of_row.groupby(self.frame["patient_id"]).nunique().max() > 1:
            message = tr(
                "Patients are in several tables, which are read as repeat samples of one site. "
                "If they are different sites, give each table a Sample type column."
            )
            self._problems.append(warning(message))

    def leave_out_unusable(self, amounts: Floats) -> None:
        """Samples that the metadata does not place, that are nobody's, or that have no reads."""
        lacking = self.frame.filter(items=["patient_id", "sample_type"]).isna().any(axis=1).to_numpy()
        self.leave_out(self.unplaced & lacking, tr("not in the metadata"), tr("whose ID is not in the metadata"))
        self._leave_out_blanks()
        self.leave_out(amounts.sum(axis=1) == 0, tr("empty##a sample"), tr("with no reads of any taxon (empty)"))
        if not self.kept.any():
            self._problems.append(Problem(tr("There is no sample with any reads.")))

    def _leave_out_blanks(self) -> None:
        """Negative controls and mock communities are in a run, but are nobody's."""
        filled = {name for name in self.frame if self.frame[name].notna().any()}
        if not {"sample_id", "diagnosis"} <= set(self.frame):
            return
        if "patient_id" in filled:
            nobodys = self.frame[["patient_id", "diagnosis"]].isna().all(axis=1).to_numpy()
            self.leave_out(nobodys, tr("no patient"), tr("with neither a patient nor a diagnosis"))
        elif "sample_type" in filled:
            nobodys = self.frame[["sample_type", "diagnosis"]].isna().all(axis=1).to_numpy()
            self.leave_out(nobodys, tr("no patient"), tr("with neither a sample type nor a diagnosis"))

    def finished(self) -> tuple[pd.DataFrame, bool]:
        """A row for every row of the tables, and whether any is known only by its position."""
        frame = self.frame
        self._drop_blank_columns()
        self._refuse_blanks()
        if "sample_type" in frame and frame["sample_type"].nunique() > MOST_SITES:
            text = tr("there are more than {most} sample types, which is the limit.", most=MOST_SITES)
            self._block("sample_type", [0], text)
        rows = frame[self.kept]
        if "sample_id" in frame:
            self._refuse_repeated_samples(rows)
        if "patient_id" in frame:
            self._check_patients(rows)
        return self._with_ids(frame)

    def _drop_blank_columns(self) -> None:
        """A column left wholly blank is no column. The sample IDs can go only if patients' IDs can name the rows."""
        frame = self.frame
        for name in ("patient_id", "sample_type"):
            if name in frame and frame.loc[self.kept, name].isna().all():
                del frame[name]
        if "sample_id" in frame and "patient_id" in frame and frame.loc[self.kept, "sample_id"].isna().all():
            del frame["sample_id"]

    def _refuse_blanks(self) -> None:
        for name in (*_IDS, "sample_type"):
            if name in self.frame and (blank := np.flatnonzero(self.frame[name].isna() & self.kept).tolist()):
                who = _quoted([self._name(row) for row in blank])
                text = tr("there is no {label} for {who}.", label=FIELDS[name].label.lower(), who=who)
                self._block(name, blank, text)

    def _refuse_repeated_samples(self, rows: pd.DataFrame) -> None:
        repeated = rows[rows["sample_id"].duplicated(keep=False)].groupby("sample_id").groups
        for each, at in list(repeated.items())[:_MOST_NAMED]:
            text = tr('the sample "{id}" is there {count} times.', id=each, count=len(at))
            self._block("sample_id", at.tolist(), text)

    def _check_patients(self, rows: pd.DataFrame) -> None:
        spellings = rows.drop_duplicates("patient_id")["patient_id"].dropna()
        plain = spellings.map(loosely)
        for at in list(spellings[plain.duplicated(keep=False)].groupby(plain).groups.values())[:_MOST_NAMED]:
            text = tr("{ids} may be one patient. Spell them alike, or apart.", ids=_quoted(spellings[at].tolist()))
            self._block("patient_id", at.tolist(), text)
        if "diagnosis" in rows:
            distinct = rows.dropna(subset="diagnosis").drop_duplicates(["patient_id", "diagnosis"])
            clashes = distinct[distinct["patient_id"].duplicated(keep=False)].groupby("patient_id").groups
            for patient, at in list(clashes.items())[:_MOST_NAMED]:
                text = tr('patient "{patient}" has two diagnoses, a case and a control.', patient=patient)
                self._block("diagnosis", at.tolist(), text)
            self.frame["diagnosis"] = rows.groupby("patient_id")["diagnosis"].transform("first")

    def _with_ids(self, frame: pd.DataFrame) -> tuple[pd.DataFrame, bool]:
        numbered = not any(name in frame for name in _IDS)
        if numbered:
            frame["sample_id"] = [f"row {row + 1}" for row in range(len(frame))]  # as written
            self._problems.append(warning(tr("no column is read as an ID, so the samples were numbered.")))
        elif "sample_id" not in frame:
            names = frame["patient_id"] + (" " + frame["sample_type"] if "sample_type" in frame else "")
            repeat = names[self.kept].groupby(names).cumcount().reindex(frame.index).fillna(0).astype(int)
            frame["sample_id"] = names.where(repeat == 0, names + " (" + (repeat + 1).astype(str) + ")")
            numbered = bool(repeat.any())
        if "patient_id" not in frame:
            frame["patient_id"] = frame["sample_id"]
            message = tr(
                "No column is read as the patient, so each sample is its own patient. "
                "If anyone gave several samples, the results will be too good."
            )
            self._problems.append(notice(message))
        return frame, numbered
