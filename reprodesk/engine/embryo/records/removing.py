"""Removing embryos and cycles that were only typed in. Their lines stay in the log, taken back."""

from collections.abc import Sequence

from reprodesk.engine.core.errors import Refusal
from reprodesk.engine.core.language import tr
from reprodesk.engine.embryo.data.fields import TRANSFER
from reprodesk.engine.embryo.data.tables import IN_TRANSFER
from reprodesk.engine.embryo.records.typed_cells import CycleEditor
from reprodesk.engine.embryo.records.typed_index import level_and_key, record_name
from reprodesk.engine.workspace.edit_log import Change


def remove_embryos(editor: CycleEditor, embryo_ids: Sequence[str]) -> list[Change]:
    changes = []
    for name in embryo_ids:
        record = editor.embryos[name]
        if IN_TRANSFER in editor.rows[record]:
            raise Refusal(tr("Embryo #{embryo_id} was transferred, so it cannot be removed.", embryo_id=name))
        if record in editor.in_file:
            message = tr(
                "Embryo #{embryo_id} is in an imported file, so it cannot be removed. If it is gone, give it a status."
            )
            raise Refusal(message.format(embryo_id=name))
        changes += editor.taken_back(record)
    return changes


def is_removable(editor: CycleEditor) -> bool:
    """Whether the cycle was only typed in, and has no decision."""
    decided = {record_name(TRANSFER, choice.transfer) for choice in editor.index.choices}
    return not editor.in_file and decided.isdisjoint(_typed_into(editor))


def remove_cycle(editor: CycleEditor) -> list[Change]:
    return [change for record in (*_typed_into(editor), editor.retrieval) for change in editor.taken_back(record)]


def _typed_into(editor: CycleEditor) -> list[str]:
    """The embryos and the transfers that were added to the cycle by hand."""
    _, key = level_and_key(editor.retrieval)
    return [record_name(*each) for each in editor.index.typed_under.get(key, ())]
