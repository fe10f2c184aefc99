import copy
import json
import math
from pathlib import Path

import numpy as np
import pytest

from reprodesk.engine.core import language
from reprodesk.engine.core.fields import Field, Kind
from reprodesk.engine.core.language import Language, date_text, number, tr
from reprodesk.engine.core.phrase import joined
from reprodesk.engine.core.stored_text import from_stored, to_stored
from reprodesk.engine.core.text import counted, listed, percent_range, shortened, signed
from reprodesk.engine.stats.intervals import Estimate

WORDS = {
    "Cases": "Casos",
    "transfers": "transferencias",
    "years": "años",
    "under 2%": "menos del 2%",
    "over 98%": "más del 98%",
    "Reason: {reason}": "Motivo: {reason}",
    "AUC {auc:.2f} in {size}": "AUC de {auc:.2f} en {size}",
    "{others} and {last}": "{others} y {last}",
    "{value} ({low} to {high})": "{value} ({low} a {high})",
}
SPANISH = Language("es", lambda source: WORDS.get(source, ""), ",", ".", lambda date: "/".join(date.split("-")[::-1]))
AGE = Field("age", "Edad de ella", Kind.NUMBER, "cycle", unit="years")
CASES = [
    (
        lambda: tr("AUC {auc:.2f} in {size}", auc=np.float32(0.75), size=counted(np.int64(1234), "transfer")),
        "AUC 0.75 in 1,234 transfers",
        "AUC de 0,75 en 1.234 transferencias",
    ),
    (lambda: tr("Reason: {reason}", reason="Cases 1.5 {x}"), "Reason: Cases 1.5 {x}", "Motivo: Cases 1.5 {x}"),
    (lambda: tr("Reason: {reason}", reason=Path("a.b")), "Reason: a.b", "Motivo: a.b"),
    (lambda: "(" + tr("Cases").lower() + ") ", "(cases) ", "(casos) "),
    (lambda: joined(" ", ["", tr("years")]).strip().capitalize(), "Years", "Años"),
    (lambda: listed([tr("Cases"), number(1.5), "2.5"]), "Cases, 1.5 and 2.5", "Casos, 1,5 y 2.5"),
    (lambda: shortened(tr("transfers"), 10), "transfers", "transfere…"),
    (lambda: date_text("2025-03-04 10:30"), "2025-03-04 10:30", "04/03/2025 10:30"),
    (lambda: Estimate(-0.5, -1, math.inf).text(".1f"), "−0.5 (−1.0 to inf)", "−0,5 (−1,0 a inf)"),
    (lambda: signed(-0.5, "+.2f") + " " + percent_range(0.27, math.nan, math.nan), "−0.50 27%", "−0,50 27%"),
    (lambda: percent_range(0.27, 0.001, 0.33), "27% (<1–33%)", "27% (<1–33%)"),
    (lambda: percent_range(0.01, 0.008, 0.013), "1% (under 2%)", "1% (menos del 2%)"),
    (lambda: percent_range(0.99, 0.987, 0.992), "99% (over 98%)", "99% (más del 98%)"),
    (lambda: percent_range(0.27, 0.268, 0.272), "27% (26–28%)", "27% (26–28%)"),
    (lambda: percent_range(0.002, 0.001, 0.003), "<1%", "<1%"),
    (lambda: AGE.heading, "Edad de ella (years)", "Edad de ella (años)"),
    (lambda: AGE.show(33.5), "33.5 years", "33,5 años"),
    (lambda: AGE.show(34.0, "33.5–35"), "33.5–35 years", "33,5–35 años"),
]


@pytest.mark.parametrize(("make", "english", "spanish"), CASES)
def test_words_are_stored_alike_in_both_languages_and_shown_in_either(make, english, spanish, monkeypatch):
    saved = json.dumps(to_stored(copy.deepcopy(make())), allow_nan=False)
    assert make() == from_stored(json.loads(saved)) == english
    monkeypatch.setattr(language, "_language", SPANISH)
    assert make() == from_stored(json.loads(saved)) == spanish
    assert json.dumps(to_stored(make())) == json.dumps(to_stored(from_stored(json.loads(saved)))) == saved


def test_all_that_is_not_a_phrase_comes_back_as_it_was():
    result = {"rows": [["Cases", 1, 2.5, True, None, -math.inf]], "own": {"$number": "1.5"}}
    assert from_stored(json.loads(json.dumps(to_stored(result), allow_nan=False))) == result


def test_a_translated_key_is_not_stored():
    with pytest.raises(ValueError, match="key"):
        to_stored({tr("Cases"): 1})
