"""The verdict in plain words, which must say no more than the check found."""

from pathlib import Path

import pytest

from reprodesk.engine.core.former_words import reworded
from reprodesk.engine.embryo.model.description import describe
from reprodesk.engine.reports.evidence import Verdict
from reprodesk.engine.studies import NAMES, study_named
from tests.clinics import trained

FORMATS = Path(__file__).parents[2] / "formats"
LEAK = "Its AUC of 0.93 is too good to be true: look for a column known only after the transfer."


@pytest.mark.parametrize(
    ("finding", "headline", "detail", "said"),
    [
        ("better", "Better than the Gardner grade.", "", "does better than"),
        ("worse", "Worse than the Gardner grade.", "", "does worse than"),
        ("no_difference", "Not clearly different from the ASEBIR grade.", "", "about as well"),
        ("no_difference", "There is no recorded grade to compare with.", "", "not been shown"),
        ("no_difference", "Too few transfers have a grade to compare with.", "", "not been shown"),
        ("no_difference", "Words of no release.", "", "not been shown"),
        ("better", "Better than the Gardner grade.", LEAK, "Do not rely on it"),
    ],
)
def test_each_verdict_as_format_1_stored_it(finding, headline, detail, said):
    verdict = Verdict(finding, *reworded([headline, detail], "embryo"), unfit=False)
    assert said in describe(trained(size=60).with_verdict(verdict)).plain


@pytest.mark.parametrize("name", NAMES)
def test_a_saved_model_of_any_format_is_described_without_statistics(name):
    study = study_named(name)
    paths = list(FORMATS.glob(f"*/{name}.rdmodel"))
    assert paths
    for path in paths:
        described = study.describe(study.load_model(path.read_bytes(), path.name))
        assert described.plain.startswith(f"Learned from {described.data_size}. ")
        assert not [word for word in ("AUC", "likelihood", "interval", described.method) if word in described.plain]
