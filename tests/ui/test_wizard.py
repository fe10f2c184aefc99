import gzip

import pandas as pd
import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLineEdit, QPushButton

from reprodesk.ui.importing.columns_step import PROPOSED, READ_AS
from reprodesk.ui.importing.meanings_step import MEANS
from reprodesk.ui.pieces import BadgeLabel
from tests.clinics import clinic_file
from tests.engine.sheets.writing import write
from tests.processes import ON_WINDOWS

UNTIDY = """Cycle,Name,Age,Embryo,Grade,Lens,Transferred,Pregnant
A1,Zzyzx Quux,33,1,A,12,yes,pregnant
A1,Zzyzx Quux,33,2,B,14,no,pregnant
A2,Xylo Wumpus,340,1,B,11,yes,lost early
A3,Vlorp Nix,38,1,C,9,yes,negative
A4,Test Row,29,1,Z,9,yes,negative
"""


def data(user):
    return user.window.workspace.stores["embryo"].snapshot.data


def columns_of(user):
    user.wizard.tabs.setCurrentWidget(user.wizard.columns)
    return user.wizard.columns.table


def read_as(user, header, target):
    table = columns_of(user)
    user.choose_in_cell(table, user.column(table, "Column").index(header), READ_AS, target)


def means(user, header, text, meaning):
    step = user.wizard.meanings
    user.wizard.tabs.setCurrentWidget(step)
    step.choose(step.typed.table.headers.index(header))
    user.choose_in_cell(step.table, user.column(step.table, "In your file").index(text), MEANS, meaning)


def badges(user):
    return [each.badge.text for each in user.wizard.findChildren(BadgeLabel) if each.isVisible()]


def click_problem(user, words):
    listed = user.wizard.problems.list
    item = next(listed.item(row) for row in range(listed.count()) if words in listed.item(row).text())
    listed.setCurrentItem(item)
    listed.itemClicked.emit(item)


def test_an_untidy_file_is_settled_without_going_back_to_excel(user, tmp_path, data_folder):
    (path := tmp_path / "lab.csv").write_text(UNTIDY)
    user.press("Import a spreadsheet", path)
    assert "3 problems to settle" in user.reads()
    read_as(user, "Lens", "Another embryo feature")

    click_problem(user, "cell C4")
    cells = user.wizard.cells.table
    assert cells.isVisible() and cells.currentIndex().data() == "✖ 340"
    cells.edit(cells.currentIndex())
    user.type_into(cells.indexWidget(cells.currentIndex()), "34")
    means(user, "Pregnant", "lost early", "no")
    click_problem(user, "cell E6")
    user.press("Back to the summary")
    assert not user.button("Import").isEnabled()
    user.press("Leave row 6 out")

    assert "5 rows read: 4 used, 1 not used (left out by you)" in user.reads()
    user.press("Import")
    assert data(user).transfer_rows()[["age", "pregnant"]].values.tolist() == [[33, "yes"], [34, "no"], [38, "no"]]
    assert data(user).embryos["Lens"].tolist() == [12, 14, 11, 9]
    assert path.read_text() == UNTIDY
    user.quit()
    for stored in data_folder.rglob("*"):
        assert stored.is_dir() or b"zzyzx" not in stored.read_bytes().lower()


def test_a_correction_can_be_undone_and_closing_changes_nothing(user, tmp_path):
    (path := tmp_path / "lab.csv").write_text(UNTIDY)
    user.press("Import a spreadsheet", path)
    read_as(user, "Age", "Ignore")
    assert "2 problems" in user.reads()
    user.press("Undo")
    assert "3 problems" in user.reads()
    user.press("Close")
    assert user.wizard is None and data(user) is None


def test_next_months_export_is_one_click_shows_its_changes_and_can_be_undone(user, tmp_path):
    def earlier(rows):
        rows = rows[rows["cycle_id"] <= "SIM-0100"].rename(columns={"bmi": "Weight for height"})
        return rows.assign(age=rows["age"].mask(rows["cycle_id"] == "SIM-0007", 21))

    user.press("Import a spreadsheet", clinic_file(tmp_path, name="may.csv", change=earlier))
    read_as(user, "Weight for height", "BMI")
    user.finish_import()
    before = data(user).fingerprint

    june = clinic_file(tmp_path, name="june.csv", change=lambda rows: rows.rename(columns={"bmi": "Weight for height"}))
    user.press("Import", june)
    assert "Cycles: 20 added, 1 changed, 99 the same." in user.reads()
    assert user.column(user.wizard.summary.changes, "Record") == ["SIM-0007"]
    assert user.column(user.wizard.summary.changes, "Was") == ["21 years"]
    user.press("Import")
    assert len(data(user).retrievals) == 120 and data(user).retrievals["bmi"].notna().all()

    user.import_files(june)
    assert len(data(user).retrievals) == 120
    user.press("Undo the last import")
    assert data(user).fingerprint == before


def test_an_outcome_word_not_seen_before_is_shown_for_confirmation(user, tmp_path):
    (path := tmp_path / "lab.csv").write_text("Cycle,Number transferred,Outcome\n1,1,yes\n2,1,no\n")
    user.import_files(path)
    path.write_text("Cycle,Number transferred,Outcome\n3,1,positive\n4,1,no\n")
    user.press("Import", path)
    assert '"positive"' in user.reads() and "New words" in badges(user)
    user.press("Change")
    assert user.column(user.wizard.meanings.table, "Means") == ["no", "yes"]


def test_a_damaged_file_is_refused_in_place_and_the_workspace_is_as_it_was(user, tmp_path):
    user.import_files(clinic_file(tmp_path))
    before = data(user)
    name = "&lt;bad.xlsx" if ON_WINDOWS else "<b>bad.xlsx"  # markup, as far as the system allows it in a name
    (path := tmp_path / name).write_bytes(b"PK\x03\x04 cut short")
    user.press("Import", path)
    assert user.wizard is None and data(user) is before
    assert f"{name} is damaged" in user.window.refusal.text()


@pytest.mark.usefixtures("one_repeat")
def test_kromp_as_published_trains_through_the_wizard_alone(user, shared):
    user.press("Import a spreadsheet", shared / "data/kromp/as-published.csv")
    for header, target in {
        "Image": "Patient and embryo ID in one",
        "d": "Day",
        "EXP_silver": "Expansion",
        "ICM_silver": "Inner cell mass",
        "TE_silver": "Trophectoderm",
        "HA": "This embryo implanted",
    }.items():
        read_as(user, header, target)
    for code in range(5):
        means(user, "EXP_silver", str(code), str(code + 1))
    for header in ("ICM_silver", "TE_silver"):
        for code, letter in enumerate(["A", "B", "C", "not recorded"]):
            means(user, header, str(code), letter)
    answer_all(user, "Turn them back", "Each row is a transfer", "Every row was transferred")
    user.finish_import()
    assert len(data(user).embryos) > 700 and set(data(user).embryos["expansion"]) == {1, 2, 3, 4, 5}
    user.go_to("Models")
    user.press("Train")
    assert user.column(user.page.table, "In use") == ["✓ In use"]


@pytest.mark.usefixtures("one_repeat")
def test_the_uk_register_trains_through_the_wizard_alone(user, shared, tmp_path):
    lines = gzip.decompress((shared / "data/hfea/register-2017-2018.csv.gz").read_bytes()).splitlines(keepends=True)
    (path := tmp_path / "register.csv").write_bytes(b"".join(lines[::100]))
    user.press("Import a spreadsheet", path)
    means(user, "Patient age at treatment", "999", "not recorded")
    answer_all(user, "No pregnancy")
    user.finish_import()
    raw = pd.read_csv(path, low_memory=False).query("`Embryos transferred` > 0")
    outcomes = data(user).transfer_rows().query("n_transferred > 0")["pregnant"].value_counts()
    with_sacs = (raw[["Number of foetal sacs with fetal pulsation", "Number of live births"]] > 0).any(axis=1).sum()
    assert outcomes.to_dict() == {"yes": with_sacs, "no": len(raw) - with_sacs}
    user.go_to("Models")
    user.press("Train")
    assert "cannot rank embryos" in user.reads()


def answer_all(user, *answers):
    columns_of(user)
    pane = user.wizard.problems
    while pane.problem and pane.problem.blocking:
        assert pane.problem.question, pane.problem.message
        offered = [meaning.lower() for meaning in pane.problem.question.choices.values()]
        user.press(next(each for each in answers if any(meaning.startswith(each.lower()) for meaning in offered)))


WORDY = "Cycle,Age,Embryo,Grade\nA1,33,1,A\nA1,33,2,super\nA1,33,3,meh\nA1,33,4,super\n"


def open_wizard(user, tmp_path, text):
    (path := tmp_path / "lab.csv").write_text(text)
    user.press("Import a spreadsheet", path)


def test_one_problem_leads_to_a_meaning_for_each_word(user, tmp_path):
    open_wizard(user, tmp_path, WORDY)
    assert "1 problem to settle" in user.reads()
    user.press("Give each of the 2 values a meaning")
    table = user.wizard.meanings.table
    assert table.isVisible() and user.column(table, "In your file") == ["meh", "super", "A"]
    user.choose_in_cell(table, 0, MEANS, "D")
    means(user, "Grade", "super", "A")
    user.finish_import()
    assert data(user).embryos["asebir"].tolist() == ["A", "A", "D", "A"]


@pytest.mark.parametrize(
    ("remedy", "embryos", "graded"),
    [("Treat 3 cells as not recorded", 4, 1), ("Ignore this column", 4, 0), ("Leave 3 rows out", 1, 1)],
)
def test_a_whole_column_is_settled_with_one_click(user, tmp_path, remedy, embryos, graded):
    open_wizard(user, tmp_path, WORDY)
    user.press(remedy)
    user.finish_import()
    assert len(data(user).embryos) == embryos
    assert data(user).embryos.reindex(columns=["asebir"])["asebir"].count() == graded


def test_an_id_that_excel_made_a_number_is_typed_once_for_all_sheets(user, tmp_path):
    sheets = {
        "Cycles": [["Cycle", "Age"], ["7ab3c901", 34], [5.2817e47, 39]],
        "Embryos": [["Cycle", "Embryo", "Grade"], ["7ab3c901", 1, "A"], [5.2817e47, 1, "B"], [5.2817e47, 2, "C"]],
    }
    user.press("Import a spreadsheet", write(tmp_path / "lab.xlsx", sheets))
    user.type_into(user.wizard.problems.remedies.findChild(QLineEdit), "52817e43")
    user.finish_import()
    assert data(user).embryos["cycle_id"].value_counts().to_dict() == {"52817e43": 2, "7ab3c901": 1}


OTHER_WORDS = "Treatment ref,Mother's age,Partner age,Emb #,Col5\nT1,33,41,1,4AB\nT1,33,41,2,3BB\nT2,38,45,1,5AA\n"


def test_a_proposal_is_accepted_with_one_click_and_the_rest_with_another(user, tmp_path):
    open_wizard(user, tmp_path, OTHER_WORDS)
    table = columns_of(user)
    assert [bool(text) for text in user.column(table, "Proposed")] == [True, True, False, True, True]
    assert set(user.column(table, "Read as")) == {"Ignore"}
    user.click_cell(table, 0, PROPOSED)
    assert user.column(table, "Read as") == ["✖ Cycle ID", *["Ignore"] * 4]  # its rows seem repeats
    user.press("Accept 3 proposals")
    assert table.isColumnHidden(PROPOSED)
    user.press("Undo")
    assert user.column(table, "Read as") == ["✖ Cycle ID", *["Ignore"] * 4]
    click_problem(user, "proposed")
    user.press("Read 3 columns as proposed")
    user.finish_import()
    assert data(user).retrievals["age"].tolist() == [33, 38]
    assert data(user).embryos["gardner"].tolist() == ["4AB", "3BB", "5AA"]


def test_a_column_of_codes_is_proposed_and_its_codes_given_meanings(user, tmp_path):
    rows = "".join(f"C1,{number},A,{number % 3}\n" for number in range(1, 10))
    open_wizard(user, tmp_path, "Cycle,Embryo,Grade,Aneuploidy grading\n" + rows)
    user.press("Read 1 column as proposed")
    user.press("Give each of the 3 values a meaning")
    for code, meaning in enumerate(["euploid", "aneuploid", "aneuploid"]):
        means(user, "Aneuploidy grading", str(code), meaning)
    user.finish_import()
    assert data(user).embryos["pgt"].tolist() == ["aneuploid", "aneuploid", "euploid"] * 3


def test_mccoys_own_workbook_gets_in_through_the_wizard_alone(user, shared):
    user.press("Import a spreadsheet", shared / "data/mccoy/obo_deid.xlsx")
    user.type_into(user.wizard.problems.remedies.findChild(QLineEdit), "10429e56")
    columns_of(user)
    user.choose(user.wizard.sheets, "obo_deid.xlsx, sheet Embryo data")
    user.press("Accept 4 proposals")
    for code, result in enumerate(["euploid", "aneuploid", "aneuploid", "mosaic", "mosaic"]):
        means(user, "Aneuploidy category", str(code), result)
    while user.wizard.problems.problem.question:  # columns that might hold results, but do not
        user.press("Ignore it")
    click_problem(user, "disagrees in 93 places")
    user.press("Ignore this column")
    click_problem(user, "is listed twice")
    user.press("Go to the cell")
    user.wizard.tabs.setCurrentWidget(user.wizard.cells)
    cells = user.wizard.cells.table
    column = next(place for place, each in enumerate(cells.cells.headings) if each.text.startswith("Sample #"))
    number = cells.currentIndex().siblingAtColumn(column)
    cells.setCurrentIndex(number)
    cells.edit(number)
    user.type_into(cells.indexWidget(number), "99")
    user.finish_import()
    embryos = data(user).embryos
    assert data(user).summary == "165 cycles and 909 embryos" and embryos["te"].count() == 612
    assert embryos["pgt"].value_counts().to_dict() == {"aneuploid": 554, "euploid": 206, "mosaic": 149}


def test_banners_and_units_are_shown_and_an_unknown_unit_is_asked(user, tmp_path):
    rows = [
        ["", "Male partner", "At referral", "Hormones", ""],
        ["Cycle", "Age", "BMI", "AMH", "Estradiol"],
        ["", "", "kg/m2", "pmol/L", "pmol/dm3"],
        ["C1", 47, 22, 14.28, 7342],
    ]
    user.press("Import a spreadsheet", write(tmp_path / "lab.xlsx", rows))
    headers = ["Cycle", "Male partner Age", "At referral BMI (kg/m2)", "AMH (pmol/L)", "Estradiol (pmol/dm3)"]
    assert user.column(columns_of(user), "Column") == headers
    assert user.column(user.wizard.columns.table, "Understood as")[3:] == ["2 ng/mL", "?"]
    user.press("Read it as pmol/L")
    user.press("Accept 1 proposal")
    user.finish_import()
    retrievals = data(user).retrievals
    assert retrievals[["bmi", "amh", "estradiol"]].to_numpy().tolist() == [[22, 2, 2000]] and "age" not in retrievals


def test_a_clean_file_is_one_click_with_its_outcome_words_in_view(user, tmp_path):
    open_wizard(user, tmp_path, "Cycle,Number transferred,Outcome\n1,1,yes\n2,1,negative\n3,2,positive\n")
    assert {'"positive", "yes"', '"negative"'} <= set(user.reads().splitlines())
    assert sorted(badges(user)) == ["no", "yes"]
    user.press("Import")
    assert data(user).transfer_rows()["pregnant"].tolist() == ["yes", "no", "yes"]


def test_only_the_words_among_hcg_values_are_listed(user, tmp_path):
    open_wizard(user, tmp_path, "Cycle,Number transferred,Beta hCG\n1,1,250\n2,1,<5\n3,1,neg\n4,1,812\n")
    assert badges(user) == ["negative"]
    user.press("Change")
    assert user.column(user.wizard.meanings.table, "In your file") == ["neg"]


def test_the_order_of_day_and_month_is_asked_once(user, tmp_path):
    text = "Cycle,Retrieval date,Transfer date,Number transferred\n1,03/04/2024,08/04/2024,1\n"
    open_wizard(user, tmp_path, text)
    assert "1 problem to settle" in user.reads()
    user.press("Day/month")
    user.press("Import")
    assert data(user).flat[["retrieval_date", "transfer_date"]].values.tolist() == [["2024-04-03", "2024-04-08"]]


def test_the_proposals_of_every_sheet_are_accepted_together(user, tmp_path):
    sheets = {
        "Cycles": [["Cycle", "Mother's age"], ["T1", 33], ["T2", 38]],
        "Embryos": [["Cycle", "Embryo", "Col5"], ["T1", 1, "4AB"], ["T1", 2, "3BB"], ["T2", 1, "5AA"]],
    }
    user.press("Import a spreadsheet", write(tmp_path / "lab.xlsx", sheets))
    user.press("Read 2 columns as proposed")
    user.press("Import")
    assert data(user).flat[["age", "gardner"]].values.tolist() == [[33, "4AB"], [33, "3BB"], [38, "5AA"]]


def test_replacing_asks_nothing_about_the_ids_that_go(user, tmp_path):
    (path := tmp_path / "lab.csv").write_text("Cycle,Embryo,Gardner\nC1,1,4AA\nC1,2,3BB\n")
    user.import_files(path)
    path.write_text("Cycle,Embryo,Gardner\nC1,X,5AA\nC1,Y,3BC\n")
    user.press("Import", path)
    assert not user.button("Import").isEnabled()
    user.press("Replace")
    assert user.button("Import").isEnabled() and "not carried over" in user.reads()
    user.press("Update")
    assert not user.button("Import").isEnabled() and "to settle" in user.reads()
    user.press("Replace")
    user.press("Import")
    assert data(user).embryos["embryo_id"].tolist() == ["X", "Y"]


def test_a_field_is_found_by_typing_under_the_name_of_its_level(user, tmp_path, qtmodeltester):
    open_wizard(user, tmp_path, "Cycle,Number transferred,Zq\n1,1,9\n")
    table = columns_of(user)
    qtmodeltester.check(table.itemDelegate().fields)
    user.click_cell(table, 2, READ_AS)
    editor = table.indexWidget(table.currentIndex())
    editor.lineEdit().selectAll()
    user.qtbot.keyClicks(editor, "ENDOMETRI")
    found = editor.completer().completionModel()
    listed = [found.index(row, 0).data() for row in range(found.rowCount())]
    assert listed[-3:] == ["TRANSFER AND OUTCOME", "Endometrial preparation", "Endometrium"]
    popup = editor.completer().popup()
    popup.setCurrentIndex(found.index(len(listed) - 1, 0))
    user.key(popup, Qt.Key.Key_Return)
    user.qtbot.waitUntil(lambda: user.column(table, "Read as")[2] == "Endometrium")
    read_as(user, "Zq", "time to")  # many fields, so none is chosen
    assert user.column(table, "Read as")[2] == "Endometrium"


def test_tab_visits_every_cards_controls_before_the_buttons_at_the_foot(user, tmp_path):
    open_wizard(user, tmp_path, UNTIDY)
    control = user.wizard.tabs.tabBar()
    passed = []
    while (control := control.nextInFocusChain()) is not user.wizard.next:
        if isinstance(control, QPushButton) and control.isVisible():
            passed.append(control.text())
    assert passed.count("Apply") == 3
