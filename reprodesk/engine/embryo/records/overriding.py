"""Noticing that an entry would put an excluded embryo back among the candidates."""

from collections.abc import Sequence

from reprodesk.engine.core.language import tr
from reprodesk.engine.core.text import listed
from reprodesk.engine.embryo.data.fields import EXCLUDING
from reprodesk.engine.embryo.data.tables import KEY
from reprodesk.engine.embryo.ranking.caveats import tag
from reprodesk.engine.embryo.ranking.eligibility import reason_excluded
from reprodesk.engine.embryo.records.typed_cells import CycleEditor
from reprodesk.engine.workspace.edit_log import Change


def overridden_exclusions(editor: CycleEditor, changes: Sequence[Change]) -> str:
    """A question, if the changes would take away what excludes an embryo, or says that it is mosaic."""
    before = editor.cycle.embryos.set_index(KEY)
    if reason_excluded(before, rank_mosaics=False).isna().all():
        return ""
    after = editor.after(changes).embryos.set_index(KEY)
    # The PGT result, the status and the rest are each looked at alone, so that one exclusion cannot hide another.
    groups = [[name] for name in EXCLUDING]
    groups.append([name for name in editor.cycle.fields if name not in EXCLUDING])
    overridden: dict[float, str] = {}
    for names in groups:
        reasons = reason_excluded(before.filter(names), rank_mosaics=False).dropna()
        free = after.index[reason_excluded(after.filter(names), rank_mosaics=False).isna()]
        overridden |= reasons[reasons.index.isin(free)].to_dict()
    embryos = listed(f"{tag(before['embryo_id'][key])} ({reason})" for key, reason in overridden.items())
    return embryos and tr("This would lift the bar on {embryos}.", embryos=embryos)
