"""Everything in a workspace as one Excel workbook: each study's tables, and every line of its log."""

from collections.abc import Collection, Iterator
from functools import cache
from pathlib import Path
from typing import Any

import pandas as pd

from reprodesk import __version__
from reprodesk.engine.core.errors import Refusal
from reprodesk.engine.core.fields import Kind
from reprodesk.engine.core.files import is_same_file
from reprodesk.engine.core.jobs import Job
from reprodesk.engine.core.language import date_text, tr
from reprodesk.engine.core.text import disclaimer, listed, simulated_warning
from reprodesk.engine.reports.plain_tables import PlainTable, write_tables
from reprodesk.engine.study.bands import with_bands_in_place
from reprodesk.engine.study.interface import Snapshot, Study
from reprodesk.engine.study.store import Store
from reprodesk.engine.workspace.edit_log import now


def export_all(stores: Collection[Store[Any, Any]], path: Path, job: Job) -> None:
    if any(is_same_file(path, store.database.path) for store in stores):
        raise Refusal(tr("That is the workspace itself. Choose another name for the export."))
    tables: list[PlainTable] = []
    edits: list[list[object]] = []
    simulated_edits = False
    for store in stores:
        store.settle(job)
        snapshot = store.snapshot
        tables += _tables(store.study, snapshot)
        edits += _edits(store.study, snapshot)
        simulated_edits |= bool(snapshot.log.lines) and _is_simulated(snapshot)
    headers = [tr("Study"), tr("Record"), tr("Field"), tr("Value"), tr("The file's value then"), tr("Action")]
    log = pd.DataFrame(edits, columns=[*headers, tr("Who"), tr("When")], dtype=object)
    tables.append(PlainTable(tr("Edits"), log, simulated_edits))
    write_tables(path, [*tables, _about(tables)], job)


def _is_simulated(snapshot: Snapshot[Any, Any]) -> bool:
    return bool(snapshot.data and snapshot.data.simulated)


def _tables(study: Study[Any, Any], snapshot: Snapshot[Any, Any]) -> Iterator[PlainTable]:
    fields = snapshot.data.fields if snapshot.data else {}
    for title, frame in study.tables_for_export(snapshot).items():
        kinds = {name: fields[name].kind for name in frame if name in fields}
        ids = [name for name, kind in kinds.items() if kind is Kind.ID]
        dates = {name for name, kind in kinds.items() if kind is Kind.DATE}
        yield PlainTable(title, with_bands_in_place(frame), _is_simulated(snapshot), ids, dates)


def _edits(study: Study[Any, Any], snapshot: Snapshot[Any, Any]) -> Iterator[list[object]]:
    @cache
    def name_of(record: str) -> str:
        return study.name_of(snapshot.data, record) if snapshot.data else record

    for line in snapshot.log.lines:
        action = tr("went back to the file's value") if line.takes_back else tr("typed##an edit")
        yield [study.name, name_of(line.record), *study.for_export(line), line.in_file, action, line.who, line.when]


def _about(tables: list[PlainTable]) -> PlainTable:
    simulated = [table.title for table in tables if table.simulated]
    lines = [
        tr("All the data of a workspace, with what was typed applied."),
        tr("{date}, by ReproDesk {version}", date=date_text(now()[:10]), version=__version__),
        disclaimer(),
    ]
    if simulated:
        lines[:0] = [
            simulated_warning(),
            tr("These sheets hold simulated data: {sheets}.", sheets=listed(simulated, 30)),
        ]
    return PlainTable(tr("About"), pd.DataFrame({tr("About this export"): lines}))
