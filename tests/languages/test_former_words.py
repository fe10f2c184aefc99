"""format-1-words.json has what release 0.1.0 saved of the same simulated data, in English and in Spanish."""

import json
import re
import shutil
from pathlib import Path

import pytest

from reprodesk.engine.core import language
from reprodesk.engine.core.former_words import reworded
from reprodesk.engine.core.jobs import Job
from reprodesk.engine.core.stored_text import from_stored, to_stored
from reprodesk.engine.studies import NAMES, open_store
from reprodesk.engine.workspace.database import Database
from scripts.update_translations import catalogue, former_translations

SAVED = json.loads(Path(__file__).with_name("format-1-words.json").read_text(encoding="utf-8"))
# Where the Spanish that is made today is not, word for word, what 0.1.0 made of the same English.
OTHER_SPANISH = {"Gestation by dates (days)": "Edad gestacional por fechas (días)", "Smoking: yes": "Tabaquismo: sí"}


def write_date(date):
    return "/".join(str(int(part)) for part in reversed(date.split("-")))


@pytest.fixture
def in_spanish(monkeypatch):
    words = catalogue() | former_translations()
    spanish = language.Language("es", lambda source: words.get(source, ""), ",", ".", write_date)
    monkeypatch.setattr(language, "_language", spanish)


def stored_and_restored(texts, subject):
    dates = re.findall(r"\d{4}-\d\d-\d\d", " ".join(SAVED[subject]))
    return from_stored(json.loads(json.dumps(to_stored(reworded(list(texts), subject, dates)))))


@pytest.mark.parametrize("subject", SAVED)
def test_what_was_saved_in_english_reads_as_if_saved_in_spanish(subject, in_spanish):
    expected = [OTHER_SPANISH.get(english, spanish) for english, spanish in SAVED[subject].items()]
    # A list of the lab's own words could be one name, so it stays as it was saved.
    expected = [text.replace("Oral y GIT", "Oral and GIT") for text in expected]
    assert stored_and_restored(SAVED[subject], subject) == expected


@pytest.mark.parametrize("subject", SAVED)
def test_what_was_saved_in_spanish_reads_as_if_saved_in_english(subject):
    expected = [
        re.sub(r"× heart\b", "× heartbeat", text).replace("Oral and GIT", "Oral y GIT") for text in SAVED[subject]
    ]
    assert stored_and_restored(SAVED[subject].values(), subject) == expected


@pytest.mark.parametrize(
    ("saved", "shown"),
    [
        ("Reason: Age. Day 3: 8 cells and 1.5", "Motivo: Age. Day 3: 8 cells and 1.5"),
        ("Decided 2025-03-04 10:30 by Dr. Note.", "Decidido el 4/3/2025 10:30 por Dr. Note."),
        ("Decided 3/24/2025 10:30 by AB.", "Decidido el 24/3/2025 10:30 por AB."),
        ("Decided 3/4/2025 10:30 by AB.", "Decided 3/4/2025 10:30 by AB."),
        ("Patient 1.5  ·  Age 36.5 years", "Paciente 1.5  ·  Edad 36,5 años"),
        ("To transfer: #1.5 and #A", "Transferir: #1.5 y #A"),
        ("Age 36.125 years", "Age 36.125 years"),  # nothing tells whether the point parts thousands
        ("1,234 embryos", "1.234 embriones"),
        ("Age and weight of the donor", "Age and weight of the donor"),
        ("Not of any release. #1 comes first.", "Not of any release. #1 va primero."),
    ],
)
def test_typed_words_and_whatever_is_in_doubt_stay_as_saved(saved, shown, in_spanish):
    assert reworded(saved, "decision") == shown


@pytest.mark.parametrize("name", NAMES)
def test_a_format_1_workspace_and_model_file_show_in_spanish(name, shared, tmp_path, in_spanish):
    database = Database(Path(shutil.copyfile(shared / "format-1" / "lab.reprodesk", tmp_path / "lab.reprodesk")))
    store = open_store(name, database, Job())
    words = former_translations()
    for key, model in store.snapshot.models.items():
        saved, evidence = store.stored.record("findings", key), store.evidence(key)
        assert [each.title for each in evidence.sections] == [words[each["title"]] for each in saved["sections"]]
        assert evidence.verdict == model.verdict and model.verdict.finding == saved["verdict"]["finding"]
        assert not re.search(r"\b(the|of|in)\b|\d\.\d\d\b", model.verdict.sentence)
    file = shared / "format-1" / f"{name}.rdmodel"
    key = store.load_model(file, Job())
    count = len(store.snapshot.models)
    assert not re.search(r"\b(the|of|in)\b", store.snapshot.models[key].verdict.sentence)
    assert store.load_model(file, Job()) == key and len(store.snapshot.models) == count
    database.close()
