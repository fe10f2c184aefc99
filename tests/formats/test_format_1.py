"""What only format 1 needs: its entries become the edit log, and its rows retrievals and transfers."""

import io
import json
import sqlite3
import zlib
from contextlib import closing
from dataclasses import replace

import pandas as pd
import pytest

from reprodesk.engine.core.jobs import Job
from reprodesk.engine.embryo.model.support import NoChance
from reprodesk.engine.embryo.ranking.as_of import LOOKING_BACK
from reprodesk.engine.embryo.ranking.order import rank
from reprodesk.engine.embryo.records.grid_fields import grid_fields
from reprodesk.engine.embryo.study import STUDY
from reprodesk.engine.sheets.plan import Plan
from reprodesk.engine.study import pending_import
from reprodesk.engine.workspace.stored import StoredStudy
from scripts.write_format_fixture import decisions_as_shown
from tests.engine.embryo.lab import Lab, lab_in
from tests.formats import saved
from tests.formats.saved import FORMAT_1, opened

TABLE = FORMAT_1 / "embryo-table.csv"
either_lab = pytest.mark.parametrize("name", ["busy", "retrained"])


@pytest.fixture
def path(tmp_path):
    return saved.copy_of(FORMAT_1 / "lab.reprodesk", tmp_path)


def test_the_embryos_are_as_the_readme_says(path):
    with opened(path) as store:
        assert (len(store.imported.retrievals), len(store.data.retrievals), len(store.data.embryos)) == (200, 202, 847)
        assert [model.card.method for model in store.snapshot.models.values()].count("anchored") == 1
        assert len(store.snapshot.models) == 2 and store.snapshot.model.card.method == "anchored"
        corrected = store.cycle("SIM-0200")
        assert corrected.embryos["fragmentation_d3"][0] == 33 != corrected.imported.embryos["fragmentation_d3"][0]
        typed = store.cycle("TYPED-1")
        assert typed.embryos.set_index("embryo_id")["pgt"].dropna().to_dict() == {"4": "aneuploid"}
        assert typed.table("transfers")[["embryo_ids", "n_implanted"]].values.tolist() == [["2", 0], ["1", 1]]
        assert [each.transfer for each in store.decisions()] == [*typed.transfers[" key"], None]
        assert not store.cycle("TYPED-2").done.any()


@pytest.mark.parametrize(("study", "rows", "patients"), [("scan", 3014, 1293), ("microbiome", 88, 21)])
def test_the_other_studies_hold_all_that_their_models_learned_from(path, study, rows, patients):
    with opened(path, study) as store:
        assert (len(store.data.flat), store.data.flat["patient_id"].nunique()) == (rows, patients)
        assert not store.snapshot.is_stale(store.snapshot.model)


def test_the_sheets_show_in_spanish_with_what_was_typed_as_it_was(path, in_spanish):
    with opened(path) as store:
        first, _, withdrawn = (" ".join(each["sheet"]) for each in decisions_as_shown(store))
    assert "Transferir: #2" in first and "Second embryo at the couple's wish" in first
    assert "31/12/2026 23:28 por AB" in first and "Transfer put off for fever" in withdrawn
    assert not any(words in first + withdrawn for words in ("comes first", "Patient", "Model of", "WITHDRAWN"))


def test_its_own_table_as_an_update_doubles_nothing_and_can_be_undone(path, tmp_path):
    with opened(path) as store:
        before = decisions_as_shown(store)
        source = pending_import.open_source(store, [TABLE], Job())
        staged = pending_import.stage(store, source, Plan(answers={"blank-outcome": "pending"}), Job())
        new = replace(staged.data, simulated=store.data.simulated)  # no file says that it is simulated
        store.put_data(STUDY.joined(store.snapshot, new, replacing=False)[0], Job())
        assert "TYPED-1" in store.imported.cycle_ids
        for step in (lambda: None, lambda: store.undo_import(Job())):
            step()
            saved.assert_same_table(saved.in_format_1_columns(store.data), pd.read_csv(TABLE))
            assert decisions_as_shown(store) == before


@pytest.mark.parametrize("step", ["rewrite_tables", "append_edits", "empty_journal", "models"])
def test_a_failure_in_mid_upgrade_loses_nothing(path, monkeypatch, step):
    done = getattr(StoredStudy, step)

    def failing(*arguments):
        done(*arguments)
        raise OSError("The disk is gone")

    with monkeypatch.context() as patch:
        patch.setattr(StoredStudy, step, failing)
        with pytest.raises(OSError, match="disk is gone"), opened(path):
            pass
    with opened(path) as store:
        saved.assert_same_table(saved.in_format_1_columns(store.data), pd.read_csv(TABLE))
        assert decisions_as_shown(store) == json.loads((FORMAT_1 / "decisions.json").read_text("utf-8"))


def all_bytes(path):
    """Of every file in its folder, and of the compressed columns."""
    with closing(sqlite3.connect(path)) as file:
        columns = [zlib.decompress(each) for (each,) in file.execute("SELECT content FROM columns")]
    return b"".join([*(each.read_bytes() for each in path.parent.iterdir()), *columns])


@pytest.mark.parametrize(
    ("patient", "traces"),
    [("TP-1", [b"TYPED-1", b"couple's wish"]), ("TP-2", [b"TYPED-2", b"for fever"]), ("SIM-P0149", [b"entrySIM-0200"])],
)
def test_no_format_1_row_of_an_erased_patient_stays(path, patient, traces):
    traces = [patient.encode(), *traces]
    assert all(trace in all_bytes(path) for trace in traces)
    with opened(path) as store:
        store.erase(patient, Job())
        others = pd.read_csv(TABLE).query("patient_id != @patient")
        assert store.data.flat["cycle_id"].tolist() == others["cycle_id"].tolist()
    assert [trace for trace in traces if trace in all_bytes(path)] == []


def by_embryo(table):
    return table.astype({"embryo_id": "str"}).set_index(["cycle_id", "embryo_id"]).sort_index()


@either_lab
def test_a_busy_lab_shows_what_it_showed(name, tmp_path):
    expected = json.loads((FORMAT_1 / f"{name}.json").read_text("utf-8"))
    with opened(saved.copy_of(FORMAT_1 / f"{name}.reprodesk", tmp_path)) as store:
        # Transfers that were typed had no ID, and are numbered afresh when shown.
        table = saved.in_format_1_columns(store.data).replace({"transfer_id": r"^\d$"}, "typed", regex=True)
        then = pd.read_csv(FORMAT_1 / f"{name}-table.csv").replace({"transfer_id": r"^\d$"}, "typed", regex=True)
        saved.assert_same_table(by_embryo(table), by_embryo(then))

        decisions = [
            [each["cycle_id"], each["embryos"], each["who"], each["when"], each["withdrawn"] and each["withdrawn"][-1]]
            for each in decisions_as_shown(store)
        ]
        assert decisions == expected["decisions"]
        snapshot = store.snapshot
        assert {key: snapshot.is_stale(model) for key, model in snapshot.models.items()} == expected["stale"]
        assert len(STUDY.experiments(store.data, "quick").remaining(store.results())) == expected["trials_left"]

        ranking = rank(snapshot.model, store.data, Job(), LOOKING_BACK)
        # Format 1 settled a gap by the embryo's siblings, and one of these models rates 6 and 7 cells above 8.
        seen = ranking.assessment
        changed = seen.embryo.gaps.any(axis=1) | (seen.withheld == NoChance.AGAINST_THE_GRADE)
        now = by_embryo(ranking.table[~changed[ranking.table.index]])
        now["rank"] = now["rank"].groupby(level=0).rank(method="min")
        then = by_embryo(pd.read_csv(FORMAT_1 / f"{name}-ranked.csv"))
        then["rank"] = then.loc[now.index, "rank"].groupby(level=0).rank(method="min")
        assert len(now) > len(then) / 2
        assert_as_before(now, then.loc[now.index])


def assert_as_before(now, then):
    """Format 1 ranked embryos that are now on hold or were gone by then, and believed any letter."""
    still = now["rank"].notna() & ~now["note"].str.contains("contradicts", na=False)
    assert still.sum() > then["rank"].count() / 2
    now, then = (
        each[still].assign(rank=each["rank"][still].groupby(level=0).rank(method="min")) for each in (now, then)
    )
    pd.testing.assert_frame_equal(now[list(then)], then, check_dtype=False, check_index_type=False)


@either_lab
def test_the_last_file_reads_again_by_its_remembered_plan(name, tmp_path):
    with opened(saved.copy_of(FORMAT_1 / f"{name}.reprodesk", tmp_path)) as store:
        before = by_embryo(saved.in_format_1_columns(store.data))
        source = pending_import.open_source(store, [FORMAT_1 / f"{name}-last-import.csv"], Job())
        staged = pending_import.stage(store, source, source.remembered, Job())
        pending_import.commit(store, source, staged, False, Job())
        saved.assert_same_table(by_embryo(saved.in_format_1_columns(store.data)), before)


def test_an_own_column_is_not_taken_for_the_field_that_has_its_name_today(tmp_path):
    with opened(saved.copy_of(FORMAT_1 / "busy.reprodesk", tmp_path)) as store:
        assert {"arrested (own)", "kidscore (own)"} <= set(store.data.embryos) & set(store.snapshot.model.fields)
        assert {"arrested", "kidscore", "biopsied", "blastocysts", "incubator"}.isdisjoint(store.data.flat)


def test_a_later_transfer_is_asked_for_its_own_hormones(tmp_path):
    with opened(saved.copy_of(FORMAT_1 / "busy.reprodesk", tmp_path)) as store:
        record = store.data
        cycle = record.cycle(record.transfers.loc[record.done, "cycle_id"].iloc[0])
        asked = {field.name for field in grid_fields(store.snapshot.model, cycle)[0]}
    assert "progesterone_transfer" in asked and "progesterone" not in asked


def test_a_model_reads_its_labs_own_words_as_it_did(cli):
    run = cli("rank", FORMAT_1 / "own-words.rdmodel", FORMAT_1 / "own-words.csv", "--look-back")
    assert run.code == 0, run.err
    figures = ["rank", "chance", "chance_low", "chance_high", "asebir"]
    now = by_embryo(pd.read_csv(io.StringIO(run.out)))
    assert_as_before(now, by_embryo(pd.read_csv(FORMAT_1 / "own-words-ranked.csv"))[figures])


def test_entries_that_a_later_file_contradicts_are_kept(tmp_path):
    with opened(saved.copy_of(FORMAT_1 / "contradicted.reprodesk", tmp_path)) as store:
        transfers = Lab(store, tmp_path).rows("transfers", "cycle_id", "embryo_ids", "n_implanted")
        assert sorted(transfers) == [["A", "1", 1], ["A", "2", ""], ["B", "1, 2", ""]]
        assert [each.embryos for each in store.decisions()] == [["1"], ["1"]]
        assert {line.value for line in store.log.lines if line.field == "pregnant" and line.value} == {"yes", "no"}
        assert store.cycle("C").transfers.empty


def test_a_workspace_with_one_euploid_pregnancy_opens(tmp_path):
    with lab_in(tmp_path) as lab:
        lab.load("cycle_id,embryo_id,pgt,transferred,pregnant\nA,1,euploid,yes,yes")
    with lab_in(tmp_path) as lab:
        assert len(lab.data.with_outcome) == 1
