import datetime as dt
import html
import re
import threading
from base64 import b64decode
from dataclasses import replace
from io import BytesIO

import numpy as np
import pandas as pd
import pytest
from PIL import Image

from reprodesk.engine.core import language
from reprodesk.engine.core.language import tr
from reprodesk.engine.embryo.data.courses import of_patient
from reprodesk.engine.embryo.outlook import hundred
from reprodesk.engine.embryo.outlook.consultation import consultation_of
from reprodesk.engine.embryo.outlook.couple_page import Letterhead, couple_html
from reprodesk.engine.embryo.outlook.couple_words import of_a_retrieval, of_her_embryos
from reprodesk.engine.embryo.outlook.forecast_woman import Woman, forecast_woman
from reprodesk.engine.embryo.outlook.in_turn import Chances
from reprodesk.engine.embryo.outlook.left_out import LeftOut
from reprodesk.engine.embryo.outlook.prospects import NoProspect, Prospect
from reprodesk.engine.embryo.outlook.under_way import UnderWay
from reprodesk.engine.stats.intervals import Estimate
from reprodesk.ui.language import for_paper
from tests.yielding_lab import yielding_lab, yielding_model

JARGON = "euploid|blastoc|model|interval|pgt|oocyt|ovocit|retrieval|punci|%"


def prospect(last=(0.617, 0.54, 0.69), goal="birth"):
    after = [Estimate(0.3, 0.25, 0.35), Estimate(0.5, 0.44, 0.56), Estimate(*last)]
    chances = Chances(after, 2.14, 0.011, Estimate(0.47, 0.4, 0.53), Estimate(0.12, 0.09, 0.15))
    return Prospect("7", ("1",), goal, 3, chances, None, ())


def page(words, code="en", clinic="", simulated=False):
    head = Letterhead(clinic, "", "", dt.date(2026, 3, 4), yielding_model(), simulated)
    return couple_html(words, head, for_paper(code))


def read(rich_text):
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", rich_text)).split())


def women_filled_in(rich_text):
    picture = Image.open(BytesIO(b64decode(re.search(r"base64,([^']*)", rich_text)[1]))).convert("L")
    middles = np.asarray(picture)[hundred.HEIGHT // 2 :: hundred.HEIGHT, hundred.WIDTH // 2 :: hundred.WIDTH]
    assert middles.size == 100 and set(middles.ravel()) <= {255, *range(100)}
    return (middles < 100).sum()


@pytest.mark.parametrize(
    ("chance", "said", "ends", "filled"),
    [
        (Estimate(0.617, 0.54, 0.69), "about 62", "between 54 and 69", 62),
        (Estimate(0.002, 0.001, 0.004), "1 or fewer", "2 or fewer", 1),
        (Estimate(0.998, 0.996, 0.999), "about 99", "98 or more", 99),
        (Estimate(0.98, 0.94, 0.996), "about 98", "94 or more", 98),
        (Estimate(0.02, 0.004, 0.05), "about 2", "5 or fewer", 2),
    ],
)
def test_the_words_and_the_picture_in_grey_agree_and_promise_nothing(chance, said, ends, filled):
    printed = page(of_her_embryos(prospect(chance)))
    assert f"Of 100 women like you, {said} would have a baby." in read(printed)
    assert f"probably {ends}." in read(printed) and women_filled_in(printed) == filled
    assert not re.search(r"\b(0|100)\b", read(printed).replace("Of 100", ""))


def test_each_figure_is_in_its_row_in_either_language():
    english, spanish = (read(page(of_her_embryos(prospect()), code)) for code in ("en", "es"))
    assert "One at a time about 50 (44 to 56) about 1 Two at once about 47 (40 to 53) about 12 (9 to 15)" in english
    assert "2.1 transfers" in english and "4 March 2026" in english
    assert "alrededor de 62 tendrían un bebé" in spanish and "2,1 transferencias" in spanish
    assert "4 de marzo de 2026" in spanish


@pytest.mark.parametrize("code", ["en", "es"])
def test_neither_page_has_jargon_or_the_other_language(code):
    forecast = forecast_woman(yielding_model(), Woman(36, amh=2)).own
    with_cautions = replace(prospect(), under_way=UnderWay(0, False, "2026-02-01"), left_out=dict.fromkeys(LeftOut, 2))
    for words in (of_her_embryos(with_cautions), of_a_retrieval(forecast, False, forecast)):
        text = read(page(words, code)).lower()
        assert not re.findall(JARGON, text)
        assert bool(re.search(r"\b(the|of|to|about|eggs|with)\b", text)) == (code == "en")


@pytest.mark.parametrize(
    ("goal", "said"), [("pregnancy", "a pregnancy"), ("positive_test", "a positive pregnancy test")]
)
def test_a_chance_that_is_not_of_a_birth_is_never_called_a_baby(goal, said):
    text = read(page(of_her_embryos(prospect(goal=goal))))
    assert f"about 62 would have {said}." in text and "a baby" not in text and "not of babies born" in text


def test_there_is_no_page_without_a_chance():
    assert of_her_embryos(replace(prospect(), chances=None, withheld=NoProspect.NO_EMBRYOS)) is None
    assert of_a_retrieval(forecast_woman(yielding_model(), Woman(55)).own, False) is None


def test_a_clinics_name_stays_text_and_simulated_data_is_marked():
    words = of_her_embryos(prospect())
    assert "<b>A&B</b> {x}" in read(page(words, "es", clinic="<b>A&B</b> {x}"))
    assert "SIMULATED" in read(page(words, simulated=True)) and "SIMULATED" not in read(page(words))


def test_another_language_is_for_one_thread_and_for_the_while():
    elsewhere = []
    with language.for_now(for_paper("es")):
        thread = threading.Thread(target=lambda: elsewhere.append(tr("a baby")))
        thread.start()
        thread.join()
        assert tr("a baby") == "un bebé"
    assert elsewhere == ["a baby"] and tr("a baby") == "a baby"


@pytest.mark.parametrize(("age", "days", "today"), [(36, 100, 36), (36, 300, 37), (36.4, 365, 37.4), (36, -400, 36)])
def test_her_age_is_brought_up_to_date(age, days, today):
    lab = yielding_lab()
    patient = of_patient(lab, lab.retrievals["patient_id"][0])
    patient = replace(patient, retrievals=patient.retrievals.assign(age=[20.0, float(age)]))
    day = pd.Timestamp(patient.retrievals["retrieval_date"].max()).date() + dt.timedelta(days)
    woman = consultation_of(lab, patient, day).woman
    assert woman.age == today and [each.oocytes for each in woman.earlier] == patient.retrievals["oocytes"].tolist()


def test_a_cycle_with_no_patient_id_and_no_date_is_her_one_earlier_retrieval():
    lab = yielding_lab()
    lab = replace(lab, retrievals=lab.retrievals.drop(columns=["patient_id", "retrieval_date"]))
    found = consultation_of(lab, of_patient(lab, lab.cycle_ids[2]), dt.date(2040, 1, 1))
    assert found.woman.age == lab.retrievals["age"][2] and "does not tell her age today" in found.source
    assert [each.oocytes for each in found.woman.earlier] == [lab.retrievals["oocytes"][2]]


def test_the_couple_is_told_how_many_embryos_are_not_counted_and_why():
    text = read(page(of_her_embryos(replace(prospect(), left_out={LeftOut.AWAITED: 1, LeftOut.MOSAIC: 2}))))
    assert "Not counted here: 1 embryo still waiting for a test result; 2 embryos with a mixed (mosaic)" in text
    assert "With the 3 that are counted" in text and "With all" not in text
    whole = read(page(of_her_embryos(prospect())))
    assert "Not counted here" not in whole and "With all 3" in whole


@pytest.mark.parametrize(
    ("is_pregnancy", "code", "first", "headline"),
    [
        (True, "en", "says nothing about the pregnancy from your latest transfer (1 February 2026)", "later transfer."),
        (False, "en", "says nothing about your latest transfer (1 February 2026), whose result", "later transfer."),
        (True, "es", "embarazo de su última transferencia (1 de febrero de 2026)", "transferencia posterior."),
    ],
)
def test_a_transfer_under_way_is_named_before_any_figure(is_pregnancy, code, first, headline):
    hers = replace(prospect(), under_way=UnderWay(0, is_pregnancy, "2026-02-01"))
    before, after = read(page(of_her_embryos(hers), code)).split(" 62 ", 1)
    assert first in before and (after.split(".")[0] + ".").endswith(headline)


def test_the_page_assumes_only_what_applies_to_her():
    assert not re.search("latest transfer|later transfer|earlier transfers", read(page(of_her_embryos(prospect()))))
    assert "your earlier transfers" in read(page(of_her_embryos(replace(prospect(), earlier=1))))
