"""Train and check in one language, and reopen in the other. Spanish needs a process of its own."""

import json
import subprocess
import sys

import pytest
from openpyxl import load_workbook

from reprodesk.engine.studies import NAMES
from reprodesk.engine.workspace import places
from scripts.update_translations import ROOT
from tests.languages import labs


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("languages")
    with places.kept_in(folder / "english user"):
        labs.train(folder / "en")
    done = subprocess.run([sys.executable, "-m", "tests.languages.in_spanish", folder], cwd=ROOT, capture_output=True)
    assert done.returncode == 0, done.stderr.decode()
    return folder


@pytest.fixture(scope="module")
def in_spanish(folder):
    return json.loads((folder / "seen.json").read_text(encoding="utf-8"))


@pytest.fixture(scope="module")
def in_english(folder):
    return {code: labs.shown(folder / code) for code in ("en", "es")}


@pytest.mark.parametrize("study", NAMES)
def test_what_was_trained_in_spanish_reads_as_if_trained_in_english(study, in_english):
    for part, expected in in_english["en"][study].items():
        assert in_english["es"][study][part] == expected, part


@pytest.mark.parametrize("study", NAMES)
def test_what_was_trained_in_english_reads_as_if_trained_in_spanish(study, in_spanish, in_english):
    for part, expected in in_spanish["es"][study].items():
        assert in_spanish["en"][study][part] == expected, part
    assert in_spanish["en"][study]["verdict"] != in_english["en"][study]["verdict"]
    assert in_spanish["en"][study]["model"] == in_english["en"][study]["model"]


@pytest.mark.parametrize("study", NAMES)
def test_the_spanish_window_shows_and_exports_every_tab_of_an_english_check(study, in_spanish, folder):
    page = in_spanish["window"][study]
    assert page["verdict"] == in_spanish["es"][study]["verdict"] and not page["asks for a check"]
    titles = [each["title"] for each in json.loads("".join(in_spanish["es"][study]["evidence"]))["sections"]]
    assert len(titles) >= 3 and page["tabs"][: len(titles)] == titles
    assert load_workbook(folder / "en" / f"{study}.xlsx").sheetnames[: len(titles)] == titles


def test_a_clinics_own_words_are_not_translated(in_spanish):
    assert '"Model: Cases",' in in_spanish["en"]["scan"]["evidence"]
