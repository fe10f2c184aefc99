import json

from reprodesk.engine.core import language
from reprodesk.engine.microbiome.data.demo import simulated_cohort
from reprodesk.engine.microbiome.model.description import condition_text
from tests.engine.microbiome.cohorts import imported, sheet


def test_nothing_that_is_stored_as_data_depends_on_the_language(tmp_path, monkeypatch):
    table = sheet(6).drop(columns=["sample_id", "patient_id", "sample_type"]).assign(diagnosis=list("ABCABC"))
    table.to_csv(tmp_path / "table.csv", index=False)

    def stored():
        cohort = imported(tmp_path / "table.csv", case=json.dumps(["A", "B"])).data
        return cohort.condition, cohort.sites, cohort.fingerprint, simulated_cohort().fingerprint

    in_english = stored()
    monkeypatch.setattr(language, "_language", language.Language("xx", lambda source: f"«{source}»", ",", "."))
    monkeypatch.setattr(language, "_english", {})
    assert stored() == in_english
    assert condition_text(in_english[0]) == "diagnosis = A «or» B"
