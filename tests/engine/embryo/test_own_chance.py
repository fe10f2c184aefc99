"""A chance belongs to its embryo, and a better grade never lowers it, whatever the data says."""

from dataclasses import replace
from functools import cache

import numpy as np
import pandas as pd
import pytest
from scipy.special import expit

from reprodesk.engine.core.jobs import Job
from reprodesk.engine.embryo.data.fields import FIELDS
from reprodesk.engine.embryo.model import priors
from reprodesk.engine.embryo.model.assessment import Assessment
from reprodesk.engine.embryo.model.published_em import Effort
from reprodesk.engine.embryo.model.support import NoChance
from reprodesk.engine.embryo.model.trained import METHODS, Model
from reprodesk.engine.embryo.model.training import train_on
from reprodesk.engine.embryo.model.training_set import training_set_of
from scripts.write_format_fixture import FORMATS
from tests.records import record_from

# Each field's values from the best to the worst.
CLEAVAGE = {
    "asebir": "ABCD",
    "lab_grade": ["excellent", "good", "fair", "poor"],
    "cells_d2": [4, 5, 6],
    "cells_d3": [8, 7, 6, 5],
    "fragmentation_d3": [0, 5, 17.5, 30],
    "symmetric_d3": ["yes", "no"],
    "multinucleation_d3": ["no", "yes"],
}
BLASTOCYST = CLEAVAGE | {"day": [5, 6, 7], "expansion": [4, 3, 2, 1], "icm": "ABC", "te": "ABC", "kidscore": [9, 5, 2]}
OFF_SCHEDULE = {"cells_d2": [4, 3, 2], "cells_d3": [8, 9, 10]}
SAVED = ["1/embryo", "1/embryo-em", "2/embryo"]


def drawn(scales, size, rng):
    """Embryos as places on each scale, with 0 the best."""
    return pd.DataFrame({name: rng.integers(len(values), size=size) for name, values in scales.items()})


def written(places, scales):
    embryos = pd.DataFrame({name: places[name].map(dict(enumerate(scales[name]))) for name in scales})
    if "expansion" not in scales:
        return embryos.assign(day=3)
    embryos.loc[embryos["expansion"] <= 2, ["icm", "te"]] = None
    return embryos


def record_with(embryos, cycle_ids, **cycles):
    listed = pd.DataFrame({"cycle_id": np.unique(cycle_ids), "age": 35, **cycles})
    return record_from(listed, embryos.assign(cycle_id=cycle_ids, embryo_id=embryos.index.astype(str)))


@cache
def upside_down_lab():
    """The worse an embryo of either stage, the more often it implants."""
    rng, parts, faults = np.random.default_rng(0), [], []
    for scales in (CLEAVAGE, BLASTOCYST, BLASTOCYST | OFF_SCHEDULE):
        places = drawn(scales, 400, rng)
        parts.append(written(places, scales))
        faults.append((places - places.mean()).sum(axis=1))
    implanted = rng.random(1200) < 0.7 * expit(0.6 * np.concatenate(faults))
    embryos = pd.concat(parts, ignore_index=True).assign(transferred="yes")
    return record_with(embryos, embryos.index, n_transferred=1, n_implanted=implanted.astype(int))


@cache
def model_named(name, for_ranking=True):
    if name in SAVED:
        return Model.from_bytes((FORMATS / f"{name}.rdmodel").read_bytes(), name)
    lab = upside_down_lab()
    return train_on(training_set_of(lab), lab, Job(), name, 0, effort=Effort(1, 3), for_ranking=for_ranking)


def assessed(model, embryos):
    return Assessment(model, record_with(embryos, embryos.index))


def regraded(model, scales, size=1500):
    """Embryos with gaps, and the same with one value made better. A letter that appears is then A or B."""
    rng = np.random.default_rng(1)
    worse = drawn(scales, size, rng)
    changed = rng.integers(len(scales), size=size)[:, None] == np.arange(len(scales))
    if "expansion" in scales:
        worse.loc[worse["expansion"] >= 2, ["icm", "te"]] = rng.integers(2, size=((worse["expansion"] >= 2).sum(), 2))
    better = worse.mask(changed, (worse * rng.random(worse.shape)).astype(int))
    blank = (rng.random(worse.shape) < 0.25) & ~changed & (worse.columns != "expansion")
    return (assessed(model, written(each.mask(blank), scales)) for each in (worse, better))


@pytest.mark.parametrize("name", [*METHODS, *SAVED])
def test_a_better_grade_never_lowers_the_chance_or_the_place(name):
    compared = 0
    for scales in (CLEAVAGE, CLEAVAGE | OFF_SCHEDULE, BLASTOCYST, BLASTOCYST | OFF_SCHEDULE):
        worse, better = regraded(model_named(name), scales)
        shown = pd.isna(worse.withheld) & pd.isna(better.withheld)
        ordered = worse.comparable & better.comparable
        assert (better.chance >= worse.chance - 1e-12)[shown | ordered].all()
        compared += (shown & (better.chance > worse.chance)).sum()
    assert compared > 0 or name.startswith("em-")  # which, taught the opposite, can do no more than tie


@pytest.mark.parametrize("method", [name for name in METHODS if name != "anchored"])
def test_the_papers_own_method_is_left_free_and_then_gives_no_chance_against_the_grade(method):
    worse, better = regraded(model_named(method, for_ranking=False), BLASTOCYST)
    reversed_ = worse.learned_viability > better.learned_viability + 1e-6
    assert reversed_.mean() > 0.2 and (worse.withheld[reversed_] == NoChance.AGAINST_THE_GRADE).all()


@pytest.mark.parametrize("name", [*METHODS, *SAVED])
def test_no_sibling_moves_a_chance_its_interval_or_the_reason_for_none(name):
    rng, model = np.random.default_rng(2), model_named(name)
    parts = [written(drawn(scales, 150, rng), scales) for scales in (CLEAVAGE, BLASTOCYST)]
    embryos = pd.concat(parts).sample(frac=1, random_state=0, ignore_index=True)
    embryos = embryos.mask(rng.random(embryos.shape) < rng.random((len(embryos), 1)))
    alone, together = assessed(model, embryos), Assessment(model, record_with(embryos, embryos.index // 6))
    assert pd.isna(alone.withheld).sum() > 10 and alone.withheld.tolist() == together.withheld.tolist()
    np.testing.assert_allclose([alone.chance, *alone.interval()], [together.chance, *together.interval()], rtol=1e-12)


def test_earlier_looks_count_for_little_once_a_blastocyst_is_graded():
    looks = pd.DataFrame({"cells_d3": [8, 5] * 2, "fragmentation_d3": [0, 30] * 2, "asebir": "B", "day": [3, 3, 5, 5]})
    viability = assessed(model_named("anchored"), looks).viability
    on_day_3, on_day_5 = -np.diff(np.log(viability / (1 - viability)))[::2]
    assert 0 < on_day_5 < on_day_3 / 3


def test_a_saved_model_reads_embryos_as_it_was_trained_to():
    model = model_named("anchored")
    loaded = Model.from_bytes(model.to_bytes(), "model")
    assert loaded.fit.conventions == model.fit.conventions and loaded.card == model.card


def test_the_kinds_implied_by_an_older_file_are_those_that_a_new_one_stores():
    model = model_named("anchored")
    assert replace(model, card=replace(model.card, kinds=None)).kinds == model.kinds


def test_every_prior_in_words_has_its_fields_words():
    for name, curve in priors.VIABILITY.items():
        if name in FIELDS and FIELDS[name].choices:
            assert set(curve) == set(FIELDS[name].choices), name
