"""Write tests/formats/N for today's format: a small simulated workspace, its models, and what this version shows.

Run it once for each new format. A folder that has been released is never written again.
"""

import html
import json
import re
import sys
import tempfile
from contextlib import closing, redirect_stdout
from pathlib import Path
from typing import Any
from unittest.mock import patch

import pandas as pd

from reprodesk.cli import main as command_line
from reprodesk.engine.core.jobs import Job
from reprodesk.engine.embryo.data.demo import simulated_lab
from reprodesk.engine.embryo.data.fields import FIELDS
from reprodesk.engine.embryo.ranking.as_of import AsOf
from reprodesk.engine.embryo.ranking.order import rank
from reprodesk.engine.embryo.records.decisions import Signing, decide
from reprodesk.engine.embryo.records.follow_up import transfer_at
from reprodesk.engine.embryo.records.lab_settings import LabSettings
from reprodesk.engine.embryo.records.sheet import sheet_html
from reprodesk.engine.embryo.records.store import EmbryoStore
from reprodesk.engine.embryo.records.typed_cells import new_cycle
from reprodesk.engine.microbiome.data.demo import simulated_cohort
from reprodesk.engine.reports.delimited import write_csv
from reprodesk.engine.scan.data.demo import simulated_unit
from reprodesk.engine.studies import NAMES, open_store
from reprodesk.engine.study.bands import without_companions
from reprodesk.engine.study.store import Checking, Store
from reprodesk.engine.workspace import places, schema
from reprodesk.engine.workspace.database import Database

FORMATS = Path(__file__).resolve().parents[1] / "tests" / "formats"
FORMAT = len(schema.MIGRATIONS)
COMMANDS = {"embryo": "rank", "scan": "predict", "microbiome": "predict"}
_CORRECTIONS = {"embryo": ("age", "33"), "scan": ("age", "33"), "microbiome": ("diagnosis", "yes")}
_NEW_ROWS = 24
_README = """# Format {number}

Written by `scripts/write_format_fixture.py`. All of it is simulated. Open a copy: a migration changes the file.

`lab.reprodesk` holds the three studies, each with a corrected cell and a model with its evidence. `STUDY-table.csv` is
its data. `TYPED-1` has a decision with an outcome, and `TYPED-2` one that was withdrawn; `decisions.json` has both,
with the text of their sheets. Lab settings: at most 3 transferred, mosaics unranked.

`STUDY-answers.csv` is what `rank` or `predict` printed for `STUDY.rdmodel` on `STUDY-new.csv`. A later release
gives the same figure, or withholds it under a stricter rule.
"""


def decisions_as_shown(store: EmbryoStore) -> list[dict[str, Any]]:
    found = []
    for each in store.decisions():
        withdrawal = each.withdrawal
        texts = re.split(r"<[^>]*>", sheet_html(each.decision, withdrawal))
        found.append(
            {
                "cycle_id": each.cycle_id,
                "embryos": each.embryos,
                "who": each.decision.made_by,
                "when": each.decision.made_at,
                "reason": each.decision.reason,
                "withdrawn": withdrawal and [withdrawal.made_by, withdrawal.made_at, withdrawal.reason],
                "sheet": [html.unescape(text) for text in texts if text],
            }
        )
    return found


def write_fixture(folder: Path) -> None:
    folder.mkdir()
    data = {"embryo": simulated_lab(160), "scan": simulated_unit(250), "microbiome": simulated_cohort(new=3)}
    on_no_real_computer = patch("platform.node", lambda: "LAB-1")  # a workspace keeps the name with each change
    with on_no_real_computer, closing(Database(folder / "lab.reprodesk", create=True, who="AB")) as database:
        for name in NAMES:
            store = open_store(name, database, Job())
            store.operator = "AB"
            store.put_data(data[name], Job())
            _correct_a_cell(store, *_CORRECTIONS[name])
            store.train(next(iter(store.study.methods)), 0, Job(), Checking.REQUIRED)
            if isinstance(store, EmbryoStore):
                _work_a_morning(store)
                decisions = json.dumps(decisions_as_shown(store), indent=1, ensure_ascii=False)
                (folder / "decisions.json").write_text(decisions + "\n", "utf-8")
            _write_expected(store, folder)
    (folder / "README.md").write_text(_README.format(number=FORMAT), "utf-8")


def _correct_a_cell(store: Store[Any, Any], name: str, text: str) -> None:
    record = store.study.cell_at(store.data, 0, name)
    assert record
    store.write(store.study.changes_for(store.snapshot, record, name, text))


def _work_a_morning(store: EmbryoStore) -> None:
    store.put_lab(LabSettings(most_transferred=3, rank_mosaics=False))
    for number in (1, 2):
        _type_and_decide(store, f"TYPED-{number}", f"TP-{number}")
    store.withdraw(store.decisions()[-1], "CD", "Transfer put off for fever")
    store.settle(Job())
    transfer = transfer_at(store.cycle("TYPED-1"), 0)
    store.put_outcome(transfer, {FIELDS["n_implanted"]: "1"})
    store.settle(Job())


def _type_and_decide(store: EmbryoStore, cycle_id: str, patient_id: str) -> None:
    store.write(new_cycle(cycle_id, patient_id, None, store.log)[1])
    store.write(store.editor(cycle_id).cycle_cells({FIELDS["age"]: "36", FIELDS["endometrium"]: "9.5"}))
    embryos = [(None, {FIELDS["gardner"]: grade}) for grade in ("D5 4AA", "D5 4BB", "D6 3BC")]
    store.write(store.editor(cycle_id).embryo_cells(embryos))
    assert store.snapshot.model
    ranking = rank(store.snapshot.model, store.cycle(cycle_id), Job(), AsOf(look_back=False))
    store.record(
        decide(ranking, [ranking.table.index[1]], Signing("AB", "CD", "Second embryo at the couple's wish"), store.lab)
    )


def _write_expected(store: Store[Any, Any], folder: Path) -> None:
    name = store.study.name
    table = without_companions(store.data.flat)
    _write_table(table, folder / f"{name}-table.csv")
    # The microbiome's last patients are those with no diagnosis. The others get only their held-out scores.
    patients = table["patient_id"].tail(_NEW_ROWS) if name == "microbiome" else table["patient_id"].head(_NEW_ROWS)
    new_file = folder / f"{name}-new.csv"
    _write_table(table[table["patient_id"].isin(patients)], new_file)
    assert store.snapshot.model
    model_file = folder / f"{name}.rdmodel"
    model_file.write_bytes(store.snapshot.model.to_bytes())
    with (folder / f"{name}-answers.csv").open("w", encoding="utf-8", newline="") as answers, redirect_stdout(answers):
        if command_line([COMMANDS[name], str(model_file), str(new_file)]):
            sys.exit(f"{model_file.name} gave no answers.")


def _write_table(table: pd.DataFrame, path: Path) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        write_csv(table, file)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch, places.kept_in(Path(scratch)):
        write_fixture(FORMATS / str(FORMAT))
