"""The ladder of outcomes, and the rung that a model learns."""

from dataclasses import replace
from itertools import product

import numpy as np
import pandas as pd
import pytest

from reprodesk.engine.core.jobs import Job
from reprodesk.engine.embryo.data.demo import simulated_lab
from reprodesk.engine.embryo.data.outcomes import LADDER, Outcomes, stage_headings
from reprodesk.engine.embryo.model.description import describe
from reprodesk.engine.embryo.model.training import train


def test_what_is_implied_is_what_every_possible_pregnancy_agrees_on():
    written = list(product(["yes", "no", None], repeat=4))
    outcomes = Outcomes.of(pd.DataFrame(written, columns=[rung.reached for rung in LADDER], dtype="str"))
    pregnancies = np.tril(np.ones((5, 4)), -1)  # each gets so far, and no further
    for cells, reached, contradictory in zip(written, outcomes.reached, outcomes.contradictory, strict=True):
        fitting = [
            each
            for each in pregnancies
            if all(cell in (None, "yes" if got else "no") for cell, got in zip(cells, each, strict=True))
        ]
        assert contradictory == (not fitting)
        if fitting:
            agreed = np.where(np.ptp(fitting, axis=0) == 0, fitting[0], np.nan)
            np.testing.assert_array_equal(reached, agreed)


@pytest.mark.parametrize(
    "kept, rung, successes",
    [
        (["hcg_positive", "n_implanted", "live_births"], "sac", lambda rows: rows["n_implanted"] > 0),
        (["hcg_positive"], "hcg", lambda rows: rows["hcg_positive"] == "yes"),
        (["hcg_positive", "live_births"], "hcg", lambda rows: rows["hcg_positive"] == "yes"),
        (["hcg_positive", "heartbeats"], "heartbeat", lambda rows: rows["heartbeats"] > 0),
        (["live_births"], "birth", lambda rows: rows["live_births"] > 0),
    ],
)
def test_a_model_learns_a_rung_that_the_lab_follows_and_says_which(kept, rung, successes):
    lab = simulated_lab(150)
    dropped = {"hcg_positive", "n_implanted", "heartbeats", "live_births"} - set(kept)
    model = train(replace(lab, transfers=lab.transfers.drop(columns=list(dropped))), Job())
    teaching = lab.transfers
    if rung == "birth":  # the last 294 days' are not all due
        dates = pd.to_datetime(teaching["transfer_date"])
        teaching = teaching[dates < dates[teaching["live_births"].notna()].max() - pd.Timedelta(days=294)]
    assert (model.card.rung, model.card.pregnancies) == (rung, successes(teaching).sum())
    assert ("does not follow sacs" in describe(model).paragraph) == (rung != "sac")


def test_a_simulated_patient_comes_back_only_when_her_last_cycle_is_over():
    lab = simulated_lab()
    rows = lab.transfer_rows().merge(lab.retrievals[["patient_id", "cycle_id", "retrieval_date"]], on="patient_id")
    later = rows[rows["cycle_id_y"] > rows["cycle_id_x"]]
    assert len(later) > 50
    assert (later["retrieval_date_y"] > later["transfer_date"]).all()


def test_a_count_of_those_who_got_no_further_is_not_headed_as_a_total():
    assert list(stage_headings({"negative", "clinical"}).values()) == ["Not pregnant", "Pregnant"]
    assert list(stage_headings({"born", "clinical"}).values()) == ["Pregnant, no more known yet", "Live birth"]
