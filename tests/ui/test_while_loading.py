"""What a user can do before a job has ended."""

from tests.engine.microbiome.cohorts import sheet


def test_a_patient_typed_before_the_scores_have_come_is_the_one_shown(hasty, tmp_path):
    sheet(12).to_csv(tmp_path / "taxa.csv", index=False)
    hasty.go_to("Data", "microbiome")
    hasty.import_files(tmp_path / "taxa.csv")
    hasty.go_to("Models", "microbiome")
    for text in ("Advanced", "Check it on", "Train"):
        hasty.press(text)
    hasty.waits = False
    page = hasty.go_to("Score", "microbiome")
    hasty.qtbot.keyClicks(page.search, "P7")
    hasty.finish()
    assert hasty.column(page.table, "Patient") == ["P7"]
    assert page.headline.text().startswith("Patient P7")
