"""Where files disagree with what was entered by hand, for the last step of an import."""

from collections.abc import Collection, Iterator, Sequence

import pandas as pd

from reprodesk.engine.core.language import tr
from reprodesk.engine.core.text import counted, listed, natural_key
from reprodesk.engine.embryo.data.fields import EMBRYO, RETRIEVAL
from reprodesk.engine.embryo.data.record import Record
from reprodesk.engine.embryo.data.tables import IN_TRANSFER, KEY, rows_of
from reprodesk.engine.embryo.ranking.caveats import tag
from reprodesk.engine.embryo.records.edits import as_logged, counts_still
from reprodesk.engine.embryo.records.typed_index import TypedIndex, index_of
from reprodesk.engine.study.history import shown_as_logged
from reprodesk.engine.workspace.edit_log import EditLog
from reprodesk.engine.workspace.merging import Changes, listing

_Line = tuple[str, str, str, str]


class _Account(Changes):
    """A sentence and its listing, with no rows to count."""

    @classmethod
    def of(cls, sentence: str, lines: Sequence[_Line] = ()) -> "_Account":
        return cls("entry", added=0, changed=0, same=0, absent=0, emptied=0, cells=listing(lines), remark=sentence)

    @property
    def sentence(self) -> str:
        return self.remark


def names_of(record: Record, level: str) -> pd.Series:
    """Each row of a level, as people know it."""
    table = record.by_level[level]
    if level == RETRIEVAL:
        return table["cycle_id"]
    if level == EMBRYO:
        return table["cycle_id"] + " #" + table["embryo_id"]
    return table["cycle_id"] + (f", {tr('transfer')} " + record.transfer_names).fillna("")


def differences_from_entries(
    before: Record, after: Record, log: EditLog, in_files: Collection[str], kept: Sequence[str] = ()
) -> list[Changes]:
    """Between two states of the imported record. `kept` names cycles that remain only for what was typed on them."""
    index = index_of(log)
    accounts: list[Changes] = []
    lines = [
        *_typed_over(after, index, in_files),
        *_only_typed(after, index, in_files),
        *_not_as_decided(before, after, index),
    ]
    if lines:
        sentence = tr(
            "Entries by hand differ from the file in {places}, listed last.", places=counted(len(lines), "place")
        )
        accounts.append(_Account.of(sentence, lines))
    if kept:
        sentence = tr("Not in the files, but kept whole for what was entered by hand: {ids}.", ids=listed(kept))
        accounts.append(_Account.of(sentence))
    return accounts


def _typed_over(record: Record, index: TypedIndex, in_files: Collection[str]) -> Iterator[_Line]:
    for level, table in record.by_level.items():
        which = table[KEY].isin(list(index.cells[level])) & table["cycle_id"].isin(list(in_files))
        for name, row in zip(names_of(record, level)[which], rows_of(table[which]), strict=True):
            for edit in index.cells[level][row[KEY]].values():
                theirs = as_logged(row, edit.field)
                if edit.field in record.fields and theirs not in (None, edit.value):
                    field = record.fields[edit.field]
                    in_file = tr("{value} in the file", value=shown_as_logged(field, theirs))
                    by_hand = tr("{value}, entered by hand", value=shown_as_logged(field, edit.value))
                    was, becomes = (in_file, by_hand) if counts_still(edit, theirs) else (by_hand, in_file)
                    yield name, field.label, was, becomes


def _only_typed(record: Record, index: TypedIndex, in_files: Collection[str]) -> Iterator[_Line]:
    """Embryos that were typed into a cycle whose other embryos the files list."""
    known = set(record.embryos[KEY])
    listing_embryos = set(record.embryos["cycle_id"]) & set(in_files)
    parents = record.retrievals[record.retrievals[KEY].isin(list(index.typed_under))]
    for parent, cycle_id in zip(parents[KEY], parents["cycle_id"], strict=True):
        keys = [key for level, key in index.typed_under[parent] if level == EMBRYO and key not in known]
        if keys and cycle_id in listing_embryos:
            ids = ", ".join(sorted((index.cells[EMBRYO][key]["embryo_id"].value for key in keys), key=natural_key))
            lacking = tr("{value} in the file", value=tr("no {embryo_ids}", embryo_ids=ids))
            yield (
                cycle_id,
                record.fields["embryo_id"].label,
                lacking,
                tr("kept; rename any that the file calls otherwise"),
            )


def _not_as_decided(before: Record, after: Record, index: TypedIndex) -> Iterator[_Line]:
    """Where the files bring a transfer of the cycle with other embryos than a decision that they do not confirm."""
    if not index.standing_choices:
        return
    sent = after.embryos[after.transfer_of_embryo >= 0]
    newly_sent = sent[~sent[KEY].isin(before.embryos.loc[before.embryos[IN_TRANSFER].notna(), KEY])]
    chosen = {key for choice in index.standing_choices for key in choice.embryos}
    unchosen = newly_sent[~newly_sent[KEY].isin(list(chosen))].groupby("cycle_id")["embryo_id"].agg(list)
    confirmed = set(sent[KEY])
    for choice in index.standing_choices:
        decision = choice.made.value["decision"]
        if others := unchosen.get(decision["cycle_id"]):
            in_file = tr("{value} in the file", value=listed(map(tag, others)))
            as_decided = listed(map(tag, decision["chosen"]))
            if confirmed.isdisjoint(choice.embryos):
                becomes = tr("{embryos} as decided; both transfers are kept until you withdraw it", embryos=as_decided)
            else:
                becomes = tr("transferred, beside {embryos} as decided", embryos=as_decided)
            yield decision["cycle_id"], after.fields["transferred"].label, in_file, becomes
