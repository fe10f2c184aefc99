"""Giving an embryo that was typed in another ID. The ID of one of the file's embryos makes the two into one."""

from reprodesk.engine.core.errors import Refusal
from reprodesk.engine.core.language import tr
from reprodesk.engine.embryo.data.fields import EMBRYO, TRANSFER
from reprodesk.engine.embryo.data.tables import IN_TRANSFER
from reprodesk.engine.embryo.records.cell_reading import read_embryo_id
from reprodesk.engine.embryo.records.typed_cells import CycleEditor
from reprodesk.engine.embryo.records.typed_index import OF_RETRIEVAL, SAME_AS, record_name
from reprodesk.engine.workspace.edit_log import Change


def rename_embryo(editor: CycleEditor, old: str, text: str) -> list[Change]:
    new = read_embryo_id(text)
    record = editor.embryos[old]
    if record in editor.in_file:
        raise Refusal(tr("Embryo #{old} has its ID from an imported file, so it cannot be changed here.", old=old))
    if new is not None and new not in editor.embryos:
        return [Change(record, "embryo_id", new)]
    if new is None or not _can_be_joined(editor, editor.embryos[new]):
        raise Refusal(tr("Give the embryo an ID that no other embryo entered by hand has."))
    return _joined(editor, record, editor.embryos[new])


def _can_be_joined(editor: CycleEditor, embryo: str) -> bool:
    decided = {record_name(EMBRYO, key) for choice in editor.index.standing_choices for key in choice.embryos}
    return embryo in editor.in_file and embryo not in decided


def _joined(editor: CycleEditor, typed: str, imported: str) -> list[Change]:
    changes = editor.taken_back(typed, [OF_RETRIEVAL, "embryo_id"])
    changes += [*_moved(editor, typed, imported), Change(typed, SAME_AS, imported)]
    decided = editor.rows[typed].get(IN_TRANSFER)
    in_file = editor.rows[imported].get(IN_TRANSFER)
    if decided is None or in_file in (None, decided):
        return changes
    # The two transfers are then one as well, once the last embryo has left the one that was decided.
    transfer = record_name(TRANSFER, decided)
    if editor.rows[transfer]["n_transferred"] == 1:
        changes += _moved(editor, transfer, record_name(TRANSFER, in_file))
    return changes


def _moved(editor: CycleEditor, source: str, target: str) -> list[Change]:
    """The entries were not made with the file's values in view, so they never hide an exclusion that it has."""
    values = {
        name: edit.value
        for name, edit in editor.log.standing.get(source, {}).items()
        if name in editor.cycle.fields and name != "embryo_id"
    }
    return editor.taken_back(source, values) + [Change(target, name, value) for name, value in values.items()]
