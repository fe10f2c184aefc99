import openpyxl
import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox

from reprodesk.engine.core.text import percent, simulated_warning
from reprodesk.engine.microbiome.data.sites import site_sets
from reprodesk.ui.importing.columns_step import READ_AS
from reprodesk.ui.importing.meanings_step import MEANS
from tests.engine.microbiome.cohorts import ABOUT, sheet


def cohort(user):
    return user.window.workspace.stores["microbiome"].snapshot.data


def test_the_demo_shows_a_signal_at_a_prevalence_that_can_be_set(user, tmp_path):
    user.go_to("Data", "microbiome")
    user.press("Try with demo data")
    page = user.page
    assert sorted(user.column(page.table, "Result")) == ["Scored"] * 3 + ["Scored as if new"] * 21
    user.go_to("Models", "microbiome")
    assert user.find("new-1") is page and page.title.text() == "Patient SIM-NEW-1"
    assert page.card.chance.name.text() == "Chance of simulated endometriosis"
    assert "better than guessing" in user.reads() and "where or when the samples were sequenced" in user.reads()
    assert "At a prevalence of 33%, as in the training data." in user.reads()
    before = page.waterfall.bars[-1].end
    page.prevalence.setValue(10)
    user.wait()
    after = page.waterfall.bars[-1].end
    assert after / (1 - after) == pytest.approx(before / (1 - before) * (1 / 9) / (1 / 2))

    user.press("Export to Excel", tmp_path / "score.xlsx")
    rows = list(openpyxl.load_workbook(tmp_path / "score.xlsx")["Scores"].values)
    assert rows[-1][:3] == ("SIM-NEW-1", pytest.approx(after), "Scored")
    assert page.card.chance.value.text() == percent(after)
    assert "AUC" not in str(rows) and "better than guessing" in str(rows)
    assert {simulated_warning(), "At a prevalence of 10%. In the training data it was 33%."} <= {row[0] for row in rows}

    user.go_to("Evidence", "microbiome")
    assert "Fecal, Oral and GIT have too few cases" in user.reads()
    assert user.page.tabs.currentWidget().section.plots[0].title == "AUC by site and model"

    user.restart()
    user.go_to("Score", "microbiome")
    page = user.find("new-1")
    assert page.prevalence.value() == 10 and page.waterfall.bars[-1].end == pytest.approx(after)


def test_the_range_of_taxa_is_confirmed_once_and_no_evidence_gives_no_figure(user, tmp_path):
    table = sheet(9, taxa=4).set_axis([*ABOUT, "Blautia", "Dorea", "Rothia", "Sneathia"], axis=1)
    table.insert(4, "Ferritina", range(60, 69))
    table[:8].to_csv(tmp_path / "first.csv", index=False)
    table[8:].to_csv(tmp_path / "next.csv", index=False)
    user.go_to("Data", "microbiome")
    user.press("Import a spreadsheet", tmp_path / "first.csv")
    user.press('From "Blautia" to "Sneathia"')
    user.finish_import()
    user.press("Import…", tmp_path / "next.csv")
    user.finish_import()
    assert (cohort(user).taxa, len(cohort(user).patients)) == (["Blautia", "Dorea", "Rothia", "Sneathia"], 9)
    assert user.page.overview.isVisible() and user.page.quality.section.plots[0].title == "Vaginal: Depth"

    user.press("Train a model")
    page = user.go_to("Score", "microbiome")
    assert set(user.column(page.table, "Chance")) == {"–"}
    assert (page.card.reason.text(), page.waterfall.bars) == ("No patient can be scored", [])
    assert "too few patients to tell" in user.reads()


def test_from_pipeline_files_to_a_new_patients_score(user, tmp_path):
    table = sheet(25).rename(columns=lambda name: name.replace("Taxon ", "k__Bacteria;p__P;c__C;o__O;f__F;g__G"))
    table[:24].set_index("sample_id").drop(columns=ABOUT[1:]).T.to_csv(tmp_path / "taxa.tsv", sep="\t")
    about = table[ABOUT][:24].replace({"yes": "EM", "no": "polyps"}).rename(columns={"diagnosis": "Dx"})
    about.to_csv(tmp_path / "about.csv", index=False)
    table[24:].drop(columns="diagnosis").to_csv(tmp_path / "new.csv", index=False)

    user.go_to("Data", "microbiome")
    user.press("Import a spreadsheet", tmp_path / "taxa.tsv", tmp_path / "about.csv")
    wizard = user.wizard
    wizard.tabs.setCurrentWidget(wizard.columns)
    assert wizard.tabs.tabBar().height() >= wizard.sheets.height() > 15
    assert user.column(wizard.columns.table, "Read as") == ["Sample ID", *["Taxon"] * 12]
    user.choose(wizard.sheets, "about.csv")
    user.choose_in_cell(wizard.columns.table, 3, READ_AS, "Diagnosis")
    wizard.tabs.setCurrentWidget(wizard.meanings)
    for row, meaning in enumerate(("yes", "no")):
        user.choose_in_cell(wizard.meanings.table, row, MEANS, meaning)
    user.finish_import()
    assert "24 samples of 24 patients, with 12 taxa" in user.reads()
    assert cohort(user).condition == "Dx = EM"

    user.press("Train a model")
    user.go_to("Score", "microbiome")
    assert not user.page.warning.isVisible()
    assert "the score that she got while left out of training" in user.reads()
    user.press("Import new patients", tmp_path / "new.csv")
    user.finish_import()
    page = user.go_to("Score", "microbiome")
    assert page.title.text() == "Patient P24"
    assert user.column(page.table, "Result")[-1] == "Scored"
    assert page.waterfall.explanation.contributions[0].label == "G0"
    chances = user.column(page.table, "Chance")
    user.restart()
    assert user.column(user.go_to("Score", "microbiome").table, "Chance") == chances

    outside = sheet(20, seed=1).set_axis(table.columns, axis=1)
    outside.loc[4:, ["sample_id", "patient_id"]] += "-other"
    outside.to_csv(tmp_path / "outside.csv", index=False)
    user.go_to("Models", "microbiome")
    user.press("Test on other data", tmp_path / "outside.csv")
    while user.wizard.tabs.currentWidget() is not user.wizard.summary:
        user.press("Next")
    user.press("Test the model")
    assert "The model tells cases from controls in this cohort" in user.reads()
    assert "4 patients could not be scored." in user.reads()
    user.press("Close")
    assert len(cohort(user).patients) == 25


def test_the_rank_is_chosen_in_the_wizard_and_sites_are_merged_on_the_data_page(user, tmp_path):
    table = sheet(4, ("Oral", "Vaginal"))
    table.columns = [*ABOUT, *(f"k__Bacteria;p__P{n % 2};c__C;o__O;f__F;g__G{n}" for n in range(12))]
    table.to_csv(tmp_path / "table.csv", index=False)
    user.go_to("Data", "microbiome")
    user.press("Import a spreadsheet", tmp_path / "table.csv")
    notes = user.wizard.problems
    notes.list.setCurrentItem(notes.list.findItems("Rank of the taxa", Qt.MatchFlag.MatchContains)[0])
    user.choose(notes.remedies.findChild(QComboBox), "Phylum")
    user.finish_import()
    assert cohort(user).taxa == ["k__Bacteria;p__P0", "k__Bacteria;p__P1"]

    user.press("Sites")
    dialog = user.front
    user.press("Add")
    assert "Tick two sites or more to merge." in user.reads()
    for row in (0, 1):
        dialog.members.item(row).setCheckState(Qt.CheckState.Checked)
    user.qtbot.keyClicks(dialog.name, "Mine")
    user.press("Add")
    dialog.compared.item(0).setCheckState(Qt.CheckState.Unchecked)
    user.press("Save")
    assert site_sets(cohort(user)) == {"Vaginal": ["Vaginal"], "Mine": ["Oral", "Vaginal"]}


def test_a_long_id_at_the_end_of_the_list_is_shown_whole(user, tmp_path):
    table = sheet(36).rename(columns=lambda name: name.replace("Taxon ", "k__Bacteria;p__P;c__C;o__O;f__F;g__G"))
    table.loc[35, "patient_id"] = "Referred-2026-0035"
    table.to_csv(tmp_path / "table.csv", index=False)
    user.go_to("Data", "microbiome")
    user.press("Import a spreadsheet", tmp_path / "table.csv")
    user.finish_import()
    user.press("Train a model")
    listed = user.go_to("Score", "microbiome").table
    assert user.column(listed, "Patient")[-1] == "Referred-2026-0035"
    assert listed.columnWidth(0) >= listed.sizeHintForIndex(listed.model().index(35, 0)).width()
